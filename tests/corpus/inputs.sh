#!/usr/bin/env bash
# The figures on the inputs of real runs, and of forgeries made from them.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
cases=$corpus/../cases
real=$corpus/replays/bhoptimer
verify() { run 0 verify --fail-on none -f jsonl -z "$corpus/zones" "$@"; }
ours='.findings[] | select(.code | IN("strafe-timing", "strafe-gain", "impossible-input", "style-keys"))'

while read -r map count mean deviation least streak; do
    for command in verify info; do
        run 0 $command --fail-on none -f jsonl -z "$corpus/zones" "$real/bhop_$map.replay"
        expect_json ".inputs.start_offsets | .count == $count and (.mean | near($mean; 0.005)) and
            (.deviation | near($deviation; 0.005)) and (.least_deviation | near($least; 0.0005)) and
            .longest_streak == $streak"
    done
done <<'END'
bfur 65 -1.14 0.63 0.465 18
horoshechnenko 95 -1.13 1.22 0.687 5
fur 235 -1.40 1.47 0.875 6
dream_gauntlet 1703 -0.32 4.11 2.766 5
END
verify "$real/bhop_fur.replay"
expect_json '.inputs.best_six_jumps.gain | near(0.911; 0.0005)'
verify "$real/bhop_bfur.replay"
expect_json '.inputs.busiest_six_jumps.strafes_per_jump | near(5.4; 0.05)'
expect_json "[$ours | .severity] == [\"note\", \"note\"] and .verdict == \"consistent\""

# Storing each position a frame late changes no gain.
for command in verify info; do
    run 0 $command -f jsonl -z "$corpus/zones" "$cases/timers/v8-bhop_bfur.replay"
    expect_json '.statistics.gain | near(0.82; 0.005)'
done

verify --styles "$cases/timers/shavit-styles.cfg" "$corpus/replays" "$corpus/demos" "$cases/real" \
    "$cases/timers" "$cases/inputs/run.replay" "$cases/inputs/style4.replay"
expect_json "all($ours; .severity == \"note\")"
[ "$(jq -s 'map(select(.inputs)) | length' "$out")" -gt 50 ] || fail 'too few runs have figures'
verify --summary summary.json "$corpus/replays"
out=summary.json expect_json '.duplicates == []'

verify "$cases/forged/autostrafer.replay"
expect_json ".verdict == \"review\" and any($ours; .code == \"strafe-gain\" and .severity == \"warning\")"
verify --styles "$cases/timers/shavit-styles.cfg" "$cases/forged/normal-as-half-sideways.replay"
expect_json ".verdict == \"review\" and [$ours | .code] == [\"style-keys\"]"
verify --summary summary.json "$cases/forged/stolen.replay" "$real"/bhop_bfur*.replay
expect_json '.verdict == "consistent"'
out=summary.json expect_json '.duplicates | length == 1 and (.[0] | .several_players and (.exact | not)
    and (.runs | map(.file | sub(".*/"; ""))) == ["stolen.replay", "bhop_bfur.replay"])'

run 0 compare -f jsonl "$cases/forged/stolen.replay" "$real/bhop_bfur.replay"
expect_json .same_run
run 0 compare "$corpus"/replays/bhoptimer-surf/v1[01]-surf_anoobis.replay
expect_out '68.08 s of this are on the clock but not in the frames'
run 0 compare -f jsonl -z "$corpus/zones" "$real/bhop_bfur-66tick.replay" "$real/bhop_bfur.replay"
expect_json '(.same_run | not) and .whole_run.b.strafes == 65 and (.whole_run.b.gain | near(0.8207; 1e-4))
    and (.losses[0] | .a.gain < .b.gain and .a.speed < .b.speed and .a.strafes < .b.strafes)'
