/* The valid files from which fuzzing starts. All are generated. */
#ifndef TICKTRACE_TESTS_FUZZ_SEEDS_H
#define TICKTRACE_TESTS_FUZZ_SEEDS_H

#include "io/stream.h"

struct samples {
    struct input *items;
    size_t count, capacity;
};

/* Each has a name of its own. `folder` is for a database that has to be made on disk. */
struct samples all_samples(const char *folder, struct arena *arena);

#endif
