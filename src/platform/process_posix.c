/* The part of os.h that POSIX does otherwise than WASI. */
#include "config.h"

#include "platform/posix.h"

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

void os_report_write_failures(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void os_reserve_standard_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) /* opened the wrong way, so that using it still fails */
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void os_settle_time_zone(void)
{
    setenv("TZ", "UTC0", 1);
    tzset();
}

const char os_lockless_sqlite_vfs[] = "unix-none";
