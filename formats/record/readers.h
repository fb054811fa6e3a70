/* The readers behind records_parse. */
#ifndef TICKTRACE_FORMATS_RECORD_READERS_H
#define TICKTRACE_FORMATS_RECORD_READERS_H

#include "io/stream.h"
#include "model/record.h"

enum { MAX_TRACK_OR_STYLE = 1000000, MAX_RECORD_SECONDS = 1000000000 };

/* Unix seconds, or 0 for NULL and for any other style of date, which must not pass for a late one.
 */
int64_t record_date_of(const char *text);

bool records_of_csv(const struct input *in, struct records *out, struct error *err);
bool records_of_tables(const struct input *in, bool is_dump, struct records *out,
                       struct error *err);

#endif
