/* A compiled Source map: its entities' text, and the brushes of their models. */
#ifndef TICKTRACE_FORMATS_BSP_BSP_H
#define TICKTRACE_FORMATS_BSP_BSP_H

#include "geometry/volume.h"
#include "io/stream.h"

enum bsp_part {
    BSP_ENTITIES,
    BSP_PLANES,
    BSP_NODES,
    BSP_LEAVES,
    BSP_MODELS,
    BSP_LEAF_BRUSHES,
    BSP_BRUSHES,
    BSP_SIDES,
    BSP_PART_COUNT
};

struct bsp_lump {
    const uint8_t *bytes;
    size_t count, record_bytes;
    struct buffer unpacked;
    uint32_t *visited; /* for each node or brush, the latest search that reached it */
};

struct bsp {
    struct bsp_lump lumps[BSP_PART_COUNT];
    uint32_t searches;
    /* Many entities can name one model, and many brushes the same sides, so a small file could ask
     * for endless work. Each record that is read uses up one of these, which are granted in
     * proportion to the file's size. */
    uint64_t work_left;
};

struct bsp_brush {
    const struct plane *planes; /* in the model's own coordinates */
    size_t plane_count;
};

struct bsp_brushes {
    LIST(struct bsp_brush) brushes;
};

bool bsp_has_magic(const struct input *in);
/* `in` must outlive the map. Call bsp_close whether or not it succeeds. */
bool bsp_open(struct bsp *map, const struct input *in, struct error *err);
void bsp_close(struct bsp *map);
/* Appends each brush of the model once, in `arena`. Fails with ERROR_LIMIT once the map has asked
 * for more work than any real one does. */
bool bsp_model_brushes(struct bsp *map, size_t model, struct arena *arena, struct bsp_brushes *out,
                       struct error *err);

#endif
