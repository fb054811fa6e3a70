#include "model/recording.h"

#include "base/limits.h"

#include <string.h>

/* Columns are carved from one allocation, each on a cache line of its own. */
struct carver {
    uint8_t *base; /* NULL to measure only */
    size_t used, capacity, keep;
    uint32_t columns;
};

static void *carve(struct carver *carver, uint32_t column, const void *old, size_t item_size)
{
    if (column != 0 && !(carver->columns & column))
        return NULL;
    uint8_t *items = carver->base ? carver->base + carver->used : NULL;
    /* The odd line keeps equally long columns from competing for the same cache sets. */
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
    rec->tick = carve(carver, COLUMN_TICK, rec->tick, sizeof(int32_t));
    rec->server_tick = carve(carver, COLUMN_SERVER_TICK, rec->server_tick, sizeof(int32_t));
    rec->hull_height = carve(carver, COLUMN_HULL, rec->hull_height, sizeof(float));
    rec->yaw = carve(carver, COLUMN_YAW, rec->yaw, sizeof(float));
    rec->pitch = carve(carver, COLUMN_PITCH, rec->pitch, sizeof(float));
    rec->forwardmove = carve(carver, COLUMN_MOVES, rec->forwardmove, sizeof(float));
    rec->sidemove = carve(carver, COLUMN_MOVES, rec->sidemove, sizeof(float));
    rec->movetype = carve(carver, COLUMN_MOVETYPE, rec->movetype, sizeof(uint8_t));
    rec->buttons = carve(carver, COLUMN_BUTTONS, rec->buttons, sizeof(uint32_t));
    rec->flags = carve(carver, COLUMN_FLAGS, rec->flags, sizeof(uint32_t));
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
        if (!(fabsf(values[i]) <= (float)LIMIT_COORDINATE))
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
    rec->state[i] = (uint8_t)((frame->flags & (STATE_GROUND | STATE_DUCKED)) |
                              (frame->teleport ? STATE_TELEPORT : 0));
    if (rec->tick)
        rec->tick[i] = frame->tick;
    if (rec->server_tick)
        rec->server_tick[i] = frame->server_tick;
    if (rec->hull_height)
        rec->hull_height[i] = frame->hull_height;
    if (rec->yaw)
        rec->yaw[i] = frame->yaw;
    if (rec->pitch)
        rec->pitch[i] = frame->pitch;
    if (rec->forwardmove) {
        rec->forwardmove[i] = frame->forwardmove;
        rec->sidemove[i] = frame->sidemove;
    }
    if (rec->movetype)
        rec->movetype[i] = frame->movetype;
    if (rec->buttons)
        rec->buttons[i] = frame->buttons;
    if (rec->flags)
        rec->flags[i] = frame->flags;
    return true;
}

struct frame recording_frame(const struct recording *rec, size_t index)
{
    const uint32_t low_bits = STATE_GROUND | STATE_DUCKED;
    return (struct frame){
        .x = rec->x[index],
        .y = rec->y[index],
        .z = rec->z[index],
        .pitch = rec->pitch ? rec->pitch[index] : 0,
        .yaw = rec->yaw ? rec->yaw[index] : 0,
        .forwardmove = rec->forwardmove ? rec->forwardmove[index] : 0,
        .sidemove = rec->sidemove ? rec->sidemove[index] : 0,
        .hull_height = rec->hull_height ? rec->hull_height[index] : 0,
        .tick = (int32_t)frame_tick(rec, index),
        .server_tick = rec->server_tick ? rec->server_tick[index] : 0,
        .buttons = rec->buttons ? rec->buttons[index] : 0,
        .flags = (rec->flags ? rec->flags[index] & ~low_bits : 0) | (rec->state[index] & low_bits),
        .movetype = rec->movetype ? rec->movetype[index] : MOVETYPE_WALK,
        .teleport = rec->state[index] & STATE_TELEPORT,
    };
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
