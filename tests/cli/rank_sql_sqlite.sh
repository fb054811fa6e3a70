# shellcheck shell=bash
# The statements of rank --sql, run on each timer's tables in SQLite.
. "$SOURCE/tests/support/timer_tables.sh"
command -v sqlite3 >/dev/null || skip 'sqlite3 is not installed'

fresh_database() { rm -f live.sq3; }
sql() { sqlite3 -bail live.sq3; }
save_database() { cp live.sq3 board; }
check_every_timer
