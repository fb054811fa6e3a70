#include "io/sink.h"

#include "io/sqlite_file.h"
#include "platform/os.h"
#include "platform/output_file.h"

#include <string.h>

enum { FLUSH_BYTES = 65536 };

/* Replacing a database's journal loses committed rows. */
static bool is_part_of_database(const char *path, struct arena *arena)
{
    const char *suffix = sqlite_journal_suffix(path);
    return suffix && sqlite_file_version(arena_text(arena, path, (size_t)(suffix - path))) > 0;
}

bool sink_open(struct sink *sink, const char *path, struct error *err)
{
    const bool is_standard = !path || strcmp(path, "-") == 0;
    *sink = (struct sink){.name = is_standard ? "standard output" : path};
    sink->descriptor = os_open_output(is_standard ? NULL : path, &sink->target, &sink->arena);
    if (sink->descriptor < 0) {
        os_error(err, "write", sink->name);
    } else if (sink->target && is_part_of_database(sink->target, &sink->arena)) {
        os_close(sink->descriptor);
        error_set(err, ERROR_USAGE,
                  "this is part of an SQLite database, so it cannot be the output");
        error_in_file(err, path);
    } else {
        return true;
    }
    arena_free(&sink->arena);
    return false;
}

bool refuse_overwriting(const char *path, struct error *err)
{
    error_set(err, ERROR_USAGE, "this is an input, so it cannot be the output");
    return error_in_file(err, path);
}

static void note_failure(struct sink *sink)
{
    sink->failed = true;
    sink->reader_left = os_reader_has_left();
    os_error(&sink->error, "write", sink->name);
}

bool sink_flush(struct sink *sink)
{
    if (!sink->failed && !os_write(sink->descriptor, sink->pending.bytes, sink->pending.size))
        note_failure(sink);
    sink->pending.size = 0;
    return !sink->failed;
}

bool sink_flush_if_full(struct sink *sink)
{
    return sink->pending.size >= FLUSH_BYTES ? sink_flush(sink) : !sink->failed;
}

bool sink_commit(struct sink *sink, struct error *err)
{
    if (sink_flush(sink) && sink->target &&
        !os_publish(sink->descriptor, sink->target, &sink->arena))
        note_failure(sink);
    if (sink->failed)
        *err = sink->error;
    sink_abandon(sink);
    return !sink->failed;
}

void sink_abandon(struct sink *sink)
{
    os_close(sink->descriptor);
    buffer_free(&sink->pending);
    arena_free(&sink->arena);
}
