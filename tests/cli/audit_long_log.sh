# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

# Five million lines, 300 MB, through a program that may hold 32 MiB of data.
cap_memory 32 -d

write_log() {
    awk 'BEGIN { split("a b c d e f g h i j k l m n o p q r s t u v w x y z", letter)
        for (t = 0; t < 50000; t++) {
            stamp = sprintf("L 03/14/2026 - %02d:%02d:%02d: ", t / 3600, t / 60 % 60, t % 60)
            if (t % 60 == 0) print stamp "[ads.smx] Visit our forum"
            word = stamp "[chatter.smx] about "
            for (rest = t; rest > 0; rest = int(rest / 26)) word = word letter[1 + rest % 26]
            for (i = 0; i < 100; i++) print word letter[1 + i % 26] " and so on" } }'
}
for option in --event=advert=60:Visit --color=never; do
    write_log | "$TICKTRACE" audit -j 1 -f jsonl "$option" - >"$out" || fail "the audit failed"
    expect_json '.firings == 834 and .interval == 60 and .verdict == "steady"'
done
