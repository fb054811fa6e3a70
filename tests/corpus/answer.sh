#!/usr/bin/env bash
# The answer to real runs: each check's line claims no more than was checked.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
cases=$corpus/../cases

# expect_line CHECK OUTCOME WORDS
expect_line() { grep -qE "^  $1 +$2 +.*$3" "$out" || fail "$1 is not '$2' with '$3'"; }

# Lag, gravity triggers and more kinds of note than a line holds.
run 0 verify -z "$corpus/zones" "$corpus/replays/bhoptimer/bhop_hyable.replay"
expect_out 'consistent: the claim is the rebuilt time, less frames that were lost to lag'
expect_line header passed 'lost to lag'
expect_line movement passed 'some odd ones are noted'
expect_line style passed 'in places the gravity or speed differs'
expect_out ', ...; see --explain'
[ "$(wc -l <"$out")" -le 14 ] || fail 'the answer has more than 14 lines'
[ "$(grep -v '^File' "$out" | wc -L)" -le 96 ] || fail 'a line is too wide'

run 1 verify -z "$corpus/zones" "$cases/inputs/hyable-cut.replay"
expect_line header 'not checked' 'to tell lag'
for name in movement teleports map inputs style; do expect_line $name 'not checked' 'none was found'; done

# Without recorded moves, only a cut in flight draws a warning, and no file of styles helps.
run 0 verify "$corpus/replays/momentum/bhop_eazy.mtv"
expect_line movement passed 'only cuts in flight'
expect_line style 'not checked' 'only where the moves are recorded'

run 1 verify -z "$corpus/zones" "$cases/forged/straight-to-end.replay"
refuse_out 'no sign of an edit'

run 0 verify -z "$corpus/zones" -f discord "$cases/forged/stolen.replay" \
    "$corpus/replays/bhoptimer/bhop_bfur.replay"
expect_json '.embeds[0].fields[0] | .name == "2 copies of one run"
    and (.value | contains("stolen.replay") and contains("bfur.replay"))'
