#include "config.h"

#include "platform/output_file.h"

#include "base/number.h"
#include "platform/os_path.h"
#include "platform/posix.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* While a temporary file has a name, a signal that ended the program would leave it behind. */
static sigset_t hold_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* A new file in the target's folder, since only there is renaming atomic. */
static int create_beside(const char *target, char **path, struct arena *arena)
{
    *path =
        arena_format(arena, "%.*s.ticktrace-XXXXXX", (int)(os_file_name(target) - target), target);
    return mkstemp(*path);
}

/* The open descriptor that the path names, or -1. Its file may be one that is being appended to. */
static int named_descriptor(const char *path)
{
    static const char prefix[] = "/dev/fd/";
    int64_t number = -1;
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    return strncmp(path, prefix, strlen(prefix)) == 0 &&
                   parse_integer(path + strlen(prefix), 0, INT32_MAX, &number)
               ? (int)number
               : -1;
}

int os_open_output(const char *path, const char **target, struct arena *arena)
{
    struct stat facts;
    const int named = path ? named_descriptor(path) : STDOUT_FILENO;
    if (named >= 0)
        return dup(named);
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return open(path, O_WRONLY);
    const char *real = os_real_path(path, arena); /* so that a symbolic link is written through */
    *target = real ? real : arena_string(arena, path);
    const sigset_t before = hold_signals();
    char *draft = NULL;
    const int descriptor = create_beside(*target, &draft, arena);
    if (descriptor >= 0)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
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
bool os_publish(int draft, const char *target, struct arena *arena)
{
    const sigset_t before = hold_signals();
    char *path = NULL;
    const int descriptor = create_beside(target, &path, arena);
    if (descriptor >= 0)
        fchmod(descriptor, mode_for(target)); /* some file systems have no modes */
    const bool done = descriptor >= 0 && os_replace_by_copy(draft, descriptor, path, target);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return done;
}
