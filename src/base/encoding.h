/* Text files as people save them, and UTF-8. */
#ifndef TICKTRACE_BASE_ENCODING_H
#define TICKTRACE_BASE_ENCODING_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

/* A text file as valid UTF-8 without a byte order mark. UTF-16 is converted, and a byte that is not
 * UTF-8 is taken as Windows-1252. `out` points into `bytes` or into `storage`. Line ends stay. */
bool text_decode(const uint8_t *bytes, size_t size, struct buffer *storage, struct text *out,
                 struct error *err);
/* The start of a text file as terminated ASCII in lower case, for recognising a format. There is no
 * byte order mark, and anything beyond ASCII is a '?'. Returns false at a zero character, which
 * shows that the bytes are not text. */
bool text_preview(const uint8_t *bytes, size_t size, char *out, size_t capacity);

/* "UTF-16LE" or "UTF-16BE" if a file that begins with these bytes is UTF-16, and otherwise NULL. */
const char *text_utf16_kind(const uint8_t *bytes, size_t size);
/* Appends one block of such a file to `out` as UTF-8, with U+FFFD for damage. Returns the number of
 * bytes at the end, 0 to 3, that must be given again at the start of the next block. */
size_t text_from_utf16(const char *kind, const uint8_t *bytes, size_t size, struct buffer *out);

/* The length of the valid UTF-8 sequence at the start of `text`, or 0 if there is none. */
size_t utf8_next(const char *text, size_t length, uint32_t *code_point);
void utf8_add(struct buffer *out, uint32_t code_point);

#endif
