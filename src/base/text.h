/* Comparing, trimming and matching words that people typed. */
#ifndef TICKTRACE_BASE_TEXT_H
#define TICKTRACE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A view of characters that something else owns. It is not terminated. */
struct text {
    const char *chars;
    size_t length;
};

/* Without white space, the no-break kind included, at either end. */
struct text text_trim(struct text text);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Of ASCII, in either case. */
static inline bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* How many decimal digits the text begins with. */
size_t leading_digits(const char *text);

/* Letter case is ignored for ASCII only, whatever the locale. */
char ascii_lower(char character);
int32_t compare_nocase(const char *a, const char *b);
bool equal_nocase(const char *a, const char *b);
bool starts_with_nocase(const char *text, const char *prefix);
bool ends_with_nocase(const char *text, const char *suffix);

static inline bool text_equals_nocase(struct text text, const char *word)
{
    return text.length == strlen(word) && starts_with_nocase(text.chars, word);
}

/* Changes the string in place, and returns it. */
static inline char *make_lower_case(char *text)
{
    for (char *at = text; *at; at++)
        *at = ascii_lower(*at);
    return text;
}

/* A word list ends in NULL. The index of `word` in any letter case, or -1. */
int32_t word_index(const char *const *words, const char *word);
/* The word that `wrong` is probably a misspelling of, or NULL. */
const char *nearest_word(const char *const *words, const char *wrong);
/* "did you mean 'a'? Choose from a, b or c", with the guess only if one is near. */
struct advice {
    char text[384];
};
struct advice word_advice(const char *const *words, const char *wrong);

/* Whether all of `text` fits a pattern of literals, * and ?, in any letter case. */
bool glob_matches(const char *pattern, const char *text);

/* "" for one, else "s". */
const char *plural(uint64_t count);

#endif
