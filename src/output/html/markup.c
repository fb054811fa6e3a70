#include "output/html/markup.h"

#include "base/number.h"
#include "output/escape.h"

#include <stdarg.h>
#include <string.h>

/* Writes the colon of each "://" as an entity. The text reads the same, but chat programs and mail
 * filters that scan a page's source find no URL that a player's name put there. */
static void break_addresses(struct buffer *out, size_t start)
{
    static const char colon[] = "&#58;";
    const size_t extra = strlen(colon) - 1;
    for (size_t i = start; i + 2 < out->size && i < start + HTML_MAX_TEXT_BYTES; i++) {
        if (out->bytes[i] != ':' || out->bytes[i + 1] != '/' || out->bytes[i + 2] != '/')
            continue;
        buffer_repeat(out, " ", extra);
        memmove(out->bytes + i + extra, out->bytes + i, out->size - i - extra);
        memcpy(out->bytes + i, colon, extra + 1);
    }
}

/* Cuts the text that begins at `start` to HTML_MAX_TEXT_BYTES, but never in the middle of a UTF-8
 * character or an entity. */
static void cut_short(struct buffer *out, size_t start)
{
    enum { LONGEST_ENTITY = 6 };
    size_t end = start + HTML_MAX_TEXT_BYTES;
    if (out->size <= end)
        return;
    for (size_t back = 1; back < LONGEST_ENTITY; back++)
        if (out->bytes[end - back] == '&') {
            end -= back;
            break;
        }
    while ((out->bytes[end] & 0xC0) == 0x80)
        end--;
    out->size = end;
    buffer_string(out, "&hellip;");
}

static void add_text(struct buffer *out, const char *text)
{
    const size_t start = out->size;
    escape_html(out, text ? text : "");
    break_addresses(out, start);
    cut_short(out, start);
}

void html(struct buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        buffer_add(out, format, (size_t)(mark - format));
        format = mark + 2;
        if (mark[1] == 's') {
            add_text(out, va_arg(arguments, const char *));
        } else if (mark[1] == 'd') {
            buffer_string(out, whole(va_arg(arguments, int)).text);
        } else if (mark[1] == 'z') {
            buffer_string(out, whole((int64_t)va_arg(arguments, size_t)).text);
            format = mark + 3;
        } else if (mark[1] == '.') {
            buffer_string(out, fixed(va_arg(arguments, double), mark[2] - '0').text);
            format = mark + 4;
        } else {
            buffer_char(out, '%');
        }
    }
    va_end(arguments);
    buffer_string(out, format);
}

const char *tone_class(enum tone tone)
{
    static const char *const classes[] = {"plain", "strong", "faint", "good", "warning", "bad"};
    return classes[tone];
}
