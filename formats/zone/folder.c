#include "formats/zone/folder.h"

#include "base/lookup.h"
#include "formats/zone/zone_file.h"
#include "platform/os_path.h"

#include <string.h>

struct folder_search {
    struct arena *arena;
    LIST(const char *) pending; /* folders, in the order found */
    struct stored_files *out;
    struct lookup seen;
};

static void add_entry(struct folder_search *walk, const char *path, bool surely_regular)
{
    struct file_status status = {.kind = FILE_REGULAR};
    struct error ignored;
    if (!surely_regular && !os_file_status(path, &status, &ignored))
        status.kind = zone_format_by_name(path) ? FILE_REGULAR : FILE_OTHER;
    if (status.kind == FILE_REGULAR)
        LIST_ADD(walk->arena, &walk->out->files)->name = path;
    if (status.kind == FILE_FOLDER && visit_once(&walk->seen, status.id))
        *LIST_ADD(walk->arena, &walk->pending) = path;
}

static bool add_folder(struct folder_search *walk, const char *path, struct error *err)
{
    struct folder folder = {0};
    if (!folder_read(path, walk->arena, &folder, err))
        return false;
    for (size_t i = 0; i < folder.entries.count; i++) {
        const struct folder_entry entry = folder.entries.items[i];
        if (entry.name[0] != '.')
            add_entry(walk, os_join_path(walk->arena, path, entry.name), entry.surely_regular);
    }
    return true;
}

static bool is_real_folder(const char *path)
{
    struct file_status status;
    struct error ignored;
    return os_file_status(path, &status, &ignored) && status.kind == FILE_FOLDER;
}

bool is_zone_folder(const char *path)
{
    return strcmp(path, "-") != 0 && (is_real_folder(path) || file_is_archive(path));
}

static size_t level_of(const char *name)
{
    size_t level = 0;
    for (; *name; name++)
        level += *name == '/' || *name == '\\';
    return level;
}

/* As they would be found in the unpacked folder, so that the same file wins for a map. */
static int compare_members(const void *a, const void *b)
{
    const struct stored_file *first = a;
    const struct stored_file *second = b;
    int order = COMPARE(level_of(first->name), level_of(second->name));
    if (order == 0)
        order = strcmp(first->name, second->name);
    /* Of two with one name, the later would overwrite the earlier. */
    return order != 0 ? order : COMPARE(second->number, first->number);
}

bool zone_folder_list(const char *path, bool keeps_copies, struct arena *arena,
                      struct stored_files *out, struct error *err)
{
    if (!is_real_folder(path)) {
        const size_t first = out->files.count;
        if (!stored_files_of_archive(arena_string(arena, path), keeps_copies, arena, out, err))
            return false;
        if (out->files.count > first)
            sort_items(out->files.items + first, out->files.count - first, sizeof *out->files.items,
                       compare_members);
        return true;
    }
    struct folder_search walk = {.arena = arena, .out = out};
    add_entry(&walk, path, false);
    bool listed = add_folder(&walk, path, err);
    for (size_t i = 1; listed && i < walk.pending.count; i++)
        listed = add_folder(&walk, walk.pending.items[i], err);
    lookup_free(&walk.seen);
    return listed;
}
