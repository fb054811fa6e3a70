# shellcheck shell=bash
# Replays against a leaderboard, in each of its formats.
. "$SOURCE/tests/support/batch.sh"

for i in 1 2 3 4; do example "runs/$i.replay" --seed "$i" --account "100$i" --style "$i"; done
touch -d @1700000000 runs/*
first=$("$TICKTRACE" info -f jsonl runs/1.replay | jq '.claimed_time * 10000 | round / 10000')
rows=("1,1001,$first,1700000001" '1,50,25,0' '2,1002,18.5,1700000001' '3,1003,18.5,1800000000' '5,51,30,0')
{ echo style,auth,time,date,map && printf '%s,BHOP_example\n' "${rows[@]}"; } |
    sed 's/,18.5,/,18.5000,/' >records.csv
# shellcheck disable=SC2016
{
    echo 'CREATE TABLE `playertimes` (`style` int, `auth` int, `time` float, `date` int, `map` text, `track` int);'
    printf "INSERT INTO \`playertimes\` VALUES (%s,'bhop_example',0);\n" "${rows[@]}"
    echo 'CREATE TABLE `users` (`auth` int, `name` text, `ip` text);'
    echo "INSERT INTO \`users\` VALUES (1001,'first','192.0.2.7'),(51,'absent','192.0.2.7');"
} >records.sql
tables=(records.csv records.sql)
if command -v sqlite3 >/dev/null; then
    sed "s/$first/$("$TICKTRACE" info -f jsonl runs/1.replay | jq .claimed_time)/" records.sql |
        sqlite3 records.sq3
    tables+=(records.sq3)
fi

for table in "${tables[@]}"; do
    run 1 verify -f jsonl --records "$table" --summary summary runs
    expect_all 'map([.verdict, (.findings[] | select(.code == "record-differs").severity)])' \
        '[["consistent"], ["mismatch", "error"], ["consistent", "note"], ["consistent"]]'
    expect_all 'map(.record.time)[1:]' '[18.5, 18.5, null]'
    out=summary expect_all '.[0].records | [.rows, .matched, .replays_without_record,
        (.first_places_without_replay | map(.style))]' '[5, 2, ["runs/4.replay"], [3, 5]]'
    run 1 verify --records "$table" runs
    expect_out 'First places with no replay'
    expect_out 'Replays with no record'
    expect_out 0:18.500000
    refuse_out 192.0.2.7

    run 1 rank -f jsonl --records "$table" runs
    expect_all 'map([.style, .rank, .basis, .verdict])' '[[1, 1, "retimed", "consistent"],
        [1, 2, "no-replay", null], [2, 1, "retimed", "mismatch"], [3, 1, "no-replay", null],
        [4, 1, "retimed", "consistent"], [5, 1, "no-replay", null]]'
    expect_all 'map(select(.file == null) | [.time, .retimed])' '[[25, false], [18.5, false], [30, false]]'
done
run 1 rank --records records.sql runs
expect_out 'consistent    first'
expect_out 'not re-timed'
expect_out '1  board with no replay not listed'
run 1 rank --records records.sql --all runs
expect_out 'not re-timed  absent'
run 2 verify --records runs/1.replay runs

# A replay with no Steam ID is joined by its player's name, or with no name by its time.
write_worked_case 'player: Runner' 'claimed_time: 3.872000'
sed '/player/d' worked.csv >nobody.csv
sed 's/3.872000/3.500000/' nobody.csv >stranger.csv
printf '%s\n' map,auth,name,time worked,5,other,3.600 worked,6,runner,3.872 >named.csv
run 1 verify -f jsonl -z worked.yaml --records named.csv worked.csv nobody.csv stranger.csv
expect_all 'map(.record.player)' '["runner", "runner", null]'
run 0 rank -f jsonl -z worked.yaml --records named.csv nobody.csv
expect_all 'map([.rank, .player.name, .retimed])' '[[1, "other", false], [2, "runner", true]]'

# A row that names a file goes to the replay whose path ends in the same whole names.
for folder in a ba c; do mkdir -p "by/$folder" && cp worked.csv "by/$folder/run.csv"; done
printf '%s\n' file,map,time 'A\RUN.csv,worked,3.872' ./by/ba/run.csv,worked,3.500 \
    /srv/by/c/run.csv,worked,3.900 y/c/run.csv,worked,3.872 >files.csv
run 1 verify -f jsonl -z worked.yaml --records files.csv by
expect_all 'map([.record.time, .verdict])' '[[3.872, "consistent"], [3.5, "mismatch"], [3.9, "mismatch"]]'

# One file name serves every style, so the row's own style and player must agree too.
for style in 0 1 2; do straight "styles/$style/worked.csv" $((style + 1)) 2.5 "style: $style" 'claimed_time: 3.872'; done
printf '%s\n' file,style,auth,time worked.csv,0,1,3.872 worked.csv,1,2,3.500 >styles.csv
run 1 verify -f jsonl -z worked.yaml --records styles.csv styles
expect_all 'map([.record.time, .verdict])' '[[3.872, "consistent"], [3.5, "mismatch"], [null, "consistent"]]'

# Only seconds are a date: milliseconds and 20230101120000 are no later than the replay.
for date in 1600000000000 20200101120000; do
    printf '%s\n' map,style,auth,time,date "bhop_example,1,1001,11.5,$date" >dated.csv
    run 1 verify -f jsonl --records dated.csv runs/1.replay
    expect_json '.verdict == "mismatch" and .record.date == null'
done

# A zip's dates have no time zone. None is assumed, whatever the machine's is.
if command -v zip >/dev/null; then
    TZ=XXX8 zip -qX dated.zip runs/1.replay
    for zone in UTC XXX8 XXX-13; do
        for later in 0:mismatch 100000:consistent; do
            printf '%s\n' map,style,auth,time,date "bhop_example,1,1001,11.5,$((1700000000 + ${later%:*}))" >dated.csv
            TZ=$zone run 0 verify -f jsonl --fail-on none --records dated.csv dated.zip
            expect_json ".verdict == \"${later#*:}\""
        done
    done
    # Where it gives UTC too, that is exact.
    TZ=XXX8 zip -q exact.zip runs/1.replay
    printf '%s\n' map,style,auth,time,date bhop_example,1,1001,11.5,1700000100 >dated.csv
    run 0 verify --records dated.csv exact.zip
fi

# A time that the profile accepts keeps its place, and gets no statement.
straight settled/claim.csv 1 2.5 'claimed_time: 3.800000'
straight settled/record.csv 2 2.5 'claimed_time: 3.872000'
printf '%s\n' map,auth,time worked,1,3.800000 worked,2,3.700000 >settled.csv
cat >settled.yaml <<END
zones: worked.yaml
records: settled.csv
accept:
  - {sha256: $(sha256sum <settled/claim.csv | cut -c1-64), code: time-differs, reason: old zones}
  - {sha256: $(sha256sum <settled/record.csv | cut -c1-64), code: record-differs, reason: known}
END
run 0 verify --config settled.yaml settled/claim.csv
expect_out 'the times differ, and the profile accepts that'
run 0 verify --config settled.yaml -f jsonl -o settled.jsonl settled
for given in settled settled.jsonl; do
    run 0 rank --config settled.yaml -f jsonl --sql settled.sql --summary summary "$given"
    expect_all 'map([.file, .time, .basis])' \
        '[["settled/record.csv", 3.7, "not-retimed"], ["settled/claim.csv", 3.8, "not-retimed"]]'
    out=summary expect_json '.records.first_places_without_replay == []'
    out=settled.sql refuse_out UPDATE
done
sed 's/\[1000, -256, 0\], \[1200/[5000, -256, 0], [5200/;1i map: worked' worked.yaml >far.yaml
run 1 rank --config settled.yaml -f jsonl --new-zones far.yaml settled
expect_json '.basis == "lost"'

# Two databases' leaderboards in one dump are not mixed.
{ echo '-- dump' && echo 'USE a;' && cat records.sql && echo 'USE b;' && cat records.sql; } >both.sql
run 2 verify --records both.sql runs
expect_err b.playertimes

# A count of jumps or strafes is noted if it is over twice or under half the replay's, by more than 10.
# counts FILE JUMPS STRAFES NOTES
counts() {
    local time
    time=$("$TICKTRACE" info -f jsonl "$1" | jq .claimed_time)
    printf '%s\n' file,time,jumps,strafes "$1,$time,$2,$3" >counts.csv
    run 0 verify -f jsonl -z worked.yaml -z "$TICKTRACE_ZONES" --records counts.csv "$1"
    expect_all '[.[0].findings[] | select(.code == "record-counts") | .severity]' "$4"
}
run 0 verify -f jsonl runs/1.replay
jumps=$(jq .statistics.jumps "$out")
strafes=$(jq .statistics.strafes "$out")
counts runs/1.replay $((2 * jumps)) $((2 * strafes)) '[]'
counts runs/1.replay $((2 * jumps + 1)) '' '["note"]'
counts runs/1.replay 0 $((2 * strafes + 1)) '["note", "note"]'
counts worked.csv 10 '' '[]'
counts worked.csv 11 '' '["note"]'
# A run with no sideways keys may be of a style that counts the others.
for style in 0 1; do
    sed "1a # style: $style
        s/^x,y,z,flags/&,yaw,forwardmove,sidemove/;s/,1$/&,0,400,0/" worked.csv >forward$style.csv
done
counts forward0.csv '' 50 '["note"]'
counts forward1.csv '' 50 '[]'

# Steam IDs that a spreadsheet has cut or rounded to 15 digits. Account 1001 is 76561197960266729.
# ids FIRST SECOND STATUS
ids() {
    printf '%s\n' map,style,steam_id,time "bhop_example,1,$1,11.5" "bhop_example,2,$2,12.5" >ids.csv
    run "$3" verify -f jsonl --records ids.csv runs/1.replay
}
for rounded in 76561197960266700 76561197960266800; do
    ids $rounded 76561198000000000 1
    expect_json '.verdict == "review" and .findings[0].code == "record-ids-rounded"'
done
ids 76561197960266700 76561198000000001 0
ids 76561197960266900 76561198000000000 0

# A date that is only a day may begin 14 hours before UTC's, and the replay is of 2023-11-14 22:13.
for day in 2023-11-15:mismatch 2023-11-16:consistent; do
    echo "INSERT INTO inf_maps (mapid, mapname) VALUES (1, 'bhop_example');
        INSERT INTO inf_users (uid, steamid) VALUES (1, '[U:1:1001]');
        INSERT INTO inf_times (uid, mapid, style, rectime, recdate) VALUES (1, 1, 1, 11.5, '${day%:*}');" >day.sql
    run 0 verify -f jsonl --fail-on none --records day.sql runs/1.replay
    expect_json ".verdict == \"${day#*:}\""
done
