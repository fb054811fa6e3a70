/* One small valid file in every replay layout, for tests and as seeds for fuzzers. */
#ifndef TICKTRACE_TESTS_REPLAY_SAMPLES_H
#define TICKTRACE_TESTS_REPLAY_SAMPLES_H

#include "tests/support/put.h"
#include "tests/support/write_bhoptimer.h"
#include "tests/support/write_replays.h"

/* The samples hold one run on "bhop_sample" at 100 ticks per second, where the layout allows. */
enum { SAMPLE_FRAMES = 21, SAMPLE_START = 3, SAMPLE_END = 17, SAMPLE_ACCOUNT = 1001 };

/* The samples in turn, each with a file name of its own, and then one whose name is NULL. */
struct input replay_sample(size_t index, struct arena *arena);
/* The same by name; the name is NULL if there is none. */
struct input replay_sample_named(const char *name, struct arena *arena);

/* What the samples are made from. Any number of frames can be had, all different. */
struct frame sample_frame(size_t index);
struct frame *sample_frames(size_t count, struct arena *arena);
struct bhoptimer_header sample_bhoptimer_header(int32_t version, bool surf);
struct replay_header sample_header(void);

#endif
