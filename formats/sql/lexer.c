#include "formats/sql/lexer.h"

#include "base/text.h"

#include <string.h>

static char char_at(const struct sql_lexer *lexer, size_t offset)
{
    if (offset >= lexer->text.length)
        return '\0';
    return lexer->text.chars[offset];
}

static bool is_word_char(char character)
{
    return is_digit(character) || is_letter(character) || (uint8_t)character >= 0x80 ||
           character == '_';
}

static size_t skip_block_comment(struct sql_lexer *lexer, size_t start)
{
    for (size_t at = start + 2; at + 1 < lexer->text.length; at++)
        if (lexer->text.chars[at] == '*' && lexer->text.chars[at + 1] == '/')
            return at + 2;
    lexer->unclosed = "comment";
    return start;
}

static size_t skip_blanks(struct sql_lexer *lexer, size_t at)
{
    while (at < lexer->text.length && !lexer->unclosed) {
        const char character = lexer->text.chars[at];
        if ((uint8_t)character <= ' ') {
            at++;
        } else if (character == '#' || (character == '-' && char_at(lexer, at + 1) == '-')) {
            while (at < lexer->text.length && lexer->text.chars[at] != '\n' &&
                   lexer->text.chars[at] != '\r')
                at++;
        } else if (character == '/' && char_at(lexer, at + 1) == '*') {
            at = skip_block_comment(lexer, at);
        } else {
            break;
        }
    }
    return at;
}

static bool has_escapes(const struct sql_lexer *lexer)
{
    const char quote = lexer->text.chars[lexer->start];
    return lexer->backslash_escapes && (quote == '\'' || quote == '"');
}

static void read_quoted(struct sql_lexer *lexer, char closing)
{
    const bool escapes = has_escapes(lexer);
    for (size_t at = lexer->start + 1; at < lexer->text.length; at++) {
        const char character = lexer->text.chars[at];
        if (character == closing && char_at(lexer, at + 1) != closing) {
            lexer->kind = SQL_QUOTED;
            lexer->end = at + 1;
            return;
        }
        at += character == closing || (character == '\\' && escapes);
    }
    lexer->unclosed = "quoted text";
}

static void read_word(struct sql_lexer *lexer, bool is_number)
{
    size_t at = lexer->start + 1;
    for (; at < lexer->text.length; at++) {
        const char character = lexer->text.chars[at];
        if (is_word_char(character) || (is_number && character == '.'))
            continue;
        if (!is_number || (character != '-' && character != '+') ||
            ascii_lower(lexer->text.chars[at - 1]) != 'e')
            break;
    }
    lexer->kind = SQL_WORD;
    lexer->end = at;
}

void sql_next(struct sql_lexer *lexer)
{
    lexer->kind = SQL_END;
    if (lexer->unclosed)
        return;
    lexer->start = skip_blanks(lexer, lexer->end);
    lexer->end = lexer->start;
    if (lexer->unclosed || lexer->start == lexer->text.length)
        return;
    const char first = lexer->text.chars[lexer->start];
    size_t digit = lexer->start + (first == '-' || first == '+');
    digit += char_at(lexer, digit) == '.';
    const bool is_number = is_digit(char_at(lexer, digit));
    if (is_number || is_word_char(first)) {
        read_word(lexer, is_number);
    } else if (first == '\'' || first == '"' || first == '`') {
        read_quoted(lexer, first);
    } else if (first == '[') {
        read_quoted(lexer, ']');
    } else {
        lexer->kind = (uint8_t)first;
        lexer->end++;
    }
}

bool sql_is_word(const struct sql_lexer *lexer, const char *word)
{
    const struct text token = {lexer->text.chars + lexer->start, lexer->end - lexer->start};
    return lexer->kind == SQL_WORD && text_equals_nocase(token, word);
}

bool sql_accept(struct sql_lexer *lexer, int32_t kind)
{
    if (lexer->kind != kind)
        return false;
    sql_next(lexer);
    return true;
}

bool sql_accept_word(struct sql_lexer *lexer, const char *word)
{
    return sql_is_word(lexer, word) && sql_accept(lexer, SQL_WORD);
}

static char unescaped(char letter)
{
    static const char letters[] = "nrtbZ0";
    static const char meanings[] = "\n\r\t\b\x1A "; /* a zero would end the text */
    const char *found = memchr(letters, letter, sizeof letters - 1);
    if (!found)
        return letter;
    return meanings[found - letters];
}

void sql_token_text(const struct sql_lexer *lexer, struct buffer *out)
{
    const char *chars = lexer->text.chars;
    if (lexer->kind != SQL_QUOTED) {
        buffer_add(out, chars + lexer->start, lexer->end - lexer->start);
        return;
    }
    const bool escapes = has_escapes(lexer);
    for (size_t at = lexer->start + 1; at + 1 < lexer->end; at++) {
        char character = chars[at];
        if (character == '\\' && escapes)
            character = unescaped(chars[++at]);
        else if (character == chars[lexer->end - 1])
            at++;
        buffer_char(out, character);
    }
}
