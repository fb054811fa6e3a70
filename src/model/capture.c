#include "model/capture.h"

void capture_reset(struct capture *capture)
{
    for (size_t i = 0; i < capture->recordings.count; i++) {
        struct buffer *storage = &capture->recordings.items[i].storage;
        if (!capture->spare.bytes)
            capture->spare = *storage;
        else
            buffer_free(storage);
    }
    arena_reset(&capture->arena);
    *capture = (struct capture){.wanted_columns = capture->wanted_columns,
                                .unpack = capture->unpack,
                                .format_version = UNKNOWN,
                                .length_seconds = NAN,
                                .arena = capture->arena,
                                .piece = capture->piece,
                                .spare = capture->spare};
}

void capture_free(struct capture *capture)
{
    capture_reset(capture);
    arena_free(&capture->arena);
    buffer_free(&capture->piece);
    buffer_free(&capture->spare);
}

struct recording *capture_add_recording(struct capture *capture)
{
    struct recording *rec = LIST_ADD(&capture->arena, &capture->recordings);
    rec->track = UNKNOWN;
    rec->stage = UNKNOWN;
    rec->style = UNKNOWN;
    rec->stated_teleports = UNKNOWN;
    rec->storage = capture->spare;
    capture->spare = (struct buffer){0};
    return rec;
}

void capture_add_fact(struct capture *capture, const char *name, const char *value)
{
    if (value && *value)
        *LIST_ADD(&capture->arena, &capture->facts) =
            (struct fact){name, arena_string(&capture->arena, value)};
}
