/* What the fuzz targets do. Each returns whether its input was accepted. */
#ifndef TICKTRACE_TESTS_FUZZ_PARSERS_H
#define TICKTRACE_TESTS_FUZZ_PARSERS_H

#include "tests/fuzz/bench.h"

bool fuzz_replay(struct bench *bench, const struct input *in);
/* The input is one of a demo's string tables, compressed. */
bool fuzz_string_table(struct bench *bench, const struct input *in);
/* The input is the name of a replay whose format takes facts from it. */
bool fuzz_file_name(struct bench *bench, const struct input *in);
bool fuzz_zones(struct bench *bench, const struct input *in);
/* The input is a map, in which a run is then simulated. */
bool fuzz_world(struct bench *bench, const struct input *in);
bool fuzz_records(struct bench *bench, const struct input *in);
/* These two read the input as zones and as records. A database may be followed by its log. */
bool fuzz_dump(struct bench *bench, const struct input *in);
bool fuzz_database(struct bench *bench, const struct input *in);
bool fuzz_profile(struct bench *bench, const struct input *in);
bool fuzz_styles(struct bench *bench, const struct input *in);
bool fuzz_audit(struct bench *bench, const struct input *in);
/* The input is a value of --event, and on the next line a message to match it with. */
bool fuzz_pattern(struct bench *bench, const struct input *in);
bool fuzz_results(struct bench *bench, const struct input *in);
bool fuzz_packing(struct bench *bench, const struct input *in);

#endif
