#include "formats/zone/folder.h"

#include "base/lookup.h"
#include "base/path.h"
#include "formats/zone/zone_file.h"

struct folder_search {
    struct arena *arena;
    struct zone_paths pending; /* folders, in the order found */
    struct zone_paths *files;
    struct lookup seen;
};

static void add_entry(struct folder_search *walk, const char *path, bool surely_regular)
{
    struct file_status status = {.kind = FILE_REGULAR};
    struct error ignored;
    if (!surely_regular && !os_file_status(path, &status, &ignored))
        status.kind = zone_format_by_name(path) ? FILE_REGULAR : FILE_OTHER;
    if (status.kind == FILE_REGULAR)
        *LIST_ADD(walk->arena, &walk->files->paths) = path;
    if (status.kind == FILE_FOLDER && visit_once(&walk->seen, status.id))
        *LIST_ADD(walk->arena, &walk->pending.paths) = path;
}

static bool add_folder(struct folder_search *walk, const char *path, struct error *err)
{
    struct folder folder = {0};
    if (!os_list_folder(path, walk->arena, &folder, err))
        return false;
    for (size_t i = 0; i < folder.entries.count; i++) {
        const struct folder_entry entry = folder.entries.items[i];
        if (entry.name[0] != '.')
            add_entry(walk, path_join(walk->arena, path, entry.name), entry.surely_regular);
    }
    return true;
}

bool zone_folder_list(const char *path, struct arena *arena, struct zone_paths *out,
                      struct error *err)
{
    struct folder_search walk = {.arena = arena, .files = out};
    add_entry(&walk, path, false);
    bool listed = add_folder(&walk, path, err);
    for (size_t i = 1; listed && i < walk.pending.paths.count; i++)
        listed = add_folder(&walk, walk.pending.paths.items[i], err);
    lookup_free(&walk.seen);
    return listed;
}
