/* All that is known of one run. It holds no frames, and outlives its file's capture. */
#ifndef TICKTRACE_VERIFY_RESULT_H
#define TICKTRACE_VERIFY_RESULT_H

#include "match/choice.h"
#include "model/capture.h"
#include "model/category.h"
#include "model/record.h"
#include "movement/variables.h"
#include "stats/inputs.h"
#include "stats/route_shape.h"
#include "stats/run_statistics.h"
#include "verify/finding.h"

/* From best to worst. */
enum verdict {
    VERDICT_CONSISTENT,
    VERDICT_UNVERIFIABLE,
    VERDICT_REVIEW,
    VERDICT_MISMATCH,
    VERDICT_UNREADABLE,
    VERDICT_COUNT,
};

/* An assumption that was made, or a check that was skipped. */
struct remark {
    const char *code, *message;
};

struct remarks {
    struct remark *items;
    size_t count, capacity;
};

struct split_time {
    enum zone_type type;
    int32_t number;
    const char *name; /* or NULL */
    int64_t frame;    /* or UNKNOWN */
    double time, exact_time;
};

/* What the physics check measured. NAN for a part that was skipped. */
struct flight_report {
    int64_t frames;
    double share; /* of them that land where their inputs put them */
    double gravity, expected_gravity;
};

/* How the run's steps were classed. */
struct movement_report {
    size_t counts[STEP_CLASS_COUNT];
    int64_t reproduced; /* steps that the map's geometry gives exactly; UNKNOWN without a map */
    struct variable_value variables[VARIABLE_COUNT];
    int32_t key_lag, view_lag;
    uint32_t evidence; /* as in struct movement_steps */
};

/* The kinds of check, in the order in which an answer lists them. */
enum check_kind {
    CHECK_TIME,
    CHECK_HEADER,
    CHECK_MOVEMENT,
    CHECK_TELEPORTS,
    CHECK_MAP,
    CHECK_INPUTS,
    CHECK_STYLE,
    CHECK_LEADERBOARD,
    CHECK_KIND_COUNT
};
enum check_outcome { CHECK_NOT_MADE, CHECK_PASSED, CHECK_FLAGGED };

struct check_line {
    enum check_outcome outcome;
    const char *detail; /* a few words; for a check that was not made, what it would take */
};

struct evidence_frame {
    size_t index;
    struct frame frame;
};

struct evidence {
    struct digest file_sha256, zones_fingerprint; /* the second is empty without zones */
    uint32_t columns;                             /* that the frames have */
    LIST(struct evidence_frame) frames;           /* around each crossing */
};

/* Unknown numbers are UNKNOWN or NAN, and unknown strings NULL. */
struct result {
    struct stages stages;
    const char *file;
    int32_t number; /* of the run within the file, from 1 */
    const char *format;
    int32_t format_version;
    const char *map;
    int32_t track, stage, style;
    const char *style_name;
    struct category category;
    struct player player;
    double interval_seconds;
    int64_t frames;
    double length_seconds; /* of the recording */
    double claimed_time;
    LIST(struct fact) facts;
    LIST(struct split_time) claimed_splits;
    struct stored_statistics stored;

    const struct rule_set *rules;
    const char *zones;
    struct choice settings[SETTING_COUNT];
    bool is_timed;
    struct run run; /* if it is timed */
    int64_t cut_ticks;
    LIST(struct split_time) splits;
    uint64_t route_hash; /* 0 if there are no frames */
    struct route_shape route_shape;
    struct remarks assumptions, skipped;
    enum error_code error; /* ERROR_NONE if there is none */
    const char *error_message;

    enum verdict verdict;
    LIST(struct finding) findings; /* the worst first, then by frame */
    const struct statistics *statistics;
    LIST(struct section) sections;
    const struct input_figures *inputs; /* NULL unless the file records the keys and the view */
    struct flight_report flight;
    const struct movement_report *movement; /* NULL if the steps could not be simulated */
    const struct record *record;            /* its row of the leaderboard */
    struct placing placing;                 /* its place is UNKNOWN without a leaderboard */
    /* One of each kind; NULL unless the run was verified just now. */
    const struct check_line *checks;
    bool is_trigger_confirmed; /* the timer's stored fractions fit only the trigger mode in use */
    const struct evidence *evidence;
};

/* Word lists, indexed by verdict and by source. */
const char *const *verdict_words(void);
const char *const *source_words(void);

/* A result in which only the file's name is known. */
struct result *result_new(const char *file, struct stages stages, struct arena *arena);
/* Keeps the first error. Its message is made to name the file. */
void result_fail(struct result *result, const struct error *err, struct arena *arena);
/* The error's message without the name of the result's own file. */
const char *error_words(const struct result *result);
/* Whether the error is that the file could not be read at all. */
bool result_is_unreadable(const struct result *result);
/* Whether the file was read, and the options fit it, so that the stages could run. */
bool was_examined(const struct result *result);
/* The claimed time, or without a claim the rebuilt one. NAN if there is neither. */
double claimed_or_rebuilt_time(const struct result *result);
/* NULL if the result has no finding with this code. */
const struct finding *first_finding(const struct result *result, enum finding_code code);
/* Whether the assumption is still open. A trigger mode that the file confirms is not. */
bool is_open_assumption(const struct result *result, const struct remark *assumption);
/* The first verdict that applies. */
enum verdict result_verdict(const struct result *result);

#endif
