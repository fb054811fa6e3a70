#include "tests/support/write_replays.h"

#include "base/cursor.h"
#include "tests/support/put.h"

#include <stdio.h>

void write_btimes(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    put_integer(out, 1, 4);
    put_f32(out, (float)header->time);
    for (size_t i = 0; i < count; i++) {
        struct frame frame = frames[i];
        if ((int64_t)i == header->start_frame - 1 || (int64_t)i == header->end_frame)
            frame.buttons |= 1 << 22;
        put_packed_frame(out, &frame, 24);
    }
}

static void put_magic(struct buffer *out, uint32_t magic, int32_t version)
{
    put_integer(out, magic, 4);
    put_integer(out, version, 1);
}

static void put_steam_2(struct buffer *out, uint32_t account)
{
    char text[32];
    snprintf(text, sizeof text, "STEAM_1:%u:%u", account % 2, account / 2);
    put_str8(out, text);
}

void write_gokz_1(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    put_magic(out, 0x676F6B7A, 1);
    put_str8(out, "1.0.0");
    put_str8(out, header->map);
    put_integer(out, header->track, 4);
    put_integer(out, header->mode, 4);
    put_integer(out, header->style, 4);
    put_f32(out, (float)header->time);
    put_integer(out, 0, 4); /* teleports */
    put_integer(out, header->account, 4);
    put_steam_2(out, header->account);
    put_str8(out, WRITTEN_ADDRESS);
    put_str8(out, header->player);
    put_integer(out, (int64_t)count, 4);
    for (size_t i = 0; i < count; i++)
        put_packed_frame(out, &frames[i], 28);
}

enum { GOKZ_FIELDS = 20 };

static uint32_t gokz_state(const struct frame *frame)
{
    const uint32_t buttons = frame->buttons;
    return frame->movetype | (buttons & 0x1E) << 5 | (buttons & 0x780) << 3 |
           (buttons & BUTTON_USE) << 11 | (frame->flags & 3) << 18 |
           (frame->teleport ? 1U << 22 : 0);
}

/* `previous` is updated. The first frame has every field, as the plugin writes it. */
static void put_gokz_changes(struct buffer *out, const struct frame *frame, bool is_first,
                             uint32_t *previous)
{
    const uint32_t fields[GOKZ_FIELDS] = {[2] = float_bits(frame->forwardmove),
                                          [3] = float_bits(frame->sidemove),
                                          [4] = float_bits(frame->upmove),
                                          [5] = (uint32_t)frame->mouse.x,
                                          [6] = (uint32_t)frame->mouse.y,
                                          [7] = float_bits(frame->x),
                                          [8] = float_bits(frame->y),
                                          [9] = float_bits(frame->z),
                                          [10] = float_bits(frame->pitch),
                                          [11] = float_bits(frame->yaw),
                                          [13] = float_bits(frame->velocity_x),
                                          [14] = float_bits(frame->velocity_y),
                                          [15] = float_bits(frame->velocity_z),
                                          [16] = gokz_state(frame),
                                          [18] = float_bits(1)};
    uint32_t mask = is_first;
    for (uint32_t i = 1; i < GOKZ_FIELDS; i++)
        mask |= (uint32_t)(is_first || fields[i] != previous[i]) << i;
    put_integer(out, mask, 4);
    for (uint32_t i = 1; i < GOKZ_FIELDS; i++)
        if (mask >> i & 1)
            put_integer(out, fields[i], 4);
    memcpy(previous, fields, sizeof fields);
}

void write_gokz_2(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    put_magic(out, 0x676F6B7A, 2);
    put_integer(out, header->type, 1);
    put_str8(out, "3.6.4");
    put_str8(out, header->map);
    put_integer(out, 1000000, 4);    /* the map's size */
    put_integer(out, 0xC000024D, 4); /* WRITTEN_ADDRESS */
    put_integer(out, header->recorded_at, 4);
    put_str8(out, header->player);
    put_integer(out, header->account, 4);
    put_integer(out, header->mode, 1);
    put_integer(out, header->style, 1);
    put_f32(out, 2.5F);   /* sensitivity */
    put_f32(out, 0.022F); /* yaw scale */
    put_f32(out, (float)header->tickrate);
    put_integer(out, (int64_t)count, 4);
    put_padded(out, NULL, 8); /* weapon and knife */
    if (header->type != 0)
        return;
    put_f32(out, (float)header->time);
    put_integer(out, header->track, 1);
    put_integer(out, 0, 4); /* teleports */
    uint32_t previous[GOKZ_FIELDS] = {0};
    for (size_t i = 0; i < count; i++)
        put_gokz_changes(out, &frames[i], i == 0, previous);
}

void write_influx(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    put_integer(out, 0x696E6621, 4);
    put_integer(out, 0x76303031, 4);
    put_integer(out, 132, 4);
    put_f32(out, (float)header->tickrate);
    put_f32(out, (float)header->time);
    put_integer(out, header->track + 1, 4);
    put_integer(out, header->mode, 4);
    put_integer(out, header->style, 4);
    put_padded(out, header->map, 64);
    put_padded(out, header->player, 32);
    put_integer(out, (int64_t)count, 4);
    for (size_t i = 0; i < count; i++) {
        put_packed_frame(out, &frames[i], 20);
        put_integer(out, (frames[i].flags & STATE_DUCKED) != 0, 4);
    }
}

/* From the time to the frames, which the timers with this magic number have in common. */
static void put_mimic_rest(struct buffer *out, const struct replay_header *header, char mark,
                           const struct frame *frames, size_t count)
{
    const long hundredths = lrint(floor(header->time * 100 + 1e-6));
    char time[48];
    snprintf(time, sizeof time, "%02ld:%02ld%c%02ld", hundredths / 6000, hundredths / 100 % 60,
             mark, hundredths % 100);
    put_str8(out, time);
    put_str8(out, header->player);
    put_padded(out, NULL, 24); /* checkpoints, and the first position and angles */
    put_integer(out, (int64_t)count, 4);
    for (size_t i = 0; i < count; i++)
        put_packed_frame(out, &frames[i], 32);
}

void write_surftimer(struct buffer *out, const struct replay_header *header,
                     const struct frame *frames, size_t count)
{
    put_magic(out, 0xBAADF00D, 2);
    put_mimic_rest(out, header, ':', frames, count);
}

void write_cksurf(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    put_magic(out, 0xBAADF00D, 1);
    put_mimic_rest(out, header, ':', frames, count);
}

void write_kztimer(struct buffer *out, const struct replay_header *header,
                   const struct frame *frames, size_t count)
{
    put_magic(out, 0xBAADF00D, 2);
    put_str8(out, WRITTEN_ADDRESS);
    put_steam_2(out, header->account);
    put_mimic_rest(out, header, '.', frames, count);
}
