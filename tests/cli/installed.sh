# shellcheck shell=bash
# Usage: installed.sh REPLAY DATADIR MANDIR
# The installed program does its main job from any folder, and the rest is installed with it.
. "$SOURCE/tests/support/cli.sh"

cp "$1" run.replay
run 0 verify --format jsonl run.replay
expect_out '"verdict": "consistent"'
expect_out "\"zones\": \"$2/ticktrace/zones/bhop_example.yaml\""

for page in "$SOURCE"/man/*.[1-9]; do expect_same "$page" "$3/man${page##*.}/${page##*/}"; done
expect_same "$SOURCE/zones/zones.schema.json" "$2/ticktrace/zones/zones.schema.json"
expect_same "$SOURCE/completions/ticktrace.bash" "$2/bash-completion/completions/ticktrace.bash"
expect_same "$SOURCE/completions/_ticktrace" "$2/zsh/site-functions/_ticktrace"
expect_same "$SOURCE/completions/ticktrace.fish" "$2/fish/vendor_completions.d/ticktrace.fish"
