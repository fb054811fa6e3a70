#!/usr/bin/env bash
# The thresholds of ticktrace-inputs(7).
# shellcheck source=tests/thresholds/common.sh
. "$SOURCE/tests/thresholds/common.sh"

columns=x,y,z,yaw,flags,buttons,forwardmove,sidemove
keys='buttons = 2 + (sidemove < 0) * 512 + (sidemove > 0) * 1024 + (forwardmove > 0) * 8 + (forwardmove < 0) * 16'
cat >styles.cfg <<'END'
"Styles"
{
    "1" { "name" "Sideways" "block_a" "1" "block_d" "1" }
    "2" { "block_w" "1" }
    "3" { "block_s" "1" }
    "4" { "a_or_d_only" "1" }
    "5" { "force_hsw" "1" }
    "6" { "force_hsw" "2" }
    "7" { "name" "Plain" }
    "11" { "segments" "1" }
    "12" { "tas" "1" }
}
END

# strafes COUNT OFFSET [PROGRAM [KEY...]]: a flight in which the view reverses every 40 frames. For
# reversal n, from 1, the key follows by OFFSET, an expression of n. The program runs last.
strafes() {
    frames "${only:-$columns}" $((40 * $1 + 20)) "n = int((i + 20) / 40); x = 3 * i; z = -i
        yaw += int(i / 40) % 2 ? -0.1 : 0.1
        sidemove = (n - (n > 0 && i < 40 * n + ($2))) % 2 ? 400 : -400; $keys; ${3:-}" "${@:4}"
}
# timing SEVERITY ARGUMENT...: those of `strafes`.
timing() {
    strafes "${@:2}" >run.csv
    results verify --styles styles.cfg run.csv
    expect_severity strafe-timing "$1"
}

timing none 40 'n == 1 ? -15 : n == 2 ? 15 : n == 3 ? -16 : n == 4 ? 16 : n % 2 ? 2 : -2'
expect_json '.inputs.start_offsets | .count == 38 and .mean == 0 and .least_deviation == null'
for row in '14 none' '15 note' '29 note' '30 warning'; do
    timing "${row#* }" 45 "n > 5 && n <= 5 + ${row% *} ? -1 : 3 * (n % 2)"
    expect_json ".inputs.start_offsets.longest_streak == ${row% *}"
done
expect_json '.findings[] | select(.code == "strafe-timing") | .frame == 239 and
    (.message | test("from frame 239, 30 strafes in a row, of 45,.*streak of 18"))'
# With k of 50 offsets one frame from the rest, the deviation is the root of k x (50 - k), over 50.
for row in '25 none 0.5' '24 note 0.4996' '8 note 0.3666' '7 warning 0.347'; do
    read -r odd severity deviation <<<"$row"
    timing "$severity" 50 "n * $odd % 50 < $odd"
    expect_json ".inputs.start_offsets.least_deviation == $deviation"
done

# What leaves perfect timing a note, or unjudged.
timing warning 60 0
timing note 60 0 'buttons += sidemove < 0 ? 128 : 256'
timing warning 60 0 'buttons += n % 10 ? 0 : 128'
rate=61 timing warning 60 0
rate=59 timing note 60 0
# Looking this far off the way that the player flies, the gain is 12% or 8%.
for row in '5.049 warning' '5.279 note'; do
    timing "${row#* }" 60 0 "yaw = ${row% *} + (i % 40 - 20) * (int(i / 40) % 2 ? -0.001 : 0.001)"
done
only=x,y,z,yaw,flags,buttons timing note 60 0
expect_json '.inputs.source == "buttons" and .inputs.start_offsets.count == 60'
expect_codes skipped inputs 1
for row in '7 warning 0' '11 none 1' '12 none 1'; do
    read -r style severity skips <<<"$row"
    timing "$severity" 60 0 '' "style: $style"
    expect_codes skipped strafes "$skips"
done
# Sideways, facing either way.
for sign in 1 -1; do
    timing warning 60 -2 "forwardmove = $sign * sidemove; sidemove = 0; $keys; yaw += i ? 0 : 90" 'style: 1'
    expect_json '.inputs | .sideways and .start_offsets.count == 60 and .start_offsets.mean == -2'
done
frames x,y,z 100 'x = i' >run.csv
results verify run.csv
expect_json '.inputs == null'
expect_codes skipped inputs 1

# hops COUNT AIR GROUND PRESSES GAIN [PROGRAM]: jumps of AIR frames, GROUND frames apart, with
# PRESSES spread over the first six. The view is held where each frame has that gain.
hops() {
    frames "$columns" $(($1 * ($2 + $3) + $3)) "t = i % ($2 + $3) - $3; flags = t < 0
        if (!i) vx = 300
        z = flags ? 0 : (t + 1) * ($2 - t) * 0.04
        if (!flags) {
            side = int(air++ * $4 / (6 * $2)) % 2 ? 1 : -1; sidemove = 400 * side
            along = 30 * (1 - $5); speed = sqrt(vx * vx + vy * vy)
            wish = atan2(vy, vx) - side * atan2(sqrt(speed * speed - along * along), along)
            yaw = wish * 57.29577951 + 90 * side
            vx += (30 - along) * cos(wish); vy += (30 - along) * sin(wish)
        }
        $keys; ${6:-}; x += vx / 100; y += vy / 100" >run.csv
    results verify run.csv
}
for row in '28 none' '29 note' '47 note' '48 warning'; do
    hops 6 75 1 "${row% *}" 0.8
    expect_severity strafe-gain "${row#* }"
    expect_json ".inputs.busiest_six_jumps.strafes | near(${row% *}; 0)"
done
hops 6 75 1 6 0.945
expect_severity strafe-gain none
expect_json '.inputs.best_six_jumps | (.gain | near(0.945; 0.002)) and .first_frame == 1'
hops 6 75 1 6 0.955
expect_severity strafe-gain warning
hops 6 75 1 6 0.99 'buttons += i == 200 ? 128 : 0'
expect_severity strafe-gain none
# Hopping along a wall while pushing into it.
hops 6 75 1 6 1 'vx = 300; vy = 0'
expect_json '.inputs.best_six_jumps.gain > 0.99'
expect_severity strafe-gain none
for row in '6 75 15 true' '6 75 16 false' '5 75 1 false' '6 51 1 true' '6 50 1 false'; do
    # shellcheck disable=SC2086 # several arguments
    hops ${row% *} 6 0.8
    expect_json "(.inputs.best_six_jumps != null) == ${row##* }"
done

# moves CODE SEVERITY COUNT CHANGE [STYLE [USUAL]]: the change holds for COUNT frames of a flight,
# beginning on each of several frames in turn. After it, `buttons` is theirs plus `extra`.
moves() {
    for first in 31 39 40; do
        frames "$columns" 100 "x = 3 * i; z = -i; flags = extra = forwardmove = 0; sidemove = 400
            ${6:-}; if (i >= $first && i < $first + $3) { $4 }; $keys; buttons += extra" \
            "style: ${5:-0}" >run.csv
        results verify --styles styles.cfg run.csv
        expect_severity "$1" "$2"
        expect_json "all(.findings[] | select(.code == \"$1\"); .frame == $first)"
    done
}
moves impossible-input none 9 'sidemove = 333'
moves impossible-input warning 10 'sidemove = 333'
expect_out gamepad
moves impossible-input warning 10 'forwardmove = 450'
moves impossible-input none 20 'sidemove = -100; forwardmove = 300'
moves impossible-input none 20 'sidemove = 112; forwardmove = 337.5' 0 'sidemove = 450'
moves impossible-input none 9 'extra = -1024'
moves impossible-input warning 10 'extra = -1024'
moves impossible-input warning 10 'forwardmove = -400; extra = -8'
moves impossible-input none 20 'extra = 256 - 1024'
moves impossible-input none 20 'sidemove = 333' 12
moves impossible-input none 0 '' 0 'extra = -1026'
expect_codes skipped buttons 1

moves style-keys none 9 'forwardmove = 400' 2
moves style-keys warning 10 'forwardmove = 400' 2
moves style-keys none 20 'forwardmove = 400; flags = 1' 2
moves style-keys none 20 'forwardmove = -400' 2
moves style-keys warning 10 'forwardmove = -400' 3
moves style-keys warning 10 'sidemove = -400' 1 'sidemove = 0; forwardmove = 400'
moves style-keys warning 10 'sidemove = 400' 1 'sidemove = 0; forwardmove = 400'
moves style-keys warning 10 'sidemove = -400' 4
moves style-keys warning 10 'sidemove = 400' 4 'sidemove = -400'
moves style-keys warning 10 'forwardmove = 0' 5 'forwardmove = 400'
moves style-keys none 20 'sidemove = -400' 5 'forwardmove = 400'
moves style-keys none 20 'sidemove = forwardmove = -400' 6 'forwardmove = 400'
moves style-keys none 20 'sidemove = forwardmove = 0' 6 'forwardmove = 400'
moves style-keys warning 10 'sidemove = -400' 6 'forwardmove = 400'
results verify run.csv
expect_severity style-keys none
expect_codes skipped style-keys 1

# copies COUNT BEND CHANGE GROUPS: a run of that many frames, and a changed copy by another player.
copies() {
    local route="x = 3 * i; y = $2 * (i > $1 / 4 && i < 3 * $1 / 4)"
    frames x,y,z $(($1 + 1)) "$route" 'player: one' >a.csv
    frames x,y,z $(($1 + 1)) "$route; $3" 'player: two' >b.csv
    results verify --summary summary.json a.csv b.csv
    out=summary.json expect_json "[.duplicates[] | select(.several_players and (.exact | not))] | length == $4"
}
copies 400 20 'x += 0.01 * (i % 3); y -= 500' 1
copies 400 20 'z = i > 100 ? 1.9 : 0' 1
copies 400 20 'z = i > 100 ? 2.1 : 0' 0
copies 400 16.5 'x += 0.01' 1
copies 400 15.5 'x += 0.01' 0
copies 144 20 'x += 0.01' 1
copies 143 20 'x += 0.01' 0

# apart OTHERS COUNT OFFSET FIGURE: beside other runs whose offsets are 3 and -3 in turn, this one is
# listed for that figure, or with `none` is not.
apart() {
    rm -rf batch && mkdir batch
    for ((k = 0; k < $1; k++)); do strafes 40 'n % 2 ? 3 : -3' '' 'player: one' >"batch/$k.csv"; done
    strafes 40 0 '' 'player: two' >batch/stranger.csv
    strafes "$2" "$3" '' 'player: one' >batch/odd.csv
    results verify --summary summary.json batch/*.csv
    out=summary.json expect_json "[.unusual_timing[] | .figure] == [\"$4\"] - [\"none\"] and
        all(.unusual_timing[]; .file == \"batch/odd.csv\" and .other_runs == $1)"
}
apart 4 40 0 none
apart 5 29 0 none
apart 5 30 0 deviation
run 0 verify --fail-on none batch/*.csv
expect_out 'its 30 start offsets have a deviation of 0.00 frames, against about 3.00 in 5 other runs'
apart 5 40 'n % 2 ? 3 : n == 2' deviation
apart 5 40 'n % 2 ? 3 : -(n == 2)' none
apart 5 40 'n % 2 ? 9 - (n == 1) : -9' none
apart 5 40 'n % 2 ? 9 + (n == 1) : -9' deviation
apart 5 40 'n % 2 ? 6 - (n == 1) : 0' none
apart 5 40 'n % 2 ? 6 + (n == 1) : 0' mean
