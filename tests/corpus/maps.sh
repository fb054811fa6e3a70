# shellcheck shell=bash
# Real runs in their own maps, in another build, and in maps that lack their triggers.
. "$SOURCE/tests/support/cli.sh"
require_corpus

replays=$corpus/replays
real=$corpus/../cases/real
verify=(verify -f jsonl --all --fail-on none --zones "$corpus/zones")
no_warning='all(.findings[]; .severity == "note")'
codes='[.findings[].code | select(startswith("map-"))]'

run 0 "${verify[@]}" --maps "$real/maps" --zones "$corpus/maps/triggertests.bsp" \
    "$replays"/bhoptimer/bhop_bfur*.replay "$replays"/momentum/{triggertests.momrec,bhop_eazy.*}
[ "$(wc -l <"$out")" = 5 ] || fail 'five runs are expected'
expect_json ".movement.reproduced >= 0.999 * .movement.steps and $no_warning and $codes == []"

run 0 "${verify[@]}" --maps "$real/other-compile" "$replays"/momentum/bhop_eazy.*
expect_json "$no_warning and $codes == [\"map-differs\"]"

# The surf map has its visible faces alone.
run 0 "${verify[@]}" --maps "$real/maps" "$replays"/bhoptimer-surf/*.replay
expect_json ".movement.reproduced >= 0.94 * .movement.steps and $no_warning and $codes == [\"map-differs\"]"

# In a map that is quite another, a bhop run misses at every landing, and bears no mark of an edit.
for map in ambience enlightened fur horoshechnenko overline; do
    ln -s "$real/maps/bhop_eazy.bsp" "bhop_$map.bsp"
    run 0 "${verify[@]}" --maps "bhop_$map.bsp" "$replays/bhoptimer/bhop_$map.replay"
    expect_json "$codes == [\"map-differs\"]"
done
