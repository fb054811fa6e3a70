#!/usr/bin/env bash
# --format markdown and discord: they fit Discord's limits, and a name stays text.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

expect_postable() {
    expect_json '.allowed_mentions == {parse: []} and (.embeds | length == 1) and (.embeds[0]
        | (.title | length | 0 < . and . <= 256) and (.fields | length <= 25)
        and all(.fields[]; (.name | length | 0 < . and . <= 256) and (.value | length | 0 < . and . <= 1024))
        and ([.title, .description, .footer.text // "", .fields[][]] | add | length <= 6000))'
}
expect_short() { [ "$(wc -c <"$out")" -lt 2000 ] || fail 'the message is too long'; }

write_worked_case 'claimed_time: 3.872000' 'player: runner'
run 0 verify -z worked.yaml -f markdown worked.csv
expect_out '**consistent: worked'
expect_out '- **time: passed**'
expect_out '- **map: not checked**'
for claim in 3.872000 3.871000; do
    run 0 verify -z worked.yaml -f discord --fail-on none --claim $claim worked.csv
    expect_postable
    jq '.embeds[0].color' "$out"
done >colors
[ "$(sort -u colors | wc -l)" -eq 2 ] || fail 'two verdicts have one colour'
expect_json 'any(.embeds[0].fields[]; .name == "time: flagged")'
run 2 time -z worked.yaml -f markdown worked.csv
run 2 info -f discord worked.csv

# shellcheck disable=SC2016 # the marks are the point
write_worked_case 'claimed_time: 3.872000' 'player: @everyone <@1> **a** `b` [c](https://d.example) ||e|| \ _f_'
run 0 verify -z worked.yaml -f markdown worked.csv
zero_width=$'\xe2\x80\x8b'
# shellcheck disable=SC2016
name='@'$zero_width'everyone \<@'$zero_width'1\> \*\*a\*\* \`b\` \[c\](https:'$zero_width'//d.example) \|\|e\|\| \\ \_f\_'
expect_out "$name"
run 0 verify -z worked.yaml -f discord worked.csv
jq -r '.embeds[0].title' "$out" | grep -qF -- "$name" || fail 'the title does not hold the name as text'

# Long names of wide characters and of characters that double, alone and in a large batch.
mkdir batch
doubling='*'
on_posix || doubling='~' # Windows allows no * in a name
for piece in '😀' "$doubling" 'é@'; do
    write_worked_case 'claimed_time: 3.871000' "player: $(for _ in {1..60}; do printf %s "$piece$piece"; done)"
    for i in {1..12}; do cp worked.csv "batch/$piece$(printf '_%.0s' {1..150})$i.csv"; done
    run 1 verify -z worked.yaml -f markdown worked.csv
    expect_short
    iconv -f UTF-8 -t UTF-8 "$out" >/dev/null || fail 'a character was cut in two'
    run 1 verify -z worked.yaml -f discord worked.csv
    expect_postable
done
write_worked_case 'claimed_time: 3.872000'
cp worked.csv batch/sound.csv
run 1 verify -z worked.yaml -f discord batch
expect_postable
expect_json '.embeds[0] | .title == "37 runs verified, 36 to look at"
    and (.fields | length) + (.footer.text | split(" ")[1] | tonumber) == 36'
run 1 verify -z worked.yaml -f markdown batch
expect_short
refuse_out sound.csv
[ $(($(grep -c '^- \*\*mismatch' "$out") + $(sed -n 's/^- and \(.*\) more$/\1/p' "$out"))) -eq 36 ] ||
    fail 'some exceptions are neither listed nor counted'
