#include "stats/route_shape.h"

#include "base/cursor.h"

enum { FRAMES_PER_PLACE = 16, MIN_FRAMES = FRAMES_PER_PLACE * (SHAPE_PLACES + 1) };
/* Two players who only hold the forward key from one spawn point do take the same route. So a route
 * must stray at least this far, in units, from the straight line between its ends. */
static const double min_bend = 16;

static struct vec3 mean_position(const struct recording *rec, size_t first)
{
    struct vec3 sum = {0, 0, 0};
    for (size_t i = first; i < first + FRAMES_PER_PLACE; i++)
        sum = vec3_add(sum, frame_position(rec, i));
    return vec3_scale(sum, 1.0 / FRAMES_PER_PLACE);
}

static bool bends(const struct route_shape *shape)
{
    const float *end = shape->places[SHAPE_PLACES - 1];
    const double length = vec3_flat_length((struct vec3){end[0], end[1], 0});
    for (size_t i = 0; i < SHAPE_PLACES; i++) {
        const double x = shape->places[i][0];
        const double y = shape->places[i][1];
        const double aside = length > min_bend ? fabs(x * end[1] - y * end[0]) / length
                                               : vec3_flat_length((struct vec3){x, y, 0});
        if (aside >= min_bend)
            return true;
    }
    return false;
}

struct route_shape route_shape_of(const struct recording *rec, struct span span,
                                  const struct claim *claim)
{
    /* A nudge can move a crossing by a frame, but leaves the frames that the header names. */
    if (claim && claim->frames == FRAMES_EXACT && claim->start_frame >= 0 &&
        claim->start_frame < claim->end_frame && claim->end_frame < (int64_t)rec->count)
        span = (struct span){(size_t)claim->start_frame + 1, (size_t)claim->end_frame + 1};
    const size_t count = span.end - span.first;
    struct route_shape shape = {0};
    if (count < MIN_FRAMES)
        return shape;
    const struct vec3 start = mean_position(rec, span.first);
    for (size_t i = 0; i < SHAPE_PLACES; i++) {
        const size_t first = span.first + (count - FRAMES_PER_PLACE) * (i + 1) / SHAPE_PLACES;
        const struct vec3 place = vec3_sub(mean_position(rec, first), start);
        shape.places[i][0] = (float)place.x;
        shape.places[i][1] = (float)place.y;
        shape.places[i][2] = (float)place.z;
    }
    shape.frames = bends(&shape) ? (uint32_t)count : 0;
    return shape;
}

bool shapes_match(const struct route_shape *a, const struct route_shape *b)
{
    if (a->frames == 0 || a->frames != b->frames)
        return false;
    for (size_t i = 0; i < SHAPE_PLACES; i++)
        for (size_t axis = 0; axis < 3; axis++)
            if (fabsf(a->places[i][axis] - b->places[i][axis]) > SHAPE_TOLERANCE)
                return false;
    return true;
}

double shape_key(const struct route_shape *shape)
{
    /* Halfway along, where runs of one map differ far more than at its finish. */
    const float *middle = shape->places[SHAPE_PLACES / 2 - 1];
    return ((double)middle[0] + middle[1]) / 2;
}

static uint64_t absorb(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static uint64_t absorb_column(uint64_t hash, const float *values, size_t count)
{
    const struct checksum sums = checksum_of(values, count / CHECKSUM_LANES);
    for (size_t lane = 0; lane < CHECKSUM_LANES; lane++)
        hash = absorb(hash, (uint64_t)sums.plain[lane] << 32 | sums.weighted[lane]);
    for (size_t i = count - count % CHECKSUM_LANES; i < count; i++)
        hash = absorb(hash, float_bits(values[i]));
    return hash;
}

uint64_t route_hash(const struct recording *rec, struct span span)
{
    const float *const columns[] = {rec->x, rec->y, rec->z};
    uint64_t hash = span.end - span.first;
    for (size_t axis = 0; axis < COUNT_OF(columns); axis++)
        hash = absorb_column(hash, columns[axis] + span.first, span.end - span.first);
    return hash;
}
