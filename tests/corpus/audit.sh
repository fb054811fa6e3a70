# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus

run 0 audit -f jsonl "$corpus/replays/bhoptimer/v3-bhop_atom.replay"
expect_json '.model == "float-sum" and .verdict == "steady" and .firings == 201'
run 0 audit -f jsonl -z "$corpus/zones" "$corpus/replays/bhoptimer/bhop_bfur.replay"
expect_json '.model == "exact" and .findings == [] and (.events | map(.offset)) == [0, 0]'
run 1 audit -f jsonl "$corpus/replays/btimes"
expect_json '.model == "float-sum" and .verdict == "drifting" and .firings == 2810 and
    (.drift | near(0.000548; 1e-6))'
run 0 audit -f jsonl "$corpus/replays/momentum/bhop_eazy.mtv"
expect_json '.model == "exact" and (.explanation | contains("3362.5 ticks"))'

# No other clock drifts, with zones or without.
run 0 audit -f jsonl -z "$corpus/zones" "$corpus/replays/bhoptimer"
for zones in "$corpus/zones" "$corpus/foreign-zones"; do
    run 1 audit -f json -z "$zones" --where verdict=drifting --summary summary.json \
        "$corpus/replays" "$corpus/demos"
    expect_json 'map(.file | contains("btimes")) == [true]'
    jq -e '.grids == []' summary.json >/dev/null || fail "a grid was found"
done

run 0 audit -f json "$corpus/demos/tf2-jump-sourcetv.dem" --player '#2'
expect_json '.[0] | .timer == "player-clock" and .verdict == "steady"'
