#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

size_t utf8_next(const char *text, size_t length, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t first = length > 0 ? (uint8_t)text[0] : 0xFF;
    *code_point = first;
    if (first < 0x80)
        return 1;
    const size_t size = 2 + (size_t)(first >= 0xE0) + (size_t)(first >= 0xF0);
    if (first < 0xC2 || first > 0xF4 || size > length)
        return 0;
    uint32_t value = first & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3F);
    }
    if (value < least[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return size;
}

void utf8_add(struct buffer *out, uint32_t code_point)
{
    static const uint8_t marks[] = {0, 0xC0, 0xE0, 0xF0};
    const uint32_t extra = (uint32_t)(code_point >= 0x80) + (uint32_t)(code_point >= 0x800) +
                           (uint32_t)(code_point >= 0x10000);
    buffer_char(out, (char)(marks[extra] | code_point >> 6 * extra));
    for (uint32_t i = extra; i-- > 0;)
        buffer_char(out, (char)(0x80 | (code_point >> 6 * i & 0x3F)));
}

const char *text_utf16_kind(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && bytes[0] + bytes[1] == 0xFE + 0xFF)
        return bytes[0] == 0xFF ? "UTF-16LE" : "UTF-16BE";
    /* Without a byte order mark, UTF-16 shows itself by starting with ASCII, as all of our formats
     * do: every other byte is zero. */
    if (size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1])
        return bytes[0] ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

static struct text without_byte_order_mark(const uint8_t *bytes, size_t size)
{
    const size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (struct text){size > 0 ? (const char *)bytes + mark : "", size - mark};
}

/* The program's one use of iconv. Appends UTF-8 to `out` up to the first thing that is no character
 * in the encoding `from`, and returns how many bytes are left. */
static size_t convert(const char *from, const uint8_t *bytes, size_t size, struct buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", from);
    if ((intptr_t)converter == -1)
        return size;
    if (buffer_reserve(out, size + size / 2 + 4)) {
        /* iconv only reads its input, though its prototype does not say so. */
        char *source = NULL;
        memcpy(&source, &bytes, sizeof source);
        char *target = (char *)out->bytes + out->size;
        size_t room = out->capacity - out->size;
        iconv(converter, &source, &size, &target, &room);
        out->size = out->capacity - room;
    }
    iconv_close(converter);
    return size;
}

size_t text_from_utf16(const char *kind, const uint8_t *bytes, size_t size, struct buffer *out)
{
    /* A character takes at most four bytes, so with fewer left it may only be incomplete. */
    size_t left = convert(kind, bytes, size, out);
    while (left >= 4) {
        utf8_add(out, 0xFFFD);
        left = convert(kind, bytes + size - left + 2, left - 2, out);
    }
    return left;
}

/* How many bytes at the start are valid UTF-8. ASCII is passed over eight bytes at a time. */
static size_t valid_prefix(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at < size) {
        uint64_t eight = UINT64_MAX;
        if (size - at >= sizeof eight)
            memcpy(&eight, bytes + at, sizeof eight);
        uint32_t code_point = 0;
        const size_t step = (eight & UINT64_C(0x8080808080808080)) == 0
                                ? sizeof eight
                                : utf8_next((const char *)bytes + at, size - at, &code_point);
        if (step == 0)
            break;
        at += step;
    }
    return at;
}

static void mend_stray_bytes(const uint8_t *bytes, size_t size, struct buffer *out)
{
    /* Windows-1252 is Latin-1 except in these 32 places. */
    uint32_t special[32] = {0};
    for (size_t i = 0; i < COUNT_OF(special); i++) {
        const uint8_t byte = (uint8_t)(0x80 + i);
        out->size = 0;
        special[i] = 0xFFFD;
        if (convert("CP1252", &byte, 1, out) == 0)
            utf8_next((const char *)out->bytes, out->size, &special[i]);
    }
    out->size = 0;
    for (size_t at = 0; at < size; at++) {
        const size_t valid = valid_prefix(bytes + at, size - at);
        buffer_add(out, bytes + at, valid);
        at += valid;
        if (at < size)
            utf8_add(out, bytes[at] < 0xA0 ? special[bytes[at] & 31] : bytes[at]);
    }
}

bool text_decode(const uint8_t *bytes, size_t size, struct buffer *storage, struct text *out,
                 struct error *err)
{
    const char *utf16 = text_utf16_kind(bytes, size);
    storage->size = 0;
    if (utf16) {
        const size_t left = convert(utf16, bytes, size, storage);
        *out = without_byte_order_mark(storage->bytes, storage->size);
        return left == 0 || error_at(err, size - left, "the UTF-16 text is cut or damaged");
    }
    *out = without_byte_order_mark(bytes, size);
    if (valid_prefix(bytes, size) < size) {
        mend_stray_bytes((const uint8_t *)out->chars, out->length, storage);
        *out = (struct text){(const char *)storage->bytes, storage->size};
    }
    return true;
}

bool text_preview(const uint8_t *bytes, size_t size, char *out, size_t capacity)
{
    struct buffer storage = {0};
    const char *utf16 = text_utf16_kind(bytes, size);
    if (utf16)
        text_from_utf16(utf16, bytes, size / 2 < capacity ? size : 2 * capacity, &storage);
    const struct text text =
        without_byte_order_mark(utf16 ? storage.bytes : bytes, utf16 ? storage.size : size);
    size_t length = 0;
    bool is_text = true;
    for (size_t i = 0; is_text && i < text.length && length + 1 < capacity; i++) {
        const uint8_t byte = (uint8_t)text.chars[i];
        is_text = byte != 0;
        if (!utf16 || (byte & 0xC0) != 0x80) /* the preview must not outgrow the file's head */
            out[length++] = ascii_lower((char)(byte < 0x80 ? byte : '?'));
    }
    out[length] = '\0';
    buffer_free(&storage);
    return is_text;
}
