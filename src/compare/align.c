#include "compare/align.h"

/* Every search stops after this many points. A player who stands still leaves any number of points
 * within reach, which would otherwise all be visited. */
enum { MAX_POINTS = 512 };

/* The radius over which a heading is averaged, in units. It must be several times the distance
 * between the two trails to smooth out their strafes, but short enough to follow a long bend. */
static const double min_reach = 128, max_reach = 512, reach_per_distance = 4;

/* The route's general direction at `index`, not normalised. Of the points that stay within `reach`
 * of it, this is the vector from the mean of the first half to the mean of the second. */
static struct vec3 heading_at(struct trail trail, size_t index, double reach)
{
    const struct vec3 here = trail.points[index];
    size_t first = index;
    size_t last = index;
    while (first > 0 && index - first < MAX_POINTS &&
           vec3_length(vec3_sub(trail.points[first - 1], here)) < reach)
        first--;
    while (last + 1 < trail.count && last - index < MAX_POINTS &&
           vec3_length(vec3_sub(trail.points[last + 1], here)) < reach)
        last++;
    const size_t half = (last - first + 1) / 2;
    struct vec3 heading = {0, 0, 0};
    for (size_t i = 0; i < half; i++) {
        const struct vec3 chord = vec3_sub(trail.points[last - i], trail.points[first + i]);
        heading = vec3_add(heading, vec3_scale(chord, 1 / (double)half));
    }
    return heading;
}

static struct vec3 point_along(struct trail trail, double along)
{
    const size_t index = (size_t)along;
    if (index + 1 >= trail.count)
        return trail.points[trail.count - 1];
    return vec3_between(trail.points[index], trail.points[index + 1], along - (double)index);
}

/* `lead` is how far B's point is ahead of A's along their common heading. Walk along B in the
 * direction that shrinks it, and interpolate where it changes sign. A place more than three times
 * as far away as the first match is on another part of the route, so the first match then stands.
 */
double align(struct trail a, size_t index, struct trail b, double along)
{
    const struct vec3 point = a.points[index];
    const struct vec3 offset = vec3_sub(point_along(b, along), point);
    const double distance = vec3_length(offset);
    if (distance > max_reach)
        return along;
    const double reach = lesser(greater(reach_per_distance * distance, min_reach), max_reach);
    const struct vec3 heading =
        vec3_add(heading_at(a, index, reach), heading_at(b, (size_t)along, reach));
    double lead = vec3_dot(offset, heading);
    const double way = lead > 0 ? -1 : 1;
    double place = along;
    for (size_t i = 0; i < MAX_POINTS && lead != 0; i++) {
        const double next = way > 0 ? floor(place) + 1 : ceil(place) - 1;
        if (next < 0 || next >= (double)b.count)
            break;
        const struct vec3 next_offset = vec3_sub(b.points[(size_t)next], point);
        const double next_lead = vec3_dot(next_offset, heading);
        if (next_lead * way >= 0) {
            const double level = place + (next - place) * lead / (lead - next_lead);
            const double apart = vec3_length(vec3_sub(point_along(b, level), point));
            return apart <= 3 * distance ? level : along;
        }
        if (vec3_length(next_offset) > 3 * distance)
            break;
        place = next;
        lead = next_lead;
    }
    return along;
}
