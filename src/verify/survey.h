/* One pass over a run's frames, for its statistics and for the physics check. */
#ifndef TICKTRACE_VERIFY_SURVEY_H
#define TICKTRACE_VERIFY_SURVEY_H

#include "verify/flight.h"
#include "verify/motion.h"
#include "verify/subject.h"

struct survey {
    struct statistics statistics;
    size_t fitting;           /* predictable frames that land where their inputs put them */
    size_t first_misfit;      /* 0 if there is none */
    LIST(size_t) suspects;    /* frames whose step may span several ticks of flight */
    LIST(struct span) uneven; /* short stretches with one step far longer than their mean */
};

/* How the style moves, from the options and the profile. */
struct style_physics {
    double gravity;
    double interval_seconds; /* of movement: the tick interval times the timescale */
    double air_acceleration; /* 0 if not given */
};

struct style_physics physics_of(const struct subject *subject);
struct air_rules air_rules_of(const struct flight *flight, struct style_physics physics,
                              double rounding);
/* The subject must have a route. */
const struct flight *flight_for(struct subject *subject);
/* The same with every view angle and move input a frame later, as they belong where positions were
 * sampled before the tick's move. The recording must hold both. */
const struct flight *late_flight_for(struct subject *subject);

/* `span` must not be empty, nor hold frame 0. */
struct survey survey_span(const struct flight *flight, struct span span,
                          const struct air_rules *rules, struct arena *arena);
/* Surveys the subject's span section by section, and puts the statistics in its result. */
struct survey survey_run(struct subject *subject, const struct air_rules *rules);

#endif
