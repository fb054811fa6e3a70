# shellcheck shell=bash
# For the tests of batches and rankings, which use simulated runs on the example course.
. "$SOURCE/tests/support/cli.sh"

export TICKTRACE_ZONES=$SOURCE/zones/bhop_example.yaml

# example FILE [OPTION...]: a run from make_example, in a folder that is made if need be.
example() {
    mkdir -p "$(dirname "$1")"
    "$TOOLS/make_example" "${@:2}" "$1"
}

# straight FILE ACCOUNT SPEED [KEY...]: a frames CSV on worked.yaml, at SPEED units a tick. The hull
# covers 968 units between the zones, so its exact time is 9.68 / SPEED.
straight() {
    mkdir -p "$(dirname "$1")"
    {
        printf '# %s\n' 'ticktrace frames 1' 'map: worked' 'tickrate: 100' "steam_id: $2" "${@:4}"
        echo x,y,z,flags
        awk -v by="$3" 'BEGIN { for (i = 0; i * by < 1100; i++) printf "%.4f,0,0,1\n", by * i - 25 }'
    } >"$1"
}

# expect_all FILTER JSON: the filter gives this for the list of the output's objects.
expect_all() {
    local got
    got=$(jq -c -s "flatten(1) | $1" "$out")
    [ "$got" = "$(jq -c -n "$2")" ] || fail "$1 is $got, not $2"
}
