#!/usr/bin/env bash
# The thresholds of ticktrace-verify(1) for movement, the physics check and the statistics.
# shellcheck source=tests/thresholds/common.sh
. "$SOURCE/tests/thresholds/common.sh"

# start_at SPEED SEVERITY [KEY...]. Half a unit a second is allowed for the rounding of positions.
start_at() {
    frames x,y,z,flags 600 "x = -24 + $1 / 100 * i; flags = 1" "${@:3}" >run.csv
    results verify --zones worked.yaml run.csv
    expect_severity prespeed "$2"
}
zones "$usual_end"
start_at 290.4 none
start_at 290.6 note
# SurfTimer's Fast Forward moves the player 1.5 times as far in a tick.
start_at 435.6 none 'style_set: surftimer' 'style: 6'
start_at 435.9 note 'style_set: surftimer' 'style: 6'
sed 's/type: start/&, max_speed: 200/' worked.yaml >capped.yaml
mv capped.yaml worked.yaml
start_at 200.4 none
start_at 200.6 warning

# A step is a cut if it is 1.5 to 16 times as long as those around it. Without moves that is a note.
for row in '1.49 none' '1.51 note' '15.9 note' '16.1 none'; do
    frames x,y,z,flags 60 "x += i == 30 ? 2.50071 * ${row% *} : 2.50071; y = 0.1234567; flags = 1" >run.csv
    results verify run.csv
    expect_severity frames-cut "${row#* }"
done

# fall COUNT DROP OPTION...: that many frames of free flight, each of whose steps falls by DROP
# more than the last. At 100 ticks a second, a gravity of 800 gives 0.08.
fall() {
    frames x,y,z,flags $(($1 + 2)) "x = 3 * i; climb -= $2; z += climb + 4.0003" >run.csv
    results verify "${@:3}" run.csv
}

# The check takes 20 frames.
fall 19 0.08
expect_codes skipped physics 1
fall 20 0.08
expect_codes skipped physics 0

# Gravity may be 1% off. For hl2 that holds of 600 too.
while read -r gravity game severity; do
    fall 100 "$gravity / 10000" --game "$game"
    expect_severity physics "$severity"
done <<'END'
791.8 css warning
792.2 css none
807.8 css none
808.2 css warning
600 css warning
593.8 hl2 warning
594.2 hl2 none
605.8 hl2 none
606.2 hl2 warning
END

# A gravity below 10 is a multiple of 800.
fall 30 0.08 --gravity 9.99
expect_json '.physics.expected_gravity == 7992'
fall 30 0.08 --gravity 10
expect_json '.physics.expected_gravity == 10'

# It is the mean of the densest window, which is 0.004 wide: that of both falls, or of the commoner.
fall 100 '(i < 62 ? 0.0801 : 0.0839)'
expect_json '.physics.gravity | near(0.6 * 801 + 0.4 * 839; 0.5)'
fall 100 '(i < 62 ? 0.0801 : 0.0841)'
expect_json '.physics.gravity | near(801; 0.5)'

# A gentler fall is put down to the map if a quarter of the flight falls normally.
fall 100 '(i < 2 + 25 ? 0.08 : 0.04)'
expect_codes assumptions gravity 1
expect_severity physics none
fall 100 '(i < 2 + 24 ? 0.08 : 0.04)'
expect_codes assumptions gravity 0
expect_severity physics warning

# It must be under 90% of the normal fall.
fall 100 '(i < 2 + 30 ? 0.08 : 0.08 * 0.899)'
expect_codes assumptions gravity 1
expect_severity physics none
fall 100 '(i < 2 + 30 ? 0.08 : 0.08 * 0.901)'
expect_codes assumptions gravity 0
expect_severity physics warning

# A tick rate that is measured from the fall must be within 0.5% of a standard one. Each row has a
# rate and two factors for its interval. Close neighbours are tried on their outer sides.
while read -r standard inside outside; do
    rate='' fall 100 "800 * ($inside / ($standard)) ^ 2"
    expect_json ".tick_interval | near(1 / ($standard); 1e-6)"
    rate='' fall 100 "800 * ($outside / ($standard)) ^ 2"
    expect_json '.error.code == "no-tickrate"'
done <<'END'
64 1.0048 1.0052
66 1.0048 1.0052
200/3 0.9952 0.9948
85 1.0048 1.0052
256/3 0.9952 0.9948
100 1.0048 1.0052
100 0.9952 0.9948
102.4 1.0048 1.0052
128 0.9952 0.9948
END

# One missing frame is a cut. A step that is as long as two but falls as one is not.
frames x,y,z,flags 60 't = i + (i >= 30); x = 3 * t; z = 4.0003 * t - 0.04 * t * t' >run.csv
results verify run.csv
expect_codes findings frames-cut 1
frames x,y,z,flags 60 'x = 3 * (i + (i >= 30)); z = 4.0003 * i - 0.04 * i * i' >run.csv
results verify run.csv
expect_codes findings frames-cut 0

# steer PROGRAM OPTION...: 100 frames of free flight, facing along x. The program sets the move
# inputs, and the velocity vx and vy; `side` is 1 and -1 in turn.
steer() {
    frames x,y,z,flags,yaw,forwardmove,sidemove 102 "side = i % 2 ? 1 : -1; $1
        x += vx / 100; y += vy / 100; z = 4.0003 * i - 0.04 * i * i" >run.csv
    results verify "${@:2}" run.csv
}

# A frame fits within 0.005 units. At this speed the forward key adds nothing, so each swerve is
# a miss: by 0.0049 units, and then by 0.0051.
steer 'forwardmove = 400; vx = 300; vy = 0.49 * (i % 2)'
expect_json '.physics.share == 1'
steer 'forwardmove = 400; vx = 300; vy = 0.51 * (i % 2)'
expect_json '.physics.share == 0'

# 30% of the frames must fit.
for row in '30 none' '29 warning'; do
    steer "forwardmove = 400; vx = 300; vy = i < 2 + ${row% *} ? 0 : 5 * side"
    expect_json ".physics.share == ${row% *} / 100"
    expect_severity physics "${row#* }"
done

# Along the wished direction, the speed rises to 30, and by at most the acceleration times 260
# times the interval: 26 here. The tolerance of 0.005 units is 0.5 units a second.
for row in '29.4 0' '29.6 1' '30.4 1' '30.6 0'; do
    steer "sidemove = 400 * side; vx = 300; vy = -${row% *} * side" --air-acceleration 1000
    expect_json ".physics.share == ${row#* }"
done
for row in '25.45 0' '25.55 1' '26.45 1' '26.55 0'; do
    steer "sidemove = 400 * side; vx = 300; vy = -${row% *} / 2 * side" --air-acceleration 10
    expect_json ".physics.share == ${row#* }"
done

# The air acceleration is 1000, or else one of four others. The key brakes a backward flight by 20
# units a second on each tick, if the acceleration is right.
for acceleration in 1000 150 100 12 10; do
    for row in '19.4 0' '19.6 1' '20.4 1' '20.6 0'; do
        steer "forwardmove = 2000 / $acceleration; vx = ${row% *} * i - 2500"
        expect_json ".physics.share == ${row#* }"
    done
done

# hop FRAMES HOPS PERFECT: one jump after that many frames on the ground. It is a hop after less
# than 0.1 s, and a perfect one after one frame.
hop() {
    frames x,y,z,flags 40 "x = 3 * i; flags = i >= 10 && i < 10 + $1
        z = flags ? 0 : i < 10 ? 10 - i : 3 * (i - 9 - $1)" >run.csv
    results info run.csv
    expect_json ".statistics | [.jumps, .hops, .perfect_hops] == [1, $2, $3]"
}
hop 1 1 1
hop 2 1 0
hop 9 1 0
hop 10 0 0
rate=101 hop 10 1 0

# The gain falls from 1 to 0 as the speed along the wished direction rises to 30. The first step
# has none before it, so it counts as from rest.
for row in '0 1' '29 1/30' '31 0'; do
    steer "forwardmove = 400; vx = ${row% *}; vy = 300"
    expect_json ".statistics.gain | near((1 + 100 * ${row#* }) / 101; 0.001)"
done
