# shellcheck shell=bash
# Sourced by the tests of thresholds. Each asserts only on the finding or figure that its threshold
# governs, since these made-up frames may well draw other findings.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# frames COLUMNS COUNT PROGRAM [KEY...]: prints a frames CSV of the map "worked". The awk program
# runs for each frame i, and sets the variables that are named as the columns; the rest stay 0.
# The tick rate is $rate, or 100; none is stated if $rate is empty.
frames() {
    local columns=$1 count=$2 program=$3 tickrate=${rate-100}
    shift 3
    printf '# %s\n' 'ticktrace frames 1' 'map: worked' ${tickrate:+"tickrate: $tickrate"} "$@"
    echo "$columns"
    awk -v OFS=, -v OFMT=%.9f \
        "BEGIN { for (i = 0; i < $count; i++) { $program; print ${columns//,/ + 0, } + 0 } }"
}

# zones END_BOX [LINE...]: writes worked.yaml, with the worked case's start zone and this end zone.
zones() {
    printf '%s\n' "${@:2}" 'zones:' '  - {type: start, box: [[-512, -256, 0], [0, 256, 128]]}' \
        "  - {type: end, box: $1}" >worked.yaml
}
# shellcheck disable=SC2034
usual_end='[[1000, -256, 0], [1200, 256, 128]]'

# results COMMAND ARGUMENT...: runs it for its JSON, whatever the verdicts.
results() { run 0 "$@" --format jsonl --fail-on none; }

# expect_codes LIST CODE COUNT: the list `findings`, `assumptions` or `skipped` has it that often.
expect_codes() {
    expect_json ".frames > 0 and ([.$1[] | select(.code == \"$2\")] | length) == $3"
}

# expect_severity CODE SEVERITY: there is one such finding, or with `none` there is not.
expect_severity() {
    expect_json ".frames > 0 and
        [.findings[] | select(.code == \"$1\") | .severity] == [\"$2\"] - [\"none\"]"
}
