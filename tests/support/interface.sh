# shellcheck shell=bash
# What the program says of its own interface, for the tests that hold other files against it.
. "$SOURCE/tests/support/cli.sh"

# choices ARGUMENT...: the words that may follow, from the refusal of a wrong one.
# shellcheck disable=SC2120 # the tests pass arguments
choices() {
    { "$TICKTRACE" "$@" '?????????' 2>&1 </dev/null || true; } |
        sed -n 's/.*[Cc]hoose from //p' | sed 's/,\| or / /g' | xargs -r -n 1
}

# options_of COMMAND: its long options, each with the name of any value.
options_of() {
    "$TICKTRACE" "$1" --help | sed -En 's/^  (-.,|   ) (--[a-z0-9-]+( [A-Z][^ ]*)?).*/\2/p'
}

commands=$(choices)
grep -qx verify <<<"$commands" || fail 'the commands were not listed'
options_of verify | grep -x -- '--zones PATH' >/dev/null || fail 'the options were not listed'
