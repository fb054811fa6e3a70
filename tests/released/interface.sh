# shellcheck shell=bash
# Every command, option, JSON field and CSV column of a release is still there. New ones may be
# added, but a new column only at the end of its row.
. "$SOURCE/tests/support/cli.sh"

export LC_ALL=C
bash "$SOURCE/tests/released/describe.sh" | sort -u >today

for released in "$SOURCE"/tests/released/*/interface.txt; do
    grep -v '^columns ' "$released" | comm -23 - today >"$out"
    [ ! -s "$out" ] || fail "these of $released are gone, or have changed their type"

    grep '^columns ' "$released" >headers
    while read -r _ name header; do
        current=$(sed -n "s/^columns $name //p" today)
        [[ $current, == "$header",* ]] || fail "the columns of $name are $current, and were $header"
    done <headers
done
