/* The tokens of an SQL dump. */
#ifndef TICKTRACE_FORMATS_SQL_LEXER_H
#define TICKTRACE_FORMATS_SQL_LEXER_H

#include "base/buffer.h"
#include "base/text.h"

/* Any other token is one character of punctuation, which is its own kind. A word may be
 * a number. */
enum { SQL_END = -1, SQL_WORD = -2, SQL_QUOTED = -3 };

struct sql_lexer {
    struct text text;
    bool backslash_escapes; /* MySQL has them, and SQLite does not */
    int32_t kind;           /* of the current token */
    size_t start, end;
    const char *unclosed; /* what began at `start`, if the text ended inside it */
};

/* Moves to the next token, past any comments. */
void sql_next(struct sql_lexer *lexer);
/* Whether the token is this bare word, in any letter case. */
bool sql_is_word(const struct sql_lexer *lexer, const char *word);
/* Each moves on if the token is the one given. */
bool sql_accept(struct sql_lexer *lexer, int32_t kind);
bool sql_accept_word(struct sql_lexer *lexer, const char *word);
/* Appends the token, without its quotes and escapes. */
void sql_token_text(const struct sql_lexer *lexer, struct buffer *out);

#endif
