#include "output/html/report_folder.h"

#include "base/text.h"
#include "io/sink.h"
#include "io/stream.h"
#include "output/html/page.h"
#include "platform/os.h"
#include "platform/os_path.h"

#include <string.h>

enum { MAX_STEM_BYTES = 100, MAX_LEVELS_UP = 64 };

static bool is_same_folder(const char *a, const char *b)
{
    struct file_status of_a, of_b;
    struct error ignored;
    return os_file_status(a, &of_a, &ignored) && os_file_status(b, &of_b, &ignored) &&
           same_file(of_a.id, of_b.id);
}

/* Climbs from the page's folder until it meets one that the path of `folder` goes through, and
 * gives the link from there. NULL if it meets none. */
static const char *relative_link(const char *page, const char *folder, struct arena *arena)
{
    const char *here = arena_format(arena, "%.*s.", (int)(os_file_name(page) - page), page);
    const char *path = os_join_path(arena, folder, "");
    const char *up = "";
    for (size_t level = 0; level < MAX_LEVELS_UP; level++, up = arena_format(arena, "../%s", up)) {
        const char *above = arena_format(arena, "%s/%s", here, up);
        for (size_t known = strlen(path) + 1; known-- > 0;) {
            const char *start = arena_format(arena, "%.*s.", (int)known, path);
            if (strcmp(os_file_name(start), ".") == 0 && (known > 0 || !os_is_absolute(path)) &&
                is_same_folder(above, start))
                return arena_format(arena, "%s%s", up, os_path_as_link(path + known, arena));
        }
    }
    return NULL;
}

/* A relative link keeps working when both are moved or put on a web server. There is none from one
 * drive to another. */
static const char *link_from(const char *page, const char *folder, struct arena *arena)
{
    const char *real = os_real_path(folder, arena);
    const char *whole = real ? real : folder;
    const char *link = relative_link(page, folder, arena);
    if (!link)
        link = relative_link(page, whole, arena);
    return link ? link : os_path_as_link(os_join_path(arena, whole, ""), arena);
}

bool reports_open(struct reports *reports, const char *folder, const char *page, struct error *err)
{
    *reports = (struct reports){.folder = folder, .names.any_case = true};
    if (!reports->folder)
        return true;
    if (!os_make_folder(reports->folder, err))
        return false;
    reports->link = link_from(page ? page : "-", reports->folder, &reports->arena);
    return true;
}

/* The end of the run's path, which tells a map's styles apart, in characters that are safe
 * anywhere. */
static const char *name_for(struct reports *reports, const struct result *result)
{
    const size_t length = strlen(result->file);
    char *stem = arena_string(
        &reports->arena, result->file + (length > MAX_STEM_BYTES ? length - MAX_STEM_BYTES : 0));
    for (char *at = stem; *at; at++)
        if (!is_digit(*at) && !is_letter(*at) && *at != '_' && *at != '.')
            *at = '-';
    stem += strspn(stem, "-.");
    const char *name = arena_format(&reports->arena, "%s.html", *stem ? stem : "run");
    size_t number = 0;
    while (!lookup_add(&reports->names, name, &number))
        name = arena_format(&reports->arena, "%s.%zu.html", *stem ? stem : "run",
                            ++reports->renamed + 1);
    return name;
}

/* A page may replace only an earlier page of ours, so that no input or other file is ever lost. */
static bool check_replaceable(const char *path, const char *page, struct error *err)
{
    enum { TELLING_BYTES = 40 };
    struct file_status status;
    if (!os_file_status(path, &status, err))
        return true;
    struct stream *stream = status.kind == FILE_REGULAR ? stream_open(path, err) : NULL;
    const bool is_page = stream && stream_peek(stream, err) && stream->head_size >= TELLING_BYTES &&
                         memcmp(stream->head, page, TELLING_BYTES) == 0;
    stream_close(stream);
    return is_page ||
           error_set(err, ERROR_USAGE,
                     "%s: --reports would replace this file, which is not a report", path);
}

bool reports_write(struct reports *reports, const struct result *result, const char *page,
                   const char **link, struct error *err)
{
    const char *name = name_for(reports, result);
    const char *path = os_join_path(&reports->arena, reports->folder, name);
    struct sink sink;
    *link = arena_format(&reports->arena, "%s%s", reports->link, name);
    if (!check_replaceable(path, page, err) || !sink_open(&sink, path, err))
        return false;
    buffer_string(&sink.pending, page);
    page_close(&sink.pending);
    return sink_commit(&sink, err);
}

void reports_free(struct reports *reports)
{
    lookup_free(&reports->names);
    arena_free(&reports->arena);
}
