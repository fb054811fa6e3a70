# shellcheck shell=bash
# Hand-made files give the same result however they were saved, in any locale and time zone.
. "$SOURCE/tests/support/cli.sh"

write_worked_case 'steam_id: 1001'
mkdir plain
mv worked.csv plain/frames.csv
cat >plain/worked.yaml <<'END'
game: css
zones:
  - type: start
    box: [[-512, -256, 0], [0.25, 256, 128]]
  - type: end
    box: [[1000.5, -256, 0], [1200, 256, 128]]
END
printf '%s\n' map,track,style,auth,time,date worked,0,0,1001,3.875,1700000000 \
    worked,0,0,1002,1234.567,1700000001 >plain/records.csv
run 0 simulate --model naive --tick-interval 0.03 --duration 60 --timer hud=1.5 --timer fast=0.1 \
    -f csv -o plain/events.csv

# Each way of saving is a filter.
bom() { printf '\xEF\xBB\xBF' && cat; }
utf16() { printf '\xFF\xFE' && iconv -f UTF-8 -t UTF-16LE; }
utf16_big() { printf '\xFE\xFF' && iconv -f UTF-8 -t UTF-16BE; }
utf16_unmarked() { iconv -f UTF-8 -t UTF-16LE; }
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
upper_case() { sed '/^#/s/^[^:]*/\U&/; /^#/!s/\b\(worked\|hud\|fast\)\b/\n&/g; /^#/!{/\n/!s/.*/\U&/}; s/\n//g'; }
blank_lines() { echo && sed G; }
trailing_spaces() { sed 's/$/  /'; }
no_last_newline() { head -c -1; }
notepad() { crlf | utf16; }
any_text=(bom utf16 utf16_big utf16_unmarked crlf cr upper_case blank_lines trailing_spaces
    no_last_newline notepad)

semicolons() { tr ',' ';'; }
decimal_commas() { tr ',.' ';,'; }
tabs() { tr ',' '\t'; }
quotes() { sed 's/[^,]*/"&"/g'; }
quoted_decimal_commas() { quotes | tr . ,; }
padding() { sed '/^#/!s/[^,]*/  & /g'; }
empty_rows() { sed '0~2a,,,'; }
empty_columns() { sed 's/$/,,/'; }
title() { printf 'Saved by a moderator, in March\n\n' && cat; }
separator_line() { echo 'sep=;' && semicolons; }
german_excel() { title | empty_rows | empty_columns | decimal_commas | crlf | bom; }
unicode_text() { tabs | notepad; }
any_table=("${any_text[@]}" semicolons decimal_commas tabs quotes quoted_decimal_commas padding
    empty_rows empty_columns title separator_line german_excel unicode_text)

comments() { echo '# Zones by a moderator' && sed 's/$/ # checked/'; }
quoted_numbers() { sed 's/-\?[0-9][0-9.]*/"&"/g'; }
console_points() { sed 's/\[\([-0-9.]*\), \([-0-9.]*\), \([-0-9.]*\)\]/"\1 \2 \3"/g'; }
any_yaml=("${any_text[@]}" comments quoted_numbers console_points)

# Each job runs on the files in the current folder.
time_it() {
    run 0 time -z worked.yaml -f json frames.csv
    expect_json '.[0].exact_time | near(3.873; 1e-6)'
}
rank_it() {
    run 0 rank -z worked.yaml --records records.csv --fail-on unreadable -f json frames.csv
    expect_json 'map(.old_time) == [3.875, 1234.567]'
}
audit_it() {
    run 1 audit -f json events.csv
    expect_json 'map([.timer, .verdict]) | sort == [["fast", "drifting"], ["hud", "drifting"]]'
    expect_json 'map(.drift) | sort | (.[0] | near(2.28; 1e-6)) and (.[1] | near(10; 1e-6))'
}

# same_when_saved JOB FILE FILTER...
same_when_saved() {
    cp plain/* .
    $1
    cp "$out" expected
    for filter in "${@:3}"; do
        echo "$2: $filter"
        $filter <"plain/$2" >"$2"
        ! cmp -s "plain/$2" "$2" || fail "$filter changed nothing"
        $1
        expect_same expected "$out"
    done
}
same_when_saved time_it worked.yaml "${any_yaml[@]}"
same_when_saved time_it frames.csv "${any_table[@]}"
same_when_saved rank_it records.csv "${any_table[@]}"
same_when_saved audit_it events.csv "${any_table[@]}"

# The other kinds of text. Each has a comment where it can, which only a line's end closes.
cat >plain/worked.json <<'END'
[{"type": "start", "track": 0, "point_a": [-512, -256, 0], "point_b": [0, 256, 128]},
 {"type": "end", "track": 0, "point_a": [1000, -256, 0], "point_b": [1200, 256, 128]}]
END
cat >plain/dump.sql <<'END'
CREATE TABLE playertimes (map text, track int, style int, auth int, time float);
INSERT INTO playertimes VALUES ('worked', 0, 0, 1002, 9.5);
-- The second row
INSERT INTO playertimes VALUES ('worked', 0, 0, 1001, 3.875);
END
cat >plain/styles.cfg <<'END'
"Styles"
{
    "0" // the first
    {
        "name" "Zoë" // as the menu shows it
    }
}
END
printf '%s\n' '# Our server' 'zones: worked.yaml' 'styles:' '  0: {name: Zoë}' >plain/server.yaml
for minute in {10..40}; do echo "L 03/14/2026 - 21:$minute:00: [ads.smx] Visit Zoë"; done >plain/ads.log
printf '%s\n' frames.csv plain/frames.csv >plain/list.txt
cp plain/* .
run 0 verify -z worked.yaml --fail-on none -f json -o plain/saved.json frames.csv
json_it() {
    run 0 zones list -f json worked.json
    expect_json 'map(.type) | sort == ["end", "start"]'
}
dump_it() {
    run 0 rank -z worked.yaml --records dump.sql --fail-on unreadable -f json frames.csv
    expect_json 'map(.old_time) == [3.875, 9.5]'
}
style_it() {
    run 0 time -z worked.yaml --styles styles.cfg -f json frames.csv
    expect_json '.[0].style_name == "Zoë"'
}
profile_it() {
    run 0 time --config server.yaml -f json frames.csv
    expect_json '.[0].style_name == "Zoë"'
}
log_it() {
    run 0 audit --fail-on none -f json ads.log
    expect_json 'map(.firings) == [31]'
}
list_it() {
    run 0 time -z worked.yaml -f json --files-from list.txt
    expect_json 'map(.file) == ["frames.csv", "plain/frames.csv"]'
}
saved_it() {
    run 0 rank --fail-on unreadable -f json saved.json
    expect_json '.[0].time | near(3.873; 1e-5)'
}
by_editors=(bom utf16 utf16_big crlf cr blank_lines trailing_spaces no_last_newline notepad)
windows_1252() { iconv -f UTF-8 -t CP1252; }
same_when_saved json_it worked.json "${by_editors[@]}"
same_when_saved dump_it dump.sql "${by_editors[@]}"
same_when_saved style_it styles.cfg "${by_editors[@]}" windows_1252
same_when_saved profile_it server.yaml "${by_editors[@]}" windows_1252
same_when_saved log_it ads.log "${by_editors[@]}"
same_when_saved list_it list.txt "${by_editors[@]}"
same_when_saved saved_it saved.json "${by_editors[@]}"

# What could be read in two ways is refused, with its place.
cp plain/* .
tr . , <plain/frames.csv >commas.csv
run 1 time -z worked.yaml commas.csv
expect_err "commas.csv:6:"
expect_err "decimal comma"
tr . , <plain/events.csv >commas.csv
run 1 audit commas.csv
expect_err "decimal comma"
tr . , <plain/records.csv >commas.csv
run 2 rank -z worked.yaml --records commas.csv frames.csv
expect_err "commas.csv:2:"
expect_err "decimal comma"
tr . , <plain/worked.yaml >commas.yaml
run 2 time -z commas.yaml frames.csv
expect_err "commas.yaml:4:"
expect_err "decimal comma"
sed 's/^    /\t/' plain/worked.yaml >tabs.yaml
run 2 time -z tabs.yaml frames.csv
expect_err "tabs.yaml:4:1:"
expect_err "tab"

# A locale with a decimal comma is made here, since few machines that run tests have one.
printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' >comma.txt
{
    printf '%s\n' '<code_set_name> ANSI_X3.4-1968' '<escape_char> /' CHARMAP
    for ((i = 0; i < 128; i++)); do printf '<U%04X> /x%02x\n' $i $i; done
    echo 'END CHARMAP'
} >ascii.txt
mkdir locales
localedef -c -f ./ascii.txt -i ./comma.txt locales/comma 2>/dev/null || true
[ "$(LOCPATH=$PWD/locales LC_ALL=comma env printf %.1f 1)" = 1,0 ] ||
    skip "localedef cannot make a locale here"

everything() {
    for format in text json csv; do
        "$@" verify -z worked.yaml --records records.csv --evidence -f $format frames.csv || true
        "$@" rank -z worked.yaml --records records.csv -f $format frames.csv || true
        "$@" audit -f $format events.csv || true
    done
    "$@" export frames.csv
}
everything env LC_ALL=C TZ=UTC "$TICKTRACE" >expected
grep -q 1234.567 expected || fail "the commands gave no results"
# glibc's newlocale never frees its copy of LOCPATH.
echo leak:argz_add_sep >glibc-leaks
export LSAN_OPTIONS=suppressions=$PWD/glibc-leaks:print_suppressions=0
everything env LOCPATH="$PWD/locales" LC_ALL=comma TZ=XXX-13:45 "$TICKTRACE" >elsewhere
expect_same expected elsewhere

# A row may begin with the mark of a comment, and so may the header.
write_worked_case
sed '100s/^[^,]*/#N\/A/' worked.csv >spoilt.csv
run 1 time -z worked.yaml spoilt.csv
expect_err "spoilt.csv:100:1: '#N/A' may begin a row or a comment"
sed '100i# 1,2,3,4\n#note, in passing\n#style: 2,,,' worked.csv >remarks.csv
sed 's/^x,y,z/# &/;1d' worked.csv >numpy.csv
sed 's/^x,y,z/#&/' worked.csv >tight.csv
sed '1a# columns: y,x,y,z' worked.csv >described.csv
run 0 time -z worked.yaml -f jsonl remarks.csv numpy.csv tight.csv described.csv
expect_json '.time == 3.872 and .frames == 451 and (.style == 2) == (.file == "remarks.csv")'
write_worked_case 'player: #1 fan' 'claimed_time: 3.872000'
printf '%s\n' name,map,time '#1 fan,worked,3.500' >fan.csv
printf '%s\n' '#,name,map,time' '#1,#1 fan,worked,3.500' >placed.csv
for table in fan.csv placed.csv; do
    run 1 verify -z worked.yaml --records "$table" -f jsonl worked.csv
    expect_json '.record.time == 3.5 and .verdict == "mismatch"'
done
mkdir marked
sed '1a# x, y, z' worked.yaml >marked/zones.yaml
cp numpy.csv marked
run 0 time -z worked.yaml marked
printf '%s\n' name,map,time '#struck,worked,3.500' >struck.csv
run 2 verify -z worked.yaml --records struck.csv worked.csv
expect_err "struck.csv:2:1: '#struck' may begin a row or a comment"
sed -i 's/#struck/"&"/' struck.csv
run 0 verify -z worked.yaml --records struck.csv --summary summary worked.csv
out=summary expect_json '.records.rows == 1'
