/* Whichever path this processor takes must give the portable path's bits. */
#include "movement/motion.h"
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include "formats/replay/replay.h"

/* The example run, roughened so that every branch is taken. */
static const struct recording *rough_run(uint64_t seed)
{
    const struct replay_copy copy = example_copy(seed, 800);
    for (size_t i = 1; i < copy.count; i++) {
        struct frame *frame = &copy.frames[i];
        const uint64_t change = random_below(&seed, 60);
        if (change == 0)
            *frame = frame[-1];
        frame->z += change == 1 ? 100.0F : 0.0F;
        frame->teleport = change == 2;
        frame->flags ^= change == 3 ? STATE_DUCKED : 0;
        frame->yaw += change == 4 ? (float)random_between(&seed, -1000, 1000) : 0.0F;
        frame->forwardmove =
            change == 5 ? (float)random_between(&seed, -450, 450) : frame->forwardmove;
    }
    return recording_of(copy.frames, copy.count, 0.01, COLUMN_YAW | COLUMN_MOVES);
}

START_TEST(the_zone_scan)
{
    const struct recording *rec = rough_run((uint64_t)_i + 1);
    for (size_t first = 0; first < rec->count; first += BLOCK_FRAMES) {
        const struct block portable = scan_block_portable(rec, first, 67);
        const struct block chosen = scan_block(rec, first, 67);
        ck_assert_uint_eq(chosen.leaps, portable.leaps);
        ck_assert_uint_eq(chosen.repeats, portable.repeats);
        struct reach reach = {.ducked_min_z = rec->z[first]};
        for (size_t axis = 0; axis < 3; axis++) {
            ck_assert_float_eq(chosen.min[axis], portable.min[axis]);
            ck_assert_float_eq(chosen.max[axis], portable.max[axis]);
            reach.min[axis] = portable.min[axis] + 1;
            reach.max[axis] = portable.max[axis] - (float)(axis % 2);
        }
        ck_assert_uint_eq(block_within(rec, first, &reach),
                          block_within_portable(rec, first, &reach));
    }
    const struct checksum portable = checksum_portable(rec->y + 3, 100);
    const struct checksum chosen = checksum_of(rec->y + 3, 100);
    ck_assert_mem_eq(&chosen, &portable, sizeof chosen);
}
END_TEST

START_TEST(the_physics)
{
    uint64_t seed = (uint64_t)_i + 1;
    const struct recording *rec = rough_run(seed);
    const struct air_rules rules = {
        0.01F, _i % 2 ? 0.1F : 0.001F, 260, 0.000025F, 0.229F, false, _i % 4 > 1};
    for (size_t first = 0; first + BLOCK_FRAMES <= rec->count; first += BLOCK_FRAMES) {
        const uint64_t measured = random_next(&seed);
        const uint64_t gaining = random_next(&seed);
        struct motion portable, chosen;
        memset(&chosen, 0xA5, sizeof chosen); /* so that a field that is not written shows */
        block_motion_portable(rec, first, &rules, measured, gaining, &portable);
        block_motion(rec, first, &rules, measured, gaining, &chosen);
#if HAVE_AVX2_PATHS
        if (_i >= 2 && first > 0 && cpu_has_avx2()) /* even where a wider path would be chosen */
            block_motion_avx2(rec, first, &rules, measured, gaining, &chosen);
#endif
        ck_assert_mem_eq(&chosen, &portable,
                         offsetof(struct motion, wishes) + sizeof chosen.wishes);
        ck_assert_uint_eq(match_bytes(rec->state + first, BLOCK_FRAMES, 3, 1),
                          match_bytes_portable(rec->state + first, BLOCK_FRAMES, 3, 1));
    }
}
END_TEST

START_TEST(reading_in_pieces_gives_what_reading_whole_does)
{
    static const int32_t versions[] = {1, 3, 6, 9, 9, 10, 11, 12};
    struct replay_copy copy = example_copy(1, 800);
    copy.frames = walk((struct vec3){1, 2, 3}, (struct vec3){1.5, -2, 0.25}, copy.count = 7001);
    copy.header.post_frames = 7001 - copy.header.pre_frames - copy.header.run_frames;
    copy.header.version = versions[_i];
    struct input file = written(&copy);
    file.size -= _i == 4 ? 1001 : 0;
    struct capture whole = {.wanted_columns = COLUMNS_ALL};
    struct capture brushes = whole;
    struct error err = {0};
    struct stream *stream = stream_over(file.bytes, file.size);
    ck_assert(replay_read(&file, &whole, &err) && stream_peek(stream, &err));
    const enum streamed outcome = replay_read_stream(file.name, stream, &brushes, &err);
    ck_assert_int_eq(outcome, versions[_i] == 10 ? STREAMED_DECLINED : STREAMED_READ);
    const struct recording *expected = whole.recordings.items;
    const struct recording *got = brushes.recordings.items;
    if (outcome == STREAMED_READ) {
        ck_assert_uint_eq(got->count, expected->count);
        ck_assert_uint_eq(got->missing_frames, expected->missing_frames);
        ck_assert_mem_eq(got->x, expected->x, got->count * sizeof(float));
        ck_assert_mem_eq(got->z, expected->z, got->count * sizeof(float));
        ck_assert_mem_eq(got->state, expected->state, got->count);
    }
    stream_close(stream);
    capture_free(&whole);
    capture_free(&brushes);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, the_zone_scan, 0, 4);
    tcase_add_loop_test(tests, the_physics, 0, 4);
    tcase_add_loop_test(tests, reading_in_pieces_gives_what_reading_whole_does, 0, 8);
}
