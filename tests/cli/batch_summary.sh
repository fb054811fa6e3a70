# shellcheck shell=bash
# What only a whole batch shows, and --where and --fail-on.
. "$SOURCE/tests/support/batch.sh"
write_worked_case 'track: 0'
export TICKTRACE_ZONES=worked.yaml

# Under the trigger 'center' the hull covers 1000 units.
straight runs/center1.csv 1 2 'claimed_time: 5.000000'
straight runs/center2.csv 2 4 'claimed_time: 2.500000'
straight runs/center3.csv 3 5 'claimed_time: 2.000000' 'style: 2'
straight runs/edge.csv 4 2.5 'claimed_time: 3.872000'
straight runs/stolen.csv 5 4 'claimed_time: 2.500000'
straight runs/late1.csv 6 1 'claimed_time: 9.730000'
straight runs/late2.csv 6 1.25 'claimed_time: 7.794000'
straight runs/late3.csv 6 1.6 'claimed_time: 6.100000'
straight runs/unclaimed.csv 7 8
echo rubbish >runs/bad.replay
echo notes >runs/README

run 1 verify --summary summary runs
expect_out 'Summary: 10 results from 10 files; 1 other file skipped'
expect_out '3  the claim is 5 ticks too long'
expect_out "4  the claim fits only trigger 'center'"
expect_out "runs/edge.csv needs trigger 'edge', while 4 runs have 'center'"
expect_out '2  runs with the same positions, under different players'
refuse_out center1.csv
summary() { out=summary expect_all ".[0] | $1" "$2"; }
summary '[.kind, .files, .skipped, .results, .timed, .records]' '["summary", 10, 1, 10, 9, null]'
summary .verdicts '{"consistent": 5, "unverifiable": 1, "review": 0, "mismatch": 3, "unreadable": 1}'
summary '.causes | map([.code, .runs])' '[["time-differs", 3], ["no-claim", 1], ["unknown-format", 1]]'
summary '.shared_causes | map([.code, .runs])' '[["trigger", 4], ["time-differs", 3]]'
summary '.minority_settings | map(.file)' '["runs/edge.csv"]'
summary '.duplicates | map([.several_players, .runs[].file])' \
    '[[true, "runs/center2.csv", "runs/stolen.csv"]]'
run 1 verify --all runs
expect_out center1.csv
run 1 time --summary summary runs
summary '[.timed, .verdicts]' '[9, null]'

run 0 verify -f jsonl --where 'map=W*,style=2' --summary summary runs
expect_all 'map(.file)' '["runs/center3.csv"]'
summary .results 1
run 1 verify -f jsonl --where verdict=unverifiable,verdict=unreadable runs
expect_all 'map(.file)' '["runs/bad.replay", "runs/unclaimed.csv"]'
run 1 verify -f jsonl --where 'player=[U:1:6]' runs
expect_all length 3
run 0 verify -f json --where map=other runs
expect_json '. == []'
run 2 verify --where styel=1 runs
expect_err "did you mean 'style'"
run 2 time --where verdict=review runs

run 0 verify --fail-on review runs
run 0 verify --fail-on none runs
run 1 verify --fail-on review,mismatch runs
run 1 verify --fail-on consistent runs/edge.csv
run 2 verify --fail-on wrong runs
