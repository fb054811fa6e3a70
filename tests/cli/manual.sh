# shellcheck shell=bash
# The manual is well formed, and names all that the program takes and prints.
. "$SOURCE/tests/support/interface.sh"

command -v mandoc >/dev/null || skip 'mandoc is not installed'
mandoc -T lint "$SOURCE"/man/*.[1-9] >"$out" || fail 'mandoc finds faults'

# bold_words: the words that are in bold in the roff on standard input.
bold_words() {
    mandoc -T html | tr '\n' ' ' | grep -o '<b>[^<]*' | cut -c 4- | tr -cs 'A-Za-z0-9_-' '\n'
}

mkdir bold
for page in "$SOURCE"/man/*.[1-9]; do bold_words <"$page" >"bold/${page##*/}"; done
cat bold/*.[1-9] >bold/all
sed -n '/^\.TH/p; /^\.SH SHARED OPTIONS/,/^\.SH/p' "$SOURCE/man/ticktrace.1" |
    bold_words >bold/shared-options

# documented WHAT [PAGE...]: each word of standard input is in bold, in those pages or in any.
documented() {
    local missing pages=("${@:2}")
    sort -u >words
    [ -s words ] || fail "no $1 were found to look up"
    missing=$(cd bold && sort -u -- "${pages[@]:-all}" | comm -13 - ../words | tr '\n' ' ')
    [ -z "$missing" ] || fail "these $1 are not in ${pages[*]:-the manual}: $missing"
}

# quoted_after PATTERN: the string literals that follow the pattern, anywhere in the C sources.
find "$SOURCE/src" "$SOURCE/formats" -name '*.[ch]' -exec cat {} + | tr -s ' \n' ' ' >sources
quoted_after() { grep -oE "$1 ?\"[^\"]+\"" sources | cut -d '"' -f 2; }

documented commands ticktrace.1 <<<"$commands"
for command in $commands; do
    page=ticktrace-$command.1
    [ -e "bold/$page" ] || fail "$command has no page"
    options_of "$command" | cut -d ' ' -f 1 | tee -a options |
        documented "options of $command" "$page" shared-options
done
# An option that only one command takes belongs in that command's page.
sort options | uniq -u | grep -Fx -f - bold/shared-options >"$out" &&
    fail 'the shared options include one that is not shared'

for option in format game trigger start where; do choices verify --$option; done |
    documented values shared-options
choices verify --rules | documented 'rule sets' ticktrace-timing.7
choices verify --fail-on | documented verdicts
quoted_after 'os_environment\(' | documented variables ticktrace.1
quoted_after '\[ERROR_[A-Z_]+\] =' | grep -vx none | documented 'error codes' ticktrace.1
quoted_after '\[FINDING_[A-Z_]+\] =' | documented findings
quoted_after '\<assume\( ?[a-z_&>.-]+,' | documented assumptions
quoted_after '\<skip_check\( ?[a-z_&>.-]+,' | documented 'skipped checks'
quoted_after '_(format|reader) = \{ ?\.name =' | documented formats ticktrace-formats.7
quoted_after 'emit_[a-z_]+\( ?[a-z&>.-]+,' | documented 'fields and kinds'

# Some fields take their names from tables, so only real output shows them.
bash "$SOURCE/tests/support/example_server.sh" server
run 1 verify -f jsonl --evidence -z server/zones --records server/shavit.sql --summary runs server
mv "$out" results
run 0 audit -f jsonl -z server/zones --summary audits server
jq -r '.. | objects | keys[]' runs results audits "$out" | documented fields

for page in "$SOURCE"/man/*.[1-9]; do
    page=${page##*/}
    grep -qF "${page%.*}(${page##*.})" "$SOURCE/README.md" || fail "the README does not list $page"
    grep -qF "man/$page" "$SOURCE/man/module.am" || fail "$page is not installed"
done

# Every page that the manual or the program refers to exists, and so does every link's target.
sed 's/\\f[BR]//g; s/\\-/-/g; s/ (/(/g' "$SOURCE"/man/*.[1-9] | cat - sources |
    grep -oE 'ticktrace-[a-z]+\([1-9]\)' | sort -u | tr '(' . | tr -d ')' | while read -r page; do
    [ -e "bold/$page" ] || fail "$page is referred to, and is missing"
done
for document in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
    { grep -oE '\]\([^):#]+\)' "$document" || true; } | tr -d '()]' | while read -r link; do
        [ -e "${document%/*}/$link" ] || fail "$document links to $link, which is missing"
    done
done
