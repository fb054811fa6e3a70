#!/usr/bin/env bash
# time, info and export, and the command line that every command shares.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
write_worked_case 'claimed_time: 3.872'

# The working, and every format.
run 0 time -z worked.yaml worked.csv
expect_out '0:03.872000'
expect_out '386 ticks of 0.01 s'
expect_out 'corner (-16, -16, 0) is 2.500 units'
run 0 time -z worked.yaml --rules bhoptimer --trigger center -f json worked.csv
expect_json '.[0] | .kind == "run" and .schema == 1 and .run == 1 and .frames == 451
    and .time == 4.00975 and .exact_time == 4 and .tick_time == 4 and .uncertainty == 0
    and .start == {frame: 9, by: "exit", fraction: 0.3875, corner: [-16, -16, 62],
                   corner_distance: 1, corner_seconds: 0.004}
    and .end == {frame: 410, by: "entry", fraction: 0.5875, corner: [16, -16, 62],
                 corner_distance: 1.5, corner_seconds: 0.006}
    and .settings.trigger == {value: "center", source: "option"}
    and .assumptions == [] and .error == null and (has("verdict") | not)'
run 0 time -z worked.yaml -f jsonl worked.csv
expect_json '.assumptions[0] | .code == "trigger" and (.message | contains("4.000000"))'
run 1 time -z worked.yaml -f csv worked.csv worked.yaml
expect_out ',start_frame,start_by,start_fraction,'
expect_out ',16,exit,1.000000,'
python3 -c 'import csv, sys; sys.exit(len({len(row) for row in csv.reader(sys.stdin)}) != 1)' <"$out" ||
    fail "the rows differ in length"
run 0 time -z worked.yaml worked.csv worked.csv
expect_out 'Summary: 2 results from 2 files, 2 timed'
gzip -c worked.csv | run 0 time -z worked.yaml -f jsonl -
expect_json '.file == "-" and .time == 3.872'

# Each setting comes from the first source that has it.
trigger_is() { expect_json ".settings.trigger == {value: \"$1\", source: \"$2\"}"; }
echo 'trigger: center' >profile.yaml
run 0 time -z worked.yaml --config profile.yaml -f jsonl worked.csv
trigger_is center profile
{ printf 'map: worked\ntrigger: edge\n' && cat worked.yaml; } >keyed.yaml
run 0 time -z keyed.yaml --config profile.yaml -f jsonl worked.csv
trigger_is edge zone-file
run 0 time -z keyed.yaml --trigger center -f jsonl worked.csv
trigger_is center option
sed 's/box:/trigger: edge, box:/' keyed.yaml >own.yaml
run 0 time -z own.yaml --trigger center -f jsonl worked.csv
trigger_is edge zone
expect_json '.time == 3.872'

# Zones by default, and by alias.
TICKTRACE_ZONES=worked.yaml run 0 time worked.csv
run 1 time worked.csv
expect_out 'no zones for the map worked'
mkdir -p "$XDG_DATA_HOME/ticktrace/zones"
cp worked.yaml "$XDG_DATA_HOME/ticktrace/zones"
on_posix || export TICKTRACE_ZONES=$XDG_DATA_HOME/ticktrace/zones # Windows has a folder of its own
run 0 time worked.csv
sed 's/map: worked/map: worked_fix/' worked.csv >renamed.csv
echo 'aliases: {Worked_Fix: worked}' >aliases.yaml
run 0 time --config aliases.yaml renamed.csv

# A recording that names no track is on a bonus only if it has no run on the main track.
sed 's/box:/track: 2, box:/' keyed.yaml >bonus.yaml
run 0 time -z bonus.yaml -f jsonl worked.csv
expect_json '.track == 2 and .time == 3.872'
run 1 time -z bonus.yaml --track 1 worked.csv
expect_out 'track 1 of worked has no zones'
run 1 time -z worked.yaml --stage 3 worked.csv
expect_out 'has no stage 3'

# Why there is no run.
sed 's/1000,/2000,/; s/1200,/2200,/' keyed.yaml >far.yaml
run 1 time -z far.yaml -f jsonl worked.csv
expect_json '.time == null and .start == null and .error.code == "no-run"
    and (.error.message | contains("frame 450 (the last), 883 units away"))'
sed 's/\[0, 256/[-100, 256/' keyed.yaml >behind.yaml
run 1 time -z behind.yaml worked.csv
expect_out 'never in the start zone'
sed 's/0,0,1$/0,0,0/' worked.csv >flying.csv
run 1 time -z worked.yaml --start ground flying.csv
expect_out 'never on the ground'

# Options supply what a file lacks, and may not contradict it.
grep -v '^# [tm]' worked.csv >bare.csv
run 1 time -z worked.yaml bare.csv
expect_out '--tickrate'
run 0 time -z worked.yaml --tickrate 66 -f jsonl bare.csv
expect_json '.tick_interval == 0.015 and .map == "worked"'
run 0 time -z worked.yaml --tick-interval 1/66 -f jsonl bare.csv
expect_json '.time | near(387.2 / 66; 1e-6)'
run 1 time -z worked.yaml --tickrate 128 worked.csv
expect_err 'contradicts the file, which says 100'
run 1 time -z worked.yaml --map other worked.csv
expect_err 'contradicts the file, which says worked'

# Damaged input, and wrong usage.
"$TOOLS/make_example" example.replay
head -c 40 example.replay >cut.replay
run 1 time -z "$SOURCE/zones" cut.replay
expect_err 'cut.replay: byte '
sed 's/type: end/type: ned/' worked.yaml >wrong.yaml
run 2 time -z wrong.yaml worked.csv
grep -q '^wrong.yaml:3:12: ' "$err" || fail "the place does not begin the line"
expect_err "did you mean 'end'"
run 2 time -z worked.yaml missing.replay
expect_err 'missing.replay: cannot open'
for wrong in --zone5=x --format=xml --jobs=0 --tickrate=0 --max-size=lots --where=colour=red --zones -Q \
    --where=verdict=review --fail-on=bad --claim=soon --gravity=-1 --claim-pattern='('; do
    run 2 time worked.csv "$wrong"
    [ -s "$err" ] || fail "$wrong gave no message"
done
run 2 time
run 2 tiem
expect_err "did you mean 'time'"
run 0 --version
expect_out 'ticktrace '
run 0 --help
for command in time verify info export; do
    run 0 "$command" --help
    expect_out "  ticktrace $command "
done

# info needs no zones.
run 0 info -f jsonl example.replay
expect_json '.format == "bhoptimer" and .format_version == 9 and .map == "bhop_example"
    and .claimed_time > 15 and .error == null and .statistics.jumps > 15 and (has("time") | not)'
run 0 info -z "$SOURCE/zones" example.replay
expect_out 'to stage 2'

# An export has the same time and stays consistent.
run 0 export -o example.csv example.replay
same='[.time, .exact_time, .start, .end, .splits, .route_hash, .verdict, .statistics, .physics]'
run 0 verify -z "$SOURCE/zones" -f json example.replay example.csv
expect_json "(.[0] | $same) == (.[1] | $same)"
run 0 export --trigger center --rules bhoptimer -o kept.csv worked.csv
run 0 time -z worked.yaml -f jsonl kept.csv
expect_json '.time == 4.00975'
run 0 export -f json worked.csv
expect_json 'length == 451 and (.[1] | .kind == "frame" and .x == -21.5 and .yaw == null)'
run 1 export -o none.csv cut.replay
[ ! -e none.csv ] || fail "a failed export left a file"
run 2 export -o example.replay example.replay
run 2 export .
expect_err 'several replays'

# A zone for stage 1 is a split where it lies apart from the start, and nothing where it is the start.
write_worked_case
for case in '500:[[1, 1.872]]' '-400:[]'; do
    from=${case%%:*}
    { cat worked.yaml && echo "  - {type: stage, number: 1, box: [[$from, -256, 0], [$((from + 90)), 256, 128]]}"; } |
        sed -e '1i map: worked' -e '1a\  - {type: start, box: [[900, 0, 900], [990, 9, 990]]}' >first.yaml
    run 0 time -z first.yaml -f jsonl worked.csv
    expect_json "[.splits[] | [.number, .time]] == ${case#*:} and .findings == []"
done
