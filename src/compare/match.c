/* Dynamic time warping, coarse to fine: every pairing is tried on a few of the points, and each
 * finer level looks only near the path of the level before. */
#include "compare/match.h"

#include <stdint.h>

enum { COARSEST_POINTS = 2048, RADIUS = 8 };
enum move { MOVE_BOTH, MOVE_A, MOVE_B };

/* The points of b, from `first` to `last`, that go with one point of a. */
struct band {
    size_t first, last;
};

/* Every `stride`th point of each trail. */
struct level {
    struct trail a, b;
    size_t stride, rows, columns;
    struct band *bands;
};

static struct level level_of(struct trail a, struct trail b, size_t stride, struct arena *arena)
{
    const size_t rows = (a.count - 1) / stride + 1;
    return (struct level){a,
                          b,
                          stride,
                          rows,
                          (b.count - 1) / stride + 1,
                          arena_new(arena, rows, sizeof(struct band))};
}

/* The root keeps a detour, which is far from everything, from pulling at the rest. */
static double cost_of(const struct level *level, size_t row, size_t column)
{
    return sqrt(vec3_length(
        vec3_sub(level->a.points[row * level->stride], level->b.points[column * level->stride])));
}

static double total_at(const double *totals, struct band band, size_t column)
{
    return column >= band.first && column <= band.last ? totals[column] : INFINITY;
}

static void fill_row(const struct level *level, size_t row, const double *above, double *totals,
                     uint8_t *moves)
{
    const struct band band = level->bands[row];
    const struct band before = row > 0 ? level->bands[row - 1] : (struct band){1, 0};
    for (size_t column = band.first; column <= band.last; column++) {
        const double cost = cost_of(level, row, column);
        /* A move along both counts twice, so that every path has the same weight. */
        const double options[] = {
            column > 0 ? total_at(above, before, column - 1) + cost : INFINITY,
            total_at(above, before, column), column > band.first ? totals[column - 1] : INFINITY};
        enum move best = options[MOVE_A] < options[MOVE_BOTH] ? MOVE_A : MOVE_BOTH;
        best = options[MOVE_B] < options[best] ? MOVE_B : best;
        totals[column] = row + column == 0 ? 0 : options[best] + cost;
        moves[column - band.first] = (uint8_t)best;
    }
}

/* Narrows the bands to the cheapest path through them. */
static void warp(struct level *level)
{
    struct arena arena = {0};
    size_t *starts = arena_new(&arena, level->rows + 1, sizeof *starts);
    for (size_t row = 0; row < level->rows; row++)
        starts[row + 1] = starts[row] + level->bands[row].last - level->bands[row].first + 1;
    uint8_t *moves = arena_new(&arena, starts[level->rows], 1);
    double *totals[] = {arena_new(&arena, level->columns, sizeof(double)),
                        arena_new(&arena, level->columns, sizeof(double))};
    for (size_t row = 0; row < level->rows; row++)
        fill_row(level, row, totals[(row + 1) % 2], totals[row % 2], moves + starts[row]);
    size_t column = level->columns - 1;
    for (size_t row = level->rows; row-- > 0;) {
        const uint8_t *row_moves = moves + starts[row];
        const size_t first = level->bands[row].first;
        const size_t last = column;
        while (row_moves[column - first] == MOVE_B)
            column--;
        level->bands[row] = (struct band){column, last};
        column -= row > 0 && row_moves[column - first] == MOVE_BOTH;
    }
    arena_free(&arena);
}

static struct level refine(const struct level *coarse, struct arena *arena)
{
    const struct level fine = level_of(coarse->a, coarse->b, coarse->stride / 2, arena);
    for (size_t row = 0; row < fine.rows; row++) {
        const size_t middle = row / 2;
        const size_t first = coarse->bands[middle > RADIUS ? middle - RADIUS : 0].first;
        const size_t below = middle + RADIUS < coarse->rows ? middle + RADIUS : coarse->rows - 1;
        const size_t last = 2 * (coarse->bands[below].last + RADIUS) + 1;
        fine.bands[row] = (struct band){first > RADIUS ? 2 * (first - RADIUS) : 0,
                                        last < fine.columns ? last : fine.columns - 1};
    }
    return fine;
}

/* The nearest place to `point` on the steps of `b` that touch the band. */
static double nearest_along(struct trail b, struct band band, struct vec3 point)
{
    double best = (double)band.first;
    double least = vec3_length(vec3_sub(b.points[band.first], point));
    for (size_t i = band.first > 0 ? band.first - 1 : 0; i <= band.last && i + 1 < b.count; i++) {
        const struct vec3 step = vec3_sub(b.points[i + 1], b.points[i]);
        const struct vec3 offset = vec3_sub(point, b.points[i]);
        const double squared = vec3_dot(step, step);
        const double share =
            squared > 0 ? lesser(greater(vec3_dot(offset, step) / squared, 0), 1) : 0;
        const double distance = vec3_length(vec3_sub(offset, vec3_scale(step, share)));
        if (distance < least) {
            least = distance;
            best = (double)i + share;
        }
    }
    return best;
}

const double *match_trails(struct trail a, struct trail b, struct arena *arena)
{
    struct arena scratch = {0};
    size_t stride = 1;
    while (a.count / stride > COARSEST_POINTS || b.count / stride > COARSEST_POINTS)
        stride *= 2;
    struct level level = level_of(a, b, stride, &scratch);
    for (size_t row = 0; row < level.rows; row++)
        level.bands[row].last = level.columns - 1;
    for (warp(&level); level.stride > 1; warp(&level))
        level = refine(&level, &scratch);
    double *along = arena_new(arena, a.count, sizeof *along);
    for (size_t i = 0; i < a.count; i++)
        along[i] = greater(nearest_along(b, level.bands[i], a.points[i]), i > 0 ? along[i - 1] : 0);
    arena_free(&scratch);
    return along;
}
