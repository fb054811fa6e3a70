#include "config.h"

#include "platform/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool same_file(struct file_id a, struct file_id b)
{
    return a.inode != 0 && a.inode == b.inode && a.device == b.device;
}

bool visit_once(struct lookup *visited, struct file_id id)
{
    char key[40];
    size_t number = 0;
    snprintf(key, sizeof key, "%" PRIx64 ":%" PRIx64, id.device, id.inode);
    return lookup_add(visited, key, &number);
}

bool os_error(struct error *err, const char *action, const char *path)
{
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    error_set(err, ERROR_IO, "cannot %s: %s", action, reason);
    return error_in_file(err, path);
}

bool os_file_status(const char *path, struct file_status *status, struct error *err)
{
    *status = (struct file_status){.kind = FILE_OTHER};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return os_error(err, "open", path);
    if (S_ISREG(facts.st_mode))
        status->kind = FILE_REGULAR;
    else if (S_ISDIR(facts.st_mode))
        status->kind = FILE_FOLDER;
    status->size = (uint64_t)facts.st_size;
    status->id = (struct file_id){facts.st_dev, facts.st_ino};
    return true;
}

bool os_is_link(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

static bool make_one_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return true;
    const int reason = errno;
    struct stat facts;
    const bool is_there = stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
    errno = reason;
    return is_there;
}

bool os_make_folder(const char *path, struct error *err)
{
    struct arena arena = {0};
    bool made = true;
    for (size_t end = 0; made && end <= strlen(path); end++)
        if ((end > 0 && path[end] == '/') || path[end] == '\0')
            made = make_one_folder(arena_text(&arena, path, end));
    if (!made)
        os_error(err, "create the folder", path);
    arena_free(&arena);
    return made;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct folder_entry *)a)->name, ((const struct folder_entry *)b)->name);
}

bool os_list_folder(const char *path, struct arena *arena, struct folder *out, struct error *err)
{
    *out = (struct folder){0};
    DIR *folder = opendir(path);
    if (!folder)
        return os_error(err, "list the folder", path);
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *LIST_ADD(arena, &out->entries) =
                (struct folder_entry){arena_string(arena, entry->d_name), entry->d_type == DT_REG};
    }
    const bool listed = errno == 0 || os_error(err, "list the folder", path);
    closedir(folder);
    LIST_SORT(&out->entries, compare_entries);
    return listed;
}

const char *os_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

uint32_t os_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

double os_monotonic_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool os_output_is_terminal(void)
{
    return isatty(STDOUT_FILENO) == 1;
}

bool os_errors_are_terminal(void)
{
    return isatty(STDERR_FILENO) == 1;
}

void os_report_write_failures(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void os_reserve_standard_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) /* opened the wrong way, so that using it still fails */
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void os_settle_time_zone(void)
{
    setenv("TZ", "UTC0", 1);
    tzset();
}
