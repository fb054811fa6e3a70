#include "cli/complain.h"

#include "base/memory.h"
#include "output/escape.h"

#include <stdio.h>

void complain(const char *format, ...)
{
    struct arena arena = {0};
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    escape_terminal(&line, arena_vformat(&arena, format, arguments));
    va_end(arguments);
    fprintf(stderr, "ticktrace: %s\n", buffer_text(&line));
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
    fprintf(stderr, "Try 'ticktrace %s%s--help'.\n", command ? command->name : "",
            command ? " " : "");
    return STATUS_NOT_DONE;
}
