#include "formats/record/records.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/record/readers.h"
#include "formats/sql/sql.h"
#include "io/sqlite_file.h"
#include "io/unpack.h"

static bool parse(const struct input *in, struct records *out, struct error *err)
{
    char head[STREAM_HEAD_BYTES];
    if (in->size > 0 && (!in->bytes || sql_is_database(in->bytes, in->size)))
        return records_of_tables(in, false, out, err);
    if (!text_preview(in->bytes, in->size, head, sizeof head))
        return error_set(err, ERROR_UNKNOWN_FORMAT,
                         "it is not a leaderboard: give a CSV, an SQL dump or an SQLite database");
    if (sql_is_dump(head) || path_has_extension(in->name, (const char *const[]){"sql", NULL}))
        return records_of_tables(in, true, out, err);
    return records_of_csv(in, out, err);
}

bool records_parse(const struct input *in, struct records *out, struct error *err)
{
    *out = (struct records){0};
    return parse(in, out, err) || error_in_file(err, in->name);
}

bool records_read(const char *path, uint64_t max_size, struct records *out, struct error *err)
{
    const struct size_limit limit = {.bytes = max_size, .name = FILE_LIMIT_NAME};
    struct buffer content = {0};
    *out = (struct records){0};
    struct input in = {.name = path};
    struct stream *stream = stream_open_single(path, err);
    const bool read = stream && sql_take_input(stream, &limit, &content, &in, err) &&
                      records_parse(&in, out, err);
    stream_close(stream);
    buffer_free(&content);
    /* A workbook is a zip of XML files, and being told to unpack one would not help. */
    if (!read && err->code == ERROR_UNKNOWN_FORMAT &&
        path_has_extension(path, (const char *const[]){"xlsx", "xls", "ods", "numbers", NULL}))
        error_set(err, ERROR_UNKNOWN_FORMAT, "it is a spreadsheet's own file: save it as CSV");
    return read || error_in_file(err, path);
}

const char without_a_time[] = "whose time is missing, 0, negative or absurd";

void note_skipped_rows(struct records *out, size_t count, const char *reason)
{
    if (count > 0)
        *LIST_ADD(&out->arena, &out->notes) =
            arena_format(&out->arena, "skipped %zu row%s %s", count, plural(count), reason);
}
