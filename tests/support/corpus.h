/* Real files, read in place from the folder that $TICKTRACE_CORPUS names. */
#ifndef TICKTRACE_TESTS_CORPUS_H
#define TICKTRACE_TESTS_CORPUS_H

#include "io/stream.h"

/* Call first in add_tests. Without the corpus it says so, and exits as a skipped test. */
void corpus_require(void);
const char *corpus_path(const char *relative, struct arena *arena);
/* Fails the test if the file cannot be read. */
struct input corpus_file(const char *relative, struct arena *arena);

#endif
