#include "cli/identity.h"

#include "base/path.h"
#include "formats/profile/profile.h"
#include "formats/profile/styles_file.h"
#include "formats/record/records.h"
#include "formats/replay/replay.h"
#include "formats/zone/zone_file.h"
#include "io/sqlite_file.h"
#include "io/unpack.h"
#include "platform/os.h"

#include <string.h>

/* Returns false if the file is none of those that its first bytes or its name give away. */
static bool identify_by_head(const char *path, const struct stream *stream, struct identity *out)
{
    const struct input head = {path, stream->head, stream->head_size};
    if (stream_is_archive(stream))
        out->is[ROLE_ARCHIVE] = true;
    else if (replay_detect(&head) || replay_has_extension(path))
        out->is[ROLE_REPLAY] = true;
    else if (sqlite_journal_suffix(path))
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
    out->is[ROLE_MAP] = loaded && file.format && file.format->is_compiled_map;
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

struct identity identify(const char *path, uint64_t max_size)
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

const char *option_for_role(enum role role)
{
    static const char *const options[ROLE_COUNT] = {[ROLE_ZONES] = "zones",
                                                    [ROLE_MAP] = "maps",
                                                    [ROLE_RECORDS] = "records",
                                                    [ROLE_STYLES] = "styles",
                                                    [ROLE_PROFILE] = "config"};
    return options[role];
}

struct identity identify_plain_file(const char *path, uint64_t max_size)
{
    return is_regular_file(path) ? identify(path, max_size) : (struct identity){0};
}

const char *option_for_file(const char *path, uint64_t max_size)
{
    const struct identity found = identify_plain_file(path, max_size);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (found.is[role])
            return option_for_role(role);
    return NULL;
}
