/* The times that a run is ranked by: its result's own, or those from timing its frames again under
 * other zones or another start rule. */
#ifndef TICKTRACE_RANK_MEASURE_H
#define TICKTRACE_RANK_MEASURE_H

#include "verify/run_context.h"

struct measure {
    bool is_exact;                         /* by the exact time rather than the official one */
    uint8_t start;                         /* the one start rule of exact times; otherwise unset */
    const struct course_lookup *new_zones; /* or NULL */
    bool lists_every_run;
};

/* In seconds, rounded to the microsecond. All are NAN if the run has no time. */
struct measurement {
    double time, uncertainty;
    double exact_time;   /* with the ticks that the timer cut, since they were played */
    const char *failure; /* why timing it again gave no time; otherwise NULL */
    bool has_new_zones;  /* the new zones include the run's map */
};

/* Rounds exactly as JSON output does, so that saved results rank the same as their replays. */
double to_microseconds(double seconds);

struct measurement measurement_of(const struct result *result);

/* Keeps the settings that verification fitted, except those that the new zones state. Fails only
 * if a file of the new zones cannot be parsed. */
bool measure_run(const struct measure *measure, const struct run_context *context,
                 struct measurement *out, struct error *err);

#endif
