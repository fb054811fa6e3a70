#!/usr/bin/env bash
# Every real recording gets a small page, and has no gap to itself.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus

zones=(-z "$corpus/zones" -z "$corpus/foreign-zones/bhoptimer-surf-mapzones.sql")
for file in "$corpus"/replays/bhoptimer*/* "$corpus/demos/tf2-jump-sourcetv.dem"; do
    run 0 verify "${zones[@]}" --fail-on none -f html "$file"
    expect_out 'The route from above'
    [ "$(wc -c <"$out")" -lt 1000000 ] || fail "the page of $file is too large"
    run 0 compare "${zones[@]}" -f jsonl "$file" "$file"
    expect_json '.gap == 0 and (.route | all(.gap == 0))'
done

# The ticks that the timer cut count, so the gap along the route meets each split's.
surf=$corpus/replays/bhoptimer-surf
run 0 compare "${zones[@]}" -f jsonl "$surf/v11-surf_anoobis.replay" "$surf/v10-surf_anoobis.replay"
# shellcheck disable=SC2016
expect_json '.route as $route | .splits[:-1] | length > 0 and all(. as $split |
    first($route[] | select(.time >= $split.a_time)) | .gap | near($split.gap; 1))'
expect_json '.route[-1].time == .a.time and (.exact_gap - .gap | near(0; 0.03))'
