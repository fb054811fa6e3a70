#include "tests/support/pack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

static la_ssize_t collect(struct archive *archive, void *packed, const void *bytes, size_t size)
{
    (void)archive;
    buffer_add(packed, bytes, size);
    return (la_ssize_t)size;
}

static void add_entry(struct archive *archive, const char *name, unsigned type,
                      const struct buffer *content)
{
    const size_t size = content ? content->size : 0;
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, type);
    archive_entry_set_size(entry, (la_int64_t)size);
    if (type == AE_IFLNK)
        archive_entry_set_symlink(entry, "runs/first");
    if (archive_write_header(archive, entry) != ARCHIVE_OK ||
        (size > 0 && archive_write_data(archive, content->bytes, size) != (la_ssize_t)size))
        abort();
    archive_entry_free(entry);
}

void pack_file(struct buffer *file, int format, int filter)
{
    struct buffer packed = {0};
    struct archive *archive = archive_write_new();
    if (archive_write_set_format(archive, format) != ARCHIVE_OK ||
        archive_write_add_filter(archive, filter) != ARCHIVE_OK)
        abort();
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, &packed, NULL, collect, NULL);
    add_entry(archive, "runs/first", AE_IFREG, file);
    if (format != ARCHIVE_FORMAT_RAW) {
        add_entry(archive, "runs/folder/", AE_IFDIR, NULL);
        add_entry(archive, "runs/empty", AE_IFREG, NULL);
        if (format != ARCHIVE_FORMAT_ZIP) /* a zip marks its links only in its closing index */
            add_entry(archive, "runs/link", AE_IFLNK, NULL);
        add_entry(archive, "runs/last", AE_IFREG, file);
    }
    archive_write_free(archive);
    buffer_free(file);
    *file = packed;
}
