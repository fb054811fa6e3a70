#include "io/sqlite_file.h"

#include "base/text.h"
#include "io/stream.h"

#include <string.h>

bool sql_is_database(const uint8_t *bytes, size_t size)
{
    static const char magic[] = "SQLite format 3";
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

int32_t sqlite_file_version(const char *path)
{
    enum { READ_VERSION_OFFSET = 19 }; /* in the database's header */
    struct error ignored;
    if (!is_regular_file(path))
        return 0;
    struct stream *file = stream_open(path, &ignored);
    const bool is_database = file && stream_peek(file, &ignored) &&
                             file->head_size > READ_VERSION_OFFSET &&
                             sql_is_database(file->head, file->head_size);
    const int32_t version = is_database ? file->head[READ_VERSION_OFFSET] : 0;
    stream_close(file);
    return version;
}

const char *sqlite_journal_suffix(const char *path)
{
    static const char *const suffixes[] = {"-wal", "-shm", "-journal", NULL};
    const char *dash = strrchr(path, '-');
    return dash && word_index(suffixes, dash) >= 0 ? dash : NULL;
}
