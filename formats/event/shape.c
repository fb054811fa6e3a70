#include "formats/event/shape.h"

#include "base/compiler.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* A word ends at white space or a quotation mark. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    while ((uint8_t)text[length] > ' ' && text[length] != '"')
        length++;
    return length;
}

/* Whether the word may differ from one firing to the next, or be an address: it holds a digit, or
 * is an IPv6 address of letters alone, a link, or user@host. */
static bool is_variable(const char *word, size_t length)
{
    size_t colons = 0;
    for (size_t i = 0; i < length; i++) {
        colons += word[i] == ':';
        if (is_digit(word[i]) || word[i] == '@' || colons > 1 ||
            (word[i] == ':' && word[i + 1] == '/'))
            return true;
    }
    return false;
}

void shape_of(const char *message, struct message_shape *out)
{
    size_t size = 0;
    for (const char *at = message; *at;) {
        size_t length = word_length(at);
        const bool variable = is_variable(at, length);
        length += length == 0;
        const size_t room = sizeof out->text - 1 - size;
        size_t kept = variable ? 1 : length;
        if (kept > room && size > 0)
            break;
        kept = kept < room ? kept : room;
        memcpy(out->text + size, variable ? "#" : at, kept);
        size += kept;
        at += length;
    }
    while (size > 0 && (uint8_t)out->text[size - 1] <= ' ')
        size--;
    memset(out->text + size, 0, sizeof out->text - size);

    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += sizeof hash) {
        uint64_t piece = 0;
        for (size_t j = 0; j < sizeof piece; j++)
            piece |= (uint64_t)(uint8_t)out->text[i + j] << 8 * j;
        hash = (hash ^ piece) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    out->hash = hash | UINT64_C(1) << 63;
}

static bool is_capital(char character)
{
    return character >= 'A' && character <= 'Z';
}

/* Whether the word is one of ordinary prose, and so unlikely to be a host, a path or a secret:
 * small letters after the first, or a short word in capitals, with only brackets and punctuation
 * around it. Punctuation alone is plain too. Letters beyond ASCII count as small ones. */
static bool is_plain_word(const char *word, size_t length)
{
    enum { MAX_LETTERS = 16, MAX_CAPITALS = 8 };
    for (; length > 0 && strchr("([*", *word); length--)
        word++;
    while (length > 0 && strchr(")]*.,:;!?", word[length - 1]))
        length--;
    size_t letters = 0, later_capitals = 0, marks = 0;
    for (size_t i = 0; i < length; i++) {
        const bool is_apostrophe = word[i] == '\'' && i > 0 && i + 1 < length;
        letters += is_letter(word[i]);
        later_capitals += i > 0 && is_capital(word[i]);
        marks += !is_letter(word[i]) && (uint8_t)word[i] < 0x80 && !is_apostrophe;
    }
    if (marks > 0)
        return marks == length;
    return later_capitals == 0 ? letters <= MAX_LETTERS
                               : later_capitals + 1 == letters && letters <= MAX_CAPITALS;
}

size_t plugin_tag_length(const char *message)
{
    static const char *const endings[] = {".smx]", ".amxx]"};
    const size_t length = word_length(message);
    for (size_t i = 0; i < COUNT_OF(endings) && *message == '['; i++) {
        const size_t size = strlen(endings[i]);
        if (length > size && memcmp(message + length - size, endings[i], size) == 0)
            return length;
    }
    return 0;
}

void shape_hide(struct message_shape *shape)
{
    const size_t tag = plugin_tag_length(shape->text);
    snprintf(shape->text + tag, sizeof shape->text - tag, "%s", tag > 0 ? " #" : "#");
}

/* "name:", "name =" and "-n" are followed by a value. */
static bool is_label(const char *word, size_t length)
{
    return word[length - 1] == ':' || word[length - 1] == '=' ||
           (*word == '-' && is_letter(word[length - 1]));
}

void shape_redact(struct message_shape *shape)
{
    size_t size = 0;
    bool is_quoted = false, is_value = false;
    for (const char *at = shape->text; *at;) {
        const size_t length = word_length(at);
        if (length == 0) {
            is_quoted ^= *at == '"';
            shape->text[size++] = *at++;
            continue;
        }
        const bool is_shown = (size == 0 && plugin_tag_length(at) > 0) ||
                              (!is_quoted && !is_value && is_plain_word(at, length));
        is_value = is_label(at, length);
        memmove(shape->text + size, is_shown ? at : "#", is_shown ? length : 1);
        size += is_shown ? length : 1;
        at += length;
    }
    shape->text[size] = '\0';
}

bool message_is_sensitive(const char *message)
{
    static const char *const anywhere[] = {
        "rcon",    "passw",       "passph",   "passcode", "pwd",        "token",
        "secret",  "login",       "apikey",   "authkey",  "credential", "setsteamaccount",
        "webhook", "server_cvar", "authoriz", "bearer"};
    static const char *const words[] = {"pass", "pw", "key", "auth"};
    for (const char *at = message; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(anywhere); i++)
            if ((*at | 0x20) == anywhere[i][0] && starts_with_nocase(at, anywhere[i]))
                return true;
        for (size_t i = 0; i < COUNT_OF(words) && (at == message || !is_letter(at[-1])); i++)
            if ((*at | 0x20) == words[i][0] && starts_with_nocase(at, words[i]) &&
                !is_letter(at[strlen(words[i])]))
                return true;
    }
    return false;
}
