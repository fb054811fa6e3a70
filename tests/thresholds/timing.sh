#!/usr/bin/env bash
# The thresholds of ticktrace-timing(7), and of the options that give a tick rate.
# shellcheck source=tests/thresholds/common.sh
. "$SOURCE/tests/thresholds/common.sh"

# walk FLAGS: the worked case, at 2.5 units a tick.
walk() { frames x,y,z,flags 451 "x = -24 + 2.5 * i; flags = $1" >run.csv; }

# reaches BOTTOM true|false OPTION...: whether the hull touches an end zone that hangs that high.
reaches() {
    zones "[[1000, -256, $1], [1200, 256, 300]]"
    results time --zones worked.yaml "${@:3}" run.csv
    expect_json "(.time != null) == $2"
}

# Each game's hull. Its width shortens the 1000 units between the zones.
while read -r game width standing ducked; do
    walk 1
    reaches "$standing" true --game "$game"
    expect_json ".exact_time | near((1000 - $width) / 250; 1e-6)"
    reaches "$standing.01" false --game "$game"
    walk 3
    reaches "$ducked" true --game "$game"
    reaches "$ducked.01" false --game "$game"
done <<'END'
css 32 62 45
csgo 32 72 54
tf2 48 82 62
hl2 32 72 36
END

# A centre trigger shrinks a box by half the standing height, and by half the width on each side,
# unless it is too short for that.
walk 1
reaches 31 true --trigger center
reaches 31.01 false --trigger center
for row in '1032.1 4' '1031.9 3.936'; do
    zones "[[1000, -256, 0], [${row% *}, 256, 128]]"
    results time --zones worked.yaml --trigger center run.csv
    expect_json ".exact_time | near(${row#* }; 1e-6)"
done

# The margin of 1/32 unit takes 0.0125 from each fraction.
zones "$usual_end"
results time --zones worked.yaml --rules bhoptimer run.csv
expect_json '(.start.fraction | near(0.9875; 1e-6)) and (.end.fraction | near(0.1875; 1e-6))'

# The zones' precision over the speed is uncertain at each crossing, up to two ticks.
for row in '4.9 0.0392' '5 0.04' '5.1 0.04'; do
    zones "$usual_end" "precision: ${row% *}"
    results time --zones worked.yaml run.csv
    expect_json ".uncertainty | near(${row#* }; 1e-6)"
done

# rested TICKS SPEED FRAME: the player jumps from frame 4, lands on frame 10, and jumps again that
# many ticks later, still in the start zone. The clock starts on FRAME.
rested() {
    frames x,y,z,flags 700 "flags = i < 5 || (i >= 10 && i <= 10 + $1); z = flags ? 0 : 5
        x = i == 0 ? -250 : x + (i < 100 ? $2 / 100 : 2.5)" >run.csv
    results time --zones worked.yaml --start rested run.csv
    expect_json ".start.frame == $3"
}
zones "$usual_end"
rested 49 100 4
rested 50 100 60
rested 10 50.1 4
rested 10 49.9 20

# teleports TICKS UNITS COUNT: one step spans those ticks and units, along each axis in turn. It is
# a teleport beyond 3500 units a second, plus 32.
teleports() {
    for axis in x y z; do
        frames tick,x,y,z 10 "tick = i + (i >= 5) * ($1 - 1); $axis = (i >= 5) * $2" >run.csv
        results verify run.csv
        expect_codes findings teleport "$3"
    done
}
teleports 1 66.99 0
teleports 1 67.01 1
teleports 2 101.99 0
teleports 2 102.01 1
rate=50 teleports 1 101.99 0
rate=50 teleports 1 102.01 1

# A tick rate is from 1 to 10000. 66, and 66.6 to 66.7, mean an interval of 0.015.
rate='' frames x,y,z 10 'x = i' >run.csv
while read -r given interval; do
    results info --tickrate "$given" run.csv
    expect_json ".tick_interval | near($interval; 1e-7)"
done <<'END'
1 1
10000 0.0001
66 0.015
66.01 1 / 66.01
66.59 1 / 66.59
66.6 0.015
66.7 0.015
66.71 1 / 66.71
END
run 2 info --tickrate 0.999 run.csv
run 2 info --tickrate 10001 run.csv
