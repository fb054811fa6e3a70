#!/usr/bin/env bash
# The thresholds of compare, rank, and the text and summary of a batch.
# shellcheck source=tests/thresholds/common.sh
. "$SOURCE/tests/thresholds/common.sh"

zones "$usual_end"

# walk DELAY KEY...: the worked case's 3.872 s, but DELAY ticks behind by frame i.
walk() { frames x,y,z,flags 480 "x = -24 + 2.5 * (i - ($1)); flags = 1" "${@:2}"; }
compare() { run 0 compare --zones worked.yaml --format jsonl "$@"; }

# A gain or a loss is listed from 0.005 s.
walk 0 >record.csv
for row in '0.49 0' '0.51 1'; do
    walk "(i >= 200) * ${row% *}" >run.csv
    compare run.csv record.csv
    expect_json "(.losses | length) == ${row#* }"
    compare record.csv run.csv
    expect_json "(.gains | length) == ${row#* }"
done

# Up to five of each are listed.
for row in '4 4' '5 5' '6 5'; do
    walk "0.8 * (i < 50 * ${row% *} ? int(i / 50) : ${row% *})" >run.csv
    compare run.csv record.csv
    expect_json "(.losses | length) == ${row#* }"
    compare record.csv run.csv
    expect_json "(.gains | length) == ${row#* }"
done

# The route has a point for each tick, up to 501.
for row in '498.5 500' '499.5 501' '500.5 501'; do
    frames x,y,z,flags 600 "x = -24 + 968 / ${row% *} * i; flags = 1" >run.csv
    compare run.csv record.csv
    expect_json "(.route | length) == ${row#* }"
done

# rank_pair DELAY: two players, the second of whom is that many ticks slower.
rank_pair() {
    walk 0 'player: Ada' >a.csv
    walk "(i >= 200) * $1" 'player: Bo' >b.csv
    run 0 rank --zones worked.yaml --format json --fail-on none a.csv b.csv
}

# Times are compared to the microsecond. These are 0.24 and 0.98 microseconds apart.
rank_pair 0.000025
expect_json 'map([.rank, .tied]) == [[1, true], [1, true]]'
rank_pair 0.0001
expect_json 'map([.rank, .tied]) == [[1, false], [2, false]]'

# Places are doubtful if the times are nearer than the two uncertainties, of 0.2 ticks each.
zones "$usual_end" 'precision: 0.25'
rank_pair 0.39
expect_json 'map(.doubtful) == [true, true]'
rank_pair 0.41
expect_json 'map(.doubtful) == [false, false]'

# A statement matches the old time to half of a float's last place plus a microsecond.
zones '[[900, -256, 0], [1200, 256, 128]]'
mkdir edit
mv worked.yaml edit
zones "$usual_end"
walk 0 'claimed_time: 3.872000' 'steam_id: [U:1:1001]' >run.csv
results rank --zones worked.yaml --new-zones edit --sql edit.sql run.csv
grep -qF '<= 0.000001119;' edit.sql || fail "the statement allows another precision: $(cat edit.sql)"

# summarise FILE...: leaves the summary as the output.
summarise() {
    results verify --zones worked.yaml --summary summary.json "$@"
    cp summary.json "$out"
}

# A cause is shared from three runs on.
for i in 1 2 3; do walk 0 'claimed_time: 3.500' >"short$i.csv"; done
summarise short1.csv short2.csv
expect_json '.shared_causes == []'
summarise short?.csv
expect_json '.shared_causes | map([.code, .runs]) == [["time-differs", 3]]'

# A fitted setting is in the minority only if more runs have another.
for i in 1 2; do
    walk 0 'claimed_time: 3.872' >"edge$i.csv"
    walk 0 'claimed_time: 4.000' >"center$i.csv"
done
summarise edge?.csv center?.csv
expect_json '.minority_settings == []'
summarise edge?.csv center1.csv
expect_json '.minority_settings | map([.file, .usual_runs]) == [["center1.csv", 2]]'

# Consistent runs are listed when they are named among at most 20 paths.
for i in {1..20}; do
    frames x,y,z,flags 451 "x = -24 + 2.5 * i; y = $i; flags = 1" 'claimed_time: 3.872' >"named$i.csv"
done
run 0 verify --zones worked.yaml --fail-on none named*.csv
expect_out named20.csv
run 0 verify --zones worked.yaml --fail-on none named*.csv edge1.csv
refuse_out named20.csv
