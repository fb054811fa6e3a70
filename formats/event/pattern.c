#include "formats/event/pattern.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/events.h"

#include <math.h>
#include <string.h>

enum { REGEX_FLAGS = REG_EXTENDED | REG_NOSUB };

static bool check_expression(const char *expression, struct error *err)
{
    regex_t regex;
    const int code = regcomp(&regex, expression, REGEX_FLAGS);
    if (code == 0) {
        regfree(&regex);
        return true;
    }
    char reason[128];
    regerror(code, &regex, reason, sizeof reason);
    return error_set(err, ERROR_USAGE, "'%.200s' is not a POSIX extended regular expression: %s",
                     expression, reason);
}

/* The closing bracket of a list such as []a[:digit:]]. */
static const char *list_end(const char *at)
{
    at += at[1] == '^' ? 2 : 1;
    for (at += *at == ']'; *at != ']'; at++)
        if (at[0] == '[' && strchr(":.=", at[1]))
            at = strstr(at + 2, (const char[]){at[1], ']', '\0'}) + 1;
    return at;
}

/* The POSIX form of one of Perl's escapes, or NULL. */
static const char *posix_for(char letter, bool in_list)
{
    static const struct {
        char letter;
        const char *alone, *in_list;
    } escapes[] = {{'d', "[0-9]", "0-9"},
                   {'D', "[^0-9]", NULL},
                   {'s', "[[:space:]]", "[:space:]"},
                   {'S', "[^[:space:]]", NULL},
                   {'w', "[[:alnum:]_]", "[:alnum:]_"},
                   {'W', "[^[:alnum:]_]", NULL},
                   {'t', "\t", "\t"},
                   {'b', "\\b", NULL},
                   {'B', "\\B", NULL}};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (escapes[i].letter == letter)
            return in_list ? escapes[i].in_list : escapes[i].alone;
    return NULL;
}

/* Rewrites Perl's escapes, such as \d, in POSIX form, and refuses other escaped letters: the C
 * library would take one for the letter itself, and silently match nothing. The expression must be
 * valid. */
static bool translate_escapes(const char *at, struct buffer *out, struct error *err)
{
    for (const char *end_of_list = at; *at; at++) {
        const bool in_list = at < end_of_list;
        if (*at == '\\' && is_letter(at[1])) {
            const char *posix = posix_for(*++at, in_list);
            if (!posix)
                return error_set(
                    err, ERROR_USAGE,
                    "\\%c means nothing %s: write the character itself, or a list such as [a-z]",
                    *at, in_list ? "between brackets" : "in a POSIX regular expression");
            buffer_string(out, posix);
            continue;
        }
        if (*at == '[' && !in_list)
            end_of_list = list_end(at);
        else if (*at == '\\' && (!in_list || at[1] == '\\'))
            buffer_char(out, *at++);
        buffer_char(out, *at);
    }
    return true;
}

static bool read_expression(const char *text, const char **expression, struct arena *arena,
                            struct error *err)
{
    struct buffer posix = {0};
    const bool usable = check_expression(text, err) && translate_escapes(text, &posix, err) &&
                        check_expression(buffer_text(&posix), err);
    *expression = usable ? arena_string(arena, buffer_text(&posix)) : NULL;
    buffer_free(&posix);
    return usable;
}

bool event_patterns_add(struct event_patterns *patterns, const char *text, struct arena *arena,
                        struct error *err)
{
    const char *equals = strchr(text, '=');
    const char *colon = equals ? strchr(equals, ':') : NULL;
    if (!colon || equals == text || !colon[1])
        return error_set(err, ERROR_USAGE,
                         "'%.200s' is not NAME=INTERVAL:REGEX, such as 'advert=60:Visit our forum'",
                         text);
    struct event_pattern pattern = {arena_text(arena, text, (size_t)(equals - text)), NAN, NULL};
    const size_t digits = (size_t)(colon - equals - 1);
    if (digits > 0 && !(parse_number(equals + 1, digits, &pattern.interval_seconds) &&
                        timer_interval_is_plausible(pattern.interval_seconds)))
        return error_set(err, ERROR_USAGE,
                         "the interval in '%.200s' is not from 0.0001 to 100000000 seconds", text);
    for (size_t i = 0; i < patterns->all.count; i++)
        if (strcmp(patterns->all.items[i].name, pattern.name) == 0)
            return error_set(err, ERROR_USAGE, "two timers are named '%.200s'", pattern.name);
    if (!read_expression(colon + 1, &pattern.expression, arena, err))
        return false;
    *LIST_ADD(arena, &patterns->all) = pattern;
    return true;
}

/* Moves past one element of a valid expression. Returns the character that it stands for, or 0. */
static char next_element(const char **at, int32_t *depth)
{
    const char first = *(*at)++;
    if (first == '\\') {
        const char escaped = *(*at)++;
        if (strchr("\\.[](){}*+?|^$/\"", escaped))
            return escaped;
    } else if (first == '[') {
        *at = list_end(*at - 1) + 1;
    } else if (first == '{') {
        *at += strcspn(*at, "}");
    } else if (first == '(') {
        ++*depth;
    } else if (first == ')') {
        *depth -= *depth > 0;
    } else if (!strchr(".}*+?|^$", first)) {
        return first;
    }
    return 0;
}

/* Finds text that every match must hold: the longest row of plain characters that is outside any
 * group and not repeated or optional. An expression with alternatives has none. */
static void find_literal(const char *at, char *best, size_t capacity)
{
    char row[sizeof((struct matcher *)NULL)->literal];
    size_t length = 0;
    for (int32_t depth = 0; *at;) {
        if (*at == '|' && depth == 0) {
            *best = '\0';
            return;
        }
        const char plain = next_element(&at, &depth);
        if (!plain || depth > 0 || (*at && strchr("*+?{", *at)))
            length = 0;
        else if (length + 1 < capacity)
            row[length++] = plain;
        if (length > strlen(best)) {
            memcpy(best, row, length);
            best[length] = '\0';
        }
    }
}

void matcher_open(struct matcher *matcher, const struct event_pattern *pattern)
{
    if (regcomp(&matcher->regex, pattern->expression, REGEX_FLAGS) != 0)
        memory_exhausted();
    matcher->has_anchor = strchr(pattern->expression, '^') != NULL;
    matcher->literal[0] = '\0';
    /* TRE, unlike glibc, accepts (?i), after which a match may be in other letters. */
    if (!strstr(pattern->expression, "(?i"))
        find_literal(pattern->expression, matcher->literal, sizeof matcher->literal);
}

bool matcher_matches(const struct matcher *matcher, const char *line, const char *message)
{
    return strstr(line, matcher->literal) &&
           ((matcher->has_anchor && regexec(&matcher->regex, message, 0, NULL, 0) == 0) ||
            regexec(&matcher->regex, line, 0, NULL, 0) == 0);
}

void matcher_close(struct matcher *matcher)
{
    regfree(&matcher->regex);
}
