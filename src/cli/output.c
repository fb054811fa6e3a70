#include "cli/output.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/complain.h"
#include "platform/os_path.h"

#include <string.h>

struct file_id output_identity(const struct options *options, const char *option)
{
    const char *path = option_value(options, option);
    return path && strcmp(path, "-") != 0 ? input_identity(path) : (struct file_id){0};
}

/* Whether the two are one name in one folder, for a file that does not exist yet. */
static bool same_place(const char *a, const char *b)
{
    const char *const paths[] = {a, b};
    const char *names[2];
    struct file_status folders[2];
    struct arena arena = {0};
    struct error ignored;
    bool exist = true;
    for (size_t i = 0; i < 2; i++) {
        names[i] = os_file_name(paths[i]);
        const char *folder = arena_format(&arena, "%.*s.", (int)(names[i] - paths[i]), paths[i]);
        exist = exist && os_file_status(folder, &folders[i], &ignored);
    }
    arena_free(&arena);
    return exist && os_same_name(names[0], names[1]) && same_file(folders[0].id, folders[1].id);
}

static bool check_not_named(const struct options *options, const char *option, const char *path,
                            struct error *err)
{
    static const char *const path_options[] = {"zones",   "new-zones", "maps",       "styles",
                                               "config",  "records",   "files-from", "output",
                                               "summary", "sql",       NULL};
    const struct file_id target = output_identity(options, option);
    struct file_status status;
    const bool is_new = strcmp(path, "-") != 0 && !os_file_status(path, &status, err);
    for (size_t i = 0; target.inode != 0 && i < options->operands.count; i++)
        if (same_file(target, input_identity(options->operands.items[i])))
            return refuse_overwriting(path, err);
    for (size_t i = 0; i < options->given.count; i++) {
        const struct given_option given = options->given.items[i];
        if (!given.value || word_index(path_options, given.name) < 0 ||
            equal_nocase(given.name, option))
            continue;
        if (same_file(target, input_identity(given.value)) ||
            (is_new && same_place(given.value, path)))
            return error_set(err, ERROR_USAGE, "%s: --%s cannot write over the file of --%s", path,
                             option, given.name);
    }
    return true;
}

/* The name of a file never chooses the format, since scripts rely on getting the default. */
static void hint_at_format(const struct options *options, const char *path)
{
    const char *const formats[] = {"json", "jsonl", "csv",
                                   options->command->has_html ? "html" : NULL, NULL};
    const char *usual = options->command == &export_command ? "csv" : "text";
    for (size_t i = 0; formats[i]; i++)
        if (path_has_extension(path, (const char *const[]){formats[i], NULL}) &&
            strcmp(formats[i], usual) != 0)
            complain("%s gets %s, whatever its name: add --format %s", path, usual, formats[i]);
}

bool output_open(struct sink *sink, const struct options *options, const char *option,
                 struct error *err)
{
    const char *path = option_value(options, option);
    if ((path && !check_not_named(options, option, path, err)) || !sink_open(sink, path, err))
        return false;
    if (path && strcmp(option, "output") == 0 && !option_value(options, "format"))
        hint_at_format(options, path);
    return true;
}

enum exit_status output_close(struct sink *sink, enum exit_status status)
{
    struct error err;
    if (status == STATUS_NOT_DONE && sink->target && !sink->failed) {
        sink_abandon(sink);
        return status;
    }
    if (sink_commit(sink, &err))
        return status;
    return sink->reader_left ? STATUS_NOT_DONE : give_up(&err);
}
