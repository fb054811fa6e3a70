#!/usr/bin/env bash
# Which run a claim belongs to, where a recording holds several of either.
# shellcheck source=tests/support/batch.sh
. "$SOURCE/tests/support/batch.sh"

write_worked_case 'track: 0'
export TICKTRACE_ZONES=worked.yaml

# Three runs of 2.42, 1.936 and 4.84 s, with a teleport back after each.
{
    printf '# %s\n' 'ticktrace frames 1' 'map: worked' 'tickrate: 100' 'steam_id: 1'
    echo x,y,z,flags
    awk 'BEGIN { split("4 5 2", speeds)
        for (run = 1; run <= 3; run++)
            for (x = -25; x < 1075; x += speeds[run]) printf "%d,0,0,1\n", x }'
} >three.csv
run 0 time -f jsonl three.csv
expect_all 'map(.time * 1000 | round)' '[2420, 1936, 4840]'
run 0 time three.csv worked.csv
expect_out 'three.csv (run 3)'

run 1 verify -f jsonl --claim 1.936 three.csv
expect_all 'map([.claimed_time, .verdict])' \
    '[[null, "unverifiable"], [1.936, "consistent"], [null, "unverifiable"]]'
run 1 verify -f jsonl --claim 4.5 three.csv
expect_all 'map(.verdict)' '["unverifiable", "unverifiable", "mismatch"]'

# Of two claims for one run, the one that ends nearer has it, in either order.
for ends in '404 440' '370 404'; do
    keys=()
    number=0
    for end in $ends; do
        number=$((number + 1))
        keys+=("run $number claimed_time: $([ "$end" = 404 ] && echo 3.872 || echo 3.5)"
            "run $number claim_finish_tick: $end")
    done
    write_worked_case "${keys[@]}"
    run 1 verify -f jsonl worked.csv
    expect_all 'map([.claimed_time, .time != null]) | sort' '[[3.5, false], [3.872, true]]'
done

# A stage's time does not take the run from the map's, though it ends as near and comes first.
write_worked_case 'run 1 claimed_time: 1.2' 'run 1 claim_finish_tick: 404' \
    'run 2 claimed_time: 3.872' 'run 2 claim_finish_tick: 404'
run 1 verify -f jsonl worked.csv
expect_all 'map([.claimed_time, .verdict]) | sort' '[[1.2, "unverifiable"], [3.872, "consistent"]]'

# Under new zones, each run is timed as the same attempt.
sed 's/\[1000,/[1050,/' worked.yaml >later.yaml
run 1 rank --new-zones later.yaml three.csv
expect_err 'no run was timed under later.yaml'
echo 'map: worked' >>later.yaml
run 1 rank -f jsonl --all --new-zones later.yaml three.csv
expect_all 'map(.time * 1000 | round)' '[2036, 2545, 5090]'
[ ! -s "$err" ] || fail 'zones that were used drew a message'
{ cat worked.yaml && echo '  - {type: stop, box: [[500, -256, 0], [600, 256, 128]]}' &&
    echo 'map: worked'; } >stop.yaml
straight one.csv 1 4 'claimed_time: 2.420000'
run 1 rank -f jsonl --new-zones stop.yaml one.csv
expect_all 'map([.basis, .reason])' '[["lost", "a stop zone cancels it on frame 128"]]'

# A header's claim is for the whole track, so it is no mismatch for one stage.
example whole.replay
run 1 verify -f jsonl -z "$SOURCE/zones" --stage 1 whole.replay
expect_json '.claimed_time == null and .verdict == "unverifiable" and .time > 0'

head -n 5 one.csv >empty.csv && echo x,y,z >>empty.csv
run 1 verify -f jsonl empty.csv
expect_json '.error.code == "no-frames" and .time == null'

# A fraction of a tick outside 0 to 1 is a forgery, though the sum be right.
write_worked_case 'claimed_time: 3.872' 'claim_frames: exact' 'claim_start_tick: 16' \
    'claim_finish_tick: 404' 'claim_start_fraction: 1.1' 'claim_end_fraction: 0.1'
run 1 verify worked.csv
expect_out 'start fraction is 1.1'

write_worked_case 'claimed_time: 3.872' 'claim_jumps: 4' 'claim_strafes: 9' 'claim_sync: 0.875'
run 0 verify --explain worked.csv
expect_out 'The timer counted 4 jumps and 9 strafes, at 87.5% sync.'
