/* Every file that holds frames, read into a capture. */
#ifndef TICKTRACE_FORMATS_REPLAY_H
#define TICKTRACE_FORMATS_REPLAY_H

#include "base/stream.h"
#include "model/capture.h"

struct replay_format {
    const char *name;
    /* Whether the input looks like this format. It is given no more than the first
     * STREAM_HEAD_BYTES. Cheap, and allocates nothing. */
    bool (*detect)(const struct input *head);
    /* Fills `out`, which is empty and has `format` set to `name`. On failure `err` names the field
     * and its place, and whatever was put in the first recording's header is still shown. */
    bool (*read)(const struct input *in, struct capture *out, struct error *err);
};

/* The format of a file that begins with `head`, or NULL. */
const struct replay_format *replay_detect(const struct input *head);
/* Whether the name promises a replay, so that failing to read it is worth reporting. */
bool replay_has_extension(const char *name);
/* Resets `out`, then detects and reads. Errors name the file. */
bool replay_read(const struct input *in, struct capture *out, struct error *err);

#endif
