/* Volumes and traces, against slower methods that share no code with them. */
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <string.h>

static const struct hull player = {16, 62};

static struct vec3 random_point(uint64_t *seed, double range)
{
    const double x = random_between(seed, -range, range);
    const double y = random_between(seed, -range, range);
    return (struct vec3){x, y, random_between(seed, -range, range)};
}

static struct volume volume_of(const struct plane *planes, size_t count)
{
    struct volumes volumes = {0};
    struct error err = {0};
    ck_assert_msg(volumes_of_planes(planes, count, scenario_arena(), &volumes, &err), "%s",
                  err.message);
    return volumes.items[0];
}

static struct volume tetrahedron(const struct vec3 tips[4])
{
    struct plane planes[4];
    for (size_t i = 0; i < 4; i++) {
        const struct vec3 base = tips[(i + 1) % 4];
        struct vec3 normal =
            vec3_cross(vec3_sub(tips[(i + 2) % 4], base), vec3_sub(tips[(i + 3) % 4], base));
        if (vec3_dot(normal, vec3_sub(tips[i], base)) > 0)
            normal = vec3_scale(normal, -1);
        planes[i] = (struct plane){normal, vec3_dot(normal, base)};
    }
    return volume_of(planes, 4);
}

static bool separates(struct vec3 axis, const struct vec3 tips[4], struct vec3 position)
{
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 + HULL_CORNERS; i++) {
        const double along =
            vec3_dot(axis, i < 4 ? tips[i] : vec3_add(position, hull_corner(player, i - 4)));
        low[i >= 4] = lesser(low[i >= 4], along);
        high[i >= 4] = greater(high[i >= 4], along);
    }
    return high[0] < low[1] || high[1] < low[0];
}

/* The separating axis theorem, over the cross product of every two edge directions. */
static bool overlaps(const struct vec3 tips[4], struct vec3 position)
{
    struct vec3 edges[9] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0, count = 3; i < 4; i++)
        for (size_t k = i + 1; k < 4; k++)
            edges[count++] = vec3_sub(tips[k], tips[i]);
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (size_t k = i + 1; k < COUNT_OF(edges); k++)
            if (separates(vec3_cross(edges[i], edges[k]), tips, position))
                return false;
    return true;
}

START_TEST(the_sweep_agrees_with_bisection_on_the_overlap_test)
{
    uint64_t seed = (uint64_t)_i;
    struct vec3 tips[4];
    for (size_t i = 0; i < 4; i++)
        tips[i] = random_point(&seed, 100);
    const struct volume volume = tetrahedron(tips);
    size_t sweeps = 0;
    for (size_t round = 0; round < 400; round++) {
        const struct vec3 from = random_point(&seed, 200);
        const struct vec3 to = random_point(&seed, 80);
        ck_assert(hull_touches(&volume, player, to) == overlaps(tips, to));
        if (overlaps(tips, from) || !overlaps(tips, to))
            continue;
        double outside = 0;
        for (double step = 0.5; step > 1e-9; step /= 2) // NOLINT(*-flp30-c,*FloatLoopCounter)
            outside += overlaps(tips, vec3_between(from, to, outside + step)) ? 0 : step;
        struct hit hit;
        ck_assert(trace_hull(&volume, player, from, to, 0, &hit));
        ck_assert_double_eq_tol(hit.fraction, outside, 1e-5);
        sweeps++;
    }
    ck_assert_uint_gt(sweeps, 5);
}
END_TEST

static bool polygon_holds(const struct point2 *points, size_t count, struct vec3 p)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const struct point2 a = points[i];
        const struct point2 b = points[(i + 1) % count];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

START_TEST(a_concave_polygon_is_covered_exactly_by_its_pieces)
{
    uint64_t seed = (uint64_t)_i;
    struct point2 points[64];
    const size_t count = 5 + random_below(&seed, 60);
    for (size_t i = 0; i < count; i++) {
        const double angle = (_i % 2 ? 2 : -2) * M_PI * (double)i / (double)count;
        const double radius = random_between(&seed, 100, 400);
        points[i] = (struct point2){rint(radius * cos(angle)), rint(radius * sin(angle))};
    }
    struct volumes brushes = {0};
    struct error err = {0};
    ck_assert_msg(volumes_of_polygon(points, count, 500, -1000, scenario_arena(), &brushes, &err),
                  "%s", err.message);
    for (size_t round = 0; round < 300; round++) {
        const struct vec3 p = random_point(&seed, 400);
        size_t holders = 0;
        for (size_t i = 0; i < brushes.count; i++)
            holders += hull_touches(&brushes.items[i], (struct hull){0, 0}, p);
        ck_assert_uint_eq(holders, polygon_holds(points, count, p));
    }
}
END_TEST

static void assert_refused(struct zone zone, const char *words)
{
    struct course course = {0};
    struct error err = {0};
    ck_assert(!course_add_zone(&course, &zone, scenario_arena(), &err));
    ck_assert_msg(strstr(err.message, words) != NULL, "%s", err.message);
}

START_TEST(impossible_shapes_are_refused)
{
    static const struct point2 bow[] = {{0, 0}, {10, 10}, {10, 0}, {0, 10}};
    static const struct point2 line[] = {{0, 0}, {5, 5}, {10, 10}};
    static const struct plane planes[] = {{{1, 0, 0}, 1},  {{-1, 0, 0}, 1}, {{0, 1, 0}, 1},
                                          {{0, -1, 0}, 1}, {{0, 0, 1}, 1},  {{0, 0, -1}, -2},
                                          {{0, 0, 0}, 1}};
    assert_refused((struct zone){.shape = SHAPE_POLYGON, .points = bow, .point_count = 4},
                   "crosses itself");
    assert_refused((struct zone){.shape = SHAPE_POLYGON, .points = line, .point_count = 3},
                   "no area");
    assert_refused((struct zone){.shape = SHAPE_PLANES, .planes = planes, .plane_count = 3},
                   "at least 4");
    assert_refused((struct zone){.shape = SHAPE_PLANES, .planes = planes, .plane_count = 5},
                   "open");
    assert_refused((struct zone){.shape = SHAPE_PLANES, .planes = planes, .plane_count = 6},
                   "no point");
    assert_refused((struct zone){.shape = SHAPE_PLANES, .planes = planes, .plane_count = 7},
                   "plane 7");
}
END_TEST

static const char *fault_between(struct zone start, struct zone end)
{
    end.type = ZONE_END;
    const struct zone zones[] = {start, end, {.box = {{-900, 0, 0}, {-800, 9, 9}}}};
    return course_of(zones, COUNT_OF(zones))->tracks.items->fault;
}

START_TEST(a_start_and_an_end_may_share_a_face_but_not_overlap)
{
    static const struct point2 lower[] = {{0, 0}, {100, 0}, {100, 100}};
    static const struct point2 upper[] = {{0, 0}, {100, 100}, {0, 100}};
    const struct zone triangle = {
        .shape = SHAPE_POLYGON, .points = lower, .point_count = 3, .height = 50};
    struct zone other = triangle;
    other.points = upper;
    const struct zone box = {.box = {{0, 0, 0}, {100, 100, 50}}};
    ck_assert_ptr_null(fault_between(triangle, other));
    ck_assert_ptr_null(fault_between(box, (struct zone){.box = {{100, 0, 0}, {200, 100, 50}}}));
    ck_assert_ptr_nonnull(fault_between(box, triangle));
    ck_assert_ptr_nonnull(fault_between(box, (struct zone){.box = {{99, 0, 0}, {200, 100, 50}}}));
    ck_assert_ptr_nonnull(fault_between(box, (struct zone){.box = {{0, 0, 20}, {100, 100, 20}}}));
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, the_sweep_agrees_with_bisection_on_the_overlap_test, 0, 25);
    tcase_add_loop_test(tests, a_concave_polygon_is_covered_exactly_by_its_pieces, 0, 25);
    tcase_add_test(tests, impossible_shapes_are_refused);
    tcase_add_test(tests, a_start_and_an_end_may_share_a_face_but_not_overlap);
}
