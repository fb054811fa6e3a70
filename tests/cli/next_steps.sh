#!/usr/bin/env bash
# After a newcomer's slips, and where a result could mislead, the program says what to do next.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

refuse_err() { ! grep -qF -- "$1" "$err" || fail "the errors hold: $1"; }
expect_times() { [ "$(grep -cF -- "$2" "$out")" -eq "$1" ] || fail "not $1 times: $2"; }

bash "$SOURCE/tests/support/example_server.sh" server
cd server
write_worked_case 'track: 0'

# A file that was meant for an option.
printf 'map,player,time\nworked,a,4\n' >times.csv
run 1 verify worked.yaml times.csv run.replay
expect_err 'did you mean --zones worked.yaml?'
expect_err 'did you mean --records times.csv?'
echo 'no use' >notes.txt
run 1 time times.csv notes.txt
refuse_err 'did you mean'
run 1 verify - <worked.yaml
refuse_err 'did you mean'
run 1 verify --map maps/bhop_example.bsp run.replay
expect_err 'against maps/bhop_example.bsp, give it with --maps'
run 0 verify -z zones --map bhop_example run.replay
refuse_err '--maps'

# A batch wraps its reasons, and gives the advice on zones once.
run 1 verify -z zones --records shavit.sql replaybot
expect_out '    frames-cut on frame'
! grep -E '^    [a-z]' "$out" | grep -q '.\{97\}' || fail 'a reason is wider than 96 columns'
for command in verify time rank; do
    run 1 $command replaybot/{0,1,3}
    expect_times 3 'no zones for the map bhop_example: give --zones'
    expect_times 1 'A .bsp with its own zones'
done
run 1 verify -z worked.yaml run.replay
expect_out 'for worked'
run 1 verify run.replay
expect_out 'srcwr/zones-cstrike'

# A batch says what its consistent runs were not checked for.
run 1 verify -z zones replaybot
grep -qE "^ +5  map +give the map's .bsp with --maps$" "$out" || fail 'the map is not counted'
grep -qE '^ +5  leaderboard ' "$out" || fail 'the leaderboard is not counted'
! grep -qE '^ +[0-9]+  (time|movement) ' "$out" || fail 'a check that was made is counted'
run 1 verify -z zones --records shavit.sql -f html replaybot
expect_out 'Not checked in the consistent runs'
run 1 verify -z zones cut.replay cut.replay
refuse_out 'Not checked in'

# `time` gives no verdict, so it points to `verify` if the claim is more than a tick from its 3.872 s.
for claim in 3.863 3.881; do
    run 0 time -z worked.yaml --claim $claim worked.csv
    refuse_out 'ticktrace verify'
done
for claim in 3.861 3.883; do
    run 0 time -z worked.yaml --claim $claim worked.csv
    expect_out "'ticktrace verify'"
done

# The trigger mode is an assumption only where no stored fraction confirms it.
run 0 compare -z zones run.replay replaybot/1/bhop_example.replay
refuse_out 'trigger'
run 0 compare -z worked.yaml worked.csv worked.csv
expect_out "for A, trigger 'edge' is assumed"

# Of an unknown fork's zones, only the start and the end are read.
fork() {
    echo "CREATE TABLE mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y,
        corner2_z, track$1);
        INSERT INTO mapzones VALUES ('worked', 0, -512, -256, 0, 0, 256, 128, 0$2),
        ('worked', 1, 1000, -256, 0, 1200, 256, 128, 0$2);"
}
fork ', novelty' ', 0' >unknown.sql
run 1 verify -z unknown.sql -f jsonl worked.csv
expect_json '.time != null and any(.assumptions[]; .code == "zones" and (.message | contains("unknown fork")))'
fork '' '' >known.sql
run 1 verify -z known.sql -f jsonl worked.csv
expect_json '.time != null and all(.assumptions[]; .code != "zones")'

# The help names each command's own formats, and indents every example.
run 0 export --help
expect_out 'csv (the default), json or jsonl'
run 0 scene --help
expect_out 'jsonl (the default) or json'
for command in verify audit simulate zones; do
    run 0 $command --help
    expect_out "  ticktrace $command "
    ! grep -q '^ticktrace ' "$out" || fail "an example of $command is not indented"
done

# One run's page is the same as the output and under --reports.
run 1 verify -z zones -f html --reports reports cut.replay
expect_same "$out" reports/cut.replay.html
