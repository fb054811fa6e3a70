# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

example=(--tick-interval 0.03 --duration 33 --timer "round=30,once" --timer hud=1)

run 0 simulate --model naive "${example[@]}" --format csv
printf '%s\n' '# ticktrace events 1' '# tick_interval: 0.03' '# origin: 0' \
    timer,interval,tick,time hud,1,36,1.08 >expected
head -n 5 "$out" >got
expect_same expected got
[ "$(sed -n '32p;$p' "$out" | xargs)" = "round,30,1000,30 hud,1,1080,32.4" ] || fail "wrong rows"

run 0 simulate --model naive "${example[@]}"
expect_out "hud fires 30 times, last at 32.4 s, which is 2.4 s late."
run 0 simulate --model corrected "${example[@]}" -f json
expect_json 'length == 34 and (map(.lateness) | max | near(0.02; 1e-9))'

run 0 simulate --tick-interval 1/66 --model corrected --timer a=1 --duration 10:00 -f json
expect_json '.[-1] | .tick == 39600 and .time == 600'
run 0 simulate --tickrate 100 --timer a=1 --uptime 50 --stall 1.5,3 --duration 6 -f json
expect_json 'map(.time) == [51, 54.5, 55.5]'
run 0 simulate --timer a=99 --duration 1
expect_out "a never fires."

refuse() {
    run 2 simulate "${@:2}"
    expect_err "$1"
}
refuse "at least one timer"
refuse "did you mean 'naive'" --timer a=1 --model naiv
refuse "NAME=INTERVAL" --timer a
refuse "from 0.0001" --timer a=0
refuse "',once'" --timer a=1,twice
refuse "two timers" --timer a=1 --timer a=2
refuse "AT,SECONDS" --timer a=1 --stall 5
refuse "seconds from 0" --timer a=1 --duration -1
refuse "limit" --timer a=1 --duration 1e300
refuse "reads no file" --timer a=1 events.csv

# Stalls count in order of time, however they were given.
stalled=(simulate --model corrected --tickrate 100 --timer a=1 --duration 8 -f json)
run 0 "${stalled[@]}" --stall 5.9,0.5 --stall 1.9,0.3
expect_json 'map(.time) == [1, 2.2, 3, 4, 5, 6.4, 7, 8]'
run 0 simulate --tickrate 100 --timer "a=1,once" --duration 8 -f json
expect_json 'map(.time) == [1]'

# After 12 days a float counts in eighths, so adding 0.3 adds 0.25. SourceMod's deadlines are
# doubles, and only its first is rounded, to 1100000.25.
late=(--float32 --uptime 1100000 --tick-interval 0.015 --duration 610 --timer a=0.3 -f json)
run 0 simulate --model sourcemod "${late[@]}"
expect_json 'length == 2033 and .[0].time < 1100000.25'
run 0 simulate --model amxx "${late[@]}"
expect_json 'length == 2440'
run 0 simulate --model sourcemod "${late[@]}" -f csv -o late.csv
run 0 audit late.csv -f jsonl
expect_json '.verdict == "steady" and .models == ["sourcemod"]'
