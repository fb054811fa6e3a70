#!/usr/bin/env bash
# The thresholds of ticktrace-verify(1) for claims, records and the lists of a result.
# shellcheck source=tests/thresholds/common.sh
. "$SOURCE/tests/thresholds/common.sh"

# verify_walk KEY...: the worked case, which takes 387.2 ticks from frame 16 to frame 404.
verify_walk() {
    frames x,y,z,flags 451 'x = -24 + 2.5 * i; flags = 1' "$@" >run.csv
    results verify --zones worked.yaml --game css --trigger edge --start leave run.csv
}

# claim TIME SEVERITY KEY...: how that claim differs from the rebuilt time.
claim() {
    verify_walk "claimed_time: $1" "${@:3}"
    expect_severity time-differs "$2"
}

# A float is good to 3 units in the last place plus 5 microseconds. That is 5.7 microseconds at
# 3.872 s, where the second part is the larger, and 96.6 at 387.2 s, where the first is.
zones "$usual_end"
claim 3.8720055 none
claim 3.8719945 none
claim 3.8720060 error
claim 3.8719940 error
rate=1 claim 387.200095 none
rate=1 claim 387.200098 error

# Text is good to its last digit.
claim 3.873 none
claim 3.874 error
claim 3.87101 none 'claim_precision: 0.001'
claim 3.87099 error 'claim_precision: 0.001'

# A timer that counts loosely gets one tick more.
claim 3.862000 none 'claim_slack_ticks: 1'
expect_codes assumptions tick 1
claim 3.861990 error 'claim_slack_ticks: 1'

# The run's uncertainty is added: here 0.1 of a tick at each end.
zones "$usual_end" 'precision: 0.25'
claim 3.870000 none
claim 3.869990 error

# fractions START END START_SEVERITY END_SEVERITY: the timer's are 0.9875 and 0.1875.
fractions() {
    verify_walk 'rules: bhoptimer' 'claim_frames: exact' 'claim_start_tick: 16' \
        'claim_finish_tick: 404' "claim_start_fraction: $1" "claim_end_fraction: $2" \
        "claimed_time: $(awk "BEGIN { printf \"%.6f\", (387 + $1 + $2) / 100 }")"
    expect_severity start-differs "$3"
    expect_severity end-differs "$4"
}

# A stored fraction agrees within 0.002, plus what the zones' precision allows.
fractions 0.8856 0.2894 none none
fractions 0.8854 0.2896 error error
zones "$usual_end"
fractions 0.9894 0.1856 none none
fractions 0.9856 0.1894 none none
fractions 0.9896 0.1854 error error
fractions 0.9854 0.1896 error error

# It must be from 0 to 1.
fractions 1 0 error warning
expect_severity header-arithmetic none
for pair in '1.001 0' '1 -0.001'; do
    verify_walk 'rules: bhoptimer' 'claim_frames: exact' 'claim_start_tick: 16' \
        'claim_finish_tick: 404' "claim_start_fraction: ${pair% *}" \
        "claim_end_fraction: ${pair#* }" 'claimed_time: 3.8800'
    expect_severity header-arithmetic error
done

# lag HELD STANDING SHORT SEVERITY [KEY]: the walk is held up for some frames, and later stands for some,
# slowing to a step of under 0.2 first. The claim is some ticks short of the frames.
lag() {
    frames x,y,z,flags $((452 + $1 + $2)) "held = i < 100 ? i : i < 100 + $1 ? 99 : i - $1; flags = 1
        x = -24 + 2.5 * (held < 200 ? held : held <= 200 + $2 ? 199.07 : held - $2 - 1)" \
        "claimed_time: $(awk "BEGIN { printf \"%.6f\", (388.2 + $1 + $2 - $3) / 100 }")" \
        "${@:5}" >run.csv
    results verify --zones worked.yaml run.csv
    expect_severity uncounted-frames "$4"
    expect_severity time-differs "$([ "$4" = none ] && echo error || echo none)"
}

# Repeats in mid-motion excuse as many ticks and one more; those while standing, 5% of their number.
lag 0 0 1 none
lag 3 0 4 note
lag 3 0 5 none
lag 3 40 4 note
lag 3 40 6 warning
lag 3 39 6 none

# SurfTimer and GOKZ are not known to lag so, and Momentum cannot. They count 0.2 ticks less here.
lag 3 0 3.2 warning 'rules: ticks'
lag 3 0 3.2 none 'rules: momentum'

# In open play, a claim goes to the run that ends within 10 seconds of it.
for row in '1403 true' '1405 false'; do
    frames x,y,z,flags 1500 'x = -24 + 2.5 * (i < 450 ? i : 450); flags = 1' 'session: yes' \
        "claim_finish_tick: ${row% *}" 'claimed_time: 3.872' >run.csv
    run 0 verify --zones worked.yaml --format json --fail-on none run.csv
    expect_json "any(.[]; .time == 3.872 and .claimed_time == 3.872) == ${row#* }"
done

# Another time on the leaderboard is only a note if it is over a minute younger than the replay.
verify_walk 'claimed_time: 3.872' 'player: Ada'
TZ=UTC touch -t 200109090146.40 run.csv
for row in '1000000060 error' '1000000061 note'; do
    printf 'map,name,time,date\nworked,Ada,3.500,%s\n' "${row% *}" >records.csv
    results verify --zones worked.yaml --records records.csv run.csv
    expect_severity record-differs "${row#* }"
done

# The evidence has the six frames around each crossing.
results verify --zones worked.yaml --evidence run.csv
expect_json '[.evidence.frames[].frame] == [range(14; 20), range(401; 407)]'

# Of one code, 16 findings are listed, and the last counts the rest.
for teleports in 16 17; do
    frames x,y,z $((5 * teleports + 5)) 'x = i + 500 * int(i / 5)' >run.csv
    results verify run.csv
    expect_json "[.findings[] | select(.code == \"teleport\") | .count] ==
        [(range(15) | 1), $teleports - 15]"
done
