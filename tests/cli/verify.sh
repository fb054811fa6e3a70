#!/usr/bin/env bash
# verify on the worked case and the example run: verdicts, explanations, the profile and evidence.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# verdict_is STATUS VERDICT FINDING ARGUMENT...: FINDING is CODE:SEVERITY, or - for none at all.
verdict_is() {
    local status=$1 verdict=$2 finding=$3
    shift 3
    run "$status" verify -f jsonl "$@"
    expect_json ".verdict == \"$verdict\" and ([.findings[] | .code + \":\" + .severity]
        | if \"$finding\" == \"-\" then . == [] else any(. == \"$finding\") end)"
}
# zones_with LINE...: the worked zones and some more lines, as more.yaml.
zones_with() { { echo 'map: worked' && cat worked.yaml && printf '%s\n' "$@"; } >more.yaml; }

write_worked_case 'claimed_time: 3.872000'
verdict_is 0 consistent - -z worked.yaml worked.csv
verdict_is 1 mismatch time-differs:error -z worked.yaml --claim 3.871000 worked.csv
verdict_is 0 consistent - -z worked.yaml --claim 0:03.87 worked.csv
run 0 verify -z worked.yaml --claim 3.871000 --fail-on review,unreadable worked.csv
expect_out 'mismatch'

# Fitting, and settings that are fixed.
verdict_is 0 consistent - -z worked.yaml --claim 4.000000 worked.csv
expect_json '.time == 4 and .settings.trigger == {value: "center", source: "fitted"}
    and (.assumptions[0].message | contains("3.872000"))'
verdict_is 0 consistent - -z worked.yaml --claim 3.808000 worked.csv
expect_json '.settings.game == {value: "tf2", source: "fitted"}'
verdict_is 1 mismatch time-differs:error -z worked.yaml --claim 4.000000 --trigger edge worked.csv
expect_out "It would fit with trigger 'center', but the option says 'edge'"
zones_with 'game: css'
verdict_is 1 mismatch time-differs:error -z more.yaml --claim 3.808000 worked.csv
expect_out "game 'tf2', but the zone file says 'css'"

# Zones on the way.
zones_with '  - {type: checkpoint, number: 1, box: [[500, 100, 0], [600, 200, 128]]}'
verdict_is 0 consistent checkpoint-skipped:note -z more.yaml worked.csv
expect_out '84 units away'
sed -i 's/number: 1/number: 1, required: true/' more.yaml
verdict_is 1 review checkpoint-skipped:warning -z more.yaml worked.csv
zones_with '  - {type: stop, box: [[500, -100, 0], [600, 200, 128]]}'
verdict_is 1 review stop-zone:warning -z more.yaml worked.csv
expect_json '.time == null and (.findings[0] | .frame == 204 and .time == 1.87 and .position == [486, 0, 0])'
run 1 time -z more.yaml worked.csv
expect_out 'a stop zone cancelled it on frame 204'
zones_with '  - {type: checkpoint, number: 1, box: [[500, -4, 0], [508, 4, 128]]}'
verdict_is 0 consistent corner-miss:note -z more.yaml worked.csv
zones_with
sed -i 's/type: start/type: start, max_speed: 240/' more.yaml
verdict_is 1 review prespeed:warning -z more.yaml worked.csv

# Zones that cannot time the run.
zones_with
sed -i '/type: start/d' more.yaml
verdict_is 1 unverifiable - -z more.yaml worked.csv
expect_json '.time == null and (.error.message | contains("has no start zone"))'
zones_with '  - {type: end, box: [[-10, -4, 0], [8, 4, 128]]}'
verdict_is 1 unverifiable - -z more.yaml worked.csv
expect_json '.time == null and (.error.message | contains("overlap"))'
zones_with
sed -i 's/1000,/1150,/' more.yaml
verdict_is 1 unverifiable - -z more.yaml --game css worked.csv
expect_out '33 units away'

# Teleports. One whose line crosses the end zone is no finish.
awk -F, -v OFS=, 'NR > 305 { $1 += 1000 } 1' worked.csv >over.csv
verdict_is 1 unverifiable teleport:note -z worked.yaml over.csv
awk -F, -v OFS=, 'NR > 205 { $2 = 200 } 1' worked.csv >aside.csv
verdict_is 0 consistent teleport:note -z worked.yaml aside.csv
zones_with 'teleports: listed'
verdict_is 1 review teleport:warning -z more.yaml aside.csv
zones_with '  - {type: destination, box: [[400, 150, 0], [500, 250, 128]]}' 'teleports: listed'
verdict_is 0 consistent teleport:note -z more.yaml aside.csv

# A thin end zone that falls between two fast frames.
{ printf '# map: worked\n# tickrate: 100\nx,y,z\n' && seq -f '%g,0,0' -30 60 1500; } >fast.csv
zones_with
sed -i 's/1000,/1010,/; s/1200,/1012,/' more.yaml
verdict_is 1 unverifiable tunnelled:note -z more.yaml fast.csv
verdict_is 1 unverifiable prespeed:note -z worked.yaml fast.csv
expect_json '.time != null and .skipped[0].code == "claim"'

# With two runs, the claim goes to one of them.
{ cat worked.csv && seq -f '%g,0,0,1' -24 2 1100; } >two.csv
run 1 verify -z worked.yaml -f json two.csv
expect_json 'map([.run, .verdict, .time]) == [[1, "consistent", 3.872], [2, "unverifiable", 4.84]]'

# The profile.
"$TOOLS/make_example" --gravity 600 --style 4 moon.replay
"$TOOLS/make_example" --cut 3 cut.replay
verdict_is 1 review physics:warning -z "$SOURCE/zones" moon.replay
verdict_is 1 review frames-cut:warning -z "$SOURCE/zones" cut.replay
cat >server.yaml <<END
zones: $SOURCE/zones
styles: {4: {name: Moon, gravity: 600}}
accept:
  - {sha256: $(sha256sum <cut.replay | cut -c1-64), code: frames-cut, reason: server hiccup}
END
run 0 verify --config server.yaml moon.replay
expect_out 'style 4 (Moon)'
verdict_is 0 consistent frames-cut:note --config server.yaml cut.replay
expect_out 'accepted: server hiccup'
"$TOOLS/make_example" --cut 3 --seed 2 other.replay
verdict_is 1 review frames-cut:warning --config server.yaml other.replay
sed -i 's/frames-cut/frame-cut/' server.yaml
run 2 verify --config server.yaml cut.replay
expect_err "server.yaml:4:"
expect_err "did you mean 'frames-cut'"

# Evidence.
"$TOOLS/make_example" run.replay
run 0 verify -z "$SOURCE/zones" --evidence -f jsonl run.replay
expect_json ".start.frame as \$start | .end.frame as \$finish | .evidence
    | .sha256 == \"$(sha256sum <run.replay | cut -c1-64)\" and (.zones_fingerprint | length) == 64
    and .rules == \"bhoptimer\" and ([.frames[].frame] | index(\$start + 1) != null and index(\$finish - 1) != null)"
run 0 verify -z "$SOURCE/zones" --evidence -o first.txt run.replay
TZ=Asia/Tokyo run 0 verify -z "$SOURCE/zones" --evidence -j1 run.replay
expect_out "$(sha256sum <run.replay | cut -c1-64)"
expect_same first.txt "$out"

# Text from a file stays text.
write_worked_case $'player: =1+1\033[2J'
run 1 verify -z worked.yaml worked.csv
refuse_out $'\033'
for words in '--color always worked.csv' '--color worked.csv' 'worked.csv --color'; do
    read -ra words <<<"$words"
    run 1 verify -z worked.yaml "${words[@]}"
    expect_out $'\033[1;33munverifiable'
done
run 1 verify -z worked.yaml -f csv worked.csv
expect_out ",'=1+1"
