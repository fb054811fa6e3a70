#!/usr/bin/env bash
# Usage: tests/support/example_server.sh FOLDER
# Makes FOLDER, with the simulated files that the README's examples use. It needs a finished build:
# quickstart's, or the one whose tests/support folder $TOOLS names.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
build_dir=$source_dir/build
[ ! -f "$source_dir/config.status" ] || build_dir=$source_dir
tools=$(cd "${TOOLS:-$build_dir/tests/support}" && pwd)
mkdir "${1:?name a folder to make}"
cd "$1"

mkdir zones replaybot replaybot/{0..5}
cp "$source_dir/zones/bhop_example.yaml" zones/
"$tools/make_example" run.replay
"$tools/make_example" --cut 3 cut.replay

cat >shavit.sql <<'END'
CREATE TABLE mapzones (map text, type int, track int,
  corner1_x float, corner1_y float, corner1_z float, corner2_x float, corner2_y float, corner2_z float);
INSERT INTO mapzones VALUES ('bhop_example', 0, 0, -256, -256, 0, 128, 256, 128),
  ('bhop_example', 1, 0, -640, 2880, 0, -256, 4160, 256);
CREATE TABLE playertimes (map text, track int, style int, auth int, time float);
END

# record STYLE TIME
record() {
    echo "INSERT INTO playertimes VALUES ('bhop_example', 0, $1, $((1001 + $1)), $2);" >>shavit.sql
}

# Style 2's replay has frames cut, style 4's record is not its replay's, and style 6 has no replay.
for style in {0..5}; do
    replay=replaybot/$style/bhop_example.replay
    "$tools/make_example" --seed $((style + 1)) --account $((1001 + style)) --style "$style" \
        --cut $((style == 2 ? 3 : 0)) "$replay"
    claim=$("$tools/../../ticktrace" info -f jsonl "$replay" |
        sed 's/.*"claimed_time": \([0-9.]*\).*/\1/')
    [ "$style" != 4 ] || claim=18.2031
    record "$style" "$claim"
done
record 6 21.4375
