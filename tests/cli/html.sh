#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
# shellcheck source=tests/support/pages.sh
. "$SOURCE/tests/support/pages.sh"

holds() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"; }

for page in *.html; do
    ! grep -qE 'https?://|<img' "$page" || fail "$page holds an address, or markup from a file"
    holds "$page" "default-src 'none'"
    holds "$page" '</html>'
done
for page in time named batch times rank audit compare; do
    holds $page.html '&lt;img src='
done
holds time.html '0:03.872000'
holds time.html '0.500 units, 2.000 ms'
holds named.html "$(sha256sum <"$named" | cut -c 1-64)"
holds long.html "$(sha256sum <runs/long.replay | cut -c 1-64)"
holds cut.html '<title>frames-cut</title></circle>'
holds broken.html '>unreadable<'
holds no_zones.html 'no zones for the map'
order=$(grep -o "data-kind='[a-z]*" batch.html | cut -d "'" -f 2 | xargs)
[ "$order" = 'mismatch review unreadable consistent consistent' ] || fail "the rows are: $order"

# The bytes do not depend on the threads, even when the only result is not the first file's.
for jobs in 1 4; do
    run 1 verify "${zones[@]}" -j $jobs -f html runs
    expect_same "$out" batch.html
    run 1 verify "${zones[@]}" -j $jobs -f html -o "only$jobs.html" --where verdict=review runs
done
expect_same only1.html only4.html
holds only1.html 'The route from above'

# All that can swell a page at once: noise, teleports, splits and long names.
awk 'BEGIN { print "# ticktrace frames 1\n# map: big\n# tickrate: 100\nx,y,z\n-100,0,0"; srand(1)
    for (i = 0; i < 200000; i++) {
        if (i % 40 == 0) { x = 100 + rand() * 9000; y = rand() * 9000 }
        printf "%d,%d,%d\n", x + rand() * 60, y + rand() * 60, rand() * 50 }
    print "-900,0,0" }' >big.csv
awk 'BEGIN { for (i = 0; i < 400; i++) name = name "<<"
    print "zones:\n- {type: start, box: [[-110, -9, 0], [-90, 9, 9]]}"
    print "- {type: end, box: [[-910, -9, 0], [-890, 9, 9]]}"
    for (i = 0; i < 1600; i++) { x = 100 + i % 40 * 220; y = int(i / 40) * 220
        printf "- {type: checkpoint, number: %d, name: \"%s\", box: [[%d, %d, 0], [%d, %d, 99]]}\n",
            i + 1, name, x, y, x + 200, y + 200 } }' >big.yaml
run 1 verify -z big.yaml -f html big.csv
expect_out 'These are the first 100 of'
[ "$(wc -c <"$out")" -lt 1000000 ] || fail "the page has $(wc -c <"$out") bytes"
