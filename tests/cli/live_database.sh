# shellcheck shell=bash
# A timer's database gives what is committed in it, and nothing beside it is changed or created.
. "$SOURCE/tests/support/batch.sh"

command -v sqlite3 >/dev/null || skip 'the sqlite3 program is not installed'
example run.replay --account 1001
table="CREATE TABLE playertimes (map, style, track, auth, time);
    INSERT INTO playertimes VALUES ('bhop_example', 0, 0, 1001, 7.0);"
update='UPDATE playertimes SET time = 5.0'

# expect_time DATABASE SECONDS
expect_time() {
    cksum "$(dirname "$(realpath "$1")")"/* >before
    run 1 verify -f jsonl --records "$1" run.replay
    expect_all 'map(.record.time)' "[$2]"
    expect_all 'map(.verdict)' '["mismatch"]'
    cksum "$(dirname "$(realpath "$1")")"/* >after
    expect_same before after
}

odd='odd %41?#'
on_posix || odd='odd %41#' # Windows allows no ? in a name
mkdir closed copied crashed "$odd" interrupted
sqlite3 closed/db "$table" 'PRAGMA journal_mode = WAL' "$update" \
    '.shell cp closed/db closed/db-wal copied/' '.shell cp closed/* crashed/' >/dev/null
cp copied/* "$odd"
ln -s copied/db link
databases=({closed,copied,crashed,"$odd"}/db)
! on_posix || databases+=(link) # wine does not show a link to a file as one
for database in "${databases[@]}"; do
    expect_time "$database" 5
    folder=$(dirname "$(realpath "$database")")
    chmod -R a-w "$folder"
    expect_time "$database" 5
    chmod -R u+w "$folder"
done

# Without its log, the same file has the earlier time.
mkdir alone
cp copied/db alone
expect_time alone/db 7

# A server has it open, with a write that is not committed.
printf '%q ' "$TICKTRACE" verify -f jsonl --records closed/db -o live.jsonl run.replay >reader.sh
sqlite3 closed/db 'UPDATE playertimes SET time = 6.0' BEGIN "$update" \
    '.shell bash reader.sh || true' >/dev/null 2>&1
[ "$(jq '.record.time == 6' live.jsonl)" = true ] ||
    fail 'the committed time was not read from a database in use'

# A small cache makes SQLite write uncommitted pages to the file.
sqlite3 server "$table" 'PRAGMA cache_size = 1' BEGIN "$update" \
    'CREATE TABLE filler AS SELECT zeroblob(500000)' '.shell cp server server-journal interrupted/'
cksum interrupted/* >before
run 2 verify --records interrupted/server run.replay
expect_err 'interrupted/server: the SQLite database is being written'
cksum interrupted/* >after
expect_same before after

ln -s copied/db-wal log-link
outputs=(copied/db-wal copied/db-journal)
! on_posix || outputs+=(log-link)
for output in "${outputs[@]}"; do
    run 2 verify --records "${databases[-1]}" -o "$output" run.replay
    expect_err 'part of an SQLite database'
done
expect_time "${databases[-1]}" 5
run 0 verify -o run.replay-journal run.replay
