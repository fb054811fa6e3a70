#include "cli/complain.h"

#include "base/memory.h"
#include "base/text.h"
#include "output/escape.h"
#include "platform/process.h"

#include <string.h>

/* FILE:LINE:COLUMN: goes first on its line, where editors look for it. */
static bool starts_with_place(const char *message)
{
    const char *at = strstr(message, ": ");
    for (int32_t numbers = 0; at && numbers < 2; numbers++) {
        const char *end = at;
        while (at > message && is_digit(at[-1]))
            at--;
        at = at < end && at > message && at[-1] == ':' ? at - 1 : NULL;
    }
    return at != NULL;
}

void complain(const char *format, ...)
{
    struct arena arena = {0};
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    escape_terminal(&line, arena_vformat(&arena, format, arguments));
    va_end(arguments);
    const char *message = buffer_text(&line);
    os_print_error(
        arena_format(&arena, "%s%s\n", starts_with_place(message) ? "" : "ticktrace: ", message));
    buffer_free(&line);
    arena_free(&arena);
}

enum exit_status give_up(const struct error *err)
{
    if (err->code != ERROR_NONE)
        complain("%s", err->message);
    return STATUS_NOT_DONE;
}

enum exit_status refuse_usage(const struct command *command, const char *message)
{
    complain("%s", message);
    struct arena arena = {0};
    os_print_error(arena_format(&arena, "Try 'ticktrace %s%s--help'.\n",
                                command ? command->name : "", command ? " " : ""));
    arena_free(&arena);
    return STATUS_NOT_DONE;
}
