/* Classing steps without a map: honest play under many rules, and each kind of edit on both sides
 * of its threshold. */
#include "movement/steps.h"
#include "tests/support/movement.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <string.h>

enum { FRAMES = 1500, FLIGHT = 700, GROUND_FRAMES = 200 };

/* Runs, stops, and then hops with a steady turn and sharp reversals, ducking now and then. `other`
 * rules hold over `altered`. */
static struct replay_copy played(struct movement_rules rules, const struct movement_rules *other,
                                 struct span altered)
{
    struct replay_copy copy = {.header = {.version = 9,
                                          .map = "m",
                                          .pre_frames = 5,
                                          .run_frames = FRAMES - 10,
                                          .post_frames = 5,
                                          .tickrate = 100},
                               .frames = arena_new(scenario_arena(), FRAMES, sizeof(struct frame)),
                               .count = FRAMES};
    struct player_state player = player_standing_at(100.123F, -50.456F);
    float yaw = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        const float turn = i / 40 % 2 ? 1.1F : -1.1F;
        struct user_command command = {.forwardmove = i < 60 || i > 130 ? 400 : 0};
        if (i >= GROUND_FRAMES) {
            /* As with people, the key changes a few ticks before the turn does, and not always
             * equally. */
            const bool holds_left = (i + 1 + i / 40 % 4) / 40 % 2;
            yaw += turn;
            command = (struct user_command){
                .yaw = yaw, .sidemove = holds_left ? -400 : 400, .buttons = BUTTON_JUMP};
            if (i > 1000 && i / 50 % 3 == 0 && player.origin.z > 20 && player.velocity.z > 0)
                command.buttons |= BUTTON_DUCK;
        }
        command.buttons |= (command.forwardmove > 0 ? BUTTON_FORWARD : 0U) |
                           (command.sidemove > 0 ? BUTTON_STRAFE_RIGHT : 0U) |
                           (command.sidemove < 0 ? BUTTON_STRAFE_LEFT : 0U);
        copy.frames[i] =
            movement_tick(&player, command, i >= altered.first && i < altered.end ? other : &rules);
    }
    mend_time(&copy);
    return copy;
}

static struct replay_copy honest(void)
{
    return played(bhop_rules(0.01F, 800), NULL, (struct span){0, 0});
}

static const struct result *verified(const struct replay_copy *copy)
{
    const struct verify_options options = options_with_zones(NULL);
    return examined(written(copy), &options);
}

/* The first frame from FLIGHT on that is 10 ticks into a jump. */
static size_t in_flight(const struct replay_copy *copy)
{
    size_t frame = FLIGHT;
    while (!(copy->frames[frame - 10].flags & STATE_GROUND))
        frame++;
    return frame;
}

static void move_rest(struct replay_copy *copy, size_t first, struct vec3 by)
{
    for (struct frame *frame = copy->frames + first; frame < copy->frames + copy->count; frame++) {
        frame->x = (float)(frame->x + by.x);
        frame->y = (float)(frame->y + by.y);
        frame->z = (float)(frame->z + by.z);
    }
}

static struct vec3 step_into(const struct frame *frame)
{
    return (struct vec3){(double)frame->x - frame[-1].x, (double)frame->y - frame[-1].y,
                         (double)frame->z - frame[-1].z};
}

static void assert_found(const struct result *result, enum finding_code code, bool is_expected,
                         size_t frame)
{
    if (is_expected)
        ck_assert_int_eq(must_find(result, code, SEVERITY_WARNING, "")->frame, (int64_t)frame);
    else
        ck_assert_ptr_null(finding_of(result, code));
}

static void assert_variable(const struct result *result, enum movement_variable variable,
                            float value)
{
    ck_assert_msg(result->movement->variables[variable].source == VARIABLE_FITTED,
                  "%s is not fitted", variable_name(variable));
    ck_assert_float_eq_tol(result->movement->variables[variable].value, value, 0.001F);
}

START_TEST(the_servers_variables_are_fitted)
{
    static const struct movement_vars servers[] = {
        {800, 301.993377F, 260, 5, 1000, 4, 75, 3500, 400, 8.5F},
        {800, 268.328157F, 250, 10, 10, 5.2F, 100, 3500, 400, 9},
        {800, 290, 320, 5.5F, 12, 5, 75, 3500, 400, 20}};
    struct movement_rules rules = bhop_rules(0.01F, 800);
    rules.vars = servers[_i];
    const struct replay_copy copy = played(rules, NULL, (struct span){0, 0});
    const struct result *result = verified(&copy);
    ck_assert_uint_eq(result->movement->counts[STEP_EXACT], FRAMES - 10);
    ck_assert_int_eq(result->movement->reproduced, UNKNOWN);
    assert_variable(result, VARIABLE_GRAVITY, 800);
    assert_variable(result, VARIABLE_JUMP_IMPULSE, rules.vars.jump_impulse);
    assert_variable(result, VARIABLE_FRICTION, rules.vars.friction);
    assert_variable(result, VARIABLE_MAX_SPEED, rules.vars.max_speed);
    assert_variable(result, VARIABLE_ACCELERATION, rules.vars.acceleration);
    assert_variable(result, VARIABLE_STOP_SPEED, rules.vars.stop_speed);
    assert_variable(result, VARIABLE_AIR_DUCK_RISE, rules.vars.air_duck_rise);
    if (_i > 0)
        assert_variable(result, VARIABLE_AIR_ACCELERATION, rules.vars.air_acceleration);
    ck_assert_int_eq(result->movement->variables[VARIABLE_MAX_VELOCITY].source,
                     VARIABLE_UNDETERMINED);
}
END_TEST

START_TEST(a_shift_shows_from_a_quarter_unit)
{
    struct replay_copy copy = honest();
    const size_t frame = in_flight(&copy);
    move_rest(&copy, frame, (struct vec3){0, _i == 0 ? 0.24 : 0.26, 0});
    assert_found(verified(&copy), FINDING_POSITION_JUMP, _i == 1, frame);
}
END_TEST

/* The rows give what is added to each step from one on: along it, and upwards. */
START_TEST(a_change_of_velocity_shows_unless_it_is_upwards)
{
    static const struct {
        double along, up;
        bool is_found;
    } rows[] = {{0.001, 0, false}, {0.02, 0, true}, {1, 0, true}, {0, 1, false}, {0, -0.5, true}};
    struct replay_copy copy = honest();
    const size_t frame = in_flight(&copy) + 40;
    const struct vec3 step = step_into(&copy.frames[frame]);
    const double per_unit = rows[_i].along / vec3_flat_length(step);
    copy.count = frame + 12;
    copy.header.run_frames = (int32_t)copy.count - 10;
    for (size_t i = frame; i < copy.count; i++) {
        /* With no key held, the steps that follow are true to the new velocity. */
        copy.frames[i].sidemove = 0;
        const struct vec3 before = step_into(&copy.frames[i - 1]);
        const double share = i == frame ? 1 + per_unit : 1;
        copy.frames[i].x = (float)(copy.frames[i - 1].x + before.x * share);
        copy.frames[i].y = (float)(copy.frames[i - 1].y + before.y * share);
        copy.frames[i].z =
            (float)(copy.frames[i - 1].z + before.z - 0.08 + (i == frame ? rows[_i].up : 0));
    }
    mend_time(&copy);
    assert_found(verified(&copy), FINDING_VELOCITY_JUMP, rows[_i].is_found, frame);
}
END_TEST

/* Two frames stand still, before or after a step that spans three ticks (lag) or four (a cut). */
START_TEST(a_step_may_make_up_for_the_repeats_beside_it_and_no_more)
{
    struct replay_copy copy = honest();
    const bool is_cut = _i % 2, repeats_first = _i / 2;
    const size_t frame = in_flight(&copy);
    if (is_cut)
        memmove(&copy.frames[frame], &copy.frames[frame + 1],
                (--copy.count - frame) * sizeof *copy.frames);
    copy.header.run_frames = (int32_t)copy.count - 10;
    copy.frames[frame] = copy.frames[frame + 1] =
        copy.frames[repeats_first ? frame - 1 : frame + 2];
    mend_time(&copy);
    assert_found(verified(&copy), FINDING_FRAMES_CUT, is_cut, repeats_first ? frame + 2 : frame);
}
END_TEST

START_TEST(signatures_are_notes_without_recorded_moves)
{
    struct replay_copy copy = honest();
    move_rest(&copy, in_flight(&copy), (struct vec3){0, 5, 0});
    for (size_t i = 0; i < copy.count; i++)
        copy.frames[i].forwardmove = copy.frames[i].sidemove = 0;
    must_find(verified(&copy), FINDING_POSITION_JUMP, SEVERITY_NOTE,
              "does not record the player's moves");
}
END_TEST

/* 0: a map's coordinates. 1: seamless. 2: neither, as after a long cut. */
START_TEST(a_teleport_needs_a_cause)
{
    struct replay_copy copy = honest();
    const size_t frame = in_flight(&copy);
    if (_i != 1)
        remove_frames(&copy, frame, 130);
    if (_i == 0)
        move_rest(&copy, frame,
                  (struct vec3){1234.56F - (double)copy.frames[frame].x,
                                -512 - (double)copy.frames[frame].y, 0});
    else if (_i == 1)
        move_rest(&copy, frame, (struct vec3){2000, 0, 0});
    const struct result *result = verified(&copy);
    ck_assert_uint_eq(result->movement->counts[STEP_TELEPORT], 1);
    assert_found(result, FINDING_TELEPORT_UNEXPLAINED, _i == 2, frame);
}
END_TEST

START_TEST(a_head_bump_is_no_cut)
{
    struct replay_copy copy = honest();
    const struct movement_rules rules = bhop_rules(0.01F, 800);
    struct player_state player = player_standing_at(0.1234567F, 0);
    /* A standing jump meets a ceiling halfway through the step that would rise by 0.14. */
    for (size_t i = 0; i < copy.count; i++) {
        const float ceiling =
            player.velocity.z > 0 && player.velocity.z < 20 ? player.origin.z + 0.07F : INFINITY;
        copy.frames[i] =
            movement_tick(&player, (struct user_command){.buttons = BUTTON_JUMP}, &rules);
        if (player.origin.z > ceiling) {
            copy.frames[i].z = player.origin.z = ceiling;
            player.velocity.z = -4;
        }
    }
    const struct result *result = verified(&copy);
    ck_assert_ptr_null(finding_of(result, FINDING_FRAMES_CUT));
    ck_assert_uint_eq(result->movement->counts[STEP_GAIN], 0);
}
END_TEST

/* The first two steps of a stretch only show what to try, and twenty more are needed. */
START_TEST(a_stretch_under_another_gravity_is_named)
{
    const struct replay_copy plain = honest();
    const size_t frame = in_flight(&plain);
    const struct movement_rules light = bhop_rules(0.01F, 400);
    const struct replay_copy copy =
        played(bhop_rules(0.01F, 800), &light, (struct span){frame, frame + (_i == 0 ? 19 : 24)});
    const struct result *result = verified(&copy);
    if (_i == 0)
        ck_assert_ptr_null(finding_of(result, FINDING_GRAVITY_CHANGED));
    else
        must_find(result, FINDING_GRAVITY_CHANGED, SEVERITY_NOTE, "a gravity of 400, not 800");
    ck_assert_int_eq(result->verdict, VERDICT_UNVERIFIABLE);
}
END_TEST

START_TEST(a_stretch_under_a_time_scale_is_named)
{
    const struct movement_rules scaled = bhop_rules(_i == 0 ? 0.005F : 0.012F, 800);
    const struct replay_copy copy =
        played(bhop_rules(0.01F, 800), &scaled, (struct span){FLIGHT, FLIGHT + 250});
    const struct result *result = verified(&copy);
    must_find(result, FINDING_TIME_SCALE_CHANGED, SEVERITY_NOTE,
              _i == 0 ? "time scale of 0.50" : "time scale of 1.20");
    ck_assert_int_eq(result->verdict, VERDICT_UNVERIFIABLE);
}
END_TEST

/* A hastened stretch is known only at its end, after the cut that lies within it. */
START_TEST(signatures_are_listed_in_order_of_frame)
{
    const struct movement_rules rules = bhop_rules(0.01F, 800);
    const struct movement_rules faster = bhop_rules(0.011F, 800);
    const struct span hastened = {FLIGHT - 150, FLIGHT + 150};
    struct replay_copy copy = played(rules, &faster, hastened);
    for (size_t i = hastened.first; i < hastened.end; i++)
        copy.frames[i].yaw += 40;
    const size_t cut = in_flight(&copy);
    remove_frames(&copy, cut, 3);
    const struct frame_index frames = frame_index_build(
        recording_of(copy.frames, copy.count, 0.01, COLUMN_YAW | COLUMN_MOVES), scenario_arena());
    const struct flight flight = flight_of(&frames, scenario_arena());
    const struct step_request request = {
        .flight = &flight, .span = {1, copy.count}, .rules = {rules, .has_moves = true}};
    const struct signatures found = classify_steps(&request, scenario_arena()).signatures;
    size_t hastes = 0;
    for (size_t i = 0; i < found.count; i++) {
        hastes += found.items[i].kind == SIGNATURE_HASTE && found.items[i].frame < cut;
        ck_assert(i == 0 || found.items[i - 1].frame <= found.items[i].frame);
    }
    ck_assert_uint_eq(hastes, 1);
    ck_assert(has_signature_at(&found, cut));
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_test(tests, signatures_are_listed_in_order_of_frame);
    tcase_add_loop_test(tests, the_servers_variables_are_fitted, 0, 3);
    tcase_add_loop_test(tests, a_shift_shows_from_a_quarter_unit, 0, 2);
    tcase_add_loop_test(tests, a_change_of_velocity_shows_unless_it_is_upwards, 0, 5);
    tcase_add_test(tests, signatures_are_notes_without_recorded_moves);
    tcase_add_loop_test(tests, a_teleport_needs_a_cause, 0, 3);
    tcase_add_test(tests, a_head_bump_is_no_cut);
    tcase_add_loop_test(tests, a_step_may_make_up_for_the_repeats_beside_it_and_no_more, 0, 4);
    tcase_add_loop_test(tests, a_stretch_under_another_gravity_is_named, 0, 2);
    tcase_add_loop_test(tests, a_stretch_under_a_time_scale_is_named, 0, 2);
}
