# shellcheck shell=bash
# Logs as servers write them: with stack traces, lag and chat.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# log_of LINE...: all the lines, at each time on standard input.
log_of() {
    local time line stamp
    while read -r time; do
        printf -v stamp 'L 03/14/2026 - %02d:%02d:%02d:' $((time / 3600)) $((time / 60 % 60)) $((time % 60))
        for line; do echo "$stamp $line"; done
    done
}

# one_timer LINE...: those lines, every minute, are one timer.
one_timer() {
    seq 0 60 1740 | log_of "$@" >trace.log
    run 0 audit trace.log -f json
    expect_json 'map([.interval, .firings, .doubled]) == [[60, 30, 0]]'
}
error=('[SM] Exception reported: Client index 0 is invalid' '[SM] Blaming: ads.smx'
    '[SM] Call stack trace:' '[SM]   [0] PrintToChat' '[SM]   [1] Line 30, ads.sp::Show')
one_timer '[SM] Plugin encountered error 21: Native is not bound' '[SM] Native "Show" reported: ' \
    '[SM] Displaying call stack trace for plugin "ads.smx":' '[SM]   [0]  Line 9, ads.sp::Tick()'
one_timer '[CSTRIKE] Invalid player 3' '[AMXX] Displaying debug trace (plugin "ads.amxx")' \
    '[AMXX] Run time error 10: native error (native "cs_get_user_team")' '[AMXX]    [0] ads.sma::tick (line 9)'
one_timer '[AMXX] Run time error 4 (plugin "ads.amxx") - debug not enabled!' \
    '[AMXX] To enable debug mode, add "debug" after the plugin name in plugins.ini (without quotes).'
one_timer "${error[@]}" '[SM]   [2] Line 12, ads.sp::Timer_Ad'
expect_json '.[0].timer | startswith("[SM] Exception reported")'
run 0 audit trace.log --event 'ad=60:ads\.s' -f json
expect_json 'map([.firings, .doubled]) == [[30, 0]]'

# The same error from another callback is no firing of that timer, and may be another timer's.
{
    cat trace.log
    seq 7 45 1740 | log_of "${error[@]}" '[SM]   [2] Line 50, ads.sp::Timer_Tip'
    printf '%s\n' 13 29 200 222 781 1001 1503 | log_of "${error[@]}" '[SM]   [2] Line 70, ads.sp::OnSpawn'
} | sort -s -k4,4 >callers.log
run 0 audit callers.log -f json
expect_json 'map([.interval, .firings]) == [[60, 30], [45, 39]]'

# A trace may be written across the end of a second, but not across two.
for delay in 1 2; do
    { seq 0 60 1740 | log_of "${error[0]}" && seq "$delay" 60 1800 | log_of "${error[@]:1}"; } |
        sort -s -k4,4 >split.log
    run 0 audit split.log --event 'ad=60:Exception|Show' -f jsonl
    expect_json ".firings == 30 * $delay"
done

# Lag of up to half a percent leaves the interval round. A gap of whole seconds is taken as it is.
for pair in 180.25:180 180.85:180 181.25:181 601.5:600 301:301 60.5:60.5; do
    seq 0 "${pair%:*}" 36000 | cut -d . -f 1 | log_of '[ads.smx] shown' >lag.log
    run 0 audit lag.log -f jsonl --fail-on none
    expect_json ".interval == ${pair#*:}"
done

# A gap of 200 s is regular within 1.17 s and a hundredth of itself.
for pair in 3:0 4:1; do
    awk -v lag="${pair%:*}" 'BEGIN { for (i = 0; i < 20; i++) print 200 * i + lag * int(i / 3) }' |
        log_of '[ads.smx] shown' >uneven.log
    run 0 audit uneven.log -f jsonl --fail-on none
    expect_json "(.timer == null) == (${pair#*:} == 1)"
done

# chat_is NAME LINE [EARLIER]: the timer that a repeated line gives, or null for none.
chat_is() {
    { echo 0 | log_of "${3:-hello}" && seq 6 6 180 | log_of "$2"; } >chat.log
    run 0 audit chat.log -f jsonl --fail-on none
    expect_json ".timer == $1"
    ! grep -qiE 'marmot|noob' "$out" "$err" || fail "chat was shown: $2"
}
for line in '[marmot] - noob' '[big marmot]: noob' '<Marmot>: noob' '*DEAD* Marmot : noob' \
    '(TEAM) Marmot: noob' '[sql.smx] Marmot (STEAM_1:0:500) noob' '[sql.smx] Marmot [U:1:1001] noob'; do
    chat_is null "$line"
done
for line in 'Marmot: noob' 'Marmot - noob' '[Marmot] noob' '<Marmot> noob' 'Marmot | noob' \
    '[ALL] Marmot: noob' '[[x] Marmot] - noob' 'Marmot says noob'; do
    chat_is '"#"' "$line"
done
chat_is '"[chatlog.smx] #"' '[chatlog.smx] Marmot: noob'
chat_is '"[afk.smx] #"' '[afk.smx] Checking big Marmot 2, who is away' \
    '"big Marmot 2<2><STEAM_1:0:500><>" entered the game'
chat_is '"[afk.smx] Checking players"' '[afk.smx] Checking players' '"play<2><BOT><>" entered the game'
chat_is '"[hud.smx] Rounds left: #"' '[hud.smx] Rounds left: 3'
chat_is '"[Server] Visit our forum"' '[Server] Visit our forum'

# Chat can still be audited by name.
seq 6 6 180 | log_of '[marmot] - noob' >chat.log
run 0 audit chat.log --event spam=6:noob -f jsonl
expect_json '.firings == 30'

# A folder of logs with no timer says why.
mkdir quiet
cp chat.log quiet/a.log
echo 5 | log_of '[SM] Changed map' >quiet/b.log
echo 'Not a log.' >quiet/README
run 1 audit quiet --summary summary.json
expect_err 'found no timer in 2 logs: no message repeats regularly'
expect_err --event
jq -e '[.files, .skipped] == [0, 3]' summary.json >/dev/null || fail 'wrong counts'
"$TOOLS/make_example" quiet/run.replay
run 0 audit quiet
expect_err 'found no timer in 2 logs'
cp trace.log quiet
run 0 audit quiet
[ ! -s "$err" ] || fail 'a complaint, though a timer was found'
