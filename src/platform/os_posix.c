/* The part of os.h that POSIX and WASI do alike. */
#include "config.h"

#include "platform/posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool os_error(struct error *err, const char *action, const char *path)
{
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    error_set(err, ERROR_IO, "cannot %s: %s", action, reason);
    return path && error_in_file(err, path);
}

static struct file_status status_of(const struct stat *facts)
{
    const enum file_kind other = S_ISDIR(facts->st_mode) ? FILE_FOLDER : FILE_OTHER;
    return (struct file_status){.kind = S_ISREG(facts->st_mode) ? FILE_REGULAR : other,
                                .size = (uint64_t)facts->st_size,
                                .id = {facts->st_dev, facts->st_ino},
                                .modified = facts->st_mtim.tv_sec,
                                .modified_nanoseconds = (int32_t)facts->st_mtim.tv_nsec};
}

bool os_file_status(const char *path, struct file_status *status, struct error *err)
{
    struct stat facts;
    const bool found = stat(path, &facts) == 0;
    *status = found ? status_of(&facts) : (struct file_status){.kind = FILE_OTHER};
    return found || os_error(err, "open", path);
}

int os_open_input(const char *path, struct file_status *status, struct error *err)
{
    const int descriptor =
        strcmp(path, "-") == 0 ? os_share_descriptor(STDIN_FILENO) : open(path, O_RDONLY);
    struct stat facts;
    *status = (struct file_status){.kind = FILE_OTHER};
    if (descriptor < 0)
        os_error(err, "open", path);
    else if (fstat(descriptor, &facts) == 0)
        *status = status_of(&facts);
    return descriptor;
}

bool os_read(int descriptor, uint8_t *to, size_t capacity, size_t *got, struct error *err)
{
    ssize_t count = 0;
    do
        count = read(descriptor, to, capacity);
    while (count < 0 && errno == EINTR);
    *got = count > 0 ? (size_t)count : 0;
    return count >= 0 || os_error(err, "read", NULL);
}

bool os_read_at(int descriptor, uint64_t offset, uint8_t *to, size_t capacity, size_t *got,
                struct error *err)
{
    ssize_t count = 0;
    do
        count = pread(descriptor, to, capacity, (off_t)offset);
    while (count < 0 && errno == EINTR);
    *got = count > 0 ? (size_t)count : 0;
    return count >= 0 || os_error(err, "read", NULL);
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

bool os_list_folder(const char *path, struct arena *arena, struct folder *out, struct error *err)
{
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
    return listed;
}
