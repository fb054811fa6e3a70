/* A run is played in one map, perhaps edited, and verified in that map or another. The player is
 * moved by the simulator under test, so these prove the judging; real files prove the movement. */
#include "formats/bsp/read_world.h"
#include "movement/map_judge.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_bsp.h"

#include <string.h>

enum { FRAMES = 900, MAX_BRUSHES = 16 };

#define SPAWN "{ classname info_player_start }"
#define FLOOR                                                                                      \
    {                                                                                              \
        .box = { {-500, -500, -16}, {9000, 500, 0} }                                               \
    }

struct scene {
    const char *entities;
    struct planned_brush brushes[MAX_BRUSHES]; /* up to the first of no width */
    struct planned_terrain terrain;            /* if it has a size */
    struct box prop;                           /* if it has a width */
};

static const struct scene plain = {SPAWN, .brushes = {FLOOR}};
static struct world world;

static void tear_down(void)
{
    world_free(&world);
}

static void load(const struct scene *scene)
{
    struct map_plan plan = {scene->entities,
                            scene->brushes,
                            &scene->terrain,
                            &scene->prop,
                            .terrain_count = scene->terrain.size > 0,
                            .prop_count = scene->prop.min.x < scene->prop.max.x};
    while (scene->brushes[plan.brush_count].box.min.x < scene->brushes[plan.brush_count].box.max.x)
        plan.brush_count++;
    struct buffer bytes = {0};
    struct error err = {0};
    write_map(&bytes, &plan);
    world_free(&world);
    world.file = "m.bsp";
    struct stream *stream = stream_over(bytes.bytes, bytes.size);
    ck_assert_msg(world_read(stream, &world, &err), "%s", err.message);
    stream_close(stream);
    buffer_free(&bytes);
}

static struct sweep sweep_world(void *sweeper, const struct box_move *move)
{
    return sweep_box(sweeper, move);
}

/* What something other than the keys does to the player, once, on first passing x = `at`. */
struct happening {
    float at;
    struct vec3f boost, destination; /* the latter if it is not zero */
    float grip;                      /* scales friction and acceleration from then on, if not 0 */
    float gravity;                   /* from then on, if not 0 */
    size_t frame;                    /* set by `play`: the first whose step shows it */
};

static void happen(struct happening *event, size_t frame, struct player_state *state,
                   struct movement_rules *rules)
{
    if (event->at == 0 || event->frame > 0 || state->origin.x < event->at)
        return;
    const bool teleports = vec3f_length(event->destination) > 0;
    event->frame = frame + !teleports;
    state->origin = teleports ? event->destination : state->origin;
    state->velocity = vec3f_add(state->velocity, event->boost);
    rules->vars.friction *= event->grip > 0 ? event->grip : 1;
    rules->vars.acceleration *= event->grip > 0 ? event->grip : 1;
    rules->vars.gravity = event->gravity > 0 ? event->gravity : rules->vars.gravity;
}

/* Runs along x at 260 units per second, and from frame 60 hops if `hops`: about 195 units each. */
static struct replay_copy play(const struct scene *scene, bool hops, struct happening *event)
{
    load(scene);
    const struct game_info *game = game_info(GAME_CSS);
    struct movement_rules rules = {game->vars, game->hull, 0.01F, 0};
    struct sweeper sweeper = {.solids = &world.solids};
    struct player_state state = {
        .origin = {0, 0, 0.03125F}, .surface_friction = 1, .on_ground = true};
    struct frame *frames = arena_new(scenario_arena(), FRAMES, sizeof *frames);
    for (size_t i = 0; i < FRAMES; i++) {
        const struct user_command command = {.yaw = 2,
                                             .forwardmove = 400,
                                             .buttons = BUTTON_FORWARD |
                                                        (hops && i >= 60 ? BUTTON_JUMP : 0U)};
        player_move(&state, &command, &rules, &(struct tracer){sweep_world, &sweeper});
        if (event)
            happen(event, i, &state, &rules);
        frames[i] = (struct frame){state.origin.x,           state.origin.y,
                                   state.origin.z,           .yaw = command.yaw,
                                   .forwardmove = 400,       .buttons = command.buttons,
                                   .flags = state.on_ground, .movetype = MOVETYPE_WALK};
    }
    sweeper_free(&sweeper);
    return (struct replay_copy){{.version = 9,
                                 .map = "m",
                                 .pre_frames = 10,
                                 .run_frames = FRAMES - 20,
                                 .post_frames = 10,
                                 .time = 8.8F,
                                 .tickrate = 100,
                                 .start_fraction = 0.5F,
                                 .end_fraction = 0.5F},
                                frames,
                                FRAMES};
}

static const struct world *take_world(void *context, const char *map, struct error *err)
{
    (void)map;
    (void)err;
    return context;
}

static void release_world(void *context, const struct world *taken)
{
    ck_assert_ptr_eq(context, taken);
}

static const struct result *verified_in(const struct scene *scene, const struct replay_copy *run)
{
    struct verify_options options = options_with_zones(NULL);
    load(scene);
    options.maps = (struct world_lookup){take_world, release_world, &world};
    return examined(written(run), &options);
}

static size_t count_of(const struct result *result, enum finding_code code, enum severity severity)
{
    size_t count = 0;
    for (size_t i = 0; i < result->findings.count; i++)
        count += result->findings.items[i].code == code &&
                 result->findings.items[i].severity == severity;
    return count;
}

static void assert_no_warning(const struct result *result)
{
    for (size_t i = 0; i < result->findings.count; i++)
        ck_assert_msg(result->findings.items[i].severity == SEVERITY_NOTE, "frame %d: %s",
                      (int)result->findings.items[i].frame, result->findings.items[i].message);
}

static void assert_reproduced(const struct result *result, int64_t but)
{
    assert_no_warning(result);
    ck_assert_int_ge(result->movement->reproduced, FRAMES - 20 - but);
    ck_assert_ptr_null(finding_of(result, FINDING_MAP_DIFFERS));
}

static double rolling(double x, double y)
{
    return 30 * sin(x / 150) + y / 20;
}

static const struct scene courses[] = {
    {SPAWN, .brushes = {FLOOR}},
    /* Stairs, a slope up, a drop, a low ceiling, and a wall to slide along. */
    {SPAWN, .brushes = {FLOOR,
                        {.box = {{200, -500, 0}, {600, 500, 12}}},
                        {.box = {{240, -500, 0}, {600, 500, 24}}},
                        {{{600, -500, 0}, {900, 500, 99}}, .cut = {{-1, 0, 4}, -504}},
                        {.box = {{1200, -500, 90}, {1500, 500, 120}}},
                        {{{1600, -500, 0}, {4000, 500, 300}}, .cut = {{-1, -4, 0}, -2000}}}},
    {SPAWN, .brushes = {FLOOR}, .terrain = {{100, -1024, -20}, 2048, 4, rolling, false}},
};

START_TEST(an_honest_run_is_reproduced_step_for_step)
{
    const struct replay_copy run = play(&courses[_i / 2], _i % 2, NULL);
    ck_assert_float_gt(run.frames[FRAMES - 1].x, _i % 2 ? 1250 : 1650);
    assert_reproduced(verified_in(&courses[_i / 2], &run), 0);
}
END_TEST

#define WALL(x, number)                                                                            \
    {                                                                                              \
        .box = {{x, -500, 0}, {(x) + 8, 500, 500}}, .model = (number)                              \
    }
#define BLOCK(number)                                                                              \
    {                                                                                              \
        .box = {{1000, -500, 0}, {1400, 500, 16}}, .model = (number)                               \
    }

/* The run is played with no wall. */
static const struct {
    struct scene scene;
    enum severity severity;
    const char *words;
} walls[] = {
    {{SPAWN, .brushes = {FLOOR, WALL(1000, 0)}},
     SEVERITY_WARNING,
     "passes into something that is solid"},
    {{NULL, .brushes = {FLOOR, WALL(1000, 0)}}, SEVERITY_WARNING, "passes into"},
    {{"{ classname func_wall model *1 }", .brushes = {FLOOR, WALL(1000, 1)}},
     SEVERITY_WARNING,
     "steps miss"},
    {{"{ classname func_brush model *1 }", .brushes = {FLOOR, WALL(1000, 1)}},
     SEVERITY_WARNING,
     "steps miss"},
    {{SPAWN, {FLOOR, WALL(1000, 0)}, .prop = {{0, -99, 0}, {2000, 99, 99}}},
     SEVERITY_WARNING,
     "steps miss"},
    {{"{ classname func_breakable model *1 }", .brushes = {FLOOR, WALL(1000, 1)}},
     SEVERITY_NOTE,
     "appear or vanish"},
    {{"{ classname func_door model *1 movedir \"-90 0 0\" }", .brushes = {FLOOR, WALL(1000, 1)}},
     SEVERITY_NOTE,
     "a door"},
    {{"{ classname func_door model *1 movedir \"0 90 0\" }", .brushes = {FLOOR, WALL(1000, 1)}},
     SEVERITY_NOTE,
     "a moving brush"},
};

START_TEST(passing_through_a_wall_is_a_warning_unless_it_can_be_out_of_the_way)
{
    const struct replay_copy run = play(&plain, true, NULL);
    const struct result *result = verified_in(&walls[_i].scene, &run);
    ck_assert_uint_eq(count_of(result, FINDING_MAP_MISS, SEVERITY_WARNING),
                      walls[_i].severity == SEVERITY_WARNING);
    bool is_said = false;
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *miss = &result->findings.items[i];
        if (miss->code == FINDING_MAP_MISS && miss->severity == walls[_i].severity) {
            ck_assert_double_eq_tol(miss->position.x, 986, 4);
            is_said |= strstr(miss->message, walls[_i].words) != NULL;
        }
    }
    ck_assert(is_said);
}
END_TEST

/* The run is played with a block that these maps lack, or do not show the shape of. */
static const struct {
    struct scene scene;
    const char *excuse;
} blocks[] = {
    {{SPAWN, .brushes = {FLOOR}}, NULL},
    {{SPAWN, {FLOOR}, .prop = {{990, -99, 0}, {1410, 99, 20}}}, "a prop"},
    {{SPAWN, {FLOOR}, .prop = {{990, 300, 0}, {1410, 400, 20}}}, NULL},
    {{"{ classname prop_dynamic origin \"1200 0 0\" }", .brushes = {FLOOR}}, "a prop"},
    {{"{ classname func_brush model *1 targetname a solidity 0 StartDisabled 1 }",
      .brushes = {FLOOR, BLOCK(1)}},
     "appear"},
    {{"{ classname func_movelinear model *1 origin \"0 0 -16\" movedir \"-90 0 0\" movedistance 16 "
      "}",
      .brushes = {FLOOR, BLOCK(1)}},
     "a door or block"},
    {{"{ classname func_rotating model *1 }", .brushes = {FLOOR, BLOCK(1)}}, "a moving brush"},
};

START_TEST(landing_on_nothing_is_a_warning_unless_something_may_be_there)
{
    const struct replay_copy run =
        play(&(struct scene){SPAWN, .brushes = {FLOOR, BLOCK(0)}}, true, NULL);
    const struct result *result = verified_in(&blocks[_i].scene, &run);
    if (!blocks[_i].excuse) {
        must_find(result, FINDING_MAP_MISS, SEVERITY_WARNING,
                  "the map does not have in that place");
        return;
    }
    assert_no_warning(result);
    must_find(result, FINDING_MAP_MISS, SEVERITY_NOTE, blocks[_i].excuse);
}
END_TEST

#define TRIGGER                                                                                    \
    {                                                                                              \
        .box = {{1000, -500, 0}, {1040, 500, 500}}, .model = 1                                     \
    }
#define BOOSTER(delay)                                                                             \
    "{ classname trigger_multiple model *1 OnEndTouch \"!activator,AddOutput,basevelocity 200 0 "  \
    "0," delay ",-1\" }"

/* The boost comes at x = `at`. A trigger's outputs may take their delay and a second more. */
static const struct {
    const char *entities;
    float at;
    bool is_excused;
} boosts[] = {{BOOSTER("0"), 1060, true},
              {BOOSTER("0"), 1300, true},
              {BOOSTER("0"), 1360, false},
              {BOOSTER("0.5"), 1360, true},
              {BOOSTER("0"), 900, false},
              {"{ classname trigger_push model *1 }", 1060, true},
              {"{ classname trigger_push model *1 }", 1100, false},
              {"{ classname trigger_multiple model *1 }", 1060, false}};

START_TEST(a_boost_is_a_note_only_soon_after_a_booster)
{
    const struct scene scene = {boosts[_i].entities, .brushes = {FLOOR, TRIGGER}};
    struct happening boost = {boosts[_i].at, .boost = {200, 30, 0}};
    const struct replay_copy run = play(&scene, true, &boost);
    const struct result *result = verified_in(&scene, &run);
    const enum severity severity = boosts[_i].is_excused ? SEVERITY_NOTE : SEVERITY_WARNING;
    ck_assert_int_eq(must_find(result, FINDING_MAP_MISS, severity, "")->frame,
                     (int64_t)boost.frame);
    if (boosts[_i].is_excused)
        assert_no_warning(result);
}
END_TEST

START_TEST(a_gravity_trigger_holds_for_the_rest_of_the_run)
{
    const struct scene scene = {"{ classname trigger_gravity model *1 gravity 0.75 }",
                                .brushes = {FLOOR, TRIGGER}};
    struct replay_copy run = play(&scene, true, &(struct happening){990, .gravity = 600});
    assert_reproduced(verified_in(&scene, &run), 0);
}
END_TEST

START_TEST(a_walk_on_glass_is_no_miss)
{
    const struct replay_copy run =
        play(&plain, false, &(struct happening){1900, .boost = {300, 0, 0}, .grip = 0.625F});
    const struct result *result = verified_in(&plain, &run);
    ck_assert_int_eq(result->movement->reproduced, FRAMES - 20 - 1); /* all but the boost */
}
END_TEST

#define TELEPORT(keys)                                                                             \
    "{ classname trigger_teleport model *1 target a " keys                                         \
    " } { targetname a origin \"4000 0 64\" }"

static const struct {
    const char *entities;
    float at;
    struct vec3f destination;
    bool is_explained;
} teleports[] = {
    {TELEPORT(""), 984, {4000, 0, 64}, true},
    {TELEPORT(""), 984, {4000, 0, 65}, true},
    {TELEPORT(""), 984, {4000, 0, 65.25F}, false},
    {TELEPORT(""), 970, {4000, 0, 64}, true},
    {TELEPORT(""), 950, {4000, 0, 64}, false},
    {TELEPORT("") "{ targetname b origin \"5000 0 64\" }", 984, {5000, 0, 64}, false},
    {TELEPORT("landmark b") "{ targetname b origin \"1000 0 0\" }",
     984,
     {3985.123F, 34.567F, 100},
     true},
    {TELEPORT("landmark b") "{ targetname b origin \"1000 0 0\" }",
     984,
     {4185.123F, 34.567F, 100},
     false},
    {TELEPORT("") "{ classname trigger_teleport model *1 origin \"3000 0 0\" target b }"
                  "{ targetname b origin \"5000 0 64\" }",
     984,
     {5000, 0, 64},
     true},
    {"{ classname point_teleport origin \"5000 0 64\" }", 500, {5000, 0, 64}, true},
};

/* Round numbers make a cut pass for a teleport without the map. */
START_TEST(a_teleport_needs_a_trigger_that_leads_there)
{
    const struct scene scene = {teleports[_i].entities, .brushes = {FLOOR, TRIGGER}};
    struct happening teleport = {teleports[_i].at, .destination = teleports[_i].destination};
    const struct replay_copy run = play(&scene, true, &teleport);
    const struct result *result = verified_in(&scene, &run);
    if (teleports[_i].is_explained)
        assert_reproduced(result, 0);
    else
        ck_assert_int_eq(
            must_find(result, FINDING_MAP_MISS, SEVERITY_WARNING, "touches no teleport")->frame,
            (int64_t)teleport.frame);
}
END_TEST

START_TEST(a_map_without_entities_cannot_disprove_a_teleport)
{
    const struct replay_copy run =
        play(&plain, true, &(struct happening){984, .destination = {4000, 0, 64}});
    const struct result *result = verified_in(&(struct scene){NULL, .brushes = {FLOOR}}, &run);
    assert_no_warning(result);
    must_find(result, FINDING_MAP_DIFFERS, SEVERITY_NOTE, "has no entities");
}
END_TEST

static const struct scene three_walls = {
    SPAWN, .brushes = {FLOOR, WALL(400, 0), WALL(800, 0), WALL(1200, 0)}};
static const struct scene four_walls = {
    SPAWN, .brushes = {FLOOR, WALL(400, 0), WALL(800, 0), WALL(1200, 0), WALL(1600, 0)}};

START_TEST(misses_in_more_than_three_places_are_another_build)
{
    const struct replay_copy run = play(&plain, true, NULL);
    const struct result *result = verified_in(&three_walls, &run);
    ck_assert_uint_eq(count_of(result, FINDING_MAP_MISS, SEVERITY_WARNING), 3);
    ck_assert_ptr_null(finding_of(result, FINDING_MAP_DIFFERS));
    result = verified_in(&four_walls, &run);
    must_find(result, FINDING_MAP_DIFFERS, SEVERITY_NOTE, "in 4 places");
    ck_assert_ptr_null(finding_of(result, FINDING_MAP_MISS));
}
END_TEST

START_TEST(a_run_that_misses_from_end_to_end_is_on_another_map)
{
    const struct replay_copy run = play(&plain, false, NULL);
    const struct result *result = verified_in(
        &(struct scene){SPAWN, .brushes = {{.box = {{-500, -500, -16}, {9000, 500, 30}}}}}, &run);
    assert_no_warning(result);
    must_find(result, FINDING_MAP_DIFFERS, SEVERITY_NOTE, "in 1 place,");
}
END_TEST

/* The gain comes on the tick of a jump, where the check without a map has to allow for slopes. */
START_TEST(an_edit_cannot_hide_behind_another_build)
{
    struct replay_copy run = play(&plain, true, NULL);
    size_t jump = 720;
    while (!(run.frames[jump - 1].flags & STATE_GROUND))
        jump++;
    for (size_t i = jump; i < FRAMES; i++)
        run.frames[i].x += 0.03F * (float)(i + 1 - jump);
    const struct verify_options no_map = options_with_zones(NULL);
    assert_no_warning(examined(written(&run), &no_map));
    const struct result *result = verified_in(&four_walls, &run);
    must_find(result, FINDING_MAP_DIFFERS, SEVERITY_NOTE, "another build");
    ck_assert_int_eq(must_find(result, FINDING_MAP_MISS, SEVERITY_WARNING, "0.03 units")->frame,
                     (int64_t)jump);
}
END_TEST

/* A gain on every hop is an edit, and a loss on every hop is a style's limit on speed. */
START_TEST(many_marks_are_warnings_only_if_they_gain)
{
    struct replay_copy run = play(&plain, true, NULL);
    size_t hops = 0;
    float ahead = 0;
    for (size_t i = 100; i < FRAMES; i++) {
        hops += run.frames[i - 1].flags & STATE_GROUND;
        ahead += (_i ? 0.03F : -0.03F) * (float)hops;
        run.frames[i].x += ahead;
    }
    const struct result *result = verified_in(&plain, &run);
    ck_assert_uint_eq(count_of(result, FINDING_MAP_MISS, SEVERITY_WARNING), _i ? hops : 0);
    ck_assert_uint_eq(count_of(result, FINDING_MAP_DIFFERS, SEVERITY_NOTE), _i ? 0 : 1);
}
END_TEST

START_TEST(a_forged_push_flag_is_no_excuse)
{
    struct happening boost = {1000, .boost = {200, 30, 0}};
    struct replay_copy run = play(&plain, true, &boost);
    for (size_t i = boost.frame - 3; i < boost.frame + 3; i++)
        run.frames[i].flags |= FLAG_BASE_VELOCITY;
    must_find(verified_in(&plain, &run), FINDING_MAP_MISS, SEVERITY_WARNING, "");
}
END_TEST

START_TEST(a_dropped_command_is_no_miss)
{
    struct replay_copy run = play(&plain, true, NULL);
    memmove(&run.frames[403], &run.frames[402], (FRAMES - 403) * sizeof *run.frames);
    memmove(&run.frames[403], &run.frames[402], (FRAMES - 403) * sizeof *run.frames);
    const struct result *result = verified_in(&plain, &run);
    assert_reproduced(result, 2);
    ck_assert_ptr_null(finding_of(result, FINDING_MAP_MISS));
}
END_TEST

START_TEST(a_map_too_dense_to_simulate_is_given_up_and_says_so)
{
    const struct replay_copy run = play(&plain, true, NULL);
    for (size_t i = 0; i < (_i ? 100000U : 1000U); i++)
        solids_add_brush(&world.solids, plain.brushes[0].box, NULL, 0, 0);
    box_tree_free(&world.solids.index);
    solids_finish(&world.solids);
    struct verify_options options = options_with_zones(NULL);
    options.maps = (struct world_lookup){take_world, release_world, &world};
    const struct result *result = examined(written(&run), &options);
    assert_no_warning(result);
    const char *skipped = remark_of(&result->skipped, "map");
    ck_assert(_i ? skipped && strstr(skipped, "the limit on work") : !skipped);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, an_honest_run_is_reproduced_step_for_step, 0, 2 * COUNT_OF(courses));
    tcase_add_loop_test(tests, passing_through_a_wall_is_a_warning_unless_it_can_be_out_of_the_way,
                        0, COUNT_OF(walls));
    tcase_add_loop_test(tests, landing_on_nothing_is_a_warning_unless_something_may_be_there, 0,
                        COUNT_OF(blocks));
    tcase_add_loop_test(tests, a_boost_is_a_note_only_soon_after_a_booster, 0, COUNT_OF(boosts));
    tcase_add_test(tests, a_gravity_trigger_holds_for_the_rest_of_the_run);
    tcase_add_loop_test(tests, a_teleport_needs_a_trigger_that_leads_there, 0, COUNT_OF(teleports));
    tcase_add_test(tests, a_map_without_entities_cannot_disprove_a_teleport);
    tcase_add_test(tests, misses_in_more_than_three_places_are_another_build);
    tcase_add_test(tests, a_run_that_misses_from_end_to_end_is_on_another_map);
    tcase_add_test(tests, an_edit_cannot_hide_behind_another_build);
    tcase_add_loop_test(tests, many_marks_are_warnings_only_if_they_gain, 0, 2);
    tcase_add_test(tests, a_walk_on_glass_is_no_miss);
    tcase_add_test(tests, a_forged_push_flag_is_no_excuse);
    tcase_add_test(tests, a_dropped_command_is_no_miss);
    tcase_add_loop_test(tests, a_map_too_dense_to_simulate_is_given_up_and_says_so, 0, 2);
}
