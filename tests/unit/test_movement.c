#include "tests/support/example.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

static struct frame tick(struct player_state *body, struct user_command command)
{
    const struct movement_rules rules = bhop_rules(0.01f, 800);
    return movement_tick(body, command, &rules);
}

START_TEST(running_reaches_the_top_speed_and_friction_stops_it)
{
    struct player_state body = player_standing_at(0, 0);
    const struct user_command north = {.yaw = 90, .forwardmove = 400};
    tick(&body, north);
    ck_assert_float_eq_tol(body.velocity.y, 5 * 260 * 0.01f, 1e-4f);
    for (size_t i = 0; i < 100; i++)
        tick(&body, north);
    ck_assert_float_eq_tol(body.velocity.y, 260, 1e-3f);
    tick(&body, (struct user_command){0});
    ck_assert_float_eq_tol(body.velocity.y, 260 * 0.96f, 1e-3f);
    for (size_t i = 0; i < 100; i++)
        tick(&body, (struct user_command){0});
    ck_assert_float_eq(vec3f_flat_length(body.velocity), 0);
}
END_TEST

START_TEST(a_jump_is_a_parabola_and_ducking_lifts_the_feet)
{
    struct player_state body = player_standing_at(0, 0);
    tick(&body, (struct user_command){.buttons = BUTTON_JUMP});
    for (size_t n = 2; n <= 60; n++) {
        const double t = (double)n * 0.01;
        const bool ducks = n >= 30 && n < 40;
        const struct user_command command = {.buttons = ducks ? BUTTON_DUCK : 0};
        const struct frame frame = tick(&body, command);
        const double height = (sqrt(2 * 800 * 57) - 4) * t - 400 * t * t + (ducks ? 8.5 : 0);
        ck_assert_double_eq_tol(frame.z - MOVEMENT_FLOOR, height, 1e-3);
        ck_assert_uint_eq(frame.flags, ducks ? STATE_DUCKED : 0);
    }
    for (size_t n = 61; n <= 75; n++)
        tick(&body, (struct user_command){0});
    ck_assert(body.on_ground && body.origin.z >= MOVEMENT_FLOOR - 1e-4f &&
              body.origin.z <= MOVEMENT_FLOOR + GROUND_REACH);
}
END_TEST

START_TEST(air_acceleration_is_capped_twice)
{
    const struct user_command right = {.sidemove = 400};
    struct player_state body = {.origin.z = 500, .velocity.x = 400, .surface_friction = 1};
    tick(&body, right);
    ck_assert_float_eq(body.velocity.x, 400);
    ck_assert_float_eq(body.velocity.y, -30);
    body.velocity.y = 0;
    struct movement_rules stock = bhop_rules(0.01f, 800);
    stock.vars.air_acceleration = 10;
    movement_tick(&body, right, &stock);
    ck_assert_float_eq_tol(body.velocity.y, -10 * 260 * 0.01f, 1e-4f);
}
END_TEST

static const struct example_plan plans[] = {
    EXAMPLE_DEFAULTS,
    {.seed = 2, .interval_seconds = 0.015, .gravity = 800},
    {.seed = 3, .interval_seconds = 1.0 / 128, .gravity = 800, .laps = 2},
    {.seed = 4, .interval_seconds = 0.01, .gravity = 400},
    {.seed = 5, .interval_seconds = 0.03, .gravity = 800, .laps = 1},
};

static struct example run_of(const struct example_plan *plan)
{
    struct example run;
    struct error err = {0};
    ck_assert_msg(example_run(plan, &run, &err), "%s", err.message);
    return run;
}

static struct vec3 step_to(const struct frame *frame)
{
    return (struct vec3){(double)frame->x - frame[-1].x, (double)frame->y - frame[-1].y,
                         (double)frame->z - frame[-1].z};
}

static struct vec3 predicted_step(const struct frame *frame, double dt, double gravity)
{
    struct vec3 speed = vec3_scale(step_to(frame - 1), 1 / dt);
    const double yaw = frame->yaw * M_PI / 180;
    const struct vec3 wish = {frame->forwardmove * cos(yaw) + frame->sidemove * sin(yaw),
                              frame->forwardmove * sin(yaw) - frame->sidemove * cos(yaw), 0};
    const double length = vec3_length(wish);
    const double room = length > 0 ? fmin(length, 30) - vec3_dot(speed, wish) / length : 0;
    if (room > 0)
        speed =
            vec3_add(speed, vec3_scale(wish, fmin(room, 1000 * fmin(length, 260) * dt) / length));
    speed.z -= gravity * dt;
    return vec3_scale(speed, dt);
}

START_TEST(all_flight_can_be_recomputed_from_the_frames)
{
    const struct example_plan *plan = &plans[_i];
    const struct example run = run_of(plan);
    size_t checked = 0;
    for (size_t i = 2; i < run.frames.count; i++) {
        const struct frame *frame = &run.frames.items[i];
        if ((frame->flags & STATE_GROUND) || frame[-1].flags != frame->flags ||
            frame[-2].flags != frame->flags)
            continue;
        const struct vec3 predicted = predicted_step(frame, plan->interval_seconds, plan->gravity);
        ck_assert_double_lt(vec3_length(vec3_sub(step_to(frame), predicted)), 0.002);
        checked++;
    }
    ck_assert_uint_gt(checked, run.frames.count * 3 / 4);
    free(run.frames.items);
}
END_TEST

START_TEST(the_bot_plays_like_a_person)
{
    struct example_plan plan = EXAMPLE_DEFAULTS;
    plan.seed = (uint64_t)_i;
    const struct example run = run_of(&plan);
    const struct frame *frames = run.frames.items;
    ck_assert(run.seconds > 15 && run.seconds < 25);
    const double prespeed = vec3_flat_length(step_to(&frames[run.start_frame + 1])) * 100;
    ck_assert_msg(prespeed > 240 && prespeed < 290, "prespeed %f", prespeed);
    size_t in_sync = 0;
    for (size_t i = run.start_frame; i < run.end_frame; i++)
        in_sync +=
            (remainderf(frames[i].yaw - frames[i - 1].yaw, 360) > 0) == (frames[i].sidemove < 0);
    const double sync = (double)in_sync / (double)(run.end_frame - run.start_frame);
    ck_assert_msg(sync > 0.8 && sync < 0.97, "sync %f", sync);
    free(run.frames.items);
}
END_TEST

START_TEST(a_cut_run_is_the_honest_one_less_some_frames)
{
    struct example_plan plan = EXAMPLE_DEFAULTS;
    const struct example honest = run_of(&plan);
    plan.cut_frames = 10;
    const struct example cut = run_of(&plan);
    ck_assert_double_eq_tol(cut.seconds, honest.seconds - 0.1, 1e-9);
    ck_assert_uint_eq(cut.frames.count, honest.frames.count - 10);
    for (size_t i = 0; i < cut.frames.count; i++)
        ck_assert_float_eq(cut.frames.items[i].x,
                           honest.frames.items[i < cut.cut_frame ? i : i + 10].x);
    free(honest.frames.items);
    free(cut.frames.items);

    struct example none;
    struct error err = {0};
    plan.cut_frames = 100;
    ck_assert(!example_run(&plan, &none, &err));
    ck_assert_ptr_nonnull(strstr(err.message, "no flight is long enough"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, running_reaches_the_top_speed_and_friction_stops_it);
    tcase_add_test(tests, a_jump_is_a_parabola_and_ducking_lifts_the_feet);
    tcase_add_test(tests, air_acceleration_is_capped_twice);
    tcase_add_loop_test(tests, all_flight_can_be_recomputed_from_the_frames, 0, COUNT_OF(plans));
    tcase_add_loop_test(tests, the_bot_plays_like_a_person, 0, 20);
    tcase_add_test(tests, a_cut_run_is_the_honest_one_less_some_frames);
}
