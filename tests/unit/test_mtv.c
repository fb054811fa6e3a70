/* The frames and zones of .mtv files, in both layouts. */
#include "io/unpack.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"
#include "tests/support/write_mtv.h"

enum { START = 1, START_WITH_SAFE_HEIGHT = 2, END = 4, STAGE = 5, CHECKPOINT = 6, CANCEL = 7 };

/* Three stages and a bonus. Each region is known by where it begins. */
static const struct written_region map_regions[] = {
    {0, 10, {MTV_MAIN, MTV_STAGE(1)}, {START, START}, false},
    {100, 110, {MTV_MAIN, MTV_STAGE(1), MTV_STAGE(2)}, {0, 0, START}, false},
    {150, 160, {MTV_MAIN, MTV_STAGE(2)}, {CANCEL, CANCEL}, false},
    {170, 180, {MTV_MAIN, MTV_STAGE(2)}, {CHECKPOINT, CHECKPOINT}, false},
    {200, 210, {MTV_MAIN, MTV_STAGE(2), MTV_STAGE(3)}, {STAGE, END, 0}, true},
    {300, 310, {MTV_MAIN, MTV_STAGE(3)}, {END, 0}, true},
    {400, 410, {MTV_BONUS(1)}, {START_WITH_SAFE_HEIGHT}, false},
    {500, 510, {MTV_BONUS(1)}, {END}, false},
    {600, 610, {MTV_BONUS(2)}, {START}, false},
};

static struct input written(struct replay_header header, const struct frame *frames,
                            struct mtv_options options)
{
    struct buffer out = {0};
    options.regions = map_regions;
    options.region_count = COUNT_OF(map_regions);
    write_mtv_with(&out, &header, frames ? frames : sample_frames(SAMPLE_FRAMES, &replay.arena),
                   SAMPLE_FRAMES, options);
    return input_of("a.mtv", &out, &replay.arena);
}

START_TEST(every_layout_and_packing_gives_the_frames)
{
    const uint32_t exact =
        COLUMN_GROUND | COLUMN_DUCKED | COLUMN_HULL | COLUMN_BUTTONS | COLUMN_VELOCITY;
    const struct mtv_options options = {
        .is_current = _i % 2, .is_version_1 = _i / 2 % 2, .packing = (enum mtv_packing)(_i / 4)};
    replay.capture.unpack = stream_unpack;
    const struct recording *rec = must_read(written(sample_header(), NULL, options));
    ck_assert_msg(!rec->why_no_frames, "%s", rec->why_no_frames);
    ck_assert_str_eq(fact_named("layout"),
                     options.is_current ? "0.10 (unconfirmed)" : "March 2025");
    ck_assert_int_eq(rec->style, options.is_version_1 ? UNKNOWN : 2);
    ck_assert_uint_eq(rec->columns, exact | COLUMN_PITCH | COLUMN_YAW);
    ck_assert(rec->count == SAMPLE_FRAMES && rec->hull_width == 32);
    for (size_t i = 0; i < rec->count; i++) {
        const struct frame frame = recording_frame(rec, i);
        struct frame expected = sample_frame(i);
        expected.hull_height = expected.flags & STATE_DUCKED ? 45 : 62;
        assert_same_frame(frame, expected, exact);
        ck_assert(frame.teleport == expected.teleport);
        ck_assert_float_eq_tol(frame.pitch, expected.pitch, 180.0F / 2048);
        ck_assert_float_eq_tol(frame.yaw, expected.yaw, 180.0F / 2048);
    }
}
END_TEST

START_TEST(water_is_told_from_the_games_own_flags)
{
    struct frame *frames = sample_frames(SAMPLE_FRAMES, &replay.arena);
    frames[1].flags = 4;
    frames[2].flags = 512;
    frames[3].flags = 128 | 256;
    const struct recording *rec =
        must_read(written(sample_header(), frames, (struct mtv_options){0}));
    ck_assert(rec->state[1] == STATE_WATER && rec->state[2] == STATE_WATER && rec->state[3] == 0);
}
END_TEST

/* The sample leaves the ground after frame 4. */
START_TEST(only_a_confirmed_way_of_counting_is_held_to_the_tick)
{
    static const struct {
        bool is_current;
        int32_t start, end;
        bool is_placed, is_exact;
    } cases[] = {{false, 4, SAMPLE_FRAMES - 1, true, true},
                 {false, 3, 17, true, false},
                 {true, 4, 17, true, false},
                 {false, 4, SAMPLE_FRAMES, false, false},
                 {false, -1, 17, false, false},
                 {false, 4, 4, false, false}};
    struct replay_header header = sample_header();
    header.start_frame = cases[_i].start;
    header.end_frame = cases[_i].end;
    const struct claim *claim =
        must_read(written(header, NULL, (struct mtv_options){.is_current = cases[_i].is_current}))
            ->claims.items;
    ck_assert_int_eq(claim->start_frame, cases[_i].is_placed ? cases[_i].start : UNKNOWN);
    ck_assert_int_eq(claim->end_frame, cases[_i].is_placed ? cases[_i].end : UNKNOWN);
    ck_assert_int_eq(claim->frames, cases[_i].is_exact ? FRAMES_EXACT : FRAMES_ROUGH);
    ck_assert_int_eq(claim->slack_ticks, !cases[_i].is_exact);
}
END_TEST

static const char *describe(const struct course *course, int32_t track)
{
    static const char *const names[] = {[ZONE_START] = "start",
                                        [ZONE_END] = "end",
                                        [ZONE_STAGE] = "stage",
                                        [ZONE_CHECKPOINT] = "checkpoint",
                                        [ZONE_STOP] = "stop"};
    const char *text = "";
    for (size_t i = 0; i < course->zones.count; i++) {
        const struct zone *zone = &course->zones.items[i];
        ck_assert(zone->track == track && zone->point_count == 4);
        ck_assert(zone->bottom == 0 && zone->height == 200);
        text = arena_format(&replay.arena, "%s %s%.0d@%g", text, names[zone->type],
                            (int)zone->number, zone->bounds.min.x);
    }
    return text;
}

static const struct {
    int32_t track, stage;
    const char *zones, *cause;
} courses[] = {
    {0, 0, " start@0 end@300 stage2@100 stage3@200 stop@150", ""},
    {0, 1, " start@0 end@100", ""},
    {0, 2, " start@100 end@200 stage2@100 stop@150", ""},
    {0, 3, " start@200 end@300 stage3@200", ""},
    {1, 0, " start@400 end@500", ""},
    {2, 0, NULL, "the run's track has no end zone"},
    {3, 0, NULL, "the run's track has no zones"},
};

START_TEST(the_course_is_that_of_the_track_or_stage_that_was_run)
{
    struct replay_header header = sample_header();
    header.track = courses[_i / 2].track;
    header.stage = courses[_i / 2].stage;
    const struct recording *rec =
        must_read(written(header, NULL, (struct mtv_options){.is_current = _i % 2}));
    ck_assert(rec->count == SAMPLE_FRAMES && rec->track == header.track);
    ck_assert_int_eq(rec->stage, header.stage > 0 ? header.stage : UNKNOWN);
    const struct course *course = replay.capture.course;
    ck_assert_pstr_eq(course ? describe(course, rec->track) : NULL, courses[_i / 2].zones);
    ck_assert_str_eq(fact_named("zones_not_used"), courses[_i / 2].cause);
}
END_TEST

START_TEST(the_zones_are_not_used_after_a_start_in_the_air)
{
    struct replay_header header = sample_header();
    header.start_frame = 4 + _i;
    must_read(written(header, NULL, (struct mtv_options){0}));
    ck_assert((replay.capture.course == NULL) == _i);
    ck_assert((strstr(fact_named("zones_not_used"), "in the air") != NULL) == _i);
}
END_TEST

static void assert_only_header(struct input in, const char *cause)
{
    const struct recording *rec = must_read(in);
    ck_assert_msg(rec->why_no_frames && strstr(rec->why_no_frames, cause), "'%s' lacks '%s'",
                  rec->why_no_frames ? rec->why_no_frames : "", cause);
    ck_assert(rec->count == 0 && rec->columns == 0 && !replay.capture.course);
    ck_assert(rec->claims.items->time == 0.13 && rec->claims.items->splits.count == 1);
}

static const struct {
    enum mtv_flaw flaw;
    const char *cause;
} flaws[] = {
    {FLAW_NO_BODY, "the file ends after its statistics"},
    {FLAW_UNKNOWN_PROPERTY,
     "in frame 5, the width of the property m_nNovelty of CMomentumPlayer is not known"},
    {FLAW_WRONG_WIDTH, "in frame "},
    {FLAW_LONG_BASELINE, "in baseline 1, the record of CFuncRotating is shorter than it states"},
    {FLAW_WRONG_INDEX, "in frame 7, the data does not end where the index says"},
    {FLAW_EXTRA_FRAME, "more frames than the 20 that the header states"},
    {FLAW_MISSING_FRAME, "in frame 21, the data is cut short"},
    {FLAW_EXTRA_BYTE, "neither of the two known layouts"},
    {FLAW_PLAYER_FREED, "in frame 5, there is no player"},
    {FLAW_SECOND_PLAYER, "in keyframe 1, a second player appears"},
};

START_TEST(a_body_that_does_not_decode_leaves_the_header_and_the_cause)
{
    const struct mtv_options options = {.is_current = _i % 2, .flaw = flaws[_i / 2].flaw};
    assert_only_header(written(sample_header(), NULL, options), flaws[_i / 2].cause);
}
END_TEST

START_TEST(a_body_that_cannot_be_unpacked_or_used_does_too)
{
    struct input in = written(sample_header(), NULL, (struct mtv_options){.packing = PACKING_LZMA});
    in.size--;
    assert_only_header(in, "the file ends before its LZMA data does");
    in = written(sample_header(), NULL, (struct mtv_options){.packing = PACKING_ZSTD});
    replay.capture.unpack = NULL;
    assert_only_header(in, "cannot unpack zstd");
    replay.capture.unpack = stream_unpack;
    in.size -= 20;
    assert_only_header(in, "zstd");
    assert_only_header(written(sample_header(), NULL, (struct mtv_options){.packing = 3}),
                       "the method of compression, 3,");
    struct frame *frames = sample_frames(SAMPLE_FRAMES, &replay.arena);
    frames[9].y = NAN;
    assert_only_header(written(sample_header(), frames, (struct mtv_options){0}),
                       "in frame 9, the player's position y is not a usable number");
}
END_TEST

static const struct {
    int32_t mode;
    double tickrate;
    const char *refusal;
} modes[] = {
    {11, 125, NULL},
    {200, 125, NULL},
    {3, 100, NULL},
    {3, 250, NULL},
    {4, 100, NULL},
    {5, 100, NULL},
    {5, 128, NULL},
    {1, 125, "byte 123: the tick interval is 0.008, but game mode 1 runs at 0.015"},
    {2, 250, "game mode 2 runs at 0.01"},
    {5, 250, "game mode 5 runs at 0.0078125"},
};

START_TEST(a_mode_has_its_present_or_its_earlier_interval)
{
    struct replay_header header = sample_header();
    header.mode = modes[_i].mode;
    header.tickrate = modes[_i].tickrate;
    const struct input in = written(header, NULL, (struct mtv_options){0});
    if (modes[_i].refusal)
        must_refuse(in, ERROR_DAMAGED, modes[_i].refusal);
    else
        ck_assert_double_eq(must_read(in)->interval_seconds, 1 / header.tickrate);
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_loop_test(tests, every_layout_and_packing_gives_the_frames, 0, 12);
    tcase_add_test(tests, water_is_told_from_the_games_own_flags);
    tcase_add_loop_test(tests, only_a_confirmed_way_of_counting_is_held_to_the_tick, 0, 6);
    tcase_add_loop_test(tests, the_course_is_that_of_the_track_or_stage_that_was_run, 0,
                        2 * COUNT_OF(courses));
    tcase_add_loop_test(tests, a_body_that_does_not_decode_leaves_the_header_and_the_cause, 0,
                        2 * COUNT_OF(flaws));
    tcase_add_loop_test(tests, the_zones_are_not_used_after_a_start_in_the_air, 0, 2);
    tcase_add_test(tests, a_body_that_cannot_be_unpacked_or_used_does_too);
    tcase_add_loop_test(tests, a_mode_has_its_present_or_its_earlier_interval, 0, COUNT_OF(modes));
}
