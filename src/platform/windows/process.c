#include "platform/process.h"

#include "platform/output_file.h"
#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Windows answers Ctrl-C on a thread of its own, which is given no argument of ours. So this is the
 * one variable of the program that is global. */
static SRWLOCK interrupts = SRWLOCK_INIT;

void hold_interrupts(void)
{
    AcquireSRWLockExclusive(&interrupts);
}

void release_interrupts(void)
{
    ReleaseSRWLockExclusive(&interrupts);
}

/* Ends the program as Windows' own handler does, but not while an output is being put in place. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    hold_interrupts();
    ExitProcess(CONTROL_C_EXIT);
}

void os_prepare(void)
{
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    SetErrorMode(SEM_FAILCRITICALERRORS); /* an empty card reader is an error, not a dialogue */
    _putenv("TZ=UTC0");
    _tzset();
}

/* What the C library calls to give wmain its arguments. No header declares it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                   int *startup);

/* main's own are in the system's code page, with a '?' for each character that it lacks. */
char **os_arguments(int *count, char **arguments)
{
    struct arena never_freed = {0};
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    int startup = 0;
    if (__wgetmainargs(count, &wide, &environment, 0, &startup) != 0)
        memory_exhausted();
    arguments = arena_new(&never_freed, (size_t)*count + 1, sizeof *arguments);
    for (int i = 0; i < *count; i++)
        arguments[i] = from_wide(wide[i], &never_freed);
    return arguments;
}

const char *os_environment(const char *name)
{
    struct arena never_freed = {0};
    const wchar_t *value = _wgetenv(to_wide(name, strlen(name), &never_freed, NULL));
    return value && *value ? from_wide(value, &never_freed) : NULL;
}

uint32_t os_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double os_monotonic_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

/* A console shows escape sequences as text until it is asked not to. Before Windows 10 it refuses.
 */
static bool obeys_escapes(DWORD stream)
{
    const DWORD needed = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) &&
           SetConsoleMode(GetStdHandle(stream), mode | needed);
}

bool os_output_is_terminal(void)
{
    return obeys_escapes(STD_OUTPUT_HANDLE);
}

bool os_errors_are_terminal(void)
{
    return obeys_escapes(STD_ERROR_HANDLE);
}

void os_print_error(const char *text)
{
    os_write(HandleToLong(GetStdHandle(STD_ERROR_HANDLE)), (const uint8_t *)text, strlen(text));
}

const bool os_takes_dropped_files = true;

/* A console that was opened by a command prompt has that prompt's process in it too. */
bool os_window_closes_at_exit(void)
{
    DWORD process = 0;
    DWORD mode = 0;
    return GetConsoleProcessList(&process, 1) == 1 &&
           GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode);
}

/* This C library has no locale of UTF-8. packaging/libraries.sh builds libarchive to need none. */
struct os_locale *os_utf8_locale(void)
{
    return NULL;
}

void os_use_locale(struct os_locale *locale)
{
    (void)locale;
}

void os_locale_free(struct os_locale *locale)
{
    (void)locale;
}
