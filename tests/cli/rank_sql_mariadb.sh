# shellcheck shell=bash
# The statements of rank --sql, made from MariaDB's own dumps and run on it. The server is this
# test's own: it has no network, and its data and its socket are in the test's folder.
. "$SOURCE/tests/support/timer_tables.sh"
PATH=$PATH:/usr/sbin
command -v mariadbd >/dev/null || skip 'MariaDB is not installed'

mkdir data
own=(--no-defaults --socket="$scratch/socket")
# With no tables of accounts there is nothing to install first.
mariadbd "${own[@]}" --datadir="$scratch/data" --tmpdir="$scratch" --user="$(id -un)" --skip-networking \
    --skip-grant-tables --innodb-log-file-size=4M --innodb-buffer-pool-size=16M \
    --innodb-flush-log-at-trx-commit=0 --character-set-server=utf8mb4 >server.log 2>&1 &
server=$!
trap 'kill -9 $server 2>/dev/null; wait $server 2>/dev/null || true; rm -rf "$scratch"' EXIT
until mariadb "${own[@]}" -e 'SELECT 1' >/dev/null 2>&1; do
    kill -0 $server 2>/dev/null || fail "the server did not start: $(tail server.log)"
    [ $SECONDS -lt 120 ] || fail "the server does not answer: $(tail server.log)"
    sleep 0.1
done

fresh_database() { mariadb "${own[@]}" -e 'DROP DATABASE IF EXISTS timer; CREATE DATABASE timer'; }
sql() { mariadb "${own[@]}" --batch --skip-column-names timer; }
save_database() { mariadb-dump "${own[@]}" timer >board; }
check_every_timer
