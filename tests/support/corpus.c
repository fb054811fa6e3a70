#include "tests/support/corpus.h"

#include "base/limits.h"
#include "io/unpack.h"
#include "platform/process.h"
#include "tests/support/put.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

enum { AUTOMAKE_SKIP = 77 };

void corpus_require(void)
{
    if (os_environment("TICKTRACE_CORPUS"))
        return;
    puts("skipped: set TICKTRACE_CORPUS to the folder of real replays and zones");
    fflush(stdout);
    _Exit(AUTOMAKE_SKIP);
}

const char *corpus_path(const char *relative, struct arena *arena)
{
    return arena_format(arena, "%s/%s", os_environment("TICKTRACE_CORPUS"), relative);
}

struct input corpus_file(const char *relative, struct arena *arena)
{
    const struct size_limit limit = {.bytes = LIMIT_DEFAULT_FILE_BYTES, .name = "for a test"};
    const char *path = corpus_path(relative, arena);
    struct buffer content = {0};
    struct error err = {0};
    ck_assert_msg(read_file(path, &limit, &content, &err), "%s", err.message);
    return input_of(path, &content, arena);
}
