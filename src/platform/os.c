/* The part of os.h that is the same on every system. */
#include "platform/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

bool is_regular_file(const char *path)
{
    struct file_status status;
    struct error ignored;
    return os_file_status(path, &status, &ignored) && status.kind == FILE_REGULAR;
}

struct file_id input_identity(const char *path)
{
    struct file_status status;
    struct error ignored;
    if (strcmp(path, "-") == 0) {
        const int descriptor = os_open_input(path, &status, &ignored);
        if (descriptor >= 0)
            os_close(descriptor);
    } else {
        os_file_status(path, &status, &ignored);
    }
    return status.kind == FILE_REGULAR ? status.id : (struct file_id){0};
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct folder_entry *)a)->name, ((const struct folder_entry *)b)->name);
}

bool folder_read(const char *path, struct arena *arena, struct folder *out, struct error *err)
{
    *out = (struct folder){0};
    const bool listed = os_list_folder(path, arena, out, err);
    LIST_SORT(&out->entries, compare_entries);
    return listed;
}
