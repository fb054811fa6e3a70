#include "batch/filter.h"

#include "base/number.h"
#include "base/text.h"
#include "model/claim.h"
#include "model/course.h"

#include <string.h>

/* The word list of every command's verdicts. */
static const char *const *all_verdicts(void)
{
    static const char *const words[] = {"consistent", "steady",       "unverifiable",
                                        "review",     "mismatch",     "unreadable",
                                        "drifting",   "undetermined", NULL};
    return words;
}

/* A trimmed copy of the text up to the separator; `*rest` moves past it, or becomes NULL. */
static const char *take_part(const char **rest, char separator, struct arena *arena)
{
    const char *end = strchr(*rest, separator);
    const struct text part =
        text_trim((struct text){*rest, end ? (size_t)(end - *rest) : strlen(*rest)});
    *rest = end ? end + 1 : NULL;
    return arena_text(arena, part.chars, part.length);
}

static bool check_verdict(const char *word, struct error *err)
{
    return word_index(all_verdicts(), word) >= 0 ||
           error_set(err, ERROR_USAGE, "there is no verdict '%.60s': %s", word,
                     word_advice(all_verdicts(), word).text);
}

static bool parse_condition(const char *text, struct condition *out, struct arena *arena,
                            struct error *err)
{
    static const char *const keys[] = {"map",    "style",   "track", "stage",
                                       "player", "verdict", "run",   NULL};
    const char *key = take_part(&text, '=', arena);
    const int32_t index = word_index(keys, key);
    if (index < 0)
        return error_set(err, ERROR_USAGE, "there is no key '%.60s': %s", key,
                         word_advice(keys, key).text);
    if (!text || !*text)
        return error_set(err, ERROR_USAGE, "write %s=VALUE", key);
    *out = (struct condition){(enum filter_key)index, take_part(&text, ',', arena), 0};
    if (out->key == FILTER_VERDICT)
        return check_verdict(out->text, err);
    return out->key == FILTER_MAP || out->key == FILTER_PLAYER ||
           parse_integer(out->text, 0, INT32_MAX, &out->number) ||
           error_set(err, ERROR_USAGE, "%s takes a whole number, not '%.60s'", key, out->text);
}

bool filter_parse(struct filter *filter, const char *text, struct arena *arena, struct error *err)
{
    while (text)
        if (!parse_condition(take_part(&text, ',', arena), LIST_ADD(arena, &filter->conditions),
                             arena, err))
            return false;
    return true;
}

bool filter_asks_about(const struct filter *filter, enum filter_key key)
{
    for (size_t i = 0; i < filter->conditions.count; i++)
        if (filter->conditions.items[i].key == key)
            return true;
    return false;
}

static bool meets(const struct filter_subject *subject, const struct condition *condition)
{
    switch (condition->key) {
    case FILTER_MAP:
        return subject->map && (glob_matches(condition->text, map_short_name(subject->map)) ||
                                glob_matches(condition->text, subject->map));
    case FILTER_STYLE:
        return subject->style == condition->number;
    case FILTER_TRACK:
        return subject->track == condition->number;
    case FILTER_STAGE:
        return subject->stage == condition->number;
    case FILTER_RUN:
        return subject->run == condition->number;
    case FILTER_PLAYER:
        return subject->player && player_matches(subject->player, condition->text);
    case FILTER_VERDICT:
        return subject->verdict && equal_nocase(subject->verdict, condition->text);
    }
    return false;
}

bool filter_keeps(const struct filter *filter, const struct filter_subject *subject)
{
    uint32_t asked = 0;
    uint32_t met = 0;
    for (size_t i = 0; i < filter->conditions.count; i++) {
        const struct condition *condition = &filter->conditions.items[i];
        asked |= 1U << condition->key;
        met |= (uint32_t)meets(subject, condition) << condition->key;
    }
    return asked == met;
}

bool filter_keeps_record(const struct filter *filter, const struct record *record)
{
    const struct filter_subject subject = {.map = record->map,
                                           .style = record->style,
                                           .track = record->track,
                                           .stage = record->stage > 0 ? record->stage : UNKNOWN,
                                           .player = &record->player,
                                           .run = UNKNOWN};
    return filter_keeps(filter, &subject);
}

static uint32_t verdict_bit(const char *verdict)
{
    const int32_t index = word_index(all_verdicts(), verdict);
    return index < 0 ? 0 : 1U << index;
}

uint32_t default_failing_verdicts(void)
{
    return ~(verdict_bit("consistent") | verdict_bit("steady"));
}

bool verdict_set_parse(uint32_t *set, const char *text, struct arena *arena, struct error *err)
{
    while (text) {
        const char *word = take_part(&text, ',', arena);
        if (!equal_nocase(word, "none") && !check_verdict(word, err))
            return false;
        *set |= verdict_bit(word);
    }
    return true;
}

bool verdict_set_has(uint32_t set, const char *verdict)
{
    return (set & verdict_bit(verdict)) != 0;
}
