#include "output/chat_text.h"

#include "base/encoding.h"
#include "base/text.h"
#include "output/escape.h"

#include <string.h>

/* Discord's limits are in characters. Ours are in bytes, of which there are never fewer. */
enum {
    MAX_MESSAGE = 1999,
    MAX_EMBED = 6000,
    MAX_FIELDS = 25,
    MAX_TITLE = 256,
    MAX_PROSE = 400,     /* a field may have 1,024, but more and shorter ones say more */
    ROOM_FOR_COUNT = 40, /* the last line, on what was left out */
};

/* Appends one character so that it means nothing to Markdown. A zero-width space parts an @ from
 * what would make it a mention, and a colon from the slashes that would make a link. */
static void add_character(struct buffer *out, const char *text, const char *at, size_t length)
{
    const bool begins_list =
        at == text + leading_digits(text) && strchr("-+.)", *at) && (at[1] == ' ' || at == text);
    if (strchr("\\*_~`|<>[]#&", *at) || begins_list)
        buffer_char(out, '\\');
    buffer_add(out, at, length);
    if (*at == '@' || (*at == ':' && at[1] == '/') ||
        (*at == '.' && at >= text + 3 && starts_with_nocase(at - 3, "www")))
        buffer_string(out, "\xE2\x80\x8B");
}

/* The text as Markdown that shows it, cut with an ellipsis to at most `most` bytes. */
static const char *as_markdown(const char *text, size_t most, struct arena *arena)
{
    static const char ellipsis[] = "\xE2\x80\xA6";
    struct buffer safe = {0};
    struct buffer out = {0};
    escape_terminal(&safe, text);
    text = buffer_text(&safe);
    size_t fitting = 0; /* of `out`, with room for the ellipsis */
    for (size_t at = 0; at < safe.size && out.size <= most;) {
        uint32_t character = 0;
        const size_t length = utf8_next(text + at, safe.size - at, &character);
        add_character(&out, text, text + at, length);
        at += length > 0 ? length : 1;
        fitting = out.size + strlen(ellipsis) <= most ? out.size : fitting;
    }
    if (out.size > most) {
        out.size = fitting;
        buffer_string(&out, ellipsis);
    }
    /* Discord refuses an empty field, and white space inside bold marks undoes them. */
    const struct text kept = text_trim((struct text){buffer_text(&out), out.size});
    const char *markdown = kept.length > 0 ? arena_text(arena, kept.chars, kept.length) : "?";
    buffer_free(&safe);
    buffer_free(&out);
    return markdown;
}

static size_t count_left_out(const struct post_card *card, size_t shown)
{
    const size_t counted = card->fields.count - card->asides;
    return card->left_out + (shown < counted ? counted - shown : 0);
}

void write_markdown(struct buffer *out, const struct post_card *card)
{
    struct arena arena = {0};
    const size_t start = out->size;
    buffer_format(out, "**%s**\n%s\n", as_markdown(card->title, MAX_TITLE, &arena),
                  as_markdown(card->text, MAX_PROSE, &arena));
    size_t shown = 0;
    for (; shown < card->fields.count; shown++) {
        const struct post_field *field = &card->fields.items[shown];
        const char *line = arena_format(&arena, "- **%s** \xE2\x80\x93 %s\n",
                                        as_markdown(field->name, MAX_TITLE, &arena),
                                        as_markdown(field->value, MAX_PROSE, &arena));
        if (out->size - start + strlen(line) > MAX_MESSAGE - ROOM_FOR_COUNT)
            break;
        buffer_string(out, line);
    }
    const size_t left_out = count_left_out(card, shown);
    if (left_out > 0)
        buffer_format(out, "- and %zu more\n", left_out);
    arena_free(&arena);
}

/* Returns the bytes of text that it added. */
static size_t add_member(struct buffer *out, const char *before, const char *markdown)
{
    buffer_string(out, before);
    escape_json(out, markdown);
    return strlen(markdown);
}

void write_discord(struct buffer *out, const struct post_card *card)
{
    static const uint32_t colors[VERDICT_COUNT] = {[VERDICT_CONSISTENT] = 0x2DA160,
                                                   [VERDICT_UNVERIFIABLE] = 0x8A93A3,
                                                   [VERDICT_REVIEW] = 0xE8A33D,
                                                   [VERDICT_MISMATCH] = 0xD8343F,
                                                   [VERDICT_UNREADABLE] = 0x7353C4};
    struct arena arena = {0};
    size_t used =
        add_member(out, "{\"embeds\":[{\"title\":", as_markdown(card->title, MAX_TITLE, &arena));
    used += add_member(out, ",\"description\":", as_markdown(card->text, MAX_PROSE, &arena));
    buffer_format(out, ",\"color\":%u,\"fields\":[", (unsigned)colors[card->verdict]);
    size_t shown = 0;
    for (; shown < card->fields.count && shown < MAX_FIELDS; shown++) {
        const char *name = as_markdown(card->fields.items[shown].name, MAX_TITLE, &arena);
        const char *value = as_markdown(card->fields.items[shown].value, MAX_PROSE, &arena);
        if (used + strlen(name) + strlen(value) > MAX_EMBED - ROOM_FOR_COUNT)
            break;
        used += add_member(out, shown > 0 ? ",{\"name\":" : "{\"name\":", name);
        used += add_member(out, ",\"value\":", value);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    const size_t left_out = count_left_out(card, shown);
    if (left_out > 0)
        buffer_format(out, ",\"footer\":{\"text\":\"and %zu more\"}", left_out);
    buffer_string(out, "}],\"allowed_mentions\":{\"parse\":[]}}\n");
    arena_free(&arena);
}
