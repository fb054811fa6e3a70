/* --where and --fail-on: which results are kept, and which need a look. */
#ifndef TICKTRACE_BATCH_FILTER_H
#define TICKTRACE_BATCH_FILTER_H

#include "base/error.h"
#include "base/memory.h"
#include "model/record.h"

enum filter_key {
    FILTER_MAP,
    FILTER_STYLE,
    FILTER_TRACK,
    FILTER_STAGE,
    FILTER_PLAYER,
    FILTER_VERDICT,
    FILTER_RUN
};

struct condition {
    enum filter_key key;
    const char *text;
    int64_t number;
};

/* A result must meet a condition on every key that has any. All zero keeps everything. */
struct filter {
    LIST(struct condition) conditions;
};

/* What is not known (NULL or negative) meets no condition. */
struct filter_subject {
    const char *map;
    int32_t style, track, stage;
    const struct player *player;
    const char *verdict;
    int64_t run; /* within its file */
};

/* Adds "key=value,key=value". */
bool filter_parse(struct filter *filter, const char *text, struct arena *arena, struct error *err);
bool filter_asks_about(const struct filter *filter, enum filter_key key);
bool filter_keeps(const struct filter *filter, const struct filter_subject *subject);
bool filter_keeps_record(const struct filter *filter, const struct record *record);

/* Adds "verdict,verdict" or "none" to a set, with one bit for each verdict of any command. */
bool verdict_set_parse(uint32_t *set, const char *text, struct arena *arena, struct error *err);
bool verdict_set_has(uint32_t set, const char *verdict);
/* All but `consistent` and `steady`. */
uint32_t default_failing_verdicts(void);

#endif
