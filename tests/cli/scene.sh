# shellcheck shell=bash
# A scene says what the other commands say of the run, and its shapes are where the zones are.
. "$SOURCE/tests/support/cli.sh"

# same FILTER OTHER-FILTER ARGUMENT...: the scene and that command's JSON give the same.
same() {
    jq -c "$1" scene.json >ours
    "$TICKTRACE" "${@:3}" -f json >theirs.json || [ $? = 1 ]
    jq -c "$2" theirs.json >theirs
    [ "$(wc -c <ours)" -gt 10 ] || fail "$1 gives nothing"
    expect_same ours theirs
}

zones=$SOURCE/zones
"$TOOLS/make_example" a.replay
"$TOOLS/make_example" --seed 2 --cut 5 b.replay
run 0 scene -z "$zones" -f json -o scene.json b.replay a.replay
same '.[0]' '.[0]' verify -z "$zones" b.replay
same 'map(select(.kind == "jump"))' . jumps -z "$zones" b.replay
same '.[-1] | [.gap, .route]' '.[0] | [.gap, .route]' compare -z "$zones" b.replay a.replay
# shellcheck disable=SC2016
same '.[1].frames | .classes as $words | [.step_residual,
    (.step_class[1:] | map($words[.]))]' \
    '[map(.step_residual), (.[1:] | map(.step_class))]' export --steps b.replay
same '.[1].histograms | map(.counts | add)' \
    '.[0].inputs | [.start_offsets.count, .end_offsets.count, .key_switches.count]' \
    verify -z "$zones" b.replay

# The worked case leaves x = 0 and reaches x = 1000, at 250 units per second.
write_worked_case 'steam_id: 1001'
run 0 scene -z worked.yaml -f json worked.csv
expect_json '.[1].rays | map([.crossing, .hit[0], (.corners | length)]) == [["start", 0, 8], ["end", 1000, 8]]'
expect_json '.[1].frames | .speed[0] == null and .speed[1] == 250 and .time[.run_first] == 0 and .yaw == []'
expect_json '.[1].zones[1] | .type == "end" and (.faces | length == 6 and all(length == 12))'
expect_json '[.[1].zones[1].faces[][0, 3, 6, 9]] | unique == [1000, 1200]'

# A wedge has five faces, whatever bevels it was given.
sed -i '$d' worked.yaml
echo '  - {type: end, planes: [[-1, 0, 1, -1000], [1, 0, 0, 1200], [0, 1, 0, 9], [0, -1, 0, 9], [0, 0, -1, 0]]}' >>worked.yaml
run 0 scene -z worked.yaml -f json worked.csv
expect_json '.[1].zones[1].faces | map(length / 3) | sort == [3, 3, 4, 4, 4]'

tar cf runs.tar a.replay b.replay
run 0 scene -z "$zones" -f json --file runs.tar/b.replay --ghost-file runs.tar/a.replay runs.tar runs.tar
expect_json 'map(select(.kind == "run").file) == ["runs.tar/b.replay", "runs.tar/a.replay"]'
run 0 scene -f json --run 2 runs.tar
expect_json '.[0].file == "runs.tar/b.replay"'
run 2 scene --run 2 a.replay
expect_err 'a.replay: it holds no such run'
run 2 scene -z "$zones" -z worked.yaml a.replay worked.csv
[ ! -s "$out" ] || fail 'half a scene was written'
run 2 scene -f csv a.replay
expect_err 'json or jsonl'

echo 'half a replay' >cut.replay
run 0 scene -f json --file cut.replay --run 1 cut.replay
expect_json '.[0].verdict == "unreadable" and .[1].frames == null'
