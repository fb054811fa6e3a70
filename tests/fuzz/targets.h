/* One fuzz target for each parser. tests/fuzz/README.md describes them. */
#ifndef TICKTRACE_TESTS_FUZZ_TARGETS_H
#define TICKTRACE_TESTS_FUZZ_TARGETS_H

#include "tests/fuzz/bench.h"

struct target {
    const char *name;
    /* Does to the input what the commands would. Returns whether the input was accepted. */
    bool (*run)(struct bench *bench, const struct input *in);
    const char *file_name; /* that the input is given */
    const char *seeds[4];  /* patterns for the names of samples */
};

/* The targets in turn, and then NULL. */
const struct target *target_at(size_t index);
/* NULL if there is none. */
const struct target *target_named(const char *name);
bool target_has_seed(const struct target *target, const char *sample_name);
bool target_run(const struct target *target, struct bench *bench, const uint8_t *bytes,
                size_t size);

#endif
