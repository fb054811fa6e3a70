#include "match/route_mark.h"

#include "base/number.h"

/* It allows for positions that were saved with one decimal. Two different runs are never this close
 * at all three points. */
static const double same_place_units = 0.1;

/* Zones that are known only roughly may begin the run this many frames from the timer's start. */
enum { FRAMES_SEARCHED = 8 };

static size_t frame_of_point(size_t first, size_t steps, size_t point)
{
    return first + steps * point / (ROUTE_MARK_POINTS - 1);
}

struct route_mark route_mark_of(const struct recording *rec, size_t first, size_t last)
{
    struct route_mark mark = {.steps = (int32_t)(last - first)};
    for (size_t i = 0; i < ROUTE_MARK_POINTS; i++) {
        const struct vec3 at = frame_position(rec, frame_of_point(first, last - first, i));
        mark.points[i] = (struct vec3){rounded(at.x, 1e3), rounded(at.y, 1e3), rounded(at.z, 1e3)};
    }
    return mark;
}

static bool follows_from(const struct recording *rec, size_t first, const struct route_mark *mark)
{
    for (size_t i = 0; i < ROUTE_MARK_POINTS; i++) {
        const size_t frame = frame_of_point(first, (size_t)mark->steps, i);
        if (frame >= rec->count ||
            vec3_length(vec3_sub(frame_position(rec, frame), mark->points[i])) > same_place_units)
            return false;
    }
    return true;
}

bool follows_route(const struct recording *rec, size_t frame, const struct route_mark *mark)
{
    for (size_t first = frame > FRAMES_SEARCHED ? frame - FRAMES_SEARCHED : 0;
         first <= frame + FRAMES_SEARCHED; first++)
        if (follows_from(rec, first, mark))
            return true;
    return false;
}
