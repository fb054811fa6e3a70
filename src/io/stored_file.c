#include "io/stored_file.h"

#include "base/limits.h"
#include "base/path.h"
#include "io/unpack.h"

#define MAX_COPY_BYTES MIB
#define MAX_BYTES_OF_ALL_COPIES (128 * MIB)

bool file_is_archive(const char *path)
{
    struct error ignored;
    if (!is_regular_file(path))
        return false;
    struct stream *stream = stream_open_unpacked(path, &ignored);
    const bool is_archive = stream && stream_is_archive(stream);
    stream_close(stream);
    return is_archive;
}

/* A member that cannot be copied fails again when it is opened, and is reported then. */
static void keep_copy(struct stream *member, struct stored_file *file, struct arena *arena)
{
    const struct size_limit limit = {.bytes = MAX_COPY_BYTES, .name = "for a copy"};
    struct buffer content = {0};
    struct error ignored;
    if (stream_read_all(member, &limit, &content, &ignored)) {
        file->bytes = arena_copy(arena, content.bytes, content.size, 1);
        file->size = content.size;
    }
    buffer_free(&content);
}

bool stored_files_of_archive(const char *path, bool keeps_copies, struct arena *arena,
                             struct stored_files *out, struct error *err)
{
    struct stream *stream = stream_open_unpacked(path, err);
    struct archive_reader *reader = stream ? archive_reader_open(stream, err) : NULL;
    const char *name = NULL;
    struct stream *member = NULL;
    size_t copied = 0;
    bool sound = reader != NULL;
    while (sound && (sound = archive_reader_next(reader, &name, &member, err)) && member) {
        if (!member->is_link && !path_is_hidden(name)) {
            struct stored_file *file = LIST_ADD(arena, &out->files);
            *file = (struct stored_file){.name = member_name(path, name, arena),
                                         .archive = path,
                                         .number = archive_reader_number(reader)};
            if (keeps_copies && copied < MAX_BYTES_OF_ALL_COPIES)
                keep_copy(member, file, arena);
            copied += file->size;
        }
        stream_close(member);
    }
    archive_reader_close(reader);
    stream_close(stream);
    return sound || error_in_file(err, path);
}

struct stream *stored_file_open(const struct stored_file *file, struct error *err)
{
    if (!file->archive)
        return stream_open_unpacked(file->name, err);
    if (!file->bytes)
        return stream_open_member(file->archive, file->number, err);
    struct stream *copy = stream_over(file->bytes, file->size);
    copy->depth = 1;
    return stream_unpacked(copy, err);
}

const char *stored_file_path(const struct stored_file *file)
{
    return file->archive ? file->archive : file->name;
}
