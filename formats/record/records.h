/* A server's leaderboard: a CSV, an SQL dump or the timer's SQLite database, known by content. */
#ifndef TICKTRACE_FORMATS_RECORD_RECORDS_H
#define TICKTRACE_FORMATS_RECORD_RECORDS_H

#include "io/stream.h"
#include "model/record.h"

/* Fills `out`, whose arena the caller frees whether or not it succeeds. The file is never written
 * to. Errors name it. */
bool records_read(const char *path, uint64_t max_size, struct records *out, struct error *err);
/* The same for content that is in memory and unpacked. */
bool records_parse(const struct input *in, struct records *out, struct error *err);

#endif
