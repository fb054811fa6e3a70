#include "output/answer.h"

#include "match/agreement.h"

#include <string.h>

const char *who_words(const struct result *result, struct arena *arena)
{
    const struct player *player = listed_player(result);
    const uint64_t steam_id = result->player.steam_id;
    struct digits storage;
    if (!player->name && player->steam_id == 0 && result->player.entity == 0)
        return NULL;
    const char *words = arena_string(arena, player_words(player, &storage));
    if (player->name && steam_id != 0)
        words = arena_format(arena, "%s (%s)", words, whole((int64_t)steam_id).text);
    return result->player.entity > 0
               ? arena_format(arena, "%s, #%d", words, (int)result->player.entity)
               : words;
}

static const char *with_other_time(const char *words, const char *name, double seconds,
                                   double beside, struct arena *arena)
{
    /* Timers keep times in 32-bit floats, so the last digit or two may differ and mean nothing. */
    if (isnan(seconds) || fabs(seconds - beside) <= time_precision(beside, 0))
        return words;
    return arena_format(arena, "%s; %s %s (%s s)", words, name, time_words(seconds).text,
                        signed_words(seconds - beside, 6).text);
}

const char *times_words(const struct result *result, struct arena *arena)
{
    const double time = result->is_timed ? result->run.time : result->claimed_time;
    if (isnan(time))
        return NULL;
    const char *words = arena_string(arena, rebuilt_time_words(result).text);
    if (!result->is_timed)
        words = arena_format(arena, "%s, as claimed", time_words(time).text);
    else if (shows_in_microseconds(result->run.uncertainty))
        words = arena_format(arena, "%s, give or take %s s", words,
                             fixed(result->run.uncertainty, 6).text);
    words = with_other_time(words, "claimed", result->claimed_time, time, arena);
    return with_other_time(words, "database", result->record ? result->record->time : NAN, time,
                           arena);
}

const char *notes_words(const struct result *result, struct arena *arena)
{
    size_t counts[FINDING_CODE_COUNT] = {0};
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].severity == SEVERITY_NOTE)
            counts[result->findings.items[i].code] += result->findings.items[i].count;
    const char *words = NULL;
    for (size_t code = 0; code < FINDING_CODE_COUNT; code++) {
        if (counts[code] == 0)
            continue;
        words = arena_format(arena, "%s%s%s", words ? words : "", words ? ", " : "",
                             finding_words()[code]);
        if (counts[code] > 1)
            words = arena_format(arena, "%s (%zu)", words, counts[code]);
    }
    return words;
}

const char *outcome_label(enum check_outcome outcome)
{
    return outcome == CHECK_NOT_MADE ? "not checked" : check_outcome_words()[outcome];
}

enum tone outcome_tone(enum check_outcome outcome)
{
    static const enum tone tones[] = {
        [CHECK_NOT_MADE] = TONE_FAINT, [CHECK_PASSED] = TONE_GOOD, [CHECK_FLAGGED] = TONE_BAD};
    return tones[outcome];
}

const char *exception_words(const struct result *result, struct arena *arena)
{
    const struct finding *worst = worst_flag(result);
    if (!worst)
        return brief_error(verdict_reason(result), arena);
    const char *place = worst->frame == UNKNOWN
                            ? ""
                            : arena_format(arena, " on frame %s", whole(worst->frame).text);
    return arena_format(arena, "%s%s: %s", finding_words()[worst->code], place, worst->message);
}
