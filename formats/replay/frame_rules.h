/* What holds for the frames of every replay format. */
#ifndef TICKTRACE_FORMATS_REPLAY_FRAME_RULES_H
#define TICKTRACE_FORMATS_REPLAY_FRAME_RULES_H

#include "base/cursor.h"
#include "model/capture.h"

/* Fails with the coordinate that is unusable. `offset` is where the frame's position is stored. */
bool check_position(const struct frame *frame, size_t index, size_t offset, struct error *err);
/* Checks the position as above, makes the angles and moves usable, and appends the frame. */
bool add_frame(struct recording *rec, struct frame *frame, size_t offset, struct error *err);

/* Of the columns that a file has, those to decode. */
uint32_t choose_columns(const struct capture *out, uint32_t available);
/* Records a difference between the header's count and the file's size: missing frames make the
 * recording truncated, and extra bytes become a fact for `info`. */
void note_size_difference(struct capture *out, struct recording *rec, size_t stated, size_t present,
                          size_t bytes_left);
/* How many of the stated frames of this size the rest of `in` holds, with any difference noted as
 * above. */
size_t frames_present(const struct cursor *in, size_t frame_size, size_t stated,
                      struct capture *out, struct recording *rec);

#endif
