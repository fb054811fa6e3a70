#include "tests/support/scenario.h"

#include "base/limits.h"
#include "formats/demo/finish_line.h"
#include "formats/replay/replay.h"
#include "formats/zone/library.h"
#include "tests/support/example.h"
#include "tests/support/put.h"
#include "ticktrace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    struct arena arena;
    struct capture built, read;
    LIST(struct zone_library *) libraries;
} fixture;

static void release(void)
{
    for (size_t i = 0; i < fixture.libraries.count; i++)
        zone_library_close(fixture.libraries.items[i]);
    capture_free(&fixture.built);
    capture_free(&fixture.read);
    arena_free(&fixture.arena);
    memset(&fixture, 0, sizeof fixture);
}

void use_scenario_fixture(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, release);
}

struct arena *scenario_arena(void)
{
    return &fixture.arena;
}

struct recording *recording_of(const struct frame *frames, size_t count, double interval_seconds,
                               uint32_t columns)
{
    struct recording *rec = capture_add_recording(&fixture.built);
    rec->columns = COLUMN_GROUND | COLUMN_DUCKED | columns;
    rec->interval_seconds = interval_seconds;
    struct error err = {0};
    bool added = true;
    for (size_t i = 0; added && i < count; i++)
        added = recording_add(rec, &frames[i], &err);
    ck_assert_msg(added, "%s", err.message);
    /* A copy, since the capture's list may move. The capture still owns the columns. */
    return arena_copy(&fixture.arena, rec, 1, sizeof *rec);
}

struct frame *walk(struct vec3 from, struct vec3 step, size_t count)
{
    struct frame *frames = arena_new(&fixture.arena, count, sizeof *frames);
    for (size_t i = 0; i < count; i++) {
        const struct vec3 at = vec3_add(from, vec3_scale(step, (double)i));
        frames[i] = (struct frame){.x = (float)at.x,
                                   .y = (float)at.y,
                                   .z = (float)at.z,
                                   .tick = (int32_t)i,
                                   .flags = STATE_GROUND,
                                   .movetype = MOVETYPE_WALK};
    }
    return frames;
}

const struct course *course_of(const struct zone *zones, size_t count)
{
    struct course *course = arena_new(&fixture.arena, 1, sizeof *course);
    *course = (struct course){.map = "test", .file = "test.yaml"};
    struct error err = {0};
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(course_add_zone(course, &zones[i], &fixture.arena, &err), "%s", err.message);
    course_finish(course, &fixture.arena);
    return course;
}

struct replay_copy replay_copy_of(struct input file)
{
    struct error err = {0};
    fixture.read.wanted_columns = COLUMNS_ALL;
    ck_assert_msg(replay_read(&file, &fixture.read, &err), "%s", err.message);
    const struct recording *rec = fixture.read.recordings.items;
    const struct claim *claim = rec->claims.items;
    struct replay_copy copy = {
        .header = {.version = 9,
                   .map = arena_string(&fixture.arena, rec->map),
                   .pre_frames = (int32_t)claim->start_frame,
                   .run_frames = (int32_t)(claim->end_frame - claim->start_frame),
                   .post_frames = (int32_t)rec->count - (int32_t)claim->end_frame,
                   .time = (float)claim->time,
                   .tickrate = (float)(1 / rec->interval_seconds),
                   .start_fraction = (float)claim->start_fraction,
                   .end_fraction = (float)claim->end_fraction},
        .frames = arena_new(&fixture.arena, rec->count, sizeof(struct frame)),
        .count = rec->count};
    for (size_t i = 0; i < rec->count; i++)
        copy.frames[i] = recording_frame(rec, i);
    return copy;
}

struct replay_copy example_copy(uint64_t seed, double gravity)
{
    const struct example_plan plan = {.seed = seed, .interval_seconds = 0.01, .gravity = gravity};
    struct example run;
    struct error err = {0};
    ck_assert_msg(example_run(&plan, &run, &err), "%s", err.message);
    const struct replay_copy copy = {.header = example_header(&run, plan.interval_seconds),
                                     .frames = arena_copy(&fixture.arena, run.frames.items,
                                                          run.frames.count, sizeof(struct frame)),
                                     .count = run.frames.count};
    free(run.frames.items);
    return copy;
}

void mend_time(struct replay_copy *copy)
{
    struct bhoptimer_header *header = &copy->header;
    header->time =
        (float)((header->run_frames - 1.0 + header->start_fraction + header->end_fraction) /
                header->tickrate);
}

struct replay_copy worked_copy(int32_t version)
{
    struct replay_copy copy = {.header = {.version = version,
                                          .map = "worked",
                                          .pre_frames = 16,
                                          .run_frames = 388,
                                          .post_frames = 47,
                                          .tickrate = 100,
                                          .start_fraction = 0.9875F,
                                          .end_fraction = 0.1875F},
                               .frames =
                                   walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451),
                               .count = 451};
    mend_time(&copy);
    return copy;
}

void remove_frames(struct replay_copy *copy, size_t first, size_t count)
{
    struct frame *frames = arena_copy(&fixture.arena, copy->frames, copy->count, sizeof *frames);
    memmove(frames + first, frames + first + count, (copy->count - first - count) * sizeof *frames);
    copy->frames = frames;
    copy->count -= count;
    copy->header.run_frames -= (int32_t)count;
    mend_time(copy);
}

/* The run's first and last steps are kept, so that its crossings stay as they were. */
void resample(struct replay_copy *copy, double factor)
{
    const size_t first = (size_t)copy->header.pre_frames + 1;
    const size_t steps = (size_t)copy->header.run_frames - 3;
    const size_t new_steps = (size_t)((double)steps / factor);
    const struct frame *old = copy->frames;
    remove_frames(copy, first + 1, steps - new_steps);
    for (size_t i = 1; i < new_steps; i++) {
        const double place = (double)i * (double)steps / (double)new_steps;
        const struct frame *from = &old[first + (size_t)place];
        const float part = (float)(place - floor(place));
        struct frame *frame = &copy->frames[first + i];
        *frame = from[part >= 0.5F];
        frame->x = from[0].x + (from[1].x - from[0].x) * part;
        frame->y = from[0].y + (from[1].y - from[0].y) * part;
        frame->z = from[0].z + (from[1].z - from[0].z) * part;
    }
}

struct input written(const struct replay_copy *copy)
{
    struct buffer out = {0};
    write_bhoptimer(&out, &copy->header, copy->frames, copy->count);
    return input_of(copy->header.map, &out, &fixture.arena);
}

struct verify_options options_with_zones(const char *zones_path)
{
    static const struct profile no_profile;
    static const struct finish_lines no_lines;
    struct error err = {0};
    struct zone_library *zones =
        zone_library_open(&zones_path, zones_path ? 1 : 0, LIMIT_DEFAULT_FILE_BYTES, &err);
    ck_assert_msg(zones != NULL, "%s", err.message);
    *LIST_ADD(&fixture.arena, &fixture.libraries) = zones;
    return (struct verify_options){.stages = STAGES_OF_VERIFY,
                                   .zones = zone_library_lookup(zones),
                                   .profile = &no_profile,
                                   .track = UNKNOWN,
                                   .stage = UNKNOWN,
                                   .finish_lines = &no_lines};
}

const struct result *examined(struct input file, const struct verify_options *options)
{
    struct arena scratch = {0};

    struct error err = {0};
    fixture.read.wanted_columns = ticktrace_columns(options);
    const bool read = replay_read(&file, &fixture.read, &err);
    if (read)
        claim_finish_lines(options->finish_lines, &fixture.read, options->player);
    const struct input_file input = {file, 0, &fixture.read, read ? NULL : &err};
    const struct examined_runs runs = ticktrace_examine(options, &input, &scratch, &fixture.arena);
    ck_assert_uint_eq(runs.count, 1);
    const struct result *result = runs.items->result;
    arena_free(&scratch);
    return result;
}

const struct finding *finding_of(const struct result *result, enum finding_code code)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].code == code)
            return &result->findings.items[i];
    return NULL;
}

const char *remark_of(const struct remarks *remarks, const char *code)
{
    for (size_t i = 0; i < remarks->count; i++)
        if (strcmp(remarks->items[i].code, code) == 0)
            return remarks->items[i].message;
    return NULL;
}

void assert_verdict(const struct result *result, enum verdict verdict)
{
    ck_assert_msg(result->verdict == verdict, "%s is %s, not %s: %s; %s", result->file,
                  verdict_words()[result->verdict], verdict_words()[verdict],
                  result->findings.count > 0 ? result->findings.items->message : "no finding",
                  result->error_message ? result->error_message : "no error");
}

struct verify_options worked_options(void)
{
    static const char yaml[] =
        "{map: worked, zones: [{type: start, box: [[-512, -256, 0], [0, 256, 128]]},"
        "{type: end, box: [[1000, -256, 0], [1200, 256, 128]]}]}";
    char path[] = "zones-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    ck_assert(file && fputs(yaml, file) >= 0 && fclose(file) == 0);
    const struct verify_options options = options_with_zones(path);
    remove(path);
    return options;
}

const struct finding *must_find(const struct result *result, enum finding_code code,
                                enum severity severity, const char *words)
{
    const struct finding *finding = finding_of(result, code);
    ck_assert_msg(finding != NULL, "there is no %s", finding_words()[code]);
    ck_assert_int_eq(finding->severity, severity);
    ck_assert_msg(strstr(finding->message, words) != NULL, "%s", finding->message);
    return finding;
}

const struct result *in_worked_zones(const struct replay_copy *copy)
{
    const struct verify_options options = worked_options();
    return examined(written(copy), &options);
}
