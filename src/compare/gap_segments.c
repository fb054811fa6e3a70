#include "compare/gap_segments.h"

#include "base/statistics.h"

/* So many parts in a row with next to no change end a stretch. */
enum { MAX_LEVEL_PARTS = 15 };

/* Matching by position cannot vouch for less. */
static const double least_swing_seconds = 0.005;

/* Whether a part takes a stretch next to no further its way. */
static bool is_level(double change, double toll)
{
    return !(change > toll / 8);
}

/* The free stretch that most exceeds `toll` for each part that it takes, in the way of `sign`. */
static struct gap_segment best_swing(const struct comparison *c, const bool *is_taken, double sign,
                                     double toll)
{
    const struct gap_point *points = c->points.items;
    struct gap_segment best = {points, points};
    double best_score = 0;
    double score = 0;
    for (size_t i = 1, from = 0, level = 0; i < c->points.count; i++) {
        const double change = sign * (points[i].gap - points[i - 1].gap);
        score += change - toll;
        level = is_level(change, toll) ? level + 1 : 0;
        if (is_taken[i] || score <= 0 || level >= MAX_LEVEL_PARTS) {
            score = 0;
            from = i;
        } else if (score > best_score) {
            best_score = score;
            best = (struct gap_segment){&points[from], &points[i]};
        }
    }
    return best;
}

/* Takes in the parts at either end that go on the same way, though more slowly than the toll. */
static struct gap_segment widened(const struct comparison *c, const bool *is_taken,
                                  struct gap_segment gap_segment, double toll)
{
    const struct gap_point *points = c->points.items;
    const double sign = segment_change(gap_segment) > 0 ? 1 : -1;
    while (gap_segment.from > points && !is_taken[gap_segment.from - points] &&
           !is_level(sign * (gap_segment.from->gap - gap_segment.from[-1].gap), toll))
        gap_segment.from--;
    while (gap_segment.to + 1 < points + c->points.count &&
           !is_taken[gap_segment.to + 1 - points] &&
           !is_level(sign * (gap_segment.to[1].gap - gap_segment.to->gap), toll))
        gap_segment.to++;
    return gap_segment;
}

static int compare_swings(const void *left, const void *right)
{
    const struct gap_segment *a = left;
    const struct gap_segment *b = right;
    const int order = COMPARE(fabs(segment_change(*b)), fabs(segment_change(*a)));
    return order != 0 ? order : COMPARE(a->from, b->from);
}

static double usual_speed(const struct comparison *c)
{
    const struct gap_point *points = c->points.items;
    double speeds[COMPARISON_PARTS];
    for (size_t i = 1; i < c->points.count; i++)
        speeds[i - 1] = vec3_length(vec3_sub(points[i].position, points[i - 1].position)) /
                        greater(points[i].time - points[i - 1].time, 1e-6);
    return greater(median(speeds, c->points.count - 1), 250);
}

/* Half of the rate at which the time that is left goes: each part's change, weighted by itself. So
 * a steady gain stays whole, while two stops do not take in the level running between them. */
static double toll_for(const struct comparison *c, const bool *is_taken)
{
    double changes = 0;
    double squares = 0;
    for (size_t i = 1; i < c->points.count; i++) {
        const double change = is_taken[i] ? 0 : c->points.items[i].gap - c->points.items[i - 1].gap;
        changes += fabs(change);
        squares += change * change;
    }
    return changes > 0 ? squares / changes / 2 : 0;
}

void find_swings(struct comparison *c)
{
    const struct gap_point *points = c->points.items;
    bool is_taken[COMPARISON_PARTS + 1] = {false};
    const double speed = usual_speed(c);
    for (;;) {
        const double toll = toll_for(c, is_taken);
        const struct gap_segment none = {points, points};
        const struct gap_segment gain =
            c->gains.count < MAX_GAP_SEGMENTS ? best_swing(c, is_taken, -1, toll) : none;
        const struct gap_segment loss =
            c->losses.count < MAX_GAP_SEGMENTS ? best_swing(c, is_taken, 1, toll) : none;
        const bool is_gain = -segment_change(gain) > segment_change(loss);
        const struct gap_segment gap_segment = widened(c, is_taken, is_gain ? gain : loss, toll);
        struct gap_segments *gap_segments = is_gain ? &c->gains : &c->losses;
        if (fabs(segment_change(gap_segment)) < least_swing_seconds)
            break;
        /* Where the routes are apart, the match is loose by the time it takes to go that far. */
        if (fabs(segment_change(gap_segment)) >
            (gap_segment.from->distance + gap_segment.to->distance) / 2 / speed)
            gap_segments->items[gap_segments->count++] = gap_segment;
        for (const struct gap_point *point = gap_segment.from + 1; point <= gap_segment.to; point++)
            is_taken[point - points] = true;
    }
    LIST_SORT(&c->gains, compare_swings);
    LIST_SORT(&c->losses, compare_swings);
}
