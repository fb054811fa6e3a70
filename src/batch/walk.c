#include "batch/walk.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/lookup.h"
#include "io/unpack.h"
#include "platform/os_path.h"

#include <stdlib.h>
#include <string.h>

struct pending {
    const char *path;
    /* Its name, and for a folder a slash, so that sorting each folder's entries sorts whole paths.
     * It is valid only until they are sorted. */
    const char *order;
    struct file_id folder;
    bool is_folder;
};

struct stack {
    struct pending *items;
    size_t count, capacity;
};

static int compare_backwards(const void *a, const void *b)
{
    return strcmp(((const struct pending *)b)->order, ((const struct pending *)a)->order);
}

static void add_file(struct walk *walk, const char *path, bool was_found, const char *failure)
{
    *LIST_ADD(NULL, &walk->files) = (struct walked_file){path, was_found, failure};
}

static void push_entry(struct walk *walk, const char *folder, struct folder_entry entry,
                       struct stack *stack)
{
    const char *path = os_join_path(&walk->arena, folder, entry.name);
    struct file_status status = {.kind = FILE_REGULAR};
    struct error ignored; /* a broken link fails again when it is opened, and is judged then */
    if (entry.surely_regular || !os_file_status(path, &status, &ignored) ||
        status.kind == FILE_REGULAR)
        *LIST_ADD(NULL, stack) = (struct pending){.path = path, .order = entry.name};
    else if (status.kind == FILE_FOLDER)
        *LIST_ADD(NULL, stack) =
            (struct pending){os_join_path(&walk->arena, path, ""),
                             arena_format(&walk->arena, "%s/", entry.name), status.id, true};
    else
        walk->passed_over++;
}

static void push_entries(struct walk *walk, const char *path, struct stack *stack)
{
    struct arena names = {0};
    struct folder folder;
    struct error err;
    if (!folder_read(path, &names, &folder, &err))
        add_file(walk, path, false, arena_string(&walk->arena, err.message));
    const size_t first = stack->count;
    for (size_t i = 0; i < folder.entries.count; i++)
        push_entry(walk, path, folder.entries.items[i], stack);
    sort_items(stack->items + first, stack->count - first, sizeof *stack->items, compare_backwards);
    arena_free(&names);
}

static void add_folder(struct walk *walk, const char *path, struct file_id id)
{
    struct stack stack = {0};
    struct lookup entered = {0};
    *LIST_ADD(NULL, &stack) = (struct pending){
        .path = os_join_path(&walk->arena, path, ""), .folder = id, .is_folder = true};
    while (stack.count > 0) {
        const struct pending next = stack.items[--stack.count];
        if (!next.is_folder) {
            add_file(walk, next.path, true, NULL);
            continue;
        }
        if (visit_once(&entered, next.folder))
            push_entries(walk, next.path, &stack);
    }
    lookup_free(&entered);
    free(stack.items);
}

bool walk_add(struct walk *walk, const char *path, struct error *err)
{
    struct file_status status = {.kind = FILE_OTHER};
    if (strcmp(path, "-") != 0 && !os_file_status(path, &status, err))
        return false;
    if (status.kind == FILE_FOLDER)
        add_folder(walk, path, status.id);
    else
        add_file(walk, arena_string(&walk->arena, path), false, NULL);
    return true;
}

/* A line as people paste it: without spaces around it, or the quotes that Windows' "Copy as path"
 * and a shell put around it. */
static const char *pasted_path(struct text line, struct arena *arena)
{
    line = text_trim(line);
    if (line.length > 2 && (line.chars[0] == '"' || line.chars[0] == '\'') &&
        line.chars[line.length - 1] == line.chars[0])
        line = (struct text){line.chars + 1, line.length - 2};
    return arena_text(arena, line.chars, line.length);
}

/* A name may really have spaces or quotes at its ends, so the line is tried as it stands first. */
static void add_line(struct walk *walk, struct text line, bool is_exact)
{
    const char *path =
        os_typed_path(arena_text(&walk->arena, line.chars, line.length), &walk->arena);
    struct error ignored;
    if (walk_add(walk, path, &ignored))
        return;
    if (!is_exact)
        path = pasted_path(line, &walk->arena);
    if (is_exact || !walk_add(walk, path, &ignored))
        add_file(walk, path, false, NULL);
}

static void add_lines(struct walk *walk, struct text list)
{
    const bool has_zeros = memchr(list.chars, '\0', list.length) != NULL;
    for (size_t start = 0, end = 0; start < list.length; start = end + 1) {
        for (end = start; end < list.length && list.chars[end] != '\0'; end++)
            if (!has_zeros && (list.chars[end] == '\n' || list.chars[end] == '\r'))
                break;
        const struct text line = {list.chars + start, end - start};
        if (text_trim(line).length > 0)
            add_line(walk, line, has_zeros);
    }
}

bool walk_add_list(struct walk *walk, const char *list_path, struct error *err)
{
    const struct size_limit limit = {.bytes = LIMIT_DEFAULT_FILE_BYTES, .name = "for a list"};
    struct buffer content = {0};
    struct buffer decoded = {0};
    bool read = read_file(list_path, &limit, &content, err);
    if (read && content.size > 0) {
        /* A path is any bytes, so only a byte order mark or lines of UTF-16 are a reason to
         * convert. */
        struct text list = {(const char *)content.bytes, content.size};
        if (content.bytes[0] == 0xEF || content.bytes[0] >= 0xFE ||
            (text_utf16_kind(content.bytes, content.size) &&
             memchr(content.bytes, '\n', content.size)))
            read = text_decode(content.bytes, content.size, &decoded, &list, err) ||
                   error_in_file(err, list_path);
        add_lines(walk, list);
    }
    buffer_free(&content);
    buffer_free(&decoded);
    return read;
}

void walk_free(struct walk *walk)
{
    free(walk->files.items);
    arena_free(&walk->arena);
}
