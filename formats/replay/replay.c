#include "formats/replay/replay.h"

#include "base/path.h"
#include "formats/replay/formats.h"

/* Formats with a magic number come first, and guesses last. */
static const struct replay_format *const formats[] = {
    &bhoptimer_reader,      &bhoptimer_early_reader, &demo_reader,        &gokz_reader,
    &influx_reader,         &momentum_reader,        &momentum_tv_reader, &surftimer_reader,
    &bhoptimer_text_reader, &frames_csv_reader,      &btimes_reader,
};

const struct replay_format *replay_detect(const struct input *head)
{
    struct input start = *head;
    if (start.size > STREAM_HEAD_BYTES)
        start.size = STREAM_HEAD_BYTES;
    for (size_t i = 0; start.size > 0 && i < COUNT_OF(formats); i++)
        if (formats[i]->detect(&start))
            return formats[i];
    return NULL;
}

bool replay_has_extension(const char *name)
{
    static const char *const extensions[] = {"replay", "rec", "mrf", "momrec", "mtv", "dem", NULL};
    return path_has_extension(name, extensions);
}

/* A time that no run can have would otherwise head a ranking, or overflow a count of ticks. */
static bool check_claims(const struct recording *rec, struct error *err)
{
    for (size_t i = 0; i < rec->claims.count; i++) {
        const double time = rec->claims.items[i].time;
        if (time < 0 || time > 1e9)
            return error_set(err, ERROR_DAMAGED, "the time that it claims, %.9g s, is %s", time,
                             time < 0 ? "negative" : "more than 30 years");
    }
    return true;
}

static bool read_as(const struct replay_format *format, const struct input *in, struct capture *out,
                    struct error *err)
{
    out->format = format->name;
    if (!format->read(in, out, err))
        return error_in_file(err, in->name);
    for (size_t i = 0; i < out->recordings.count; i++) {
        if (!check_claims(&out->recordings.items[i], err))
            return error_in_file(err, in->name);
        recording_infer_ground(&out->recordings.items[i]);
    }
    return true;
}

bool replay_read(const struct input *in, struct capture *out, struct error *err)
{
    capture_reset(out);
    const struct replay_format *format = replay_detect(in);
    if (!format) {
        error_set(err, ERROR_UNKNOWN_FORMAT, "%s",
                  in->size == 0 ? "the file is empty"
                                : "not a known kind of replay or demo, nor a frames CSV with the "
                                  "columns x, y and z");
        return error_in_file(err, in->name);
    }
    return read_as(format, in, out, err);
}

enum streamed replay_read_stream(const char *name, struct stream *stream, struct capture *out,
                                 struct error *err)
{
    const struct input head = {name, stream->head, stream->head_size};
    const struct replay_format *format = replay_detect(&head);
    if (!format || !format->can_stream || stream->depth > 0 || stream->known_size <= head.size)
        return STREAMED_DECLINED;
    capture_reset(out);
    out->stream = stream;
    const bool read = read_as(format, &head, out, err);
    out->stream = NULL;
    if (read)
        return STREAMED_READ;
    return stream->head_used > 0 ? STREAMED_FAILED : STREAMED_DECLINED;
}
