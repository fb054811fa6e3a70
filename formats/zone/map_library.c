#include "formats/zone/map_library.h"

#include "formats/bsp/read_world.h"
#include "formats/zone/folder.h"
#include "formats/zone/zone_file.h"
#include "platform/thread.h"

#include <stdlib.h>

struct map_file {
    struct stored_file stored;
    struct world *world; /* NULL unless it is in memory */
    bool is_being_read;
    size_t users;
    uint64_t last_use;
    const char *failure;
    enum error_code failure_code;
};

struct map_library {
    struct lookup names;
    LIST(struct map_file *) files; /* numbered as `names` is */
    bool was_asked_for;            /* a path was added for its maps, whether or not it held any */
    size_t kept_bytes;

    struct lock lock; /* guards the rest, and all of each file but its path */
    LIST(struct map_file *) in_memory;
    uint64_t uses;
    size_t reads;
    struct arena arena;
};

struct map_library *map_library_new(size_t kept_bytes)
{
    struct map_library *library = memory_new(1, sizeof *library);
    library->names.any_case = true;
    library->kept_bytes = kept_bytes;
    lock_init(&library->lock);
    return library;
}

static void discard(struct world *world)
{
    if (world)
        world_free(world);
    free(world);
}

void map_library_close(struct map_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < library->files.count; i++)
        discard(library->files.items[i]->world);
    lookup_free(&library->names);
    lock_destroy(&library->lock);
    arena_free(&library->arena);
    free(library);
}

static struct world *read_map(const struct stored_file *file, struct error *err)
{
    struct stream *stream = stored_file_open(file, err);
    struct world *world = memory_new(1, sizeof *world);
    const bool read = stream && world_read(stream, world, err);
    stream_close(stream);
    world->file = file->name;
    if (read)
        return world;
    discard(world);
    error_in_file(err, file->name);
    return NULL;
}

/* Called with the lock held, which it gives up meanwhile, so that other maps are not held up. */
static void load_map(struct map_library *library, struct map_file *file)
{
    struct error err;
    file->is_being_read = true;
    lock_release(&library->lock);
    struct world *world = read_map(&file->stored, &err);
    lock_take(&library->lock);
    file->is_being_read = false;
    file->world = world;
    library->reads++;
    if (world) {
        *LIST_ADD(&library->arena, &library->in_memory) = file;
    } else {
        file->failure = arena_string(&library->arena, err.message);
        file->failure_code = err.code;
    }
    lock_wake(&library->lock);
}

/* Drops the unused world that was used longest ago, if the unused ones hold too much memory and it
 * is not `spared`. Returns whether it did. */
static bool drop_one(struct map_library *library, const struct map_file *spared)
{
    struct map_file **oldest = NULL;
    size_t unused_bytes = 0;
    for (size_t i = 0; i < library->in_memory.count; i++) {
        struct map_file **file = &library->in_memory.items[i];
        if ((*file)->users > 0)
            continue;
        unused_bytes += sizeof(struct world) + world_bytes((*file)->world);
        if (*file != spared && (!oldest || (*file)->last_use < (*oldest)->last_use))
            oldest = file;
    }
    if (!oldest || unused_bytes <= library->kept_bytes)
        return false;
    discard((*oldest)->world);
    (*oldest)->world = NULL;
    *oldest = library->in_memory.items[--library->in_memory.count];
    return true;
}

static const struct world *take_file(struct map_library *library, struct map_file *file,
                                     struct error *err)
{
    lock_take(&library->lock);
    file->users++;
    while (file->is_being_read)
        lock_wait(&library->lock);
    if (!file->world && !file->failure)
        load_map(library, file);
    const struct world *world = file->world;
    if (!world) {
        file->users--;
        error_set(err, file->failure_code, "%s", file->failure);
        err->names_file = true;
    }
    lock_release(&library->lock);
    return world;
}

static const struct world *take_world(void *context, const char *map, struct error *err)
{
    struct map_library *library = context;
    size_t number = 0;
    if (map ? lookup_find(&library->names, map_short_name(map), &number)
            : library->files.count == 1)
        return take_file(library, library->files.items[number], err);
    if (map)
        error_set(err, ERROR_NONE, "none of the maps given is named %.200s.bsp",
                  map_short_name(map));
    else
        error_set(err, ERROR_NONE, "the file names no map: give --map");
    return NULL;
}

static void release_world(void *context, const struct world *world)
{
    struct map_library *library = context;
    lock_take(&library->lock);
    size_t i = 0;
    while (library->in_memory.items[i]->world != world)
        i++;
    struct map_file *file = library->in_memory.items[i];
    file->users--;
    file->last_use = ++library->uses;
    while (drop_one(library, file))
        continue;
    lock_release(&library->lock);
}

/* NULL if a map of that name is there already. */
static struct map_file *add_file(struct map_library *library, struct stored_file stored)
{
    struct arena *arena = &library->arena;
    size_t number = 0;
    if (!lookup_add(&library->names, map_of_file_name(stored.name, arena), &number))
        return NULL;
    struct map_file *file = arena_new(arena, 1, sizeof *file);
    file->stored = (struct stored_file){.name = arena_string(arena, stored.name),
                                        .archive = arena_string(arena, stored.archive),
                                        .number = stored.number};
    *LIST_ADD(arena, &library->files) = file;
    return file;
}

static bool is_map(const struct zone_format *format)
{
    return format && format->is_compiled_map;
}

static bool add_folder(struct map_library *library, const char *path, struct error *err)
{
    struct arena arena = {0};
    struct stored_files found = {0};
    const bool listed = zone_folder_list(path, false, &arena, &found, err);
    for (size_t i = 0; listed && i < found.files.count; i++)
        if (is_map(zone_format_by_name(found.files.items[i].name)))
            add_file(library, found.files.items[i]);
    arena_free(&arena);
    return listed;
}

bool map_library_add(struct map_library *library, const char *path, struct error *err)
{
    struct file_status status;
    library->was_asked_for = true;
    if (!os_file_status(path, &status, err))
        return false;
    if (is_zone_folder(path))
        return add_folder(library, path, err);
    /* Reading it shows up a file that is no map, even if no run is on a map of its name. */
    struct map_file *file = add_file(library, (struct stored_file){.name = path});
    struct error reported_later;
    const struct world *world = file ? take_file(library, file, &reported_later) : NULL;
    if (world)
        release_world(library, world);
    return true;
}

bool map_library_add_zones(struct map_library *library, const char *path, struct error *err)
{
    struct file_status status;
    /* A pipe has been read for its zones already, and a missing path has been reported. */
    if (!os_file_status(path, &status, err) || status.kind == FILE_OTHER)
        return true;
    if (is_zone_folder(path))
        return add_folder(library, path, err);
    const struct stored_file stored = {.name = path};
    if (is_map(zone_file_detect(&stored)))
        add_file(library, stored);
    return true;
}

struct world_lookup map_library_lookup(struct map_library *library)
{
    const bool is_wanted = library->was_asked_for || library->files.count > 0;
    return (struct world_lookup){is_wanted ? take_world : NULL, release_world, library};
}

const char *map_library_next_failure(const struct map_library *library, size_t *cursor)
{
    while (*cursor < library->files.count) {
        const char *failure = library->files.items[(*cursor)++]->failure;
        if (failure)
            return failure;
    }
    return NULL;
}

size_t map_library_reads(const struct map_library *library)
{
    return library->reads;
}

bool map_library_holds(const struct map_library *library, struct file_id file)
{
    for (size_t i = 0; i < library->files.count; i++) {
        struct file_status status;
        struct error ignored;
        if (os_file_status(stored_file_path(&library->files.items[i]->stored), &status, &ignored) &&
            same_file(status.id, file))
            return true;
    }
    return false;
}
