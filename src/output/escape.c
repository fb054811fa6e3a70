#include "output/escape.h"

#include "base/encoding.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* Control characters, and Unicode's direction marks and line separators, with which a player's name
 * could reorder or break the text around it. */
static bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x61C ||
           character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Terminal columns, roughly: none for a combining accent, and two for East Asian scripts,
 * full-width forms and emoji. */
static size_t width_of(uint32_t character)
{
    if (character >= 0x300 && character <= 0x36F)
        return 0;
    const bool wide = (character >= 0x2E80 && character <= 0xD7A3) ||
                      (character >= 0xFF01 && character <= 0xFF60) || character >= 0x1F300;
    return wide ? 2 : 1;
}

/* Copies `text`, handing control characters and those in `special` to `replace`. Invalid UTF-8
 * becomes U+FFFD. Returns the width in columns. */
static size_t rewrite(struct buffer *out, const char *text, const char *special,
                      void (*replace)(struct buffer *, uint32_t))
{
    size_t width = 0;
    for (size_t left = strlen(text); left > 0;) {
        size_t size = 0;
        for (const size_t limit = strcspn(text, special); size < limit; size++)
            if (text[size] < ' ' || text[size] > '~')
                break;
        buffer_add(out, text, size);
        width += size;
        text += size;
        left -= size;
        /* What follows is taken one character at a time, up to and including the next special. */
        for (bool met_special = false; left > 0 && !met_special; text += size, left -= size) {
            uint32_t character = 0;
            size = utf8_next(text, left, &character);
            if (size == 0) {
                character = REPLACEMENT_CHARACTER;
                size = 1;
            }
            met_special = character < 0x80 && strchr(special, (int)character);
            if (met_special || is_control(character))
                replace(out, character);
            else
                utf8_add(out, character);
            width += width_of(character);
        }
    }
    return width;
}

static void replace_for_json(struct buffer *out, uint32_t character)
{
    if (is_control(character))
        buffer_format(out, "\\u%04x", (unsigned)character);
    else
        buffer_format(out, "\\%c", (char)character);
}

void escape_json(struct buffer *out, const char *text)
{
    buffer_char(out, '"');
    rewrite(out, text, "\"\\", replace_for_json);
    buffer_char(out, '"');
}

static void replace_control(struct buffer *out, uint32_t character)
{
    const bool is_space = character == '\t' || character == '\n' || character == '\r';
    utf8_add(out, is_space ? ' ' : REPLACEMENT_CHARACTER);
}

static void replace_for_csv(struct buffer *out, uint32_t character)
{
    if (character == '"')
        buffer_string(out, "\"\"");
    else
        replace_control(out, character);
}

void escape_csv(struct buffer *out, const char *text)
{
    /* Semicolons are quoted too, since they separate cells where the comma is a decimal mark. */
    const bool quoted = strpbrk(text, ",;\"") != NULL;
    const char first = text[strspn(text, " \t\r\n")];
    if (quoted)
        buffer_char(out, '"');
    if (first && strchr("=+-@", first))
        buffer_char(out, '\'');
    rewrite(out, text, "\"", replace_for_csv);
    if (quoted)
        buffer_char(out, '"');
}

static void replace_for_html(struct buffer *out, uint32_t character)
{
    if (is_control(character))
        replace_control(out, character);
    else if (character == '<' || character == '>')
        buffer_string(out, character == '<' ? "&lt;" : "&gt;");
    else if (character == '\'')
        buffer_string(out, "&#39;");
    else
        buffer_string(out, character == '&' ? "&amp;" : "&quot;");
}

void escape_html(struct buffer *out, const char *text)
{
    rewrite(out, text, "<>&\"'", replace_for_html);
}

size_t escape_terminal(struct buffer *out, const char *text)
{
    return rewrite(out, text, "", replace_control);
}
