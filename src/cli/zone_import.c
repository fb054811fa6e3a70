#include "cli/zone_import.h"

#include "base/text.h"
#include "formats/zone/yaml_write.h"
#include "io/sink.h"
#include "platform/os_path.h"

#include <string.h>

enum { LONGEST_STEM = 128 };

struct zone_import zone_import_start(const char *folder, bool force)
{
    return (struct zone_import){
        .folder = folder, .force = force, .maps.any_case = true, .names.any_case = true};
}

void zone_import_free(struct zone_import *import)
{
    lookup_free(&import->maps);
    lookup_free(&import->names);
    arena_free(&import->arena);
}

/* A name that is neither a path nor hidden, on any system. The `map` key keeps the true one. */
static const char *safe_stem(const char *map, struct arena *arena)
{
    size_t length = strnlen(map, LONGEST_STEM);
    while (length > 0 && ((uint8_t)map[length] & 0xC0) == 0x80)
        length--;
    char *stem = arena_text(arena, map, length);
    for (char *at = stem; *at; at++)
        if ((uint8_t)*at < ' ' || strchr("/\\:*?\"<>|\x7F", *at) || (at == stem && *at == '.'))
            *at = '_';
    return stem[0] ? stem : "_";
}

static const char *target_for(struct zone_import *import, const char *map)
{
    const char *stem = safe_stem(map, &import->arena);
    /* A changed name is marked, so that it cannot take the place of a map that really has it. */
    if (strcmp(stem, map) != 0)
        stem = arena_format(&import->arena, "%s-%.8s", stem,
                            digest_sha256((const uint8_t *)map, strlen(map)).hex);
    return os_join_path(&import->arena, import->folder,
                        arena_format(&import->arena, "%s.yaml", stem));
}

static bool check_target(struct zone_import *import, const char *path, struct error *err)
{
    struct file_status status;
    size_t number = 0;
    if (!lookup_add(&import->names, path, &number))
        return error_set(err, ERROR_IO, "%s: another map has been given this file", path);
    if (os_is_link(path))
        return error_set(err, ERROR_IO, "%s: zones are never written through a symbolic link",
                         path);
    if (!os_file_status(path, &status, err))
        return true;
    for (size_t i = 0; i < import->inputs.count; i++)
        if (same_file(import->inputs.items[i], status.id))
            return refuse_overwriting(path, err);
    if (status.kind != FILE_REGULAR)
        return error_set(err, ERROR_IO, "%s: it exists, and is not a file", path);
    return import->force ||
           error_set(err, ERROR_USAGE, "%s: the file exists; --force replaces it", path);
}

bool zone_import_write(struct zone_import *import, const struct course *course,
                       const char *comments, const char **path, const char **note,
                       struct error *err)
{
    size_t number = 0;
    /* An empty file would hide the zones that another source has for the map. */
    if (course->zones.count == 0) {
        *note = "not written: it has no usable zones";
        return true;
    }
    if (!lookup_add(&import->maps, course->map, &number)) {
        *note = arena_format(&import->arena, "not written: %s has this map too, and comes first",
                             import->sources.items[number]);
        return true;
    }
    *LIST_ADD(&import->arena, &import->sources) = arena_string(&import->arena, course->file);
    const char *target = target_for(import, course->map);
    struct sink sink;
    if (!check_target(import, target, err) || !sink_open(&sink, target, err))
        return false;
    buffer_string(&sink.pending, comments);
    zone_yaml_write(course, &sink.pending);
    if (!sink_commit(&sink, err))
        return false;
    *path = target;
    return true;
}
