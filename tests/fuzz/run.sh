#!/usr/bin/env bash
# Usage: run.sh FUZZ_FOLDER SECONDS [TARGET...]
# What `make fuzz` runs: each target in turn, in a folder of its own that keeps what it has learnt.
set -euo pipefail

folder=$(realpath "$1")
seconds=$2
here=$(realpath "$(dirname "$0")")
regressions=$here/regressions
fuzzer=("$here/../support/fixed_layout.sh" "$folder/fuzzer")
targets=("${@:3}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <("${fuzzer[@]}")
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}

status=0
for target in "${targets[@]}"; do
    work=$folder/work/$target
    mkdir -p "$work/corpus"
    inputs=(corpus seeds)
    [ ! -d "$regressions/$target" ] || inputs+=("$regressions/$target")
    if (cd "$work" && "${fuzzer[@]}" "--target=$target" "-max_total_time=$seconds" -max_len=16384 \
        -timeout=20 -malloc_limit_mb=512 "${inputs[@]}" >log 2>&1); then
        echo "$target: no fault. $(grep '^Done ' "$work/log")"
    else
        grep -v '^#[0-9]' "$work/log" | tail -n 60
        echo "$target: FAILED; the log and the input are in $work"
        status=1
    fi
done
exit $status
