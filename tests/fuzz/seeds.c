#include "tests/fuzz/seeds.h"

#include "base/limits.h"
#include "formats/replay/frames_csv.h"
#include "formats/replay/replay.h"
#include "io/unpack.h"
#include "tests/fuzz/bench.h"
#include "tests/support/demo_samples.h"
#include "tests/support/example.h"
#include "tests/support/example_map.h"
#include "tests/support/pack.h"
#include "tests/support/replay_samples.h"
#include "tests/support/write_events.h"
#include "tests/support/write_mtv.h"
#include "tests/support/zone_samples.h"

#include <archive.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

/* The start of a simulated run, whose flights keep the checks of physics busy. */
static struct input hops(struct arena *arena)
{
    enum { BEFORE = 10, RUN = 160 };
    struct example run;
    struct error err = {0};
    require(example_run(&(struct example_plan)EXAMPLE_DEFAULTS, &run, &err), "the bot runs",
            err.message);
    struct bhoptimer_header header = sample_bhoptimer_header(9, false);
    header.pre_frames = BEFORE;
    header.run_frames = RUN;
    header.post_frames = 0;
    header.time = (RUN - 0.25F) / header.tickrate;
    struct buffer out = {0};
    write_bhoptimer(&out, &header, run.frames.items + run.start_frame - BEFORE, BEFORE + RUN);
    free(run.frames.items);
    return input_of("hops-v9.replay", &out, arena);
}

static struct input exported(struct input replay, struct arena *arena)
{
    struct capture capture = {.wanted_columns = COLUMNS_ALL};
    struct error err = {0};
    struct buffer out = {0};
    require(replay_read(&replay, &capture, &err), "a sample can be read", err.message);
    frames_csv_write_header(&out, capture.recordings.items);
    frames_csv_write_rows(&out, capture.recordings.items, 0, capture.recordings.items->count);
    capture_free(&capture);
    return input_of(arena_format(arena, "frames-%s.csv", replay.name), &out, arena);
}

/* The samples' text is ASCII. */
static struct input in_utf16(const char *name, struct input text, struct arena *arena)
{
    struct buffer out = {0};
    buffer_string(&out, "\xFF\xFE");
    for (size_t i = 0; i < text.size; i++)
        buffer_add(&out, (const uint8_t[]){text.bytes[i], 0}, 2);
    return input_of(name, &out, arena);
}

/* A database whose tables are all still in its log, followed by that log. */
static struct input logged_database(const char *folder, struct arena *arena)
{
    const char *path = arena_format(arena, "%s/logged.sq3", folder);
    const struct input dump = zone_sample_named("sqlite.sql", arena);
    const char *statements =
        arena_format(arena, "PRAGMA page_size=512; PRAGMA journal_mode=WAL; %.*s", (int)dump.size,
                     (const char *)dump.bytes);
    const struct size_limit limit = {.bytes = MIB, .name = "for a sample"};
    struct buffer out = {0};
    struct buffer log = {0};
    struct error err = {0};
    sqlite3 *database = NULL;
    require(sqlite3_open(path, &database) == SQLITE_OK &&
                sqlite3_exec(database, statements, NULL, NULL, NULL) == SQLITE_OK &&
                read_file(path, &limit, &out, &err) &&
                read_file(arena_format(arena, "%s-wal", path), &limit, &log, &err),
            "a database can be made", path);
    sqlite3_close(database);
    remove(path);
    buffer_add(&out, log.bytes, log.size);
    buffer_free(&log);
    return input_of("logged.sq3", &out, arena);
}

#define SAVED_RUN(player, time)                                                                    \
    "{\"kind\": \"run\", \"schema\": 1, \"file\": \"a.replay\", \"run\": 1, \"map\": "             \
    "\"bhop_sample\", \"track\": 1, \"stage\": null, \"style\": 2, \"player\": {\"name\": \"x\", " \
    "\"steam_id\": \"7656119796026672" player "\"}, \"tick_interval\": 0.01, \"claimed_time\": "   \
    "12.5, \"time\": " time ", \"exact_time\": 12.25, \"uncertainty\": 0.001, \"route_hash\": "    \
    "\"0123456789abcdef\", \"settings\": {\"game\": {\"value\": \"css\", \"source\": "             \
    "\"default\"}, \"trigger\": {\"value\": \"center\", \"source\": \"fitted\"}, \"start\": "      \
    "{\"value\": \"leave\", \"source\": \"format\"}}, \"error\": null, \"verdict\": \"review\", "  \
    "\"findings\": [{\"code\": \"pause\", \"severity\": \"warning\", \"message\": \"m\"}]}"

static void add_packed(struct samples *samples, struct arena *arena)
{
    static const int filters[] = {ARCHIVE_FILTER_NONE, ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2,
                                  ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD};
    static const int formats[] = {ARCHIVE_FORMAT_RAW, ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FORMAT_ZIP};
    for (size_t i = 1; i < COUNT_OF(filters) * COUNT_OF(formats); i++) {
        struct buffer file = {0};
        buffer_string(&file, "x,y,z\n0,0,0\n");
        pack_file(&file, formats[i % COUNT_OF(formats)], filters[i / COUNT_OF(formats)]);
        *LIST_ADD(arena, samples) = input_of(arena_format(arena, "packed-%zu", i), &file, arena);
    }
}

static struct input failing_timer_log(struct arena *arena)
{
    static const char *const trace[] = {"[SM] Exception reported: Client 3 is not in game",
                                        "[SM] Blaming: hud.smx",
                                        "[SM] Call stack trace:", "[SM]   [0] PrintToChat",
                                        "[SM]   [1] Line 40, hud.sp::Timer_Hud"};
    struct buffer file = {0};
    for (int32_t seconds = 0; seconds < 60; seconds += 10)
        for (size_t i = 0; i < COUNT_OF(trace); i++)
            write_log_line(&file, seconds, false, trace[i]);
    return input_of("errors.log", &file, arena);
}

static struct input in_7z(struct arena *arena)
{
    struct buffer file = {0};
    buffer_string(&file, "x,y,z\n0,0,0\n");
    pack_file(&file, ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE);
    return input_of("packed-7z", &file, arena);
}

static struct input mtv_with_zstd(struct arena *arena)
{
    struct buffer file = {0};
    const struct replay_header header = sample_header();
    write_mtv_with(&file, &header, sample_frames(SAMPLE_FRAMES, arena), SAMPLE_FRAMES,
                   (struct mtv_options){.packing = PACKING_ZSTD});
    return input_of("zstd.mtv", &file, arena);
}

static void add_worlds(struct samples *samples, struct arena *arena)
{
    for (size_t i = 0; i < 4; i++) {
        struct buffer file = {0};
        write_example_map(
            &file,
            (struct example_map){.tiles = 1 + i % 2, .has_everything = i > 0, .packed = i == 3});
        *LIST_ADD(arena, samples) = input_of(arena_format(arena, "world-%zu", i), &file, arena);
    }
}

static void add_shared(struct samples *samples, struct arena *arena)
{
    struct input sample;
    for (size_t i = 0; (sample = replay_sample(i, arena)).name; i++) {
        *LIST_ADD(arena, samples) = sample;
        *LIST_ADD(arena, samples) = input_of_text(arena_format(arena, "%zu.name", i), sample.name);
    }
    for (enum sample_kind kind = SAMPLE_ZONES; kind <= SAMPLE_PROFILE; kind++)
        for (size_t i = 0; zone_sample(kind, i, arena, &sample); i++)
            *LIST_ADD(arena, samples) = sample;
    for (size_t i = 0; i < EVENT_SAMPLES; i++)
        *LIST_ADD(arena, samples) = event_sample(i, arena);
    struct buffer demo = {0};
    for (size_t i = 0; (sample.name = demo_sample(i, &demo)); i++)
        *LIST_ADD(arena, samples) = input_of(sample.name, &demo, arena);
}

struct samples all_samples(const char *folder, struct arena *arena)
{
    static const uint8_t lzss[] = "LZSS\x16\0\0\0\0one line\0 of text\x03\x00\x15\0\0";
    static const uint8_t snappy[] = "SNAP\x16\xF0\x0Fone line of text\x06\x03\0\x0F\x01\0\0\0";
    const struct input further[] = {
        {"lzss.table", lzss, sizeof lzss - 1},
        {"snappy.table", snappy, sizeof snappy - 1},
        failing_timer_log(arena),
        hops(arena),
        exported(replay_sample_named("surf-v12.replay", arena), arena),
        exported(replay_sample_named("little.mrf", arena), arena),
        in_utf16("frames-utf16.csv", replay_sample_named("frames.csv", arena), arena),
        in_utf16("utf16.log", event_sample(2, arena), arena),
        input_of_text("records-sheet.csv",
                      "Top times\r\n\r\nMap;Time;File\r\n\"a\";1,5;v9.replay\r\n"),
        input_of_text("styles.cfg",
                      "\"Styles\" { \"0\" { \"name\" \"Slow\" // a comment\n"
                      "timescale 0.5 speed 2 gravity 0.5 airaccelerate 100 runspeed 250 "
                      "prespeed 2 nozaxisspeed 0 force_hsw 1 block_w 1 } 1 { tas 1 } }"),
        input_of_text("results.json", "[" SAVED_RUN("9", "12.5") ",\n" SAVED_RUN("8", "12.4") "]"),
        input_of_text("results.jsonl", SAVED_RUN("9", "12.6") "\n" SAVED_RUN("9", "null") "\n"),
        logged_database(folder, arena),
        in_7z(arena),
        mtv_with_zstd(arena),
        input_of_text("plain.pattern", "ad=60:^Visit (our|my) forum\\.$\nVisit our forum."),
        input_of_text("lists.pattern", "hud=:f\\d{1,2} [^]\\w[:space:]]a?b\nhud f12 -b"),
    };
    struct samples samples = {0};
    add_shared(&samples, arena);
    add_packed(&samples, arena);
    add_worlds(&samples, arena);
    for (size_t i = 0; i < COUNT_OF(further); i++)
        *LIST_ADD(arena, &samples) = further[i];
    return samples;
}
