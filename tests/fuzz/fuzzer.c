/* libFuzzer's way in. `fuzzer --target=NAME [OPTION]... [PATH]...` works in the current folder, and
 * writes the target's seeds to seeds/ there. Without a target it lists them. */
#include "tests/fuzz/extremes.h"
#include "tests/fuzz/targets.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* libFuzzer passes no context. */
static const struct target *target;
static struct bench bench;

static void save_seeds(void)
{
    struct error err = {0};
    require(os_make_folder("seeds", &err), "the seeds have a folder", err.message);
    for (size_t i = 0; i < bench.samples.count; i++) {
        struct input seed = bench.samples.items[i];
        if (!target_has_seed(target, seed.name))
            continue;
        seed.name = arena_format(&bench.scratch, "seeds/%s", seed.name);
        bench_save(&bench, &seed);
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    static const char option[] = "--target=";
    if (*count < 2) {
        for (size_t i = 0; target_at(i); i++)
            puts(target_at(i)->name);
        exit(0);
    }
    const char *first = (*arguments)[1];
    if (strncmp(first, option, strlen(option)) == 0)
        target = target_named(first + strlen(option));
    if (!target) {
        fprintf(stderr, "fuzzer: '%s' names no target; without arguments, it lists them\n", first);
        exit(2);
    }
    bench_open(&bench, ".");
    save_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target_run(target, &bench, bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned int seed)
{
    uint64_t state = seed;
    return random_below(&state, 4) == 0 ? put_extreme(bytes, size, capacity, &state)
                                        : LLVMFuzzerMutate(bytes, size, capacity);
}
/* NOLINTEND(readability-identifier-naming,readability-non-const-parameter) */
