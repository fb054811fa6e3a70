/* Recognising an SQLite database, without SQLite. */
#ifndef TICKTRACE_IO_SQLITE_FILE_H
#define TICKTRACE_IO_SQLITE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the bytes begin as an SQLite database does. */
bool sql_is_database(const uint8_t *bytes, size_t size);
/* 1 for a database with a rollback journal, 2 for one with a write-ahead log, and 0 if the path is
 * not a regular file that holds a database. */
int32_t sqlite_file_version(const char *path);
/* SQLite keeps part of a database in NAME-wal, NAME-shm or NAME-journal. Returns where such a
 * suffix begins in the path, or NULL. */
const char *sqlite_journal_suffix(const char *path);

#endif
