/* What the files for Windows share.
 *
 * They call only the functions for UTF-16, so a name does not depend on the system's code page. A
 * descriptor is a HANDLE, of which Windows uses only the low 32 bits. A function that fails leaves
 * the reason in GetLastError. */
#ifndef TICKTRACE_PLATFORM_WINDOWS_WIN32_H
#define TICKTRACE_PLATFORM_WINDOWS_WIN32_H

#include "base/memory.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#ifndef ERROR_DIRECTORY_NOT_SUPPORTED /* older headers of MinGW lack it */
#define ERROR_DIRECTORY_NOT_SUPPORTED 336
#endif

/* How the name of an output's draft begins. */
#define DRAFT_PREFIX ".ticktrace-"

wchar_t *to_wide(const char *text, size_t length, struct arena *arena, size_t *wide_length);
char *from_wide(const wchar_t *text, struct arena *arena);
/* The full path, in a form that Windows accepts at any length. A device's begins with \\.\. */
wchar_t *wide_path(const char *path, struct arena *arena);
/* arena_free, which here must not disturb GetLastError. */
void free_keeping_error(struct arena *arena);

/* These return a descriptor, or -1. Others may still read, write, rename and delete the file. */
int open_existing(const char *path, DWORD access);
int share_standard_stream(DWORD which);

static inline HANDLE handle_of(int descriptor)
{
    return LongToHandle(descriptor);
}

/* Between these two, Ctrl-C and the closing of the window wait. */
void hold_interrupts(void);
void release_interrupts(void);

#endif
