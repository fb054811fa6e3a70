# shellcheck shell=bash
# Zones that may not be the server's accuse nobody, and excuse nothing.
# shellcheck source=tests/support/findings.sh
. "$SOURCE/tests/support/findings.sh"

"$TOOLS/make_example" run.replay
"$TOOLS/make_example" --cut 3 cut.replay
run 0 export -o run.csv run.replay
run 0 info -f jsonl run.replay
claim=$(jq .claimed_time "$out")

# zones FILE START-FACE END-FACE [ZONE...]: the example's are at x = 128 and x = -256.
zones() {
    mkdir -p "$(dirname "$1")"
    {
        echo "{map: bhop_example, zones: [{type: start, box: [[-256, -256, 0], [$2, 256, 128]]},"
        echo "  {type: end, box: [[-640, 2880, 0], [$3, 4160, 256]]}"
        for zone in "${@:4}"; do echo ", $zone"; done
        echo ']}'
    } >"$1"
}
zones right.yaml 128 -256
zones end.yaml 128 -257
zones start.yaml 120 -256
zones both.yaml 100 -300
zones far.yaml 128 -639.5
sed -i 's/2880/9000/; s/4160/9100/' far.yaml

# A set that fits verifies the run, wherever it stands among the others.
verdict consistent --published-zones right.yaml run.replay
expect_json "(.time | near($claim; 1e-5)) and $(assumes zones published)"
verdict consistent --published-zones both.yaml --published-zones far.yaml --published-zones right.yaml run.replay
expect_json ".zones == \"right.yaml\" and $(assumes zones 'of 3 sets')"
zones tree/a/bhop_example.yaml 128 -257
zones tree/b/bhop_example.yaml 120 -256
verdict unverifiable --published-zones tree run.replay
expect_json "$(found zones-differ note 'none of 2 sets' 'tree/a/bhop_example.yaml')"
zones tree/c/server.yaml 128 -256
verdict consistent --published-zones tree run.replay
expect_json '.zones == "tree/c/server.yaml"'
echo 'published_zones: [../end.yaml, c]' >tree/.profile.yaml
verdict consistent --config tree/.profile.yaml run.replay

# What is at stake is the difference between the claim and the time that those zones give.
for row in 'end|the end differs|the start' 'start|the start differs|the end' 'both|start differs, and|nothing'; do
    IFS='|' read -r set said unsaid <<<"$row"
    run 0 time -f jsonl --published-zones "$set.yaml" run.replay
    other=$(jq .time "$out")
    verdict unverifiable --published-zones "$set.yaml" run.replay
    expect_json ".time == null and .zones == \"$set.yaml\" and all(.findings[]; .severity == \"note\")
        and $(found zones-differ note "$said" "in the player's favour")
        and ($(found zones-differ note "$unsaid") | not)
        and (.findings[] | select(.code == \"zones-differ\").message
            | capture(\"At stake are (?<s>[0-9.]+) s\").s | tonumber | near($other - $claim; 3e-6))"
done
verdict unverifiable --published-zones far.yaml run.replay
expect_json "$(found zones-differ note 'the end differs' 'units from that zone' 'roughly')"
if on_posix; then # wine cannot open the pipe that <() names
    verdict unverifiable --published-zones right.yaml --track 1 <(sed '/^# track/d' run.csv)
else
    sed '/^# track/d' run.csv >trackless.csv
    verdict unverifiable --published-zones right.yaml --track 1 trackless.csv
fi
expect_json "$(found zones-differ note 'track 1 of bhop_example has no zones')"
run 1 verify --published-zones end.yaml -f jsonl run.replay
expect_json '.error.message | test("the claim at the end [(]0[.]00[0-9]+ s at stake")'
run 0 time -f jsonl --published-zones far.yaml --published-zones right.yaml run.replay
expect_json '.zones == "right.yaml"'

# A wrong header and forged movement are reported whether or not a set fits.
sed 's/^# claimed_time: .*/# claimed_time: 18.5/' run.csv >edited.csv
for set in right end far; do
    verdict mismatch --published-zones "$set.yaml" edited.csv
    expect_json "$(found header-arithmetic error)"
    verdict review --published-zones "$set.yaml" cut.replay
    expect_json "$(found frames-cut warning)"
done
verdict mismatch --published-zones right.yaml edited.csv
expect_json "$(lacks zones-differ)"
# That holds for the frames that a set's own, shorter run would leave out.
zones short.yaml 128 -256 '{type: end, box: [[1000, -2000, 0], [1100, 2000, 256]]}'
verdict review --published-zones short.yaml cut.replay
expect_json "$(found frames-cut warning) and $(found zones-differ note 'the end differs')"

# A start that was moved to a later landing in the zone.
late() {
    printf '# %s\n' 'ticktrace frames 1' 'map: hop' 'tickrate: 100' 'rules: bhoptimer-ticks' \
        'claim_frames: exact' 'claimed_time: 3.7'
    echo x,y,z,flags,event
    awk 'BEGIN { for (i = 0; i < 500; i++) {
        air = i > 10 && i < 20 || i > 24 && i < 60
        printf "%.1f,0,%d,%d,%s\n", 2.5 * i, air, !air, i == 24 ? "start" : i == 394 ? "finish" : "" } }'
}
late >late.csv
echo '{map: hop, zones: [{type: start, box: [[-64, -64, 0], [100, 64, 128]]},
    {type: end, box: [[1000, -64, 0], [1200, 64, 128]]}]}' >hop.yaml
sed 's/1000/900/' hop.yaml >hop2.yaml
verdict review -z hop.yaml late.csv
expect_json "$(found late-start warning)"
verdict review --published-zones hop2.yaml --published-zones hop.yaml late.csv
expect_json "$(found late-start warning)"

# Another server's stop zone counts only in a set that fits, and one without it is preferred.
stop='{type: stop, box: [[1000, -2000, 0], [1100, 2000, 256]]}'
zones stop.yaml 128 -256 "$stop"
zones stop-end.yaml 128 -257 "$stop"
verdict review --published-zones stop.yaml run.replay
verdict consistent --published-zones stop.yaml --published-zones right.yaml run.replay
verdict unverifiable --published-zones stop-end.yaml run.replay

# The server's own zones keep their meaning.
verdict mismatch -z end.yaml -z start.yaml --published-zones right.yaml run.replay
expect_json "$(found end-differs error 'rests on the zones alone' 'right.yaml would fit')"
verdict mismatch -z end.yaml -z right.yaml run.replay
expect_json "$(found end-differs error 'right.yaml would fit')"
verdict mismatch -z end.yaml edited.csv
expect_json "$(found end-differs error 'zones alone') | not"
verdict unverifiable -z far.yaml -z right.yaml run.replay
expect_json '.error.message | contains("right.yaml would fit")'
run 1 verify -z end.yaml run.replay
expect_out 'does not fit these zones'
verdict consistent -z hop.yaml --published-zones right.yaml run.replay
verdict unverifiable -z hop.yaml run.replay
expect_json '.error.message | contains("srcwr/zones-cstrike") and contains("--published-zones")'

# A broken published file matters only if it was needed.
mkdir broken
echo '[{"type": "start", "point_a":' >broken/bhop_example.json
run 2 verify --published-zones broken run.replay
verdict consistent --published-zones broken --published-zones right.yaml run.replay
verdict unverifiable --published-zones broken --published-zones end.yaml run.replay
expect_json 'any(.skipped[]; .code == "zones" and (.message | contains("bhop_example.json")))'
run 2 verify -z broken --published-zones right.yaml run.replay
run 2 verify --published-zones missing run.replay
run 2 verify --published-zones right.yaml -o right.yaml run.replay

# Neither a rank nor an audit goes by zones that do not fit.
run 0 rank -f jsonl --published-zones right.yaml run.replay
expect_json '.retimed'
run 0 rank -f jsonl --fail-on none --published-zones both.yaml run.replay
expect_json "(.retimed | not) and (.time | near($claim; 1e-6))"
run 0 audit -f jsonl run.replay
mv "$out" unzoned
run 0 audit -f jsonl --published-zones both.yaml run.replay
expect_same "$out" unzoned

# Of many files, `zones check` shows those with faults.
mkdir many
for i in {1..20}; do sed "s/hop/map$i/" hop.yaml >"many/$i.yaml"; done
run 0 zones check many
expect_out map20
echo '{map: endless, zones: [{type: start, box: [[0, 0, 0], [1, 1, 1]]}]}' >many/endless.yaml
run 1 zones check many
expect_out 'has no end zone'
expect_out '20 maps without faults not shown'
refuse_out map20
run 1 zones check --all many
expect_out map20
run 1 zones check -f jsonl many
[ "$(wc -l <"$out")" = 21 ] || fail 'JSON does not list every map'
