#include "platform/output_file.h"

#include "base/path.h"
#include "platform/os.h"
#include "platform/windows/win32.h"

#include <string.h>

/* A new file in the target's folder, since only there is renaming one step. Its name is not
 * that of an earlier one, which may still be waiting to be deleted. */
static int create_beside(const char *target, DWORD flags, const wchar_t **path, struct arena *arena)
{
    for (;;) {
        LARGE_INTEGER now;
        QueryPerformanceCounter(&now);
        *path = wide_path(arena_format(arena, "%.*s" DRAFT_PREFIX "%lx-%lx",
                                       (int)(path_name(target) - target), target,
                                       GetCurrentProcessId(), now.LowPart),
                          arena);
        HANDLE file =
            CreateFileW(*path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW, flags, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
            return HandleToLong(file);
    }
}

/* A file that is read-only or open in a spreadsheet cannot be replaced, and that is best said
 * before the work. A name that Windows does not allow shows here too. To NTFS, a colon in it would
 * begin the name of a hidden stream. */
static bool can_be_replaced(const char *target, struct arena *arena)
{
    const DWORD attributes = GetFileAttributesW(wide_path(target, arena));
    const bool has_colon = strchr(path_name(target), ':');
    if (has_colon ||
        (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY))) {
        SetLastError(has_colon ? ERROR_INVALID_NAME : ERROR_ACCESS_DENIED);
        return false;
    }
    const int descriptor = open_existing(target, DELETE);
    if (descriptor < 0)
        return GetLastError() == ERROR_FILE_NOT_FOUND;
    os_close(descriptor);
    return true;
}

/* A file on a disk that could not be told for one must not be written in place: it may be an input.
 */
static int open_device(const char *path)
{
    const int descriptor = open_existing(path, GENERIC_WRITE);
    if (descriptor < 0 || GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK)
        return descriptor;
    os_close(descriptor);
    SetLastError(ERROR_NOT_SUPPORTED);
    return -1;
}

int os_open_output(const char *path, const char **target, struct arena *arena)
{
    struct file_status status;
    struct error ignored;
    if (!path)
        return share_standard_stream(STD_OUTPUT_HANDLE);
    const bool exists = os_file_status(path, &status, &ignored);
    if (exists && status.kind == FILE_OTHER)
        return open_device(path);
    if (exists && status.kind == FILE_FOLDER) {
        SetLastError(ERROR_DIRECTORY_NOT_SUPPORTED);
        return -1;
    }
    const char *real = os_real_path(path, arena); /* so that a symbolic link is written through */
    *target = real ? real : from_wide(wide_path(path, arena), arena);
    const wchar_t *draft = NULL;
    return can_be_replaced(*target, arena)
               ? create_beside(*target, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE,
                               &draft, arena)
               : -1;
}

/* A console would read bytes in its own code page, so it is given characters. */
static bool write_to_console(HANDLE console, const uint8_t *bytes, size_t size)
{
    enum { LARGEST_WRITE = 8192 };
    struct arena arena = {0};
    size_t left = 0;
    const wchar_t *text = to_wide((const char *)bytes, size, &arena, &left);
    bool written = true;
    for (DWORD count = 0; written && left > 0; text += count, left -= count) {
        count = left < LARGEST_WRITE ? (DWORD)left : LARGEST_WRITE;
        count += (DWORD)IS_HIGH_SURROGATE(text[count - 1]);
        written = WriteConsoleW(console, text, count, &count, NULL);
    }
    free_keeping_error(&arena);
    return written;
}

bool os_write(int descriptor, const uint8_t *bytes, size_t size)
{
    enum { LARGEST_WRITE = 16 << 20 };
    HANDLE file = handle_of(descriptor);
    /* NUL is a character device too, but only a console has a screen. */
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetFileType(file) == FILE_TYPE_CHAR && GetConsoleScreenBufferInfo(file, &screen))
        return write_to_console(file, bytes, size);
    for (DWORD count = 0; size > 0; bytes += count, size -= count)
        if (!WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &count,
                       NULL))
            return false;
    return true;
}

bool os_reader_has_left(void)
{
    const DWORD reason = GetLastError();
    return reason == ERROR_NO_DATA || reason == ERROR_BROKEN_PIPE ||
           reason == ERROR_PIPE_NOT_CONNECTED;
}

static bool copy_all(int from, int to)
{
    uint8_t chunk[65536];
    DWORD count = 0;
    bool copied = SetFilePointerEx(handle_of(from), (LARGE_INTEGER){0}, NULL, FILE_BEGIN);
    do
        copied = copied && ReadFile(handle_of(from), chunk, sizeof chunk, &count, NULL) &&
                 os_write(to, chunk, count);
    while (copied && count > 0);
    return copied;
}

/* A virus scanner or the indexer often opens a file that has just been written, for a moment.
 * Windows then says either of two things. So after a call that failed, this waits if another try
 * may help. */
static bool may_be_free_soon(uint32_t tries)
{
    enum { MAX_TRIES = 40, PAUSE_MILLISECONDS = 50 };
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
        return false;
    Sleep(PAUSE_MILLISECONDS);
    SetLastError(ERROR_SHARING_VIOLATION);
    return tries < MAX_TRIES;
}

static bool move_over(const wchar_t *path, const wchar_t *target)
{
    for (uint32_t tries = 1; !MoveFileExW(path, target, MOVEFILE_REPLACE_EXISTING); tries++)
        if (!may_be_free_soon(tries))
            return false;
    return true;
}

static bool replace_by_copy(int draft, const char *target, struct arena *arena)
{
    const wchar_t *path = NULL;
    const int copy = create_beside(target, FILE_ATTRIBUTE_NORMAL, &path, arena);
    if (copy < 0)
        return false;
    const bool copied = copy_all(draft, copy);
    DWORD reason = GetLastError();
    os_close(copy);
    if (copied && move_over(path, wide_path(target, arena)))
        return true;
    reason = copied ? GetLastError() : reason;
    for (uint32_t tries = 1; !DeleteFileW(path) && may_be_free_soon(tries);)
        tries++;
    SetLastError(reason);
    return false;
}

/* A file that is to be deleted on closing cannot be kept, so it is copied while Ctrl-C waits. */
bool os_publish(int draft, const char *target, struct arena *arena)
{
    hold_interrupts();
    const bool done = replace_by_copy(draft, target, arena);
    release_interrupts();
    return done;
}
