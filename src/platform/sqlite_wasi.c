/* SQLite's back end (its "VFS") for WASI, where its own does not build. It only reads. WASI has no
 * file locks and no shared memory, so each connection indexes a write-ahead log for itself, as if
 * the database were a copy that nothing else has open. */
#include "platform/os.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char os_lockless_sqlite_vfs[] = "wasi";

struct database_file {
    sqlite3_file base;
    int descriptor;
    LIST(void *) index_pages; /* of the log's index, on the heap */
};

static struct database_file *own(sqlite3_file *file)
{
    return (struct database_file *)file;
}

static int close_file(sqlite3_file *file)
{
    close(own(file)->descriptor);
    return SQLITE_OK;
}

static int read_part(sqlite3_file *file, void *to, int size, sqlite3_int64 offset)
{
    const ssize_t count = pread(own(file)->descriptor, to, (size_t)size, offset);
    if (count < 0)
        return SQLITE_IOERR_READ;
    memset((char *)to + count, 0, (size_t)(size - count));
    return count == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int refuse_write(sqlite3_file *file, const void *from, int size, sqlite3_int64 offset)
{
    (void)file, (void)from, (void)size, (void)offset;
    return SQLITE_READONLY;
}

static int refuse_truncation(sqlite3_file *file, sqlite3_int64 size)
{
    (void)file, (void)size;
    return SQLITE_READONLY;
}

/* For syncing, locking and unlocking. */
static int do_nothing(sqlite3_file *file, int level)
{
    (void)file, (void)level;
    return SQLITE_OK;
}

static int find_size(sqlite3_file *file, sqlite3_int64 *size)
{
    struct stat facts;
    if (fstat(own(file)->descriptor, &facts) != 0)
        return SQLITE_IOERR_FSTAT;
    *size = facts.st_size;
    return SQLITE_OK;
}

static int find_writer(sqlite3_file *file, int *has_writer)
{
    (void)file;
    *has_writer = 0;
    return SQLITE_OK;
}

static int refuse_control(sqlite3_file *file, int request, void *argument)
{
    (void)file, (void)request, (void)argument;
    return SQLITE_NOTFOUND;
}

/* For the sector size and the device's guarantees, where 0 asks for SQLite's defaults. */
static int claim_nothing(sqlite3_file *file)
{
    (void)file;
    return 0;
}

static int map_index(sqlite3_file *file, int page, int size, int extends, void volatile **out)
{
    struct database_file *database = own(file);
    while (extends && database->index_pages.count <= (size_t)page)
        *LIST_ADD(NULL, &database->index_pages) = memory_new(1, (size_t)size);
    *out = (size_t)page < database->index_pages.count ? database->index_pages.items[page] : NULL;
    return SQLITE_OK;
}

static int lock_index(sqlite3_file *file, int first, int count, int flags)
{
    (void)file, (void)first, (void)count, (void)flags;
    return SQLITE_OK;
}

static void order_index(sqlite3_file *file)
{
    (void)file;
}

static int unmap_index(sqlite3_file *file, int deletes)
{
    (void)deletes;
    struct database_file *database = own(file);
    for (size_t i = 0; i < database->index_pages.count; i++)
        free(database->index_pages.items[i]);
    free(database->index_pages.items);
    memset(&database->index_pages, 0, sizeof database->index_pages);
    return SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                     int *granted)
{
    static const sqlite3_io_methods methods = {
        .iVersion = 2,
        .xClose = close_file,
        .xRead = read_part,
        .xWrite = refuse_write,
        .xTruncate = refuse_truncation,
        .xSync = do_nothing,
        .xFileSize = find_size,
        .xLock = do_nothing,
        .xUnlock = do_nothing,
        .xCheckReservedLock = find_writer,
        .xFileControl = refuse_control,
        .xSectorSize = claim_nothing,
        .xDeviceCharacteristics = claim_nothing,
        .xShmMap = map_index,
        .xShmLock = lock_index,
        .xShmBarrier = order_index,
        .xShmUnmap = unmap_index,
    };
    (void)vfs;
    const int descriptor = path ? open(path, O_RDONLY) : -1;
    *own(file) = (struct database_file){.base = {descriptor >= 0 ? &methods : NULL},
                                        .descriptor = descriptor};
    if (granted)
        *granted = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    return descriptor >= 0 ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int refuse_deletion(sqlite3_vfs *vfs, const char *path, int syncs)
{
    (void)vfs, (void)path, (void)syncs;
    return SQLITE_READONLY;
}

/* An empty journal or log counts as none, as it does for SQLite's own back ends. */
static int find_file(sqlite3_vfs *vfs, const char *path, int wanted, int *is_there)
{
    (void)vfs;
    struct stat facts;
    *is_there = wanted != SQLITE_ACCESS_READWRITE && stat(path, &facts) == 0 && facts.st_size > 0;
    return SQLITE_OK;
}

static int copy_path(sqlite3_vfs *vfs, const char *path, int capacity, char *out)
{
    (void)vfs;
    sqlite3_snprintf(capacity, out, "%s", path);
    return strlen(path) < (size_t)capacity ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int fill_randomly(sqlite3_vfs *vfs, int size, char *out)
{
    (void)vfs;
    arc4random_buf(out, (size_t)size);
    return size;
}

static int skip_sleep(sqlite3_vfs *vfs, int microseconds)
{
    (void)vfs;
    return microseconds;
}

/* SQLite calls these two. It links its back ends into a list, so this one cannot be const. */
int sqlite3_os_init(void)
{
    sqlite3_vfs *vfs = memory_new(1, sizeof *vfs);
    *vfs = (sqlite3_vfs){.iVersion = 1,
                         .szOsFile = sizeof(struct database_file),
                         .mxPathname = 4096,
                         .zName = os_lockless_sqlite_vfs,
                         .xOpen = open_file,
                         .xDelete = refuse_deletion,
                         .xAccess = find_file,
                         .xFullPathname = copy_path,
                         .xRandomness = fill_randomly,
                         .xSleep = skip_sleep};
    return sqlite3_vfs_register(vfs, 1);
}

int sqlite3_os_end(void)
{
    return SQLITE_OK;
}
