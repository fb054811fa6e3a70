# shellcheck shell=bash
# The program in a console, which wine makes of the terminal that `script` gives it.
. "$SOURCE/tests/support/batch.sh"

example 'Жук.replay'
mkfifo keys gate

# start COMMAND-LINE: what is written to descriptor 3 is typed.
start() {
    script -qfec "stty cols 200 rows 60; $1" /dev/null <keys >"$out" &
    program=$!
    exec 3>keys
}

# The console draws a space by moving the cursor, so only single words can be looked for.
await() {
    until grep -qF -- "$1" "$out"; do
        kill -0 $program 2>/dev/null || expect_out "$1"
        sleep 0.1
    done
}

ends_with() {
    local status=0
    wait $program || status=$?
    exec 3>&-
    [ $status = "$1" ] || fail "the status is $status, not $1"
}

# With a command, it ends by itself: a scheduled task has a window of its own too.
start "'$TICKTRACE' verify Жук.replay absent-é.replay"
ends_with 2
expect_out 'absent-é.replay'
start "'$TICKTRACE' verify Жук.replay"
ends_with 0
expect_out 'Жук.replay'
expect_out '[1;32m'
refuse_out Enter
start "NO_COLOR=1 '$TICKTRACE' verify Жук.replay"
ends_with 0
refuse_out '[1;32m'

# With a dropped file or with nothing, the window waits.
for dropped in Жук.replay:consistent:0 :drop:2; do
    IFS=: read -r file word status <<<"$dropped"
    start "'$TICKTRACE' $file"
    await Enter
    expect_out "$word"
    sleep 0.5
    kill -0 $program || fail 'the window closed'
    printf '\r' >&3
    ends_with "$status"
done

# A prompt's window stays anyway.
start "wine cmd /c '$(winepath -w "$TICKTRACE.exe")' Жук.replay"
ends_with 0
expect_out consistent
refuse_out Enter

# An interrupted job leaves no part of its output. The pipe keeps it from ending by itself.
mkdir results
echo before >results/kept
exec 4<>gate
await_draft() { until compgen -G 'results/.ticktrace-*' >/dev/null; do sleep 0.1; done; }
expect_untouched() {
    "$TICKTRACE" --version >/dev/null # by then wine's server has closed the dead one's files
    [ "$(ls -A results) $(<results/kept)" = 'kept before' ] || fail "the folder holds: $(ls -A results)"
}

start "'$TICKTRACE' verify -o results/kept Жук.replay gate"
await_draft
printf '\003' >&3
ends_with $((0xC000013A % 256))
expect_untouched

"$TICKTRACE" verify -o results/kept Жук.replay gate &
program=$!
await_draft
kill -KILL $program
ends_with 137
expect_untouched
