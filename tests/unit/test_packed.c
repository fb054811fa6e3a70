/* The decoders of fixed-size frames, and the choice of columns. */
#include "formats/replay/packed.h"
#include "tests/support/put.h"
#include "tests/support/random.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

#if HAVE_AVX2_PATHS
/* Any bits at all, except that a position is only now and then unusable. */
static struct input random_frames(uint64_t *seed, size_t count, size_t frame_size)
{
    struct buffer out = {0};
    for (size_t at = 0; at < count * frame_size; at += 4) {
        if (at % frame_size < PACKED_PITCH && random_below(seed, 300) != 0)
            put_f32(&out, (float)random_between(seed, -1e7, 1e7));
        else
            put_integer(&out, (uint32_t)random_next(seed), 4);
    }
    return input_of("random", &out, &replay.arena);
}

static struct recording *reserved(uint32_t columns, size_t count)
{
    struct error err;
    struct recording *rec = capture_add_recording(&replay.capture);
    rec->columns = columns;
    ck_assert(recording_reserve(rec, count, &err));
    return rec;
}

START_TEST(the_vector_decoder_agrees_with_the_portable_one)
{
    const uint32_t optional = COLUMN_PITCH | COLUMN_YAW | COLUMN_BUTTONS | COLUMN_FLAGS |
                              COLUMN_MOVETYPE | COLUMN_MOVES | COLUMN_MOUSE;
    uint64_t seed = 1;
    for (size_t round = 0; round < 600; round++) {
        const size_t size = (size_t[]){32, 40, 44}[round % 3];
        const size_t count = 1 + random_below(&seed, 70);
        const struct packed_frames frames = {random_frames(&seed, count + round % 2, size).bytes,
                                             size, round % 2, 0};
        const uint32_t columns = (uint32_t)random_next(&seed) &
                                 (size > 32 ? optional : optional ^ COLUMN_MOVES ^ COLUMN_MOUSE);
        capture_reset(&replay.capture);
        struct recording portable = *reserved(columns, count);
        struct recording *vector = reserved(columns, count);
        const size_t decoded = packed_decode(&frames, 0, count, &portable);
        const size_t done = packed_decode_avx2(&frames, count, vector);
        ck_assert_uint_eq(done, decoded - decoded % 8);
        ck_assert(memcmp(vector->state, portable.state, done) == 0);
        for (size_t i = 0; i < done; i++)
            assert_same_frame(recording_frame(vector, i), recording_frame(&portable, i),
                              COLUMNS_ALL);
    }
}
END_TEST
#endif

static bool read_wanting(uint32_t columns, const struct frame *frames, struct error *err)
{
    const struct bhoptimer_header header = sample_bhoptimer_header(9, false);
    struct buffer out = {0};
    write_bhoptimer(&out, &header, frames, SAMPLE_FRAMES);
    const struct input in = input_of("a", &out, &replay.arena);
    replay.capture.wanted_columns = columns;
    return replay_read(&in, &replay.capture, err);
}

static const struct recording *columns_read(uint32_t wanted, const struct frame *frames)
{
    struct error err;
    ck_assert(read_wanting(wanted, frames, &err));
    return &replay.capture.recordings.items[0];
}

START_TEST(only_wanted_columns_are_decoded)
{
    const uint32_t state = COLUMN_GROUND | COLUMN_DUCKED;
    const uint32_t physics =
        state | COLUMN_YAW | COLUMN_PITCH | COLUMN_MOVES | COLUMN_MOVETYPE | COLUMN_BUTTONS;
    struct frame *frames = sample_frames(SAMPLE_FRAMES, &replay.arena);
    ck_assert_uint_eq(columns_read(COLUMNS_FOR_TIMING, frames)->columns, state);
    ck_assert_uint_eq(columns_read(COLUMNS_FOR_PHYSICS, frames)->columns, physics);
    ck_assert_uint_eq(columns_read(COLUMN_MOUSE, frames)->columns, state | COLUMN_MOUSE);
}
END_TEST

/* Frame N has only flag N, and there are enough of them for the vector path. */
START_TEST(push_and_water_flags_reach_the_state)
{
    struct frame *frames = sample_frames(SAMPLE_FRAMES, &replay.arena);
    for (size_t i = 0; i < SAMPLE_FRAMES; i++)
        frames[i].flags = 1U << (i + 8 * (size_t)_i) % 32;
    const uint8_t expected[32] = {STATE_GROUND, STATE_DUCKED,
                                  STATE_WATER, [9] = STATE_WATER, [23] = STATE_PUSHED};
    const struct recording *rec = columns_read(COLUMNS_FOR_TIMING, frames);
    for (size_t i = 0; i < SAMPLE_FRAMES; i++)
        ck_assert_uint_eq(rec->state[i], expected[(i + 8 * (size_t)_i) % 32]);
}
END_TEST

START_TEST(a_bad_position_is_always_an_error_and_a_bad_angle_never)
{
    const size_t at = (size_t)_i;
    struct frame *frames = sample_frames(SAMPLE_FRAMES, &replay.arena);
    frames[at].yaw = NAN;
    frames[at].pitch = INFINITY;
    const struct recording *rec = columns_read(COLUMNS_ALL, frames);
    ck_assert(rec->yaw[at] == 0 && rec->pitch[at] == 0);

    frames[at].y = at % 2 ? NAN : -2e7F;
    struct error err;
    ck_assert(!read_wanting(at % 3 ? COLUMNS_FOR_TIMING : COLUMNS_ALL, frames, &err));
    ck_assert_str_eq(err.message,
                     arena_format(&replay.arena, "a: byte %zu: frame %zu: position y is %s",
                                  76 + 40 * at, at,
                                  at % 2 ? "not a number" : "far outside any map"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
#if HAVE_AVX2_PATHS
    if (cpu_has_avx2())
        tcase_add_test(tests, the_vector_decoder_agrees_with_the_portable_one);
#endif
    tcase_add_test(tests, only_wanted_columns_are_decoded);
    tcase_add_loop_test(tests, push_and_water_flags_reach_the_state, 0, 4);
    tcase_add_loop_test(tests, a_bad_position_is_always_an_error_and_a_bad_angle_never, 0,
                        SAMPLE_FRAMES);
}
