#!/usr/bin/env bash
# The TF2 record agrees with its announced time, given zone faces midway between the samples around
# its launch and its finish. Those are the first two and last two of its expected positions.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus

awk -F '\t' '
    $1 ~ /tf2-jump/ { n++; x[n] = $5; y[n] = $6; z[n] = $7 }
    function zone(type, i, y_top, z_top) {
        printf "  - {type: %s, box: [[%f, %f, %f], [%f, %f, %f]]}\n", type,
            x[i] - 100, y[i] - 100, z[i] - 100, x[i] + 100, y_top, z_top
    }
    END {
        print "zones:"
        zone("start", 1, (y[1] + y[2]) / 2 - 24, z[1] + 200)
        zone("end", n, y[n] + 100, (z[n - 1] + z[n]) / 2)
    }' "$corpus/expected-positions.tsv" >jump_bromelia_rc5.yaml

run 0 verify --zones jump_bromelia_rc5.yaml --format jsonl "$corpus/demos/tf2-jump-sourcetv.dem"
expect_json '.verdict == "consistent" and .entity == 2 and .claimed_time == 109.87'
expect_json '(.time | near(109.875; 0.001)) and .uncertainty > 0'

# Where nobody has a run, info still lists every player, and gives the claim to one of them.
run 0 info --claim 3 --format jsonl "$corpus/demos/csgo-sourcetv.dem"
[ "$(jq -s 'length > 1 and (map(.claimed_time | values) == [3])' "$out")" = true ] ||
    fail 'the claim did not go to one of the players'
