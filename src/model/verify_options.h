/* All that the command line and the server profile say about examining files. Every worker shares
 * the options, and none changes them. */
#ifndef TICKTRACE_MODEL_VERIFY_OPTIONS_H
#define TICKTRACE_MODEL_VERIFY_OPTIONS_H

#include "model/claim.h"
#include "model/course.h"
#include "model/profile.h"
#include "model/rule_set.h"
#include "model/world.h"

/* A command is a choice of stages. A result keeps the choice, so that its views know which of its
 * parts are filled. */
struct stages {
    bool contents;   /* list the header's facts, and every player whether or not there is a run */
    bool time;       /* give the time, from positions and zones alone, or say why there is none */
    bool fit;        /* look for the settings under which the timer's claim holds */
    bool verify;     /* recompute the movement, run every check, and give a verdict */
    bool statistics; /* measure speed, jumps and strafes */
};

#define STAGES_OF_INFO ((struct stages){.contents = true, .statistics = true})
#define STAGES_OF_TIME ((struct stages){.time = true})
#define STAGES_OF_AUDIT ((struct stages){.time = true, .fit = true})
#define STAGES_OF_VERIFY                                                                           \
    ((struct stages){.time = true, .fit = true, .verify = true, .statistics = true})

/* What is not given is NULL, 0 or SETTING_UNSET, except as noted. */
struct verify_options {
    struct stages stages;
    struct course_lookup zones;    /* always given */
    struct world_lookup maps;      /* its `take` is NULL if there are no maps */
    const struct profile *profile; /* always given, though it may be empty */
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
    uint32_t extra_columns; /* to decode, beyond those that the stages need */
    bool wants_evidence;
    bool keeps_bytes; /* of a file, so that evidence can be gathered afterwards */
};

#endif
