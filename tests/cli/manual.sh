# shellcheck shell=bash
# The manual is well formed, and names all that the program takes and prints.
. "$SOURCE/tests/support/interface.sh"

command -v mandoc >/dev/null || skip 'mandoc is not installed'
mandoc -T lint "$SOURCE"/man/*.[1-9] >"$out" || fail 'mandoc finds faults'

# documented WHAT [PAGE]: each word of standard input is in bold, in that page or in any.
documented() {
    local missing
    sort -u >words
    [ -s words ] || fail "no $1 were found to look up"
    # shellcheck disable=SC2086 # a glob
    missing=$(mandoc -T html "$SOURCE"/man/${2:-*.[1-9]} | tr '\n' ' ' | grep -o '<b>[^<]*' |
        cut -c 4- | tr -cs 'A-Za-z0-9_-' '\n' | sort -u | comm -13 - words | tr '\n' ' ')
    [ -z "$missing" ] || fail "${2:-the manual} lacks these $1: $missing"
}

# quoted_after PATTERN FILE...: the string literals that follow the pattern in C sources.
quoted_after() {
    cat "${@:2}" | tr -s ' \n' ' ' | grep -oE "$1 ?\"[^\"]+\"" | cut -d '"' -f 2
}

mapfile -t sources < <(find "$SOURCE/src" -name '*.c')
documented commands ticktrace.1 <<<"$commands"
for command in $commands; do options_of "$command"; done | cut -d ' ' -f 1 |
    documented options ticktrace.1
for option in format game trigger start where; do choices verify --$option; done |
    documented values ticktrace.1
choices verify --rules | documented 'rule sets' ticktrace-timing.7
choices verify --fail-on | documented verdicts
quoted_after 'os_environment\(' "${sources[@]}" | documented variables ticktrace.1
quoted_after '\[ERROR_[A-Z_]+\] =' "$SOURCE/src/base/error.c" | grep -vx none |
    documented 'error codes' ticktrace.1
quoted_after '\[FINDING_[A-Z_]+\] =' "$SOURCE/src/verify/finding.c" |
    documented findings ticktrace-verify.1
quoted_after '(assume|skip_check)\( ?[a-z>-]+,' "${sources[@]}" |
    documented 'assumptions and skipped checks' ticktrace-verify.1
quoted_after '_(format|reader) = \{ ?\.name =' "$SOURCE"/formats/*/*.c |
    documented formats ticktrace-formats.7
quoted_after 'emit_[a-z_]+\( ?[a-z&>.-]+,' "${sources[@]}" | documented 'fields and kinds'

# Some fields take their names from tables, so only real output shows them.
bash "$SOURCE/tests/support/example_server.sh" server
run 1 verify -f jsonl --evidence -z server/zones --records server/shavit.sql --summary runs server
mv "$out" results
run 0 audit -f jsonl -z server/zones --summary audits server
jq -r '.. | objects | keys[]' runs results audits "$out" | documented fields

for page in "$SOURCE"/man/*.[1-9]; do
    page=${page##*/}
    grep -qF "${page%.*}(${page##*.})" "$SOURCE/README.md" || fail "the README does not list $page"
done
grep -oE '\]\([^):#]+\)' "$SOURCE/README.md" | tr -d '()]' | while read -r link; do
    [ -e "$SOURCE/$link" ] || fail "the README links to $link, which is missing"
done
