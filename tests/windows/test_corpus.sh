# shellcheck shell=bash
# On the real files, ticktrace.exe gives Linux's output, errors and status, byte for byte.
. "$SOURCE/tests/support/cli.sh"

require_corpus
cases=$corpus/../cases
ln -s "$corpus" corpus
ln -s "$cases" cases

# same ARGUMENT...: what they write into the folder "written" is compared too.
same() {
    local side program status
    for side in linux windows; do
        program=$TICKTRACE status=0
        [ $side = windows ] || program=$BUILD/ticktrace
        rm -rf $side written
        mkdir $side written
        "$program" "$@" >$side/output 2>$side/errors || status=$?
        echo $status >$side/status
        mv written $side
    done
    [ -s linux/output ] || fail "ticktrace $* did nothing: $(<linux/errors)"
    diff -ru linux windows >"$out" || fail "ticktrace $* differs"
}

known=(-z corpus/zones -z cases/timers/zones --published-zones corpus/foreign-zones
    --maps corpus/maps --maps cases/real/maps)
for command in time rank jumps; do
    same $command "${known[@]}" -f jsonl corpus/replays corpus/demos cases
done
same info -f jsonl corpus cases
same audit -f jsonl corpus cases
same zones check -f jsonl corpus/{zones,foreign-zones,maps} cases/{real,timers,inputs}
for format in text csv; do same verify "${known[@]}" -f $format corpus/replays corpus/demos cases; done
same verify "${known[@]}" -j1 --evidence -f json --summary written/summary.json \
    corpus/replays corpus/demos cases
same verify "${known[@]}" -f html --reports written/reports corpus/replays cases/forged
same verify -f jsonl -z corpus/foreign-zones -z corpus/maps corpus/replays corpus/demos
same zones import -o written corpus/foreign-zones corpus/maps
same zones infer -o written corpus/replays
mapfile -t files < <(find corpus/ cases/ -type f | sort)
same identify -f jsonl "${files[@]}"

# An export holds each position as its shortest decimals, so these are every bit of every frame, with
# the class of its step.
"$BUILD/ticktrace" verify "${known[@]}" -f jsonl corpus/replays corpus/demos >results 2>/dev/null || true
mapfile -t runs < <(jq -r 'select(.time) | .file' results | uniq -u)
[ ${#runs[@]} -ge 9 ] || fail "only ${#runs[@]} runs were timed"
for run in "${runs[@]}"; do
    same export --steps "$run"
    same scene "${known[@]}" "$run"
    same verify --explain "${known[@]}" "$run"
    same verify -f html "${known[@]}" "$run"
done
same compare -f json "${known[@]}" corpus/replays/*/v1?-surf_anoobis.replay
