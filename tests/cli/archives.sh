# shellcheck shell=bash
# Archives and lists as people make them, for every kind of input.
. "$SOURCE/tests/support/batch.sh"

command -v zip >/dev/null || skip 'the zip program is not installed'
example run.replay --account 1001
example other.replay --seed 2
run 0 time -f jsonl run.replay
time=$(jq .time "$out")

# patch_zip FILE OFFSET BYTES: changes a field in the only member's header and in the index, where it
# comes two bytes later.
patch_zip() {
    local index
    index=$(LC_ALL=C grep -abo $'PK\1\2' "$1" | tail -n 1 | cut -d: -f1)
    for at in "$2" $((index + $2 + 2)); do
        printf '%b' "$3" | dd of="$1" bs=1 seek="$at" conv=notrunc status=none
    done
}

# macOS's attribute files are known by their content, so the name alone hides no replay.
mkdir -p mac/__MACOSX
cp run.replay mac/a.replay
cp run.replay mac/._real.replay
for name in __MACOSX/._a.replay ._a.replay ._runs.zip; do
    printf '\0\5\26\7\0\2\0\0Mac OS X        ' >"mac/$name"
done
zip -qr mac.zip mac
tar -czf mac.tgz mac
for path in mac mac.zip mac.tgz; do
    run 0 verify --summary summary "$path"
    out=summary expect_json '.files == 2 and .skipped == 3'
done

# What cannot be unpacked is reported by its cause, wherever it lies.
mkdir inbox
zip -q -P secret inbox/a.zip run.replay
zip -q inbox/b.zip run.replay
patch_zip inbox/b.zip 8 '\11' # the method: Deflate64
printf '7z\xBC\xAF\x27\x1C\0\4' >inbox/c
printf 'Rar!\x1A\7\1\0damaged' >inbox/d
echo MSCF >inbox/e.cab
echo packed >inbox/f.replay.lz4
tar -cf inbox.tar inbox/*
for path in inbox inbox.tar; do
    run 1 verify -f jsonl "$path"
    expect_all 'map(.verdict) | [length, unique]' '[6, ["unreadable"]]'
    expect_all '.[:2] | map(.error.code)' '["unsupported", "unsupported"]'
    expect_err 'a.zip/run.replay: it is encrypted'
    expect_err 'b.zip/run.replay: it is packed by a method that is not supported'
done

# Windows writes names in a code page, and no Unix time stamps. Unix writes UTF-8.
cp run.replay $'J\x81rgen.replay'
cp run.replay Jürgen.replay
LC_ALL=C zip -qX windows.zip $'J\x81rgen.replay'
LC_ALL=C zip -q unix.zip Jürgen.replay
run 0 time -f jsonl windows.zip unix.zip - < <(cat windows.zip)
expect_all 'map(.file)' '["windows.zip/Jürgen.replay", "unix.zip/Jürgen.replay", "-/Jürgen.replay"]'

# Zones in an archive are as in a folder: the same file wins, and a broken one stops only its map.
mkdir -p zones/old zones/__MACOSX
cp "$TICKTRACE_ZONES" zones/
write_worked_case 'steam_id: 1001'
sed 's/1000/500/' worked.yaml >zones/old/worked.yaml
{ cat worked.yaml && head -c 1100000 /dev/zero | tr '\0' '\n'; } >zones/worked.yaml # not copied
echo 'zones: [' | tee zones/broken.yaml >zones/__MACOSX/._worked.yaml
members=(zones/old/worked.yaml zones/__MACOSX/._worked.yaml zones/*.yaml)
zip -q zones.zip "${members[@]}"
tar -czf zones.tgz "${members[@]}"
for archive in zones.zip zones.tgz; do
    run 0 time -f jsonl -z "$archive" run.replay worked.csv
    expect_all 'map(.time)' "[$time, 3.872]"
    run 2 time -z "$archive" - < <(sed s/worked/broken/ worked.csv)
    expect_err "$archive/zones/broken.yaml:"
    run 2 zones check -f jsonl "$archive"
    expect_all 'map(.map // empty)' '["bhop_example", "worked", "worked"]'
    echo "zones: $archive" >server.yaml
    run 2 time --config server.yaml -o "$archive" run.replay
    run 0 time -z "$archive" run.replay
done
zip -qj -P secret locked.zip "$TICKTRACE_ZONES"
run 2 time -z locked.zip run.replay
expect_err 'locked.zip/bhop_example.yaml: it is encrypted'

# Where one file is wanted, an archive stands for its only one.
printf '%s\n' map,auth,time bhop_example,1001,5.0 >records.csv
zip -q records.zip mac/._a.replay records.csv mac/__MACOSX/._a.replay
tar -cJf records.tar.xz ./records.csv
for archive in records.zip records.tar.xz; do
    run 1 verify -f jsonl --records "$archive" run.replay
    expect_json '.record.time == 5 and .verdict == "mismatch"'
done
zip -q records.zip worked.csv
run 2 verify --records records.zip run.replay
expect_err "several files, such as 'records.csv' and 'worked.csv'"
cp records.zip records.xlsx
run 2 verify --records records.xlsx run.replay
expect_err 'save it as CSV'
zip -q hidden.zip mac/._a.replay
run 2 verify --records hidden.zip run.replay
expect_err 'an archive with no file in it'
echo '"Styles" { "0" { "name" "Packed" } }' >shavit-styles.cfg
zip -q styles.zip shavit-styles.cfg
run 0 verify -f jsonl --styles styles.zip run.replay
expect_out Packed

# A listed path may be padded or quoted, unless a file has that very name.
last='run.replay '
cp other.replay "$last"
on_posix || last=run.replay # Windows ignores a space at the end of a name
cp run.replay 'my run.replay'
printf '%s\r' '  run.replay' $'other.replay\t' '"my run.replay"' " 'my run.replay' " 'run.replay ' >list
run 0 time -f jsonl --files-from list
expect_all 'map(.file)' '["run.replay", "other.replay", "my run.replay", "my run.replay", "'"$last"'"]'
run 1 time --files-from - < <(printf '"run.replay"\0')

zip -q two.zip run.replay other.replay
run 2 export two.zip
expect_err 'several replays'
expect_same "$out" /dev/null

# A worker's own reader of a zip starts again when the zip is named again.
run 0 time -j3 -f jsonl two.zip two.zip unix.zip two.zip
expect_all "map(.time == $time)" '[true, false, true, false, true, true, false]'

for extension in html json JSONL csv; do
    run 0 verify -o "out.$extension" run.replay
    expect_err "out.$extension gets text, whatever its name: add --format ${extension,,}"
    run 0 verify run.replay
    expect_same "$out" "out.$extension"
done
run 0 export -o out.json run.replay
expect_err 'out.json gets csv'
for quiet in 'verify -o out.txt' 'verify -f text -o out.json' 'verify --summary out.json' 'export -o out.csv'; do
    # shellcheck disable=SC2086
    run 0 $quiet run.replay
    expect_same "$err" /dev/null
done

# Idle threads must not use up a limit on address space.
for _ in $(seq 1000); do echo run.replay; done >thousand
cap_memory 488
for jobs in 16 200; do
    run 0 verify "-j$jobs" --summary summary --files-from thousand
    out=summary expect_json '.verdicts.consistent == 1000'
done
