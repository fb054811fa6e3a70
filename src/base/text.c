#include "base/text.h"

#include <stdio.h>
#include <string.h>

static size_t space_at(const char *chars, size_t length)
{
    if (length >= 1 && (chars[0] == ' ' || (chars[0] >= '\t' && chars[0] <= '\r')))
        return 1;
    return length >= 2 && memcmp(chars, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

struct text text_trim(struct text text)
{
    for (size_t size; (size = space_at(text.chars, text.length)) > 0; text.length -= size)
        text.chars += size;
    while (text.length > 0) {
        if (space_at(text.chars + text.length - 1, 1) == 1)
            text.length -= 1;
        else if (text.length >= 2 && space_at(text.chars + text.length - 2, 2) == 2)
            text.length -= 2;
        else
            break;
    }
    return text;
}

size_t leading_digits(const char *text)
{
    return strspn(text, "0123456789");
}

char ascii_lower(char character)
{
    if (character >= 'A' && character <= 'Z')
        return (char)(character - 'A' + 'a');
    return character;
}

int32_t compare_nocase(const char *a, const char *b)
{
    while (*a && ascii_lower(*a) == ascii_lower(*b)) {
        a++;
        b++;
    }
    return (uint8_t)ascii_lower(*a) - (uint8_t)ascii_lower(*b);
}

bool equal_nocase(const char *a, const char *b)
{
    return compare_nocase(a, b) == 0;
}

bool starts_with_nocase(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (ascii_lower(*text) != ascii_lower(*prefix))
            return false;
    return true;
}

bool ends_with_nocase(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && equal_nocase(text + length - strlen(suffix), suffix);
}

int32_t word_index(const char *const *words, const char *word)
{
    for (int32_t i = 0; words[i]; i++)
        if (equal_nocase(words[i], word))
            return i;
    return -1;
}

enum { MAX_COMPARED_LENGTH = 32 };

/* Counts the insertions, deletions, replacements and swaps of neighbours between two words. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, MAX_COMPARED_LENGTH);
    const size_t columns = strnlen(b, MAX_COMPARED_LENGTH);
    size_t cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t k = 0; k <= columns; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = i + k;
                continue;
            }
            size_t best = cost[i - 1][k - 1] + (ascii_lower(a[i - 1]) != ascii_lower(b[k - 1]));
            if (cost[i - 1][k] + 1 < best)
                best = cost[i - 1][k] + 1;
            if (cost[i][k - 1] + 1 < best)
                best = cost[i][k - 1] + 1;
            if (i > 1 && k > 1 && ascii_lower(a[i - 1]) == ascii_lower(b[k - 2]) &&
                ascii_lower(a[i - 2]) == ascii_lower(b[k - 1]) && cost[i - 2][k - 2] + 1 < best)
                best = cost[i - 2][k - 2] + 1;
            cost[i][k] = best;
        }
    }
    return cost[rows][columns];
}

const char *nearest_word(const char *const *words, const char *wrong)
{
    const char *nearest = NULL;
    size_t least = strlen(wrong) / 2 + 2;
    for (size_t i = 0; words[i]; i++) {
        const size_t distance = edit_distance(words[i], wrong);
        if (distance < least && distance < strlen(words[i])) {
            least = distance;
            nearest = words[i];
        }
    }
    return nearest;
}

struct advice word_advice(const char *const *words, const char *wrong)
{
    const char *nearest = nearest_word(words, wrong);
    struct advice out = {"choose from "};
    if (nearest)
        snprintf(out.text, sizeof out.text, "did you mean '%s'? Choose from ", nearest);
    for (size_t i = 0; words[i]; i++) {
        const size_t used = strlen(out.text);
        const char *joint = words[i + 1] ? ", " : " or ";
        snprintf(out.text + used, sizeof out.text - used, "%s%s", i > 0 ? joint : "", words[i]);
    }
    return out;
}

bool glob_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' || ascii_lower(*pattern) == ascii_lower(*text)) {
            /* A '?' stands for all the bytes of one character. */
            const bool is_any = *pattern++ == '?';
            for (text++; is_any && ((uint8_t)*text & 0xC0) == 0x80;)
                text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
