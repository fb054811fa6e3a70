#!/usr/bin/env bash
# Every real replay: the server's own number, the right verdict, and no false alarm.
# shellcheck disable=SC2016 # the variables are jq's
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
replays=$corpus/replays
foreign=$corpus/foreign-zones

rows=0
while IFS='|' read -r file options claimed time exact ticks start start_by start_fraction \
    finish finish_by finish_fraction verdict; do
    numbers="(.claimed_time | near($claimed; 1e-5)) and (.time | near($time; 1e-5))
        and (.exact_time | near($exact; 1e-5)) and (.tick_time | near($ticks; 1e-5))
        and .start.frame == $start and .start.by == \"$start_by\"
        and (.start.fraction | near($start_fraction; 1e-5))
        and .end.frame == $finish and .end.by == \"$finish_by\"
        and (.end.fraction | near($finish_fraction; 1e-5))"
    # The frames that this server did not count are all in mid-motion.
    [[ $file != *hyable* ]] || verdict=consistent
    read -ra options <<<"$options"
    run 0 time -z "$corpus/zones" -f jsonl "${options[@]}" "$corpus/$file"
    expect_json "$numbers"
    run 0 verify -z "$corpus/zones" -f jsonl --fail-on none "${options[@]}" "$corpus/$file"
    expect_json "$numbers and .verdict == \"$verdict\""
    run 0 export -o export.csv "$corpus/$file"
    run 0 verify -z "$corpus/zones" -f jsonl --fail-on none "${options[@]}" export.csv
    expect_json "$numbers and .verdict == \"$verdict\""
    rows=$((rows + 1))
done < <(tail -n +2 "$corpus/expected-times.tsv" | tr '\t' '|')
[ "$rows" -ge 9 ] || fail "only $rows rows were checked"

run 0 verify -z "$corpus/zones" -f jsonl "$replays/bhoptimer/bhop_bfur-66tick.replay"
expect_json '.settings.trigger == {value: "center", source: "fitted"}'
run 1 verify -z "$corpus/zones" -f jsonl --trigger edge "$replays/bhoptimer/bhop_bfur-66tick.replay"
expect_json '.verdict == "mismatch" and (.findings[0].message | contains("center"))'

# With zones or none, the only warnings and errors are for a larger zone on one map.
alarms='[.[] | .map as $map | .findings[] | select(.severity != "note") | [$map, .code]]'
run 1 verify -z "$corpus/zones" -f json "$replays"
expect_json "length == 27 and all(.verdict != \"unreadable\")
    and $alarms == [[\"bhop_overline\", \"start-differs\"]]"
run 1 verify -f json "$replays"
expect_json "$alarms == []"
of() { echo "(.[] | select(.file | contains(\"$1\")))"; }
expect_json "$(of enlightened) | [.findings[] | select(.code == \"teleport\") | .count] | add == 14"
expect_json "$(of v3-bhop_atom) | .tick_interval == 0.01 and .findings[0].code == \"float-drift\""
expect_json "$(of v4-bhop_1derland) | .tick_interval == 0.0078125 and .assumptions[0].code == \"tickrate\""
expect_json "$(of trikz) | .findings[0] | .code == \"header-arithmetic\" and .severity == \"note\""
expect_json "$(of btimes) | any(.findings[]; .message | contains(\"2810 ticks\"))"
expect_json "$(of dynasty) | .verdict == \"unverifiable\" and .error.code == \"no-frames\""

# consistent_with ZONES REPLAY FILTER: also with the zones imported, and with the replay exported.
consistent_with() {
    rm -rf imported
    run 0 verify -z "$1" -f jsonl "$2"
    expect_json ".verdict == \"consistent\" and $3"
    local map same
    map=$(jq -r .map "$out")
    same=$(jq -c '[.time, .exact_time, .start, .end, .uncertainty]' "$out")
    run 0 zones import --map "$map" -o imported "$1"
    run 0 export -o export.csv "$2"
    run 0 verify -z imported -f jsonl "$2" export.csv
    expect_json "[.time, .exact_time, .start, .end, .uncertainty] == $same"
}
consistent_with "$corpus/maps/triggertests.bsp" "$replays/momentum/triggertests.momrec" \
    '(.time | near(5.8017; 1e-5)) and .start.frame == 41 and .end.frame == 429 and (.end.fraction | near(0.78; 1e-4))'
for stage in 1 2; do
    consistent_with "$foreign/surftimer-ck_zones.sql" "$replays/surftimer/surf_autism_stage_$stage.rec" \
        ".stage == $stage and .start.frame == 127 and .end.frame == .frames - 1"
done
surf_zones=$foreign/bhoptimer-surf-mapzones.sql
equal='(.time - .claimed_time | fabs) < 2e-5'
consistent_with "$surf_zones" "$replays/bhoptimer-surf/v10-surf_anoobis.replay" "$equal"
consistent_with "$surf_zones" "$replays/bhoptimer-surf/v10-surf_anoobis_s1.replay" "$equal"
consistent_with "$surf_zones" "$replays/bhoptimer-surf/v11-surf_anoobis.replay" \
    "$equal and .cut_ticks == 4538 and any(.findings[]; .code == \"trimmed\")
    and (.splits[1].time | near(70.479; 0.02))"
consistent_with "$foreign/bhoptimer-json" "$replays/bhoptimer/bhop_bfur.replay" "$equal"
run 0 verify -z "$foreign/bhoptimer-mapzones.sql" --fail-on mismatch,review "$replays"/bhoptimer/v[34]* "$replays/btimes"

# Momentum's hashes, and its own statistics.
eazy=$replays/momentum/bhop_eazy.mrf
cp "$eazy" "bhop_eazy-$(sha1sum <"$eazy" | cut -c1-40).mrf"
cp "$eazy" "bhop_eazy-$(printf '%040d' 0).mrf"
run 1 verify -f json bhop_eazy-*.mrf
expect_json 'map(any(.findings[]; .code == "hash-differs")) == [true, false]'
mkdir changed
{ cat "$corpus/maps/triggertests.bsp" && echo; } >changed/triggertests.bsp
run 1 verify -z changed -f jsonl "$replays/momentum/triggertests.momrec"
expect_json '.verdict == "mismatch" and .findings[0].code == "hash-differs"'
run 0 info -f jsonl "$replays"/momentum/*.mrf
expect_json '.stored_statistics as $game | .statistics | (.jumps | near($game.jumps; 3))
    and (.strafes | near($game.strafes; $game.strafes * 0.15)) and (.sync | near($game.sync; 0.01))'

# forge FILE OFFSET BYTES: a copy under the same name, with these bytes changed too.
forge() {
    [ -e "${1##*/}" ] || cat "$1" >"${1##*/}"
    printf '%b' "$3" | dd of="${1##*/}" bs=1 seek="$2" conv=notrunc status=none
}

# A SurfTimer claim that only a wider hull would give does not hold; a far longer one gets a hint.
stage=$replays/surftimer/surf_autism_stage_1.rec
at=$(grep -abo -m1 '02[:.]95' "$stage" | cut -d: -f1)
forge "$stage" $((at + 3)) 91
run 1 verify -z "$foreign/surftimer-ck_zones.sql" -f jsonl "${stage##*/}"
expect_json '.claimed_time == 2.91 and .verdict == "mismatch" and .settings.game.value == "csgo"'
refuse_out --timescale
forge "$stage" "$at" 05
run 1 verify -z "$foreign/surftimer-ck_zones.sql" "${stage##*/}"
expect_out --timescale
