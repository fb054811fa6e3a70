/* Recordings, courses and whole examinations for tests. Everything lives until the test ends. */
#ifndef TICKTRACE_TESTS_SCENARIO_H
#define TICKTRACE_TESTS_SCENARIO_H

#include "io/stream.h"
#include "tests/support/write_bhoptimer.h"
#include "verify/result.h"

#include <check.h>

void use_scenario_fixture(TCase *tests);
struct arena *scenario_arena(void);

/* A recording with ground and duck flags, and whatever `columns` adds. */
struct recording *recording_of(const struct frame *frames, size_t count, double interval_seconds,
                               uint32_t columns);
/* `count` frames on the ground, walking by `step` from `from`. */
struct frame *walk(struct vec3 from, struct vec3 step, size_t count);
const struct course *course_of(const struct zone *zones, size_t count);

/* A replay to change and write again. */
struct replay_copy {
    struct bhoptimer_header header;
    struct frame *frames;
    size_t count;
};

/* From a bhoptimer replay of version 9. */
struct replay_copy replay_copy_of(struct input file);
/* The project's example run, on zones/bhop_example.yaml. */
struct replay_copy example_copy(uint64_t seed, double gravity);
/* The worked case: a walk along x at 2.5 units a tick, timed from frame 16 to frame 404. */
struct replay_copy worked_copy(int32_t version);
/* Sets the time to what the header's counts and fractions give, as a careful forger would. */
void mend_time(struct replay_copy *copy);
void remove_frames(struct replay_copy *copy, size_t first, size_t count);
/* Plays the run `factor` times as fast, with the header mended. */
void resample(struct replay_copy *copy, double factor);
struct input written(const struct replay_copy *copy);

/* The options of a plain `verify`, with the zones at this path, or none for NULL. */
struct verify_options options_with_zones(const char *zones_path);
/* The same with the two zones of the worked case, for the map "worked". */
struct verify_options worked_options(void);
/* Requires exactly one result. */
const struct result *examined(struct input file, const struct verify_options *options);
/* The copy, verified under worked_options. */
const struct result *in_worked_zones(const struct replay_copy *copy);
/* The first finding of this code, or NULL. */
const struct finding *finding_of(const struct result *result, enum finding_code code);
/* The same, which must be there, of this severity and with these words in its message. */
const struct finding *must_find(const struct result *result, enum finding_code code,
                                enum severity severity, const char *words);
/* The message of the assumption or skipped check with this code, or NULL. */
const char *remark_of(const struct remarks *remarks, const char *code);
/* Requires the verdict, and names the file and its findings if it is another. */
void assert_verdict(const struct result *result, enum verdict verdict);

#endif
