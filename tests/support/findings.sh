# shellcheck shell=bash
# For tests of one verdict at a time. The first three make filters for expect_json.
. "$SOURCE/tests/support/cli.sh"

# found CODE SEVERITY [TEXT...]: such a finding is there, and its message holds each text.
found() {
    local text filter=".code == \"$1\" and .severity == \"$2\""
    for text in "${@:3}"; do filter+=" and (.message | contains(\"$text\"))"; done
    echo "any(.findings[]; $filter)"
}
lacks() { echo "all(.findings[]; .code != \"$1\")"; }
assumes() { echo "any(.assumptions[]; .code == \"$1\" and (.message | contains(\"$2\")))"; }

# verdict VERDICT ARGUMENT...: `verify` gives it for every run.
verdict() {
    run 0 verify -f jsonl --fail-on none "${@:2}"
    expect_json ".verdict == \"$1\""
}

# Sets $cases as well as $corpus, or skips the test.
require_cases() {
    require_corpus
    cases=$corpus/../cases
    [ -d "$cases/real" ] || skip 'there is no folder of cases beside the corpus'
}
