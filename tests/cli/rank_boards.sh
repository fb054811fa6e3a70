# shellcheck shell=bash
# What keeps boards apart, and what rank says of a board that a zone edit would leave mixed.
. "$SOURCE/tests/support/batch.sh"

write_worked_case 'style: 0'
export TICKTRACE_ZONES=worked.yaml
claim='claimed_time: 3.872000'

# One player's runs in two modes, with and without teleports.
straight modes/a.csv 1 2.5 "$claim" 'mode: KZTimer' 'time_type: PRO'
straight modes/b.csv 1 2.5 "$claim" 'mode: KZTimer' 'time_type: NUB'
straight modes/c.csv 1 2.5 "$claim" 'mode: Vanilla' 'time_type: PRO'
printf '%s\n' map,auth,mode,teleports,time worked,1,KZT,0,3.872 worked,1,KZT,5,3.500 worked,2,VNL,0,3.000 >modes.csv
run 0 verify -f jsonl -o modes.jsonl modes
for given in modes modes.jsonl; do
    run 1 rank -f jsonl --records modes.csv --summary summary "$given"
    expect_all 'map([.mode, .time_type, .rank, .verdict])' '[["KZTimer", "PRO", 1, "consistent"],
        ["KZTimer", "NUB", 1, "mismatch"], ["Vanilla", "PRO", 1, null], ["Vanilla", "PRO", 2, "consistent"]]'
    out=summary expect_all '.[0].records.first_places_without_replay | map([.mode, .time_type])' '[["Vanilla", "PRO"]]'
done
run 0 rank modes
expect_out 'worked, style 0, KZTimer, NUB'
# A table that has no modes serves them all.
printf '%s\n' map,auth,time worked,1,3.500 >plain.csv
run 1 verify -f jsonl --records plain.csv modes
expect_json '.verdict == "mismatch"'

# The end moves out by 50 units, and takes the one run that has a replay from 3.872 s to 4.072 s.
straight run.csv 1 2.5 "$claim" 'player: Runner'
sed 's/\[1000, -256, 0\]/[1050, -256, 0]/;1i map: worked' worked.yaml >far.yaml
sed 's/\[1000, -256, 0\]/[950, -256, 0]/;1i map: worked' worked.yaml >near.yaml
# edit ZONES TIME: the other player's record has that time.
edit() {
    printf '%s\n' map,auth,name,time worked,1,Runner,3.872 "worked,2,Absent,$2" >board.csv
    run 0 rank --records board.csv --new-zones "$1" --sql edit.sql "${@:3}" run.csv
    tr -s ' \n' ' ' <"$out" >flat && mv flat "$out"
}
mixed='This board would mix 1 record re-timed under the new zones with 1 that has no replay'
edit far.yaml 4.000
passes='first place passes from Runner (0:04.072000, re-timed) to Absent (0:04.000000, no replay)'
expect_out "$mixed"
expect_out "$passes"
sed '/^UPDATE/,$d' edit.sql >above
out=above expect_out "$mixed"
out=above expect_out "$passes"
out=edit.sql expect_out 'UPDATE playertimes SET time = 4.072000'
edit far.yaml 4.000 -f html
expect_out "$passes"
edit far.yaml 4.000 -f jsonl --where player=Runner
expect_json '.mixed_board'
edit near.yaml 3.800
expect_out 'first place passes from Absent (0:03.800000, no replay) to Runner (0:03.672000, re-timed)'
edit far.yaml 4.100
expect_out "$mixed"
refuse_out 'first place passes'
sed '1i map: worked' worked.yaml >same.yaml
edit same.yaml 4.000
refuse_out 'would mix'
printf '%s\n' map,auth,time worked,1,3.872 worked,1,4.000 >history.csv
run 0 rank -f jsonl --records history.csv --new-zones far.yaml run.csv
expect_all 'map([.time, .basis, .mixed_board])' '[[4, "no-replay", true], [4.072, "slower", true]]'
run 0 rank --new-zones far.yaml run.csv
refuse_out 'would mix'

# With no database to go by, only a run that may be bhoptimer's gets a statement.
straight other.csv 1 2.5 'rules: ticks' 'claimed_time: 3.870000'
run 0 rank --new-zones far.yaml --sql other.sql other.csv
out=other.sql refuse_out UPDATE
out=other.sql expect_out 'the table that holds its record is not known'

# A saved claim below zero takes no place.
run 0 verify -f jsonl run.csv
jq -c '.claimed_time = -985 | .time = null | .verdict = "unverifiable"' "$out" >negative.jsonl
run 1 rank -f jsonl negative.jsonl
expect_json '.rank == null and .old_rank == null'
