/* Speed, jumps, strafes, sync and gain, for a run and for each of its sections. */
#ifndef TICKTRACE_STATS_RUN_STATISTICS_H
#define TICKTRACE_STATS_RUN_STATISTICS_H

#include "movement/movement_pass.h"

/* Counts that the file's columns cannot give are UNKNOWN. Speeds are horizontal, per second. */
struct statistics {
    size_t first_frame, last_frame;
    int64_t speed_samples;
    double start_speed, mean_speed, highest_speed, end_speed;
    int64_t jumps, hops, perfect_hops, strafes;
    int64_t turning_frames, synced_frames;
    int64_t gain_samples;
    double gain;
};

struct section {
    enum zone_type ends_at;
    int32_t number;
    struct statistics statistics;
};

struct run_statistics {
    struct statistics whole;
    LIST(struct section) sections; /* none if no split divides the run */
};

/* The horizontal speed on a frame other than 0. A teleport has no speed of its own, so the step
 * before it stands in; NAN if that is a teleport too. */
double speed_at(const struct frame_index *frames, size_t frame);

/* `pass` must have been made over the same sections. */
struct run_statistics measure_statistics(const struct movement_pass *pass,
                                         const struct run_sections *sections, struct arena *arena);

#endif
