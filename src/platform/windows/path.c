#include "platform/os_path.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/os.h"
#include "platform/process.h"
#include "platform/windows/win32.h"

#include <string.h>

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

static bool has_drive(const char *path)
{
    return is_letter(path[0]) && path[1] == ':';
}

const char *os_join_path(struct arena *arena, const char *folder, const char *name)
{
    const char *last = path_name(folder);
    const char *separator = last > folder && last[-1] == '\\' ? "\\" : "/";
    return arena_format(arena, "%s%s%s", folder, *last || !*folder ? separator : "", name);
}

bool os_is_absolute(const char *path)
{
    return is_separator(path[0]) || has_drive(path);
}

const char *os_file_name(const char *path)
{
    return path_name(path);
}

bool os_same_name(const char *a, const char *b)
{
    struct arena arena = {0};
    const bool same = CompareStringOrdinal(wide_path(a, &arena), -1, wide_path(b, &arena), -1,
                                           TRUE) == CSTR_EQUAL;
    arena_free(&arena);
    return same;
}

const char *os_path_as_link(const char *path, struct arena *arena)
{
    char *link = arena_format(arena, "%s%s", has_drive(path) ? "/" : "", path);
    for (char *at = link; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    return link;
}

const char *os_typed_path(const char *argument, struct arena *arena)
{
    /* D:name is in the current folder of drive D, which D:.\name says with a separator. */
    char *path = has_drive(argument) && !is_separator(argument[2])
                     ? arena_format(arena, "%.2s.\\%s", argument, argument + 2)
                     : arena_string(arena, argument);
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == ' ') /* Windows itself ignores them */
        path[--length] = '\0';
    /* In "C:\my runs\", as a prompt completes it, the last backslash escapes the quote. No name can
     * hold a quote, so the backslash is what was meant. */
    if (length > 0 && path[length - 1] == '"')
        path[length - 1] = '\\';
    return path;
}

/* The first * or ?, or NULL. That of the prefix \\?\ is none. */
static const char *first_wildcard(const char *path)
{
    return strpbrk(path + (starts_with_nocase(path, "\\\\?\\") ? 4 : 0), "*?");
}

/* Adds the pattern once for each name that fits its first part with a wildcard. */
static void expand_first_part(const char *pattern, struct arena *arena, struct path_list *out)
{
    const char *start = first_wildcard(pattern);
    const char *rest = start + strcspn(start, "/\\");
    while (start > pattern && !is_separator(start[-1]))
        start--;
    const char *before = arena_text(arena, pattern, (size_t)(start - pattern));
    const char *part = arena_text(arena, start, (size_t)(rest - start));
    struct folder folder;
    struct error ignored;
    folder_read(*before ? before : ".", arena, &folder, &ignored);
    for (size_t i = 0; i < folder.entries.count; i++) {
        const char *name = folder.entries.items[i].name;
        if (glob_matches(part, name) && (name[0] != '.' || part[0] == '.') && !first_wildcard(name))
            *LIST_ADD(arena, out) = arena_format(arena, "%s%s%s", before, name, rest);
    }
}

void os_expand_wildcards(const char *path, struct arena *arena, struct path_list *out)
{
    struct path_list found = {0};
    *LIST_ADD(arena, &found) = path;
    while (found.count > 0 && first_wildcard(found.items[0])) {
        const struct path_list patterns = found;
        found = (struct path_list){0};
        for (size_t i = 0; i < patterns.count; i++)
            expand_first_part(patterns.items[i], arena, &found);
    }
    const size_t before = out->count;
    for (size_t i = 0; first_wildcard(path) && i < found.count; i++) {
        struct file_status status;
        struct error ignored;
        if (os_file_status(found.items[i], &status, &ignored))
            *LIST_ADD(arena, out) = found.items[i];
    }
    if (out->count == before)
        *LIST_ADD(arena, out) = path;
}

struct path_list os_zone_folders(struct arena *arena)
{
    enum { LONGEST_PATH = 32768 };
    struct path_list folders = {0};
    const char *application_data = os_environment("APPDATA");
    if (application_data)
        *LIST_ADD(arena, &folders) = os_join_path(arena, application_data, "ticktrace\\zones");
    wchar_t *wide = arena_new(arena, LONGEST_PATH, sizeof *wide);
    GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    const char *program = from_wide(wide, arena);
    *LIST_ADD(arena, &folders) =
        arena_format(arena, "%.*szones", (int)(path_name(program) - program), program);
    return folders;
}
