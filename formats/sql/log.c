/* SQLite's write-ahead log: a header, then frames that each replace one page. SQLite itself cannot
 * read one without creating a third file beside the two. */
#include "base/cursor.h"
#include "formats/sql/sql.h"
#include "io/unpack.h"

enum { LOG_HEADER_BYTES = 32, FRAME_HEADER_BYTES = 24, LOG_MAGIC = 0x377F0682 };

struct log {
    const uint8_t *bytes;
    size_t size, page_bytes;
    bool big_endian_sums;
    uint32_t sums[2];
};

static uint32_t field(const uint8_t *at)
{
    struct cursor in = {.bytes = at, .size = 4, .big_endian = true};
    return cursor_u32(&in);
}

static void add_to_sums(struct log *log, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size / 4; i++) {
        const uint8_t *word = bytes + 4 * i;
        log->sums[i % 2] +=
            (log->big_endian_sums ? field(word) : load_u32(word)) + log->sums[1 - i % 2];
    }
}

static bool sums_match(const struct log *log, const uint8_t *stored)
{
    return log->sums[0] == field(stored) && log->sums[1] == field(stored + 4);
}

/* The offset after the last frame that ends a transaction, and the database's pages by then. What
 * follows is unfinished or stale. */
static size_t committed_end(struct log *log, size_t *page_count)
{
    if (log->size < LOG_HEADER_BYTES || (field(log->bytes) & ~UINT32_C(1)) != LOG_MAGIC)
        return 0;
    log->big_endian_sums = field(log->bytes) & 1;
    log->page_bytes = field(log->bytes + 8);
    add_to_sums(log, log->bytes, 24);
    if (!sums_match(log, log->bytes + 24) || log->page_bytes < 512 || log->page_bytes > 65536)
        return 0;
    const size_t frame_bytes = FRAME_HEADER_BYTES + log->page_bytes;
    size_t end = 0;
    for (size_t at = LOG_HEADER_BYTES; log->size - at >= frame_bytes; at += frame_bytes) {
        const uint8_t *frame = log->bytes + at;
        add_to_sums(log, frame, 8);
        add_to_sums(log, frame + FRAME_HEADER_BYTES, log->page_bytes);
        if (memcmp(frame + 8, log->bytes + 16, 8) != 0 || !sums_match(log, frame + 16))
            break;
        if (field(frame + 4) > 0) {
            *page_count = field(frame + 4);
            end = at + frame_bytes;
        }
    }
    return end;
}

static bool apply(struct log log, struct buffer *content, struct error *err)
{
    size_t page_count = 0;
    const size_t end = committed_end(&log, &page_count);
    if (end == 0)
        return true;
    const uint64_t size = (uint64_t)page_count * log.page_bytes;
    if (size > content->size + end)
        return error_set(err, ERROR_DAMAGED, "its write-ahead log counts pages that are not there");
    if (size > content->size) {
        if (!buffer_reserve(content, (size_t)size - content->size))
            return error_set(err, ERROR_LIMIT, "the database does not fit in the memory available");
        memset(content->bytes + content->size, 0, (size_t)size - content->size);
    }
    content->size = (size_t)size;
    for (size_t at = LOG_HEADER_BYTES; at < end; at += FRAME_HEADER_BYTES + log.page_bytes) {
        const size_t page = field(log.bytes + at);
        if (page >= 1 && page <= page_count)
            memcpy(content->bytes + (page - 1) * log.page_bytes,
                   log.bytes + at + FRAME_HEADER_BYTES, log.page_bytes);
    }
    return true;
}

bool sql_apply_log(const char *path, const struct size_limit *limit, struct buffer *content,
                   struct error *err)
{
    if (!sql_is_database(content->bytes, content->size))
        return true;
    struct arena arena = {0};
    struct buffer bytes = {0};
    struct file_status status;
    const char *log_path = arena_format(&arena, "%s-wal", path);
    const bool applied =
        !os_file_status(log_path, &status, err) || status.kind != FILE_REGULAR ||
        (read_file(log_path, limit, &bytes, err) &&
         apply((struct log){.bytes = bytes.bytes, .size = bytes.size}, content, err));
    buffer_free(&bytes);
    arena_free(&arena);
    return applied;
}
