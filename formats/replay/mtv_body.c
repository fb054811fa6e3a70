#include "formats/replay/mtv_body.h"

#include "io/lzma_block.h"
#include "io/stream.h"

enum { COMPRESSION_NONE, COMPRESSION_LZMA, COMPRESSION_ZSTD };

/* A frame takes about 45 bytes, so this is more than 16 hours at 100 ticks a second. */
static const struct size_limit body_limit = {.bytes = 256 * MIB, .name = "for a replay's body"};

/* Far more than any class or property has. It bounds the work of matching names. */
enum { MAX_NAME_BYTES = 255 };

static bool unpack_lzma(struct cursor in, struct buffer *out, struct error *err)
{
    const uint8_t *block = cursor_take(&in, LZMA_HEADER_BYTES);
    if (!block || !cursor_take(&in, load_u32(block + 8)))
        return error_set(err, ERROR_DAMAGED, "the file ends before its LZMA data does");
    const size_t plain_size = load_u32(block + 4);
    if (plain_size > body_limit.bytes)
        return error_set(err, ERROR_LIMIT, "they are larger than the limit of 256 MiB %s",
                         body_limit.name);
    return (memcmp(block, "LZMA", 4) == 0 &&
            lzma_block_unpack(block, LZMA_HEADER_BYTES + (size_t)load_u32(block + 8), plain_size,
                              out)) ||
           error_set(err, ERROR_DAMAGED, "the LZMA data is damaged");
}

static bool unpack_zstd(struct cursor in, const struct capture *capture, struct buffer *out,
                        struct error *err)
{
    if (!capture->unpack)
        return error_set(err, ERROR_UNSUPPORTED, "this build cannot unpack zstd");
    struct stream *stream = stream_over(in.bytes + in.offset, cursor_left(&in));
    const bool unpacked =
        capture->unpack(&stream, err) && stream_read_all(stream, &body_limit, out, err);
    stream_close(stream);
    return unpacked;
}

/* Replaces `in` with a cursor over the plain body. */
static bool unpack(struct cursor *in, struct mtv_body *body, const struct capture *capture,
                   struct error *err)
{
    const uint8_t compression = body->counts.compression;
    if (cursor_left(in) == 0)
        return error_set(err, ERROR_DAMAGED, "the file ends after its statistics");
    if (compression == COMPRESSION_NONE)
        return true;
    if (compression > COMPRESSION_ZSTD)
        return error_set(err, ERROR_UNSUPPORTED, "the method of compression, %d, is not 0, 1 or 2",
                         compression);
    if (!(compression == COMPRESSION_LZMA ? unpack_lzma(*in, &body->unpacked, err)
                                          : unpack_zstd(*in, capture, &body->unpacked, err)))
        return false;
    *in = cursor_over(body->unpacked.bytes, body->unpacked.size);
    return body->unpacked.size > 0 || error_set(err, ERROR_DAMAGED, "the body is empty");
}

static void read_2025_events(struct cursor *in, struct mtv_body *body)
{
    enum { KIND_START_OR_FINISH = 0, TIMER_RUNNING = 2, TIMER_FINISHED = 3 };
    for (uint32_t left = cursor_u32(in); left > 0 && !in->overrun; left--) {
        const uint32_t tick = cursor_u32(in);
        const uint16_t kind = cursor_u16(in);
        cursor_u8(in); /* the track's number */
        const uint8_t state = cursor_u8(in);
        cursor_take(in, 10); /* the clock, and the numbers of the stage and checkpoint */
        if (kind == KIND_START_OR_FINISH && state == TIMER_RUNNING)
            body->start_tick = tick;
        else if (kind == KIND_START_OR_FINISH && state == TIMER_FINISHED)
            body->finish_tick = tick;
    }
}

static void read_current_events(struct cursor *in, struct mtv_body *body)
{
    enum { KIND_START, KIND_FINISH, KIND_SPLIT };
    for (uint32_t left = cursor_u16(in); left > 0 && !in->overrun; left--) {
        const uint32_t tick = cursor_u32(in);
        const uint8_t kind = cursor_u8(in);
        if (kind == KIND_START)
            body->start_tick = tick;
        else if (kind == KIND_FINISH)
            body->finish_tick = tick;
        else if (kind == KIND_SPLIT)
            cursor_take(in, 2); /* the numbers of the stage and checkpoint */
    }
}

/* A terminated name, in place. One that is too long counts as running out of bytes. */
static const char *take_name(struct cursor *in)
{
    const size_t left = cursor_left(in);
    const size_t length = strnlen((const char *)in->bytes + in->offset, left);
    const uint8_t *name = cursor_take(in, (length <= MAX_NAME_BYTES ? length : left) + 1);
    return name ? (const char *)name : "";
}

static void read_class(struct cursor *in, struct mtv_body *body)
{
    struct mtv_class *class = arena_new(&body->arena, 1, sizeof *class);
    body->classes[cursor_u8(in)] = class;
    class->name = take_name(in);
    class->role = mtv_role_of(class->name);
    class->layout = body->layout;
    class->index_bits = body->counts.index_bits;
    for (uint32_t left = cursor_u8(in); left > 0 && !in->overrun; left--)
        mtv_add_property(class, take_name(in), &body->arena);
}

static struct cursor take_section(struct cursor *in, uint64_t size)
{
    const uint8_t *bytes = cursor_take(in, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
    return cursor_over(bytes, bytes ? (size_t)size : 0);
}

/* Returns whether the sections of this layout end on the last byte. */
static bool read_sections(struct cursor in, enum mtv_layout layout, struct mtv_body *body)
{
    const struct mtv_counts *counts = &body->counts;
    const bool is_2025 = layout == MTV_LAYOUT_2025;
    body->layout = layout;
    body->start_tick = body->finish_tick = UNKNOWN;
    memset((void *)body->classes, 0, sizeof body->classes);
    if (is_2025)
        read_2025_events(&in, body);
    else
        read_current_events(&in, body);
    for (size_t i = 0; i < counts->classes; i++)
        read_class(&in, body);
    for (size_t i = 0; i < counts->temp_entity_classes; i++) {
        cursor_u8(&in);
        take_name(&in);
    }
    for (size_t i = 0; i < counts->sounds; i++) {
        cursor_take(&in, is_2025 ? 2 : 0);
        take_name(&in);
    }
    if (is_2025)
        take_section(&in, cursor_u32(&in)); /* the descriptions of game events */
    body->baselines = take_section(&in, cursor_u32(&in));
    body->index = take_section(&in, (uint64_t)counts->keyframes * MTV_INDEX_ENTRY_BYTES);
    body->keyframes = take_section(&in, cursor_u32(&in));
    body->frames = take_section(&in, cursor_u32(&in));
    return !in.overrun && cursor_left(&in) == 0;
}

bool mtv_body_open(struct mtv_body *body, struct cursor in, const struct mtv_counts *counts,
                   const struct capture *capture, struct error *err)
{
    *body = (struct mtv_body){.counts = *counts};
    if (!unpack(&in, body, capture, err))
        return false;
    if (!read_sections(in, MTV_LAYOUT_2025, body) && !read_sections(in, MTV_LAYOUT_CURRENT, body))
        return error_set(err, ERROR_UNSUPPORTED,
                         "the body has neither of the two known layouts, so it is damaged or from "
                         "another build of Momentum");
    return (counts->index_bits >= 1 && counts->index_bits <= 32) ||
           error_set(err, ERROR_DAMAGED,
                     "the width of a property's number, %d, is not from 1 to 32",
                     counts->index_bits);
}

void mtv_body_close(struct mtv_body *body)
{
    buffer_free(&body->unpacked);
    arena_free(&body->arena);
}
