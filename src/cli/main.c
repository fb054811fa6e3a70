#include "config.h"

#include "base/text.h"
#include "cli/complain.h"
#include "cli/dropped.h"
#include "cli/help.h"
#include "cli/output.h"
#include "platform/process.h"

#include <string.h>

static const struct command *const commands[] = {&time_command,
                                                 &verify_command,
                                                 &audit_command,
                                                 &simulate_command,
                                                 &rank_command,
                                                 &info_command,
                                                 &jumps_command,
                                                 &export_command,
                                                 &compare_command,
                                                 &zones_command,
                                                 &identify_command,
                                                 &scene_command,
                                                 NULL};

/* Prints the version, a command's help, or with neither the overview. */
static enum exit_status show(bool version, const struct command *command)
{
    struct sink sink;
    struct error err;
    if (!sink_open(&sink, NULL, &err))
        return give_up(&err);
    if (version)
        buffer_string(&sink.pending, PACKAGE_STRING "\n");
    else if (command)
        write_command_help(&sink.pending, command);
    else
        write_overview(&sink.pending, commands);
    return output_close(&sink, STATUS_FINE);
}

static const struct command *find_command(const char *name, struct error *err)
{
    const char *names[COUNT_OF(commands)] = {NULL};
    for (size_t i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (strcmp(names[i], name) == 0)
            return commands[i];
    }
    if ((name[0] == '-' && name[1]) || strpbrk(name, "./\\"))
        error_set(err, ERROR_USAGE,
                  "the command comes first, and then '%.60s': for example, "
                  "'ticktrace verify --zones zones run.replay'",
                  name);
    else
        error_set(err, ERROR_USAGE, "there is no command '%.60s': %s", name,
                  word_advice(names, name).text);
    return NULL;
}

static enum exit_status run_command(const struct command *command, int count, char **arguments)
{
    struct options options;
    struct error err;
    enum exit_status status = STATUS_NOT_DONE;
    if (!options_parse(&options, command, count, arguments, &err))
        refuse_usage(command, err.message);
    else
        status = options.wants_help ? show(false, command) : command->run(&options);
    arena_free(&options.arena);
    return status;
}

static enum exit_status verify_dropped_files(char *const *arguments)
{
    struct arena arena = {0};
    struct argument_list sorted = {0};
    const enum exit_status status =
        sort_dropped_files(arguments, &arena, &sorted)
            ? run_command(&verify_command, (int)sorted.count - 1, sorted.items)
            : refuse_usage(NULL, "none of these files is a run: drop a replay together with them");
    arena_free(&arena);
    return status;
}

/* As when the program is started from the desktop. `unknown` says why the first argument is no
 * command. */
static enum exit_status run_without_command(char *const *arguments, const struct error *unknown)
{
    enum exit_status status = STATUS_NOT_DONE;
    if (!arguments[0] && os_window_closes_at_exit())
        refuse_usage(NULL, "drop a replay on this program, with its zones if you have them, or "
                           "start it from a command prompt");
    else if (!arguments[0])
        refuse_usage(NULL, "give a command, such as 'ticktrace verify run.replay'");
    else if (is_dropped_file(arguments[0]))
        status = verify_dropped_files(arguments);
    else
        refuse_usage(NULL, unknown->message);
    keep_window_open();
    return status;
}

int main(int count, char **arguments)
{
    static const char *const help_words[] = {"--help", "-h", "help", NULL};
    os_prepare();
    arguments = os_arguments(&count, arguments);
    if (count < 2)
        return (int)run_without_command(arguments + count, NULL);
    if (strcmp(arguments[1], "--version") == 0)
        return (int)show(true, NULL);
    const bool wants_help = word_index(help_words, arguments[1]) >= 0;
    if (wants_help && count == 2)
        return (int)show(false, NULL);

    struct error err;
    const struct command *command = find_command(arguments[wants_help ? 2 : 1], &err);
    if (wants_help)
        return (int)(command ? show(false, command) : refuse_usage(NULL, err.message));
    return (int)(command ? run_command(command, count - 1, arguments + 1)
                         : run_without_command(arguments + 1, &err));
}
