#include "platform/os_path.h"

#include "base/text.h"
#include "platform/process.h"

#include <string.h>

const char *os_join_path(struct arena *arena, const char *folder, const char *name)
{
    return arena_format(arena, "%s%s%s", folder, ends_with_nocase(folder, "/") ? "" : "/", name);
}

bool os_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *os_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool os_same_name(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

const char *os_path_as_link(const char *path, struct arena *arena)
{
    return arena_string(arena, path);
}

const char *os_typed_path(const char *argument, struct arena *arena)
{
    return arena_string(arena, argument);
}

void os_expand_wildcards(const char *path, struct arena *arena, struct path_list *out)
{
    *LIST_ADD(arena, out) = path;
}

struct path_list os_zone_folders(struct arena *arena)
{
    struct path_list folders = {0};
    const char *data_home = os_environment("XDG_DATA_HOME");
    if (!data_home && os_environment("HOME"))
        data_home = arena_format(arena, "%s/.local/share", os_environment("HOME"));
    if (data_home)
        *LIST_ADD(arena, &folders) = arena_format(arena, "%s/ticktrace/zones", data_home);
    *LIST_ADD(arena, &folders) = INSTALLED_ZONES;
    return folders;
}
