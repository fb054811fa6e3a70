# shellcheck shell=bash
# Archives, lists and databases that other programs made.
. "$SOURCE/tests/support/batch.sh"
require_corpus
cases=$corpus/../cases
[ -d "$cases/inputs" ] || skip 'there is no folder of cases beside the corpus'
inputs=$cases/inputs
export TICKTRACE_ZONES=$inputs/zones
names='map(.file | split("/inputs/")[-1])'
is_the_run='.time | near(19.167461; 1e-6)'

run 0 time -f jsonl --summary summary "$inputs/mac.zip"
expect_json "$is_the_run"
out=summary expect_json '.files == 1 and .skipped == 2'
run 1 verify -f jsonl "$inputs/inbox"
expect_all "$names" '["inbox/run.replay", "inbox/tampered.7z/cut.replay"]'
expect_all '.[1].findings | any(.code == "frames-cut")' true
run 0 time -f jsonl "$inputs/runs.rar"
expect_json "$is_the_run"
tar -C "$inputs" -czf both.tgz runs.rar inbox/tampered.7z
run 0 time -f jsonl both.tgz - < <(cat "$inputs/inbox/tampered.7z")
expect_all 'map(.time)' '[19.167461, 19.137461, 19.137461]'

run 0 time -f jsonl -z "$inputs/zones.zip" "$inputs/run.replay"
expect_json "$is_the_run"
run 0 verify -f jsonl --fail-on mismatch -z "$inputs/records.sql.zip" \
    --records "$inputs/records.sql.zip" "$inputs/run.replay"
expect_json "($is_the_run) and (.record | $is_the_run)"

# A map in an archive gives its zones and its solids.
zip -qj maps.zip "$cases/real/maps/bhop_eazy.bsp" "$corpus/maps/triggertests.bsp"
run 0 time -f jsonl -z maps.zip "$corpus/replays/momentum/triggertests.momrec"
expect_json '.time | near(5.8017; 1e-5)'
eazy=(verify -f jsonl --fail-on none -z "$corpus/zones" "$corpus/replays/momentum/bhop_eazy.mrf")
run 0 "${eazy[@]}"
cp "$out" without
run 0 "${eazy[@]}" --maps "$cases/real/maps"
sed "s|$cases/real/maps/|maps.zip/|g" "$out" >expected
run 0 "${eazy[@]}" --maps maps.zip
expect_same expected "$out"
! cmp -s without "$out" || fail 'the map made no difference'

run 1 verify "$inputs/d64.zip" "$inputs/enc.zip"
expect_err 'd64.zip/run.replay: it is packed by a method that is not supported'
expect_err 'enc.zip/run.replay: it is encrypted'
run 0 time -f jsonl "$inputs/cp437.zip"
expect_all "$names | first" '"cp437.zip/Jürgen é/run ü.replay"'
ln -s "$inputs/run.replay" .
run 0 time -f jsonl --files-from "$inputs/list-space.txt"
expect_json "$is_the_run"
run 1 info "$inputs/coord.csv"
expect_err 'is past the limit for x, which is from -10000000 to 10000000'
run 2 export "$inputs/two.zip"
expect_same "$out" /dev/null

for zones in near near-negative; do
    run 1 time -f jsonl -z "$inputs/$zones.yaml" "$inputs/walk.csv"
    expect_json '.time == null and .error.code == "no-run"'
    run 0 zones check "$inputs/$zones.yaml"
    expect_out 'has a gap of only'
done

cp -R "$inputs/wal" "$inputs/journal" .
chmod -R u+w wal journal
ln -s wal/shavit.sq3 link
run 2 verify --records link -o wal/shavit.sq3-wal run.replay
run 1 verify -f jsonl --records link run.replay
expect_json '.record.time == 5 and .verdict == "mismatch"'
run 2 verify --records journal/shavit.sq3 run.replay
expect_err 'is being written'
