/* Assertions that the tests of the replay readers share. */
#ifndef TICKTRACE_TESTS_REPLAY_CHECKS_H
#define TICKTRACE_TESTS_REPLAY_CHECKS_H

#include "formats/replay/replay.h"

#include <check.h>

/* Every test starts with both empty, and they are freed after it. */
struct replay_fixture {
    struct arena arena;
    struct capture capture;
};

extern struct replay_fixture replay;
void use_replay_fixture(TCase *tests);

struct input text_input(const char *text);
/* Reads every column into the fixture's capture, and returns its only recording. */
const struct recording *must_read(struct input in);
/* Requires an error of this code whose message holds `words`. */
void must_refuse(struct input in, enum error_code code, const char *words);
/* The value of one of the fixture's facts, or "". */
const char *fact_named(const char *name);

/* Requires the same position, and the same values in these columns. */
void assert_same_frame(struct frame got, struct frame expected, uint32_t columns);
/* Requires that the recording's frames CSV reads back as the same recording. */
void assert_export_is_faithful(const struct recording *rec);
/* The time that the recording's rule set makes of its first claim's frames and fractions. */
double time_from_claim(const struct recording *rec, double interval_seconds);

#endif
