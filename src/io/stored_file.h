/* A file on disk or in an archive, for those who list files first and open a few of them later. */
#ifndef TICKTRACE_IO_STORED_FILE_H
#define TICKTRACE_IO_STORED_FILE_H

#include "base/memory.h"
#include "io/stream.h"

struct stored_file {
    const char *name;     /* its path, or "zones.zip/a.yaml" */
    const char *archive;  /* the path of the archive that holds it, or NULL */
    size_t number;        /* among that archive's members */
    const uint8_t *bytes; /* a copy of a small member, or NULL */
    size_t size;
};

struct stored_files {
    LIST(struct stored_file) files;
};

/* Whether it is a regular file that holds an archive, which may be compressed. */
bool file_is_archive(const char *path);

/* Appends an archive's members, but for links and hidden files. Opening a member means reading the
 * archive up to it, so with `keeps_copies` the small ones are copied into `arena` on the way.
 * Errors name the path. */
bool stored_files_of_archive(const char *path, bool keeps_copies, struct arena *arena,
                             struct stored_files *out, struct error *err);

/* Its content, unpacked and peeked at. Returns NULL on failure. */
struct stream *stored_file_open(const struct stored_file *file, struct error *err);
/* The path of the file on disk that it is, or is in. */
const char *stored_file_path(const struct stored_file *file);

#endif
