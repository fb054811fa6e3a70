# shellcheck shell=bash
# Places, ties and doubts, on straight runs whose times are known by arithmetic.
. "$SOURCE/tests/support/batch.sh"
write_worked_case 'track: 0'
export TICKTRACE_ZONES=worked.yaml
row='[.rank, .old_rank, .file, .basis]'

straight runs/slow.csv 1 2 'claimed_time: 4.840000'
straight runs/best.csv 1 4 'claimed_time: 2.420000'
straight runs/twin.csv 2 4 'claimed_time: 2.420000'
straight runs/liar.csv 3 2.5 'claimed_time: 1.000000'
straight runs/style.csv 1 2 'claimed_time: 4.840000' 'style: 3'
straight runs/bonus.csv 1 2 'claimed_time: 9.5' 'track: 1'
straight runs/short.csv 4 2 'claimed_time: 0.5'
sed -i '100,$d' runs/short.csv
echo rubbish >runs/bad.replay
run 1 rank -f json runs
expect_all "map($row)" '[[1, 3, "runs/best.csv", "retimed"], [1, 3, "runs/twin.csv", "retimed"],
    [3, 2, "runs/liar.csv", "retimed"], [null, 1, "runs/short.csv", "rejected"],
    [1, 1, "runs/style.csv", "retimed"], [1, 1, "runs/bonus.csv", "not-retimed"],
    [null, null, "runs/bad.replay", "unreadable"]]'
expect_all 'map([.time, .tied])[:3]' '[[2.42, true], [2.42, true], [3.872, false]]'
expect_all '.[2] | [.verdict, .old_time]' '["mismatch", 1]'
expect_all '.[5] | [.track, .time, .retimed]' '[1, 9.5, false]'
expect_all 'map(.doubtful or .tie_broken) | any' false
run 0 rank -f jsonl --all runs/{slow,best}.csv
expect_all "map($row)" '[[1, 1, "runs/best.csv", "retimed"], [null, null, "runs/slow.csv", "slower"]]'
# A filter hides rows, and moves no one up.
run 0 rank -f jsonl --where player=3 --fail-on unreadable runs
expect_all "map($row)" '[[3, 2, "runs/liar.csv", "retimed"]]'
run 1 rank runs
expect_out 'worked, bonus 1'
expect_out '=1     3    0:02.420000'
expect_out '+2.872000  mismatch'
expect_out '1  slower run not listed'
expect_out 'Summary: 8 results'
run 1 rank -f csv runs
[ "$(wc -l <"$out")" = 8 ] || fail 'a header and seven rows were expected'
run 2 rank --by speed runs
expect_err 'time or exact'

# Whole ticks tie these two, and sub-tick times do not.
straight ticks/a.csv 1 2.5 'rules: ticks' 'claimed_time: 3.870000'
straight ticks/b.csv 2 2.501 'rules: ticks' 'claimed_time: 3.870000'
run 0 rank -f json ticks
expect_all 'map([.rank, .tied, .tie_broken])' '[[1, true, false], [1, true, false]]'
run 0 rank -f jsonl --by exact ticks
expect_all 'map([.file, .rank, .old_rank, .tie_broken, .doubtful])' \
    '[["ticks/b.csv", 1, 1, true, false], ["ticks/a.csv", 2, 1, true, false]]'
expect_json '.start_rule == "leave" and (.time | near(9.68 / 2.5; 1e-6) or near(9.68 / 2.501; 2e-6))'
{ echo 'precision: 0.5' && cat worked.yaml; } >rough.yaml
straight ticks/far.csv 3 2 'rules: ticks'
if on_posix; then # wine cannot open the pipe that <() names
    run 0 rank -f json --by exact --fail-on none -z <(echo 'map: worked' && cat rough.yaml) ticks
else
    run 0 rank -f json --by exact --fail-on none -z - ticks < <(echo 'map: worked' && cat rough.yaml)
fi
expect_all 'map(.doubtful)' '[true, true, false]'

# Ticks that the timer cut were played.
straight cut.csv 1 2.5 'rules: bhoptimer-surf' 'cut_ticks: 100'
run 1 rank -f json --by exact cut.csv
expect_all '.[0].time' 4.872

# One start rule for all, while each verdict comes from the server's own.
export TICKTRACE_ZONES=$SOURCE/zones/bhop_example.yaml
example jumper.replay --seed 3
times=()
for rule in leave rested; do
    times+=("$("$TICKTRACE" time -f jsonl --start "$rule" jumper.replay | jq .exact_time)")
done
[ "${times[0]}" != "${times[1]}" ] || fail 'the run must depend on the start rule'
run 0 rank -f jsonl --by exact jumper.replay
expect_json ".time == ${times[0]} and .verdict == \"consistent\""
run 0 rank -f jsonl --by exact --start leave jumper.replay
expect_json ".time == ${times[0]} and .verdict == \"consistent\""
run 0 rank -f jsonl --by exact --start rested jumper.replay
expect_json ".time == ${times[1]} and .start_rule == \"rested\""
example cut.replay --cut 10
run 1 rank cut.replay
expect_out 'only if the run passes its review'
