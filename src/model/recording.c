#include "model/recording.h"

#include <string.h>

/* Each optional array of a recording with its bit. A frame has a field of the same name. */
#define OPTIONAL_COLUMNS(X)                                                                        \
    X(tick, COLUMN_TICK)                                                                           \
    X(server_tick, COLUMN_SERVER_TICK)                                                             \
    X(hull_height, COLUMN_HULL)                                                                    \
    X(yaw, COLUMN_YAW)                                                                             \
    X(pitch, COLUMN_PITCH)                                                                         \
    X(forwardmove, COLUMN_MOVES)                                                                   \
    X(sidemove, COLUMN_MOVES)                                                                      \
    X(upmove, COLUMN_UPMOVE)                                                                       \
    X(movetype, COLUMN_MOVETYPE)                                                                   \
    X(buttons, COLUMN_BUTTONS)                                                                     \
    X(flags, COLUMN_FLAGS)                                                                         \
    X(mouse, COLUMN_MOUSE)                                                                         \
    X(velocity_x, COLUMN_VELOCITY)                                                                 \
    X(velocity_y, COLUMN_VELOCITY)                                                                 \
    X(velocity_z, COLUMN_VELOCITY)

/* Columns are carved from one allocation, each on a cache line of its own. */
struct carver {
    uint8_t *base;         /* NULL to measure only */
    size_t used;           /* bytes */
    size_t capacity, keep; /* frames to make room for, and to copy from the old columns */
    uint32_t columns;
};

static void *carve(struct carver *carver, uint32_t column, const void *old, size_t item_size)
{
    if (column != 0 && !(carver->columns & column))
        return NULL;
    uint8_t *items = carver->base ? carver->base + carver->used : NULL;
    /* Each column takes an odd number of cache lines. If the columns were a multiple of 4 KB apart,
     * the same frame of each would fall in one set of the cache, and they would evict each other.
     */
    carver->used += ((carver->capacity * item_size + 63) / 64 | 1) * 64;
    if (items && old && carver->keep > 0)
        memcpy(items, old, carver->keep * item_size);
    return items;
}

static void carve_columns(struct carver *carver, struct recording *rec)
{
    rec->x = carve(carver, 0, rec->x, sizeof(float));
    rec->y = carve(carver, 0, rec->y, sizeof(float));
    rec->z = carve(carver, 0, rec->z, sizeof(float));
    rec->state = carve(carver, 0, rec->state, sizeof(uint8_t));
#define CARVE(name, bit) rec->name = carve(carver, bit, rec->name, sizeof *rec->name);
    OPTIONAL_COLUMNS(CARVE)
}

void recording_drop_columns(struct recording *rec, uint32_t columns)
{
    rec->columns &= ~columns;
#define DROP(name, bit) rec->name = columns & (bit) ? NULL : rec->name;
    OPTIONAL_COLUMNS(DROP)
}

bool recording_reserve(struct recording *rec, size_t capacity, struct error *err)
{
    if (capacity > LIMIT_FRAMES)
        return error_set(err, ERROR_LIMIT,
                         "it holds more than the limit of 20 million frames in a recording");
    if (rec->x && capacity <= rec->capacity)
        return true;
    struct recording measured = *rec;
    struct carver carver = {.capacity = capacity, .columns = rec->columns};
    carve_columns(&carver, &measured);

    struct buffer storage = {0};
    if (rec->count == 0 && rec->storage.capacity >= carver.used + 64) {
        storage = rec->storage;
        rec->storage = (struct buffer){0};
    } else if (!buffer_reserve(&storage, carver.used + 64)) {
        return error_set(err, ERROR_LIMIT, "its frames do not fit in the memory available");
    }
    carver.base = storage.bytes + (64 - (uintptr_t)storage.bytes % 64) % 64;
    carver.used = 0;
    carver.keep = rec->count;
    carve_columns(&carver, rec);
    buffer_free(&rec->storage);
    rec->storage = storage;
    rec->capacity = capacity;
    return true;
}

const char *frame_fault(const struct frame *frame)
{
    static const char *const names[] = {"position x", "position y",  "position z", "pitch",
                                        "yaw",        "forwardmove", "sidemove",   "hull height"};
    const float values[] = {frame->x,   frame->y,           frame->z,        frame->pitch,
                            frame->yaw, frame->forwardmove, frame->sidemove, frame->hull_height};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (!is_usable(values[i]))
            return names[i];
    return NULL;
}

bool recording_add(struct recording *rec, const struct frame *frame, struct error *err)
{
    if (rec->count == rec->capacity) {
        size_t capacity = rec->count * 2 + 256;
        if (capacity > LIMIT_FRAMES && rec->count < LIMIT_FRAMES)
            capacity = LIMIT_FRAMES;
        if (!recording_reserve(rec, capacity, err))
            return false;
    }
    const size_t i = rec->count++;
    rec->x[i] = frame->x;
    rec->y[i] = frame->y;
    rec->z[i] = frame->z;
    rec->state[i] = state_of_flags(frame->flags) | (frame->teleport ? STATE_TELEPORT : 0);
#define STORE(name, bit)                                                                           \
    if (rec->name)                                                                                 \
        rec->name[i] = frame->name;
    OPTIONAL_COLUMNS(STORE)
    return true;
}

struct frame recording_frame(const struct recording *rec, size_t index)
{
    struct frame frame = {.x = rec->x[index],
                          .y = rec->y[index],
                          .z = rec->z[index],
                          .tick = (int32_t)index,
                          .movetype = MOVETYPE_WALK,
                          .teleport = rec->state[index] & STATE_TELEPORT};
#define LOAD(name, bit)                                                                            \
    if (rec->name)                                                                                 \
        frame.name = rec->name[index];
    OPTIONAL_COLUMNS(LOAD)
    /* These two may have been inferred, or recorded without the rest of the flags. */
    const uint32_t low_bits = STATE_GROUND | STATE_DUCKED;
    frame.flags = (frame.flags & ~low_bits) | (rec->state[index] & low_bits);
    return frame;
}

void recording_infer_ground(struct recording *rec)
{
    if ((rec->columns & COLUMN_GROUND) || rec->count < 2)
        return;
    for (size_t i = 0; i < rec->count; i++) {
        const bool level = rec->z[i] == rec->z[i > 0 ? i - 1 : 1];
        rec->state[i] = (uint8_t)((rec->state[i] & ~STATE_GROUND) | (level ? STATE_GROUND : 0));
    }
}
