/* One small valid file of each format of zones, leaderboards and profiles, for tests and as seeds
 * for fuzzing. */
#ifndef TICKTRACE_TESTS_ZONE_SAMPLES_H
#define TICKTRACE_TESTS_ZONE_SAMPLES_H

#include "tests/support/put.h"

/* Their parsers are zone_file_read, records_parse and profile_parse. */
enum sample_kind { SAMPLE_ZONES, SAMPLE_RECORDS, SAMPLE_PROFILE };

/* Fills `out` with a kind's sample of that index, in `arena`. Returns false past the last one. */
bool zone_sample(enum sample_kind kind, size_t index, struct arena *arena, struct input *out);
/* The sample with that file name, which must exist. */
struct input zone_sample_named(const char *name, struct arena *arena);

/* The SQLite database that the statements create. */
struct input input_of_database(const char *name, const char *sql, struct arena *arena);

#endif
