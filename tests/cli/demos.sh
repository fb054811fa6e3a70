#!/usr/bin/env bash
# Every command works on a demo, and verify trusts only what the server said.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

write_worked_case 'game: css'
finish='finish=[Timer] runner finished (Normal) in 3.872'
verify() {
    local status=$1
    shift
    "$TOOLS/make_demo" "$@" >run.dem
    run "$status" verify --zones worked.yaml --format jsonl run.dem
}

verify 0 "$finish"
expect_json '.verdict == "consistent" and .format == "demo" and (.time | near(3.872; 1e-6))'
run 0 info run.dem
expect_out runner
refuse_out watcher
refuse_out 192.0.2.7
run 0 export --player '#1' run.dem
expect_out sidemove

verify 0 csgo sourcetv "$finish"
expect_json '.verdict == "consistent" and .uncertainty > 0'

# bhoptimer charges a tick more than the clock ran, which is allowed; a second tick is not.
verify 0 'finish=[Timer] runner finished (Normal) in 3.882'
expect_json '.verdict == "consistent" and any(.assumptions[]; .code == "tick")'
run 0 export -o export.csv run.dem
run 0 verify --zones worked.yaml export.csv
verify 1 'finish=[Timer] runner finished (Normal) in 3.892'

verify 1 'finish=[Timer] runner finished (Normal) in 3.772'
expect_json '.verdict == "mismatch"'

verify 1 'typed=runner finished (Normal) in 3.872'
expect_json '.verdict == "unverifiable"'

verify 1 pauses cheats "$finish"
expect_json '.verdict == "review" and ([.findings[].code] | contains(["pause", "sv-cheats"]))'

verify 0 damaged "$finish"
expect_json '[.findings[].code] | contains(["damaged"]) and (contains(["truncated"]) | not)'

# Both levels count the same server ticks, but the line and the pause are the second's.
verify 1 levels pauses "$finish"
[ "$(jq -rs 'map(.verdict) | join(" ")' "$out")" = 'unverifiable review' ] ||
    fail 'the levels were mixed up'

run 0 export run.dem
expect_err '2 recordings fit'
"$TOOLS/make_demo" damaged >run.dem
run 0 export run.dem
expect_err 'part of it was passed over'
"$TOOLS/make_demo" sourcetv >run.dem
run 0 export --player runner run.dem
expect_out '# player: runner'
run 2 export --player nobody run.dem
expect_err "there is no player 'nobody' in it, only #1 runner"

# Nothing after a frame of no known type can be found, and the message says how much that is.
"$TOOLS/make_demo" >run.dem
{ head -c -4 run.dem && head -c 100 /dev/zero; } >zeros.dem
run 0 info -f jsonl zeros.dem
expect_out 'The last 100 bytes are lost'
