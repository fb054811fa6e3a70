/* Runs found and timed from frames and zones. */
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "timing/no_run.h"

#include <string.h>

#define BOX(kind, x0, y0, z0, x1, y1, z1)                                                          \
    {                                                                                              \
        .type = (kind), .box = { {x0, y0, z0}, {x1, y1, z1} }                                      \
    }
#define GATE(kind, from, to) BOX(kind, from, -256, 0, to, 256, 128)
#define WORKED_ZONES GATE(ZONE_START, -512, 0), GATE(ZONE_END, 1000, 1200)

enum { WORKED_FRAMES = 451 };
static const double exactly = 1e-9;
static const struct zone worked_zones[] = {WORKED_ZONES};

static struct frame *worked_frames(void)
{
    return walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, WORKED_FRAMES);
}

static struct timing_request request_for(const struct course *course, const char *rules)
{
    const struct rule_set *set = rule_set_named(rules);
    return (struct timing_request){.course = course,
                                   .rules = set,
                                   .settings = {{GAME_CSS, TRIGGER_EDGE, (uint8_t)set->start}}};
}

struct timed {
    struct track_zones zones;
    struct runs runs;
};

static struct timed time_all(const struct recording *rec, struct timing_request request)
{
    struct arena *arena = scenario_arena();
    const struct frame_index frames = frame_index_build(rec, arena);
    struct timed timed;
    struct error err = {0};
    ck_assert_msg(track_zones_build(&timed.zones, arena_copy(arena, &frames, 1, sizeof frames),
                                    &request, arena, &err),
                  "%s", err.message);
    timed.runs = find_runs(&timed.zones, arena);
    return timed;
}

static struct run only_run(const struct recording *rec, struct timing_request request)
{
    const struct runs runs = time_all(rec, request).runs;
    ck_assert_uint_eq(runs.count, 1);
    return runs.items[0];
}

static struct run on_worked_zones(const struct frame *frames, size_t count, uint32_t columns,
                                  const char *rules)
{
    return only_run(recording_of(frames, count, 0.01, columns),
                    request_for(course_of(worked_zones, 2), rules));
}

static const struct worked_row {
    const char *rules;
    uint8_t trigger;
    size_t start_frame, end_frame;
    double time, exact_time, tick_time;
} worked_rows[] = {
    {"corners", TRIGGER_EDGE, 16, 404, 3.872, 3.872, 3.87},
    {"hull", TRIGGER_EDGE, 16, 404, 3.872, 3.872, 3.87},
    {"ticks", TRIGGER_EDGE, 16, 404, 3.87, 3.872, 3.87},
    {"momentum", TRIGGER_EDGE, 16, 404, 3.87, 3.872, 3.87},
    {"momentum-2018", TRIGGER_EDGE, 16, 404, 3.861875, 3.872, 3.87},
    {"bhoptimer", TRIGGER_EDGE, 16, 404, 3.88175, 3.872, 3.87},
    {"bhoptimer-surf", TRIGGER_EDGE, 16, 404, 3.88175, 3.872, 3.87},
    {"bhoptimer-2021", TRIGGER_EDGE, 16, 404, 3.89175, 3.872, 3.87},
    {"bhoptimer-legacy", TRIGGER_EDGE, 16, 404, 3.88, 3.872, 3.87},
    {"corners", TRIGGER_CENTER, 9, 410, 4, 4, 4},
    {"bhoptimer", TRIGGER_CENTER, 9, 410, 4.00975, 4, 4},
};

START_TEST(the_worked_case)
{
    const struct worked_row *row = &worked_rows[_i];
    struct timing_request request = request_for(course_of(worked_zones, 2), row->rules);
    request.settings.value[SETTING_TRIGGER] = row->trigger;
    const struct run run = only_run(recording_of(worked_frames(), WORKED_FRAMES, 0.01, 0), request);
    ck_assert_uint_eq(run.start.frame, row->start_frame);
    ck_assert_uint_eq(run.end.frame, row->end_frame);
    ck_assert_double_eq_tol(run.time, row->time, exactly);
    ck_assert_double_eq_tol(run.exact_time, row->exact_time, exactly);
    ck_assert_double_eq_tol(run.tick_time, row->tick_time, exactly);
    ck_assert_double_eq(run.uncertainty, 0);
}
END_TEST

START_TEST(a_straight_run_takes_the_same_time_at_every_rate_and_phase)
{
    uint64_t seed = (uint64_t)_i;
    const double interval = 1 / random_between(&seed, 20, 300);
    const double speed = random_between(&seed, 200, 3000);
    const struct vec3 from = {random_between(&seed, -100, -50), 0, 0};
    const size_t count = (size_t)(1300 / speed / interval) + 2;
    const struct run run = only_run(
        recording_of(walk(from, (struct vec3){speed * interval, 0, 0}, count), count, interval, 0),
        request_for(course_of(worked_zones, 2), "corners"));
    ck_assert_double_eq_tol(run.exact_time, (1000 - 32) / speed, 1e-6);
}
END_TEST

static struct vec3 transformed(struct vec3 p, uint32_t how)
{
    if (how & 1)
        p.x = -p.x;
    if (how & 2)
        p = (struct vec3){-p.y, p.x, p.z};
    return how & 4 ? vec3_add(p, (struct vec3){4096, -2048, 512}) : p;
}

static struct run transformed_run(uint32_t how)
{
    const struct vec3 tips[] = {{700, 90, 0}, {1100, -300, 0}, {1100, 500, 0}};
    struct point2 points[3];
    for (size_t i = 0; i < 3; i++)
        points[i] = (struct point2){transformed(tips[i], how).x, transformed(tips[i], how).y};
    const struct zone zones[] = {{.type = ZONE_START,
                                  .box = {transformed((struct vec3){-512, -256, 0}, how),
                                          transformed((struct vec3){0, 256, 128}, how)}},
                                 {.type = ZONE_END,
                                  .shape = SHAPE_POLYGON,
                                  .points = points,
                                  .point_count = 3,
                                  .bottom = transformed(tips[0], how).z,
                                  .height = 128}};
    const struct frame *frames = walk(transformed((struct vec3){-25, 0, 0}, how),
                                      transformed((struct vec3){2.75, 0.75, 0}, how & 3), 400);
    return only_run(recording_of(frames, 400, 0.01, 0),
                    request_for(course_of(zones, 2), "bhoptimer"));
}

START_TEST(moving_mirroring_and_turning_change_nothing)
{
    const struct run plain = transformed_run(0);
    const struct run other = transformed_run((uint32_t)_i);
    ck_assert_uint_eq(other.end.frame, plain.end.frame);
    ck_assert_double_eq_tol(other.time, plain.time, exactly);
    ck_assert_double_eq_tol(other.exact_time, plain.exact_time, exactly);
}
END_TEST

START_TEST(a_box_a_polygon_and_planes_agree)
{
    static const struct point2 points[] = {{-512, -256}, {-512, 256}, {0, 256}, {0, -256}};
    static const struct plane planes[] = {{{2, 0, 0}, 2400}, {{-1, 0, 0}, -1000}, {{0, 1, 0}, 256},
                                          {{0, -1, 0}, 256}, {{0, 0, 1}, 128},    {{0, 0, -1}, 0}};
    const struct zone zones[] = {
        {.type = ZONE_START,
         .shape = SHAPE_POLYGON,
         .points = points,
         .point_count = 4,
         .height = 128},
        {.type = ZONE_END, .shape = SHAPE_PLANES, .planes = planes, .plane_count = 6}};
    const struct worked_row *row = &worked_rows[_i];
    const struct run run = only_run(recording_of(worked_frames(), WORKED_FRAMES, 0.01, 0),
                                    request_for(course_of(zones, 2), row->rules));
    ck_assert_uint_eq(run.start.frame, row->start_frame);
    ck_assert_double_eq_tol(run.time, row->time, exactly);
    ck_assert_double_eq_tol(run.exact_time, row->exact_time, exactly);
}
END_TEST

static struct run against_end(struct zone end)
{
    const struct zone zones[] = {worked_zones[0], end};
    return only_run(recording_of(worked_frames(), WORKED_FRAMES, 0.01, 0),
                    request_for(course_of(zones, 2), "corners"));
}

START_TEST(a_narrow_post_passes_between_the_rays)
{
    const struct run run = against_end((struct zone)BOX(ZONE_END, 1000, -4, 0, 1008, 4, 128));
    ck_assert(run.end.no_corner_hits);
    ck_assert(isnan(run.end.corner.x));
    ck_assert_double_eq_tol(run.exact_time, 3.872, exactly);
}
END_TEST

START_TEST(a_polygon_tip_meets_the_hull_before_its_corners)
{
    /* The sides recede by one unit over the hull's half width. */
    static const struct point2 points[] = {{1000, 0}, {1016, -256}, {1016, 256}};
    const struct run run = against_end((struct zone){.type = ZONE_END,
                                                     .shape = SHAPE_POLYGON,
                                                     .points = points,
                                                     .point_count = 3,
                                                     .height = 128});
    ck_assert(!run.end.no_corner_hits);
    ck_assert_double_eq_tol(run.end.corner_miss_seconds, 1.0 / 250, 1e-8);
    ck_assert_double_eq_tol(run.exact_time, 3.876, 1e-8);
}
END_TEST

START_TEST(the_notch_of_a_concave_polygon_is_outside_it)
{
    static const struct point2 points[] = {{900, -200}, {1200, -200}, {1200, 200}, {900, 200},
                                           {900, 50},   {1000, 50},   {1000, -50}, {900, -50}};
    const struct run run = against_end((struct zone){.type = ZONE_END,
                                                     .shape = SHAPE_POLYGON,
                                                     .points = points,
                                                     .point_count = 8,
                                                     .height = 128});
    ck_assert_double_eq_tol(run.exact_time, 3.872, exactly);
}
END_TEST

START_TEST(a_ducked_hull_passes_under_a_zone_and_a_recorded_one_beats_the_table)
{
    const struct zone zones[] = {WORKED_ZONES, BOX(ZONE_END, 500, -256, 50, 600, 256, 128)};
    struct frame *frames = worked_frames();
    for (size_t i = 0; i < WORKED_FRAMES; i++) {
        frames[i].flags |= _i > 0 ? STATE_DUCKED : 0;
        frames[i].hull_height = 50;
    }
    const size_t end_frames[] = {204, 404, 204};
    const struct run run =
        only_run(recording_of(frames, WORKED_FRAMES, 0.01, _i == 2 ? COLUMN_HULL : 0),
                 request_for(course_of(zones, 3), "corners"));
    ck_assert_uint_eq(run.end.frame, end_frames[_i]);
}
END_TEST

/* Jumps on frame 10, and is on the ground again from frame 40 for `contact` frames. */
static struct frame *hops_in_the_start(size_t contact)
{
    struct frame *frames = walk((struct vec3){-400, 0, 0}, (struct vec3){2.5, 0, 0}, 600);
    for (size_t i = 11; i < 300; i++)
        frames[i].flags = i >= 40 && i < 40 + contact ? STATE_GROUND : 0;
    return frames;
}

START_TEST(each_start_rule_picks_its_frame)
{
    ck_assert_uint_eq(on_worked_zones(hops_in_the_start(5), 600, 0, "corners").start.frame, 166);
    ck_assert_uint_eq(on_worked_zones(hops_in_the_start(5), 600, 0, "bhoptimer-legacy").start.frame,
                      44);
    ck_assert_uint_eq(on_worked_zones(hops_in_the_start(50), 600, 0, "bhoptimer").start.frame, 10);
    ck_assert_uint_eq(on_worked_zones(hops_in_the_start(51), 600, 0, "bhoptimer").start.frame, 90);

    struct frame *pauses = hops_in_the_start(5);
    pauses[42].x = pauses[41].x + 0.5F;
    const struct run run = on_worked_zones(pauses, 600, 0, "bhoptimer");
    ck_assert_uint_eq(run.start.frame, 44);
    ck_assert_int_eq(run.start.by, BY_JUMP);
    ck_assert_double_eq_tol(run.exact_time, (553.6 - 44) * 0.01, exactly);
    ck_assert_double_eq_tol(run.time, (553.5875 - 44) * 0.01, exactly);
}
END_TEST

START_TEST(nothing_is_traced_across_a_teleport)
{
    struct frame *frames = worked_frames();
    for (size_t i = 300; i < WORKED_FRAMES; i++)
        frames[i].x += 1000;
    const struct timed over = time_all(recording_of(frames, WORKED_FRAMES, 0.01, 0),
                                       request_for(course_of(worked_zones, 2), "corners"));
    ck_assert_uint_eq(over.runs.count, 0);
    ck_assert_ptr_nonnull(strstr(why_no_run(&over.zones, &over.runs, scenario_arena()),
                                 "on frame 299, 260.5 units away"));

    frames = worked_frames();
    frames[17].teleport = true;
    frames[300].x = 1100;
    const struct run run = on_worked_zones(frames, 301, 0, "corners");
    ck_assert_int_eq(run.start.by, BY_TELEPORT);
    ck_assert_int_eq(run.end.by, BY_TELEPORT);
    ck_assert_double_eq_tol(run.exact_time, (300 - 17) * 0.01, exactly);
}
END_TEST

START_TEST(a_recording_holds_many_runs_and_a_stop_zone_cancels_one)
{
    const struct zone zones[] = {WORKED_ZONES, BOX(ZONE_STOP, 500, 100, 0, 600, 200, 128)};
    const size_t count = (size_t)3 * WORKED_FRAMES;
    struct frame *frames = arena_new(scenario_arena(), count, sizeof *frames);
    for (size_t lap = 0; lap < 3; lap++)
        memcpy(frames + lap * WORKED_FRAMES,
               walk((struct vec3){-24, lap == 1 ? 150 : 0, 0}, (struct vec3){2.5, 0, 0},
                    WORKED_FRAMES),
               WORKED_FRAMES * sizeof *frames);
    const struct runs runs =
        time_all(recording_of(frames, count, 0.01, 0), request_for(course_of(zones, 3), "corners"))
            .runs;
    ck_assert_uint_eq(runs.count, 3);
    ck_assert_uint_eq(runs.items[0].stop_frame, 0);
    ck_assert_uint_eq(runs.items[1].stop_frame, WORKED_FRAMES + 204);
    ck_assert_uint_eq(runs.items[2].start.frame, 2 * WORKED_FRAMES + 16);
    ck_assert_double_eq_tol(runs.items[2].time, 3.872, exactly);
}
END_TEST

START_TEST(splits_and_stages)
{
    struct zone zones[] = {WORKED_ZONES, GATE(ZONE_STAGE, 500, 600),
                           GATE(ZONE_CHECKPOINT, 250, 250),
                           BOX(ZONE_CHECKPOINT, 700, 100, 0, 710, 200, 128)};
    zones[2].number = 2;
    zones[3].number = 1;
    zones[3].track = EVERY_TRACK;
    zones[4].number = 2;
    const struct recording *rec = recording_of(worked_frames(), WORKED_FRAMES, 0.01, 0);
    struct timing_request request = request_for(course_of(zones, 5), "corners");
    const struct timed timed = time_all(rec, request);
    const struct splits splits = find_splits(&timed.zones, timed.runs.items, scenario_arena());
    ck_assert_uint_eq(splits.reached.count, 2);
    ck_assert_int_eq(splits.reached.items[0].type, ZONE_CHECKPOINT);
    ck_assert_double_eq_tol(splits.reached.items[0].time, (250 - 32) / 250.0, exactly);
    ck_assert_double_eq_tol(splits.reached.items[1].time, (500 - 32) / 250.0, exactly);
    ck_assert_uint_eq(splits.skipped.count, 1);
    request.stage = 1;
    ck_assert_double_eq_tol(only_run(rec, request).time, (500 - 32) / 250.0, exactly);
    request.stage = 2;
    ck_assert_double_eq_tol(only_run(rec, request).time, (400 - 32) / 250.0, exactly);
}
END_TEST

START_TEST(gaps_are_interpolated_within_the_stated_uncertainty)
{
    /* A runner who speeds up, so that interpolating is not exact, into a flat end zone. */
    uint64_t seed = (uint64_t)_i;
    const struct zone zones[] = {worked_zones[0], GATE(ZONE_END, 1000, 1000)};
    struct frame *all = worked_frames();
    struct frame *sparse = worked_frames();
    size_t count = 0;
    for (size_t i = 0; i < 120; i++)
        all[i].x = -30 + 0.11F * (float)(i * i);
    for (size_t i = 0; i < 120; i += 2 + random_below(&seed, 4))
        sparse[count++] = all[i];
    const struct timing_request request =
        request_for(course_of(zones, 2), _i % 2 ? "corners" : "bhoptimer");
    const struct run truth = only_run(recording_of(all, 120, 0.01, 0), request);
    const struct run run = only_run(recording_of(sparse, count, 0.01, COLUMN_TICK), request);
    ck_assert_double_ge(run.uncertainty, 0.02);
    ck_assert_double_le(run.uncertainty, 0.1);
    ck_assert_double_le(fabs(run.time - truth.time), 0.002);
}
END_TEST

START_TEST(the_zones_precision_adds_to_the_uncertainty)
{
    struct course course = *course_of(worked_zones, 2);
    course.precision = 0.05;
    const struct recording *rec = recording_of(worked_frames(), WORKED_FRAMES, 0.01, 0);
    ck_assert_double_eq_tol(only_run(rec, request_for(&course, "corners")).uncertainty,
                            2 * 0.05 / 250, exactly);
    /* Frame 16 just meets the start zone, so a whole tick may go either way. */
    ck_assert_double_eq_tol(only_run(rec, request_for(&course, "ticks")).uncertainty, 0.0102,
                            exactly);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, the_worked_case, 0, COUNT_OF(worked_rows));
    tcase_add_loop_test(tests, a_straight_run_takes_the_same_time_at_every_rate_and_phase, 0, 40);
    tcase_add_loop_test(tests, moving_mirroring_and_turning_change_nothing, 1, 8);
    tcase_add_loop_test(tests, a_box_a_polygon_and_planes_agree, 0, 9);
    tcase_add_test(tests, a_narrow_post_passes_between_the_rays);
    tcase_add_test(tests, a_polygon_tip_meets_the_hull_before_its_corners);
    tcase_add_test(tests, the_notch_of_a_concave_polygon_is_outside_it);
    tcase_add_loop_test(tests, a_ducked_hull_passes_under_a_zone_and_a_recorded_one_beats_the_table,
                        0, 3);
    tcase_add_test(tests, each_start_rule_picks_its_frame);
    tcase_add_test(tests, nothing_is_traced_across_a_teleport);
    tcase_add_test(tests, a_recording_holds_many_runs_and_a_stop_zone_cancels_one);
    tcase_add_test(tests, splits_and_stages);
    tcase_add_loop_test(tests, gaps_are_interpolated_within_the_stated_uncertainty, 0, 20);
    tcase_add_test(tests, the_zones_precision_adds_to_the_uncertainty);
}
