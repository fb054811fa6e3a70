#include "cli/setup.h"

#include "base/text.h"
#include "cli/complain.h"
#include "formats/profile/profile.h"
#include "formats/profile/styles_file.h"
#include "formats/record/records.h"
#include "platform/os_path.h"
#include "platform/process.h"
#include "verify/finding.h"

static const char *const output_options[] = {"output", "summary", "sql"};

static void add_default_zones(struct path_list *paths, struct arena *arena)
{
    const char *named = os_environment("TICKTRACE_ZONES");
    if (named)
        *LIST_ADD(arena, paths) = named;
    const struct path_list folders = os_zone_folders(arena);
    for (size_t i = 0; i < folders.count; i++) {
        struct file_status status;
        struct error ignored;
        if (os_file_status(folders.items[i], &status, &ignored))
            *LIST_ADD(arena, paths) = folders.items[i];
    }
}

/* Each value of the option, and after them the profile's. */
static struct path_list paths_of(struct setup *setup, const char *option,
                                 const struct path_list *in_profile)
{
    const struct options *options = setup->options;
    struct arena *arena = &setup->profile.arena;
    struct path_list paths = {0};
    for (size_t i = 0; i < options->given.count; i++)
        if (equal_nocase(options->given.items[i].name, option))
            *LIST_ADD(arena, &paths) = options->given.items[i].value;
    for (size_t i = 0; i < in_profile->count; i++)
        *LIST_ADD(arena, &paths) = in_profile->items[i];
    return paths;
}

static bool open_maps(struct setup *setup, const struct path_list *zones, struct error *err)
{
    setup->maps = map_library_new(MAP_LIBRARY_KEPT_BYTES);
    if (!setup->verify.stages.verify)
        return true;
    const struct path_list maps = paths_of(setup, "maps", &setup->profile.maps);
    for (size_t i = 0; i < maps.count; i++)
        if (!map_library_add(setup->maps, maps.items[i], err))
            return false;
    for (size_t i = 0; i < zones->count; i++)
        if (!map_library_add_zones(setup->maps, zones->items[i], err))
            return false;
    setup->verify.maps = map_library_lookup(setup->maps);
    return true;
}

static bool open_zones(struct setup *setup, struct error *err)
{
    const struct options *options = setup->options;
    struct arena *arena = &setup->profile.arena;
    struct path_list paths = paths_of(setup, "zones", &setup->profile.zones);
    if (paths.count == 0 && (options->command->groups & OPTIONS_ZONES))
        add_default_zones(&paths, arena);
    const struct path_list published =
        paths_of(setup, "published-zones", &setup->profile.published_zones);
    setup->zones = zone_library_open(paths.items, paths.count, options->max_size, err);
    if (setup->zones &&
        !zone_library_add_published(setup->zones, published.items, published.count, err))
        return false;
    setup->verify.zones = zone_library_lookup(setup->zones);
    return setup->zones && open_maps(setup, &paths, err);
}

static bool open_new_zones(struct setup *setup, struct error *err)
{
    const char *path = option_value(setup->options, "new-zones");
    if (path)
        setup->new_zones = zone_library_open(&path, 1, setup->options->max_size, err);
    return !path || setup->new_zones;
}

static bool open_profile(struct setup *setup, struct error *err)
{
    const char *path = option_value(setup->options, "config");
    setup->verify.profile = &setup->profile;
    return !path || (profile_read(path, &setup->profile, err) &&
                     (check_acceptances(&setup->profile, err) || error_in_file(err, path)));
}

static const char *styles_path(const struct setup *setup)
{
    const char *path = option_value(setup->options, "styles");
    return path ? path : setup->profile.styles_file;
}

static bool open_styles(struct setup *setup, struct error *err)
{
    struct profile *profile = &setup->profile;
    return !styles_path(setup) ||
           styles_read(styles_path(setup), &profile->arena, &profile->server_styles, err);
}

static const char *records_path(const struct setup *setup)
{
    const char *path = option_value(setup->options, "records");
    return path ? path : setup->profile.records;
}

static bool open_records(struct setup *setup, struct error *err)
{
    if (!records_path(setup) || !(setup->options->command->groups & OPTIONS_RECORDS))
        return true;
    if (!records_read(records_path(setup), setup->options->max_size, &setup->leaderboard.records,
                      err))
        return false;
    for (size_t i = 0; i < setup->leaderboard.records.notes.count; i++)
        complain("%s: %s", records_path(setup), setup->leaderboard.records.notes.items[i]);
    leaderboard_index(&setup->leaderboard);
    setup->verify.leaderboard = &setup->leaderboard;
    return true;
}

static bool open_finish_lines(struct setup *setup, struct error *err)
{
    setup->verify.finish_lines = &setup->finish_lines;
    return finish_lines_compile(&setup->finish_lines, option_value(setup->options, "claim-pattern"),
                                err);
}

/* Inputs that the command line does not name itself. */
static bool check_outputs(const struct setup *setup, struct error *err)
{
    struct file_status records = {0};
    struct file_status styles = {0};
    struct error ignored;
    if (styles_path(setup))
        os_file_status(styles_path(setup), &styles, &ignored);
    if (records_path(setup))
        os_file_status(records_path(setup), &records, &ignored);
    for (size_t i = 0; i < COUNT_OF(output_options); i++) {
        const struct file_id target = output_identity(setup->options, output_options[i]);
        if (target.inode != 0 &&
            (same_file(target, records.id) || same_file(target, styles.id) ||
             zone_library_holds(setup->zones, target) || map_library_holds(setup->maps, target) ||
             (setup->new_zones && zone_library_holds(setup->new_zones, target))))
            return refuse_overwriting(option_value(setup->options, output_options[i]), err);
    }
    return true;
}

/* A file that is written after the batch must not turn out to be unwritable only then. */
static bool try_late_output(const struct options *options, const char *option, struct error *err)
{
    const char *path = option_value(options, option);
    struct file_status status;
    struct sink sink;
    /* Opening and closing a pipe would end its reader's input. */
    if (!path || (os_file_status(path, &status, err) && status.kind == FILE_OTHER))
        return true;
    if (!output_open(&sink, options, option, err))
        return false;
    sink_abandon(&sink);
    return true;
}

static void release(struct setup *setup)
{
    zone_library_close(setup->zones);
    zone_library_close(setup->new_zones);
    map_library_close(setup->maps);
    leaderboard_free(&setup->leaderboard);
    finish_lines_free(&setup->finish_lines);
    lookup_free(&setup->complaints);
    arena_free(&setup->profile.arena);
}

bool setup_open(struct setup *setup, const struct options *options, struct stages stages)
{
    *setup = (struct setup){.options = options, .verify = options->verify};
    setup->verify.stages = stages;
    if (options->operands.count == 0 && !option_value(options, "files-from") &&
        !(options->command->takes_records_alone && option_value(options, "records"))) {
        refuse_usage(options->command, "name at least one file, folder or archive");
        return false;
    }
    struct error err;
    if (open_profile(setup, &err) && open_styles(setup, &err) && open_finish_lines(setup, &err) &&
        open_zones(setup, &err) && open_new_zones(setup, &err) && open_records(setup, &err) &&
        check_outputs(setup, &err) && try_late_output(options, "summary", &err) &&
        try_late_output(options, "sql", &err) && output_open(&setup->out, options, "output", &err))
        return true;
    give_up(&err);
    release(setup);
    return false;
}

static bool find_files(const struct options *options, struct walk *walk, struct error *err)
{
    for (size_t i = 0; i < options->operands.count; i++)
        if (!walk_add(walk, options->operands.items[i], err))
            return false;
    for (size_t i = 0; i < options->given.count; i++)
        if (equal_nocase(options->given.items[i].name, "files-from") &&
            !walk_add_list(walk, options->given.items[i].value, err))
            return false;
    return true;
}

bool setup_run(struct setup *setup, const struct task *task)
{
    const struct options *options = setup->options;
    struct file_id outputs[COUNT_OF(output_options)];
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        outputs[i] = output_identity(options, output_options[i]);
    setup->progress = progress_start(&setup->out);
    const char *newer = option_value(options, "newer-than");
    struct file_date newer_than = {0};
    const struct pool_options pool = {.threads = options->jobs,
                                      .max_size = options->max_size,
                                      .newer_than = newer ? &newer_than : NULL,
                                      .outputs = outputs,
                                      .output_count = COUNT_OF(outputs),
                                      .progress = os_errors_are_terminal() ? progress_update : NULL,
                                      .progress_context = &setup->progress};
    struct walk walk = {0};
    struct error err;
    const bool done = (!newer || file_date_parse(newer, &newer_than, &err)) &&
                      find_files(options, &walk, &err) &&
                      pool_run(&walk, task, &pool, &setup->counts, &err);
    progress_hide(&setup->progress);
    walk_free(&walk);
    if (!done)
        give_up(&err);
    return done;
}

bool setup_flush(struct setup *setup)
{
    /* While the bar is up, output waits for its next drawing. */
    if (setup->progress.is_shown)
        return !setup->out.failed;
    return sink_flush_if_full(&setup->out);
}

void setup_complain(struct setup *setup, const char *message)
{
    const struct options *options = setup->options;
    size_t number = 0;
    if (!lookup_add(&setup->complaints, message, &number) ||
        (options->format == FORMAT_TEXT && !option_value(options, "output") &&
         os_output_is_terminal() && os_errors_are_terminal()))
        return;
    progress_hide(&setup->progress);
    complain("%s", message);
}

enum exit_status setup_close(struct setup *setup, enum exit_status status)
{
    size_t cursor = 0;
    for (const char *why = map_library_next_failure(setup->maps, &cursor); why;
         why = map_library_next_failure(setup->maps, &cursor))
        complain("%s; no run was checked against this map", why);
    release(setup);
    return output_close(&setup->out, status);
}
