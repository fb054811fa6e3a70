# shellcheck shell=bash
# Leaderboards and zones as other timers keep them, and as people bring them.
. "$SOURCE/tests/support/batch.sh"
require_corpus
cases=$corpus/../cases
[ -d "$cases" ] || skip 'the folder of cases is not beside the corpus'
command -v sqlite3 >/dev/null || skip 'sqlite3 is not installed'
real=$cases/real timers=$cases/timers inputs=$cases/inputs
unset TICKTRACE_ZONES

run 0 zones list -f jsonl "$real/bhoptimer-ciallo-mapzones.sql"
expect_all 'map(select(.map == "surf_mesa") | [.type, .number])' \
    '[["start", null], ["end", null], ["checkpoint", 1], ["checkpoint", 2]]'
run 0 zones check -f jsonl "$real/btimes-zones.sql"
expect_all 'map([.map, .tracks]) | sort' '[["bhop_eazy", [0, 1]], ["bhop_xcsource", [0, 1]], ["bhop_zero", [0, 1]]]'
run 0 zones list -f jsonl "$real/bhop_null_fix.json"
expect_all '[length, map(select(.type == "stop").track)]' '[10, [-1]]'
run 1 verify -f jsonl -z "$timers/momentum-json" "$timers/control"
expect_json '.verdict == "review" and any(.findings[]; .code == "stop-zone")'

run 0 verify -f jsonl -z "$timers/zones" -o modes.jsonl "$timers/gokz-modes"
for given in "$timers/gokz-modes" modes.jsonl; do
    run 0 rank -f jsonl -z "$timers/zones" --by exact --sql modes.sql "$given"
    expect_all 'map([.mode, .time_type, .rank])' '[["KZTimer", "PRO", 1], ["Vanilla", "PRO", 1]]'
    out=modes.sql refuse_out UPDATE
done

cp "$timers"/*.sq3 . && chmod u+w ./*.sq3
run 1 rank -f jsonl -z "$timers/zones" --records surftimer.sq3 "$timers/control" --fail-on consistent
expect_all 'map(select(.map == "surf_sim") | [.time, .player.steam_id])' '[[9.5, "76561197960266729"]]'
# These two timers' replays name the player, and have no Steam ID.
run 1 verify -f jsonl -z "$timers/zones" --records surftimer.sq3 "$timers/surftimer/surf_sim.rec"
expect_json '.record.time == 9.5 and any(.findings[]; .code == "record-differs")'
sqlite3 surftimer.sq3 'UPDATE ck_playertimes SET runtimepro = 9.218750'
run 0 verify -f jsonl -z "$timers/zones" --records surftimer.sq3 "$timers/surftimer/surf_sim.rec"
expect_json '.record.time == 9.21875'
echo "INSERT INTO inf_maps (mapid, mapname) VALUES (1, 'bhop_bfur');
    INSERT INTO inf_users (uid, steamid, name) VALUES (1, '[U:1:1001]', 'p');
    INSERT INTO inf_times (uid, mapid, runid, mode, rectime) VALUES (1, 1, 1, 0, 9.83013), (1, 1, 1, 1, 9.5);" >influx.sql
run 1 verify -f jsonl -z "$corpus/zones" --records influx.sql "$timers/influx-100tick-bhop_bfur.rec"
expect_json '.record.time == 9.5 and .verdict == "mismatch"'
for database in v3.3.sq3 v2.4.sq3; do
    run 0 rank -f jsonl -z "$timers/zones" --records $database --new-zones "$timers/moved" --sql edit.sql "$timers/control"
    changed=$({ cat edit.sql && echo "SELECT total_changes(), time FROM playertimes;"; } | sqlite3 -bail $database)
    [ "$changed" = "1|$(jq .time "$out")" ] || fail "$database has $changed"
    expect_json '.time > .old_time + 0.1'
done
[ "$(sqlite3 v3.3.sq3 'SELECT exact_time_int FROM playertimes')" = 0 ] || fail 'exact_time_int was left'

export TICKTRACE_ZONES=$inputs/zones
run 1 verify -f jsonl --records "$inputs/excel-ids.csv" "$inputs/style4.replay"
expect_json 'any(.findings[]; .code == "record-ids-rounded" and (.message | test("spreadsheet has rounded")))'
run 2 verify --records "$inputs/excel-player.csv" "$inputs/style4.replay"
expect_err 'a spreadsheet has rounded'
run 2 verify --records "$inputs/hash-name.csv" "$inputs/style4.replay"
expect_err "'# second' may begin a row or a comment"
run 2 verify --records "$inputs/grouped-times.csv" "$inputs/style4.replay"
expect_err "'19.167.461' has grouped thousands"
run 1 verify -f jsonl --records "$inputs/negative-time.sql" --summary summary "$inputs/style4.replay"
expect_json '.verdict == "mismatch" and .record.time == 18.2031'
expect_err 'skipped 2 rows'
out=summary expect_json '.records.rows == 2'
run 1 rank -f jsonl "$inputs/neg"
expect_json '.rank == null and .verdict == "unreadable"'

run 1 verify -f jsonl -z "$inputs/emptyzone" "$inputs/run.replay"
expect_json '.verdict == "unverifiable" and .error.code == "no-zones"'
run 1 zones check -f jsonl "$inputs/emptyzone"
expect_json '.map == "bhop_example" and .zones == 0'
for near in near:10 near-negative:31.9; do
    run 0 zones check "$inputs/${near%:*}.yaml"
    expect_out "a gap of only ${near#*:} units"
    run 1 time -f jsonl -z "$inputs/${near%:*}.yaml" "$inputs/walk.csv"
    expect_json '.time == null and .error.code == "no-run"'
done
