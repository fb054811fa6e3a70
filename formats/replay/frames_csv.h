/* Writing the frames CSV, which ticktrace-frames(5) describes. Reading it back gives the same
 * recording. */
#ifndef TICKTRACE_FORMATS_REPLAY_FRAMES_CSV_H
#define TICKTRACE_FORMATS_REPLAY_FRAMES_CSV_H

#include "model/recording.h"

/* Appends the first line, the keys and the header row. */
void frames_csv_write_header(struct buffer *out, const struct recording *rec);
/* Appends the rows of `count` frames from `first`, all of which must exist. */
void frames_csv_write_rows(struct buffer *out, const struct recording *rec, size_t first,
                           size_t count);

#endif
