#!/usr/bin/env bash
# Every step of real runs, honest and edited, without a map.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
cases=$corpus/../cases bhop=$corpus/replays/bhoptimer/bhop_

movement='select(.code | test("^(frames-cut|position-jump|velocity-jump|teleport-unexplained)$"))'
warnings="[.findings[] | $movement | select(.severity != \"note\") | [.code, .frame]]"
share() { echo "(map(.movement | $1) | add) / (map(.movement.steps) | add)"; }
results() { run 0 verify --fail-on none -f json "$@"; }

results -z "$corpus/zones" -z "$cases/timers/zones" "$corpus"/{replays,demos} "$cases"/{real,timers}
expect_json "length > 60 and (map(select($warnings != []) | .file) == [])"
expect_json 'all(.movement | . == null or .steps == .exact + .slide + .bounded + .unexplained)'

results "$bhop"{ambience,bfur,bfur-66tick,enlightened,fur,horoshechnenko,overline}.replay
expect_json "$(share .exact) >= 0.97"
expect_json 'all(.movement.variables | .gravity.value == 800 and .jump_impulse.value == 301.993)'
results "$bhop"{dream_gauntlet,hyable}.replay
expect_json "$(share .exact) >= 0.92 and all(.movement.variables.air_duck_rise.value == 9)"
results "$corpus/replays/bhoptimer-surf"
expect_json "$(share '.exact + .slide') >= 0.95"
results "$corpus/replays/momentum/bhop_eazy.mrf"
expect_json '.[0].movement | .exact / .steps > 0.99 and .variables.jump_impulse.value == 301.993'

results "$cases/real/head-bump.replay"
expect_json "[.[0].findings[] | $movement] == []"
results "$cases/timers/gravity-changed.replay"
expect_json '.[0].findings | any(.code == "gravity-changed" and .severity == "note"
    and (.frame | near(784; 4)) and (.message | contains("gravity of 400")))'

# Each forgery is a copy of one honest run, so its edit is where their positions first differ.
run 0 export "${bhop}horoshechnenko.replay"
grep -v '^#' "$out" | cut -d , -f 1-3 >honest
while read -r name code; do
    run 0 export "$cases/forged/$name.replay"
    edit=$(grep -v '^#' "$out" | cut -d , -f 1-3 | awk 'NR == FNR { honest[FNR] = $0; next }
        !found && honest[FNR] != $0 { found = FNR } END { print found - 2 }' honest -)
    run 1 verify -f jsonl -z "$corpus/zones" "$cases/forged/$name.replay"
    expect_json ".verdict == \"review\" and ($warnings | any(.[0] == \"$code\" and (.[1] | near($edit; 2))))"
done <<'END'
straight-to-end teleport-unexplained
out-of-start teleport-unexplained
moved-while-paused teleport-unexplained
hop-removed teleport-unexplained
cut-at-landing frames-cut
third-faster velocity-jump
END

# export --steps judges every step by itself, so it also checks the vector pass on real frames.
for name in enlightened hyable; do
    results "$bhop$name.replay"
    read -r first last exact < <(jq -r '.[0] | [.statistics.first_frame, .statistics.last_frame, .movement.exact] | @tsv' "$out")
    run 0 export --steps "$bhop$name.replay"
    counted=$(grep -v '^#' "$out" | awk -F , -v first="$first" -v last="$last" \
        'NR - 2 >= first && NR - 2 <= last && $(NF - 1) == "exact" { count++ } END { print count }')
    [ "$counted" = "$exact" ] || fail "$name has $exact exact steps, but its export has $counted"
done
