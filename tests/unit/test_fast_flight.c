/* The fast pass may save the judge work, and must change nothing. */
#include "movement/fast_flight.h"
#include "movement/steps.h"
#include "tests/support/movement.h"
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

enum { VARIANTS = 40 };

static struct frame_index frames;
static struct flight flight;
static struct movement_pass pass;

/* The example's run, which hops and ducks. Noise of about the tolerance puts many steps right at
 * the border between two classes, and a few flags are wrong. */
static struct step_request noisy_run(int variant)
{
    uint64_t seed = (uint64_t)variant;
    const struct replay_copy copy = example_copy(seed + 1, 800);
    const int32_t lag = variant / 2 % 2;
    for (size_t i = 0; i < copy.count; i++) {
        struct frame *frame = &copy.frames[i];
        const double noise = random_below(&seed, 200) == 0 ? 1 : 0.0004 * (variant % 5);
        frame->x += (float)random_between(&seed, -noise, noise);
        frame->z += (float)random_between(&seed, -noise, noise);
        if (random_below(&seed, 300) == 0)
            frame->flags ^= random_below(&seed, 2) ? STATE_GROUND : STATE_DUCKED;
        const struct frame *inputs = i + 1 < copy.count ? frame + lag : frame;
        frame->yaw = inputs->yaw;
        frame->forwardmove = inputs->forwardmove;
        frame->sidemove = inputs->sidemove;
        frame->buttons = inputs->buttons;
    }
    frames = frame_index_build(
        recording_of(copy.frames, copy.count, 0.01, COLUMN_YAW | COLUMN_MOVES | COLUMN_BUTTONS),
        scenario_arena());
    flight = flight_of(&frames, scenario_arena());
    /* A split divides one block, and the run ends before its frames do. */
    struct run_section parts[] = {
        {.span = {1, 300 + (size_t)variant}},
        {.span = {300 + (size_t)variant, copy.count - 5 * (size_t)variant}}};
    struct air_rules air = air_rules_of(&flight, (struct style_physics){800, 0.01, 0}, 0);
    air.input_delay = (uint8_t)lag;
    pass = pass_over(&flight, &(struct run_sections){.items = parts, .count = 2}, &air,
                     scenario_arena());
    struct step_request request = {
        .flight = &flight,
        .pass = &pass,
        .span = {1, parts[1].span.end},
        .rules = {bhop_rules(0.01F, 800), .key_lag = lag, .view_lag = lag, .has_moves = true}};
    request.rules.movement.vars.air_acceleration = variant % 2 ? 1000 : 100;
    return request;
}

START_TEST(no_class_changes)
{
    struct step_request request = noisy_run(_i);
    const size_t count = request.span.end - 1;
    const struct movement_steps fast = classify_steps(&request, scenario_arena());
    request.pass = NULL;
    const struct movement_steps slow = classify_steps(&request, scenario_arena());
    ck_assert_mem_eq(fast.classes, slow.classes, count);
    ck_assert_uint_eq(fast.evidence, slow.evidence);
    ck_assert_uint_eq(fast.signatures.count, slow.signatures.count);
    ck_assert_uint_gt(fast.counts[STEP_EXACT], count / 4);
    ck_assert_uint_lt(fast.counts[STEP_EXACT], count);
}
END_TEST

static void assert_same_guess(const struct step_judge *a, const struct step_judge *b)
{
    const struct velocity_guess *x = a->guesses, *y = b->guesses;
    ck_assert(a->guess_count == 1 && b->guess_count == 1);
    ck_assert(x->velocity.x == y->velocity.x && x->velocity.y == y->velocity.y &&
              x->velocity.z == y->velocity.z);
    ck_assert(x->is_rough == y->is_rough && x->fitting_steps == y->fitting_steps);
}

START_TEST(the_judge_is_left_as_its_own_steps_would_leave_it)
{
    const struct step_request request = noisy_run(_i);
    const uint8_t *state = frames.rec->state;
    struct fast_flight fast = {0};
    struct step_judge judge;
    size_t jumps = 0, landings = 0, ducks = 0;
    judge_start(&judge, &frames, &request.rules, 1);
    for (size_t frame = 1; frame < request.span.end;) {
        judge_step(&judge, frame++);
        struct step_judge alone = judge;
        uint32_t evidence = 0;
        const size_t end =
            settle_flight(&fast, &judge, &pass, (struct span){frame, request.span.end}, &evidence);
        if (end == frame)
            continue;
        uint32_t events = 0;
        for (; frame < end; frame++) {
            const struct judged_step step = judge_step(&alone, frame);
            ck_assert(step.class == STEP_EXACT && !step.is_shifted_jump);
            events |= step.events;
            jumps += (step.events & MOVE_JUMPED) != 0;
            landings += (state[frame] & STATE_GROUND) != 0;
            ducks += ((state[frame] ^ state[frame - 1]) & STATE_DUCKED) != 0;
        }
        assert_same_guess(&judge, &alone);
        ck_assert_uint_eq(evidence & (SHOWS_GRAVITY - 1), events);
    }
    ck_assert_msg(jumps > 0 && landings > 0 && ducks > 0, "%zu %zu %zu", jumps, landings, ducks);
}
END_TEST

START_TEST(every_processor_gets_the_same_bits)
{
    const struct step_request request = noisy_run(_i);
    uint64_t seed = (uint64_t)_i;
    for (size_t block = 1; (block + 2) * BLOCK_FRAMES <= request.span.end; block++) {
        struct flight_lanes chosen = {0};
        for (size_t i = 0; i < LANE_BLOCKS; i++) {
            const uint64_t half = random_next(&seed);
            const uint64_t few = half & half >> 7 & half >> 19;
            chosen.blocks[i] =
                (struct lane_block){.first = (block + i) * BLOCK_FRAMES,
                                    .wishes = &pass.blocks[block + i].motion.wishes,
                                    .kinds = {.plain = ~(few >> 5),
                                              .jumps = delayed(flight.ground, block + i, 1),
                                              .lands = flight.ground[block + i],
                                              .shifts = few,
                                              .follows_shift = few << 1,
                                              .ducked = flight.ducked[block + i]},
                                    .tolerance = 0.002F + 0.001F * (float)i};
        }
        struct flight_lanes portable = chosen;
        simulate_lanes(frames.rec, &request.rules, &chosen);
        simulate_lanes_portable(frames.rec, &request.rules, &portable);
        ck_assert_mem_eq(chosen.velocities, portable.velocities, sizeof chosen.velocities);
        for (size_t i = 0; i < LANE_BLOCKS; i++) {
            const struct lane_block *a = &chosen.blocks[i], *b = &portable.blocks[i];
            ck_assert(a->exact == b->exact && a->falls_right == b->falls_right &&
                      a->limited == b->limited);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, no_class_changes, 0, VARIANTS);
    tcase_add_loop_test(tests, the_judge_is_left_as_its_own_steps_would_leave_it, 0, VARIANTS);
    tcase_add_loop_test(tests, every_processor_gets_the_same_bits, 0, 4);
}
