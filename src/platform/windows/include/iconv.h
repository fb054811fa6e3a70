/* Windows has no iconv, and Debian has none for it. This is as much of one as base/encoding.c uses:
 * to UTF-8, from UTF-16LE, UTF-16BE or CP1252, with room for all of the result. */
#ifndef TICKTRACE_PLATFORM_WINDOWS_INCLUDE_ICONV_H
#define TICKTRACE_PLATFORM_WINDOWS_INCLUDE_ICONV_H

#include <stddef.h>

typedef const struct iconv_source *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t from, char **source, size_t *left, char **target, size_t *room);
int iconv_close(iconv_t from);

#endif
