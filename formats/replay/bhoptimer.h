/* What bhoptimer's reader shares with those of its early forms and its surf fork. */
#ifndef TICKTRACE_FORMATS_REPLAY_BHOPTIMER_H
#define TICKTRACE_FORMATS_REPLAY_BHOPTIMER_H

#include "base/cursor.h"
#include "model/capture.h"

/* Consumes the line "NUMBER:{SHAVITREPLAYFORMAT}" + `tag`, if the file begins with it. */
bool bhoptimer_first_line(struct cursor *in, const char *tag, int64_t *number);
/* The map, track and style in "STYLE/MAP_TRACK.replay". */
void bhoptimer_read_path(const char *path, struct capture *out, struct recording *rec);

/* For both of these, `in` is just past the two fractions, where the two layouts begin to differ. */
bool bhoptimer_is_surf(struct cursor in, int32_t version, size_t frame_count);
/* Reads the rest of a fork's file into `rec`, which has its claim already. */
bool bhoptimer_read_surf(struct cursor *in, size_t frame_count, struct capture *out,
                         struct recording *rec, struct error *err);

#endif
