/* Every real replay is read, agrees with its own header, and survives an export. */
#include "model/float_sum.h"
#include "tests/support/corpus.h"
#include "tests/support/replay_checks.h"
#include "tests/support/suite.h"

#include <string.h>

/* For a file whose header does not give both S and E. */
enum { NO_ARITHMETIC = -1 };

static const struct real_file {
    const char *path, *map;
    int32_t version, track;
    size_t frames;
    double tickrate; /* where the file states none */
    int32_t uncounted_ticks;
} files[] = {
    {"bhoptimer/bhop_ambience.replay", "bhop_ambience", 9, 0, 2114, 0, 0},
    {"bhoptimer/bhop_bfur-66tick.replay", "bhop_bfur", 9, 0, 1017, 0, 0},
    {"bhoptimer/bhop_bfur.replay", "bhop_bfur", 9, 0, 1292, 0, 0},
    {"bhoptimer/bhop_dream_gauntlet.replay", "bhop_dream_gauntlet", 9, 0, 98707, 0, 0},
    {"bhoptimer/bhop_enlightened.replay", "bhop_enlightened", 9, 0, 28914, 0, 0},
    {"bhoptimer/bhop_fur.replay", "bhop_fur", 9, 0, 13303, 0, 0},
    {"bhoptimer/bhop_horoshechnenko.replay", "bhop_horoshechnenko", 9, 0, 3058, 0, 0},
    {"bhoptimer/bhop_hyable.replay", "bhop_hyable", 9, 0, 99324, 0, 19},
    {"bhoptimer/bhop_overline.replay", "bhop_overline", 9, 0, 2733, 0, 0},
    {"bhoptimer/v3-bhop_atom.replay", "bhop_atom", 3, 1, 201, 100, 0},
    {"bhoptimer/v4-bhop_1derland.replay", "bhop_1derland", 4, 0, 2139, 128, 0},
    {"bhoptimer/v4-trikz_learn.replay", "trikz_learn", 4, 3, 287, 128, 1},
    {"bhoptimer-surf/v10-surf_anoobis.replay", "surf_anoobis", 10, 0, 2956, 0, 0},
    {"bhoptimer-surf/v10-surf_anoobis_s1.replay", "surf_anoobis", 10, 0, 877, 0, 0},
    {"bhoptimer-surf/v11-surf_anoobis.replay", "surf_anoobis", 11, 0, 3225, 0, 0},
    {"btimes/bhop_dedust2_0_0_0.txt", "bhop_dedust2", UNKNOWN, 0, 3112, 100, 0},
    {"gokz/kz_mac-teleports.replay", "kz_mac", 1, 0, 10649, 0, 0},
    {"gokz/kz_reach_v2.replay", "kz_reach_v2", 1, 0, 12610, 0, 0},
    {"momentum/bhop_eazy.mrf", "bhop_eazy", 1, 0, 2805, 0, 0},
    {"momentum/bhop_eazy.mtv", "bhop_eazy", 2, 0, 3386, 0, NO_ARITHMETIC},
    {"momentum/rj_beef.mrf", "rj_beef", 1, 0, 4328, 0, 0},
    {"momentum/surf_beginner.mrf", "surf_beginner", 1, 0, 3400, 0, 0},
    {"momentum/surf_cyberwave.mrf", "surf_cyberwave", 1, 0, 4289, 0, 0},
    {"momentum/triggertests.momrec", "triggertests", 1, 0, 497, 0, NO_ARITHMETIC},
    {"surftimer/surf_autism_stage_1.rec", "surf_autism", 2, 0, 506, 128, NO_ARITHMETIC},
    {"surftimer/surf_autism_stage_2.rec", "surf_autism", 2, 0, 632, 128, NO_ARITHMETIC},
    {"surftimer/surf_dynasty.rec", "surf_dynasty", 1, 0, 3897, 66, NO_ARITHMETIC},
};

static const struct recording *read_real(const char *path)
{
    return must_read(corpus_file(arena_format(&replay.arena, "replays/%s", path), &replay.arena));
}

static void assert_arithmetic(const struct recording *rec, const struct real_file *file)
{
    const struct claim *claim = &rec->claims.items[0];
    const double interval = file->tickrate > 0 ? 1 / file->tickrate : rec->interval_seconds;
    double time = time_from_claim(rec, interval) - file->uncounted_ticks * interval;
    if (claim->may_be_float_sum)
        time = float_sum(interval, llrint(time / interval));
    ck_assert_double_eq_tol(time, claim->time, 2e-7 * claim->time);
}

START_TEST(every_file_is_read)
{
    const struct real_file *file = &files[_i];
    const struct recording *rec = read_real(file->path);
    const char *folder = arena_text(&replay.arena, file->path, strcspn(file->path, "/"));
    ck_assert_str_eq(replay.capture.format, strstr(file->path, ".mtv") ? "momentum-tv" : folder);
    ck_assert_int_eq(replay.capture.format_version, file->version);
    ck_assert_str_eq(rec->map, file->map);
    ck_assert_int_eq(rec->track, file->track);
    ck_assert_uint_eq(rec->why_no_frames ? rec->header_frame_count : rec->count, file->frames);
    ck_assert((rec->interval_seconds == 0) == (file->tickrate > 0));
    ck_assert(!rec->truncated && rec->claims.count == 1);
    ck_assert_str_eq(fact_named("trailing_bytes"), strstr(file->path, "horoshechnenko") ? "1" : "");
    if (file->uncounted_ticks != NO_ARITHMETIC)
        assert_arithmetic(rec, file);
    if (!rec->why_no_frames)
        assert_export_is_faithful(rec);
}
END_TEST

START_TEST(the_surf_fork_lists_its_cuts_and_stages)
{
    const struct recording *rec = read_real("bhoptimer-surf/v11-surf_anoobis.replay");
    const struct claim *claim = &rec->claims.items[0];
    ck_assert(rec->cut_ticks == 4538 && claim->cuts.count == 2 && claim->splits.count == 2);
    ck_assert(claim->cuts.items[0].stage == 3 && claim->cuts.items[0].ticks_so_far == 2820);
    ck_assert(claim->splits.items[1].number == 3 && claim->splits.items[1].frame == 2011);
    ck_assert_double_eq_tol(claim->splits.items[1].time, 70.479126, 1e-6);
    ck_assert_int_eq(read_real("bhoptimer-surf/v10-surf_anoobis_s1.replay")->stage, 1);
}
END_TEST

START_TEST(momentum_files_give_their_statistics)
{
    const struct claim *claim = read_real("momentum/bhop_eazy.mrf")->claims.items;
    ck_assert(claim->statistics.jumps == 36 && claim->statistics.strafes == 66);
    ck_assert_double_eq_tol(claim->statistics.sync, 0.941515, 1e-6);
    ck_assert(claim->splits.count == 3 && claim->splits.items[0].frame == 1016);
    const char *map_sha1 = arena_string(&replay.arena, replay.capture.map_sha1);

    claim = read_real("momentum/bhop_eazy.mtv")->claims.items;
    ck_assert_str_eq(replay.capture.map_sha1, map_sha1);
    ck_assert(claim->statistics.jumps == 44 && claim->splits.count == 3);
    ck_assert_double_eq_tol(claim->time, 33.625, 1e-5);
    ck_assert_double_eq_tol(claim->splits.items[0].time, 10.415, 1e-5);

    claim = read_real("momentum/triggertests.momrec")->claims.items;
    ck_assert(claim->start_frame == 41 && claim->splits.count == 0);
    ck_assert_double_eq_tol(claim->time, 5.8017, 1e-6);
}
END_TEST

/* The feet rise by 20 units on frame 45, where a duck that began on the ground is completed. */
START_TEST(a_rocket_jumper_ducks_when_the_feet_move)
{
    const struct recording *rec = read_real("momentum/rj_beef.mrf");
    ck_assert_uint_eq(rec->settings.value[SETTING_GAME], GAME_TF2);
    for (size_t i = 0; i <= 45; i++)
        ck_assert_int_eq((rec->state[i] & STATE_DUCKED) != 0, i == 45);
    ck_assert(frame_step(rec, 45).z > 20);
}
END_TEST

START_TEST(surftimer_files_give_their_stage_and_time)
{
    const struct recording *rec = read_real("surftimer/surf_autism_stage_2.rec");
    ck_assert(rec->stage == 2 && rec->claims.items[0].end_frame == 631);
    ck_assert_double_eq_tol(rec->claims.items[0].time, 3.93, 1e-9);
    ck_assert_ptr_nonnull(strstr(read_real("surftimer/surf_dynasty.rec")->why_no_frames, "ckSurf"));
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_require();
    use_replay_fixture(tests);
    tcase_add_loop_test(tests, every_file_is_read, 0, COUNT_OF(files));
    tcase_add_test(tests, the_surf_fork_lists_its_cuts_and_stages);
    tcase_add_test(tests, momentum_files_give_their_statistics);
    tcase_add_test(tests, a_rocket_jumper_ducks_when_the_feet_move);
    tcase_add_test(tests, surftimer_files_give_their_stage_and_time);
}
