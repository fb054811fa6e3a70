#include "formats/zone/library.h"

#include "base/path.h"
#include "formats/zone/folder.h"
#include "formats/zone/zone_file.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

struct library_file {
    struct stored_file stored;
    struct library_file *next_of_stem; /* in order of rank */
    bool tried;
    struct zone_file file;
    const char *failure; /* why it could not be read */
    bool unrelated;      /* the failure only says that it holds no zones */
};

/* A table from map names to the first entry that was offered for each. */
struct index {
    struct lookup names;
    LIST(struct library_file *) entries;
};

/* One path of --zones. */
struct library_path {
    const char *path;
    bool is_folder, scanned;
    struct library_file *entries;
    size_t entry_count;
    struct index by_stem;
    struct index by_content; /* once `scanned` */
    const char *failure;     /* the first that scanning met */
};

struct answer {
    const struct course *course;
    const char *failure;  /* of a file that may hold the map */
    const char *unusable; /* a file that mentions the map, without the zones to time it */
};

struct zone_library {
    struct library_path *sources;
    size_t source_count;
    uint64_t max_size;
    const char *paths; /* joined, for messages */
    struct lock lock;
    struct lookup asked;
    LIST(struct answer) answers;
    struct arena arena;
};

static struct library_file **index_slot(struct index *index, const char *name, struct arena *arena)
{
    size_t number = 0;
    index->names.any_case = true;
    if (lookup_add(&index->names, name, &number))
        *LIST_ADD(arena, &index->entries) = NULL;
    return &index->entries.items[number];
}

static struct library_file *index_find(const struct index *index, const char *name)
{
    size_t number = 0;
    return lookup_find(&index->names, name, &number) ? index->entries.items[number] : NULL;
}

static size_t rank_of(const struct library_file *entry)
{
    return zone_format_rank(zone_format_by_name(entry->stored.name));
}

static bool list_folder(struct library_path *source, struct arena *arena, struct error *err)
{
    struct stored_files found = {0};
    if (!zone_folder_list(source->path, true, arena, &found, err))
        return false;
    source->entry_count = found.files.count;
    source->entries = arena_new(arena, found.files.count, sizeof *source->entries);
    /* Backwards, so that each entry goes before those of its own rank. */
    for (size_t i = found.files.count; i-- > 0;) {
        struct library_file *entry = &source->entries[i];
        entry->stored = found.files.items[i];
        const struct text stem = text_trim(path_stem(entry->stored.name));
        struct library_file **link =
            index_slot(&source->by_stem, arena_text(arena, stem.chars, stem.length), arena);
        while (*link && rank_of(*link) < rank_of(entry))
            link = &(*link)->next_of_stem;
        entry->next_of_stem = *link;
        *link = entry;
    }
    return true;
}

static bool open_source(struct zone_library *library, struct library_path *source,
                        struct error *err)
{
    struct file_status status = {0};
    if (strcmp(source->path, "-") != 0 && !os_file_status(source->path, &status, err))
        return false;
    source->is_folder = is_zone_folder(source->path);
    if (source->is_folder)
        return list_folder(source, &library->arena, err);
    source->entry_count = 1;
    source->entries = arena_new(&library->arena, 1, sizeof *source->entries);
    source->entries->stored.name = source->path;
    return zone_file_load(source->path, ZONES_EXPECTED, library->max_size, &source->entries->file,
                          err);
}

struct zone_library *zone_library_open(const char *const *paths, size_t count, uint64_t max_size,
                                       struct error *err)
{
    enum { MAX_PATHS_SHOWN = 8 };
    struct zone_library *library = memory_new(1, sizeof *library);
    struct arena *arena = &library->arena;
    lock_init(&library->lock);
    library->asked.any_case = true;
    library->max_size = max_size;
    library->sources = arena_new(arena, count, sizeof *library->sources);
    library->source_count = count;
    for (size_t i = 0; i < count; i++) {
        library->sources[i].path = arena_string(arena, paths[i]);
        if (i == 0)
            library->paths = library->sources[i].path;
        else if (i <= MAX_PATHS_SHOWN)
            library->paths = arena_format(arena, "%s, %s", library->paths,
                                          i < MAX_PATHS_SHOWN ? paths[i] : "...");
        if (!open_source(library, &library->sources[i], err)) {
            zone_library_close(library);
            return NULL;
        }
    }
    return library;
}

void zone_library_close(struct zone_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < library->source_count; i++) {
        struct library_path *source = &library->sources[i];
        for (size_t k = 0; k < source->entry_count; k++)
            zone_file_free(&source->entries[k].file);
        lookup_free(&source->by_stem.names);
        lookup_free(&source->by_content.names);
    }
    lookup_free(&library->asked);
    lock_destroy(&library->lock);
    arena_free(&library->arena);
    free(library);
}

static void load(struct zone_library *library, struct library_file *entry)
{
    struct error err;
    if (entry->tried)
        return;
    entry->tried = true;
    if (zone_file_load_stored(&entry->stored, ZONES_POSSIBLE, library->max_size, &entry->file,
                              &err))
        return;
    entry->unrelated = err.code == ERROR_UNKNOWN_FORMAT;
    if (entry->file.format || !entry->unrelated)
        entry->failure = arena_string(&library->arena, err.message);
    zone_file_free(&entry->file);
}

/* Which file to prefer for a map: lower is better. One whose zones cannot time it comes last. */
static size_t rank_for_map(const struct library_file *entry, const char *map)
{
    const struct zone_file *file = &entry->file;
    return zone_file_covers(file, zone_file_find(file, map)) ? zone_format_rank(file->format)
                                                             : SIZE_MAX;
}

static bool may_name_maps(const struct stored_file *file)
{
    /* Map files are not opened to learn their names: a server has thousands, and even the start of
     * a compressed one is slow to unpack. */
    const struct zone_format *by_name = zone_format_by_name(file->name);
    if (by_name && by_name->is_large && !by_name->names_maps)
        return false;
    const struct zone_format *format = zone_file_detect(file);
    return format && format->names_maps;
}

static void scan(struct zone_library *library, struct library_path *source)
{
    source->scanned = true;
    for (size_t i = 0; i < source->entry_count; i++) {
        struct library_file *entry = &source->entries[i];
        if (!may_name_maps(&entry->stored))
            continue;
        load(library, entry);
        if (!entry->unrelated && !source->failure)
            source->failure = entry->failure;
        for (size_t k = 0; k < entry->file.maps.count; k++) {
            const char *map = entry->file.maps.items[k].course.map;
            struct library_file **slot = index_slot(&source->by_content, map, &library->arena);
            if (!*slot || rank_for_map(entry, map) < rank_for_map(*slot, map))
                *slot = entry;
        }
    }
}

/* Returns whether the entry, which may be NULL, has the course. */
static bool consult(const struct library_file *entry, const char *map, struct answer *answer)
{
    const struct zone_map *found = entry ? zone_file_find(&entry->file, map) : NULL;
    if (found && zone_file_covers(&entry->file, found))
        answer->course = &found->course;
    else if (found && !answer->unusable)
        answer->unusable = entry->stored.name;
    return answer->course != NULL;
}

/* Returns whether the search is over. A broken zone file that is named after the map ends it: other
 * zones in its place would give a wrong time in silence. */
static bool search_folder(struct zone_library *library, struct library_path *source,
                          const char *map, struct answer *answer)
{
    for (struct library_file *entry = index_find(&source->by_stem, map); entry;
         entry = entry->next_of_stem) {
        load(library, entry);
        const bool broken = entry->failure && !entry->unrelated;
        if (broken || !answer->failure)
            answer->failure = entry->failure;
        if (broken || consult(entry, map, answer))
            return true;
    }
    if (!source->scanned)
        scan(library, source);
    if (!answer->failure)
        answer->failure = source->failure;
    return consult(index_find(&source->by_content, map), map, answer);
}

static struct answer search(struct zone_library *library, const char *map)
{
    struct answer answer = {0};
    for (size_t i = 0; i < library->source_count; i++) {
        struct library_path *source = &library->sources[i];
        if (source->is_folder ? search_folder(library, source, map, &answer)
                              : consult(source->entries, map, &answer))
            break;
    }
    return answer;
}

static const struct course *only_course(const struct zone_library *library, struct error *err)
{
    const struct library_path *first = library->sources;
    if (library->source_count > 0 && !first->is_folder && first->entries->file.maps.count == 1)
        return &first->entries->file.maps.items[0].course;
    error_set(err, ERROR_NO_ZONES,
              "the file names no map: give --map, or give --zones a file with only one map");
    return NULL;
}

static void explain(const struct zone_library *library, const char *map, struct answer answer,
                    struct error *err)
{
    if (answer.failure) {
        error_set(err, ERROR_BAD_ZONE_FILE, "%s", answer.failure);
        err->names_file = true;
    } else if (answer.unusable) {
        error_set(err, ERROR_NO_ZONES,
                  "%s has no usable zones for the map %.200s; 'ticktrace zones check' says more",
                  answer.unusable, map);
    } else if (library->paths) {
        error_set(err, ERROR_NO_ZONES, "no zones for the map %.200s in %s", map, library->paths);
    } else {
        error_set(err, ERROR_NO_ZONES, "no zones for the map %.200s: give --zones", map);
    }
}

const struct course *zone_library_find(struct zone_library *library, const char *map,
                                       struct error *err)
{
    if (!map)
        return only_course(library, err);
    const char *name = map_short_name(map);
    size_t number = 0;
    lock_take(&library->lock);
    if (lookup_add(&library->asked, name, &number)) {
        const struct answer found = search(library, name);
        *LIST_ADD(&library->arena, &library->answers) = found;
    }
    const struct answer answer = library->answers.items[number];
    lock_release(&library->lock);
    if (!answer.course)
        explain(library, name, answer, err);
    return answer.course;
}

bool zone_library_holds(const struct zone_library *library, struct file_id file)
{
    for (size_t i = 0; i < library->source_count; i++) {
        const struct library_path *source = &library->sources[i];
        for (size_t k = 0; k < source->entry_count; k++) {
            const struct stored_file *stored = &source->entries[k].stored;
            struct file_status status;
            struct error ignored;
            if (os_file_status(stored_file_path(stored), &status, &ignored) &&
                same_file(status.id, file) &&
                (!source->is_folder || stored->archive || zone_file_detect(stored)))
                return true;
        }
    }
    return false;
}

static const struct course *find_in_library(void *library, const char *map, struct error *err)
{
    return zone_library_find(library, map, err);
}

struct course_lookup zone_library_lookup(struct zone_library *library)
{
    return (struct course_lookup){find_in_library, library};
}
