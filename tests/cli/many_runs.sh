# shellcheck shell=bash
# What many runs, claims, teleports and records share, so that the work stays in proportion.
. "$SOURCE/tests/support/batch.sh"

write_worked_case 'steam_id: 1001'

# Each of three finishes with no run answers for its own frames, and so for one teleport.
{
    printf '%s\n' '# map: worked' '# tickrate: 100' x,y,z,flags,event
    awk 'BEGIN { for (i = 0; i < 30; i++)
        printf "%d,900,0,1,%s\n", i, i % 10 == 4 ? "teleport" : i % 10 == 9 ? "finish" : "" }'
} >finishes.csv
run 1 verify -z worked.yaml -f json finishes.csv
expect_all 'map([.findings[] | select(.code == "teleport").frame])' '[[4], [14], [24]]'

# The second of two runs begins in the middle of a block of frames. Only x = 476 is a destination.
{ grep '^#' worked.csv && echo x,y,z,flags,event && grep '^[-0-9]' worked.csv &&
    grep '^[-0-9]' worked.csv | sed '/^[24]76\.0,/s/$/,teleport/'; } >twice.csv
{ echo 'teleports: listed' && cat worked.yaml &&
    echo '  - {type: destination, box: [[470, -9, 0], [480, 9, 9]]}'; } >worked.yml
run 1 verify -z worked.yml -f json twice.csv
expect_all 'map([.findings[] | select(.code == "teleport") | [.frame, .severity]])' \
    '[[], [[571, "warning"], [651, "note"]]]'

# Both are timed again under other zones.
sed 's/\[1000,/[900,/' worked.yaml >worked.yml
run 1 rank -z worked.yaml --new-zones worked.yml -f json twice.csv
expect_all 'map(.time)' '[3.472, 3.472]'

# Claims with no frames go to the runs that are nearest in time: 9.68 s, 1.936 s and 3.872 s.
for speed in 1 5 2.5; do straight "$speed.csv" 1001 "$speed"; done
{
    printf '# run %s\n' '1 claimed_time: 3.9' '2 claimed_time: 99' '3 claimed_time: 0.1'
    cat 1.csv && grep -h '^[-0-9]' 5.csv 2.5.csv
} >three.csv
run 1 verify -z worked.yaml -f json three.csv
expect_all 'map(.claimed_time)' '[99, 0.1, 3.9]'

# Of one player's records, the nearest to 3.872 is taken, and of equal ones the first.
nearest() {
    { echo map,auth,time,date && printf 'worked,1001,%s\n' "${@:2}"; } >records.csv
    run 1 verify -z worked.yaml --records records.csv -f json worked.csv
    expect_all '.[0].record.date' "$1"
}
nearest 3 9,1 3.8,2 3.87,3 3.87,4 3.9,5
nearest 3 9,1 3.8,2 3.88,3 3.88,4 1,5
nearest 2 1,1 2,2
nearest 2 9,1 8,2

# Replays of one name are told apart by their folders, whichever of the two paths is the longer.
for folder in a/1 a/2 a/3 a/12; do mkdir -p $folder && cp worked.csv $folder; done
printf '%s\n' file,time,date 1/worked.csv,5,1 'C:\runs\A\2\worked.csv,5,2' ./a/3/worked.csv,5,3 \
    b/3/worked.csv,3.872,4 2/worked.csv,9,5 >records.csv
run 1 verify -z worked.yaml --records records.csv -f json a/{1,2,3,12}/worked.csv
expect_all 'map(.record.date)' '[1, 2, 3, null]'
