#include "tests/fuzz/bench.h"

#include "base/limits.h"
#include "compare/compared_run.h"
#include "formats/replay/replay.h"
#include "io/unpack.h"
#include "tests/fuzz/views.h"
#include "tests/support/zone_samples.h"
#include "ticktrace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COURSE_MAP "bhop_sample"

static const char course[] =
    "map: " COURSE_MAP "\nteleports: listed\nzones:\n"
    "  - &start {type: start, max_speed: 290, box: [[-100, -200, 0], [-33, 200, 128]]}\n"
    "  - {<<: *start, track: 1}\n"
    "  - {type: end, track: -1, box: [[33, -200, 0], [100, 200, 128]]}\n"
    "  - {type: stage, track: -1, number: 2, name: Middle,\n"
    "     polygon: {points: [[8, 0], [30, 0], [12, 90], [30, 200], [8, 200]], bottom: 0,\n"
    "               height: 128}}\n"
    "  - {type: checkpoint, track: -1, number: 1, required: true,\n"
    "     planes: [[1, 1, 1, 300], [-1, 0, 0, -20], [0, -1, 0, 0], [0, 0, -1, 0]]}\n"
    "  - {type: stop, track: -1, box: [[-100, -200, -300], [100, 200, -200]]}\n"
    "  - {type: destination, track: -1, box: [[0, 90, 60], [9, 110, 80]]}\n";

_Noreturn void break_promise(const char *promise, const char *detail)
{
    fprintf(stderr, "broken promise: %s: %s\n", promise, detail);
    abort();
}

void require_explained(const struct error *err, const char *file)
{
    require(err->code != ERROR_NONE, "an error has a code", err->message);
    require(strstr(err->message, file) != NULL, "an error names its file", err->message);
}

const char *bench_save(struct bench *bench, const struct input *in)
{
    const char *path = arena_format(&bench->scratch, "%s/%s", bench->folder, in->name);
    remove(path); /* some file systems wait for the disk when a file is overwritten */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(in->bytes, 1, in->size, file) == in->size && fclose(file) == 0,
            "the bench's folder can be written to", path);
    return path;
}

void bench_open(struct bench *bench, const char *folder)
{
    *bench = (struct bench){.folder = folder, .capture.unpack = stream_unpack};
    struct error err = {0};
    const struct input zones = input_of_text("course.yaml", course);
    bench->course_path = arena_string(&bench->lasting, bench_save(bench, &zones));
    bench->zones = zone_library_open(&bench->course_path, 1, MIB, &err);
    require(bench->zones && finish_lines_compile(&bench->finish_lines, NULL, &err),
            "the bench opens", err.message);
    bench->samples = all_samples(folder, &bench->lasting);
}

struct input bench_sample(const struct bench *bench, const char *name)
{
    for (size_t i = 0; i < bench->samples.count; i++)
        if (strcmp(bench->samples.items[i].name, name) == 0)
            return bench->samples.items[i];
    abort();
}

void bench_close(struct bench *bench)
{
    zone_library_close(bench->zones);
    finish_lines_free(&bench->finish_lines);
    capture_free(&bench->capture);
    arena_free(&bench->lasting);
    arena_free(&bench->scratch);
}

struct verify_options bench_options(const struct bench *bench)
{
    return (struct verify_options){.stages = STAGES_OF_VERIFY,
                                   .zones = zone_library_lookup(bench->zones),
                                   .profile = &bench->no_profile,
                                   .track = UNKNOWN,
                                   .stage = UNKNOWN,
                                   .finish_lines = &bench->finish_lines};
}

/* Without this, nearly every change to a map's name would end the examination at once. */
static const struct profile *with_aliases(const struct profile *given,
                                          const struct capture *capture, const char *map,
                                          struct arena *arena)
{
    struct profile *profile = arena_copy(arena, given, 1, sizeof *given);
    profile->aliases.items =
        arena_copy(arena, given->aliases.items, given->aliases.count, sizeof(struct alias));
    profile->aliases.capacity = given->aliases.count;
    for (size_t i = 0; i < capture->recordings.count; i++) {
        const char *named = capture->recordings.items[i].map;
        if (named)
            *LIST_ADD(arena, &profile->aliases) = (struct alias){map_short_name(named), map};
    }
    return profile;
}

/* The runs last as long as the capture and the arena. */
static struct examined_runs read_and_examine(const struct input *replay,
                                             struct verify_options options, const char *map,
                                             struct capture *capture, struct arena *arena)
{
    struct error err = {0};
    capture->wanted_columns = ticktrace_columns(&options);
    const bool read = replay_read(replay, capture, &err);
    if (!read)
        require(err.code != ERROR_NONE && err.names_file, "a refusal is explained", err.message);
    options.profile = with_aliases(options.profile, capture, map, arena);
    if (read)
        claim_finish_lines(options.finish_lines, capture, options.player);
    const struct input_file file = {*replay, 0, capture,
                                    read ? NULL : arena_copy(arena, &err, 1, sizeof err)};
    const struct examined_runs examined =
        ticktrace_examine(arena_copy(arena, &options, 1, sizeof options),
                          arena_copy(arena, &file, 1, sizeof file), arena, arena);
    require(examined.count > 0, "every file gives a result", replay->name);
    return examined;
}

bool bench_examine(struct bench *bench, const struct input *replay, struct verify_options options,
                   const char *map)
{
    const struct examined_runs examined =
        read_and_examine(replay, options, map ? map : COURSE_MAP, &bench->capture, &bench->scratch);
    view_results(&examined, &options);
    return !result_is_unreadable(examined.items->result);
}

void bench_compare(struct bench *bench, const struct input *replay)
{
    const struct input record = bench_sample(bench, "hops-v9.replay");
    struct capture other = {0};
    const struct examined_runs challengers = read_and_examine(
        replay, bench_options(bench), COURSE_MAP, &bench->capture, &bench->scratch);
    const struct examined_runs records =
        read_and_examine(&record, bench_options(bench), COURSE_MAP, &other, &bench->scratch);
    const struct run_context *a = fastest_run(&challengers);
    const struct run_context *b = fastest_run(&records);
    require(b != NULL, "the sample holds a run", record.name);
    if (a) {
        b->result->map = a->result->map;
        b->result->track = a->result->track;
        view_comparison(a, b, &bench->scratch);
        view_comparison(b, a, &bench->scratch);
    }
    capture_free(&other);
}
