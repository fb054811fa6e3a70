/* From sightings of one zone to its six faces. */
#ifndef TICKTRACE_INFER_FACES_H
#define TICKTRACE_INFER_FACES_H

#include "infer/sighting.h"

/* Sightings that one box can account for, and the least that this box must be. */
struct sightings {
    LIST(const struct sighting *) all;
    struct extent inside;
};

/* Whether one box could account for them and for one more. */
bool sightings_admit(const struct sightings *sightings, const struct sighting *other);
void sightings_add(struct sightings *sightings, const struct sighting *other, struct arena *arena);

enum face_basis {
    FACE_GUESSED,   /* no run crossed it */
    FACE_BRACKETED, /* it lies within a step that a timer stored */
    FACE_MEASURED,  /* a stored fraction of that step fixes it */
};

/* Places are coordinates along the face's axis. */
struct drafted_face {
    enum face_basis basis;
    double place;
    size_t crossings;
    double error;  /* how far from `place` a face that was crossed may be */
    double origin; /* of the player, on crossing it */
    double least;  /* a guessed face lies at least this far out */
    double most;   /* and not as far out as this, or NAN if no run shows a limit */
};

struct drafted_zone {
    struct drafted_face faces[FACE_COUNT];
    struct box box;
};

/* There must be a sighting. A face that none crossed is put up to `allowance` units beyond the
 * farthest that a run reached, so that other runs have room. */
struct drafted_zone draft_zone(const struct sightings *sightings, double allowance,
                               struct arena *scratch);

#endif
