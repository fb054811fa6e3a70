/* Forges honest runs at every place, and counts how often `verify` warns at the edit.
 * docs/detection.md has the method.
 *
 * Usage: detection [--one-in N] [--maps PATH] [--zones PATH] REPLAY...
 * Zones only find where an honest run ends, if its file does not say.
 * Prints a row for each edit: the places tried, and the percentage caught in all and by kind of
 * place. */
#include "base/limits.h"
#include "base/number.h"
#include "formats/replay/replay.h"
#include "formats/zone/library.h"
#include "formats/zone/map_library.h"
#include "io/unpack.h"
#include "tests/detection/edits.h"
#include "tests/support/random.h"
#include "ticktrace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_FRAMES = 96, /* verified on each side of an edit */
    NEAR_FRAMES = 2,    /* a warning counts if it is this near the edit */
    WHOLE_ONE_IN =
        2000, /* of the edits are also verified in the whole run, as a check on the window */
};

static const struct edit edits[] = {
    {"cut-1", EDIT_CUT, 1, 0},           {"cut-3", EDIT_CUT, 3, 0},
    {"cut-10", EDIT_CUT, 10, 0},         {"cut-100", EDIT_CUT, 100, 0},
    {"shift-0.5", EDIT_SHIFT, 50, 0.5F}, {"shift-5", EDIT_SHIFT, 50, 5},
    {"gain-1%", EDIT_GAIN, 50, 0.01F},   {"eased-gain-1%", EDIT_EASED_GAIN, 50, 0.01F},
    {"splice-3", EDIT_SPLICE, 3, 0},     {"splice-40", EDIT_SPLICE, 40, 0},
};

enum place_kind { PLACE_FLIGHT, PLACE_LANDING, PLACE_GROUND, PLACE_RAMP, PLACE_KIND_COUNT };

struct catch_count {
    size_t tried, caught;
};

struct experiment {
    struct verify_options options;
    struct zone_library *zones; /* or NULL */
    uint64_t one_in, seed;
    struct catch_count counts[COUNT_OF(edits)][PLACE_KIND_COUNT];
    struct catch_count agreements; /* of the window with the whole run */
    size_t honest_warnings;
    struct capture forged;
    struct arena arena;
};

static const struct course *find_no_course(void *context, const char *map, struct error *err)
{
    (void)context;
    (void)map;
    error_set(err, ERROR_NO_ZONES, "no zones are used");
    return NULL;
}

static size_t warnings_within(const struct result *result, struct span span)
{
    size_t count = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        const bool is_of_movement =
            finding->code == FINDING_FRAMES_CUT || finding->code == FINDING_POSITION_JUMP ||
            finding->code == FINDING_VELOCITY_JUMP ||
            finding->code == FINDING_TELEPORT_UNEXPLAINED || finding->code == FINDING_MAP_MISS;
        count += is_of_movement && finding->severity == SEVERITY_WARNING &&
                 finding->frame >= (int64_t)span.first && finding->frame < (int64_t)span.end;
    }
    return count;
}

static const struct run_context *verify(struct experiment *experiment,
                                        const struct capture *capture, struct arena *arena)
{
    const struct input_file file = {.input.name = "forged", .capture = capture};
    return ticktrace_examine(&experiment->options, arena_copy(arena, &file, 1, sizeof file), arena,
                             arena)
        .items;
}

static bool is_caught(struct experiment *experiment, const struct recording *honest,
                      struct span window, const struct edit *edit, size_t place)
{
    const size_t length =
        forge(honest, window.first, window.end, edit, place, experiment->forged.recordings.items);
    const size_t at = place - window.first;
    arena_reset(&experiment->arena);
    const struct result *result =
        verify(experiment, &experiment->forged, &experiment->arena)->result;
    return warnings_within(result, (struct span){at > NEAR_FRAMES ? at - NEAR_FRAMES : 0,
                                                 at + length + NEAR_FRAMES + 1}) > 0;
}

static enum place_kind kind_of_place(const struct run_context *honest, size_t place)
{
    const uint8_t *state = &honest->match.rec->state[place];
    const enum step_class class = class_at(&honest->movement->steps, place);
    if (state[-1] & state[0] & state[1] & STATE_GROUND)
        return PLACE_GROUND;
    if ((state[-1] | state[0] | state[1]) & STATE_GROUND)
        return PLACE_LANDING;
    return class == STEP_SLIDE || class == STEP_CLIP ? PLACE_RAMP : PLACE_FLIGHT;
}

static void try_place(struct experiment *experiment, const struct run_context *honest, size_t place)
{
    const struct recording *rec = honest->match.rec;
    const struct span run = honest->match.span;
    for (size_t i = 0; i < COUNT_OF(edits) && place + 1 < run.end; i++) {
        const size_t after = place + edits[i].frames;
        if (after + 1 >= run.end)
            continue;
        /* With a map, misses far from the edit decide whether the one at the edit is a warning. */
        const size_t reach = experiment->options.maps.take ? run.end : WINDOW_FRAMES;
        const struct span window = {place >= run.first + reach ? place - reach : run.first - 1,
                                    after + reach < run.end ? after + reach : run.end};
        const bool caught = is_caught(experiment, rec, window, &edits[i], place);
        struct catch_count *count = &experiment->counts[i][kind_of_place(honest, place)];
        count->tried++;
        count->caught += caught;
        if (reach == WINDOW_FRAMES && random_below(&experiment->seed, WHOLE_ONE_IN) == 0) {
            experiment->agreements.tried++;
            experiment->agreements.caught +=
                caught ==
                is_caught(experiment, rec, (struct span){run.first - 1, run.end}, &edits[i], place);
        }
    }
}

/* The forged recording has the honest one's header, but no claim, so that all of it is the run. */
static bool prepare_forgery(struct capture *forged, const struct recording *honest,
                            struct error *err)
{
    capture_reset(forged);
    struct recording *rec = capture_add_recording(forged);
    *rec =
        (struct recording){.columns = honest->columns & COLUMNS_FOR_PHYSICS &
                                      ~(uint32_t)(COLUMN_TICK | COLUMN_SERVER_TICK | COLUMN_HULL),
                           .map = honest->map,
                           .track = honest->track,
                           .stage = UNKNOWN,
                           .style = honest->style,
                           .interval_seconds = honest->interval_seconds,
                           .rules = honest->rules,
                           .settings = honest->settings,
                           .storage = rec->storage};
    return recording_reserve(rec, honest->count, err);
}

static bool try_replay(struct experiment *experiment, const char *path, struct error *err)
{
    const struct size_limit limit = {.bytes = LIMIT_DEFAULT_FILE_BYTES, .name = "for one file"};
    struct buffer bytes = {0};
    struct capture capture = {.wanted_columns = COLUMNS_FOR_PHYSICS};
    struct arena arena = {0};
    bool done = read_file(path, &limit, &bytes, err) &&
                replay_read(&(struct input){path, bytes.bytes, bytes.size}, &capture, err);
    const struct course_lookup no_zones = experiment->options.zones;
    if (experiment->zones)
        experiment->options.zones = zone_library_lookup(experiment->zones);
    const struct run_context *honest = done ? verify(experiment, &capture, &arena) : NULL;
    experiment->options.zones = no_zones;
    if (honest && !honest->movement)
        error_set(err, ERROR_NO_FRAMES, "%s has no steps", path);
    done =
        honest && honest->movement && prepare_forgery(&experiment->forged, honest->match.rec, err);
    if (done) {
        experiment->honest_warnings += warnings_within(honest->result, honest->match.span);
        for (size_t place = honest->match.span.first + 1; place < honest->match.span.end; place++)
            if (random_below(&experiment->seed, experiment->one_in) == 0)
                try_place(experiment, honest, place);
    }
    arena_free(&arena);
    capture_free(&capture);
    buffer_free(&bytes);
    return done;
}

static void print_share(struct catch_count count)
{
    printf(" %8s", count.tried > 0
                       ? fixed(100.0 * (double)count.caught / (double)count.tried, 1).text
                       : "-");
}

static void print_table(const struct experiment *experiment)
{
    printf("%-14s %8s %8s %8s %8s %8s %8s\n", "edit", "places", "all", "flight", "landing",
           "ground", "ramp");
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct catch_count all = {0};
        for (size_t kind = 0; kind < PLACE_KIND_COUNT; kind++) {
            all.tried += experiment->counts[i][kind].tried;
            all.caught += experiment->counts[i][kind].caught;
        }
        printf("%-14s %8zu", edits[i].name, all.tried);
        print_share(all);
        for (size_t kind = 0; kind < PLACE_KIND_COUNT; kind++)
            print_share(experiment->counts[i][kind]);
        putchar('\n');
    }
    printf("warnings on the honest runs: %zu\n", experiment->honest_warnings);
    if (experiment->agreements.tried > 0)
        printf("the whole run agrees with the window in %zu of %zu edits\n",
               experiment->agreements.caught, experiment->agreements.tried);
}

int main(int count, char **arguments)
{
    static const struct profile no_profile;
    struct experiment experiment = {.options = {.stages = {.fit = true, .verify = true},
                                                .zones = {.find = find_no_course},
                                                .profile = &no_profile,
                                                .track = UNKNOWN,
                                                .stage = UNKNOWN},
                                    .one_in = 1,
                                    .seed = 1};
    struct map_library *maps = map_library_new(MAP_LIBRARY_KEPT_BYTES);
    struct error err = {0};
    bool done = true;
    for (int i = 1; done && i < count; i++) {
        int64_t one_in = 0;
        experiment.options.maps = map_library_lookup(maps);
        if (strcmp(arguments[i], "--one-in") == 0 && i + 1 < count &&
            parse_integer(arguments[++i], 1, INT32_MAX, &one_in))
            experiment.one_in = (uint64_t)one_in;
        else if (strcmp(arguments[i], "--maps") == 0 && i + 1 < count)
            done = map_library_add(maps, arguments[++i], &err);
        else if (strcmp(arguments[i], "--zones") == 0 && i + 1 < count && !experiment.zones)
            done = (experiment.zones = zone_library_open(&(const char *){arguments[++i]}, 1,
                                                         LIMIT_DEFAULT_FILE_BYTES, &err)) != NULL;
        else
            done = try_replay(&experiment, arguments[i], &err);
    }
    if (done)
        print_table(&experiment);
    else
        fprintf(stderr, "detection: %s\n", err.message);
    zone_library_close(experiment.zones);
    map_library_close(maps);
    capture_free(&experiment.forged);
    arena_free(&experiment.arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
