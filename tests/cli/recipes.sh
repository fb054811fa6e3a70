#!/usr/bin/env bash
# The nightly script of docs/recipes.md, with a stand-in for curl. examples.sh runs the other recipes.
# shellcheck source=tests/support/cli.sh
. "$SOURCE/tests/support/cli.sh"

command -v sqlite3 >/dev/null || skip 'sqlite3 is not installed'
bash "$SOURCE/tests/support/example_server.sh" server
mkdir bin
cat >bin/curl <<'END'
#!/bin/sh
[ ! -e offline ] || exit 7
for word; do case $word in @*) cat "${word#@}" >>posted.jsonl ;; esac; done
END
chmod +x bin/curl
export PATH=$scratch/bin:${TICKTRACE%/*}:$PATH WEBHOOK=the-webhook
cd server
sqlite3 shavit.sq3 <shavit.sql
sed -n '/^#!\/bin\/sh/,/^mv this/p' "$SOURCE/docs/recipes.md" >nightly.sh
touch -t 202001010000 replaybot/*/*

expect_posts() { [ "$(wc -l <posted.jsonl)" -eq "$1" ] || fail "there are not $1 posts"; }

# A night whose post fails is tried again.
touch offline
! sh nightly.sh || fail 'a failed post passed'
rm offline
sh nightly.sh
expect_posts 1
cp posted.jsonl "$out"
expect_json '.embeds[0] | .title == "6 runs verified, 2 to look at"
    and ([.fields[].name | split(":")[0]] == ["mismatch", "review"])'
[ "$(find reports -name '*.html' | wc -l)" -eq 2 ] || fail 'there are not two reports'

# Nothing new, a sound new record, and a cut one.
sh nightly.sh
expect_posts 1
touch -t 202101010000 last-check
touch -t 202201010000 replaybot/1/*
sh nightly.sh
expect_posts 1
touch -t 202101010000 last-check replaybot/1/*
touch -t 202201010000 replaybot/2/*
sh nightly.sh
expect_posts 2
tail -n 1 posted.jsonl >"$out"
expect_json '.embeds[0].title | startswith("review: ")'

# A stolen run is posted though its original is old, and only once.
mkdir replaybot/stolen
"$TICKTRACE" export replaybot/1/bhop_example.replay |
    sed 's/^# steam_id: .*/# steam_id: 76561197960266999/' >replaybot/stolen/copy.csv
touch -t 202001010000 replaybot/*/*.replay
sh nightly.sh
expect_posts 3
tail -n 1 posted.jsonl >"$out"
expect_json '.embeds[0].fields[-1] | .name == "2 copies of one run" and (.value | contains("copy.csv"))'
sh nightly.sh
expect_posts 3
