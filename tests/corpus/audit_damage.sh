# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus

cat "$corpus/demos/tf2-jump-sourcetv.dem" >holed.dem
dd if=/dev/zero of=holed.dem bs=4096 seek=$(($(wc -c <holed.dem) / 8192)) count=1 conv=notrunc 2>/dev/null
run 1 audit -f json holed.dem
expect_json 'length > 0 and all(.findings | map(.code) | index("damaged") != null)'
run 0 audit holed.dem --fail-on none
expect_out 'part of the file was passed over'
