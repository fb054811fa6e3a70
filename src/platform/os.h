/* Reading files and folders. Each system implements it in a file of its own, such as os_posix.c.
 * Every path is UTF-8, or on POSIX any bytes. */
#ifndef TICKTRACE_PLATFORM_OS_H
#define TICKTRACE_PLATFORM_OS_H

#include "base/error.h"
#include "base/lookup.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum file_kind { FILE_REGULAR, FILE_FOLDER, FILE_OTHER };

/* Tells two names of one file from two files. All zero is no file. */
struct file_id {
    uint64_t device, inode;
};

struct file_status {
    enum file_kind kind;
    uint64_t size;
    struct file_id id;
    int64_t modified; /* in Unix time */
    int32_t modified_nanoseconds;
};

bool same_file(struct file_id a, struct file_id b);

/* Adds the file to a table of those that were met. Returns whether it is new there. */
bool visit_once(struct lookup *visited, struct file_id id);
/* Whether the path leads to a regular file, which unlike a pipe can be read a second time. */
bool is_regular_file(const char *path);
/* The regular file that an input's path names, with "-" for standard input; all zero if none. */
struct file_id input_identity(const char *path);

bool os_is_link(const char *path);
/* These follow symbolic links. Their errors name the path. */
bool os_file_status(const char *path, struct file_status *status, struct error *err);
/* Creates the folder and any missing parents. */
bool os_make_folder(const char *path, struct error *err);

/* The absolute path of the file, or of what it links to. NULL if there is no such file. */
const char *os_real_path(const char *path, struct arena *arena);

/* Opens a file for reading, or standard input for "-". Returns a descriptor, or -1. */
int os_open_input(const char *path, struct file_status *status, struct error *err);
/* `got` is 0 only at the end of the file. The error does not name the file. */
bool os_read(int descriptor, uint8_t *to, size_t capacity, size_t *got, struct error *err);
/* The same at an offset of a regular file. It does not move the place where os_read goes on. */
bool os_read_at(int descriptor, uint64_t offset, uint8_t *to, size_t capacity, size_t *got,
                struct error *err);
void os_close(int descriptor);

struct folder_entry {
    const char *name;
    bool surely_regular; /* otherwise ask os_file_status */
};
struct folder {
    LIST(struct folder_entry) entries;
};
/* Every entry but "." and "..", in bytewise order. */
bool folder_read(const char *path, struct arena *arena, struct folder *out, struct error *err);
/* Adds the same to `out`, in any order. */
bool os_list_folder(const char *path, struct arena *arena, struct folder *out, struct error *err);

/* Fills `err` with "PATH: cannot ACTION: REASON" for the call here that has just failed.
 * `path` may be NULL. */
bool os_error(struct error *err, const char *action, const char *path);

/* The name of SQLite's back end for this system that takes no file locks. */
extern const char os_lockless_sqlite_vfs[];

#endif
