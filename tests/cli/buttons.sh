# shellcheck shell=bash
# Runs by buttons, on a straight walk along x at one unit a tick. The eye is at z = 64.
# shellcheck source=tests/support/findings.sh
. "$SOURCE/tests/support/findings.sh"

# walk MODE PRESSES [AWK]: as GOKZ writes it, from x = 300 to x = 1300, with 256 frames before and
# after. PRESSES is a pattern for the frames on which use is held; AWK may change a frame.
walk() {
    {
        printf '# %s\n' 'ticktrace frames 1' 'map: kz' 'tickrate: 128' 'rules: ticks' 'game: csgo' \
            "mode: $1" 'claim_frames: counted' 'claim_slack_ticks: 1' "claimed_time: ${time:-7.8125}"
        echo x,y,z,pitch,yaw,buttons,flags,event
        awk "BEGIN { for (i = 0; i < 1512; i++) { flags = 1; yaw = 0; ${3:-}
            printf \"%d,0,0,0,%d,%d,%d,%s\n\", i + 44, yaw, (i ~ /^($2)\$/) * 32, flags,
                i == 255 ? \"start\" : i == 1256 ? \"finish\" : \"\" } }"
    } >run.csv
}
# course START END: the two shapes.
course() { echo "{map: kz, zones: [{type: start, $1}, {type: end, $2}]}" >kz.yaml; }
button() { echo "button: [$1, 0, 64]"; }
presses='256|1256'

walk Vanilla "$presses"
course "$(button 250)" "$(button 1350)"
verdict consistent -z kz.yaml run.csv
expect_json ".time == 7.8125 and .start.frame == 256 and .end.frame == 1256 and .end.by == \"button\"
    and $(assumes buttons '50.0 units from the end button') and $(lacks button-press)"
run 0 verify -z kz.yaml -f html run.csv
run 0 rank -z kz.yaml --by exact -f jsonl run.csv
expect_json '.time == 7.8125'
sed 's/1350/1450/' kz.yaml >moved.yaml
run 1 rank -z kz.yaml --new-zones moved.yaml -f jsonl run.csv
expect_json '.reason | contains("within reach")'
time=7.5 walk Vanilla "$presses"
verdict mismatch -z kz.yaml run.csv
expect_json "$(found header-arithmetic error)"

# The reach is 100 from the middle, and the mode's range on top.
for row in Vanilla:100 SimpleKZ:132 KZTimer:170; do
    reach=${row#*:}
    walk "${row%:*}" "$presses"
    course "$(button $((300 - reach)))" "$(button $((1300 + reach)))"
    verdict consistent -z kz.yaml run.csv
    course "$(button $((299 - reach)))" "$(button $((1300 + reach)))"
    verdict mismatch -z kz.yaml run.csv
    expect_json "$(found start-differs error '1.0 units out of reach') and $(lacks end-differs)"
    course "$(button $((300 - reach)))" "$(button $((1301 + reach)))"
    verdict mismatch -z kz.yaml run.csv
    expect_json "$(found end-differs error '1.0 units out of reach') and $(lacks start-differs)"
done
verdict unverifiable --published-zones kz.yaml run.csv
expect_json "$(found zones-differ note 'the end differs' 'out of reach')"

# Or 80 from the brush.
walk Vanilla "$presses"
course "$(button 250)" 'button: [[1380, -8, 56], [1500, 8, 72]]'
verdict consistent -z kz.yaml run.csv
run 0 zones import -o imported kz.yaml
verdict consistent -z imported run.csv
course "$(button 250)" 'button: [[1381, -8, 56], [1500, 8, 72]]'
verdict mismatch -z kz.yaml run.csv

# A ducked player's eye is 18 units lower.
course "$(button 250)" 'button: [1300, 0, 150]'
verdict consistent -z kz.yaml run.csv
walk Vanilla "$presses" 'if (i > 1200) flags = 3'
verdict mismatch -z kz.yaml run.csv

# A press lasts for 2 s.
course "$(button 250)" "$(button 1350)"
walk KZTimer '256|1000'
verdict consistent -z kz.yaml run.csv
expect_json "$(lacks button-press)"
walk KZTimer '256|999'
verdict consistent -z kz.yaml run.csv
expect_json "$(found button-press note 'stopped with no press')"
walk KZTimer 1256
verdict consistent -z kz.yaml run.csv
expect_json "$(found button-press note 'started with no press')"

# An earlier press counts if it is in reach and aimed.
walk Vanilla "$presses|1206"
verdict review -z kz.yaml run.csv
expect_json "any(.findings[]; .code == \"button-press\" and .frame == 1206)"
walk Vanilla "$presses|1205"
verdict consistent -z kz.yaml run.csv
walk Vanilla "$presses|1206" 'yaw = 30'
verdict consistent -z kz.yaml run.csv
walk Vanilla '256|1254'
verdict consistent -z kz.yaml run.csv
walk Vanilla '256|1253'
verdict review -z kz.yaml run.csv

walk Vanilla "$presses" 'if (i == 255 || i == 256) flags = 0'
verdict review -z kz.yaml run.csv
expect_json "$(found button-press warning 'in the air')"
walk Vanilla "$presses" 'if (i == 256) flags = 0'
verdict consistent -z kz.yaml run.csv

# One end may be a zone, and a track may have both kinds.
walk Vanilla "$presses"
box() { echo "box: [[$1, -64, 0], [$2, 64, 128]]"; }
course "$(box 0 283.5)" "$(button 1350)"
verdict consistent -z kz.yaml run.csv
expect_json '.start.by == "count" and .end.by == "button"'
course "$(box 0 270)" "$(button 1350)"
verdict mismatch -z kz.yaml run.csv
course "$(button 250)" "$(box 1315.5 1500)"
verdict consistent -z kz.yaml run.csv
course "$(button 250)" "$(box 1300 1500)"
verdict mismatch -z kz.yaml run.csv
course "$(box 0 100)}, {type: start, $(button 250)" "$(box 1315.5 1500)"
verdict consistent -z kz.yaml run.csv
expect_json '.start.by == "button"'
course "$(box 0 283.5)}, {type: start, $(button -900)" "$(box 1315.5 1500)"
verdict consistent -z kz.yaml run.csv
expect_json '.start.by == "exit"'

# Without the timer's frames there is nothing to check.
course "$(button 250)" "$(button 1350)"
sed '/^# claim_/d; s/,start$/,/; s/,finish$/,/' run.csv >bare.csv
verdict unverifiable -z kz.yaml bare.csv
expect_json '.error.message | contains("timed by a button")'

echo '{zones: [{type: stop, button: [0, 0, 0]}]}' >bad.yaml
run 2 zones check bad.yaml
expect_err 'only a start or an end can be a button'
echo '{zones: [{type: end, button: [0, 0]}]}' >bad.yaml
run 2 zones check bad.yaml
expect_err 'button must be 3 numbers'
