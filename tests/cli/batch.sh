# shellcheck shell=bash
# Folders, archives and lists: what is found, and in which order.
. "$SOURCE/tests/support/batch.sh"

example runs/a.replay --seed 1
example runs/B.replay --seed 2
example runs/a/z.replay --seed 3
example runs/a-b.replay --seed 4
example 'runs/é x' --seed 5
echo 'Replays of the month.' >runs/README
names='["B.replay", "a-b.replay", "a.replay", "a/z.replay", "é x"]'

run 0 verify -f jsonl --summary summary.json runs
expect_all 'map(.file)' "$names | map(\"runs/\" + .)"
expect_json '.verdict == "consistent"'
jq -c 'del(.file)' "$out" >plain
out=summary.json expect_json '.files == 5 and .skipped == 1 and .verdicts.consistent == 5'
run 0 time -f jsonl runs/a/z.replay runs/B.replay runs/a/
expect_all 'map(.file)' '["runs/a/z.replay", "runs/B.replay", "runs/a/z.replay"]'
run 1 verify -f jsonl runs/README
expect_json '.verdict == "unreadable" and .error.code == "unknown-format"'
run 2 verify runs missing
expect_err missing
mkdir empty
run 1 verify empty
expect_err 'no replay was found'

members=(B.replay README a-b.replay a.replay a/z.replay 'é x')
tar -C runs -cf runs.tar "${members[@]}"
gzip -c runs.tar >runs.tar.gz
cp runs.tar.gz unnamed
archives=(runs.tar runs.tar.gz unnamed)
if command -v zip >/dev/null; then
    (cd runs && zip -q ../runs.zip "${members[@]}" && zip -q - "${members[@]}" | cat >../piped.zip)
    archives+=(runs.zip piped.zip)
fi
for archive in "${archives[@]}"; do
    run 0 verify -j2 -f jsonl "$archive"
    expect_all 'map(.file)' "$names | map(\"$archive/\" + .)"
    jq -c 'del(.file)' "$out" >packed
    expect_same plain packed
    run 0 verify -f jsonl - < <(cat "$archive")
    jq -c 'del(.file)' "$out" >packed
    expect_same plain packed
done
if command -v zip >/dev/null; then
    # A zip that is known by its name has its members shared among the workers. One that a single
    # worker reads must agree with it, wherever it is cut short or damaged.
    size=$(wc -c <runs.zip)
    head -c 9000000 /dev/zero >runs/large
    (cd runs && zip -q -0 ../0.zip a/ B.replay large a.replay && rm large)
    for at in 20 $((size / 3)) $((size * 2 / 3)) $((size - 10)); do
        head -c "$at" runs.zip >"cut$at.zip"
        { cat "cut$at.zip" && printf XXXX && tail -c +$((at + 5)) runs.zip; } >"damaged$at.zip"
    done
    for archive in 0.zip cut*.zip "damaged$((size / 3)).zip" "damaged$((size - 10)).zip"; do
        run 0 verify -f jsonl --fail-on none - <"$archive"
        whole=$(jq -c -s 'map([(.file | ltrimstr("-")), .time, .error.code])' "$out")
        run 0 verify -j2 -f jsonl --fail-on none "$archive"
        expect_all "map([(.file | ltrimstr(\"$archive\")), .time, .error.code])" "$whole"
    done
    run 1 verify -f jsonl "damaged$((size * 2 / 3)).zip"
    expect_all "map(.error.message // empty | capture(\"byte (?<at>[0-9]+)\").at | tonumber > $size / 2)" \
        '[true]'
    expect_all '.[-1].verdict' '"consistent"'
    run 1 verify -f jsonl damaged20.zip
    expect_all '.[0].verdict' '"unreadable"'
fi
run 0 verify -f jsonl - < <(gzip -c runs/a.replay)
expect_json '.file == "-" and .verdict == "consistent"'

# Three layers are read, and a fourth is refused by name.
tar -cf 2.tar runs.tar
tar -cf 3.tar 2.tar
tar -cf 4.tar 3.tar
run 0 verify -f jsonl 3.tar
expect_all '[length, .[0].file]' '[5, "3.tar/2.tar/runs.tar/B.replay"]'
run 1 verify -f jsonl 4.tar
expect_json '.error.code == "limit" and (.error.message | test("limit of 3"))'

printf 'runs/a.replay\r\n\r\nruns/gone.replay\r\nruns/a\r\nruns/é x' >list
run 1 verify -f jsonl --files-from list
expect_all 'map([.file, .error.code])' \
    '[["runs/a.replay", null], ["runs/gone.replay", "io"], ["runs/a/z.replay", null], ["runs/é x", null]]'
two="two${name_break}lines"
cp runs/a.replay "$two"
run 0 time -f jsonl runs/B.replay --files-from - < <(printf '%s\0' "$two" runs/a.replay)
expect_all 'map(.file)' "$(jq -n --arg two "$two" '["runs/B.replay", $two, "runs/a.replay"]')"
# UTF-16 with no byte order mark, as `cmd /u` writes it, is not paths of one letter between zeros.
printf 'runs/é x\r\n' | iconv -f UTF-8 -t UTF-16LE >list
run 0 time -f jsonl --files-from list
expect_all 'map(.file)' '["runs/é x"]'
cp runs/a.replay x
run 0 time -f jsonl --files-from - < <(printf '%s\0' x x)
expect_all 'map(.file)' '["x", "x"]'
run 2 verify --files-from no-list
expect_err no-list

# Nothing in a folder stops the job or makes it wait.
head -c 40 runs/a.replay >runs/a0.replay
head -c $(($(wc -c <runs.tar.gz) / 2)) runs.tar.gz >runs/a1.tar.gz
echo 'not an archive' >runs/a2.zip
ln -s .. runs/a/up
if on_posix; then
    ln -s nowhere runs/a3.replay
    ln -s a4.replay runs/a4.replay
    mkfifo runs/a5.replay
else
    touch runs/a{3,4}.replay # wine lists no broken link, and shows a pipe as a file
fi
run 1 verify -f jsonl runs
expect_all 'map(select(.file | test("tar.gz") | not) | [.file[5:], .verdict[:1]] | add)' \
    '["B.replayc", "a-b.replayc", "a.replayc", "a/z.replayc", "a0.replayu", "a2.zipu", "a3.replayu",
      "a4.replayu", "é xc"]'
expect_all 'map(select(.file | test("tar.gz")).verdict) | [first, last]' '["consistent", "unreadable"]'
expect_err runs/a0.replay

# More jobs than the ring has slots, and saved results among them.
for i in $(seq 80); do echo runs/a0.replay && echo "runs/$([ $((i % 9)) = 0 ] || echo a)"; done >many
"$TICKTRACE" verify -f jsonl runs.tar >saved.jsonl
tar -cf saved.tar runs/B.replay saved.jsonl runs/a.replay
for job in 'verify -f text' 'verify -f json' 'time -f csv' 'info -f jsonl' \
    'rank --all saved.jsonl runs.tar saved.tar saved.jsonl'; do
    for jobs in 1 2 7; do
        # shellcheck disable=SC2086
        run 1 $job "-j$jobs" --summary "summary$jobs" --files-from many "${archives[@]}" 3.tar
        cat "$out" "$err" "summary$jobs" >"all$jobs"
        expect_same all1 "all$jobs"
    done
done

# A link in an archive has no bytes of its own, and is counted.
example linked/a.replay
ln linked/a.replay linked/b.replay
ln -s a.replay linked/c.replay
tar -C linked -cf linked.tar a.replay b.replay c.replay
tar -cf outer.tar linked.tar
for archive in linked.tar outer.tar; do
    run 0 verify --summary summary "$archive"
    out=summary expect_json '.files == 1 and .skipped == 2'
done
