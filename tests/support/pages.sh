# shellcheck shell=bash
# Sourced after cli.sh. Writes one page of each kind, with markup in every name that a file can give.
hostile='<img src=x onerror=alert(1)>"</title></script>https://example.invalid/&lt;'

mkdir runs
"$TOOLS/make_example" runs/honest.replay
"$TOOLS/make_example" --cut 3 --account 2 runs/cut.replay
"$TOOLS/make_example" --laps 50 --account 3 runs/long.replay
head -c 40 runs/honest.replay >runs/broken.replay
write_worked_case "player: $hostile" 'claimed_time: 3.000'
named='runs/<img src=y>.csv'
on_posix || named="runs/&lt;img src='y'.csv" # Windows allows no < in a name
sed "s|^# map: .*|# map: <img src=m>|" worked.csv >"$named"
printf '%s\n' "  - {type: stage, number: 2, name: '$hostile', box: [[500, -9, 0], [600, 9, 9]]}" \
    'map: <img src=m>' >>worked.yaml
zones=(-z worked.yaml -z "$SOURCE/zones")
run 0 simulate --model naive --tick-interval 0.03 --duration 99 --timer hud=1 -f csv -o plain.csv
sed 's/^hud,/<img src=t>,/' plain.csv >events.csv

run 0 time "${zones[@]}" -f html -o time.html "$named"
run 1 verify "${zones[@]}" -f html -o named.html "$named"
run 1 verify "${zones[@]}" -f html -o batch.html runs
run 1 time "${zones[@]}" -f html -o times.html runs
run 1 rank "${zones[@]}" -f html -o rank.html runs
run 1 audit -f html -o audit.html events.csv "$named"
run 0 compare "${zones[@]}" -f html -o compare.html "$named" "$named"
run 0 verify "${zones[@]}" -f html -o long.html runs/long.replay
run 1 verify "${zones[@]}" -f html -o cut.html runs/cut.replay
run 1 verify -f html -o broken.html runs/broken.replay
run 1 time -f html -o no_zones.html worked.csv
