#include "io/keyvalues.h"

#include "base/encoding.h"
#include "io/tree_limits.h"

#include <string.h>

enum token { TOKEN_END, TOKEN_WORD, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_UNCLOSED };

struct scanner {
    struct text text;
    size_t start, end; /* of the latest token */
    struct text word;
    struct place place;
    size_t nodes;
    struct arena *arena;
};

static size_t skip_blanks(struct text text, size_t at)
{
    for (bool in_comment = false; at < text.length; at++) {
        const char character = text.chars[at];
        if (character == '/' && at + 1 < text.length && text.chars[at + 1] == '/')
            in_comment = true;
        else if (character == '\n' || character == '\r')
            in_comment = false;
        else if (!in_comment && (uint8_t)character > ' ')
            break;
    }
    return at;
}

/* A backslash escapes nothing: maps hold paths that end in one. */
static enum token next_token(struct scanner *in)
{
    in->start = skip_blanks(in->text, in->end);
    const char *at = in->text.chars + in->start;
    const size_t left = in->text.length - in->start;
    in->end = in->start + (left > 0);
    if (left == 0)
        return TOKEN_END;
    if (*at == '{' || *at == '}')
        return *at == '{' ? TOKEN_OPEN : TOKEN_CLOSE;
    if (*at == '"') {
        const char *closing = memchr(at + 1, '"', left - 1);
        if (!closing)
            return TOKEN_UNCLOSED;
        in->word = (struct text){at + 1, (size_t)(closing - at - 1)};
        in->end += in->word.length + 1;
        return TOKEN_WORD;
    }
    size_t length = 1;
    while (length < left && (uint8_t)at[length] > ' ' && !strchr("\"{}", at[length]) &&
           skip_blanks((struct text){at + length, left - length < 2 ? 1 : 2}, 0) == 0)
        length++;
    in->word = (struct text){at, length};
    in->end = in->start + length;
    return TOKEN_WORD;
}

static struct place token_place(struct scanner *in)
{
    place_move(&in->place, in->text.chars, in->start);
    return in->place;
}

static bool fail(struct scanner *in, enum token token, const char *problem, struct error *err)
{
    const struct place place = token_place(in);
    return error_line(err, place.line, place.column, "%s",
                      token == TOKEN_UNCLOSED ? "this quotation mark is never closed" : problem);
}

static const char *copy_word(const struct scanner *in)
{
    const struct text word = text_trim(in->word);
    return arena_text(in->arena, word.chars, word.length);
}

static bool read_block(struct scanner *in, struct keyvalue *block, size_t depth, struct error *err)
{
    const struct keyvalue **link = &block->first;
    enum token token = next_token(in);
    for (; token == TOKEN_WORD || token == TOKEN_OPEN; token = next_token(in)) {
        if (!tree_check_limits(depth, ++in->nodes, token_place(in), err))
            return false;
        struct keyvalue *member = arena_new(in->arena, 1, sizeof *member);
        *member = (struct keyvalue){.key = "", .line = token_place(in).line};
        *link = member;
        link = &member->next;
        if (token == TOKEN_WORD) {
            member->key = copy_word(in);
            token = next_token(in);
        }
        if (token == TOKEN_WORD)
            member->value = copy_word(in);
        else if (token != TOKEN_OPEN)
            return fail(in, token, "the key before this has no value", err);
        else if (!tree_check_limits(depth + 1, in->nodes, token_place(in), err) ||
                 !read_block(in, member, depth + 1, err))
            return false;
    }
    if (depth == 0)
        return token == TOKEN_END || fail(in, token, "this } closes nothing", err);
    return token == TOKEN_CLOSE || fail(in, token, "the file is cut short: a } is missing", err);
}

bool keyvalues_read(const struct input *in, struct arena *arena, struct keyvalue *root,
                    struct error *err)
{
    *root = (struct keyvalue){.key = "", .line = 1};
    struct scanner scanner = {.arena = arena};
    struct buffer storage = {0};
    const bool read = text_decode(in->bytes, in->size, &storage, &scanner.text, err) &&
                      read_block(&scanner, root, 0, err);
    buffer_free(&storage);
    return read;
}

bool keyvalues_begin_with(const char *text, const char *key)
{
    struct scanner in = {.text = {text, strlen(text)}};
    return next_token(&in) == TOKEN_WORD && text_equals_nocase(in.word, key) &&
           next_token(&in) == TOKEN_OPEN;
}

const struct keyvalue *keyvalue_find(const struct keyvalue *block, const char *key)
{
    const struct keyvalue *member = block ? block->first : NULL;
    while (member && !equal_nocase(member->key, key))
        member = member->next;
    return member;
}

const char *keyvalue_text(const struct keyvalue *block, const char *key)
{
    const struct keyvalue *member = keyvalue_find(block, key);
    return member ? member->value : NULL;
}

const struct keyvalue *keyvalue_members(const struct keyvalue *block, const char *key)
{
    const struct keyvalue *member = keyvalue_find(block, key);
    return member ? member->first : NULL;
}
