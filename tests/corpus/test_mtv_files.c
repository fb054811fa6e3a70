/* A real .mtv file against its frames and zones as another program decoded them. */
#include "formats/zone/zone_file.h"
#include "tests/support/corpus.h"
#include "tests/support/replay_checks.h"
#include "tests/support/suite.h"

static const struct recording *read_real(const char *path)
{
    const struct recording *rec = must_read(corpus_file(path, &replay.arena));
    ck_assert_msg(!rec->why_no_frames, "%s", rec->why_no_frames);
    return rec;
}

START_TEST(every_frame_matches)
{
    const struct recording *rec = read_real("replays/momentum/bhop_eazy.mtv");
    const struct input csv = corpus_file("../cases/real/bhop_eazy-mtv-frames.csv", &replay.arena);
    struct capture expected = {0};
    struct error err = {0};
    ck_assert_msg(replay_read(&csv, &expected, &err), "%s", err.message);
    ck_assert(rec->count == 3386 && expected.recordings.items->count == rec->count);
    size_t teleports = 0;
    for (size_t i = 0; i < rec->count; i++) {
        const struct frame got = recording_frame(rec, i);
        const struct frame frame = recording_frame(expected.recordings.items, i);
        assert_same_frame(got, frame, COLUMN_FLAGS | COLUMN_HULL | COLUMN_BUTTONS);
        /* The table gives angles to four decimals. */
        if (fabsf(got.pitch - frame.pitch) > 1e-4F || fabsf(got.yaw - frame.yaw) > 1e-4F)
            ck_abort_msg("frame %zu has other angles", i);
        teleports += got.teleport;
    }
    ck_assert(teleports == 4 && recording_frame(rec, 1063).teleport);
    /* The statistics give the same speed for the start. */
    ck_assert_float_eq_tol(rec->velocity_z[23], 289.99338F, 1e-4F);
    const struct claim *claim = rec->claims.items;
    ck_assert(claim->frames == FRAMES_EXACT && claim->start_frame == 22 &&
              claim->end_frame == 3385);
    capture_free(&expected);
}
END_TEST

START_TEST(every_zone_matches)
{
    read_real("replays/momentum/bhop_eazy.mtv");
    const struct input yaml = corpus_file("../cases/real/bhop_eazy-mtv-zones.yaml", &replay.arena);
    struct zone_file file = {0};
    struct error err = {0};
    ck_assert_msg(zone_file_read(&yaml, &file, &err), "%s", err.message);
    const struct course *got = replay.capture.course;
    const struct course *expected = &file.maps.items->course;
    ck_assert(got && got->zones.count == 5 && expected->zones.count == 5);
    for (size_t i = 0; i < got->zones.count; i++) {
        const struct zone *a = &got->zones.items[i];
        const struct zone *b = &expected->zones.items[i];
        ck_assert(a->type == b->type && a->track == b->track && a->number == b->number);
        ck_assert((float)a->bottom == (float)b->bottom && a->height == b->height);
        ck_assert_uint_eq(a->point_count, b->point_count);
        for (size_t k = 0; k < a->point_count; k++)
            ck_assert(a->points[k].x == b->points[k].x && a->points[k].y == b->points[k].y);
    }
    zone_file_free(&file);
}
END_TEST

START_TEST(a_climb_from_before_its_mode_changed_rate_is_read)
{
    const struct recording *rec = read_real("../cases/timers/climb-100tick-eazy.mtv");
    ck_assert(rec->interval_seconds == 0.01 && rec->count == 3386);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_require();
    use_replay_fixture(tests);
    tcase_add_test(tests, every_frame_matches);
    tcase_add_test(tests, every_zone_matches);
    tcase_add_test(tests, a_climb_from_before_its_mode_changed_rate_is_read);
}
