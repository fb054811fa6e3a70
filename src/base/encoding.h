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
/* The start of a text file as terminated ASCII in lower case, for recognising a format without
 * allocating: no byte order mark, UTF-16 narrowed, anything else beyond ASCII a '?'. Returns false
 * if the bytes are plainly not text. */
bool text_preview(const uint8_t *bytes, size_t size, char *out, size_t capacity);

/* The length of the valid UTF-8 sequence at the start of `text`, or 0 if there is none. */
size_t utf8_next(const char *text, size_t length, uint32_t *code_point);
void utf8_add(struct buffer *out, uint32_t code_point);

#endif
