#include "config.h"

#include "io/sink.h"

#include "base/number.h"
#include "platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FLUSH_BYTES = 65536 };

static sigset_t hold_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* A new file in the target's folder, since only there is renaming atomic. */
static int create_beside(struct sink *sink, char **path)
{
    const char *slash = strrchr(sink->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - sink->target) : 0;
    *path = arena_format(&sink->arena, "%.*s.ticktrace-XXXXXX", folder_length, sink->target);
    return mkstemp(*path);
}

static int open_draft(struct sink *sink, const char *path)
{
    char *real = realpath(path, NULL); /* so that a symbolic link is written through */
    sink->target = arena_string(&sink->arena, real ? real : path);
    free(real);
    const sigset_t before = hold_signals();
    char *draft = NULL;
    const int descriptor = create_beside(sink, &draft);
    if (descriptor >= 0)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* The open descriptor that the path names, or -1. Its file may be one that is being appended to. */
static int named_descriptor(const char *path)
{
    static const char prefix[] = "/dev/fd/";
    int64_t number = -1;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    return strncmp(path, prefix, strlen(prefix)) == 0 &&
                   parse_integer(path + strlen(prefix), 0, INT32_MAX, &number)
               ? (int)number
               : -1;
}

bool sink_open(struct sink *sink, const char *path, struct error *err)
{
    *sink = (struct sink){.name = path};
    struct stat facts;
    if (is_standard_output(path)) {
        sink->name = "standard output";
        sink->descriptor = dup(STDOUT_FILENO);
    } else if (named_descriptor(path) >= 0) {
        sink->descriptor = dup(named_descriptor(path));
    } else if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        sink->descriptor = open(path, O_WRONLY);
    } else {
        sink->descriptor = open_draft(sink, path);
    }
    if (sink->descriptor >= 0)
        return true;
    os_error(err, "write", sink->name);
    arena_free(&sink->arena);
    return false;
}

bool refuse_overwriting(const char *path, struct error *err)
{
    error_set(err, ERROR_USAGE, "this is an input, so it cannot be the output");
    return error_in_file(err, path);
}

static bool write_all(int descriptor, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static void note_failure(struct sink *sink)
{
    sink->failed = true;
    sink->reader_left = errno == EPIPE;
    os_error(&sink->error, "write", sink->name);
}

bool sink_flush(struct sink *sink)
{
    if (!sink->failed && !write_all(sink->descriptor, sink->pending.bytes, sink->pending.size))
        note_failure(sink);
    sink->pending.size = 0;
    return !sink->failed;
}

bool sink_flush_if_full(struct sink *sink)
{
    return sink->pending.size >= FLUSH_BYTES ? sink_flush(sink) : !sink->failed;
}

static bool copy_all(int from, int to)
{
    uint8_t chunk[FLUSH_BYTES];
    for (off_t offset = 0;;) {
        const ssize_t count = pread(from, chunk, sizeof chunk, offset);
        if (count <= 0)
            return count == 0;
        if (!write_all(to, chunk, (size_t)count))
            return false;
        offset += count;
    }
}

static mode_t mode_for(const char *target)
{
    struct stat facts;
    if (stat(target, &facts) == 0)
        return facts.st_mode & 0777;
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* A file with no name cannot portably be given one, so it is copied while signals wait. */
static void publish(struct sink *sink)
{
    const sigset_t before = hold_signals();
    char *path = NULL;
    const int descriptor = create_beside(sink, &path);
    if (descriptor < 0) {
        note_failure(sink);
    } else {
        fchmod(descriptor, mode_for(sink->target)); /* some file systems have no modes */
        const bool copied = copy_all(sink->descriptor, descriptor);
        if (close(descriptor) != 0 || !copied || rename(path, sink->target) != 0) {
            note_failure(sink);
            unlink(path);
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool sink_commit(struct sink *sink, struct error *err)
{
    if (sink_flush(sink) && sink->target)
        publish(sink);
    if (sink->failed)
        *err = sink->error;
    sink_abandon(sink);
    return !sink->failed;
}

void sink_abandon(struct sink *sink)
{
    close(sink->descriptor);
    buffer_free(&sink->pending);
    arena_free(&sink->arena);
}
