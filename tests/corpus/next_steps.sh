#!/usr/bin/env bash
# Honest real runs whose results could mislead are explained where they are shown.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

require_corpus
replays=$corpus/replays/bhoptimer

run 0 rank -z "$corpus/zones" --sql lag.sql "$replays/bhop_hyable.replay"
expect_out 'this time counts frames that the timer lost to lag'
grep -B1 ^UPDATE lag.sql | grep -q '^-- NOTE: .* lost to lag' || fail 'the statement has no note'
run 0 rank -z "$corpus/zones" "$replays/bhop_bfur.replay"
refuse_out 'lag'

run 0 verify -z "$corpus/zones" "$replays"/bhop_{bfur,bfur-66tick,ambience}.replay
expect_out 'Give yours with --trigger'
run 0 verify -z "$corpus/zones" "$replays"/bhop_{bfur,ambience}.replay
refuse_out 'Give yours'

# A run under the wrong style passes unless the styles are given, and the batch must say so.
run 0 verify -z "$corpus/zones" "$replays/bhop_bfur.replay" "$corpus/../cases/forged/normal-as-half-sideways.replay"
grep -qE '^ +1  style +give --styles' "$out" || fail 'the style is not said to be unchecked'
