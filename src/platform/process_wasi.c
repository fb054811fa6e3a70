/* The part of os.h and process.h that WASI does otherwise than POSIX. It has no signals, no time
 * zones, and no way to copy a descriptor. */
#include "platform/posix.h"
#include "platform/process.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

/* wasi-libc's iconv writes UTF-8 through the program's locale. In the "C" locale it fails on the
 * first character that is not ASCII, and then writes before the start of its buffer. */
void os_prepare(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

/* WASI has no realpath. The page, which is the host, has no symbolic links either. */
const char *os_real_path(const char *path, struct arena *arena)
{
    struct stat facts;
    return stat(path, &facts) == 0 ? arena_string(arena, path) : NULL;
}

/* os_close leaves the standard streams open, so they need no copy. */
int os_share_descriptor(int descriptor)
{
    return descriptor;
}

void os_close(int descriptor)
{
    if (descriptor > STDERR_FILENO)
        close(descriptor);
}
