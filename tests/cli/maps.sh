# shellcheck shell=bash
# Finding a run's map, and what happens when it is missing or damaged.
. "$SOURCE/tests/support/cli.sh"

"$TOOLS/make_example" run.replay
mkdir -p maps/workshop/12 walled packed broken empty
"$TOOLS/make_map" 8 2 >maps/workshop/12/BHOP_Example.bsp
"$TOOLS/make_map" 8 0 wall >walled/bhop_example.bsp
gzip <walled/bhop_example.bsp >packed/bhop_example.bsp.gz
head -c 2000 walled/bhop_example.bsp >broken/bhop_example.bsp
verify=(verify --zones "$SOURCE/zones" -f jsonl run.replay)
reproduced='.verdict == "consistent" and .movement.reproduced == .movement.steps'
missed='.verdict == "review" and ([.findings[] | select(.severity == "warning") | .code] == ["map-miss"])'
unchecked='.verdict == "consistent" and .movement.reproduced == null'

run 0 "${verify[@]}"
expect_json "$unchecked"
run 0 "${verify[@]}" --maps maps
expect_json "$reproduced"

# A file or a folder, compressed or not; and the first of a name counts.
for path in walled walled/bhop_example.bsp packed packed/bhop_example.bsp.gz; do
    run 1 "${verify[@]}" --maps empty --maps "$path" --maps maps
    expect_json "$missed"
done

# A map among the zones serves too, after those of --maps and of the profile.
run 1 "${verify[@]}" --zones walled/bhop_example.bsp
expect_json "$missed"
run 1 "${verify[@]}" --zones packed
expect_json "$missed"
mkdir server
echo 'maps: [../empty, ../maps]' >server/profile.yaml
run 0 "${verify[@]}" --zones walled --config server/profile.yaml
expect_json "$reproduced"
run 1 "${verify[@]}" --config server/profile.yaml --maps walled
expect_json "$missed"

# No map of that name: the result says what was not checked.
run 0 "${verify[@]}" --maps empty
expect_json "$unchecked"
expect_out 'none of the maps given is named bhop_example.bsp'
run 2 "${verify[@]}" --maps missing
expect_err 'missing: cannot'

# A damaged map is named once, with the place and the cause, and the rest is checked.
cp run.replay again.replay
run 0 "${verify[@]}" again.replay -j2 --maps broken
expect_json "$unchecked and .movement.exact > 0"
expect_out 'runs past the end of the file'
expect_err 'broken/bhop_example.bsp: byte '
[ "$(grep -c 'runs past the end of the file' "$err")" = 1 ] || fail 'the damage is not named once'
run 0 "${verify[@]}" --maps again.replay
expect_err 'again.replay: byte 0: a map begins with VBSP'

# A map is an input, and is never written over.
run 2 "${verify[@]}" --maps walled -o walled/bhop_example.bsp
gzip -dc packed/bhop_example.bsp.gz | cmp -s - walled/bhop_example.bsp || fail 'the map was changed'
