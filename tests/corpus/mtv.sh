#!/usr/bin/env bash
# A Momentum .mtv file is verified by the zones inside it, unless others are given.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
replay=$corpus/replays/momentum/bhop_eazy.mtv
zones=$corpus/../cases/real/bhop_eazy-mtv-zones.yaml
reproduced='.verdict == "consistent" and (.time | near(33.624999; 1e-7))'
own_word='any(.assumptions[]; tostring | contains("own word"))'

run 0 verify -f jsonl "$replay"
expect_json "$reproduced and $own_word and .rules == \"momentum-tv\""
run 0 verify -f html "$replay"

# Zones for other maps leave it its own, and zones for its map win.
run 0 verify -f jsonl -z "$corpus/zones/bhop_bfur.yaml" "$replay"
expect_json "$reproduced and $own_word"
run 0 verify -f jsonl -z "$zones" "$replay"
expect_json "$reproduced and ($own_word | not)"
mkdir moved
awk '/type: end/ { at_end = 1 } at_end { gsub(/2560/, "2500") } 1' "$zones" >moved/bhop_eazy.yaml
run 1 verify -f jsonl -z moved "$replay"
expect_json '.verdict == "mismatch" and .time < 33.6'

# One tick off the time.
run 1 verify -f jsonl --claim 33.614999 "$replay"
expect_json '.verdict != "consistent"'
run 1 verify -f jsonl --claim 33.634999 "$replay"
expect_json '.verdict == "mismatch"'

run 0 export -o frames.csv "$replay"
run 0 verify -f jsonl -z "$zones" frames.csv
expect_json "$reproduced"

head -c 40000 "$replay" >cut.mtv
run 0 info cut.mtv
expect_out 33.62
run 1 verify -f jsonl cut.mtv
expect_json '.verdict == "unverifiable" and (tostring | contains("ends before its LZMA data"))'
