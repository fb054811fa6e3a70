/* Between the program's UTF-8 and Windows' UTF-16. */
#include "platform/windows/win32.h"

#include <string.h>

wchar_t *to_wide(const char *text, size_t length, struct arena *arena, size_t *wide_length)
{
    /* No character has more units in UTF-16 than bytes in UTF-8. */
    wchar_t *wide = arena_new(arena, length + 1, sizeof *wide);
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, (int)length, wide, (int)length);
    if (wide_length)
        *wide_length = (size_t)count;
    return wide;
}

char *from_wide(const wchar_t *text, struct arena *arena)
{
    const size_t room = 3 * wcslen(text) + 1;
    char *narrow = arena_new(arena, room, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, (int)room, NULL, NULL);
    return narrow;
}

wchar_t *wide_path(const char *path, struct arena *arena)
{
    /* What is left of MAX_PATH for a folder, in which a short name must still fit. */
    enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };
    wchar_t *given = to_wide(path, strlen(path), arena, NULL);
    const DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    if (room == 0)
        return given; /* and opening it fails in the same way */
    wchar_t *full = arena_new(arena, room, sizeof *full);
    GetFullPathNameW(given, room, full, NULL);
    const bool is_on_network = full[0] == L'\\';
    if (wcslen(full) <= LONGEST_PLAIN_PATH || (is_on_network && wcschr(L"?.", full[2])))
        return full;
    const char *text = from_wide(full, arena);
    text = is_on_network ? arena_format(arena, "\\\\?\\UNC%s", text + 1)
                         : arena_format(arena, "\\\\?\\%s", text);
    return to_wide(text, strlen(text), arena, NULL);
}

void free_keeping_error(struct arena *arena)
{
    const DWORD reason = GetLastError();
    arena_free(arena);
    SetLastError(reason);
}
