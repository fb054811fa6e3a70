#include "platform/windows/win32.h"

#include <iconv.h>
#include <string.h>

static const struct iconv_source {
    const char *name;
    size_t unit_size;
    size_t high_byte; /* its place in a unit of UTF-16 */
} sources[] = {{"UTF-16LE", 2, 1}, {"UTF-16BE", 2, 0}, {"CP1252", 1, 0}};

iconv_t iconv_open(const char *to, const char *from)
{
    for (size_t i = 0; strcmp(to, "UTF-8") == 0 && i < COUNT_OF(sources); i++)
        if (strcmp(from, sources[i].name) == 0)
            return &sources[i];
    return INVALID_HANDLE_VALUE; /* which is -1 */
}

static wchar_t unit_at(iconv_t from, const char *bytes)
{
    if (from->unit_size == 2)
        return (wchar_t)((uint8_t)bytes[from->high_byte] << 8 | (uint8_t)bytes[!from->high_byte]);
    wchar_t unit = 0;
    MultiByteToWideChar(1252, 0, bytes, 1, &unit, 1);
    /* Windows makes control characters of the five bytes that the code page leaves undefined. Half
     * of a pair is refused below, as iconv refuses them. */
    return unit >= 0x80 && unit < 0xA0 ? LOW_SURROGATE_START : unit;
}

size_t iconv(iconv_t from, char **source, size_t *left, char **target, size_t *room)
{
    while (*left >= from->unit_size) {
        wchar_t units[2] = {unit_at(from, *source), 0};
        if (IS_HIGH_SURROGATE(units[0]) && *left >= 4)
            units[1] = unit_at(from, *source + 2);
        const size_t count = units[1] ? 2 : 1;
        const size_t size =
            (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)count, *target,
                                        *room < 4 ? (int)*room : 4, NULL, NULL);
        if (size == 0 || size > *room)
            break;
        *source += count * from->unit_size;
        *left -= count * from->unit_size;
        *target += size;
        *room -= size;
    }
    return *left == 0 ? 0 : (size_t)-1;
}

int iconv_close(iconv_t from)
{
    (void)from;
    return 0;
}
