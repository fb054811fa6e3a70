/* The lumps of a compiled Source map, and the brushes of its models. */
#ifndef TICKTRACE_FORMATS_BSP_BSP_H
#define TICKTRACE_FORMATS_BSP_BSP_H

#include "base/limits.h"
#include "geometry/volume.h"
#include "io/stream.h"

/* The stated limits of a map, which bound the time and the memory that reading one can take. The
 * engine's own are 8,192 brushes, 65,536 sides, 1,048,576 triangles and 16,384 entities. */
#define LIMIT_MAP_LUMP_BYTES (64 * MIB)
#define LIMIT_MAP_BYTES (128 * MIB) /* of all the lumps that are read, packed and unpacked */
#define LIMIT_MAP_BRUSHES 262144
#define LIMIT_MAP_SIDES 1048576
#define LIMIT_MAP_TRIANGLES 2097152
#define LIMIT_MAP_ENTITIES 65536
#define LIMIT_MAP_DESTINATIONS 262144
/* See `work_left`. The larger is enough for a map that is at every limit above. */
#define LIMIT_SMALL_MAP_WORK (4 * MIB)
#define LIMIT_MAP_WORK (16 * MIB)

enum bsp_part {
    BSP_ENTITIES,
    BSP_PLANES,
    BSP_NODES,
    BSP_LEAVES,
    BSP_MODELS,
    BSP_LEAF_BRUSHES,
    BSP_BRUSHES,
    BSP_SIDES,
    /* From here on, only for BSP_WHOLE_WORLD. */
    BSP_GAME,
    BSP_DISPLACEMENTS,
    /* From here on, only if the map has displacements. */
    BSP_DISPLACED_VERTICES,
    BSP_FACES,
    BSP_FACE_EDGES,
    BSP_EDGES,
    BSP_VERTICES,
    BSP_PART_COUNT
};

enum bsp_reading { BSP_ENTITY_BRUSHES, BSP_WHOLE_WORLD };

struct bsp_lump {
    const uint8_t *bytes;
    size_t count, record_bytes;
    size_t offset; /* in the file */
    struct buffer unpacked;
    uint32_t *visited; /* for each node or brush, the latest search that reached it */
};

struct bsp {
    struct bsp_lump lumps[BSP_PART_COUNT];
    struct buffer stored; /* the parts of the file that the lumps lie in */
    uint64_t bytes_left;  /* of the limit on all lumps together */
    uint32_t searches;
    size_t sides_left; /* of the limit for the model that is being searched */
    /* Many entities can name one model, and many brushes the same sides, so a small file could ask
     * for endless work. Each record that is read uses up one of these. A map gets
     * LIMIT_SMALL_MAP_WORK and some for each record that it holds, up to LIMIT_MAP_WORK. */
    uint64_t work_left;
};

struct bsp_brush {
    struct plane *planes; /* in the model's own coordinates */
    size_t plane_count;
    uint32_t contents; /* the engine's CONTENTS_ bits */
};

struct bsp_brushes {
    LIST(struct bsp_brush) brushes;
};

bool bsp_has_magic(const struct input *in);
/* Reads the stream up to the last lump that is needed, and keeps only those lumps: most of a map is
 * textures and lighting. Call bsp_close whether or not it succeeds. */
bool bsp_open(struct bsp *map, struct stream *stream, enum bsp_reading reading, struct error *err);
void bsp_close(struct bsp *map);

/* If `*bytes` are packed with LZMA, unpacks them into `storage` and points at that instead. `name`
 * and the file `offset` are for messages. */
bool bsp_unpack(struct bsp *map, const char *name, size_t offset, const uint8_t **bytes,
                size_t *size, struct buffer *storage, struct error *err);
/* Fails with ERROR_LIMIT once the map has asked for more work than any real one does. */
bool bsp_spend(struct bsp *map, uint64_t work, struct error *err);
/* The bytes of one record of a lump. NULL if the lump has no such record, or the work is spent. */
const uint8_t *bsp_record(struct bsp *map, enum bsp_part part, uint64_t index, struct error *err);
/* Three floats of a record. */
struct vec3 bsp_point(const uint8_t *at);

/* Appends each brush of the model once, in `arena`. Model 0 is the world itself. */
bool bsp_model_brushes(struct bsp *map, size_t model, struct arena *arena, struct bsp_brushes *out,
                       struct error *err);

#endif
