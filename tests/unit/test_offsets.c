/* The offsets are found with arithmetic on words of 64 frames. This holds them against their
 * definitions, followed one frame at a time, on random keys and turns. */
#include "stats/inputs.h"
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

enum { FRAME_COUNT = 1500, NONE = 99 };

/* For each frame: -1 for left, 1 for right, or 0. */
struct play {
    int32_t keys[FRAME_COUNT], turns[FRAME_COUNT];
    bool in_air[FRAME_COUNT];
    struct span span;
};

/* Each of the three changes about once in `patience` frames. */
static void make_play(struct play *play, uint64_t *seed, uint32_t patience)
{
    *play =
        (struct play){.span = {1 + random_below(seed, 130), FRAME_COUNT - random_below(seed, 130)}};
    for (size_t i = 1; i < FRAME_COUNT; i++) {
        const int32_t key = (int32_t)random_below(seed, 3) - 1;
        const int32_t turn = (int32_t)random_below(seed, 3) - 1;
        play->keys[i] = random_below(seed, patience) == 0 ? key : play->keys[i - 1];
        play->turns[i] = random_below(seed, patience) == 0 ? turn : play->turns[i - 1];
        play->in_air[i] = random_below(seed, 8) != 0;
    }
}

/* The run is divided in the middle of a block, as a split would divide it. */
static const struct run_inputs *inputs_of(const struct play *play)
{
    struct arena *arena = scenario_arena();
    struct frame *frames = walk((struct vec3){0, 0, 0}, (struct vec3){3, 0, 0}, FRAME_COUNT);
    for (size_t i = 1; i < FRAME_COUNT; i++) {
        frames[i].yaw = remainderf(frames[i - 1].yaw - 7 * (float)play->turns[i], 360);
        frames[i].sidemove = 400 * (float)play->keys[i];
        frames[i].flags = play->in_air[i] ? 0 : STATE_GROUND;
    }
    const struct recording *rec =
        recording_of(frames, FRAME_COUNT, 0.01, COLUMN_YAW | COLUMN_MOVES);
    const struct frame_index index = frame_index_build(rec, arena);
    const struct flight local = flight_of(arena_copy(arena, &index, 1, sizeof index), arena);
    const struct flight *flight = arena_copy(arena, &local, 1, sizeof local);
    struct run_section parts[] = {{.span = {play->span.first, 700}},
                                  {.span = {700, play->span.end}}};
    const struct air_rules rules =
        air_rules_of(flight, (struct style_physics){.gravity = 800, .interval_seconds = 0.01}, 0);
    const struct movement_pass pass =
        pass_over(flight, &(struct run_sections){.items = parts, .count = 2}, &rules, arena);
    return measure_inputs(&pass, play->span, (struct style){0}, arena);
}

/* For each frame, the side of the key that its event can be paired with, or 0. */
static void list_partners(const struct play *play, enum offset_kind kind, int32_t *partners)
{
    int32_t last_turn = 0;
    for (size_t i = play->span.first; i < play->span.end; i++) {
        const int32_t turn = play->turns[i];
        if (kind == OFFSETS_SWITCH)
            partners[i] = play->keys[i] != play->keys[i - 1] ? -play->keys[i - 1] : 0;
        else if (turn != 0 && turn == -last_turn)
            partners[i] = kind == OFFSETS_START ? turn : -turn;
        last_turn = turn != 0 ? turn : last_turn;
    }
}

static int32_t take_partner(int32_t *partners, int32_t frame, int32_t key, bool may_be_later)
{
    for (int32_t distance = 0; distance <= 15; distance++)
        for (int32_t sign = 1; sign >= (may_be_later ? -1 : 1); sign -= 2) {
            const int32_t other = frame - sign * distance;
            if (other >= 0 && other < FRAME_COUNT && partners[other] == key) {
                partners[other] = 0;
                return sign * distance;
            }
        }
    return NONE;
}

static size_t assert_offsets(const struct play *play, enum offset_kind kind, struct offsets found)
{
    int32_t partners[FRAME_COUNT] = {0};
    list_partners(play, kind, partners);
    size_t count = 0;
    for (size_t i = play->span.first; i < play->span.end; i++) {
        const int32_t key = play->keys[kind == OFFSETS_END ? i - 1 : i];
        if (!play->in_air[i] || key == 0 || play->keys[i] == play->keys[i - 1])
            continue;
        const int32_t value = take_partner(partners, (int32_t)i, key, kind != OFFSETS_SWITCH);
        if (value == NONE)
            continue;
        if (count == found.count || found.items[count].frame != i ||
            found.items[count].value != value)
            ck_abort_msg("kind %d lacks the offset %d on frame %zu", kind, value, i);
        count++;
    }
    ck_assert_uint_eq(found.count, count);
    return count;
}

START_TEST(offsets_are_as_defined)
{
    static const uint32_t patiences[] = {1, 2, 5, 12, 60};
    uint64_t seed = 1;
    size_t totals[OFFSET_KIND_COUNT] = {0};
    for (size_t round = 0; round < 100; round++) {
        struct play play;
        make_play(&play, &seed, patiences[round % COUNT_OF(patiences)]);
        const struct run_inputs *inputs = inputs_of(&play);
        for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++)
            totals[kind] += assert_offsets(&play, kind, inputs->offsets[kind]);
    }
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++)
        ck_assert_uint_gt(totals[kind], 5000);
}
END_TEST

START_TEST(a_stretch_sums_its_own_frames)
{
    uint64_t seed = 2;
    struct play play;
    make_play(&play, &seed, 5);
    const struct run_inputs *inputs = inputs_of(&play);
    const struct recording *rec = inputs->flight->frames->rec;
    for (size_t round = 0; round < 50; round++) {
        const size_t first = 600 + random_below(&seed, 120);
        const struct span span = {first, first + random_below(&seed, 200)};
        struct strafe_sums expected = {0};
        for (size_t i = span.first; i < span.end; i++) {
            if (!play.in_air[i] || play.keys[i] == 0)
                continue;
            expected.presses += play.keys[i] != play.keys[i - 1];
            expected.gain_samples++;
            expected.gain_sum += fmax(1 - fabs(300 * sin(rec->yaw[i] * acos(-1) / 180)) / 30, 0);
        }
        const struct strafe_sums sums = sum_strafes(&inputs->strafes, span);
        ck_assert_int_eq(sums.presses, expected.presses);
        ck_assert_int_eq(sums.gain_samples, expected.gain_samples);
        ck_assert_double_eq_tol(sums.gain_sum, expected.gain_sum, 1e-3);
    }
}
END_TEST

START_TEST(the_figures_name_the_evenest_stretch)
{
    /* Ten of 5 and -5 in turn, 49 of 1, a 2, and ten more of 5 and -5. */
    struct offset items[70] = {{0}};
    for (size_t i = 0; i < COUNT_OF(items); i++)
        items[i].value = i >= 10 && i < 60 ? 1 + (i == 59) : 5 - 10 * (int32_t)(i % 2);
    const struct offset_figures figures = measure_offsets((struct offsets){items, 70});
    ck_assert_double_eq_tol(figures.mean, 51.0 / 70, 1e-12);
    ck_assert_double_eq_tol(figures.deviation, sqrt(553.0 / 70 - 51.0 * 51 / 4900), 1e-12);
    ck_assert_double_eq_tol(figures.least_deviation, 0.14, 1e-12);
    ck_assert_uint_eq(figures.least_index, 10);
    ck_assert_int_eq(figures.longest_streak, 49);
    ck_assert_uint_eq(figures.streak_index, 10);
    ck_assert_double_nan(measure_offsets((struct offsets){items, 49}).least_deviation);
    ck_assert_double_nan(measure_offsets((struct offsets){items, 0}).mean);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_test(tests, offsets_are_as_defined);
    tcase_add_test(tests, a_stretch_sums_its_own_frames);
    tcase_add_test(tests, the_figures_name_the_evenest_stretch);
}
