#include "base/text.h"
#include "cli/complain.h"
#include "cli/output.h"
#include "cli/zone_import.h"
#include "cli/zone_infer.h"
#include "formats/zone/folder.h"
#include "formats/zone/gaps.h"
#include "formats/zone/zone_file.h"
#include "output/zone_view.h"

#include <string.h>

enum zones_action { ACTION_CHECK, ACTION_LIST, ACTION_IMPORT, ACTION_INFER };

/* Among more maps than this, in one file or in as many files, the text shows only those that have
 * something to say. */
enum { MAX_QUIET_MAPS = 20 };

struct zone_input {
    struct stored_file file;
    enum zone_search search;
};

struct zones_job {
    const struct options *options;
    enum zones_action action;
    const char *only_map;
    LIST(struct zone_input) inputs;
    struct zone_import import;
    struct sink out;
    struct emitter emitter;
    struct screen screen;
    struct zone_totals totals;
    struct arena arena;
};

static void report(struct zones_job *job, const struct zone_report *report, bool among_many)
{
    const struct course *course = report->course;
    const size_t faults = course ? course_fault_count(course) : 0;
    job->totals.maps += course != NULL;
    job->totals.zones += course ? course->zones.count : 0;
    job->totals.other_types += report->other_types;
    job->totals.notes += report->note_count;
    job->totals.faults += faults;
    job->totals.written += report->output != NULL;
    job->totals.errors += report->error != NULL;
    if (report->error) {
        sink_flush(&job->out);
        complain("%s", report->error->message);
    }
    const bool is_text = job->options->format == FORMAT_TEXT;
    if (job->action == ACTION_LIST) {
        if (course && is_text)
            show_zones(&job->screen, course);
        else if (course)
            emit_zones(&job->emitter, course);
    } else if (!is_text) {
        emit_zone_report(&job->emitter, report, job->action == ACTION_IMPORT);
    } else if (!among_many || faults + report->note_count > 0) {
        show_zone_report(&job->screen, report);
    } else {
        job->totals.unlisted++;
    }
    sink_flush_if_full(&job->out);
}

static void take_map(struct zones_job *job, struct zone_file *file, const char *format,
                     struct zone_map *map)
{
    struct error err;
    struct zone_report result = {.file = file->name,
                                 .format = format,
                                 .course = &map->course,
                                 .other_types = map->other_types};
    const char *note = NULL;
    if (job->action == ACTION_IMPORT &&
        !zone_import_write(&job->import, &map->course, "", &result.output, &note, &err))
        result.error = &err;
    if (note)
        *LIST_ADD(&file->arena, &map->notes) = note;
    zone_map_note_gaps(map, &file->arena);
    result.notes = map->notes.items;
    result.note_count = map->notes.count;
    const bool are_many = file->maps.count > MAX_QUIET_MAPS || job->inputs.count > MAX_QUIET_MAPS;
    const bool is_listed = job->only_map || !are_many || option_value(job->options, "all");
    report(job, &result, !is_listed);
}

static void take_file(struct zones_job *job, struct zone_input input)
{
    struct zone_file file = {0};
    struct error err;
    const bool loaded =
        zone_file_load_stored(&input.file, input.search, job->options->max_size, &file, &err);
    const bool unrelated =
        !loaded && input.search == ZONES_POSSIBLE && err.code == ERROR_UNKNOWN_FORMAT;
    job->totals.files += !unrelated;
    job->totals.unrelated_files += unrelated;
    const struct zone_report whole_file = {.file = input.file.name,
                                           .format = file.format ? file.format->name : NULL,
                                           .notes = file.notes.items,
                                           .note_count = loaded ? file.notes.count : 0,
                                           .error = loaded ? NULL : &err};
    if (!unrelated && (!loaded || (file.notes.count > 0 && !job->only_map)))
        report(job, &whole_file, false);
    for (size_t i = 0; loaded && i < file.maps.count && !job->out.failed; i++)
        if (!job->only_map || equal_nocase(file.maps.items[i].course.map, job->only_map))
            take_map(job, &file, whole_file.format, &file.maps.items[i]);
    zone_file_free(&file);
}

/* A folder's files go in order of rank, so that an import prefers what --zones would. */
static bool add_operand(struct zones_job *job, const char *path, struct error *err)
{
    struct file_status status = {0};
    if (strcmp(path, "-") != 0 && !os_file_status(path, &status, err))
        return false;
    if (!is_zone_folder(path)) {
        *LIST_ADD(&job->arena, &job->inputs) = (struct zone_input){{.name = path}, ZONES_EXPECTED};
        return true;
    }
    struct stored_files found = {0};
    if (!zone_folder_list(path, true, &job->arena, &found, err))
        return false;
    for (size_t rank = 0; rank <= zone_format_rank(NULL); rank++)
        for (size_t i = 0; i < found.files.count; i++)
            if (zone_format_rank(zone_format_by_name(found.files.items[i].name)) == rank)
                *LIST_ADD(&job->arena, &job->inputs) =
                    (struct zone_input){found.files.items[i], ZONES_POSSIBLE};
    return true;
}

static bool open_output(struct zones_job *job, struct error *err)
{
    const struct file_id target = output_identity(job->options, "output");
    for (size_t i = 0; i < job->inputs.count; i++) {
        const struct stored_file *file = &job->inputs.items[i].file;
        const char *path = stored_file_path(file);
        const struct file_id id = input_identity(path);
        *LIST_ADD(&job->import.arena, &job->import.inputs) = id;
        if (same_file(target, id) && (file->archive || zone_file_detect(file)))
            return refuse_overwriting(path, err);
    }
    if (job->action == ACTION_IMPORT)
        return os_make_folder(job->import.folder, err) && sink_open(&job->out, NULL, err);
    return output_open(&job->out, job->options, "output", err);
}

static enum exit_status take_inputs(struct zones_job *job)
{
    const struct options *options = job->options;
    job->screen = (struct screen){.out = &job->out.pending, .color = options->color};
    if (options->format != FORMAT_TEXT)
        emit_start(&job->emitter, options->format, &job->out.pending);
    for (size_t i = 0; i < job->inputs.count && !job->out.failed; i++)
        take_file(job, job->inputs.items[i]);
    if (options->format == FORMAT_TEXT)
        show_zone_totals(&job->screen, &job->totals);
    else
        emit_finish(&job->emitter);

    if (job->totals.errors > 0)
        return STATUS_NOT_DONE;
    if (job->totals.maps == 0) {
        complain("found no zones%s%s", job->only_map ? " for the map " : "",
                 job->only_map ? job->only_map : "");
        return STATUS_NEEDS_A_LOOK;
    }
    return job->action == ACTION_CHECK && job->totals.faults > 0 ? STATUS_NEEDS_A_LOOK
                                                                 : STATUS_FINE;
}

enum { FIRST_INFER_OPTION = 2 };

static const struct option_spec own_options[] = {
    {"all", 0, NULL, "among many maps, show also those that have no faults"},
    {"force", 0, NULL, "let import and infer replace files that exist"},
    [FIRST_INFER_OPTION] = {"game", 0, "GAME",
                            "for infer, the player's hull: css, csgo, tf2 or hl2"},
    {"start", 0, "RULE", "for infer, the server's start rule"},
    {"tickrate", 0, "N", "for infer, ticks per second, where a file does not say"},
    {"track", 0, "N", "for infer, the track, likewise"},
    {"player", 0, "WHO", "for infer, one player of a demo: a name, a Steam ID or #ENTITY"},
    {"claim-pattern", 0, "REGEX", "for infer, a timer's finish line in a demo's chat"},
    {0}};

static bool read_action(struct zones_job *job, struct error *err)
{
    static const char *const actions[] = {"check", "list", "import", "infer", NULL};
    const struct options *options = job->options;
    if (options->operands.count == 0)
        return error_set(err, ERROR_USAGE, "zones needs an action: check, list, import or infer");
    const char *word = options->operands.items[0];
    const int32_t action = word_index(actions, word);
    if (action < 0)
        return error_set(err, ERROR_USAGE, "zones has no action '%.60s': %s", word,
                         word_advice(actions, word).text);
    job->action = (enum zones_action)action;
    if (options->operands.count == 1)
        return error_set(err, ERROR_USAGE, "zones %s needs %s or a folder", word,
                         job->action == ACTION_INFER ? "a replay, a demo" : "a zone file");
    const char *folder = job->import.folder;
    const bool writes = job->action == ACTION_IMPORT || job->action == ACTION_INFER;
    if (writes && (!folder || !folder[0] || strcmp(folder, "-") == 0))
        return error_set(err, ERROR_USAGE, "zones %s needs -o DIR, the folder to write into", word);
    for (const struct option_spec *spec = &own_options[FIRST_INFER_OPTION]; spec->name; spec++)
        if (job->action != ACTION_INFER && option_value(options, spec->name))
            return error_set(err, ERROR_USAGE, "--%s is only for zones infer", spec->name);
    return writes || !job->import.force ||
           error_set(err, ERROR_USAGE, "--force is only for zones import and zones infer");
}

static enum exit_status run_job(struct zones_job *job)
{
    struct error err;
    if (!read_action(job, &err))
        return refuse_usage(&zones_command, err.message);
    if (job->action == ACTION_INFER)
        return infer_zones(job->options, &job->import);
    for (size_t i = 1; i < job->options->operands.count; i++)
        if (!add_operand(job, job->options->operands.items[i], &err))
            return give_up(&err);
    if (!open_output(job, &err))
        return give_up(&err);
    const enum exit_status status = take_inputs(job);
    /* A check that found a broken file is still a whole report. */
    const bool is_whole = job->action == ACTION_CHECK;
    const enum exit_status closed = output_close(&job->out, is_whole ? STATUS_FINE : status);
    return closed == STATUS_FINE ? status : closed;
}

static enum exit_status run(const struct options *options)
{
    const char *map = option_value(options, "map");
    struct zones_job job = {.options = options,
                            .only_map = map ? map_short_name(map) : NULL,
                            .import = zone_import_start(option_value(options, "output"),
                                                        option_value(options, "force") != NULL)};
    const enum exit_status status = run_job(&job);
    zone_import_free(&job.import);
    arena_free(&job.arena);
    return status;
}

const struct command zones_command = {
    .name = "zones",
    .summary = "check, list or convert zone files, or draft them from runs",
    .operands = "check|list|import|infer PATH...",
    .description =
        "Reads zones as --zones does: ticktrace's YAML; bhoptimer's JSON; SQL dumps and SQLite "
        "databases of bhoptimer, its surf fork and SurfTimer; Momentum's .zon and JSON; Influx's "
        ".ini; and the triggers in a .bsp map. 'check' reports errors, and the tracks that cannot "
        "be timed. 'list' shows every zone. 'import -o DIR' writes DIR/<map>.yaml for each map. "
        "--map keeps just one map. 'infer -o DIR' reads replays and demos that you trust instead, "
        "and drafts each map's start and end from them. ticktrace-zones(5) describes the formats.",
    .examples = "ticktrace zones check zones/\n"
                "ticktrace zones list --map bhop_eazy mapzones.sql\n"
                "ticktrace zones import -o zones/ shavit.sq3\n"
                "ticktrace zones infer -o drafts/ trusted/\n",
    .groups = OPTIONS_OUTPUT | OPTIONS_MAP,
    .own_options = own_options,
    .run = run,
};
