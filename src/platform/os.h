/* What is asked of the operating system, apart from threads, streams and sinks. */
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
};

bool same_file(struct file_id a, struct file_id b);

/* Adds the file to a table of those that were met. Returns whether it is new there. */
bool visit_once(struct lookup *visited, struct file_id id);
bool os_is_link(const char *path);

/* These follow symbolic links. Their errors name the path. */
bool os_file_status(const char *path, struct file_status *status, struct error *err);
/* Creates the folder and any missing parents. */
bool os_make_folder(const char *path, struct error *err);

struct folder_entry {
    const char *name;
    bool surely_regular; /* otherwise ask os_file_status */
};
struct folder {
    LIST(struct folder_entry) entries;
};
/* Every entry but "." and "..", in bytewise order. */
bool os_list_folder(const char *path, struct arena *arena, struct folder *out, struct error *err);

/* Fills `err` with "PATH: cannot ACTION: REASON" from errno. */
bool os_error(struct error *err, const char *action, const char *path);

/* NULL if unset or empty. */
const char *os_environment(const char *name);
uint32_t os_processor_count(void);
double os_monotonic_seconds(void);
bool os_output_is_terminal(void);
bool os_errors_are_terminal(void);
/* Makes a closed pipe or a file size limit a failed write rather than the end of the program. */
void os_report_write_failures(void);
/* Keeps a file that is opened later from taking the place of a standard stream that is closed. */
void os_reserve_standard_streams(void);
/* Makes the time zone UTC, in which libarchive then reads the dates of a zip's members. Call it
 * before any thread starts. */
void os_settle_time_zone(void);

#endif
