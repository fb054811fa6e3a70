# shellcheck shell=bash
# The files that a release wrote, or that a user wrote for it, still open whole and give the same values.
# Verdicts and findings on the simulated movement are left out, since the checks may grow.
. "$SOURCE/tests/support/batch.sh"

cp -R "$SOURCE/tests/released/1.0.0/." .
chmod -R u+w .
unset TICKTRACE_ZONES
gzip -dc run.csv.gz >run.csv

# expect_kept FILE: exporting it again gives each of its keys, and each cell in its column.
expect_kept() {
    local count
    run 0 export "$1"
    ! grep '^#' "$1" | grep -Fxv -f "$out" || fail "these keys of $1 were lost"
    grep -v '^#' "$1" >cells
    count=$(awk -F , 'NR == 1 { print NF }' cells)
    grep -v '^#' "$out" | cut -d , -f "1-$count" >cells-again
    expect_same cells cells-again
}

# Exports. The times are the ones that 1.0.0 saved in its results.
expect_kept run.csv
expect_kept walk.csv
timing='map([.map, .track, .style, .player.name, .player.steam_id, .entity, .tick_interval, .frames,
    .claimed_time, .rules, .time, .exact_time, .tick_time, .uncertainty, .cut_ticks,
    .start.frame, .end.frame, .route_hash,
    (.splits | map([.type, .number, .name, .frame, .time, .exact_time]))])'
for recording in run.replay run.csv.gz; do
    run 0 time -f jsonl -z zones "$recording" walk.csv
    expect_all "$timing" "$(jq -s "$timing" results.jsonl)"
    expect_all 'map(.time)' '[26.85969, 1.168969]'
done

# Imported zones. Importing them again loses no key, shape or coordinate.
run 0 zones import -o again zones
for map in bhop_example walk; do
    diff "zones/$map.yaml" "again/$map.yaml" >"$out" || [ $? = 1 ]
    ! grep -q '^<' "$out" || fail "lines of $map were lost"
done
run 0 zones list -f jsonl zones
expect_all 'map("\(.map) \(.track) \(.type) \(.shape)") | sort' '[
    "bhop_example 0 checkpoint polygon", "bhop_example 0 end box", "bhop_example 0 stage box",
    "bhop_example 0 start box", "bhop_example 0 stop box", "bhop_example 1 end planes",
    "bhop_example 1 start box", "walk 0 end box", "walk 0 stage box", "walk 0 start box"]'

# Events, and the timer in an export. The naive scheduler stretches 1 s to 1.08 s, 30 times over.
audited='map(select(.timer == "hud" or .timer == "round") |
    [.timer, .verdict, .interval, .interval_inferred, .tick_interval, .firings, .drift])'
run 1 audit -f jsonl events.csv
expect_all "$audited" '[["hud", "drifting", 1, false, 0.03, 30, 2.4],
    ["round", "steady", 30, false, 0.03, 1, 0]]'
# This export says that its recording was cut short, so a timer with no drift is not called steady.
run 0 audit -f jsonl --fail-on none walk.csv
expect_all "$audited" '[["hud", "undetermined", 0.2, false, 0.02, 6, 0]]'

# Saved results. Their verdicts are read from the file, so they hold whatever the checks become.
for results in results.json results.jsonl; do
    run 1 rank -f jsonl --summary summary.json "$results"
    [ ! -s "$err" ] || fail "$results drew a message"
    expect_all 'map([.file, .run, .map, .track, .style, .player.name, .player.steam_id, .verdict,
        .basis, .time, .claimed_time, .exact_time, .uncertainty])' '[
        ["run.replay", 1, "bhop_example", 0, 7, null, "76561197960266729", "mismatch",
            "retimed", 26.85969, 26.85969, 26.829624, 0],
        ["walk.csv", 1, "walk", 0, 3, "=Zoë, \"the\" walker", "76561197960266730", "consistent",
            "retimed", 1.168969, 1.17, 1.168, 0.0001]]'
    cp summary.json "$out"
    expect_all 'map(.causes[] | [.code, .runs])' '[["record-differs", 1]]'
done

# The profile: its zones, records, styles and accepted findings, under each spelling of their keys.
run 0 verify -f jsonl --fail-on none --config server.yaml run.replay
expect_json '.time == 26.85969 and .style_name == "Plain"'
expect_json '.record | .time == 26.5 and .date == 1000000000 and .player == "first"'
expect_json '.settings.start | .value == "rested" and .source == "profile"'
accepted='[.[].findings[] | select(.accepted) | [.code, .severity, (.message | sub(".*accepted: "; ""))]]'
expect_all "$accepted" '[["record-differs", "note", "the row was typed in wrongly)"]]'
run 0 verify -f jsonl --fail-on none --config server.yaml --trigger center walk.csv
expect_all "$accepted | sort" '[["end-differs", "note", "the end was moved)"],
    ["start-differs", "note", "the start was moved)"]]'

# Its alias and its settings. Under center, the hull has 1000 units to go at 10 units a tick.
awk 'BEGIN { print "x,y,z,flags"; for (x = -25; x < 1100; x += 10) print x ",0,0,1" }' >fix.csv
run 0 time -f jsonl --config server.yaml --map walk_fix --tickrate 100 fix.csv
expect_all 'map([.zones, .time, (.settings | .game, .trigger, .start | .value, .source)])' \
    '[["zones/walk.yaml", 1, "csgo", "profile", "center", "profile", "ground", "profile"]]'

# physics FILE OPTION...: writes what the physics check makes of styled.csv.
physics() {
    run 0 verify -f jsonl --fail-on none "${@:2}" styled.csv
    jq -c .physics "$out" >"$1"
}

# expect_style NUMBER OPTION VALUE [OPTION...]: the style acts as these options do, and the first of
# them makes a difference.
expect_style() {
    sed "s/^# style: 7/# style: $1/" run.csv >styled.csv
    physics by-profile --config server.yaml
    physics by-options -z zones --start ground "${@:2}"
    physics without -z zones --start ground "${@:4}"
    expect_same by-profile by-options
    ! cmp -s by-profile without || fail "$2 makes no difference to style $1"
}
expect_style 3 --gravity 0.5 --timescale 0.5
expect_style 3 --timescale 0.5 --gravity 0.5
expect_style 5 --air-acceleration 1

# What 2.0.0 added: an export with its steps, a draft of zones, results, and three keys of the profile.
cp -R "$SOURCE/tests/released/2.0.0" later
chmod -R u+w later
run 0 time -f jsonl -z zones later/steps.csv.gz walk.csv
expect_all "$timing" "$(jq -s "$timing" later/results.jsonl)"
run 0 zones import -o drafts-again later/drafts
expect_same <(grep -v '^#' later/drafts/bhop_example.yaml) <(grep -v '^#' drafts-again/bhop_example.yaml)
run 1 rank -f jsonl later/results.jsonl
expect_all 'map([.file, .verdict, .time])' \
    '[["run.replay", "consistent", 26.85969], ["walk.csv", "review", 1.168969]]'
mkdir later/maps
"$TOOLS/make_map" 4 0 >later/maps/bhop_example.bsp
example other.replay --style 7 --seed 2
run 0 verify --config later/server.yaml other.replay
expect_out 'Seventh'
expect_out 'map          passed'
