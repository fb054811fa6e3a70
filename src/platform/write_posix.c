/* The writing that POSIX and WASI do alike. */
#include "config.h"

#include "platform/output_file.h"
#include "platform/posix.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool os_write(int descriptor, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool os_reader_has_left(void)
{
    return errno == EPIPE;
}

static bool copy_all(int from, int to)
{
    uint8_t chunk[65536];
    for (off_t offset = 0;;) {
        const ssize_t count = pread(from, chunk, sizeof chunk, offset);
        if (count <= 0)
            return count == 0;
        if (!os_write(to, chunk, (size_t)count))
            return false;
        offset += count;
    }
}

bool os_replace_by_copy(int draft, int copy, const char *copy_path, const char *target)
{
    const bool copied = copy_all(draft, copy);
    const bool done = close(copy) == 0 && copied && rename(copy_path, target) == 0;
    const int reason = errno;
    if (!done)
        unlink(copy_path);
    errno = reason;
    return done;
}
