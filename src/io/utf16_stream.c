#include "io/utf16_stream.h"

#include "base/encoding.h"

#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct utf16_stream {
    struct stream stream;
    struct stream *source;
    size_t high_byte; /* of a code unit: 0 or 1 */
    uint8_t block[BLOCK_BYTES];
    size_t held; /* bytes of the block that do not make a whole character yet */
    struct buffer text;
    size_t text_used;
};

static uint32_t unit_at(const struct utf16_stream *s, size_t offset)
{
    return (uint32_t)s->block[offset + s->high_byte] << 8 | s->block[offset + 1 - s->high_byte];
}

static void convert(struct utf16_stream *s)
{
    size_t at = 0;
    for (; at + 2 <= s->held; at += 2) {
        uint32_t character = unit_at(s, at);
        const bool leads = character >> 10 == 0xD800 >> 10;
        if (leads && at + 4 > s->held)
            break;
        if (leads && unit_at(s, at + 2) >> 10 == 0xDC00 >> 10) {
            at += 2;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unit_at(s, at) & 0x3FF));
        } else if (character >> 11 == 0xD800 >> 11) {
            character = 0xFFFD;
        }
        utf8_add(&s->text, character);
    }
    s->held -= at;
    memmove(s->block, s->block + at, s->held);
}

static bool pull_utf16(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                       struct error *err)
{
    struct utf16_stream *s = (struct utf16_stream *)stream;
    while (s->text_used == s->text.size) {
        s->text_used = s->text.size = 0;
        if (!stream_read(s->source, s->block + s->held, BLOCK_BYTES - s->held, got, err))
            return false;
        if (*got == 0)
            return true;
        s->held += *got;
        convert(s);
    }
    const size_t waiting = s->text.size - s->text_used;
    *got = waiting < capacity ? waiting : capacity;
    memcpy(to, s->text.bytes + s->text_used, *got);
    s->text_used += *got;
    return true;
}

static void release_utf16(struct stream *stream)
{
    buffer_free(&((struct utf16_stream *)stream)->text);
}

struct stream *stream_as_utf8(struct stream *source)
{
    const bool big = source->head_size >= 2 && memcmp(source->head, "\xFE\xFF", 2) == 0;
    if (!big && (source->head_size < 2 || memcmp(source->head, "\xFF\xFE", 2) != 0))
        return NULL;
    struct utf16_stream *s = stream_new(sizeof *s);
    s->stream.pull = pull_utf16;
    s->stream.release = release_utf16;
    s->source = source;
    s->high_byte = big ? 0 : 1;
    return &s->stream;
}
