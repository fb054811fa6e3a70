/* os.h for Windows. */
#include "base/digest.h"
#include "base/text.h"
#include "platform/os.h"
#include "platform/os_path.h"
#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>

const char os_lockless_sqlite_vfs[] = "win32-none";

int open_existing(const char *path, DWORD access)
{
    struct arena arena = {0};
    /* Without the flag for backups, a folder cannot be opened. */
    HANDLE file = CreateFileW(wide_path(path, &arena), access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    free_keeping_error(&arena);
    return HandleToLong(file);
}

int share_standard_stream(DWORD which)
{
    HANDLE self = GetCurrentProcess();
    HANDLE stream = GetStdHandle(which);
    HANDLE copy = NULL;
    SetLastError(ERROR_INVALID_HANDLE);
    return stream != INVALID_HANDLE_VALUE &&
                   DuplicateHandle(self, stream, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
               ? HandleToLong(copy)
               : -1;
}

void os_close(int descriptor)
{
    CloseHandle(handle_of(descriptor));
}

static uint64_t from_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* Some network and cloud drives number all their files 0, or -1. Every folder would then seem to
 * have been entered already, and no output would be seen to be an input. */
static uint64_t number_from_path(const char *path)
{
    struct arena arena = {0};
    const char *full =
        make_lower_case(from_wide(wide_path(os_join_path(&arena, path, ""), &arena), &arena));
    const struct digest digest = digest_sha256((const uint8_t *)full, strlen(full));
    const uint64_t number = strtoull(arena_text(&arena, digest.hex, 16), NULL, 16);
    arena_free(&arena);
    return number;
}

static struct file_status status_of(int descriptor, const char *path)
{
    /* Windows counts tenths of a microsecond from 1601. */
    enum { TICKS_PER_SECOND = 10000000, NANOSECONDS_PER_TICK = 100 };
    static const int64_t seconds_before_1970 = 11644473600;
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle(handle_of(descriptor), &facts))
        return (struct file_status){.kind = FILE_OTHER};
    const uint64_t number = from_halves(facts.nFileIndexHigh, facts.nFileIndexLow);
    const uint64_t written =
        from_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    return (struct file_status){
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .size = from_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
        .id = {facts.dwVolumeSerialNumber,
               number != 0 && number != UINT64_MAX ? number : number_from_path(path)},
        .modified = (int64_t)(written / TICKS_PER_SECOND) - seconds_before_1970,
        .modified_nanoseconds = (int32_t)(written % TICKS_PER_SECOND) * NANOSECONDS_PER_TICK};
}

/* NUL, CON or a named pipe. To open a pipe just to look at it would use up its connection. */
static bool is_device(const char *path)
{
    struct arena arena = {0};
    const wchar_t *full = wide_path(path, &arena);
    const bool is = wcsncmp(full, L"\\\\.\\", 4) == 0 && !wcschr(full, L':');
    arena_free(&arena);
    return is;
}

bool os_file_status(const char *path, struct file_status *status, struct error *err)
{
    *status = (struct file_status){.kind = FILE_OTHER};
    if (is_device(path))
        return true;
    const int descriptor = open_existing(path, FILE_READ_ATTRIBUTES);
    if (descriptor < 0)
        return os_error(err, "open", path);
    *status = status_of(descriptor, path);
    os_close(descriptor);
    return true;
}

int os_open_input(const char *path, struct file_status *status, struct error *err)
{
    const int descriptor = strcmp(path, "-") == 0 ? share_standard_stream(STD_INPUT_HANDLE)
                                                  : open_existing(path, GENERIC_READ);
    *status = (struct file_status){.kind = FILE_OTHER};
    if (descriptor < 0)
        os_error(err, "open", path);
    else
        *status = status_of(descriptor, path);
    return descriptor;
}

static bool read_some(int descriptor, OVERLAPPED *place, uint8_t *to, size_t capacity, size_t *got,
                      struct error *err)
{
    enum { LARGEST_READ = 16 << 20 }; /* a network drive may refuse more */
    DWORD count = 0;
    const BOOL read =
        ReadFile(handle_of(descriptor), to,
                 capacity < LARGEST_READ ? (DWORD)capacity : LARGEST_READ, &count, place);
    const DWORD reason = GetLastError();
    *got = count;
    /* Windows reports the end of a pipe as a failure, and so the end of a file read at a place. */
    if (read || reason == ERROR_BROKEN_PIPE || reason == ERROR_HANDLE_EOF)
        return true;
    SetLastError(status_of(descriptor, "").kind == FILE_FOLDER ? ERROR_DIRECTORY_NOT_SUPPORTED
                                                               : reason);
    return os_error(err, "read", NULL);
}

bool os_read(int descriptor, uint8_t *to, size_t capacity, size_t *got, struct error *err)
{
    return read_some(descriptor, NULL, to, capacity, got, err);
}

bool os_read_at(int descriptor, uint64_t offset, uint8_t *to, size_t capacity, size_t *got,
                struct error *err)
{
    /* Unlike pread, reading at a place moves the file's pointer. */
    LARGE_INTEGER before = {0};
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    SetFilePointerEx(handle_of(descriptor), before, &before, FILE_CURRENT);
    const bool read = read_some(descriptor, &place, to, capacity, got, err);
    SetFilePointerEx(handle_of(descriptor), before, NULL, FILE_BEGIN);
    return read;
}

/* A symbolic link or a junction. A file that OneDrive keeps has a reparse point too, of a kind that
 * does not stand for another name. */
bool os_is_link(const char *path)
{
    struct arena arena = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(path, &arena), &entry);
    arena_free(&arena);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

const char *os_real_path(const char *path, struct arena *arena)
{
    const int descriptor = open_existing(path, FILE_READ_ATTRIBUTES);
    if (descriptor < 0)
        return NULL;
    wchar_t *real = wide_path(path, arena);
    const DWORD room =
        os_is_link(path) ? GetFinalPathNameByHandleW(handle_of(descriptor), NULL, 0, 0) : 0;
    if (room > 0) {
        real = arena_new(arena, room + 1, sizeof *real);
        GetFinalPathNameByHandleW(handle_of(descriptor), real, room + 1, 0);
    }
    os_close(descriptor);
    return from_wide(real, arena);
}

/* Each folder along the path is tried, since only Windows knows where a drive's or a server's name
 * ends. The failure that counts is that of the deepest one whose parent is there. */
bool os_make_folder(const char *path, struct error *err)
{
    struct arena arena = {0};
    wchar_t *full = wide_path(path, &arena);
    DWORD reason = ERROR_PATH_NOT_FOUND;
    for (size_t end = 1, length = wcslen(full); end <= length; end++) {
        const wchar_t after = full[end];
        if (after != L'\\' && after != L'\0')
            continue;
        full[end] = L'\0';
        if (!CreateDirectoryW(full, NULL) && GetLastError() != ERROR_PATH_NOT_FOUND)
            reason = GetLastError();
        full[end] = after;
    }
    arena_free(&arena);
    struct file_status status;
    if (os_file_status(path, &status, err) && status.kind == FILE_FOLDER)
        return true;
    SetLastError(reason);
    return os_error(err, "create the folder", path);
}

/* The draft of an output has a name here, and may lie in a folder that is being read. The folders
 * that Windows hides as its own, such as the recycle bin, hold deleted files or may not be listed.
 */
static bool is_left_out(const char *name, DWORD attributes)
{
    const DWORD own = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
           starts_with_nocase(name, DRAFT_PREFIX) || (attributes & own) == own;
}

bool os_list_folder(const char *path, struct arena *arena, struct folder *out, struct error *err)
{
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileExW(wide_path(os_join_path(arena, path, "*"), arena), FindExInfoBasic, &entry,
                         FindExSearchNameMatch, NULL, FIND_FIRST_EX_LARGE_FETCH);
    /* The root of an empty drive does not even hold ".". */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || os_error(err, "list the folder", path);
    do {
        const char *name = from_wide(entry.cFileName, arena);
        const DWORD unsure = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
        if (!is_left_out(name, entry.dwFileAttributes))
            *LIST_ADD(arena, &out->entries) =
                (struct folder_entry){name, !(entry.dwFileAttributes & unsure)};
    } while (FindNextFileW(search, &entry));
    const bool listed =
        GetLastError() == ERROR_NO_MORE_FILES || os_error(err, "list the folder", path);
    FindClose(search);
    return listed;
}
