/* The part of os.h and process.h that POSIX does otherwise than WASI. */
#include "config.h"

#include "platform/posix.h"
#include "platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int os_share_descriptor(int descriptor)
{
    return dup(descriptor);
}

void os_close(int descriptor)
{
    close(descriptor);
}

const char *os_real_path(const char *path, struct arena *arena)
{
    char *real = realpath(path, NULL);
    const char *kept = real ? arena_string(arena, real) : NULL;
    free(real);
    return kept;
}

void os_prepare(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) /* opened the wrong way, so that using it still fails */
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setenv("TZ", "UTC0", 1);
    tzset();
}

const char os_lockless_sqlite_vfs[] = "unix-none";
