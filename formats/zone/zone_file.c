#include "formats/zone/zone_file.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/path.h"
#include "formats/sql/sql.h"
#include "formats/zone/reader.h"

#include <string.h>

/* In order of rank. */
static const struct zone_format *const formats[] = {
    &zone_yaml_format, &bhoptimer_json_format, &momentum_json_format, &momentum_zon_format,
    &influx_format,    &zone_sqlite_format,    &zone_dump_format,     &bsp_format,
};

const struct zone_format *zone_format_by_name(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i]->extensions))
            return formats[i];
    return NULL;
}

const char *map_of_file_name(const char *path, struct arena *arena)
{
    const struct text stem = text_trim(path_stem(path));
    return arena_text(arena, stem.chars, stem.length);
}

size_t zone_format_rank(const struct zone_format *format)
{
    size_t rank = 0;
    while (rank < COUNT_OF(formats) && formats[rank] != format)
        rank++;
    return rank;
}

static const struct zone_format *detect(struct input in, bool *is_text)
{
    char text[STREAM_HEAD_BYTES + 1];
    if (in.size > STREAM_HEAD_BYTES)
        in.size = STREAM_HEAD_BYTES;
    *is_text = text_preview(in.bytes, in.size, text, sizeof text);
    const struct zone_head head = {in, *is_text ? text : ""};
    /* YAML looks the least distinctive, so it is asked last. */
    for (size_t i = COUNT_OF(formats); i-- > 0;)
        if (formats[i]->detect(&head))
            return formats[i];
    return NULL;
}

const struct zone_format *zone_file_detect(const struct stored_file *file)
{
    struct error ignored;
    bool is_text = false;
    struct stream *stream = stored_file_open(file, &ignored);
    const struct zone_format *format =
        stream ? detect((struct input){file->name, stream->head, stream->head_size}, &is_text)
               : zone_format_by_name(file->name);
    stream_close(stream);
    return format;
}

static bool choose_format(struct input in, enum zone_search search, struct zone_file *out,
                          struct error *err)
{
    bool is_text = false;
    out->format = detect(in, &is_text);
    if (!out->format)
        out->format = zone_format_by_name(in.name);
    if (!out->format && search == ZONES_EXPECTED && is_text)
        out->format = &zone_yaml_format;
    return out->format || error_set(err, ERROR_UNKNOWN_FORMAT,
                                    "it is not a zone file; ticktrace-zones(5) lists the formats");
}

/* A tool that exports a file for each map leaves an empty one for a map with no zones. Our own YAML
 * is written by hand, and explains what an empty file lacks. */
static bool is_empty_export(const struct input *in, const struct zone_format *format)
{
    char text[STREAM_HEAD_BYTES + 1];
    return !format->names_maps && !format->is_large && in->size < STREAM_HEAD_BYTES &&
           text_preview(in->bytes, in->size, text, sizeof text) && !text[strspn(text, " \t\r\n")];
}

static bool parse(const struct input *in, struct zone_file *out, struct error *err)
{
    out->name = arena_string(&out->arena, in->name);
    out->map_names.any_case = true;
    if (is_empty_export(in, out->format))
        zone_file_map(out, NULL);
    else if (!out->format->read(in, out, err))
        return false;
    for (size_t i = 0; i < out->maps.count; i++)
        course_finish(&out->maps.items[i].course, &out->arena);
    return true;
}

bool zone_file_read(const struct input *in, struct zone_file *out, struct error *err)
{
    return (choose_format(*in, ZONES_EXPECTED, out, err) && parse(in, out, err)) ||
           error_in_file(err, in->name);
}

static struct size_limit limit_for(const struct zone_format *format, uint64_t max_size)
{
    if (format->is_large || max_size < LIMIT_ZONE_FILE_BYTES)
        return (struct size_limit){.bytes = max_size, .name = FILE_LIMIT_NAME};
    return (struct size_limit){.bytes = LIMIT_ZONE_FILE_BYTES, .name = "for a zone file"};
}

bool zone_file_load_stored(const struct stored_file *file, enum zone_search search,
                           uint64_t max_size, struct zone_file *out, struct error *err)
{
    struct buffer content = {0};
    const char *path = file->name;
    struct stream *stream = stored_file_open(file, err);
    bool loaded = stream && choose_format((struct input){path, stream->head, stream->head_size},
                                          search, out, err);
    if (loaded) {
        const struct size_limit limit = limit_for(out->format, max_size);
        struct input in = {.name = path};
        loaded = sql_take_input(stream, &limit, &content, &in, err) && parse(&in, out, err);
    }
    stream_close(stream);
    buffer_free(&content);
    /* A folder of zones may hold other files. One that cannot be unpacked, and whose name is not a
     * zone file's, is passed over like any file of another kind. */
    if (!loaded && search == ZONES_POSSIBLE && !out->format && !zone_format_by_name(path))
        err->code = ERROR_UNKNOWN_FORMAT;
    return loaded || error_in_file(err, path);
}

bool zone_file_load(const char *path, enum zone_search search, uint64_t max_size,
                    struct zone_file *out, struct error *err)
{
    return zone_file_load_stored(&(struct stored_file){.name = path}, search, max_size, out, err);
}

void zone_file_free(struct zone_file *file)
{
    lookup_free(&file->map_names);
    arena_free(&file->arena);
    *file = (struct zone_file){0};
}

const struct zone_map *zone_file_find(const struct zone_file *file, const char *map)
{
    size_t number = 0;
    return lookup_find(&file->map_names, map_short_name(map), &number) ? &file->maps.items[number]
                                                                       : NULL;
}

bool zone_file_covers(const struct zone_file *file, const struct zone_map *map)
{
    for (size_t i = 0; i < map->course.zones.count; i++)
        if (map->course.zones.items[i].type != ZONE_DESTINATION)
            return true;
    return file->format->is_written_by_hand;
}
