/* Dynamic time warping. Picture a grid with a row for each point of A and a column for each point
 * of B, where a cell costs more the further apart its two points are. The cheapest path from the
 * first cell to the last, moving only forwards, pairs the points in order.
 *
 * The whole grid of two long runs is too large to fill. So it is first solved for every 2^n-th
 * point, and each finer grid is filled only in a band around the path of the one before. */
#include "compare/time_warp.h"

#include <stdint.h>

/* The first grid has about COARSEST_POINTS rows and columns at most, which is 4 MB of moves. A
 * finer path may stray RADIUS cells of the coarser grid from the coarser path. */
enum { COARSEST_POINTS = 2048, RADIUS = 8 };
enum move { MOVE_BOTH, MOVE_A, MOVE_B };

/* The points of b, from `first` to `last`, that go with one point of a. */
struct band {
    size_t first, last;
};

/* The grid of every `stride`th point of each trail, with one band for each row. */
struct warp_grid {
    struct trail a, b;
    size_t stride, rows, columns;
    struct band *bands;
};

static struct warp_grid grid_of(struct trail a, struct trail b, size_t stride, struct arena *arena)
{
    const size_t rows = (a.count - 1) / stride + 1;
    return (struct warp_grid){a,
                              b,
                              stride,
                              rows,
                              (b.count - 1) / stride + 1,
                              arena_new(arena, rows, sizeof(struct band))};
}

/* The square root of the distance. A detour is far from all of the other route, and with plain
 * distances its cost would outweigh, and so distort, the pairing of the points around it. */
static double cost_of(const struct warp_grid *grid, size_t row, size_t column)
{
    return sqrt(vec3_length(
        vec3_sub(grid->a.points[row * grid->stride], grid->b.points[column * grid->stride])));
}

static double total_at(const double *totals, struct band band, size_t column)
{
    return column >= band.first && column <= band.last ? totals[column] : INFINITY;
}

static void fill_row(const struct warp_grid *grid, size_t row, const double *above, double *totals,
                     uint8_t *moves)
{
    const struct band band = grid->bands[row];
    const struct band before = row > 0 ? grid->bands[row - 1] : (struct band){1, 0};
    for (size_t column = band.first; column <= band.last; column++) {
        const double cost = cost_of(grid, row, column);
        /* A diagonal move pays the cell's cost twice. It replaces two straight moves, so otherwise
         * paths would be cheaper merely for being diagonal. */
        const double options[] = {
            column > 0 ? total_at(above, before, column - 1) + cost : INFINITY,
            total_at(above, before, column), column > band.first ? totals[column - 1] : INFINITY};
        enum move best = options[MOVE_A] < options[MOVE_BOTH] ? MOVE_A : MOVE_BOTH;
        best = options[MOVE_B] < options[best] ? MOVE_B : best;
        totals[column] = row + column == 0 ? 0 : options[best] + cost;
        moves[column - band.first] = (uint8_t)best;
    }
}

/* Narrows the bands to the cheapest path through them. The forward pass keeps two rows of totals
 * and the move that reached each cell; the backward pass follows those moves from the last cell. */
static void warp(struct warp_grid *grid)
{
    struct arena arena = {0};
    size_t *starts = arena_new(&arena, grid->rows + 1, sizeof *starts);
    for (size_t row = 0; row < grid->rows; row++)
        starts[row + 1] = starts[row] + grid->bands[row].last - grid->bands[row].first + 1;
    uint8_t *moves = arena_new(&arena, starts[grid->rows], 1);
    double *totals[] = {arena_new(&arena, grid->columns, sizeof(double)),
                        arena_new(&arena, grid->columns, sizeof(double))};
    for (size_t row = 0; row < grid->rows; row++)
        fill_row(grid, row, totals[(row + 1) % 2], totals[row % 2], moves + starts[row]);
    size_t column = grid->columns - 1;
    for (size_t row = grid->rows; row-- > 0;) {
        const uint8_t *row_moves = moves + starts[row];
        const size_t first = grid->bands[row].first;
        const size_t last = column;
        while (row_moves[column - first] == MOVE_B)
            column--;
        grid->bands[row] = (struct band){column, last};
        column -= row > 0 && row_moves[column - first] == MOVE_BOTH;
    }
    arena_free(&arena);
}

/* The grid of half the stride, with bands around the coarse grid's path. */
static struct warp_grid refine(const struct warp_grid *coarse, struct arena *arena)
{
    const struct warp_grid fine = grid_of(coarse->a, coarse->b, coarse->stride / 2, arena);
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
    double nearest = vec3_length(vec3_sub(b.points[band.first], point));
    for (size_t i = band.first > 0 ? band.first - 1 : 0; i <= band.last && i + 1 < b.count; i++) {
        const struct vec3 step = vec3_sub(b.points[i + 1], b.points[i]);
        const struct vec3 offset = vec3_sub(point, b.points[i]);
        const double squared = vec3_dot(step, step);
        const double share =
            squared > 0 ? lesser(greater(vec3_dot(offset, step) / squared, 0), 1) : 0;
        const double distance = vec3_length(vec3_sub(offset, vec3_scale(step, share)));
        if (distance < nearest) {
            nearest = distance;
            best = (double)i + share;
        }
    }
    return best;
}

const double *warp_trails(struct trail a, struct trail b, struct arena *arena)
{
    struct arena scratch = {0};
    size_t stride = 1;
    while (a.count / stride > COARSEST_POINTS || b.count / stride > COARSEST_POINTS)
        stride *= 2;
    struct warp_grid grid = grid_of(a, b, stride, &scratch);
    for (size_t row = 0; row < grid.rows; row++)
        grid.bands[row].last = grid.columns - 1;
    for (warp(&grid); grid.stride > 1; warp(&grid))
        grid = refine(&grid, &scratch);
    double *along = arena_new(arena, a.count, sizeof *along);
    for (size_t i = 0; i < a.count; i++)
        along[i] = greater(nearest_along(b, grid.bands[i], a.points[i]), i > 0 ? along[i - 1] : 0);
    arena_free(&scratch);
    return along;
}
