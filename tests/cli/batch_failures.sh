# shellcheck shell=bash
# What goes wrong while a batch runs. A named pipe among the inputs holds the job at a known point.
. "$SOURCE/tests/support/batch.sh"

for i in 1 2 3; do example "runs/$i.replay" --seed "$i"; done
for i in $(seq 100); do echo runs; done >many
mkfifo gate
mkdir results
echo before >results/kept
expect_untouched() {
    [ "$(ls -A results) $(cat results/kept)" = 'kept before' ] ||
        fail "the folder holds: $(ls -A results)"
}

status=0
"$TICKTRACE" verify -j2 -f jsonl --summary results/summary --files-from many 2>"$err" |
    head -c 1 >/dev/null || status=$?
[[ $status = 2 && ! -s $err ]] || fail "status $status for a closed pipe"
expect_untouched

for command in verify 'rank --all --sql results/edit.sql'; do
    read -ra words <<<"$command"
    if [ -w /dev/full ]; then
        out=/dev/full run 2 "${words[@]}" -f json --summary results/summary runs
        expect_err 'No space left'
    fi
    if on_posix; then
        (ulimit -f 8 && run 2 "${words[@]}" -j2 -f jsonl -o results/kept --files-from many)
        expect_err results/kept
    fi
    expect_untouched
done
# One output that cannot be written leaves the others unwritten.
run 2 verify -o results/kept --summary no-folder/summary runs
run 2 rank -o results/kept --sql results/edit.sql --summary no-folder/summary runs
expect_untouched

tar -cf runs.tar runs
cp "$TICKTRACE_ZONES" zones.yaml
ln runs/2.replay linked
cksum runs/* runs.tar zones.yaml many >before
for target in runs/1.replay linked runs.tar zones.yaml many; do
    for option in --output --summary; do
        run 2 verify -z zones.yaml "$option" "$target" runs.tar --files-from many
    done
done
run 2 verify -o results/both --summary results/both runs
run 2 verify -o results/both --summary ./runs/../results/both runs
cksum runs/* runs.tar zones.yaml many >after
expect_same before after

# Wine opens a named pipe just to look at it. tests/windows/test_console.sh has the interruptions.
on_posix || exit 0

# Opening the pipe returns once the program reads it, which is after the walk.
cp -r runs changing
"$TICKTRACE" verify -j1 -f jsonl gate changing >"$out" 2>"$err" &
exec 3>gate
rm changing/1.replay
truncate -s 30 changing/2.replay
cat runs/1.replay >&3
exec 3>&-
status=0
wait $! || status=$?
[ "$status" = 1 ] || fail "status $status"
expect_all 'map(.error.code)' '[null, "io", "damaged", null]'

# Without job control, a shell makes its background jobs ignore Ctrl-C.
printf '%s\n' gate | cat many - >many-then-gate
for signal in INT TERM KILL; do
    set -m
    env --default-signal=INT "$TICKTRACE" verify -j2 -f jsonl -o results/kept --summary results/summary \
        --files-from many-then-gate &
    set +m
    exec 3>gate
    kill -s "$signal" $!
    status=0
    wait $! || status=$?
    exec 3>&-
    [ "$status" = $((128 + $(kill -l "$signal"))) ] || fail "status $status after $signal"
    expect_untouched
done

# A descriptor is written through, and a closed one gives its place to no file.
echo before | tee second >third
"$TICKTRACE" verify --summary /dev/stderr -o /dev/fd/3 runs 2>>second 3>>third
[ "$(cat second third | grep -c 'before\|"summary"\|^Summary')" = 4 ] || fail 'the file was not appended to'
"$TICKTRACE" verify -f json -o closed.json changing 2>&- || true
out=closed.json expect_all 'map(.error.code)' '["damaged", null]'

# A file that may not be read could be a replay, whatever its name.
mkdir locked
cp runs/1.replay locked/frames.csv
chmod 0 locked/frames.csv
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
"${as_user[@]}" "$TICKTRACE" verify -f jsonl locked >"$out" 2>"$err" || true
expect_all 'map(.error.code)' '["io"]'

# The bar is drawn once the job has lasted a moment, and on a terminal only.
feed_slowly() { { sleep 0.3 && cat runs/1.replay; } >gate; }
feed_slowly &
run 0 verify -j1 gate runs
[ ! -s "$err" ] || fail 'something was drawn with no terminal'
script --version 2>/dev/null | grep -q util-linux || skip "util-linux's script is not installed"
feed_slowly &
script -qec "'$TICKTRACE' verify -j1 -f jsonl gate runs >plain" /dev/null >"$out" </dev/null
expect_out '] 1 of 4 files'
[ "$(tail -c 4 "$out")" = $'\r\033[K' ] || fail 'the bar was left on the screen'
out=plain expect_all length 4
