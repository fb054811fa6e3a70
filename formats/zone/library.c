#include "formats/zone/library.h"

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
struct map_index {
    struct lookup names;
    LIST(struct library_file *) entries;
};

/* One path of --zones or --published-zones. */
struct library_path {
    const char *path;
    bool is_folder, is_published, scanned;
    struct library_file *entries;
    size_t entry_count;
    struct map_index by_stem;
    struct map_index by_content; /* once `scanned` */
    const char *failure;         /* the first that scanning met */
};

/* What is known of one map so far. */
struct answer {
    const struct course *course;      /* the server's own zones, or else the first published set */
    LIST(const struct course *) sets; /* that one, and then every other that has been found */
    bool has_all_sets;
    const char *unread;   /* the failure of a file that may hold one more */
    const char *failure;  /* of a file that may hold the map */
    const char *unusable; /* a file that mentions the map, without the zones to time it */
};

struct zone_library {
    LIST(struct library_path) sources;
    uint64_t max_size;
    const char *paths; /* joined, for messages */
    bool has_published;
    struct lock lock;
    struct lookup asked;
    LIST(struct answer) answers;
    struct arena arena;
};

static struct library_file **index_slot(struct map_index *index, const char *name,
                                        struct arena *arena)
{
    size_t number = 0;
    index->names.any_case = true;
    if (lookup_add(&index->names, name, &number))
        *LIST_ADD(arena, &index->entries) = NULL;
    return &index->entries.items[number];
}

static struct library_file *index_find(const struct map_index *index, const char *name)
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
        struct library_file **link =
            index_slot(&source->by_stem, map_of_file_name(entry->stored.name, arena), arena);
        while (*link && rank_of(*link) < rank_of(entry))
            link = &(*link)->next_of_stem;
        entry->next_of_stem = *link;
        *link = entry;
    }
    return true;
}

static void mark_published(const struct library_path *source, struct zone_file *file)
{
    for (size_t i = 0; source->is_published && i < file->maps.count; i++)
        file->maps.items[i].course.is_published = true;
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
    source->entries->tried = true;
    if (!zone_file_load(source->path, ZONES_EXPECTED, library->max_size, &source->entries->file,
                        err))
        return false;
    mark_published(source, &source->entries->file);
    return true;
}

static bool add_paths(struct zone_library *library, const char *const *paths, size_t count,
                      bool are_published, struct error *err)
{
    enum { MAX_PATHS_SHOWN = 8 };
    struct arena *arena = &library->arena;
    for (size_t i = 0; i < count; i++) {
        const size_t before = library->sources.count;
        struct library_path *source = LIST_ADD(arena, &library->sources);
        source->path = arena_string(arena, paths[i]);
        source->is_published = are_published;
        if (before == 0)
            library->paths = source->path;
        else if (before <= MAX_PATHS_SHOWN)
            library->paths = arena_format(arena, "%s, %s", library->paths,
                                          before < MAX_PATHS_SHOWN ? paths[i] : "...");
        if (!open_source(library, source, err))
            return false;
    }
    return true;
}

struct zone_library *zone_library_open(const char *const *paths, size_t count, uint64_t max_size,
                                       struct error *err)
{
    struct zone_library *library = memory_new(1, sizeof *library);
    lock_init(&library->lock);
    library->asked.any_case = true;
    library->max_size = max_size;
    if (add_paths(library, paths, count, false, err))
        return library;
    zone_library_close(library);
    return NULL;
}

bool zone_library_add_published(struct zone_library *library, const char *const *paths,
                                size_t count, struct error *err)
{
    library->has_published = library->has_published || count > 0;
    return add_paths(library, paths, count, true, err);
}

void zone_library_close(struct zone_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < library->sources.count; i++) {
        struct library_path *source = &library->sources.items[i];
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

static void load(struct zone_library *library, const struct library_path *source,
                 struct library_file *entry)
{
    struct error err;
    if (entry->tried)
        return;
    entry->tried = true;
    if (zone_file_load_stored(&entry->stored, ZONES_POSSIBLE, library->max_size, &entry->file,
                              &err)) {
        mark_published(source, &entry->file);
        return;
    }
    entry->unrelated = err.code == ERROR_UNKNOWN_FORMAT;
    if (entry->file.format || !entry->unrelated)
        entry->failure = arena_string(&library->arena, err.message);
    zone_file_free(&entry->file);
}

/* Which file to prefer for a map: lower is better. One whose zones cannot time it comes last, and
 * so does one with inferred zones. */
static size_t rank_for_map(const struct library_file *entry, const char *map)
{
    const struct zone_file *file = &entry->file;
    const struct zone_map *found = zone_file_find(file, map);
    return zone_file_covers(file, found) && !found->course.is_published
               ? zone_format_rank(file->format)
               : SIZE_MAX;
}

static bool may_name_maps(const struct library_path *source, const struct stored_file *file)
{
    /* Map files are not opened to learn their names: a server has thousands, and even the start of
     * a compressed one is slow to unpack. Nor are the thousands of files of a published collection,
     * where their extension is that of a format with one map to a file. */
    const struct zone_format *by_name = zone_format_by_name(file->name);
    if (by_name && (by_name->is_large || source->is_published) && !by_name->names_maps)
        return false;
    const struct zone_format *format = zone_file_detect(file);
    return format && format->names_maps;
}

static void scan(struct zone_library *library, struct library_path *source)
{
    source->scanned = true;
    for (size_t i = 0; i < source->entry_count; i++) {
        struct library_file *entry = &source->entries[i];
        if (!may_name_maps(source, &entry->stored))
            continue;
        load(library, source, entry);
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

/* The course of the entry, which may be NULL, if it has one that can time the map. */
static const struct course *usable_course(const struct library_file *entry, const char *map,
                                          struct answer *answer)
{
    const struct zone_map *found = entry ? zone_file_find(&entry->file, map) : NULL;
    if (found && zone_file_covers(&entry->file, found))
        return &found->course;
    if (found && !answer->unusable)
        answer->unusable = entry->stored.name;
    return NULL;
}

/* Returns whether the entry has the server's own zones for the map. */
static bool take_own_course(const struct library_file *entry, const char *map,
                            struct answer *answer)
{
    const struct course *course = usable_course(entry, map, answer);
    if (course && !course->is_published)
        answer->course = course;
    return answer->course != NULL;
}

/* Returns whether the search is over. A broken zone file that is named after the map ends it: other
 * zones in its place would give a wrong time in silence. */
static bool search_folder(struct zone_library *library, struct library_path *source,
                          const char *map, struct answer *answer)
{
    for (struct library_file *entry = index_find(&source->by_stem, map); entry;
         entry = entry->next_of_stem) {
        load(library, source, entry);
        const bool broken = entry->failure && !entry->unrelated;
        if (broken || !answer->failure)
            answer->failure = entry->failure;
        if (broken || take_own_course(entry, map, answer))
            return true;
    }
    if (!source->scanned)
        scan(library, source);
    if (!answer->failure)
        answer->failure = source->failure;
    return take_own_course(index_find(&source->by_content, map), map, answer);
}

static void add_set(struct zone_library *library, const struct library_file *entry, const char *map,
                    struct answer *answer)
{
    const struct course *course = usable_course(entry, map, answer);
    for (size_t i = 0; i < answer->sets.count; i++)
        if (answer->sets.items[i] == course)
            return;
    if (course)
        *LIST_ADD(&library->arena, &answer->sets) = course;
}

/* Adds the sets that are cheap to find: in the paths that are files, and in the files that are
 * named after the map. */
static void add_named_sets(struct zone_library *library, const char *map, struct answer *answer)
{
    for (size_t i = 0; i < library->sources.count; i++) {
        const struct library_path *source = &library->sources.items[i];
        for (struct library_file *entry = source->is_folder ? index_find(&source->by_stem, map)
                                                            : source->entries;
             entry; entry = entry->next_of_stem) {
            load(library, source, entry);
            if (!answer->unread && !entry->unrelated)
                answer->unread = entry->failure;
            add_set(library, entry, map, answer);
        }
    }
}

static void add_all_sets(struct zone_library *library, const char *map, struct answer *answer)
{
    answer->has_all_sets = true;
    add_named_sets(library, map, answer);
    for (size_t i = 0; i < library->sources.count; i++) {
        struct library_path *source = &library->sources.items[i];
        if (source->is_folder && !source->scanned)
            scan(library, source);
        if (!answer->unread)
            answer->unread = source->failure;
        const bool is_mentioned = index_find(&source->by_content, map) != NULL;
        for (size_t k = 0; is_mentioned && k < source->entry_count; k++)
            add_set(library, &source->entries[k], map, answer);
    }
}

static struct answer search(struct zone_library *library, const char *map)
{
    struct answer answer = {0};
    for (size_t i = 0; i < library->sources.count; i++) {
        struct library_path *source = &library->sources.items[i];
        if (!source->is_published &&
            (source->is_folder ? search_folder(library, source, map, &answer)
                               : take_own_course(source->entries, map, &answer)))
            break;
    }
    if (answer.course)
        *LIST_ADD(&library->arena, &answer.sets) = answer.course;
    /* Published zones never stand in for a file of the server's that cannot be read. */
    if (answer.course || answer.failure)
        return answer;
    add_named_sets(library, map, &answer);
    if (answer.sets.count == 0)
        add_all_sets(library, map, &answer);
    answer.course = answer.sets.count > 0 ? answer.sets.items[0] : NULL;
    answer.failure = answer.unread;
    return answer;
}

/* For a recording that names no map, the sets are those of the leading paths that are files with
 * only one. */
static const struct course *only_course(const struct zone_library *library, size_t index,
                                        struct error *err)
{
    for (size_t i = 0; i < library->sources.count; i++) {
        const struct library_path *source = &library->sources.items[i];
        if (source->is_folder || source->entries->file.maps.count != 1)
            break;
        if (i == index)
            return &source->entries->file.maps.items[0].course;
    }
    error_set(err, ERROR_NO_ZONES,
              "the file names no map: give --map, or give --zones a file with only one map");
    return NULL;
}

const char no_zones_advice[] =
    "A .bsp with its own zones or buttons serves. For CS:S bhop, give --published-zones a copy of "
    "github.com/srcwr/zones-cstrike, which holds about 4,500 maps' zones. Or draft some with "
    "'ticktrace zones infer'";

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
    } else if (library->has_published) {
        error_set(err, ERROR_NO_ZONES,
                  "no zones for the map %.200s in %s; 'ticktrace zones infer' can draft some", map,
                  library->paths);
    } else if (library->paths) {
        const struct course *other =
            library->sources.count == 1 ? only_course(library, 0, err) : NULL;
        error_set(err, ERROR_NO_ZONES, "no zones for the map %.200s in %s%s%.200s. %s", map,
                  library->paths, other ? ", which is for " : "", other ? other->map : "",
                  no_zones_advice);
    } else {
        error_set(err, ERROR_NO_ZONES, "no zones for the map %.200s: give --zones. %s", map,
                  no_zones_advice);
    }
}

static const struct course *set_at(void *context, const char *map, size_t index, struct error *err)
{
    struct zone_library *library = context;
    if (!map)
        return only_course(library, index, err);
    const char *name = map_short_name(map);
    size_t number = 0;
    lock_take(&library->lock);
    if (lookup_add(&library->asked, name, &number)) {
        const struct answer found = search(library, name);
        *LIST_ADD(&library->arena, &library->answers) = found;
    }
    struct answer *known = &library->answers.items[number];
    if (known->course && index >= known->sets.count && !known->has_all_sets)
        add_all_sets(library, name, known);
    const struct course *course = index < known->sets.count ? known->sets.items[index] : NULL;
    struct answer answer = *known;
    lock_release(&library->lock);
    if (answer.course)
        answer.failure = answer.unread;
    if (!course)
        explain(library, name, answer, err);
    return course;
}

const struct course *zone_library_find(struct zone_library *library, const char *map,
                                       struct error *err)
{
    return set_at(library, map, 0, err);
}

bool zone_library_holds(const struct zone_library *library, struct file_id file)
{
    for (size_t i = 0; i < library->sources.count; i++) {
        const struct library_path *source = &library->sources.items[i];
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
    return (struct course_lookup){find_in_library, library, set_at};
}
