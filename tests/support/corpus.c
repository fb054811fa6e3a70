#include "tests/support/corpus.h"

#include "base/limits.h"
#include "io/unpack.h"
#include "platform/process.h"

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
    const struct input in = {path, arena_copy(arena, content.bytes, content.size, 1), content.size};
    buffer_free(&content);
    return in;
}
