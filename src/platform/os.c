/* The part of os.h that is the same on every system. */
#include "platform/os.h"

#include <inttypes.h>
#include <stdio.h>

bool same_file(struct file_id a, struct file_id b)
{
    return a.inode != 0 && a.inode == b.inode && a.device == b.device;
}

bool visit_once(struct lookup *visited, struct file_id id)
{
    char key[40];
    size_t number = 0;
    snprintf(key, sizeof key, "%" PRIx64 ":%" PRIx64, id.device, id.inode);
    return lookup_add(visited, key, &number);
}
