#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# Four jumps from frames 10, 53, 94 and 135, of 40 frames each. The first lands 8 units higher and
# 40 units per second faster, the third is teleported, and the recording ends during the fourth.
{
    printf '# %s\n' 'ticktrace frames 1' 'map: hops' 'tickrate: 100' 'player: =<b>Ada'
    echo x,y,z,yaw,flags,buttons,forwardmove,sidemove
    awk 'BEGIN { for (i = 0; i < 150; i++) {
        t = i < 53 ? i - 10 : (i - 53) % 41; air = t >= 0 && t < 40
        x += 2.6 + (i > 30) * 0.4 + (i == 110) * 900
        side = air ? (t < 20 ? -400 : 400) : 0; yaw += t < 10 ? 1e-3 : -1e-3
        printf "%.3f,0,%.3f,%.3f,%d,2,0,%d\n", x, (i >= 50) * 8 + air * (t + 1) * (40 - t) / 20, yaw, !air, side } }'
} >hops.csv

run 0 jumps -f jsonl hops.csv
expect_json '.kind == "jump" and .schema == 1 and .file == "hops.csv" and .player.name == "=<b>Ada"'
jq -s . "$out" >all.json
run 0 jumps -f json hops.csv
[ "$(jq -c . "$out")" = "$(jq -c . all.json)" ] || fail 'JSON and JSON Lines differ'
expect_json 'map([.jump, .frame, .ground_frames, .ends_in]) ==
    [[1, 10, 10, "landing"], [2, 53, 3, "landing"], [3, 94, 1, "teleport"], [4, 135, 1, "finish"]]'
expect_json '.[0] | .speed == 260 and .speed_gained == 40 and .height_gained == 8 and .air_time == 0.4
    and .strafes == 2 and .sync == 0.75 and (.gain | near(1; 0.01)) and .time == 0.09'
expect_json '.[2] | .speed_gained == null and .height_gained == null and .speed == 300'
expect_json '.[3].air_time == 0.15'

run 0 jumps hops.csv
expect_out '4 jumps'
grep -Eq '^ +1 +10 +0:00.09 +10 +260 +\+40 +\+8 +0.40 +2 +75.0% +99\.[0-9]%$' "$out" || fail 'no first row'
run 0 jumps -f csv hops.csv hops.csv
[ "$(wc -l <"$out")" = 9 ] || fail 'the CSV is not a header and a row for each jump'
expect_out ",'=<b>Ada,"
run 0 jumps -f html hops.csv
expect_out 'Gain by jump'
expect_out '&lt;b&gt;Ada'
expect_out '</html>'

# Without keys there are still jumps, and without jumps there is still an answer.
cut -d , -f 1-3,5 hops.csv >bare.csv
run 0 jumps -f jsonl bare.csv
expect_json '.speed > 0 and .strafes == null and .sync == null and .gain == null'
write_worked_case 'game: css'
run 0 jumps worked.csv
expect_out '0 jumps'
run 0 jumps -f json worked.csv
expect_json '. == []'

# A bad file is named, and costs the others nothing.
"$TOOLS/make_example" run.replay
head -c 40 run.replay >broken.replay
run 1 jumps -f json --summary summary.json broken.replay hops.csv
expect_err broken.replay
expect_json 'length == 4'
out=summary.json expect_json '.files == 2'
run 0 jumps --fail-on none broken.replay
run 0 jumps -f json --where map=hops run.replay hops.csv
expect_json 'length == 4'
run 2 jumps --where verdict=review hops.csv

# The rows are the jumps that the statistics count, and the report has them too.
run 0 verify -z "$SOURCE/zones" -f jsonl run.replay
count=$(jq .statistics.jumps "$out")
run 0 jumps -f json run.replay
expect_json "length == $count and length > 20"
run 0 verify -z "$SOURCE/zones" -f html run.replay
for part in 'Strafe timing' 'where strong players' 'Speed by jump' 'The table of jumps'; do
    expect_out "$part"
done

# The example's player is a fair one.
for rate in 66 100 128; do
    for seed in {1..8}; do "$TOOLS/make_example" --seed "$seed" --tickrate $rate "bot-$rate-$seed.replay"; done
done
run 0 verify --fail-on none -f jsonl --summary summary.json bot-*.replay
expect_json '.inputs.start_offsets.count > 30 and all(.findings[]; .code | test("strafe|input|keys") | not)'
out=summary.json expect_json '.duplicates == [] and .unusual_timing == []'
