#include "cli/dropped.h"

#include "base/limits.h"
#include "cli/identity.h"
#include "platform/os.h"
#include "platform/os_path.h"
#include "platform/process.h"

bool is_dropped_file(const char *argument)
{
    if (!os_takes_dropped_files)
        return false;
    struct arena arena = {0};
    struct path_list paths = {0};
    struct file_status status;
    struct error ignored;
    os_expand_wildcards(os_typed_path(argument, &arena), &arena, &paths);
    const bool exists = os_file_status(paths.items[0], &status, &ignored);
    arena_free(&arena);
    return exists;
}

/* Returns whether it is for `verify` itself to read: a run, a folder or archive of them, or a file
 * that is good for nothing, which is then reported as any unreadable run is. */
static bool add_file(const char *path, struct arena *arena, struct argument_list *out,
                     struct argument_list *maps)
{
    const struct identity found = identify_plain_file(path, LIMIT_DEFAULT_FILE_BYTES);
    bool is_operand = !found.is[ROLE_JOURNAL];
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        if (!found.is[role] || !option_for_role(role))
            continue;
        *LIST_ADD(arena, found.is[ROLE_MAP] ? maps : out) =
            arena_format(arena, "--%s=%s", option_for_role(role), path);
        is_operand = false;
    }
    if (is_operand)
        *LIST_ADD(arena, out) = arena_string(arena, path);
    return is_operand;
}

bool sort_dropped_files(char *const *arguments, struct arena *arena, struct argument_list *out)
{
    struct path_list paths = {0};
    for (; *arguments && **arguments != '-'; arguments++)
        os_expand_wildcards(os_typed_path(*arguments, arena), arena, &paths);

    /* The first zones to hold a map win, so those inside a .bsp come after those in zone files. */
    struct argument_list maps = {0};
    bool has_runs = *arguments != NULL;
    *LIST_ADD(arena, out) = arena_string(arena, "verify");
    for (size_t i = 0; i < paths.count; i++)
        has_runs |= add_file(paths.items[i], arena, out, &maps);
    for (size_t i = 0; i < maps.count; i++)
        *LIST_ADD(arena, out) = maps.items[i];
    do
        *LIST_ADD(arena, out) = *arguments;
    while (*arguments++);
    return has_runs;
}

void keep_window_open(void)
{
    if (!os_window_closes_at_exit())
        return;
    os_print_error("\nPress Enter to close this window.");
    struct file_status status;
    struct error ignored;
    uint8_t line[256];
    size_t got = 0;
    const int keyboard = os_open_input("-", &status, &ignored);
    os_read(keyboard, line, sizeof line, &got, &ignored);
    os_close(keyboard);
}
