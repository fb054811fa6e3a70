#include "input/item.h"

#include "formats/replay/replay.h"
#include "platform/os.h"

struct input item_head(const struct item *item)
{
    if (!item->stream)
        return (struct input){item->name, (const uint8_t *)"", 0};
    return (struct input){item->name, item->stream->head, item->stream->head_size};
}

bool item_read(const struct item *item, struct input *out)
{
    struct buffer *content = &item->workspace->content;
    *out = (struct input){.name = item->name};
    if (!item->stream || !stream_read_all(item->stream, item->limit, content, item->error))
        return error_in_file(item->error, item->name);
    *out = (struct input){item->name, content->bytes, content->size};
    return true;
}

bool item_may_be_skipped(const struct item *item)
{
    return item->was_found && !replay_has_extension(item->name);
}

bool is_not_replay(const struct item *item)
{
    if (!item_may_be_skipped(item))
        return false;
    /* What could not be looked into may have been a replay, unless it is simply not there. */
    struct file_status status;
    struct error ignored;
    if (!item->stream)
        return item->error->code == ERROR_IO && !os_file_status(item->name, &status, &ignored);
    const struct input head = item_head(item);
    return !replay_detect(&head);
}

bool item_read_capture(const struct item *item, uint32_t wanted_columns, bool keeps_bytes,
                       struct input *out)
{
    struct capture *capture = &item->workspace->capture;
    capture->wanted_columns = wanted_columns;
    capture_reset(capture);
    *out = item_head(item);
    if (item->stream && !keeps_bytes && item->stream->known_size <= item->limit->bytes) {
        item->limit->before_growing(item->limit->context, item->stream->known_size);
        const enum streamed outcome =
            replay_read_stream(item->name, item->stream, capture, item->error);
        if (outcome != STREAMED_DECLINED)
            return outcome == STREAMED_READ;
        capture_reset(capture);
    }
    if (item->stream && !replay_detect(out)) {
        /* Its head is enough to refuse it, but being past the limit is the first thing to say. */
        if (!stream_read_all(item->stream, item->limit, NULL, item->error))
            return error_in_file(item->error, item->name);
    } else if (!item_read(item, out)) {
        return false;
    }
    return replay_read(out, capture, item->error);
}

void workspace_free(struct workspace *workspace)
{
    buffer_free(&workspace->content);
    capture_free(&workspace->capture);
    arena_free(&workspace->scratch);
}
