#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# write_run NAME TICKRATE SECONDS PROGRAM [KEY...]: the awk program sets x and y from the time t.
write_run() {
    {
        printf '# %s\n' 'ticktrace frames 1' 'map: line' "tickrate: $2" "${@:5}"
        echo x,y,z
        awk "BEGIN { for (i = 0; i <= $2 * $3; i++) { t = i / $2; y = 0; $4
            printf \"%.4f,%.4f,0\\n\", x, y } }"
    } >"$1.csv"
}
cat >line.yaml <<'END'
zones:
  - {type: start, box: [[-512, -256, 0], [-16, 256, 128]]}
  - {type: stage, number: 2, name: Half, box: [[1016, -256, 0], [1100, 256, 128]]}
  - {type: end, box: [[2016, -256, 0], [2200, 256, 128]]}
END

# The clock runs from x = 0 to 2000. B takes 8 s; A loses 1 s from 250 to 500, and gains 0.5 s from
# 1250 to 1500.
write_run b 100 9 'x = 250 * (t - 0.203)'
write_run a 128 10 't -= 0.3; x = 250 * (t < 1 ? t : t < 3 ? 0.5 + t / 2 : t < 6 ? t - 1 : t < 6.5 ? 2 * t - 7 : t - 0.5)'
run 0 compare -z line.yaml -f jsonl a.csv b.csv
expect_json '.kind == "comparison" and .a.role == "challenger" and .b.file == "b.csv"'
expect_json '(.a.time | near(8.5; 1e-5)) and (.gap | near(0.5; 1e-5)) and .exact_gap == .gap'
expect_json '.route[0].gap == 0 and .route[-1].gap == .gap'
expect_json '[.splits[] | .type, (.gap, .change | . * 1000 | round)] == ["stage", 1000, 1000, "end", 500, -500]'
# shellcheck disable=SC2016
expect_json '.route | all((.position[0] / 250) as $s | .gap |
    near([[$s - 1, 0] | max, 1] | min - ([[$s - 5, 0] | max, 1] | min) / 2; 0.005))'
expect_json '.losses | length == 1 and (.[0] | (.change | near(1; 0.02)) and
    (.from.position[0] | near(250; 10)) and (.to.position[0] | near(500; 10)))'
expect_json '.gains | length == 1 and (.[0] | (.change | near(-0.5; 0.03)) and (.from.time | near(6; 0.03)))'
expect_json '.losses[0] | (.a.speed | near(125; 3)) and (.b.speed | near(250; 0.1)) and .a.gain == null'
expect_json '.gains[0] | (.a.speed | near(500; 15)) and (.a.distance - .b.distance | near(0; 5))'
expect_json '[.splits[] | .a.speed, .b.speed | round] == [200, 250, 286, 250] and (.same_run | not)'
run 0 compare -z line.yaml -f html a.csv b.csv
grep -q "class='label bad'[^>]*>#2<" "$out" || fail 'the chart does not number the loss'
! grep -q "class='label[^>]*>[-+][0-9]" "$out" || fail "a point is labelled with a stretch's change"
run 0 compare -z line.yaml a.csv a.csv
expect_out 'A and B are the same run: every position is equal'
run 0 compare -z line.yaml b.csv a.csv
expect_out 'A moves 12.5% slower, on a path as long'
expect_out 'A is 0.500000 s faster than B'
expect_out 'positive where A is behind'
run 0 compare -z line.yaml -f csv a.csv b.csv
[ "$(wc -l <"$out")" = 2 ] || fail 'the CSV is not a header and a row'
expect_out a_role

# Two stops are two losses, each where it happens.
write_run stops 100 11 't -= 0.203; x = 250 * (t < 1 ? t : t < 2 ? 1 : t < 8 ? t - 1 : t < 9 ? 7 : t - 2)'
run 0 compare -z line.yaml -f jsonl stops.csv b.csv
expect_json '[.losses[] | [(.change * 10 | round), (.from.position[0], .to.position[0] | . / 50 | round)]] | sort ==
    [[10, 5, 5], [10, 35, 35]]'
write_run stops 100 49 't -= 0.203; x = 250 * (t < 1 ? t : t < 21 ? 1 : t < 24 ? t - 20 : t < 44 ? 4 : t - 40)'
run 0 compare -z line.yaml -f jsonl stops.csv b.csv
expect_json '[.losses[].change | round] == [20, 20]'

# One motion at two tick rates, with a wait in it, has no gap.
waits='x = 250 * (t < 2 ? t - 0.2 : t < 4 ? 1.8 : t - 2.2)'
write_run slow 64 11 "$waits"
write_run fast 128 11 "$waits"
run 0 compare -z line.yaml -f jsonl slow.csv fast.csv
expect_json '(.route | all(.gap | near(0; 0.008))) and .gains + .losses == []'

# Two who weave side by side, out of step, are matched where they are level and not where they are
# nearest. A covers the ground at 300 units a second and B at 250, so A gains all the way.
write_run weave_b 64 12 'x = 250 * t; y = 100 + 35 * sin(t * 9)'
write_run weave_a 100 10 'x = 300 * t; y = 15 * sin(t * 17)'
run 0 compare -f jsonl weave_a.csv weave_b.csv
expect_json '.losses == [] and (.route | all(.gap + .time / 5 | near(0; 0.03)))'
run 0 compare -f jsonl weave_b.csv weave_a.csv
expect_json '.gains == [] and (.route | all(.gap - .time / 6 | near(0; 0.03)))'

# Laps of one circle are not confused, though A is more than a lap behind in the end.
write_run laps_b 100 60 'x = 200 * cos(t * 1.5); y = 200 * sin(t * 1.5)'
write_run laps_a 64 75 'x = 200 * cos(t * 1.2); y = 200 * sin(t * 1.2)'
run 0 compare -f jsonl laps_a.csv laps_b.csv
expect_json '.a.timed_by == "recording" and .gap == 15 and (.route | all(.gap - .time / 5 | near(0; 0.002)))'

# A falls after 4 s and is teleported back by 2 s of the route, which is all that it loses.
write_run whole 100 8 'x = 250 * t'
write_run fell 100 10 'x = 250 * (t < 4 ? t : t - 2)'
run 0 compare -f jsonl fell.csv whole.csv
expect_json '.route | all(if .time < 1.99 then .gap | near(0; 0.001) elif .time > 6.01 then .gap | near(2; 0.001) else true end)'
expect_json '.gains == [] and ([.losses[].change] | add | near(2; 0.05))'

# A run against itself, with zones and by its claim.
"$TOOLS/make_example" --laps 3 laps.replay
for zones in "$SOURCE/zones" line.yaml; do
    run 0 compare -z "$zones" -f jsonl laps.replay laps.replay
    expect_json '.gap == 0 and (.route | length == 501 and all(.gap == 0)) and .gains + .losses == []'
done
expect_json '.a.timed_by == "claim" and any(.assumptions[]; .code == "bounds")'

# The fastest of a file's runs counts.
write_run twice 100 15 'x = t < 9 ? 250 * (t - 0.2) : 500 * (t - 9.2)'
run 0 compare -z line.yaml -f jsonl twice.csv b.csv
expect_json '.a.run == 2 and (.gap | near(-4; 1e-5))'
expect_out 'A is run 2, the fastest of 2'
run 0 compare -z line.yaml -f jsonl --run-a 1 --run-b 2 twice.csv twice.csv
expect_json '[.a.run, .b.run] == [1, 2] and (.gap | near(4; 1e-5)) and all(.assumptions[]; .code != "run")'
run 2 compare -z line.yaml --run-a 3 twice.csv b.csv
expect_err 'twice.csv: it has no run 3'
run 2 compare -z line.yaml --run-b first twice.csv b.csv
run 0 time -z line.yaml --where run=2 -f html twice.csv
expect_out 'The route from above'
expect_out 0:04.000000

# What verify has against a run is said.
"$TOOLS/make_example" --cut 3 cut.replay
run 0 compare -z "$SOURCE/zones" cut.replay laps.replay
expect_out 'verify finds frames-cut'

run 2 compare -o none.txt laps.replay b.csv
expect_err 'different maps: laps.replay on bhop_example, and b.csv on line'
[ ! -e none.txt ] || fail 'a refusal left a file'
write_run main 100 1 'x = t' 'track: 0'
write_run bonus 100 1 'x = t' 'track: 1'
run 2 compare main.csv bonus.csv
expect_err 'different tracks'
run 1 compare -z line.yaml main.csv b.csv
expect_err 'main.csv: no run'
run 2 compare b.csv
mkdir both
cp a.csv b.csv both
run 2 compare both b.csv
expect_err 'several replays'

# --player chooses within a demo, and leaves a replay alone.
write_worked_case 'player: other'
"$TOOLS/make_demo" >run.dem
run 0 compare -z worked.yaml --player runner -f jsonl run.dem worked.csv
expect_json '.a.player.name == "runner" and .b.player.name == "other" and (.route | all(.gap | near(0; 1e-4)))'
run 2 compare -z worked.yaml --player-b nobody run.dem run.dem
expect_err nobody

"$TOOLS/make_example" --style 0 normal.replay
"$TOOLS/make_example" --style 1 sideways.replay
run 0 compare --zones "$SOURCE/zones" sideways.replay normal.replay
expect_out "the styles differ: A's is 1, and B's is 0"

write_run stage 100 9 'x = 250 * (t - 0.203)' 'stage: 1'
run 2 compare -z line.yaml stage.csv b.csv
expect_err 'stage.csv is one stage, and b.csv a whole track'

write_run ticks 100 9 'x = 250 * (t - 0.203)' 'rules: ticks'
run 0 compare -z line.yaml ticks.csv b.csv
expect_out "A is timed by the rules 'ticks' and B by 'corners'"

run 0 compare -z line.yaml -f html a.csv b.csv
expect_out 'The largest gains and losses'
[ "$(grep -o 'wash good\|wash bad' "$out" | sort | xargs)" = 'wash bad wash good' ] ||
    fail 'the chart does not mark one gain and one loss'
