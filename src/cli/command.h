/* A command, its options and its help, as data. */
#ifndef TICKTRACE_CLI_COMMAND_H
#define TICKTRACE_CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

enum exit_status { STATUS_FINE = 0, STATUS_NEEDS_A_LOOK = 1, STATUS_NOT_DONE = 2 };

/* The options that several commands share; see options.c. */
enum option_group {
    OPTIONS_OUTPUT = 1 << 0,   /* --format, --output, --color */
    OPTIONS_ZONES = 1 << 1,    /* --zones, --config */
    OPTIONS_SETTINGS = 1 << 2, /* --rules, --game, --trigger, --start */
    OPTIONS_TICKS = 1 << 3,    /* --tickrate, --tick-interval */
    OPTIONS_MAP = 1 << 4,      /* --map, --max-size */
    OPTIONS_RUN = 1 << 5,      /* --track, --stage, --player */
    OPTIONS_BATCH = 1 << 6,    /* --jobs, --files-from, --where, --summary, --fail-on */
    OPTIONS_PHYSICS = 1 << 7,  /* --gravity, --timescale, --air-acceleration */
    OPTIONS_CLAIM = 1 << 8,    /* --claim, --claim-pattern */
    OPTIONS_RECORDS = 1 << 9,  /* --records */
    OPTIONS_FOR_REPLAYS = OPTIONS_OUTPUT | OPTIONS_ZONES | OPTIONS_SETTINGS | OPTIONS_TICKS |
                          OPTIONS_MAP | OPTIONS_RUN,
};

struct option_spec {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;
};

struct options;

struct command {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *operands;    /* what follows "[OPTION...]" in the usage line */
    const char *description; /* one paragraph */
    const char *examples;    /* whole lines, which the help indents */
    uint32_t groups;
    const struct option_spec *own_options; /* ending in one with no name; may be NULL */
    const char *format_help; /* for --format, if the default is not text; otherwise NULL */
    bool has_html;
    bool has_posts;           /* --format markdown and discord */
    bool takes_records_alone; /* --records needs no path beside it */
    enum exit_status (*run)(const struct options *options);
};

extern const struct command time_command;
extern const struct command verify_command;
extern const struct command audit_command;
extern const struct command simulate_command;
extern const struct command rank_command;
extern const struct command info_command;
extern const struct command jumps_command;
extern const struct command export_command;
extern const struct command compare_command;
extern const struct command zones_command;
extern const struct command identify_command;
extern const struct command scene_command;

#endif
