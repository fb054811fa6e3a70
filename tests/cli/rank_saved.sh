# shellcheck shell=bash
# Saved results rank as their replays do.
. "$SOURCE/tests/support/batch.sh"

for i in 1 2 3 4 5; do example "runs/$i.replay" --seed "$i" --account "100$i" --style $((i % 2)); done
example runs/cut.replay --cut 10 --account 7
example runs/fast.replay --tickrate 128 --account 8
example runs/twin.replay --seed 1 --account 9
echo rubbish >runs/bad.replay
printf '%s\n' map,style,auth,time bhop_example,1,1001,11.5 bhop_example,0,77,19.2 >records.csv

# rank_into NAME ARGUMENT...
rank_into() {
    run 1 rank -f jsonl --all --summary "$1.summary" --sql "$1.sql" "${@:2}"
    cat "$out" "$1.summary" "$1.sql" >"$1"
}
run 1 verify -f jsonl -o saved.jsonl --summary verify.summary runs
run 1 verify -f json -o saved.json runs
rank_into direct runs
expect_all length 9
expect_same direct.summary verify.summary
gzip -k saved.jsonl
jq -S 'map(.later = {"a": ["}"]})' saved.json >pretty.json
iconv -f UTF-8 -t UTF-16 saved.jsonl >wide.jsonl
head -n 4 saved.jsonl | cat - verify.summary >part.jsonl
for saved in saved.jsonl saved.json saved.jsonl.gz pretty.json wide.jsonl; do
    rank_into again "$saved"
    expect_same direct again
done
rank_into again - <saved.jsonl
expect_same direct again
rank_into again part.jsonl runs/[5a-z]*
expect_same direct again

rank_into recorded --records records.csv runs
expect_all 'map(select(.verdict == "mismatch").file)' '["runs/1.replay"]'
run 1 verify -f jsonl --records records.csv -o recorded.jsonl runs
for saved in recorded.jsonl saved.jsonl; do
    rank_into again --records records.csv "$saved"
    expect_same recorded again
done

rank_into exact --by exact --start rested runs
rank_into again --by exact saved.jsonl
expect_same exact again
expect_err "under the start rule 'rested'"
run 2 rank --by exact --start leave saved.jsonl
expect_err 'needs one start rule'
run 2 rank --by exact saved.jsonl runs/1.replay
expect_err 'needs one start rule'
run 2 rank -j2 --new-zones "$TICKTRACE_ZONES" runs saved.jsonl runs saved.json
expect_err 'saved.jsonl: saved results hold no frames'

# Damage costs its own line only.
sed '2s/.\{100\}$//; 3s/"track": 0/"track": "main"/; 4s/"run": 1/"run": 1x/' saved.jsonl >damaged.jsonl
run 1 rank -f jsonl damaged.jsonl
expect_err 'damaged.jsonl:2:1: the object is cut short'
expect_err "damaged.jsonl:3:1: 'track' must be a number"
expect_err 'damaged.jsonl:4:63: invalid JSON'
expect_err '; nothing more is read before line 5'
expect_all 'map(select(.rank)) | length' 5
sed '0,/"run": 1/s//"run": 1x/' pretty.json >damaged.json
run 1 rank -f jsonl --all damaged.json
expect_err 'invalid JSON'
expect_all length 9
jq -c . saved.json | sed 's/"run":1/"run":1x/2' >one-line.json
run 1 rank -f jsonl --all one-line.json
expect_err '; the rest of the file is not read'
expect_all 'map(.verdict == "unreadable") | sort' '[false,true]'
sed '$d' saved.json >open.json
run 1 rank open.json
expect_err 'open.json:11:1: the array is cut short'
sed 's/"schema": 1/"schema": 2/' saved.jsonl >later.jsonl
run 1 rank -f jsonl later.jsonl
expect_err 'later.jsonl:1:1: the result has schema 2'
expect_all 'map(.verdict)' '["unreadable"]'
run 1 time -f jsonl -o times.jsonl runs
run 1 rank times.jsonl
expect_err 'has no verdict'
run 2 rank -o saved.jsonl .
expect_err saved.jsonl

# The manual's recipe, with local workers.
parallel --version 2>/dev/null | grep -q 'GNU parallel' || skip 'GNU parallel is not installed'
export PARALLEL_HOME=$scratch/.parallel
find runs -type f | LC_ALL=C sort |
    parallel --pipe -N 2 --keep-order --halt now,fail=1 -S 2/: \
        "$TICKTRACE" verify --records records.csv --fail-on none -f jsonl --files-from - \
        >joined.jsonl 2>/dev/null
expect_same joined.jsonl recorded.jsonl
rank_into again --records records.csv joined.jsonl
expect_same recorded again
