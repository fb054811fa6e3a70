/* bhoptimer's versions, its early forms and its surf fork. */
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

static struct input written(const char *name, struct bhoptimer_header header, size_t count)
{
    struct buffer out = {0};
    write_bhoptimer(&out, &header, sample_frames(count, &replay.arena), count);
    return input_of(name, &out, &replay.arena);
}

static void assert_sample_frames(const struct recording *rec, size_t count, uint32_t columns)
{
    ck_assert_uint_eq(rec->count, count);
    ck_assert_uint_eq(rec->columns, columns);
    for (size_t i = 0; i < count; i++)
        assert_same_frame(recording_frame(rec, i), sample_frame(i), columns);
}

static uint32_t columns_of_version(int32_t version)
{
    const uint32_t state = COLUMN_GROUND | COLUMN_DUCKED | COLUMN_FLAGS | COLUMN_MOVETYPE;
    return COLUMN_PITCH | COLUMN_YAW | COLUMN_BUTTONS | (version >= 2 ? state : 0) |
           (version >= 6 ? COLUMN_MOVES | COLUMN_MOUSE : 0U);
}

START_TEST(every_version_is_read)
{
    const int32_t version = _i;
    const struct bhoptimer_header header = sample_bhoptimer_header(version, false);
    const struct recording *rec =
        must_read(written("2/bhop_sample_1.replay", header, SAMPLE_FRAMES));
    ck_assert_str_eq(replay.capture.format, "bhoptimer");
    ck_assert_int_eq(replay.capture.format_version, version);
    ck_assert_int_eq(replay.capture.recorded_at, version == 12 ? header.recorded_at : 0);
    ck_assert_str_eq(rec->map, "bhop_sample");
    ck_assert(rec->track == 1 && rec->style == 2 && rec->named_by_path == (version < 3));
    ck_assert_uint_eq(rec->player.steam_id, UINT64_C(76561197960266729));
    ck_assert(rec->interval_seconds == (version >= 5 ? 0.01 : 0));
    const char *usual_rules = version > 8 ? "bhoptimer" : "bhoptimer-legacy";
    ck_assert_str_eq(rec->rules, version == 8 ? "bhoptimer-2021" : usual_rules);
    ck_assert_pstr_eq(rec->older_rules, version == 8 ? "bhoptimer" : NULL);
    assert_sample_frames(rec, SAMPLE_FRAMES - (version == 10), columns_of_version(version));

    const struct claim *claim = &rec->claims.items[0];
    ck_assert_int_eq(claim->start_frame, header.pre_frames);
    ck_assert_int_eq(claim->end_frame, version >= 5 ? SAMPLE_END : SAMPLE_FRAMES);
    ck_assert_int_eq(claim->frames, version >= 9 ? FRAMES_EXACT : FRAMES_COUNTED);
    ck_assert_int_eq(claim->slack_ticks, version < 8);
    ck_assert_int_eq(claim->may_be_float_sum, version < 9);
    /* The sample's time is by the later formula, which counts one tick less than version 8's. */
    ck_assert_double_eq_tol(time_from_claim(rec, 0.01), claim->time + 0.01 * (version == 8), 1e-7);
}
END_TEST

START_TEST(the_surf_fork_is_read)
{
    const int32_t version = _i;
    struct bhoptimer_header header = sample_bhoptimer_header(version, true);
    const struct recording *rec = must_read(written("a.replay", header, SAMPLE_FRAMES));
    ck_assert_str_eq(replay.capture.format, "bhoptimer-surf");
    ck_assert_int_eq(replay.capture.recorded_at, version == 12 ? header.recorded_at : 0);
    assert_sample_frames(rec, SAMPLE_FRAMES, columns_of_version(version));
    const struct claim *claim = &rec->claims.items[0];
    ck_assert(rec->start_offset_lost == (version == 10));
    ck_assert_int_eq(isnan(claim->start_fraction) != 0, version == 10);
    ck_assert_double_eq_tol(time_from_claim(rec, 0.01), claim->time, 1e-7);
    ck_assert_uint_eq(claim->splits.count, 1);
    ck_assert(claim->splits.items[0].number == 2 && claim->splits.items[0].frame == 10);
    ck_assert_uint_eq(claim->cuts.count, version >= 11);
    if (version >= 11) {
        ck_assert(claim->splits.items[0].time == 0.07F && rec->cut_ticks == 50);
        const struct claim_cut cut = claim->cuts.items[0];
        ck_assert(cut.stage == 3 && cut.ticks_so_far == 50 && cut.attempts == 3);
    }
    header.stage = 4;
    ck_assert_int_eq(must_read(written("a.replay", header, SAMPLE_FRAMES))->stage, 4);
}
END_TEST

/* Among these lengths is the one that the other layout would have. */
START_TEST(a_cut_file_keeps_its_layout)
{
    const bool surf = _i % 2;
    struct bhoptimer_header header = sample_bhoptimer_header(10 + _i / 2, surf);
    header.run_frames += 100;
    struct input in = written("a.replay", header, SAMPLE_FRAMES + 100);
    for (; in.size > 300; in.size--) {
        must_read(in);
        ck_assert_str_eq(replay.capture.format, surf ? "bhoptimer-surf" : "bhoptimer");
    }
}
END_TEST

START_TEST(the_early_forms_are_read)
{
    struct input in =
        replay_sample_named(_i ? "early-text.replay" : "early-binary.replay", &replay.arena);
    in.name = "replaybot\\7\\bhop_2017_2.replay.gz";
    const struct recording *rec = must_read(in);
    ck_assert_str_eq(rec->map, "bhop_2017");
    ck_assert(rec->track == 2 && rec->style == 7 && rec->claims.count == 0);
    assert_sample_frames(rec, SAMPLE_FRAMES, columns_of_version(1));
    ck_assert((rec->state[4] & STATE_GROUND) && !(rec->state[5] & STATE_GROUND));

    in.name = "old/bhop_2017.replay";
    rec = must_read(in);
    ck_assert_str_eq(rec->map, "bhop_2017");
    ck_assert(rec->track == 0 && rec->style == UNKNOWN);
    in.name = "-";
    rec = must_read(in);
    ck_assert(!rec->map && rec->track == UNKNOWN && rec->style == UNKNOWN);
}
END_TEST

START_TEST(text_lines_are_checked)
{
    ck_assert_uint_eq(must_read(text_input("\xEF\xBB\xBF"
                                           "1|2|3|4|5|6\r\n\r\n1|2|3|4|5|6"))
                          ->count,
                      2);
    ck_assert(must_read(text_input("1|2|3|4|5|6\n1|2|"))->truncated);
    must_refuse(text_input("1|2|3|4|5|6\n1|2|nan|4|5|6\n"), ERROR_DAMAGED,
                "a.csv:2:5: z is missing");
}
END_TEST

START_TEST(odd_headers_are_still_read)
{
    struct bhoptimer_header header = sample_bhoptimer_header(9, false);
    header.pre_frames = -5;
    header.time = 0;
    header.end_fraction = 7;
    header.tickrate = 66;
    const struct recording *rec = must_read(written("a.replay", header, SAMPLE_FRAMES));
    const struct claim *claim = &rec->claims.items[0];
    ck_assert(claim->start_frame == 0 && claim->time == 0 && claim->end_fraction == 7);
    ck_assert(rec->interval_seconds == 1.0 / 66 && !rec->truncated);
    ck_assert_str_eq(fact_named("trailing_bytes"), "120");
}
END_TEST

START_TEST(damaged_headers_are_refused)
{
    const struct bhoptimer_header good = sample_bhoptimer_header(9, false);
    struct bhoptimer_header bad = good;
    bad.version = 13;
    must_refuse(written("a", bad, 1), ERROR_UNSUPPORTED, "version 13 is not supported");
    bad = good;
    bad.run_frames = 19999999;
    must_refuse(written("a", bad, 1), ERROR_LIMIT, "byte 48: the frame count, 20000006, is past");
    bad = sample_bhoptimer_header(6, false);
    bad.run_frames = -1;
    must_refuse(written("a", bad, 1), ERROR_DAMAGED, "the frame count, 6, is less than the 7");
    bad = good;
    bad.run_frames = 19000000;
    const struct recording *rec = must_read(written("a", bad, 2));
    ck_assert(rec->capacity == 2 && rec->missing_frames == 19000005);
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_loop_test(tests, every_version_is_read, 1, 13);
    tcase_add_loop_test(tests, the_surf_fork_is_read, 10, 13);
    tcase_add_loop_test(tests, a_cut_file_keeps_its_layout, 0, 6);
    tcase_add_loop_test(tests, the_early_forms_are_read, 0, 2);
    tcase_add_test(tests, text_lines_are_checked);
    tcase_add_test(tests, odd_headers_are_still_read);
    tcase_add_test(tests, damaged_headers_are_refused);
}
