/* The command line, parsed. */
#ifndef TICKTRACE_CLI_OPTIONS_H
#define TICKTRACE_CLI_OPTIONS_H

#include "batch/filter.h"
#include "cli/command.h"
#include "model/verify_options.h"
#include "output/emit.h"
#include "platform/os.h"

struct given_option {
    const char *name;
    const char *value; /* "" for a flag */
};

struct options {
    const struct command *command;
    LIST(const char *) operands;
    LIST(struct given_option) given; /* every option, in order */
    bool wants_help;

    enum output_format format;
    bool color; /* for the results */
    uint32_t jobs;
    uint64_t max_size;
    struct filter where;
    uint32_t failing_verdicts;
    struct verify_options verify; /* as far as options alone give them; see setup.h */

    struct arena arena;
};

/* `arguments[0]` is the command's name. Free the arena whether or not it succeeds. */
bool options_parse(struct options *options, const struct command *command, int count,
                   char **arguments, struct error *err);
/* The last value given for the option with this long name, or NULL. */
const char *option_value(const struct options *options, const char *name);

/* Raises `status` to STATUS_NEEDS_A_LOOK if --fail-on holds the verdict. */
void count_verdict(const struct options *options, const char *verdict, enum exit_status *status);
/* The command's option with this long name, or NULL. */
const struct option_spec *command_option_named(const struct command *command, const char *name);
/* The options of a command in turn, its own first, and then NULL. */
const struct option_spec *command_option(const struct command *command, size_t index);

#endif
