# shellcheck shell=bash
# Real runs without their server's zone file: published zones, inferred zones, and buttons.
# shellcheck source=tests/support/findings.sh
. "$SOURCE/tests/support/findings.sh"
require_cases
bhoptimer=$corpus/replays/bhoptimer
published=(--published-zones "$cases/real/server-zones")

verdict unverifiable "${published[@]}" "$bhoptimer/bhop_ambience.replay"
expect_json "$(found zones-differ note 'the end differs' 'At stake are 0.000769 s')"
verdict consistent "${published[@]}" --published-zones "$corpus/zones" "$bhoptimer/bhop_ambience.replay"
verdict mismatch -z "$cases/real/server-zones" -z "$corpus/zones" "$bhoptimer/bhop_ambience.replay"
expect_json "$(found end-differs error 'zones alone' 'bhop_ambience.yaml would fit')"
verdict unverifiable --published-zones "$corpus/zones" "$bhoptimer/bhop_overline.replay"
expect_json "$(found zones-differ note 'the start differs' 'At stake are 0.7000')"

# The forgeries are caught under published zones that fit, and under some that do not.
mkdir moved
echo '{map: bhop_horoshechnenko, zones: [{type: start, box: [[0, 0, 0], [9, 9, 9]]},
    {type: end, box: [[99, 0, 0], [199, 9, 9]]}]}' >moved/map.yaml
for zones in "$corpus/zones" moved; do
    verdict review --published-zones "$zones" \
        "$cases"/forged/{straight-to-end,out-of-start,moved-while-paused,hop-removed,cut-at-landing,third-faster}.replay
done

# Given zones win over a replay's own, with a note if the two differ by more than their precision.
mtv=$corpus/replays/momentum/bhop_eazy.mtv
verdict consistent -z "$cases/real/bhop_eazy-mtv-zones.yaml" "$mtv"
expect_json "$(lacks zones-differ)"
sed '$s/height: 160/height: 161/' "$cases/real/bhop_eazy-mtv-zones.yaml" >taller.yaml
verdict consistent -z taller.yaml "$mtv"
expect_json "$(found zones-differ note 'the end zone that the replay itself holds is up to 1 units')
    and ($(found zones-differ note 'the start zone') | not)"
echo 'precision: 1' >>taller.yaml
verdict consistent -z taller.yaml "$mtv"
expect_json "$(lacks zones-differ)"

# Either surf_anoobis run gives the server's own faces, and checks the other. Version 10 lost its
# start's fraction, so it gives that face only to within a step.
surf=$corpus/replays/bhoptimer-surf
run 0 zones list -f jsonl --map surf_anoobis "$corpus/foreign-zones/bhoptimer-surf-mapzones.sql"
crossed='[.[] | select(.track == 0) | if .type == "start" then .max[0] elif .type == "end" then .max[1] else empty end]'
jq -s "$crossed" "$out" >true-faces
for pair in v10:v11 v11:v10; do
    run 0 zones infer -o "$pair" "$surf/${pair%:*}-surf_anoobis.replay"
    run 0 zones list -f jsonl "$pair"
    jq -s "$crossed" "$out" >faces
    precision=$(jq -s '.[0].precision' "$out")
    jq -c -s . faces true-faces >"$out"
    expect_json "(.[0][0] - .[1][0] | near(0; $precision)) and .[0][1] == .[1][1]"
    [ "$pair" = v10:v11 ] || expect_same faces true-faces
    verdict consistent -z "$pair" "$surf/${pair#*:}-surf_anoobis.replay"
    verdict unverifiable -z "$pair" "$surf/${pair%:*}-surf_anoobis.replay"
    expect_json "$(found zones-inferred note)"
done

# The two bhop_bfur runs are from servers with different triggers. On the one with `center`, the
# player's origin is at the published zone's face, but for the 1/32 by which a trace stops short.
run 1 zones infer -o bfur "$bhoptimer"/bhop_bfur{-66tick,}.replay
expect_out 'bhop_bfur.replay: left out, as it contradicts'
run 0 zones list -f jsonl --map bhop_bfur "$corpus/zones"
for origin in $(jq 'if .type == "start" then .max[0] + 0.031 else .min[0] - 0.031 end * 1000 | round / 1000' "$out"); do
    grep -q "measured.* origin at x = $origin\$" bfur/bhop_bfur.yaml || fail "no face at $origin"
done

# Every draft reproduces the run that it came from, whatever the timer.
for file in "$bhoptimer"/* "$corpus"/replays/{btimes/*,momentum/*.mrf,momentum/*.mtv} \
    "$corpus/demos/tf2-jump-sourcetv.dem" "$cases/real/v2-kz_bombu.replay"; do
    run 0 zones infer --force -o own "$file"
    verdict unverifiable -z own "$file"
    expect_json "$(found zones-inferred note)"
done

# The map is not at hand, so one run places its buttons: the start at the eye on its first frame,
# and the end where it looks on its last, 90 units off. The other run must then fit too.
run 0 export -f jsonl "$cases/real/kz_reach_v2-simplekz.replay"
mapfile -t buttons < <(jq -c -s '(.[0] | [.x, .y, .z + 64]),
    (.[-1] | (1 | atan / 45) as $degree | (.pitch * $degree) as $pitch | (.yaw * $degree) as $yaw
        | [.x + 90 * ($pitch | cos) * ($yaw | cos), .y + 90 * ($pitch | cos) * ($yaw | sin),
            .z + 64 - 90 * ($pitch | sin)])' "$out")
course() { echo "{map: kz_reach_v2, zones: [{type: start, button: $1}, {type: end, button: $2}]}" >kz.yaml; }
course "${buttons[@]}"
for row in "$cases/real/kz_reach_v2-simplekz.replay:14507" "$corpus/replays/gokz/kz_reach_v2.replay:12609"; do
    run 0 export -o kz.csv "${row%:*}"
    verdict consistent -z kz.yaml "${row%:*}" kz.csv
    expect_json ".start.frame == 0 and .end.frame == ${row##*:} and .time == .claimed_time
        and $(assumes buttons 'not re-timed') and $(lacks button-press)"
done
verdict unverifiable -z kz.yaml "$cases/real/kz_reach_v2-converted.replay"
course "${buttons[0]}" "$(jq -c '.[2] += 300' <<<"${buttons[1]}")"
verdict mismatch -z kz.yaml "$corpus/replays/gokz/kz_reach_v2.replay"
expect_json "$(found end-differs error 'out of reach')"
