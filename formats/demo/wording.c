#include "formats/demo/wording.h"

#include "base/text.h"

#include <string.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

/* The length of the colour code at `text`, or 0. CS:GO has 16, all of one byte. In the other games,
 * codes 7 and 8 are followed by RRGGBB and RRGGBBAA. */
static size_t colour_length(const char *text, enum demo_engine engine)
{
    const uint8_t code = (uint8_t)*text;
    if (code == 0 || code > 0x10 || code == '\n')
        return 0;
    if (engine == ENGINE_CSGO || code < 7)
        return 1;
    if (code > 8)
        return 0;
    const size_t digits = code == 7 ? 6 : 8;
    return strspn(text + 1, hex_digits) >= digits ? 1 + digits : 1;
}

void add_without_colours(struct buffer *out, const char *text, enum demo_engine engine)
{
    while (*text) {
        const size_t colour = colour_length(text, engine);
        if (colour == 0)
            buffer_char(out, *text++);
        text += colour;
    }
}

/* The engine's placeholders are %s1 to %s4; a bare %s takes the next string. Each string is used
 * once, so that a short message cannot grow into a long one. */
static void fill_in(const char *format, const struct wording *wording, enum demo_engine engine,
                    struct buffer *out)
{
    bool used[WORDING_ARGUMENTS] = {false};
    size_t next = 0;
    while (*format) {
        const size_t colour = colour_length(format, engine);
        if (colour > 0) {
            format += colour;
        } else if (format[0] == '%' && format[1] == 's') {
            const bool numbered = format[2] >= '1' && format[2] < '1' + WORDING_ARGUMENTS;
            const size_t index = numbered ? (size_t)(format[2] - '1') : next++;
            if (index < WORDING_ARGUMENTS && !used[index]) {
                add_without_colours(out, wording->arguments[index], engine);
                used[index] = true;
            }
            format += numbered ? 3 : 2;
        } else {
            buffer_char(out, *format++);
        }
    }
}

/* The translations are in the game's files, so any other key is shown with its strings. */
static bool render_key(const struct wording *wording, enum demo_engine engine, struct buffer *out)
{
    bool has_arguments = false;
    add_without_colours(out, wording->text, engine);
    for (size_t i = 0; i < WORDING_ARGUMENTS; i++) {
        if (wording->arguments[i][0]) {
            buffer_char(out, ' ');
            add_without_colours(out, wording->arguments[i], engine);
            has_arguments = true;
        }
    }
    return has_arguments;
}

bool wording_render(const struct wording *wording, enum demo_engine engine, struct buffer *out)
{
    const char *text = wording->text + colour_length(wording->text, engine);
    const bool one_word = !strpbrk(text, " %");
    if (one_word && strstr(text, "_Chat_")) {
        fill_in("%s1: %s2", wording, engine, out);
        return true;
    }
    if (one_word && strstr(text, "_Name_Change")) {
        fill_in("%s1 changed name to %s2", wording, engine, out);
        return true;
    }
    if (one_word && *text == '#')
        return render_key(wording, engine, out);
    fill_in(wording->text, wording, engine, out);
    return strstr(buffer_text(out), " changed name to ") != NULL;
}

static size_t ipv4_length(const char *text)
{
    const char *at = text;
    for (int32_t part = 0; part < 4; part++) {
        const size_t digits = leading_digits(at);
        if (digits < 1 || digits > 3 || (part < 3 && at[digits] != '.'))
            return 0;
        at += digits + (part < 3);
    }
    return (size_t)(at - text);
}

/* Eight groups, or fewer around "::". A time such as 1:02:03 has neither. */
static size_t ipv6_length(const char *text)
{
    size_t length = 0, colons = 0, groups = 0;
    bool shortened = false;
    for (; colons <= 7; colons++, length++) {
        const size_t digits = strspn(text + length, hex_digits);
        if (digits > 4)
            return 0;
        if (colons > 0 && ipv4_length(text + length) > 0)
            return 0;
        groups += digits > 0;
        length += digits;
        if (text[length] != ':' || colons == 7)
            break;
        shortened = shortened || text[length + 1] == ':';
    }
    return groups == 8 || (shortened && groups >= 2) ? length : 0;
}

const char *without_addresses(const char *text, struct arena *arena)
{
    struct buffer out = {0};
    for (const char *at = text; *at;) {
        size_t length = at > text && is_digit(at[-1]) ? 0 : ipv4_length(at);
        if (length == 0 && (at == text || !strchr(hex_digits, at[-1])))
            length = ipv6_length(at);
        if (length > 0)
            buffer_string(&out, "[address]");
        else
            buffer_char(&out, *at++);
        at += length;
    }
    const char *copy = arena_string(arena, buffer_text(&out));
    buffer_free(&out);
    return copy;
}
