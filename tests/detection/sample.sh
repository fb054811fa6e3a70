#!/usr/bin/env bash
# A seeded sample of `make detection` meets the same targets.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"
require_corpus

bash "$SOURCE/tests/detection/measure.sh" "$TOOLS/../detection/detection" "$corpus" 60 >"$out" ||
    fail 'a target is missed'
expect_out 'at least 97: met'
