#include "cli/complain.h"
#include "cli/identity.h"
#include "cli/output.h"
#include "output/run_fields.h"
#include "output/screen.h"

enum { FILE_SCHEMA = 1 };

static const char *const role_words[ROLE_COUNT] = {"replay",  "archive", "zones",   "map",
                                                   "records", "styles",  "profile", "journal"};

static void show_identity(struct screen *screen, const char *path, const struct identity *found)
{
    const bool is_known = found->error.code == ERROR_NONE;
    const char *separator = ": ";
    screen_text(screen, TONE_PLAIN, is_known ? path : found->error.message);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (!found->is[role])
            continue;
        screen_format(screen, TONE_PLAIN, "%s%s", separator, role_words[role]);
        separator = ", ";
    }
    screen_line(screen);
}

static void emit_identity(struct emitter *e, const char *path, const struct identity *found)
{
    emit_record(e, "file", FILE_SCHEMA);
    emit_string(e, "file", path);
    emit_list(e, "roles", NULL);
    for (size_t role = 0; role < ROLE_COUNT; role++)
        if (found->is[role])
            emit_string(e, NULL, role_words[role]);
    emit_end(e);
    emit_error(e, found->error.code, found->error.message);
    emit_end(e);
}

static enum exit_status run(const struct options *options)
{
    if (options->operands.count == 0)
        return refuse_usage(options->command, "name at least one file");
    struct sink out;
    struct error err;
    if (!output_open(&out, options, "output", &err))
        return give_up(&err);
    struct emitter emitter;
    emit_start(&emitter, options->format, &out.pending);
    enum exit_status status = STATUS_FINE;
    for (size_t i = 0; i < options->operands.count && sink_flush_if_full(&out); i++) {
        const char *path = options->operands.items[i];
        const struct identity found = identify(path, options->max_size);
        if (found.error.code != ERROR_NONE)
            status = STATUS_NEEDS_A_LOOK;
        if (options->format == FORMAT_TEXT)
            show_identity(&(struct screen){&out.pending, options->color, 0}, path, &found);
        else
            emit_identity(&emitter, path, &found);
    }
    emit_finish(&emitter);
    return output_close(&out, status);
}

const struct command identify_command = {
    .name = "identify",
    .summary = "say which files are replays, zones, maps, records or styles",
    .operands = "FILE...",
    .description =
        "Says what each file is good for, and so which option takes it: replay, archive, zones, "
        "map, records, styles, profile, or a database's journal. A timer's database may hold both "
        "zones and records. The web page sorts the files that are dropped on it by this.",
    .examples = "ticktrace identify inbox/*\n",
    .groups = OPTIONS_OUTPUT,
    .run = run,
};
