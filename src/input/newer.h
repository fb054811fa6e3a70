/* --newer-than: which files are new enough to be taken. */
#ifndef TICKTRACE_INPUT_NEWER_H
#define TICKTRACE_INPUT_NEWER_H

#include "io/stream.h"

struct file_date {
    int64_t seconds; /* in Unix time */
    int32_t nanoseconds;
};

/* When the file at `text` was last changed; or, if there is no such file, the date that it spells:
 * 2026-03-14, then perhaps a time (21:05 or 21:05:09), then perhaps a zone (Z or +01:00). With no
 * zone it is UTC. */
bool file_date_parse(const char *text, struct file_date *out, struct error *err);

/* Whether it was last changed at `newer_than` or before. Never if that is NULL, or if the stream
 * has no date, as a pipe has none. */
bool is_too_old(const struct stream *stream, const struct file_date *newer_than);

#endif
