/* The readers behind records_parse. */
#ifndef TICKTRACE_FORMATS_RECORD_READERS_H
#define TICKTRACE_FORMATS_RECORD_READERS_H

#include "base/stream.h"
#include "model/record.h"

enum { MOST_TRACK_OR_STYLE = 1000000, LONGEST_RECORD_SECONDS = 1000000000 };

bool records_of_csv(const struct input *in, struct records *out, struct error *err);
bool records_of_tables(const struct input *in, bool is_dump, struct records *out,
                       struct error *err);

#endif
