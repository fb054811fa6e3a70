#include "compare/gap_segments.h"

#include "base/statistics.h"

/* A segment ends after this many flat parts in a row, which is 3% of COMPARISON_PARTS. */
enum { MAX_FLAT_PARTS = 15 };

/* Smaller changes are not reported: half a tick at 100 ticks per second is within the error of
 * matching two routes by position. */
static const double min_change_seconds = 0.005;

/* Whether a part moves the gap too little, or the wrong way, to extend a segment. */
static bool is_flat(double change, double penalty)
{
    return !(change > penalty / 8);
}

/* Among the parts not yet taken, the segment with the highest score: its change in the direction of
 * `sign` (1 for a loss, -1 for a gain), less `penalty` for each part. This is Kadane's algorithm
 * for the maximum subarray. The segment is empty if none scores above 0. */
static struct gap_segment best_segment(const struct comparison *c, const bool *is_taken,
                                       double sign, double penalty)
{
    const struct gap_point *points = c->points.items;
    struct gap_segment best = {.from = points, .to = points};
    double best_score = 0;
    double score = 0;
    for (size_t i = 1, from = 0, flat = 0; i < c->points.count; i++) {
        const double change = sign * (points[i].gap - points[i - 1].gap);
        score += change - penalty;
        flat = is_flat(change, penalty) ? flat + 1 : 0;
        if (is_taken[i] || score <= 0 || flat >= MAX_FLAT_PARTS) {
            score = 0;
            from = i;
        } else if (score > best_score) {
            best_score = score;
            best = (struct gap_segment){.from = &points[from], .to = &points[i]};
        }
    }
    return best;
}

/* Extends the segment over neighbouring parts that move the gap the same way, but by less than the
 * penalty. */
static struct gap_segment widened(const struct comparison *c, const bool *is_taken,
                                  struct gap_segment segment, double penalty)
{
    const struct gap_point *points = c->points.items;
    const double sign = segment_change(segment) > 0 ? 1 : -1;
    while (segment.from > points && !is_taken[segment.from - points] &&
           !is_flat(sign * (segment.from->gap - segment.from[-1].gap), penalty))
        segment.from--;
    while (segment.to + 1 < points + c->points.count && !is_taken[segment.to + 1 - points] &&
           !is_flat(sign * (segment.to[1].gap - segment.to->gap), penalty))
        segment.to++;
    return segment;
}

static int by_size(const void *left, const void *right)
{
    const struct gap_segment *a = left;
    const struct gap_segment *b = right;
    const int order = COMPARE(fabs(segment_change(*b)), fabs(segment_change(*a)));
    return order != 0 ? order : COMPARE(a->from, b->from);
}

/* A's median speed in units per second, but at least 250, the running speed with a knife. */
static double usual_speed(const struct comparison *c)
{
    const struct gap_point *points = c->points.items;
    double speeds[COMPARISON_PARTS];
    for (size_t i = 1; i < c->points.count; i++)
        speeds[i - 1] = vec3_length(vec3_sub(points[i].position, points[i - 1].position)) /
                        greater(points[i].time - points[i - 1].time, 1e-6);
    return greater(median(speeds, c->points.count - 1), 250);
}

/* The penalty for each part: half the mean change of the parts not yet taken, with each change
 * weighted by its own size so that flat parts do not dilute it. A steady gain exceeds this all
 * along and stays one segment, while the flat running between two stops costs enough to keep them
 * apart. */
static double penalty_for(const struct comparison *c, const bool *is_taken)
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

/* Takes the largest gain or loss that is left, over and over. The penalty is worked out afresh each
 * time, so that one long stop does not hide the smaller changes. */
void find_segments(struct comparison *c)
{
    const struct gap_point *points = c->points.items;
    bool is_taken[COMPARISON_PARTS + 1] = {false};
    const double speed = usual_speed(c);
    for (;;) {
        const double penalty = penalty_for(c, is_taken);
        const struct gap_segment none = {.from = points, .to = points};
        const struct gap_segment gain =
            c->gains.count < MAX_GAP_SEGMENTS ? best_segment(c, is_taken, -1, penalty) : none;
        const struct gap_segment loss =
            c->losses.count < MAX_GAP_SEGMENTS ? best_segment(c, is_taken, 1, penalty) : none;
        const bool is_gain = -segment_change(gain) > segment_change(loss);
        const struct gap_segment segment = widened(c, is_taken, is_gain ? gain : loss, penalty);
        struct gap_segments *segments = is_gain ? &c->gains : &c->losses;
        if (fabs(segment_change(segment)) < min_change_seconds)
            break;
        /* Where the routes are apart, the gap is only known to within the time that it takes to
         * cover the distance between them. A smaller change is dropped. */
        if (fabs(segment_change(segment)) >
            (segment.from->distance + segment.to->distance) / 2 / speed)
            segments->items[segments->count++] = segment;
        for (const struct gap_point *point = segment.from + 1; point <= segment.to; point++)
            is_taken[point - points] = true;
    }
    LIST_SORT(&c->gains, by_size);
    LIST_SORT(&c->losses, by_size);
}
