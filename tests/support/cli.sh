# shellcheck shell=bash
# Sourced by the command-line tests. Each runs in an empty folder of its own, and stops at its first
# failed expectation. `make check` sets TICKTRACE, SOURCE and TOOLS to absolute paths.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset TICKTRACE_ZONES NO_COLOR
export XDG_DATA_HOME=$scratch/.data

skip() {
    echo "skipped: $1"
    exit 77
}

fail() {
    echo "FAIL at line ${BASH_LINENO[-2]}: $1"
    tail -n 40 "$scratch/.out" "$scratch/.err" 2>/dev/null || true
    exit 1
}

# For what does not apply to ticktrace.exe under wine: see tests/windows/run.sh.
on_posix() { [ -z "${UNDER_WINE:-}" ]; }
# A line break in a file's name, where that can be.
name_break=$'\n'
# shellcheck disable=SC2034
on_posix || name_break=' '

# Sets $corpus, or skips the test.
require_corpus() {
    [ -n "${TICKTRACE_CORPUS:-}" ] || skip "set TICKTRACE_CORPUS to the folder of real replays and zones"
    # shellcheck disable=SC2034
    corpus=$TICKTRACE_CORPUS
}

# run STATUS ARGUMENT...: runs ticktrace, keeping its output in $out and its errors in $err.
out=$scratch/.out
err=$scratch/.err
run() {
    local expected=$1 status=0
    shift
    "$TICKTRACE" "$@" >"$out" 2>"$err" || status=$?
    [ "$status" = "$expected" ] || fail "ticktrace $* gave status $status, not $expected"
}

# cap_memory MIB [-d]: from here on, $TICKTRACE has that much address space, or with -d that much data.
# A sanitizer needs terabytes of either, so under one it is each allocation that is capped.
cap_memory() {
    local cap="ulimit ${2:--v} $(($1 * 1024))" options=allocator_may_return_null=1:max_allocation_size_mb=$1
    uncapped=${uncapped:-$TICKTRACE}
    bash -c "$cap && \"\$0\" --version; exit" "$uncapped" >/dev/null 2>&1 ||
        cap="export ASAN_OPTIONS=\$ASAN_OPTIONS:$options TSAN_OPTIONS=\$TSAN_OPTIONS:$options"
    TICKTRACE=$scratch/.capped
    printf '#!/usr/bin/env bash\n%s\nexec %q "$@"\n' "$cap" "$uncapped" >"$TICKTRACE"
    chmod +x "$TICKTRACE"
}

# expect_json FILTER: the jq filter holds for the output. near(X; TOLERANCE) compares numbers.
expect_json() {
    jq -e -n "def near(\$x; \$by): type == \"number\" and (. - \$x | fabs) <= \$by;
        [inputs | ($1)] | length > 0 and all(. == true)" "$out" >/dev/null || fail "not true: $1"
}

expect_out() { grep -qF -- "$1" "$out" || fail "the output lacks: $1"; }
expect_err() { grep -qF -- "$1" "$err" || fail "the errors lack: $1"; }
refuse_out() { ! grep -qF -- "$1" "$out" || fail "the output holds: $1"; }
expect_same() { cmp -s -- "$1" "$2" || fail "$1 and $2 differ: $(diff -- "$1" "$2" | head)"; }

# The worked case of ticktrace-timing(7), as worked.csv and worked.yaml. Arguments become keys.
write_worked_case() {
    {
        printf '# %s\n' 'ticktrace frames 1' 'map: worked' 'tickrate: 100' "$@"
        echo x,y,z,flags
        awk 'BEGIN { for (i = 0; i <= 450; i++) printf "%.1f,0,0,1\n", -24 + 2.5 * i }'
    } >worked.csv
    cat >worked.yaml <<'END'
zones:
  - {type: start, box: [[-512, -256, 0], [0, 256, 128]]}
  - {type: end, box: [[1000, -256, 0], [1200, 256, 128]]}
END
}
