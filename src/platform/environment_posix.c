/* The part of process.h that POSIX and WASI do alike. */
#include "config.h"

#include "platform/process.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows sets the count. */
char **os_arguments(int *count, char **arguments)
{
    (void)count;
    return arguments;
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

void os_print_error(const char *text)
{
    fputs(text, stderr);
}

const bool os_takes_dropped_files = false;

bool os_window_closes_at_exit(void)
{
    return false;
}

struct os_locale *os_utf8_locale(void)
{
    return (struct os_locale *)newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

void os_use_locale(struct os_locale *locale)
{
    uselocale(locale ? (locale_t)locale : LC_GLOBAL_LOCALE);
}

void os_locale_free(struct os_locale *locale)
{
    if (locale)
        freelocale((locale_t)locale);
}
