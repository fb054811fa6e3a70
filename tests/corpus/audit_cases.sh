# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus
cases=$corpus/../cases

# One timer of a real server, whose callback fails with a stack trace.
for day in 1:22 2:68; do
    run 0 audit -f json --fail-on none "$cases/real/announce-day${day%:*}.log"
    expect_json "map([.interval, .firings]) == [[180, ${day#*:}]]"
done

run 1 audit -f json "$cases/inputs/damaged.dem"
expect_json 'map([.verdict, .findings[].code]) == [["undetermined", "damaged", "truncated"]]'

for format in text json csv html; do
    run 1 audit -f "$format" "$cases/inputs/chat.log"
    refuse_out nickname
    expect_out --event
done
