/* A result in words, for any view that a person reads. The text is not yet escaped. */
#ifndef TICKTRACE_OUTPUT_RUN_WORDS_H
#define TICKTRACE_OUTPUT_RUN_WORDS_H

#include "output/number_words.h"
#include "output/screen.h"
#include "verify/result.h"

/* The official time; one that is uncertain by a millisecond or more has "~" and fewer decimals. */
struct digits rebuilt_time_words(const struct result *result);
/* The name, or the Steam ID, or "-". `storage` holds the ID. */
const char *player_words(const struct player *player, struct digits *storage);
/* The player to name in a table: the leaderboard's if it has a name, or else the file's. */
const struct player *listed_player(const struct result *result);
/* "bhop_example, bonus 1, stage 2, style 3 (Low gravity)" */
const char *course_words(const struct result *result, struct arena *arena);
/* "bhoptimer version 9, 451 frames, 100 ticks per second" */
const char *recording_words(const struct result *result, struct arena *arena);
/* The first of the result's warnings and errors, which is the worst; or NULL. */
const struct finding *worst_flag(const struct result *result);
/* The error's message, without the advice on finding zones, which a batch's summary gives once. */
const char *brief_error(const char *message, struct arena *arena);
/* One clause on why the verdict is what it is. */
const char *verdict_reason(const struct result *result);
/* "frame 300, 0:02.900, at 726 0 0", or NULL if the finding has no place. */
const char *place_words(const struct finding *finding, struct arena *arena);
/* How a crossing was found: what happened, and the corner ray. */
const char *crossing_words(const struct crossing *crossing, bool is_start, struct arena *arena);

/* The order in which a moderator wants to see them. */
extern const enum verdict verdicts_worst_first[VERDICT_COUNT];
enum tone verdict_tone(enum verdict verdict);
enum tone severity_tone(enum severity severity);

/* "stage 2", or "end" */
const char *waypoint_words(enum zone_type type, int32_t number, struct arena *arena);
/* "in the air, ducked" */
const char *state_words(const struct frame *frame);

struct line {
    const char *name, *amount, *text;
};

struct lines {
    struct line *items;
    size_t count, capacity;
};

/* The terms that add up to a timed result's time, one on each line. */
struct lines working_lines(const struct result *result, struct arena *arena);
/* What the result rests on: zones, rules, assumptions and skipped checks. They have no amounts. */
struct lines basis_lines(const struct result *result, struct arena *arena);

#endif
