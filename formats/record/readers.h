/* The readers behind records_parse. */
#ifndef TICKTRACE_FORMATS_RECORD_READERS_H
#define TICKTRACE_FORMATS_RECORD_READERS_H

#include "io/stream.h"
#include "model/record.h"

enum { MAX_TRACK_OR_STYLE = 1000000, MAX_RECORD_SECONDS = 1000000000 };

/* Timers leave -1 or 0 in a row until the player has finished, and a faulty one may store anything.
 * A row whose time fails this test is skipped and counted. */
static inline bool is_record_time(double seconds)
{
    return seconds > 0 && seconds <= MAX_RECORD_SECONDS;
}

/* Adds the note "skipped COUNT rows REASON", unless the count is 0. */
void note_skipped_rows(struct records *out, size_t count, const char *reason);
extern const char without_a_time[]; /* the reason that goes with is_record_time */

/* Unix seconds, or 0 for NULL and for any other style of date, which must not pass for a late one.
 */
int64_t record_date_of(const char *text);
/* A count of jumps or strafes, or -1 for NULL and for anything else. */
int32_t record_count_of(const char *text);

/* Fills `record`, whose `table` is set, from the cells of its row and of the rows that it refers
 * to. They must live as long as `arena`. Errors leave the place to the caller. */
bool record_of_cells(const struct record_cells *cells, struct record *record, struct arena *arena,
                     struct error *err);

bool records_of_csv(const struct input *in, struct records *out, struct error *err);
bool records_of_tables(const struct input *in, bool is_dump, struct records *out,
                       struct error *err);

#endif
