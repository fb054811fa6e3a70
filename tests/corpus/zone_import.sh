# shellcheck shell=bash
# Imported zones time real runs exactly as the files that they came from.
. "$SOURCE/tests/support/cli.sh"
require_corpus

compare() {
    local zones=$corpus/$1 map=$2 replay=$corpus/replays/$3
    run 0 time -f jsonl -z "$zones" "$replay"
    expect_json '.time > 0'
    jq -c 'del(.zones, .assumptions)' "$out" >direct
    run 0 zones import -o imported --map "$map" "$zones"
    run 0 time -f jsonl -z imported "$replay"
    jq -c 'del(.zones, .assumptions)' "$out" >converted
    expect_same direct converted
}

compare foreign-zones/bhoptimer-json bhop_bfur bhoptimer/bhop_bfur.replay
compare foreign-zones/bhoptimer-surf-mapzones.sql surf_anoobis bhoptimer-surf/v11-surf_anoobis.replay
compare foreign-zones/surftimer-ck_zones.sql surf_autism surftimer/surf_autism_stage_1.rec
compare maps triggertests momentum/triggertests.momrec
