# shellcheck shell=bash
# Previewing a zone edit, and the statements that carry it out.
. "$SOURCE/tests/support/batch.sh"
command -v sqlite3 >/dev/null || skip 'sqlite3 is not installed'
write_worked_case 'track: 0'
odd="o'd\\'); DROP TABLE sv_playertimes; --"
mkdir new
for map in worked kept "$odd"; do
    { echo "map: '${map//\'/\'\'}'" && echo 'trigger: edge' && cat worked.yaml && echo '---'; } >>maps
done
sed '$d' maps >old.yaml
sed '/^map: .kept/,/^---/d; s/\[1000,/[1050,/' maps | sed '$d' >new.yaml
export TICKTRACE_ZONES=old.yaml

straight runs/a.csv 1 4 'claimed_time: 2.420000'
straight runs/b.csv 2 5 'claimed_time: 1.936000'
sed -i '/^10[1-9][0-9]\./d' runs/b.csv
straight "runs/c${name_break}DELETE FROM sv_playertimes;.csv" 3 2 'claimed_time: 3.000000'
straight runs/kept.csv 1 4 'claimed_time: 2.420000'
sed -i 's/map: worked/map: kept/' runs/kept.csv
straight odd.csv 1 2 'claimed_time: 4.840000'
{ head -n 1 odd.csv && printf '# map: %s\n' "$odd" && tail -n +3 odd.csv; } >runs/odd.csv
cp runs/a.csv runs/copy.csv
sqlite3 times.db "CREATE TABLE sv_playertimes (map TEXT, track INT, style INT, auth INT, time FLOAT);
    INSERT INTO sv_playertimes VALUES ('worked', 0, 0, 1, 2.42000007629395), ('worked', 0, 0, 2, 1.936),
    ('worked', 0, 0, 3, 3), ('worked', 0, 0, 4, 2.5), ('worked', 0, 1, 1, 2.42), ('kept', 0, 0, 1, 2.42),
    ('${odd//\'/\'\'}', 0, 0, 1, 4.84)"
cp times.db before.db

run 1 rank -f json --records times.db --new-zones new.yaml --sql edit.sql runs
expect_same times.db before.db
expect_all 'map(select(.map == "worked" and .style == 0) | [.rank, .old_rank, .time, .old_time, .basis])' \
    '[[1, 3, 2.5, 2.5, "no-replay"], [2, 2, 2.545, 2.42, "retimed"], [3, 4, 5.09, 3, "retimed"],
      [null, null, 2.545, 2.42, "slower"], [null, 1, null, 1.936, "lost"]]'
expect_all 'map(select(.basis == "lost").reason | test("never reached the end zone"))' '[true]'
expect_all 'map(select(.map == "kept").time)' '[2.42]'
[ "$(grep -c '^UPDATE sv_playertimes ' edit.sql)" = 2 ] || fail "two statements were expected"
! grep -v '^--' edit.sql | grep -q '\\\|DROP\|DELETE' || fail 'text from a file reached a statement'
grep -q '^-- .*runs/b.csv: can no longer be timed' edit.sql || fail 'the lost run has no comment'
grep -q '^-- .*its verdict is mismatch' edit.sql || fail 'the mismatch has no comment'
times() { sqlite3 "$1" 'SELECT group_concat(round(time, 6), char(32)) FROM sv_playertimes'; }
sqlite3 -bail times.db <edit.sql
[ "$(times times.db)" = '2.545 1.936 3.0 2.5 2.42 2.42 5.09' ] || fail "the times are $(times times.db)"
# A record that was improved meanwhile, however little, is left alone.
sqlite3 before.db 'UPDATE sv_playertimes SET time = 2.41999 WHERE rowid = 1'
sqlite3 -bail before.db <edit.sql
[ "$(times before.db)" = '2.41999 1.936 3.0 2.5 2.42 2.42 5.09' ] || fail "the times are $(times before.db)"

run 0 rank --new-zones new.yaml --sql claims.sql runs/a.csv
grep -q "^UPDATE playertimes SET time = 2.545000 WHERE map = 'worked' AND track = 0 AND style = 0 AND auth = 1 AND ABS(time - 2.420000) <= 0.00000" claims.sql ||
    fail "$(cat claims.sql)"
run 0 rank --sql same.sql runs/a.csv
! grep -q ^UPDATE same.sql || fail 'a time that stands was updated'
run 1 rank --new-zones new.yaml runs/b.csv
expect_out '1  run can no longer be timed'

# The fitted trigger is kept, and is not fitted again to make the old claim hold.
run 0 time -f jsonl -z worked.yaml --trigger center runs/a.csv
centered=$(jq .time "$out")
straight center.csv 1 4 "claimed_time: $(printf %.6f "$centered")"
sed 's/\[1000,/[1020,/' worked.yaml >new/worked.yaml
run 0 rank -f jsonl -z worked.yaml --new-zones new center.csv
expect_json ".verdict == \"consistent\" and $centered != 2.42 and (.time | near($centered + 0.05; 1e-6))"

run 2 rank --new-zones new --sql new/worked.yaml runs
run 2 rank --records times.db --sql times.db runs
run 2 rank --sql runs/a.csv runs
run 2 rank --new-zones nowhere runs
echo 'zones: [{type: strat}]' >new/worked.yaml
run 2 rank --new-zones new --sql never.sql runs
expect_err new/worked.yaml:1:
[ ! -e never.sql ] || fail 'statements were written for a job that was not done'
