#include "rank/ranking.h"

#include <string.h>

/* Unknown times come last. */
static int compare_times(double a, double b)
{
    return isnan(a) || isnan(b) ? COMPARE(isnan(a) != 0, isnan(b) != 0) : COMPARE(a, b);
}

/* The last tie-break, by verdict, file and run number, so that the order of the rows never depends
 * on the order in which they were read. */
static int compare_origins(const struct standing *a, const struct standing *b)
{
    if (!a->file || !b->file)
        return a->file || b->file ? COMPARE(!a->file, !b->file) : COMPARE(a->record, b->record);
    if (a->verdict != b->verdict)
        return COMPARE(a->verdict, b->verdict);
    return strcmp(a->file, b->file) != 0 ? strcmp(a->file, b->file) : COMPARE(a->run, b->run);
}

static int compare_players(const void *left, const void *right)
{
    const struct player *a = &((const struct standing *)left)->player;
    const struct player *b = &((const struct standing *)right)->player;
    if (a->steam_id != 0 || b->steam_id != 0)
        return COMPARE(a->steam_id, b->steam_id);
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

/* Runs with neither a Steam ID nor a name could be by different people, so each counts as a player
 * of its own. */
static bool same_player(const struct standing *a, const struct standing *b)
{
    return (a->player.steam_id != 0 || (a->player.name && *a->player.name)) &&
           compare_players(a, b) == 0;
}

static int compare_new(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    if (has_place(a) != has_place(b))
        return COMPARE(has_place(b), has_place(a));
    int order = compare_times(a->time, b->time);
    if (order == 0)
        order = compare_times(a->old_time, b->old_time);
    return order != 0 ? order : compare_origins(a, b);
}

static int compare_old(const void *left, const void *right)
{
    return compare_times(((const struct standing *)left)->old_time,
                         ((const struct standing *)right)->old_time);
}

/* Whether `a` rather than `b` is the run behind the player's old place. A row of the database comes
 * before any replay's claim, and then the faster old time wins. */
static bool is_better_holder(const struct standing *a, const struct standing *b)
{
    if (!a->record != !b->record)
        return a->record != NULL;
    return compare_old(a, b) != 0 ? compare_old(a, b) < 0 : compare_origins(a, b) < 0;
}

/* Takes one player's rows. Marks the one that held the old place, and turns all placed rows but the
 * fastest into BASIS_SLOWER. Those two rows get an `old_rank` of 0, for give_old_places to fill in.
 */
static void choose_best(struct standing *rows, size_t count)
{
    struct standing *holder = NULL;
    struct standing *best = NULL;
    for (struct standing *row = rows; row < rows + count; row++) {
        if (!isnan(row->old_time) && (!holder || is_better_holder(row, holder)))
            holder = row;
        if (has_place(row) && (!best || compare_new(row, best) < 0))
            best = row;
    }
    if (holder && best && has_place(holder) && holder->time == best->time)
        best = holder;
    for (struct standing *row = rows; row < rows + count; row++) {
        row->rank = UNKNOWN;
        row->old_rank = holder && (row == holder || row == best) ? 0 : UNKNOWN;
        row->held_place = row == holder;
        if (has_place(row) && row != best)
            row->basis = BASIS_SLOWER;
    }
    if (holder && best)
        best->old_time = holder->old_time;
}

static bool can_break_tie(const struct standing *row)
{
    return row->basis == BASIS_RETIMED && row->verdict != VERDICT_MISMATCH && row->held_place;
}

/* The rows share one old time. Marks those that were re-timed, if their new times differ. */
static void mark_broken_tie(struct standing *rows, size_t count)
{
    double fastest = INFINITY;
    double slowest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        fastest = can_break_tie(&rows[i]) ? lesser(fastest, rows[i].time) : fastest;
        slowest = can_break_tie(&rows[i]) ? greater(slowest, rows[i].time) : slowest;
    }
    for (size_t i = 0; i < count; i++)
        rows[i].tie_broken = fastest < slowest && can_break_tie(&rows[i]);
}

static void give_old_places(struct standing *rows, size_t count)
{
    sort_items(rows, count, sizeof *rows, compare_old);
    int32_t ahead = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const int32_t rank = ahead + 1;
        for (; end < count && compare_old(&rows[first], &rows[end]) == 0; end++) {
            ahead += rows[end].held_place;
            if (rows[end].old_rank == 0)
                rows[end].old_rank = rank;
        }
        mark_broken_tie(rows + first, end - first);
    }
}

/* Marks each row whose range, its time plus or minus its uncertainty, overlaps that of an earlier
 * row. `direction` is 1 to go down the board and -1 to go up, so two calls mark both rows of a
 * pair. Two rows that both keep their old time raise no doubt, since their order has not changed.
 */
static void mark_doubts(struct standing *rows, size_t count, double direction)
{
    double reach_of_any = -INFINITY;
    double reach_of_retimed = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        struct standing *row = &rows[direction > 0 ? i : count - 1 - i];
        const bool is_retimed = row->basis == BASIS_RETIMED;
        const double time = direction * row->time;
        if (time - row->uncertainty < (is_retimed ? reach_of_any : reach_of_retimed))
            row->is_doubtful = true;
        reach_of_any = greater(reach_of_any, time + row->uncertainty);
        if (is_retimed)
            reach_of_retimed = greater(reach_of_retimed, time + row->uncertainty);
    }
}

static void give_new_places(struct standing *rows, size_t count)
{
    sort_items(rows, count, sizeof *rows, compare_new);
    size_t placed = 0;
    for (; placed < count && has_place(&rows[placed]); placed++) {
        struct standing *row = &rows[placed];
        row->rank = (int32_t)placed + 1;
        if (placed > 0 && rows[placed - 1].time == row->time) {
            row->rank = rows[placed - 1].rank;
            row->is_tied = rows[placed - 1].is_tied = true;
        }
    }
    mark_doubts(rows, placed, 1);
    mark_doubts(rows, placed, -1);
}

void give_places(struct standing *rows, size_t count)
{
    sort_items(rows, count, sizeof *rows, compare_players);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && same_player(&rows[first], &rows[end]))
            end++;
        choose_best(rows + first, end - first);
    }
    give_old_places(rows, count);
    give_new_places(rows, count);
}
