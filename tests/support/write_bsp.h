/* Compiled maps of our own. */
#ifndef TICKTRACE_TESTS_WRITE_BSP_H
#define TICKTRACE_TESTS_WRITE_BSP_H

#include "base/buffer.h"
#include "geometry/volume.h"

/* A map with nothing but entities and two brush models. Model 1 is a box from (-10, -20, 0) to (30,
 * 20, 50), which two leaves both list. Model 2 is that box, and the half of it where x + y <= 10
 * moved up by 100. */
struct bsp_options {
    const char *entities;
    bool packed;     /* every lump with LZMA */
    bool old_leaves; /* of 56 bytes */
    bool cyclic;     /* model 2's node is its own child */
};

void write_bsp(struct buffer *out, struct bsp_options options);

struct planned_brush {
    struct box box;
    /* Unless its normal is zero, all beyond it is cut off. The normal may have any length. */
    struct plane cut;
    uint32_t contents; /* 0 for solid */
    size_t model;      /* 0 for the world, and N for the entity whose `model` is "*N" */
};

/* A square displacement that faces up. */
struct planned_terrain {
    struct vec3 corner; /* with the least x and y */
    double size;
    uint32_t power;
    double (*height)(double x, double y); /* above the corner; NULL for none */
    bool is_passable;
};

/* A map to move about in. */
struct map_plan {
    const char *entities; /* after the world's own; may be NULL */
    const struct planned_brush *brushes;
    const struct planned_terrain *terrain;
    const struct box *props; /* for each solid static prop, the leaf that it is in */
    size_t brush_count, terrain_count, prop_count;
    bool packed;
};

void write_map(struct buffer *out, const struct map_plan *plan);

/* Replaces the bytes with their packed form, as io/lzma_block.h describes it. */
void pack_lzma(struct buffer *lump);

#endif
