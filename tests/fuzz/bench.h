/* What every fuzz target works with: a folder, a course, and the means to examine a recording. */
#ifndef TICKTRACE_TESTS_FUZZ_BENCH_H
#define TICKTRACE_TESTS_FUZZ_BENCH_H

#include "formats/demo/finish_line.h"
#include "formats/zone/library.h"
#include "io/stream.h"
#include "model/capture.h"
#include "model/verify_options.h"
#include "tests/fuzz/seeds.h"

struct bench {
    const char *folder, *course_path;
    struct zone_library *zones; /* one course, which the replay samples run through */
    struct finish_lines finish_lines;
    struct profile no_profile;
    struct samples samples;
    struct capture capture;
    struct arena lasting;
    struct arena scratch; /* emptied after each input */
};

/* Ends the program, as a sanitizer would, for a promise of the product that does not hold. */
_Noreturn void break_promise(const char *promise, const char *detail);

static inline void require(bool holds, const char *promise, const char *detail)
{
    if (!holds)
        break_promise(promise, detail);
}

/* A refusal has a code and a message, which names the file. */
void require_explained(const struct error *err, const char *file);

/* `folder` must exist. Files are left in it. */
void bench_open(struct bench *bench, const char *folder);
void bench_close(struct bench *bench);

/* The sample with that name, which must exist. */
struct input bench_sample(const struct bench *bench, const char *name);
/* Writes the input to the folder under its name, and returns the path. */
const char *bench_save(struct bench *bench, const struct input *in);

/* Those of `verify` with the bench's course. */
struct verify_options bench_options(const struct bench *bench);
/* Reads a replay, examines it and shows the results in every view. Whichever map it names stands
 * for `map`, or with NULL for the bench's course. Returns whether it could be read. */
bool bench_examine(struct bench *bench, const struct input *replay, struct verify_options options,
                   const char *map);
/* Compares its fastest run with a sample's, each way round, and shows that in every view. */
void bench_compare(struct bench *bench, const struct input *replay);

#endif
