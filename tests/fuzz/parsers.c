#include "tests/fuzz/parsers.h"

#include "base/limits.h"
#include "base/text.h"
#include "batch/pool.h"
#include "batch/summary.h"
#include "drift/file.h"
#include "formats/bsp/read_world.h"
#include "formats/demo/compression.h"
#include "formats/profile/profile.h"
#include "formats/profile/styles_file.h"
#include "formats/record/records.h"
#include "formats/replay/frames_csv.h"
#include "formats/replay/replay.h"
#include "formats/zone/yaml_write.h"
#include "formats/zone/zone_file.h"
#include "io/unpack.h"
#include "match/leaderboard.h"
#include "rank/saved_results.h"
#include "tests/fuzz/views.h"
#include "tests/support/replay_samples.h"

#include <string.h>

#define MAX_BYTES (4 * MIB)

static void export_and_read(const struct recording *rec)
{
    if (rec->count == 0)
        return;
    struct buffer csv = {0};
    struct capture copy = {.wanted_columns = COLUMNS_ALL};
    struct error err = {0};
    frames_csv_write_header(&csv, rec);
    frames_csv_write_rows(&csv, rec, 0, rec->count);
    require(replay_read(&(struct input){"export.csv", csv.bytes, csv.size}, &copy, &err),
            "an export can be read", err.message);
    require(copy.recordings.items->count == rec->count, "an export keeps every frame", "");
    capture_free(&copy);
    buffer_free(&csv);
}

static void grow_freely(void *context, uint64_t bytes)
{
    (void)context;
    (void)bytes;
}

bool fuzz_audit(struct bench *bench, const struct input *in)
{
    struct verify_options options = bench_options(bench);
    struct event_patterns patterns = {0};
    struct error err = {0};
    if (in->size % 2 == 1)
        require(event_patterns_add(&patterns, "hud=5:hud f", &bench->scratch, &err),
                "the pattern is valid", err.message);
    if (in->size % 3 == 1)
        options.interval_seconds = 0.03;
    const struct size_limit limit = {MAX_BYTES, "for fuzzing", grow_freely, NULL};
    struct workspace workspace = {0};
    const struct item item = {.name = in->name,
                              .stream = stream_over(in->bytes, in->size),
                              .error = &err,
                              .limit = &limit,
                              .workspace = &workspace};
    require(stream_peek(item.stream, &err), "memory can be read", err.message);
    const struct audits *audits = audit_file(&item, &options, &patterns, &bench->scratch);
    require(audits && audits->all.count > 0, "every file gives an audit", in->name);
    view_audits(audits);
    stream_close(item.stream);
    workspace_free(&workspace);
    return audits->all.items->verdict != DRIFT_UNREADABLE;
}

/* Back references, and counts that are large or many, take the C library any time and memory. */
static bool is_cheap_to_match(const char *expression)
{
    enum { MAX_LENGTH = 60, MAX_REPEATS = 3 };
    size_t repeats = 0;
    for (const char *at = expression; *at; at++) {
        repeats += strchr("{*+", *at) != NULL;
        if (is_digit(at[1]) && (is_digit(*at) || *at == '\\'))
            return false;
    }
    return repeats <= MAX_REPEATS && strlen(expression) <= MAX_LENGTH;
}

bool fuzz_pattern(struct bench *bench, const struct input *in)
{
    char *text = arena_text(&bench->scratch, (const char *)in->bytes, in->size);
    char *end = text + strcspn(text, "\n");
    const char *line = end + (*end != '\0');
    *end = '\0';
    struct event_patterns patterns = {0};
    struct error err = {0};
    if (!is_cheap_to_match(text + strcspn(text, ":")) ||
        !event_patterns_add(&patterns, text, &bench->scratch, &err))
        return false;
    struct matcher matcher;
    matcher_open(&matcher, patterns.all.items);
    require(matcher_matches(&matcher, line, line) ==
                (regexec(&matcher.regex, line, 0, NULL, 0) == 0),
            "the search for a pattern's plain text loses no match", text);
    matcher_close(&matcher);
    return true;
}

/* Every input is verified. Its size chooses one further job, since all would be too slow. */
bool fuzz_replay(struct bench *bench, const struct input *in)
{
    enum { AUDIT, EXPORT, INFO, TIME, TICKRATE, PAGE, COMPARE, JOB_COUNT };
    const size_t job = in->size % JOB_COUNT;
    struct verify_options options = bench_options(bench);
    options.wants_evidence = job == EXPORT;
    options.keeps_bytes = job == PAGE;
    const bool read = bench_examine(bench, in, options, NULL);
    if (job == AUDIT) {
        fuzz_audit(bench, in);
    } else if (read && job == EXPORT) {
        export_and_read(bench->capture.recordings.items);
    } else if (read && job == COMPARE) {
        bench_compare(bench, in);
    } else if (read && job != PAGE) {
        options.stages = job == INFO ? STAGES_OF_INFO : STAGES_OF_VERIFY;
        if (job == TIME)
            options.stages = STAGES_OF_TIME;
        options.interval_seconds = job == TICKRATE ? 0.01 : 0;
        bench_examine(bench, in, options, NULL);
    }
    return read;
}

bool fuzz_string_table(struct bench *bench, const struct input *in)
{
    (void)bench;
    struct buffer plain = {0};
    struct error err = {0};
    const bool read = demo_decompress(in->bytes, in->size, &plain, &err);
    buffer_free(&plain);
    return read;
}

bool fuzz_file_name(struct bench *bench, const struct input *in)
{
    static const char *const samples[] = {
        "early-text.replay", "v1.replay",  "bhop_sample_1_2_0.txt",          "little.mrf",
        "header.mtv",        "cksurf.rec", "bhop_sample_bonus_1_style_2.rec"};
    struct input replay = bench_sample(bench, samples[in->size % COUNT_OF(samples)]);
    replay.name = arena_text(&bench->scratch, (const char *)in->bytes, in->size);
    struct verify_options options = bench_options(bench);
    options.stages = STAGES_OF_INFO;
    return bench_examine(bench, &replay, options, NULL);
}

static void import_and_read(const struct course *course)
{
    struct buffer yaml = {0};
    struct zone_file copy = {0};
    struct error err = {0};
    zone_yaml_write(course, &yaml);
    require(zone_file_read(&(struct input){"import.yaml", yaml.bytes, yaml.size}, &copy, &err),
            "imported zones can be read", err.message);
    require(copy.maps.count == 1 && strcmp(course_fingerprint(&copy.maps.items->course).hex,
                                           course_fingerprint(course).hex) == 0,
            "imported zones are the same", buffer_text(&yaml));
    zone_file_free(&copy);
    buffer_free(&yaml);
}

/* From the middle of each zone to that of the next, so that any course is run through. */
static struct input tour_of(const struct course *course, int32_t track, struct arena *arena)
{
    enum { MAX_STOPS = 8, STEPS = 3 };
    struct frame frames[MAX_STOPS * STEPS + 1] = {0};
    size_t count = 1;
    for (size_t i = 0; i < course->zones.count && i < MAX_STOPS; i++) {
        const struct box bounds = course->zones.items[i].bounds;
        for (size_t left = STEPS; left > 0; left--, count++) {
            const struct frame from = frames[count - 1];
            frames[count] = (struct frame){
                .x = from.x + ((float)(bounds.min.x + bounds.max.x) / 2 - from.x) / (float)left,
                .y = from.y + ((float)(bounds.min.y + bounds.max.y) / 2 - from.y) / (float)left,
                .z = from.z + ((float)bounds.min.z - from.z) / (float)left,
                .flags = 1,
                .movetype = MOVETYPE_WALK};
        }
    }
    struct bhoptimer_header header = sample_bhoptimer_header(9, false);
    header.track = track;
    header.pre_frames = header.post_frames = 0;
    header.run_frames = (int32_t)count;
    struct buffer out = {0};
    write_bhoptimer(&out, &header, frames, count);
    return input_of("tour.replay", &out, arena);
}

static void time_on(struct bench *bench, const char *path, const struct course *course)
{
    struct error err = {0};
    struct verify_options options = bench_options(bench);
    struct zone_library *library = zone_library_open(&path, 1, MAX_BYTES, &err);
    options.zones = zone_library_lookup(library);
    require(library != NULL, "zones that were read can be read again", err.message);
    options.keeps_bytes = true;
    const int32_t track = course->tracks.count > 0 ? course->tracks.items->number : 0;
    const struct input tour = tour_of(course, track, &bench->scratch);
    bench_examine(bench, &tour, options, course->map);
    zone_library_close(library);
}

bool fuzz_zones(struct bench *bench, const struct input *in)
{
    const char *path = bench_save(bench, in);
    struct zone_file file = {0};
    struct error err = {0};
    const bool read = zone_file_load(path, ZONES_EXPECTED, MAX_BYTES, &file, &err);
    if (!read)
        require_explained(&err, in->name);
    if (read && file.maps.count > 0) {
        const struct course *course = &file.maps.items[in->size % file.maps.count].course;
        import_and_read(course);
        time_on(bench, path, course);
    }
    zone_file_free(&file);
    return read;
}

static const struct world *take_only_world(void *world, const char *map, struct error *err)
{
    (void)map;
    (void)err;
    return world;
}

static void keep_world(void *context, const struct world *world)
{
    (void)context;
    (void)world;
}

bool fuzz_world(struct bench *bench, const struct input *in)
{
    struct world world = {.file = in->name};
    struct error err = {0};
    struct stream *stream = stream_over(in->bytes, in->size);
    const bool read = world_read(stream, &world, &err);
    stream_close(stream);
    if (read) {
        struct verify_options options = bench_options(bench);
        options.maps = (struct world_lookup){take_only_world, keep_world, &world};
        const struct input replay =
            bench_sample(bench, in->size % 4 ? "hops-v9.replay" : "v9.replay");
        bench_examine(bench, &replay, options, NULL);
    } else {
        error_in_file(&err, in->name);
        require_explained(&err, in->name);
    }
    world_free(&world);
    return read;
}

bool fuzz_records(struct bench *bench, const struct input *in)
{
    struct leaderboard board = {0};
    struct error err = {0};
    const bool read = records_parse(in, &board.records, &err);
    if (read) {
        struct verify_options options = bench_options(bench);
        leaderboard_index(&board);
        options.leaderboard = &board;
        const struct input replay = bench_sample(bench, "v9.replay");
        bench_examine(bench, &replay, options, NULL);
    } else {
        require_explained(&err, in->name);
    }
    leaderboard_free(&board);
    return read;
}

bool fuzz_dump(struct bench *bench, const struct input *in)
{
    const bool has_zones = fuzz_zones(bench, in);
    return fuzz_records(bench, in) || has_zones;
}

bool fuzz_database(struct bench *bench, const struct input *in)
{
    static const uint8_t log_magic[] = {0x37, 0x7F, 0x06};
    struct input database = {in->name, in->bytes, 0};
    while (database.size < in->size &&
           (in->size - database.size < sizeof log_magic ||
            memcmp(in->bytes + database.size, log_magic, sizeof log_magic) != 0))
        database.size++;
    bench_save(bench, &(struct input){arena_format(&bench->scratch, "%s-wal", in->name),
                                      in->bytes + database.size, in->size - database.size});
    return fuzz_dump(bench, &database);
}

bool fuzz_profile(struct bench *bench, const struct input *in)
{
    struct profile profile = {0};
    struct error err = {0};
    const bool read = profile_parse(in, &profile, &err);
    if (!read) {
        require_explained(&err, in->name);
    } else if (check_acceptances(&profile, &err)) {
        /* A library keeps its answer for every name, so the bench's would grow without end. */
        const char *path = bench->course_path;
        struct verify_options options = bench_options(bench);
        struct zone_library *library = zone_library_open(&path, 1, MAX_BYTES, &err);
        options.zones = zone_library_lookup(library);
        options.profile = &profile;
        const struct input replay = bench_sample(bench, "hops-v9.replay");
        bench_examine(bench, &replay, options, NULL);
        zone_library_close(library);
    }
    arena_free(&profile.arena);
    return read;
}

bool fuzz_styles(struct bench *bench, const struct input *in)
{
    struct profile profile = {0};
    struct error err = {0};
    const bool read = styles_parse(in, &profile.arena, &profile.server_styles, &err);
    if (read) {
        struct verify_options options = bench_options(bench);
        options.profile = &profile;
        const struct input replay = bench_sample(bench, "hops-v9.replay");
        bench_examine(bench, &replay, options, NULL);
    } else {
        require_explained(&err, in->name);
    }
    arena_free(&profile.arena);
    return read;
}

struct ranker {
    struct ranking ranking;
    struct summary summary;
    bool accepted;
};

static bool rank_saved(void *context, const struct result *result)
{
    struct ranker *ranker = context;
    const struct measurement measurement = measurement_of(result);
    summary_add(&ranker->summary, result, &(struct filter){0});
    ranking_add(&ranker->ranking, result, &measurement, true);
    ranker->accepted |= !result_is_unreadable(result);
    return true;
}

bool fuzz_results(struct bench *bench, const struct input *in)
{
    struct leaderboard board = {0};
    struct ranker ranker = {0};
    struct error err = {0};
    const struct input records = bench_sample(bench, "records.csv");
    struct stream *stream = stream_over(in->bytes, in->size);
    require(records_parse(&records, &board.records, &err) && stream_peek(stream, &err),
            "a sample can be read", err.message);
    leaderboard_index(&board);
    summary_start(&ranker.summary, STAGES_OF_VERIFY, &board);
    ranking_start(&ranker.ranking, &(struct measure){.is_exact = in->size % 2}, &board);
    if (saved_results_detect(in))
        saved_results_read(&(struct saved_reader){&board, rank_saved, &ranker}, in->name, stream);
    summary_finish(&ranker.summary, &(struct filter){0});
    view_ranking(&ranker.ranking, &ranker.summary);
    summary_free(&ranker.summary);
    leaderboard_free(&board);
    stream_close(stream);
    return ranker.accepted;
}

static void *read_item(void *context, const struct item *item, struct arena *arena)
{
    (void)arena;
    struct input content;
    if (item_read(item, &content))
        *(bool *)context = true;
    else
        require_explained(item->error, "packed");
    return NULL;
}

/* As --zones reads an archive, which stands for a folder. */
static void read_as_folder(const char *path, bool keeps_copies, const struct size_limit *limit,
                           struct arena *arena)
{
    enum { MAX_OPENED = 4 }; /* since each may read the archive anew */
    struct stored_files found = {0};
    struct error err = {0};
    if (!stored_files_of_archive(path, keeps_copies, arena, &found, &err))
        require_explained(&err, path);
    for (size_t i = 0; i < found.files.count && i < MAX_OPENED; i++) {
        struct stream *member = stored_file_open(&found.files.items[i], &err);
        require((member && stream_read_all(member, limit, NULL, &err)) || err.code != ERROR_NONE,
                "an error has a code", err.message);
        stream_close(member);
    }
}

/* As --records and --config read an archive, which stands for its only file. */
static void read_as_one_file(const char *path, const struct size_limit *limit)
{
    struct buffer content = {0};
    struct error err = {0};
    if (!read_file(path, limit, &content, &err))
        require_explained(&err, path);
    buffer_free(&content);
}

/* An archive that is named as one is read by other code than one that is not. */
bool fuzz_packing(struct bench *bench, const struct input *in)
{
    const struct input named = {in->size % 4 ? in->name : "packed", in->bytes, in->size};
    bool accepted = false;
    const struct task task = {.context = &accepted, .work = read_item};
    const struct pool_options options = {.threads = 1, .max_size = MIB / 4};
    struct pool_counts counts = {0};
    struct walk walk = {0};
    struct error err = {0};
    const char *path = bench_save(bench, &named);
    require(walk_add(&walk, path, &err) && pool_run(&walk, &task, &options, &counts, &err),
            "no file stops a batch", err.message);
    walk_free(&walk);
    const struct size_limit limit = {.bytes = options.max_size, .name = "for fuzzing"};
    if (in->size % 3 == 0)
        read_as_one_file(path, &limit);
    else
        read_as_folder(path, in->size % 3 == 1, &limit, &bench->scratch);
    return accepted;
}
