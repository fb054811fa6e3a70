/* The terms on which files are examined: all that the options and the profile say. They are shared
 * by every worker, and read-only. */
#ifndef TICKTRACE_VERIFY_TERMS_H
#define TICKTRACE_VERIFY_TERMS_H

#include "formats/zone/library.h"
#include "model/profile.h"
#include "timing/rules.h"

enum depth {
    DEPTH_INFO,   /* the header, and statistics */
    DEPTH_TIME,   /* the time, from positions and zones alone */
    DEPTH_VERIFY, /* that against the claim, with settings fitted, and every check */
};

/* What is not given is NULL, 0 or SETTING_UNSET, except as noted. */
struct terms {
    enum depth depth;
    struct zone_library *zones;
    const struct profile *profile; /* never NULL */
    const struct rule_set *rules;
    struct settings settings;

    /* These supply what a file does not say. */
    double interval_seconds;
    const char *map;
    int32_t track, stage; /* or UNKNOWN */
    const char *player;

    double gravity, timescale, air_acceleration;
    double claimed_time, claim_last_digit; /* in place of the file's claim, if the digit is not 0 */
    const struct finish_lines *finish_lines;
    const struct leaderboard *leaderboard;
    bool wants_evidence;
    bool keeps_bytes; /* of a file, so that evidence can be gathered afterwards */
};

static inline const struct rule_set *rules_for(const struct terms *terms,
                                               const struct recording *rec)
{
    return terms->rules ? terms->rules : rule_set_named(rec->rules);
}

#endif
