/* Whole synthetic demos, for command-line tests and to seed fuzzers. */
#ifndef TICKTRACE_TESTS_DEMO_SAMPLES_H
#define TICKTRACE_TESTS_DEMO_SAMPLES_H

#include "tests/support/write_demo.h"

/* The worked case of ticktrace-timing(7), which takes 3.872 s, run by "runner" as entity 1 while
 * "watcher" spectates. A POV demo has every tick, and a SourceTV demo every fourth. */
struct demo_run {
    struct demo_plan plan;
    const char *finish_line;      /* from the server, at the finish; may be NULL */
    const char *typed_line;       /* from "watcher", likewise */
    bool pauses, cheats, damaged; /* each in the middle of the run */
    bool second_level; /* the same run comes first, on a level where none of that happens */
};

void demo_write_run(struct buffer *out, const struct demo_run *run);

/* Replaces `out` with small valid demo number `index`, and returns a file name for it; or NULL
 * when there are no more. */
const char *demo_sample(size_t index, struct buffer *out);

#endif
