/* A run on zones/bhop_example.yaml, with the numbers that a bhoptimer server would store for it.
 * They come from box arithmetic of its own, so src/timing can be tested against them. */
#ifndef TICKTRACE_TESTS_EXAMPLE_H
#define TICKTRACE_TESTS_EXAMPLE_H

#include "tests/support/bot.h"
#include "tests/support/write_bhoptimer.h"

#define EXAMPLE_MAP "bhop_example"

struct example_plan {
    uint64_t seed;
    double interval_seconds;
    double gravity;
    size_t laps;       /* detours in the middle of the course, of about 11 seconds each */
    size_t cut_frames; /* to remove in flight, as a forger would, with the numbers made to agree */
};

/* The run that `make` writes to examples/bhop_example.replay. */
#define EXAMPLE_DEFAULTS                                                                           \
    {                                                                                              \
        .seed = 1, .interval_seconds = 0.01, .gravity = 800                                        \
    }

struct example {
    struct frame_list frames; /* the caller frees `items` */
    size_t start_frame, end_frame;
    double start_fraction, end_fraction;
    double seconds;
    size_t cut_frame; /* the first frame after the cut, or 0 */
};

/* Fails, leaving nothing to free, if the bot misses the end or no flight is as long as the cut. */
bool example_run(const struct example_plan *plan, struct example *out, struct error *err);

/* The header that bhoptimer would give it, in version 9, with no player and style 0. */
struct bhoptimer_header example_header(const struct example *run, double interval_seconds);

#endif
