#include "config.h"

#include "io/archive_reader.h"

#include "base/limits.h"
#include "base/text.h"
#include "io/unpacker.h"
#include "platform/process.h"

#include <archive_entry.h>
#include <stdlib.h>

enum archive_index {
    INDEX_NONE,
    INDEX_OPTIONAL, /* each member has a header too, so a pipe or a cut file can be read in order */
    INDEX_REQUIRED,
};

static const struct archive_kind {
    const char *name;
    size_t magic_offset;
    const char *magic;
    size_t magic_size;
    int (*enable)(struct archive *);
    enum archive_index index; /* of the members, at the end of the file */
} kinds[] = {
    {"zip", 0, "PK\3\4", 4, archive_read_support_format_zip_streamable, INDEX_OPTIONAL},
    /* An empty zip, and the first part of a split one. */
    {"zip", 0, "PK\5\6", 4, archive_read_support_format_zip_streamable, INDEX_OPTIONAL},
    {"zip", 0, "PK\7\10", 4, archive_read_support_format_zip_streamable, INDEX_NONE},
    {"7z", 0, "7z\xBC\xAF\x27\x1C", 6, archive_read_support_format_7zip, INDEX_REQUIRED},
    {"rar", 0, "Rar!\x1A\7\0", 7, archive_read_support_format_rar, INDEX_NONE},
    {"rar", 0, "Rar!\x1A\7\1", 7, archive_read_support_format_rar5, INDEX_NONE},
    {"tar", 257, "ustar", 5, archive_read_support_format_tar, INDEX_NONE},
};

struct archive_reader {
    struct unpacker *unpacker;
    struct os_locale *utf8; /* libarchive converts names to the locale's characters */
    bool is_indexed;
    struct archive_entry *entry; /* the header that was read last */
    bool entry_is_waiting;       /* it has not been given out yet */
    bool needs_header; /* none has been read, and only an archive with an index can be empty */
    size_t number;
    struct buffer held; /* all of an archive that needs its index and came as a stream */
    struct stream *over_held;
};

static const struct archive_kind *kind_of(const struct stream *stream)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (stream_head_has(stream, kinds[i].magic_offset, kinds[i].magic, kinds[i].magic_size))
            return &kinds[i];
    return NULL;
}

bool stream_is_archive(const struct stream *stream)
{
    return kind_of(stream) != NULL;
}

bool stream_is_mac_attributes(const struct stream *stream)
{
    return stream_head_has(stream, 0, "\0\5\x16\7", 4); /* AppleDouble */
}

const char *member_name(const char *archive, const char *member, struct arena *arena)
{
    return arena_format(arena, "%s/%s", archive,
                        starts_with_nocase(member, "./") ? member + 2 : member);
}

/* The zip tools of Unix and macOS add a field with the times in UTC, which shows by its time of
 * access. Those of Windows give only the local time. */
static bool has_unix_times(struct archive_entry *entry)
{
    return archive_entry_atime(entry) != 0;
}

/* A name that a zip does not mark as UTF-8 is in the characters of the system that made it: code
 * page 437 by the standard and on Windows, but UTF-8 on Unix and macOS. */
static bool has_code_page_names(struct stream *source)
{
    struct stream *head = stream_over(source->head, source->head_size);
    struct unpacker *first = unpacker_new(head, "zip");
    struct archive_entry *entry = NULL;
    archive_read_support_format_zip_streamable(first->archive);
    const bool has = unpacker_open(first, false) &&
                     archive_read_next_header(first->archive, &entry) >= ARCHIVE_WARN && entry &&
                     !has_unix_times(entry);
    unpacker_free(first);
    stream_close(head);
    return has;
}

static bool start(struct archive_reader *reader, struct stream *source, const char *kind,
                  int (*enable)(struct archive *), bool seeks)
{
    unpacker_free(reader->unpacker);
    reader->unpacker = unpacker_new(source, kind);
    enable(reader->unpacker->archive);
    if (has_code_page_names(source))
        archive_read_set_format_option(reader->unpacker->archive, "zip", "hdrcharset", "CP437");
    return unpacker_open(reader->unpacker, seeks);
}

static bool gave_header(int status)
{
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

/* libarchive reads a zip's index together with its first header. */
static bool start_by_index(struct archive_reader *reader, struct stream *source, const char *kind)
{
    reader->is_indexed =
        start(reader, source, kind, archive_read_support_format_zip_seekable, true) &&
        gave_header(archive_read_next_header(reader->unpacker->archive, &reader->entry));
    reader->entry_is_waiting = reader->is_indexed;
    return reader->is_indexed;
}

static bool open_kind(struct archive_reader *reader, struct stream *source,
                      const struct archive_kind *kind, struct error *err)
{
    if (kind->index == INDEX_OPTIONAL && source->read_at &&
        start_by_index(reader, source, kind->name))
        return true;
    if (kind->index == INDEX_REQUIRED && !source->read_at) {
        const struct size_limit limit = {.bytes = LIMIT_HELD_ARCHIVE_BYTES,
                                         .name = "for a 7z in a pipe or in another archive"};
        if (!stream_read_all(source, &limit, &reader->held, err))
            return false;
        source = reader->over_held = stream_copy_of(source, &reader->held);
    }
    return start(reader, source, kind->name, kind->enable, kind->index == INDEX_REQUIRED) ||
           unpacker_fail(reader->unpacker, err);
}

struct archive_reader *archive_reader_open(struct stream *source, struct error *err)
{
    const struct archive_kind *kind = kind_of(source);
    if (!kind) {
        error_set(err, ERROR_UNKNOWN_FORMAT, "it is not an archive");
        return NULL;
    }
    struct archive_reader *reader = memory_new(1, sizeof *reader);
    reader->needs_header = kind->index == INDEX_NONE;
    reader->utf8 = os_utf8_locale();
    os_use_locale(reader->utf8);
    const bool opened =
        check_packing_depth(source->depth + 1, err) && open_kind(reader, source, kind, err);
    os_use_locale(NULL);
    if (opened)
        return reader;
    archive_reader_close(reader);
    return NULL;
}

void archive_reader_close(struct archive_reader *reader)
{
    if (!reader)
        return;
    unpacker_free(reader->unpacker);
    stream_close(reader->over_held);
    buffer_free(&reader->held);
    os_locale_free(reader->utf8);
    free(reader);
}

static bool is_link(struct archive_entry *entry)
{
    return archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK;
}

/* A date in a zip or an old rar is its maker's local time, so this is the latest that it can mean.
 */
static int64_t latest_time(struct archive *archive, struct archive_entry *entry)
{
    enum { FURTHEST_WEST_SECONDS = 12 * 3600 };
    const int64_t stated = archive_entry_mtime(entry);
    const int format = archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK;
    const bool is_local =
        format == ARCHIVE_FORMAT_RAR || (format == ARCHIVE_FORMAT_ZIP && !has_unix_times(entry));
    return is_local && stated > 0 ? stated + FURTHEST_WEST_SECONDS : stated;
}

static int next_header(struct archive_reader *reader)
{
    const bool was_waiting = reader->entry_is_waiting;
    reader->entry_is_waiting = false;
    reader->unpacker->is_encrypted = false;
    const int status = was_waiting
                           ? ARCHIVE_OK
                           : archive_read_next_header(reader->unpacker->archive, &reader->entry);
    if (gave_header(status))
        reader->needs_header = false;
    return status;
}

bool archive_reader_next(struct archive_reader *reader, const char **name, struct stream **member,
                         struct error *err)
{
    *member = NULL;
    os_use_locale(reader->utf8);
    int status = ARCHIVE_OK;
    do
        status = next_header(reader);
    while (gave_header(status) && archive_entry_filetype(reader->entry) != AE_IFREG &&
           !is_link(reader->entry));
    if (gave_header(status)) {
        struct archive_entry *entry = reader->entry;
        reader->number++;
        reader->unpacker->is_encrypted = archive_entry_is_encrypted(entry) != 0;
        *name = archive_entry_pathname(entry);
        if (!*name)
            *name = "(unnamed)";
        *member = unpacker_entry(reader->unpacker);
        (*member)->modified = latest_time(reader->unpacker->archive, entry);
        (*member)->modified_nanoseconds = (int32_t)archive_entry_mtime_nsec(entry);
        (*member)->is_link = is_link(entry);
        if (archive_entry_size(entry) > 0)
            (*member)->known_size = (uint64_t)archive_entry_size(entry);
    }
    os_use_locale(NULL);
    /* To libarchive, a rar that is cut in its first header has simply ended. */
    const bool has_ended = status == ARCHIVE_EOF && !reader->needs_header;
    return *member || has_ended || unpacker_fail(reader->unpacker, err);
}

struct stream *archive_reader_skip_to(struct archive_reader *reader, size_t number,
                                      struct error *err)
{
    const char *name = NULL;
    struct stream *member = NULL;
    do {
        stream_close(member);
        if (!archive_reader_next(reader, &name, &member, err))
            return NULL;
    } while (member && reader->number < number);
    if (!member)
        error_set(err, ERROR_IO, "the archive changed while it was being read");
    return member;
}

size_t archive_reader_number(const struct archive_reader *reader)
{
    return reader->number;
}

bool archive_reader_is_indexed(const struct archive_reader *reader)
{
    return reader->is_indexed;
}
