#include "cli/help.h"

#include "cli/options.h"
#include "output/screen.h"

#include <string.h>

enum { SUMMARY_COLUMN = 12, OPTION_HELP_COLUMN = 32 };

static void write_examples(struct buffer *out, const char *lines)
{
    buffer_string(out, "\nExamples:\n");
    for (size_t length = 0; *lines; lines += length) {
        length = strcspn(lines, "\n") + 1;
        buffer_format(out, "  %.*s", (int)length, lines);
    }
}

static const char *option_help(const struct command *command, const struct option_spec *spec)
{
    if (strcmp(spec->name, "format") != 0)
        return spec->help;
    if (command->has_posts)
        return "text (the default), json, jsonl, csv, html, markdown or discord";
    if (command->has_html)
        return "text (the default), json, jsonl, csv or html";
    return command->format_help ? command->format_help : spec->help;
}

void write_overview(struct buffer *out, const struct command *const *commands)
{
    struct screen screen = {.out = out};
    buffer_string(out, "Usage: ticktrace COMMAND [OPTION...] PATH...\n\n"
                       "Re-times Source-engine speedruns from their frames and zones, verifies "
                       "records, and audits\ntimers for drift.\n\nCommands:\n");
    for (size_t i = 0; commands[i]; i++) {
        screen_format(&screen, TONE_PLAIN, "  %s", commands[i]->name);
        screen_tab(&screen, SUMMARY_COLUMN);
        screen_paragraph(&screen, TONE_PLAIN, commands[i]->summary);
    }
    write_examples(out, "ticktrace verify --zones zones/ run.replay\n"
                        "ticktrace verify --zones shavit.sq3 --records shavit.sq3 replaybot/\n"
                        "ticktrace audit logs/\n");
    buffer_string(out,
                  "\n"
                  "'ticktrace COMMAND --help' lists a command's options, 'ticktrace --version' "
                  "shows the version,\nand 'man ticktrace' is the manual.\n");
}

void write_command_help(struct buffer *out, const struct command *command)
{
    struct screen screen = {.out = out};
    buffer_format(out, "Usage: ticktrace %s [OPTION...]%s%s\n\n", command->name,
                  *command->operands ? " " : "", command->operands);
    screen_paragraph(&screen, TONE_PLAIN, command->description);
    buffer_string(out, "\nOptions:\n");
    const struct option_spec *spec = NULL;
    for (size_t i = 0; (spec = command_option(command, i)) != NULL; i++) {
        if (spec->letter)
            screen_format(&screen, TONE_PLAIN, "  -%c,", spec->letter);
        screen_tab(&screen, 6);
        screen_format(&screen, TONE_PLAIN, "--%s%s%s", spec->name, spec->argument ? " " : "",
                      spec->argument ? spec->argument : "");
        screen_tab(&screen, OPTION_HELP_COLUMN);
        screen_paragraph(&screen, TONE_PLAIN, option_help(command, spec));
    }
    write_examples(out, command->examples);
}
