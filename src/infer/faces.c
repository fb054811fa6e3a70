#include "infer/faces.h"

#include "base/number.h"

/* Whether the sighting can have crossed that face of a zone which reaches as far as `inside`. */
static bool may_cross(const struct sighting *sighting, size_t face, const struct extent *inside)
{
    return (sighting->faces >> face & 1) &&
           inside->out[face] <= sighting->crossing.out[face] + sighting->tolerance.out[face];
}

/* A larger box can only do worse, so it is enough to try the least. */
static bool accounts_for(const struct extent *inside, const struct sighting *sighting)
{
    bool crosses = sighting->faces == 0;
    for (size_t face = 0; face < FACE_COUNT; face++)
        crosses = crosses || may_cross(sighting, face, inside);
    for (size_t i = 0; crosses && i < sighting->outside.count; i++)
        if (extent_holds(inside, &sighting->outside.items[i]))
            return false;
    return crosses;
}

static struct extent joint_inside(const struct sightings *sightings, const struct sighting *other)
{
    return sightings->all.count > 0 ? extent_union(sightings->inside, other->inside)
                                    : other->inside;
}

bool sightings_admit(const struct sightings *sightings, const struct sighting *other)
{
    const struct extent inside = joint_inside(sightings, other);
    const bool has_grown = !extent_holds(&sightings->inside, &inside);
    for (size_t i = 0; has_grown && i < sightings->all.count; i++)
        if (!accounts_for(&inside, sightings->all.items[i]))
            return false;
    return sightings->all.count == 0 || accounts_for(&inside, other);
}

void sightings_add(struct sightings *sightings, const struct sighting *other, struct arena *arena)
{
    sightings->inside = joint_inside(sightings, other);
    *LIST_ADD(arena, &sightings->all) = other;
}

/* How strongly a crossing speaks for a face. A whole unit is hardly ever chance, so it outweighs
 * two runs that merely head that way. */
static double evidence_for(const struct sighting *sighting, size_t face)
{
    const double *step = sighting->step.out;
    const double place = face_sign(face) * sighting->crossing.out[face];
    const bool is_drawn = sighting->is_exact && !isnan(drawn_coordinate(place, face_axis(face)));
    return step[face] / vec3_length((struct vec3){step[0], step[2], step[4]}) + 2 * is_drawn;
}

/* The face that the crossings which are not yet placed speak for most, or FACE_COUNT. */
static size_t likeliest_face(const struct sightings *sightings, const bool *is_placed)
{
    size_t best = FACE_COUNT;
    double most = 0;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        double evidence = 0;
        for (size_t i = 0; i < sightings->all.count; i++)
            if (!is_placed[i] && may_cross(sightings->all.items[i], face, &sightings->inside))
                evidence += evidence_for(sightings->all.items[i], face);
        if (evidence > most) {
            best = face;
            most = evidence;
        }
    }
    return best;
}

/* Places the face by the crossings that may have gone through it, and marks those. */
static struct drafted_face measure_face(const struct sightings *sightings, size_t face,
                                        bool *is_placed)
{
    struct drafted_face out = {.basis = FACE_BRACKETED};
    double sums[2] = {0, 0}; /* of the inexact crossings, and of the exact */
    double counts[2] = {0, 0};
    double limit = INFINITY;
    double lowest = INFINITY;
    double highest = -INFINITY;
    double hull_offset = 0;
    for (size_t i = 0; i < sightings->all.count; i++) {
        const struct sighting *sighting = sightings->all.items[i];
        if (is_placed[i] || !may_cross(sighting, face, &sightings->inside))
            continue;
        const double crossing = sighting->crossing.out[face];
        is_placed[i] = true;
        out.crossings++;
        sums[sighting->is_exact] += crossing;
        counts[sighting->is_exact]++;
        limit = lesser(limit, crossing + sighting->tolerance.out[face]);
        lowest = lesser(lowest, crossing - sighting->step.out[face] / 2);
        highest = greater(highest, crossing + sighting->step.out[face] / 2);
        if (sighting->is_exact || counts[true] == 0)
            hull_offset =
                vec3_axis(sighting->position, face_axis(face)) - face_sign(face) * crossing;
    }
    const bool is_exact = counts[true] > 0;
    const double least = sightings->inside.out[face];
    /* Where the timers stored their very steps, the middle of what they leave open is the safest.
     */
    const bool is_narrow = !is_exact && limit - least < (highest - lowest) * 1.01;
    const double mean = is_narrow ? (least + limit) / 2 : sums[is_exact] / counts[is_exact];
    const double place = lesser(greater(mean, least), limit);
    out.place = rounded(face_sign(face) * place, is_exact ? 1e4 : 1e3);
    out.error = greater(lesser(highest, limit) - place, place - greater(lowest, least));
    if (is_exact) {
        const double drawn = drawn_coordinate(out.place, face_axis(face));
        out.basis = FACE_MEASURED;
        out.place = isnan(drawn) ? out.place : drawn;
    }
    out.origin = out.place + hull_offset;
    return out;
}

/* A box cannot be thinner than nothing, so a face lies no farther in than its opposite may. */
static double least_out(const struct extent *inside, const struct extent *limits, size_t face)
{
    return greater(inside->out[face], -limits->out[opposite_face(face)]);
}

/* Draws in the limit of whichever open face keeps the hull out with the most room to spare. */
static void keep_out(const struct extent *hull, const struct drafted_zone *zone,
                     const struct extent *inside, struct extent *limits)
{
    size_t best = FACE_COUNT;
    double most = 0;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const double room = hull->out[face] - least_out(inside, limits, face);
        if (hull->out[face] >= limits->out[face])
            return;
        if (zone->faces[face].basis == FACE_GUESSED && room > most) {
            best = face;
            most = room;
        }
    }
    if (best < FACE_COUNT)
        limits->out[best] = hull->out[best];
}

static struct drafted_face guess_face(size_t face, double least, double limit, double allowance)
{
    const double out = least + lesser(allowance, (limit - least) / 2);
    const bool may_round = ceil(out) - out < (limit - out) / 2;
    return (struct drafted_face){
        .place = face_sign(face) * (may_round ? ceil(out) : rounded(out, 1e4)) + 0.0,
        .least = face_sign(face) * least,
        .most = isinf(limit) ? NAN : face_sign(face) * limit};
}

struct drafted_zone draft_zone(const struct sightings *sightings, double allowance,
                               struct arena *scratch)
{
    struct drafted_zone zone = {0};
    struct extent limits = {{INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY}};
    bool *is_placed = arena_new(scratch, sightings->all.count, sizeof *is_placed);
    for (size_t face; (face = likeliest_face(sightings, is_placed)) < FACE_COUNT;) {
        zone.faces[face] = measure_face(sightings, face, is_placed);
        limits.out[face] = face_sign(face) * zone.faces[face].place;
    }
    struct extent likely = sightings->inside;
    for (size_t i = 0; i < sightings->all.count; i++)
        likely = extent_union(likely, sightings->all.items[i]->likely);
    for (size_t i = 0; i < sightings->all.count; i++)
        for (size_t k = 0; k < sightings->all.items[i]->outside.count; k++)
            keep_out(&sightings->all.items[i]->outside.items[k], &zone, &likely, &limits);
    /* Zones are usually wider than they are high. */
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (zone.faces[face].basis == FACE_GUESSED)
            zone.faces[face] = guess_face(face, least_out(&likely, &limits, face), limits.out[face],
                                          face_axis(face) == 2 ? allowance / 2 : allowance);
    const struct drafted_face *faces = zone.faces;
    zone.box = box_of((struct vec3){faces[0].place, faces[2].place, faces[4].place},
                      (struct vec3){faces[1].place, faces[3].place, faces[5].place});
    return zone;
}
