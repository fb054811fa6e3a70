/* One of the two runs of a comparison. It copies the positions and keys that it needs, so the
 * file's capture may be freed. */
#ifndef TICKTRACE_COMPARE_COMPARED_RUN_H
#define TICKTRACE_COMPARE_COMPARED_RUN_H

#include "verify/run_context.h"

/* Where its start, its end and its time come from. */
enum bounds { BOUNDS_ZONES, BOUNDS_CLAIM, BOUNDS_RECORDING };
const char *bounds_word(enum bounds bounds);

struct step {
    double time; /* seconds since the start; the first step's may be negative */
    struct vec3 position;
    bool is_teleport; /* the player was teleported to this position */
};

struct compared_run {
    const struct result *result;
    enum bounds bounds;
    double time;     /* official */
    double duration; /* from the start to the finish, without what the timer cut */
    const struct split_time *splits;
    size_t split_count;
    const struct step *steps; /* at least two */
    size_t step_count, first_frame;
    struct strafes strafes;
    size_t fastest_of; /* how many runs it was picked from as the fastest, or 0 */
};

/* The fastest run that the zones time, or else that is claimed. NULL if there is none. */
const struct run_context *fastest_run(const struct examined_runs *examined);
/* The run with that number, if it can be compared; otherwise NULL. */
const struct run_context *numbered_run(const struct examined_runs *examined, int64_t number);
size_t count_comparable(const struct examined_runs *examined);
/* `context` must come from fastest_run or numbered_run. The steps live in `arena`. */
struct compared_run compared_run_of(const struct run_context *context, struct arena *arena);

/* How a run moves over a stretch of it. What it cannot give is UNKNOWN or NAN. */
struct stretch_figures {
    double seconds; /* that its frames took */
    /* Horizontal, and without teleports: the length of the path in units, and its mean speed. */
    double distance, speed;
    struct strafe_figures strafing;
};

/* From one step to another. Nothing is known if they are out of order, or not both the run's. */
struct stretch_figures measure_stretch(const struct compared_run *run, size_t from, size_t to);

/* The step at or before `time`. */
size_t step_at(const struct compared_run *run, double time);
struct vec3 position_at(const struct compared_run *run, double time);
/* What the timer showed `time` seconds into the recording. That is later than `time` where the
 * timer has cut failed attempts out of the replay but left them on the clock. */
double clock_at(const struct compared_run *run, double time);

#endif
