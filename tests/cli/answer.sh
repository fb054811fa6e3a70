#!/usr/bin/env bash
# The answer to one run: its length, its list of checks, its place on the leaderboard, and --reports.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# expect_check NAME OUTCOME WORDS
expect_check() {
    expect_json ".checks[] | select(.name == \"$1\") | .outcome == \"$2\" and (.detail | contains(\"$3\"))"
}

bash "$SOURCE/tests/support/example_server.sh" server
cd server
own=replaybot/0/bhop_example.replay

run 0 verify -z zones --records shavit.sql $own
[ "$(wc -l <"$out")" -le 14 ] || fail 'the answer has more than 14 lines'
for name in time header movement teleports map inputs style leaderboard; do
    grep -qE "^  $name +(passed|not checked) " "$out" || fail "no line for $name"
done
refuse_out 'Working'
refuse_out 'First places'
run 0 verify -z zones --explain $own
expect_out 'not checked'
expect_out 'Working'
expect_out 'Movement'
refuse_out '(of)'
refuse_out "trigger 'edge' is assumed"
run 0 time -z zones $own
expect_out 'Working'
run 0 verify -z zones --records shavit.sql $own replaybot/1/bhop_example.replay
refuse_out 'First places'
run 1 verify -z zones --records shavit.sql replaybot
expect_out 'First places'

run 0 verify -z zones -f jsonl $own
expect_json '[.checks[].name] == ["time", "header", "movement", "teleports", "map", "inputs", "style",
    "leaderboard"] and .placing == null'
for name in time header movement teleports inputs style; do expect_check $name passed ''; done
expect_check map not-checked --maps
expect_check leaderboard not-checked --records
run 1 verify -z zones -f jsonl cut.replay
expect_check movement flagged 'frames-cut on frame'
expect_check time passed zones
run 1 verify -z zones --claim 19.000 -f jsonl run.replay
expect_check time flagged time-differs
run 1 verify -z zones --records shavit.sql -f jsonl replaybot/4/bhop_example.replay
expect_check leaderboard flagged record-differs

# What was not checked never passes.
write_worked_case
run 1 verify -f jsonl worked.csv
expect_check time not-checked --zones
run 1 verify -z worked.yaml -f jsonl worked.csv
expect_check time not-checked --claim
for name in header inputs; do expect_check $name not-checked 'it takes'; done
head -c 50000 run.replay >half.replay
run 1 verify -z zones -f jsonl half.replay
for name in movement teleports inputs; do expect_check $name not-checked 'the whole file'; done
head -c 30 run.replay >short.replay
run 1 verify -z zones -f jsonl short.replay
expect_json '.verdict == "unreadable" and ([.checks[].outcome] | unique == ["not-checked"])'

head -c 9000 run.replay >half.replay
run 1 verify -z zones -f jsonl half.replay
expect_check time not-checked 'cut short'
mkdir no-maps
run 0 verify -z zones --maps no-maps -f jsonl $own
expect_check map not-checked 'no usable .bsp'
printf 'map,player,time\nelsewhere,a,4\n' >elsewhere.csv
run 0 verify -z zones --records elsewhere.csv -f jsonl $own
expect_check leaderboard not-checked 'no time on this board'

# The worked case takes 3.872 s.
board() { printf 'map,player,time\n' && printf 'worked,%s\n' "$@"; }
write_worked_case 'claimed_time: 3.872000' 'player: runner'
board a,4 b,5 >slower.csv
run 0 verify -z worked.yaml --records slower.csv -f jsonl worked.csv
expect_json '.placing == {place: 1, of: 3, best_time: 4}'
expect_check leaderboard passed 'would take place 1 of 3, 0.128 s faster than the record'
board a,3.5 runner,3.872 b,5 >faster.csv
run 0 verify -z worked.yaml --records faster.csv -f jsonl worked.csv
expect_check leaderboard passed 'holds place 2 of 3, 0.372 s behind the record'

# The start speed that bunny-hop servers allow means nothing in TF2.
{ printf '# map: worked\n# tickrate: 100\nx,y,z\n' && seq -f '%g,0,0' -30 10 1500; } >fast.csv
run 1 verify -z worked.yaml --game css -f jsonl fast.csv
expect_json 'any(.findings[]; .code == "prespeed")'
run 1 verify -z worked.yaml --game tf2 -f jsonl fast.csv
expect_json '.time != null and all(.findings[]; .code != "prespeed")'

# A page for each exception, which the batch's page links to from wherever it is.
mkdir site
for places in 'index.html reports' 'site/index.html reports/new' "site/index.html $PWD/site/a#b"; do
    read -r page folder <<<"$places"
    run 1 verify -z zones --records shavit.sql --reports "$folder" -f html -o "$page" replaybot
    [ "$(find "$folder" -maxdepth 1 -name '*.html' | wc -l)" -eq 2 ] || fail "$folder has not two pages"
    links=$(grep -o 'href="[^"]*">open' "$page" | cut -d'"' -f2)
    [ "$(wc -l <<<"$links")" -eq 2 ] || fail "$page has not two links"
    for link in $links; do
        grep -q 'not checked' "$(dirname "$page")/${link//%23/#}" || fail "$link leads to no report"
    done
done
# The page is outside the current folder, from which the reports' path starts.
mkdir inner outer
(cd inner && run 1 verify -z ../zones --reports pages -f html -o ../outer/index.html ../replaybot)
out=outer/index.html expect_out 'href="../inner/pages/replaybot-2-bhop_example.replay.html"'
run 1 verify -z zones -f jsonl replaybot
cp "$out" plain.jsonl
run 1 verify -z zones -f jsonl --reports reports replaybot
expect_same plain.jsonl "$out"

# Names that differ only in what a page's name drops, and a file that is in the way.
cp cut.replay 'a b.replay'
cp cut.replay 'A?b.replay'
run 1 verify -z zones --reports alike 'a b.replay' 'A?b.replay'
[ "$(find alike -name '*.html' | wc -l)" -eq 2 ] || fail 'one page replaced another'
echo mine >alike/cut.replay.html
run 2 verify -z zones --reports alike cut.replay
expect_err 'which is not a report'
[ "$(cat alike/cut.replay.html)" = mine ] || fail 'a file was replaced'
run 2 verify -z zones --reports run.replay cut.replay
expect_err run.replay
