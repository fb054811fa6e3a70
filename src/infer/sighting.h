/* What one trusted run shows of its start zone and its end zone, both taken to be upright boxes. */
#ifndef TICKTRACE_INFER_SIGHTING_H
#define TICKTRACE_INFER_SIGHTING_H

#include "verify/run_context.h"

/* A box's faces look towards -x, +x, -y, +y, -z and +z, in that order. */
enum { FACE_COUNT = 6 };

static inline size_t face_axis(size_t face)
{
    return face / 2;
}

static inline double face_sign(size_t face)
{
    return face % 2 == 0 ? -1 : 1;
}

static inline size_t opposite_face(size_t face)
{
    return face ^ 1;
}

/* How far out each face of a box lies: its coordinate times its sign. A hull touches a box if every
 * face lies at least as far out as in the hull's own extent, which is the least that would do. */
struct extent {
    double out[FACE_COUNT];
};

struct sighting {
    struct extent inside;        /* the zone reaches at least this far */
    struct extent likely;        /* and this far, unless the timer's frames are a little out */
    LIST(struct extent) outside; /* hulls nearby that it does not touch, the nearest first */
    struct vec3 position;        /* of the player, as the timer started or stopped */

    /* The faces that the hull may have been crossing then, as bits. There are none if the clock
     * started on a jump inside the zone, or on a teleport. */
    uint32_t faces;
    struct extent crossing;  /* where such a face lies */
    struct extent tolerance; /* and by how much that may be wrong */
    struct extent step;      /* how far the player moves across each face in that step */
    bool is_revisited;       /* the clock ran on through that very place, so no box gives the run */
    bool is_exact;           /* the timer stored the fraction of the step */
};

/* A run, reduced to what is needed of it once its frames are gone. */
struct sighted_run {
    const char *name; /* its file, and in a file of several runs which one */
    const char *map;
    int32_t track;
    struct zone_source source;
    struct settings settings; /* those that the draft must state for this run's sake */
    struct sighting ends[2];  /* indexed by ZONE_START and ZONE_END */
};

/* The run must have been verified, with its file's bytes kept. Returns NULL and fills `out`, all in
 * `arena`; or returns why the run cannot be used. */
const char *sight_run(const struct run_context *context, struct sighted_run *out,
                      struct arena *arena);

/* The nearest coordinate at which zones are usually drawn, if `value` is that but for the rounding
 * of floats; otherwise NAN. */
double drawn_coordinate(double value, size_t axis);

/* The least that reaches as far as both. */
struct extent extent_union(struct extent a, struct extent b);
/* Whether a box of that extent is touched by the hull. */
bool extent_holds(const struct extent *box, const struct extent *hull);

#endif
