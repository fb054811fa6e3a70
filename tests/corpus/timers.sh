#!/usr/bin/env bash
# What real servers write, and what each timer's source would write, raises no false alarm.
# shellcheck disable=SC2016 # the variables are jq's
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
cases=$corpus/../cases
[ -d "$cases/timers" ] || skip 'there is no folder of cases beside the corpus'
real=$cases/real
timers=$cases/timers
bhoptimer=$corpus/replays/bhoptimer
options=(-z "$timers/zones" -z "$corpus/zones" -f jsonl --fail-on none)

found() { echo "any(.findings[]; .code == \"$1\" and .severity == \"$2\")"; }
says() { echo "any(.findings[]; .message | contains(\"$1\"))"; }
assumes() { echo "any(.assumptions[]; .code == \"$1\")"; }
takes() { echo "(.time | near($1; 2e-6))"; }

# gives VERDICT FILE [FILTER]: and so does its export.
gives() {
    run 0 export -o export.csv "$2"
    run 0 verify "${options[@]}" "$2" export.csv
    expect_json ".verdict == \"$1\" and ${3:-true}"
}

# audited VERDICT FILE: the run's clock.
audited() {
    run 0 audit -f jsonl --fail-on none "$2"
    expect_json ".verdict == \"$1\""
}

# edited FILE KEY EXPRESSION: exports it as edited.csv, with that key's value v changed.
edited() {
    run 0 export "$1"
    awk -v key="$2:" '$1 == "#" && $2 == key { v = $3; $3 = sprintf("%.17g", '"$3"') } 1' \
        "$out" >edited.csv
}

# bhoptimer's periods and settings.
gives consistent "$timers/control/bhop_sim.replay" "$(takes 9.145874)"
gives consistent "$timers/z-shrunk-v9.replay" \
    "$(takes 4.536188)"' and .settings.trigger == {value: "height", source: "fitted"}'
gives consistent "$timers/z-shrunk-surf-v11.replay" \
    "$(takes 4.536188)"' and .settings.trigger == {value: "height", source: "format"}'
gives consistent "$timers/nooffsets-bhop_bfur.replay" "$(takes 9.83)"
for version in 4 7; do
    file=$timers/v$version-offsets-bhop_enlightened.replay
    gives consistent "$file" "$(takes 286.13) and $(found float-drift note)"
    run 0 audit -f jsonl --fail-on none "$file"
    expect_json '.model == "float-sum" and (.true_time | near(286.13; 1e-6))'
done
run 0 time -z "$corpus/zones" -f jsonl "$timers/v8-bhop_bfur.replay"
expect_json "$(takes 9.839256)"
audited steady "$timers/v8-bhop_bfur.replay"
gives consistent "$timers/v8-second-hop.replay" "$(takes 12.557076)"
gives consistent "$timers/slow-landing.replay" \
    "$(takes 12.392674)"' and .settings.start.value == "waited"'
gives review "$timers/foreign-trigger-bhop_bfur.replay" \
    "$(found end-differs warning) and $(says "the map's own") and $(says '0.007943 s')"

# The empty file that bhoptimer leaves in its folder is skipped, and no other.
run 0 verify -z "$timers/zones" --summary summary.json "$timers/replaybot"
out=summary.json expect_json '.skipped == 1 and .results == 1'
cp -R --no-preserve=mode "$timers/replaybot" .
touch replaybot/0/bhop_lost.replay
run 1 verify -z "$timers/zones" replaybot
expect_err bhop_lost.replay

# Styles.
gives consistent "$timers/slowmo/9/bhop_sim.replay" "$(takes 9.185250) and $(assumes style)"
audited steady "$timers/slowmo/9/bhop_sim.replay"
gives consistent "$timers/lowgrav/8/bhop_sim.replay" "$(assumes style)"
run 0 verify "${options[@]}" --styles "$timers/shavit-styles.cfg" "$timers"/{slowmo,lowgrav}
expect_json ".verdict == \"consistent\" and ($(assumes style) | not)"
gives consistent "$timers/surftimer/surf_sim.rec" "$(takes 9.21875)"
gives consistent "$timers/surftimer/surf_sim_style_4.rec" "$(takes 9.21875)"
gives consistent "$timers/surftimer/surf_sim_style_5.rec" "$(takes 18.140625)"
gives consistent "$timers/surftimer/surf_sim_style_6.rec" "$(takes 6.117188)"
gives consistent "$timers/surftimer-bak/surf_sim.rec.bak" '.map == "surf_sim"'

# A real run of 983 ticks, given the number of slow motion and the time of 492.
edited "$bhoptimer/bhop_bfur.replay" claimed_time 'v - 4.91'
sed 's/^# style: 0/# style: 9/' edited.csv >slowed.csv
run 0 verify "${options[@]}" slowed.csv
expect_json ".verdict == \"mismatch\" and $(says 'does not move that slowly')"
run 0 verify "${options[@]}" --styles "$timers/shavit-styles.cfg" slowed.csv
expect_json ".verdict == \"review\" and $(found physics warning)"

# GOKZ, Influx, ckSurf and Momentum.
gives unverifiable "$real/v2-kz_bombu.replay" '.frames == 11121 and
    all(.findings[]; .code != "prespeed") and (.statistics.speed.start | near(264; 0.5))'
audited steady "$real/v2-kz_bombu.replay"
gives consistent "$timers/gokz-v2-post262-sim.replay" "$(takes 8.976562)"
gives unverifiable "$timers/gokz-v2-left-early-kz_reach.replay"
run 0 verify "${options[@]}" "$real/kz_reach_v2-converted.replay" \
    "$corpus/replays/surftimer/surf_dynasty.rec"
expect_json '.verdict == "unverifiable" and .findings == []'
carried="$(assumes end-step) and $(found float-drift note)"
gives consistent "$timers/influx-66tick-bhop_bfur.rec" "$(takes 12.21) and .tick_interval == 0.015"
gives consistent "$timers/influx-100tick-bhop_bfur.rec" "$(takes 9.83) and $(assumes start-step)"
gives consistent "$timers/influx-prerun-bhop_bfur.rec" "$(takes 9.83) and $carried"
gives consistent "$timers/ahop_sim.mrf" "$(takes 9.255)"

# Lag.
for file in "$real"/v4-trikz_noxious_[23].replay; do
    gives unverifiable "$file" "$(found uncounted-frames note)"
    audited steady "$file"
done
gives consistent "$bhoptimer/bhop_hyable.replay" "$(found uncounted-frames note)"
audited steady "$bhoptimer/bhop_hyable.replay"
for row in 'hyable 20' 'dream_gauntlet 5'; do
    edited "$bhoptimer/bhop_${row% *}.replay" claimed_time "v - ${row#* }"
    run 0 verify "${options[@]}" edited.csv
    expect_json ".verdict == \"mismatch\" and $(found header-arithmetic error)"
    audited drifting edited.csv
done
gives unverifiable "$cases/inputs/hyable-cut.replay" "$(found truncated note)"
audited undetermined "$cases/inputs/hyable-cut.replay"

# Advice. Under `center` one of the server's zones is off, but `height` reproduces both.
options=(-z "$real/server-zones" -f jsonl --fail-on none)
run 0 verify "${options[@]}" --trigger center "$bhoptimer/bhop_dream_gauntlet.replay"
expect_json ".settings.game.value == \"csgo\" and $(found start-differs error) and
    $(says 'the end does reproduce') and $(says '9.21 units') and $(says "trigger 'height'")"
gives consistent "$bhoptimer/bhop_dream_gauntlet.replay" \
    '.settings.trigger.value == "height" and .settings.game.value == "csgo"'
gives mismatch "$bhoptimer/bhop_ambience.replay" "$(says '1 units outwards: its side towards -y')"

# --claim against the time that a demo announces.
demo=$corpus/demos/tf2-jump-sourcetv.dem
run 1 verify -f jsonl --claim 1:45.00 "$demo"
expect_json ".verdict == \"mismatch\" and .claimed_time == 105 and $(says 1:49.87)"
for row in '1:49.88 mismatch' '1:49.875 unverifiable' '1:49.9 unverifiable'; do
    run 1 verify -f jsonl --claim "${row% *}" "$demo"
    expect_json ".verdict == \"${row#* }\""
done
run 1 verify -f jsonl "$demo"
mv "$out" plain
run 1 verify -f jsonl --claim 1:49.87 "$demo"
expect_same plain "$out"
