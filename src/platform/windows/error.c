#include "platform/os.h"
#include "platform/windows/win32.h"

#include <string.h>

/* The common reasons are worded as on Linux, whatever Windows' own language is, so that results
 * from both can be compared and merged. */
static const struct {
    DWORD code;
    const char *words;
} reasons[] = {
    {ERROR_FILE_NOT_FOUND, "No such file or directory"},
    {ERROR_PATH_NOT_FOUND, "No such file or directory"},
    {ERROR_ACCESS_DENIED, "Permission denied"},
    {ERROR_ALREADY_EXISTS, "File exists"},
    {ERROR_DIRECTORY, "Not a directory"},
    {ERROR_DIRECTORY_NOT_SUPPORTED, "Is a directory"},
    {ERROR_DISK_FULL, "No space left on device"},
    {ERROR_INVALID_HANDLE, "Bad file descriptor"},
    {ERROR_SHARING_VIOLATION, "Another program has it open"},
    {ERROR_INVALID_NAME, "No file has this name, which Windows does not allow"},
};

static const char *words_for(DWORD code, struct arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].code == code)
            return reasons[i].words;
    wchar_t message[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, message, COUNT_OF(message), NULL);
    while (length > 0 && wcschr(L". \r\n", message[length - 1]))
        message[--length] = L'\0';
    return length > 0 ? from_wide(message, arena) : arena_format(arena, "Windows error %lu", code);
}

bool os_error(struct error *err, const char *action, const char *path)
{
    struct arena arena = {0};
    error_set(err, ERROR_IO, "cannot %s: %s", action, words_for(GetLastError(), &arena));
    arena_free(&arena);
    return path && error_in_file(err, path);
}
