# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

example=(--tick-interval 0.03 --duration 33 --timer "round=30,once" --timer hud=1 -f csv)
run 0 simulate --model naive "${example[@]}" -o naive.csv
run 0 simulate --model corrected "${example[@]}" -o corrected.csv

run 1 audit naive.csv -f json
expect_json '.[0] | contains({kind: "timer", schema: 1, file: "naive.csv", timer: "hud", interval: 1,
    firings: 30, verdict: "drifting", drift: 2.4, drift_per_firing: 0.08, max_error: 2.4, missed: 0,
    model: "naive"}) and .findings == []'
expect_json '.[1].findings | map(.code) == ["order"]'
run 1 audit - <naive.csv
expect_out "hud: drifting (naive)"
expect_out "2.400 s |"
expect_out "only 27 firings of hud"
run 0 audit corrected.csv -f csv
expect_out ",corrected,corrected|sourcemod,"
run 0 audit naive.csv --fail-on none
run 1 audit naive.csv corrected.csv --where verdict=drifting -f json --summary summary.json
expect_json 'length == 1'
jq -e '.verdicts.drifting == 1 and .causes == [{model: "naive", count: 1}]' summary.json >/dev/null ||
    fail "wrong summary"

head -n 6 corrected.csv >short.csv
run 1 audit short.csv -f jsonl
expect_json '.verdict == "undetermined" and .firings_needed == 1'

# A file that cannot be read has a result of its own, and does not stop the others.
printf 'timer,time\nhud,soon\n' >bad.csv
run 1 audit bad.csv corrected.csv -f json
expect_json 'map(.verdict) == ["unreadable", "steady", "steady"]'
expect_err "bad.csv:2:5: time: 'soon' is not a number"
run 2 audit corrected.csv -o corrected.csv
run 2 audit corrected.csv --event 'a=1:('
expect_err "regular expression"

# Logs: an advert every 30 s, a countdown that takes 1.08 s, a map change, and secrets.
mkdir logs
awk 'function line(t, text) {
        printf "L 03/29/2026 - %02d:%02d:%02d: %s\n", 1 + t / 3600, t / 60 % 60, t % 60, text }
    BEGIN { for (t = 0; t < 7200; t++) {
        if (t == 3007) { line(t, "-------- Mapchange to bhop_b --------"); zero = t; n = 0 }
        if ((t - zero) % 30 == 0) line(t, "[ads.smx] Join 192.0.2.44:27015 today")
        if (t % 20 == 0) line(t, "rcon from \"198.51.100.9:27015\": password hunter")
        if (int(zero + n * 1.08) == t) line(t, "[hud.smx] count " n++) } }' >logs/a.log
gzip -c logs/a.log >logs/b.log.gz
echo "Not a log." >logs/README
for events in "--event=ad=30:Join --event=hud=1:count.[0-9]+$" ""; do
    read -ra options <<<"$events"
    TZ=Europe/Berlin run 1 audit logs "${options[@]}" -f json
    expect_json 'map([.interval, .verdict, .sessions, .stalls]) ==
        ([[30, "steady", 2, 0], [1, "drifting", 2, 0]] | . + .)'
    expect_json '.[1] | .model == "naive" and (.drift_per_firing | near(0.08; 1e-4))'
    cp "$out" berlin.json
    TZ=UTC run 1 audit logs "${options[@]}" -f json -j 1
    expect_same "$out" berlin.json
    run 1 audit logs "${options[@]}"
    expect_out "1 other file skipped"
    ! grep -qE '192\.0|198\.51|hunter|rcon' "$out" "$err" berlin.json || fail "a secret was shown"
done
run 1 audit logs/a.log --event 'none=5:never printed' -f jsonl
expect_json '.firings == 0 and .verdict == "undetermined"'
run 1 audit logs/README -f jsonl
expect_json '.error.code == "unknown-format"'

# Events on frames. write_events SHIFT GROWTH logs the timer's own that many ticks late.
write_worked_case 'game: css'
cat >>worked.yaml <<'END'
  - {type: stage, number: 2, box: [[300, -256, 0], [320, 256, 128]]}
  - {type: stage, number: 3, box: [[650, -256, 0], [670, 256, 128]]}
END
write_events() {
    awk -v shift="$1" -v growth="$2" 'BEGIN {
        print "# map: worked\n# tickrate: 100\n# timer hud: 0.5\nx,y,z,event"
        split("16 124 264 404", at); split("start split:2 split:3 finish", name)
        for (n = 1; n <= 4; n++) event[at[n] + shift + growth * (n - 1)] = name[n]
        for (i = 0; i <= 450; i++)
            printf "%.1f,0,0,%s\n", -24 + 2.5 * i, i % 55 == 1 ? "hud" : event[i] }' >frames.csv
}
write_events 0 0
run 1 audit frames.csv -z worked.yaml -f json
expect_json '.[0] | .timer == "run" and .verdict == "steady" and .findings == [] and (.events | length) == 4'
expect_json '.[1] | .timer == "hud" and .verdict == "drifting" and (.drift | near(0.4; 1e-9))'
write_events 5 0
run 1 audit frames.csv -z worked.yaml -f json
expect_json '.[0] | .verdict == "steady" and .findings[0].code == "constant-offset"'
write_events 0 4
run 1 audit frames.csv -z worked.yaml -f json
expect_json '.[0] | .verdict == "drifting" and .findings[0].code == "growing-offset" and
    (.drift | near(0.12; 1e-9))'
run 1 audit frames.csv -z worked.yaml
expect_out "the timer's is +0.120 s from the crossing"
run 1 audit frames.csv -z worked.yaml -f html
expect_out '+0.120 s from the crossing at 0:03.872'
expect_out growing-offset

# Of the runs that are found in a folder, only those that need a look are listed.
mkdir steady
"$TOOLS/make_example" steady/run.replay
run 0 audit steady
expect_out 'Steady clocks are not listed'
refuse_out run.replay
run 0 audit --all steady
expect_out 'steady/run.replay: run: steady'

# Keys of an events file that cannot be right.
refuses_keys() {
    printf '%s\n' "${@:2}" timer,time a,1 a,2 >keys.csv
    run 1 audit keys.csv
    expect_err "$1"
}
refuses_keys 'keys.csv:1:13: tickrate: ' '# tickrate: 0'
refuses_keys 'contradicts the tick interval of 0.01 s' '# tickrate: 100' '# tick_interval: 0.015'
refuses_keys 'is not from 0 to 3600 seconds' '# resolution: 3601'
refuses_keys 'contradicts the origin above' '# origin: 1' '# origin: 2'

# Ten minutes on a float clock, as a timer of the old kind would save them.
awk 'BEGIN { print "# tickrate: 100\n# claimed_time: 600.274414\nx,y,z,event"
    for (i = 0; i <= 60000; i++) print i ",0,0," (i == 0 ? "start" : i == 60000 ? "finish" : "") }' >long.csv
run 1 audit long.csv -f jsonl
expect_json '.verdict == "drifting" and .model == "float-sum" and (.drift | near(0.274; 5e-4))'

# A leaderboard's grid needs no replay.
write_records() {
    awk -v step="$1" 'BEGIN { print "map,track,style,steam_id,time"
        for (i = 1; i <= 30; i++) printf "m,0,0,%d,%.6f\n", 1000 + i, step * (900 + 37 * i) }' >records.csv
}
write_records 0.125
run 1 audit --records records.csv --summary summary.json
expect_out "multiples of 0.125 s"
expect_out "after 12 days"
jq -e '.grids[0] | .step == 0.125 and .among == "records"' summary.json >/dev/null || fail "no grid"
write_records 0.015625
run 0 audit --records records.csv

# A plugin prints the game's 32-bit clock with %f, with the tick or without.
for uptime in 3600 90000; do
    for model in naive sourcemod; do
        run 0 simulate --model "$model" --uptime "$uptime" --duration 200 --timer a=1 -f csv -o exact.csv
        awk -F, 'function float(x, step) { step = 2 ^ (int(log(x) / log(2) + 100) - 123)
                return int(x / step + 0.5) * step }
            BEGIN { print "# tick_interval: 0.015\ntimer,interval,time,tick" }
            $1 == "a" { printf "a,1,%f,%d\n", float($3 * float(0.015)), $3 }' exact.csv >ticks.csv
        cut -d, -f1-3 ticks.csv >times.csv
        run 0 audit ticks.csv times.csv --fail-on none -f json
        expect_json "map(.models | index(\"$model\") != null) == [true, true] and .[0].band == 0.115"
    done
done

# A file that ends early says so, and is not called steady.
mkdir cut
head -c -100 steady/run.replay >cut/run.replay
run 1 audit cut -f jsonl
expect_json '.verdict == "undetermined" and (.findings | map(.code)) == ["truncated"]'
run 1 audit cut
expect_out 'the file ends early'

# Not every log in a folder holds every timer, but one of them must.
mkdir daily
grep -v hud.smx logs/a.log >daily/L1.log
echo 'L 03/29/2026 - 01:00:00: [SM] Exception reported' >daily/errors.log
run 0 audit daily --event ad=30:Join
expect_out '1 other file skipped'
run 0 audit daily
run 1 audit daily --event ad=30:Join --event 'none=5:never printed' -f json
expect_json 'map(.timer) == ["ad"]'
expect_err "no message in any file matches the timer 'none'"

# A log that was read is an input, even if it holds no timer.
run 2 audit daily -o daily/errors.log
out=daily/errors.log expect_out Exception

# log_of MESSAGE: a line for each time on standard input, in whole seconds.
log_of() {
    awk -v text="$1" '{ printf "L 03/14/2026 - 20:%02d:%02d: %s\n", $1 / 60, int($1) % 60, text }'
}

# Messages that differ only in what is hidden get names of their own.
{ seq 0 30 900 | log_of 'Advert: one' && seq 7 30 900 | log_of 'Advert: two'; } | sort >two.log
run 0 audit two.log -f json
expect_json 'map(.timer) == ["Advert: #", "Advert: # (2)"]'

# Catching up after a stall has no say in the interval that is inferred.
for interval in 1 2.5 7.5 12.3; do
    for stall in 100.3,9 407.7,23 611.1,38; do
        run 0 simulate --model corrected --duration 900 --timer "a=$interval" --stall "$stall" -f jsonl
        jq '.time + 0.4' "$out" | log_of tick >stall.log
        run 0 audit stall.log -f jsonl
        expect_json ".interval == $interval"
    done
done

# A slope that begins late is no row of stalls.
for count in 5 300; do
    awk -v n="$count" 'BEGIN { print "# tick_interval: 0.01\ntimer,interval,time"
        for (i = 0; i <= 2 * n; i++) printf "a,1,%.4f\n", i + (i > n) * (i - n) * 0.3 / n }' >late.csv
    run 1 audit late.csv -f jsonl
    expect_json '.verdict == "drifting" and .drift == 0.3 and .stalls == 0'
done
