/* The running program: its arguments, its environment, its clock and its terminal. */
#ifndef TICKTRACE_PLATFORM_PROCESS_H
#define TICKTRACE_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

/* Call it first, before any thread starts. From then on:
 * - a closed pipe or a limit on a file's size is a failed write, and not the end of the program;
 * - a file that is opened cannot take the place of a standard stream that is closed;
 * - the time zone is UTC, in which libarchive reads the dates of a zip's members. */
void os_prepare(void);
/* Given main's arguments, returns them as UTF-8. They last as long as the program. */
char **os_arguments(int *count, char **arguments);
/* NULL if unset or empty. The value lasts as long as the program. */
const char *os_environment(const char *name);

uint32_t os_processor_count(void);
double os_monotonic_seconds(void);

/* Whether the stream goes to a terminal that understands the escape sequences for colour. */
bool os_output_is_terminal(void);
bool os_errors_are_terminal(void);
void os_print_error(const char *text);

/* Whether this system's desktop starts a program with the files that are dropped on it. */
extern const bool os_takes_dropped_files;
/* Whether the terminal is a window that was opened for this program, and closes when that ends. */
bool os_window_closes_at_exit(void);

/* A locale whose characters are UTF-8, or NULL if the system has none. */
struct os_locale *os_utf8_locale(void);
/* Sets the calling thread's locale. NULL restores the program's. */
void os_use_locale(struct os_locale *locale);
void os_locale_free(struct os_locale *locale); /* accepts NULL */

#endif
