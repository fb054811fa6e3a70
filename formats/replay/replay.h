/* Every file that holds frames, read into a capture. */
#ifndef TICKTRACE_FORMATS_REPLAY_H
#define TICKTRACE_FORMATS_REPLAY_H

#include "io/stream.h"
#include "model/capture.h"

struct replay_format {
    const char *name;
    /* Whether the input looks like this format. It is given no more than the first
     * STREAM_HEAD_BYTES. Cheap, and allocates nothing. */
    bool (*detect)(const struct input *head);
    /* Fills `out`, which is empty and has `format` set to `name`. On failure `err` names the field
     * and its place, and whatever was put in the first recording's header is still shown. */
    bool (*read)(const struct input *in, struct capture *out, struct error *err);
    /* Whether `read` can work from a file's head and the capture's `stream`. It may still decline,
     * by failing before it reads from the stream. */
    bool can_stream;
};

/* The format of a file that begins with `head`, or NULL. */
const struct replay_format *replay_detect(const struct input *head);
/* Whether the name has a replay's extension. In a folder, such a file is reported if it cannot be
 * read, where any other is passed over. */
bool replay_has_extension(const char *name);
/* Resets `out`, then detects and reads. Errors name the file. */
bool replay_read(const struct input *in, struct capture *out, struct error *err);

enum streamed { STREAMED_READ, STREAMED_FAILED, STREAMED_DECLINED };

/* The same for a plain file that has been peeked at, decoding it piece by piece while each is still
 * in the processor's cache. If the format declines, the stream is untouched. */
enum streamed replay_read_stream(const char *name, struct stream *stream, struct capture *out,
                                 struct error *err);

#endif
