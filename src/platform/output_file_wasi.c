/* The part of output_file.h that WASI does otherwise than POSIX: it has no signals to hold back, no
 * modes to keep and no devices. */
#include "config.h"

#include "platform/output_file.h"

#include "platform/posix.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int create_beside(const char *target, const char **path, struct arena *arena)
{
    *path = arena_format(arena, "%s.%08x", target, arc4random());
    return open(*path, O_RDWR | O_CREAT | O_EXCL, 0666);
}

int os_open_output(const char *path, const char **target, struct arena *arena)
{
    if (!path)
        return os_share_descriptor(STDOUT_FILENO);
    *target = arena_string(arena, path);
    const char *draft = NULL;
    const int descriptor = create_beside(path, &draft, arena);
    if (descriptor >= 0)
        unlink(draft);
    return descriptor;
}

bool os_publish(int draft, const char *target, struct arena *arena)
{
    const char *path = NULL;
    const int descriptor = create_beside(target, &path, arena);
    return descriptor >= 0 && os_replace_by_copy(draft, descriptor, path, target);
}
