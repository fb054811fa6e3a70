#!/usr/bin/env bash
# Usage: run.sh BUILD_FOLDER [TEST...]
# What `./quickstart check-windows` runs: the tests in this folder and the command-line tests, with
# ticktrace.exe under wine as the program. Each leaves a log in BUILD_FOLDER/windows/results.
set -euo pipefail

build=$(realpath "$1")
results=$build/windows/results
SOURCE=$(realpath "$(dirname "$0")/../..")
export SOURCE TOOLS=$build/tests/support BUILD=$build TICKTRACE=$build/windows/ticktrace UNDER_WINE=yes

# Wine takes the characters of file names from the locale. It is not to offer to download .NET or a
# browser, nor to add to the desktop's menus.
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/ticktrace/wine
unset DISPLAY WAYLAND_DISPLAY

tests=("${@:2}")
cd "$SOURCE"
[ ${#tests[@]} -gt 0 ] || mapfile -t tests < <(
    printf '%s\n' tests/windows/test_*.sh tests/cli/*.sh tests/released/{files,interface}.sh |
        grep -vFf <(grep -o '^tests/[^ ]*' tests/windows/not_run.txt)
)

# run_test TEST
run_test() {
    local name=$results/${1//\//-} result=FAIL status=0
    timeout 900 bash "$1" >"${name%.sh}.log" 2>&1 </dev/null || status=$?
    case $status in
    0) result=PASS ;;
    77) result=SKIP ;;
    esac
    echo ":global-test-result: $result" >"${name%.sh}.trs" # as Automake's driver writes it
    echo "$result: $1"
    [ $result != FAIL ] || { tail -n 30 "${name%.sh}.log" && return 1; }
}

rm -rf "$results"
mkdir -p "$results" "$WINEPREFIX"
printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$TICKTRACE.exe" >"$TICKTRACE"
chmod +x "$TICKTRACE"

# Starting wine takes seconds, so its server stays up between commands.
wineserver -k 2>/dev/null && wineserver -w
trap 'wineserver -k' EXIT
wineserver -p
wine wineboot >"$results/wineboot.out" 2>&1 </dev/null

export -f run_test
export results
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${tests[@]}" |
    "$SOURCE/tests/support/fixed_layout.sh" xargs -P "${JOBS:-$(nproc)}" -I TEST bash -c 'run_test "$1"' run TEST
