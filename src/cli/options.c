#include "cli/options.h"

#include "base/text.h"
#include "cli/option_values.h"
#include "platform/os_path.h"

#include <getopt.h>
#include <string.h>

static const struct shared_option {
    enum option_group group;
    struct option_spec spec;
} shared_options[] = {
    {OPTIONS_ZONES,
     {"zones", 'z', "PATH",
      "a zone file, the timer's database or its dump, a .bsp, or a folder of them; repeatable, and "
      "the first to hold the map wins"}},
    {OPTIONS_ZONES,
     {"published-zones", 0, "PATH",
      "zones that may not be the server's, for maps that --zones lacks; repeatable"}},
    {OPTIONS_ZONES,
     {"maps", 0, "PATH", "a .bsp or a folder of them, to verify the movement against; repeatable"}},
    {OPTIONS_ZONES, {"config", 0, "FILE", "a server profile: zones, settings, styles and more"}},
    {OPTIONS_ZONES, {"styles", 0, "FILE", "a bhoptimer server's shavit-styles.cfg"}},
    {OPTIONS_RECORDS,
     {"records", 0, "PATH", "the leaderboard: a CSV, an SQL dump or an SQLite database"}},
    {OPTIONS_OUTPUT, {"format", 'f', "FORMAT", "text (the default), json, jsonl or csv"}},
    {OPTIONS_OUTPUT, {"output", 'o', "PATH", "write here, whole or not at all"}},
    {OPTIONS_OUTPUT, {"color", 0, "WHEN", "auto (the default), always or never"}},
    {OPTIONS_SETTINGS,
     {"rules", 0, "NAME", "the rule set; by default, that of the timer that wrote the file"}},
    {OPTIONS_SETTINGS, {"game", 0, "GAME", "the player's hull: css, csgo, tf2 or hl2"}},
    {OPTIONS_SETTINGS,
     {"trigger", 0, "MODE", "when a box zone is touched: edge, center or height"}},
    {OPTIONS_SETTINGS,
     {"start", 0, "RULE",
      "when the clock may restart in the start zone: leave, ground, rested, waited or capped"}},
    {OPTIONS_TICKS, {"tickrate", 0, "N", "ticks per second; 66 means an interval of 0.015"}},
    {OPTIONS_TICKS, {"tick-interval", 0, "SECONDS", "the same as an interval: 0.015 or 1/66"}},
    {OPTIONS_MAP, {"map", 0, "NAME", "the map's name, where the file does not say"}},
    {OPTIONS_RUN,
     {"track", 0, "N", "the track, likewise: 0 is the main one, 1 and up are bonuses"}},
    {OPTIONS_RUN, {"stage", 0, "N", "time one stage alone"}},
    {OPTIONS_RUN, {"player", 0, "WHO", "one player of a demo: a name, a Steam ID or #ENTITY"}},
    {OPTIONS_CLAIM, {"claim", 0, "TIME", "the claimed time, in seconds or as m:ss.ff"}},
    {OPTIONS_CLAIM,
     {"claim-pattern", 0, "REGEX",
      "a timer's finish line in a demo's chat, with the time in a group"}},
    {OPTIONS_PHYSICS, {"gravity", 0, "G", "the style's gravity: 800 by default; 0.5 means half"}},
    {OPTIONS_PHYSICS, {"timescale", 0, "FACTOR", "the style's speed: 1 by default"}},
    {OPTIONS_PHYSICS, {"air-acceleration", 0, "A", "sv_airaccelerate; by default it is fitted"}},
    {OPTIONS_BATCH, {"jobs", 'j', "N", "threads to use; by default, one for each processor"}},
    {OPTIONS_BATCH,
     {"files-from", 0, "FILE", "a list of paths, one to a line; - is standard input"}},
    {OPTIONS_BATCH,
     {"newer-than", 0, "FILE|DATE",
      "take only what was changed after this file, or after a date such as 2026-03-14"}},
    {OPTIONS_BATCH,
     {"where", 0, "KEY=VALUE,...",
      "keep only results with this map (a glob), style, track, stage, player, verdict or run"}},
    {OPTIONS_BATCH, {"summary", 0, "FILE", "write the batch's summary as JSON"}},
    {OPTIONS_BATCH,
     {"fail-on", 0, "VERDICT,...",
      "the verdicts that give status 1, or none; by default all but consistent and steady"}},
    {OPTIONS_MAP, {"max-size", 0, "SIZE", "the largest file to read, unpacked; 2G by default"}},
};

const struct option_spec *command_option(const struct command *command, size_t index)
{
    static const struct option_spec help = {"help", 'h', NULL, "show this help"};
    for (const struct option_spec *own = command->own_options; own && own->name; own++)
        if (index-- == 0)
            return own;
    for (size_t i = 0; i < COUNT_OF(shared_options); i++)
        if ((command->groups & shared_options[i].group) && index-- == 0)
            return &shared_options[i].spec;
    return index == 0 ? &help : NULL;
}

const struct option_spec *command_option_named(const struct command *command, const char *name)
{
    const struct option_spec *spec = NULL;
    for (size_t i = 0; (spec = command_option(command, i)) != NULL; i++)
        if (strcmp(spec->name, name) == 0)
            return spec;
    return NULL;
}

/* getopt_long gives this plus the index of an option that has no letter. */
enum { FIRST_WORD_CODE = 256, OPERAND_CODE = 1 };

struct getopt_tables {
    LIST(struct option) words;
    LIST(char) letters;
    LIST(const char *) names;
};

static struct getopt_tables tables_for(const struct command *command, struct arena *arena)
{
    struct getopt_tables tables = {0};
    /* Operands come in order whatever POSIXLY_CORRECT says, and we word the errors ourselves. */
    *LIST_ADD(arena, &tables.letters) = '-';
    *LIST_ADD(arena, &tables.letters) = ':';
    const struct option_spec *spec = NULL;
    for (size_t i = 0; (spec = command_option(command, i)) != NULL; i++) {
        *LIST_ADD(arena, &tables.words) =
            (struct option){spec->name, spec->argument ? required_argument : no_argument, NULL,
                            spec->letter ? spec->letter : FIRST_WORD_CODE + (int)i};
        *LIST_ADD(arena, &tables.names) = arena_format(arena, "--%s", spec->name);
        if (spec->letter)
            *LIST_ADD(arena, &tables.letters) = spec->letter;
        if (spec->letter && spec->argument)
            *LIST_ADD(arena, &tables.letters) = ':';
    }
    *LIST_ADD(arena, &tables.words) = (struct option){0};
    *LIST_ADD(arena, &tables.letters) = '\0';
    *LIST_ADD(arena, &tables.names) = NULL;
    return tables;
}

static const char *name_of_code(const struct getopt_tables *tables, int code)
{
    const struct option *word = tables->words.items;
    while (word->name && word->val != code)
        word++;
    return word->name ? word->name : "";
}

static bool refuse_option(struct options *options, const struct getopt_tables *tables, int code,
                          const char *argument, struct error *err)
{
    const char *known = name_of_code(tables, optopt);
    if (*known)
        return error_set(err, ERROR_USAGE, "--%s %s", known,
                         code == ':' ? "needs a value" : "takes no value");
    if (optopt != 0)
        return error_set(err, ERROR_USAGE, "%s has no option -%c", options->command->name, optopt);
    const char *word = arena_text(&options->arena, argument, strcspn(argument, "="));
    const char *nearest = nearest_word(tables->names.items, word);
    return error_set(err, ERROR_USAGE, "%s has no option %.60s%s", options->command->name, word,
                     nearest ? arena_format(&options->arena, ": did you mean %s?", nearest) : "");
}

/* --color alone means always, as it does for ls; its word may still follow after a space. */
static bool is_bare_color(const struct getopt_tables *tables, int code, char **arguments)
{
    const char *name = name_of_code(tables, code == ':' ? optopt : code);
    if (strcmp(name, "color") != 0)
        return false;
    return code == ':' ||
           (optarg == arguments[optind - 1] && word_index(color_words(), optarg) < 0);
}

static struct path_list paths_for(const char *argument, struct arena *arena)
{
    struct path_list paths = {0};
    os_expand_wildcards(os_typed_path(argument, arena), arena, &paths);
    return paths;
}

static void add_operand(struct options *options, const char *argument)
{
    const struct path_list paths = paths_for(argument, &options->arena);
    for (size_t i = 0; i < paths.count; i++)
        *LIST_ADD(&options->arena, &options->operands) = paths.items[i];
}

static bool takes_path(const struct command *command, const char *name)
{
    static const char *const kinds[] = {"PATH", "FILE", "DIR", NULL};
    const struct option_spec *spec = command_option_named(command, name);
    return spec && spec->argument && word_index(kinds, spec->argument) >= 0;
}

/* An option that can be repeated is given once for each path that its wildcards stand for. */
static void add_option(struct options *options, const char *name, const char *value)
{
    static const char *const repeatable[] = {"zones", "published-zones", "maps", NULL};
    struct arena *arena = &options->arena;
    struct path_list values = {0};
    if (word_index(repeatable, name) >= 0)
        values = paths_for(value, arena);
    else
        *LIST_ADD(arena, &values) =
            takes_path(options->command, name) ? os_typed_path(value, arena) : value;
    for (size_t i = 0; i < values.count; i++)
        *LIST_ADD(arena, &options->given) = (struct given_option){name, values.items[i]};
}

bool options_parse(struct options *options, const struct command *command, int count,
                   char **arguments, struct error *err)
{
    *options = (struct options){.command = command};
    struct arena *arena = &options->arena;
    const struct getopt_tables tables = tables_for(command, arena);
    for (int code; (code = getopt_long(count, arguments, tables.letters.items, tables.words.items,
                                       NULL)) != -1;) {
        if (is_bare_color(&tables, code, arguments)) {
            add_option(options, "color", "always");
            optind -= code != ':';
            continue;
        }
        if (code == ':' || code == '?')
            return refuse_option(options, &tables, code, arguments[optind - 1], err);
        if (code == OPERAND_CODE)
            add_operand(options, optarg);
        else
            add_option(options, name_of_code(&tables, code), optarg ? optarg : "");
    }
    for (int i = optind; i < count; i++)
        add_operand(options, arguments[i]);
    options->wants_help = option_value(options, "help") != NULL;
    return options->wants_help || interpret_options(options, err);
}

const char *option_value(const struct options *options, const char *name)
{
    for (size_t i = options->given.count; i-- > 0;)
        if (strcmp(options->given.items[i].name, name) == 0)
            return options->given.items[i].value;
    return NULL;
}

void count_verdict(const struct options *options, const char *verdict, enum exit_status *status)
{
    if (*status == STATUS_FINE && verdict_set_has(options->failing_verdicts, verdict))
        *status = STATUS_NEEDS_A_LOOK;
}
