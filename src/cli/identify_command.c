#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/complain.h"
#include "cli/output.h"
#include "formats/profile/profile.h"
#include "formats/profile/styles_file.h"
#include "formats/record/records.h"
#include "formats/replay/replay.h"
#include "formats/zone/reader.h"
#include "io/unpack.h"
#include "output/run_fields.h"
#include "output/screen.h"

#include <string.h>

enum { FILE_SCHEMA = 1 };

/* What a file is good for. A timer's database may hold both zones and records. */
enum role {
    ROLE_REPLAY,
    ROLE_ARCHIVE,
    ROLE_ZONES,
    ROLE_MAP,
    ROLE_RECORDS,
    ROLE_STYLES,
    ROLE_PROFILE,
    ROLE_JOURNAL,
    ROLE_COUNT
};
static const char *const role_words[ROLE_COUNT] = {"replay",  "archive", "zones",   "map",
                                                   "records", "styles",  "profile", "journal"};

struct identity {
    bool is[ROLE_COUNT];
    struct error error; /* why it is good for nothing */
};

/* Returns false if the file is none of those that its first bytes or its name give away. */
static bool identify_by_head(const char *path, const struct stream *stream, struct identity *out)
{
    static const char *const journals[] = {"-wal", "-shm", "-journal", NULL};
    const struct input head = {path, stream->head, stream->head_size};
    const char *dash = strrchr(path, '-');
    if (stream_is_archive(stream))
        out->is[ROLE_ARCHIVE] = true;
    else if (replay_detect(&head) || replay_has_extension(path))
        out->is[ROLE_REPLAY] = true;
    else if (dash && word_index(journals, dash) >= 0)
        out->is[ROLE_JOURNAL] = true;
    else
        return false;
    return true;
}

static void try_zones(const char *path, uint64_t max_size, struct identity *out)
{
    struct zone_file file = {0};
    const bool loaded = zone_file_load(path, ZONES_POSSIBLE, max_size, &file, &out->error);
    for (size_t i = 0; loaded && i < file.maps.count; i++)
        out->is[ROLE_ZONES] |= zone_file_covers(&file, &file.maps.items[i]);
    out->is[ROLE_MAP] = loaded && file.format == &bsp_format;
    zone_file_free(&file);
}

/* Another reader's error is kept only if the zone reader had none, and the name is its kind's. */
static bool succeeded(bool is_read, const struct error *err, const char *path,
                      const char *const *extensions, struct identity *out)
{
    if (!is_read && path_has_extension(path, extensions) &&
        (out->error.code == ERROR_NONE || out->error.code == ERROR_UNKNOWN_FORMAT))
        out->error = *err;
    return is_read;
}

static void try_others(const char *path, uint64_t max_size, struct identity *out)
{
    struct error err;
    struct records records;
    out->is[ROLE_RECORDS] = succeeded(records_read(path, max_size, &records, &err), &err, path,
                                      (const char *const[]){"csv", NULL}, out) &&
                            records.rows.count > 0;
    arena_free(&records.arena);
    if (out->is[ROLE_RECORDS] || out->is[ROLE_ZONES])
        return;
    struct profile profile = {0};
    out->is[ROLE_STYLES] =
        succeeded(styles_read(path, &profile.arena, &profile.server_styles, &err), &err, path,
                  (const char *const[]){"cfg", NULL}, out);
    out->is[ROLE_PROFILE] = !out->is[ROLE_STYLES] &&
                            path_has_extension(path, (const char *const[]){"yaml", "yml", NULL}) &&
                            profile_read(path, &profile, &err);
    arena_free(&profile.arena);
}

static struct identity identify(const char *path, uint64_t max_size)
{
    struct identity found = {0};
    struct stream *stream = stream_open(path, &found.error);
    const bool is_open = stream && stream_unpack(&stream, &found.error);
    const bool is_settled = !is_open || identify_by_head(path, stream, &found);
    stream_close(stream);
    if (!is_settled)
        try_zones(path, max_size, &found);
    if (!is_settled && !found.is[ROLE_MAP])
        try_others(path, max_size, &found);
    if (memchr(found.is, true, sizeof found.is)) {
        found.error.code = ERROR_NONE;
        return found;
    }
    if (found.error.code == ERROR_NONE || found.error.code == ERROR_UNKNOWN_FORMAT)
        error_set(
            &found.error, ERROR_UNKNOWN_FORMAT,
            "it holds no replay, zones, map, records, styles or profile that ticktrace knows");
    error_in_file(&found.error, path);
    return found;
}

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
    .examples = "  ticktrace identify inbox/*\n",
    .groups = OPTIONS_OUTPUT,
    .run = run,
};
