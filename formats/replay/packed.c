#include "formats/replay/packed.h"

#include "formats/replay/frame_rules.h"

static float load_move(const uint8_t *at)
{
    return (float)((int32_t)(load_u16(at) ^ 0x8000) - 0x8000);
}

static struct frame load_position(const uint8_t *at)
{
    return (struct frame){.x = load_f32(at), .y = load_f32(at + 4), .z = load_f32(at + 8)};
}

static void decode_inputs(const uint8_t *at, struct recording *rec, size_t index)
{
    if (rec->pitch)
        rec->pitch[index] = usable_or_zero(load_f32(at + PACKED_PITCH));
    if (rec->yaw)
        rec->yaw[index] = usable_or_zero(load_f32(at + PACKED_YAW));
    if (rec->buttons)
        rec->buttons[index] = load_u32(at + PACKED_BUTTONS);
    if (rec->forwardmove) {
        rec->forwardmove[index] = load_move(at + PACKED_MOVES);
        rec->sidemove[index] = load_move(at + PACKED_MOVES + 2);
    }
}

size_t packed_decode(const struct packed_frames *frames, size_t first, size_t end,
                     struct recording *rec)
{
    /* A copy, which the stores of single bytes below cannot alias. */
    struct recording to = *rec;
    const size_t size = frames->frame_size;
    const size_t pose_offset = frames->lateness * size;
    const uint8_t *at = frames->bytes + first * size;
    for (size_t i = first; i < end; i++, at += size) {
        const uint8_t *pose = at + pose_offset;
        const struct frame frame = load_position(pose);
        if (!is_usable(frame.x) || !is_usable(frame.y) || !is_usable(frame.z))
            return i;
        const uint32_t flags = size > PACKED_FLAGS ? load_u32(pose + PACKED_FLAGS) : 0;
        to.x[i] = frame.x;
        to.y[i] = frame.y;
        to.z[i] = frame.z;
        to.state[i] = (uint8_t)(flags & (STATE_GROUND | STATE_DUCKED));
        if (to.flags)
            to.flags[i] = flags;
        if (to.movetype)
            to.movetype[i] = pose[PACKED_MOVETYPE];
        decode_inputs(at, &to, i);
    }
    return end;
}

static uint32_t available_columns(size_t frame_size)
{
    uint32_t columns = COLUMN_PITCH | COLUMN_YAW | COLUMN_BUTTONS;
    if (frame_size > PACKED_FLAGS)
        columns |= COLUMN_FLAGS | COLUMN_GROUND | COLUMN_DUCKED;
    if (frame_size > PACKED_MOVETYPE)
        columns |= COLUMN_MOVETYPE;
    if (frame_size > PACKED_MOVES)
        columns |= COLUMN_MOVES;
    return columns;
}

static bool has_moves(const struct packed_frames *frames, size_t count)
{
    for (size_t i = 0; frames->frame_size > PACKED_MOVES && i < count; i++)
        if (load_u32(frames->bytes + i * frames->frame_size + PACKED_MOVES) != 0)
            return true;
    return false;
}

static size_t decode_fastest(const struct packed_frames *frames, size_t count,
                             struct recording *rec)
{
    size_t done = 0;
#if HAVE_AVX2_PATHS
    if (frames->frame_size > PACKED_MOVETYPE && cpu_has_avx2())
        done = packed_decode_avx2(frames, count, rec);
#endif
    return packed_decode(frames, done, count, rec);
}

bool packed_read(struct cursor *in, size_t frame_size, size_t lateness, size_t stated,
                 struct capture *out, struct recording *rec, struct error *err)
{
    const size_t start = in->offset;
    const size_t present = frames_present(in, frame_size, stated, out, rec);
    const size_t count = present > lateness ? present - lateness : 0;
    const struct packed_frames frames = {cursor_take(in, present * frame_size), frame_size,
                                         lateness};

    const bool moves = (out->wanted_columns & COLUMN_MOVES) && has_moves(&frames, count);
    rec->columns = choose_columns(out, available_columns(frame_size), moves);
    if (!recording_reserve(rec, count, err))
        return false;
    rec->count = decode_fastest(&frames, count, rec);
    if (rec->count == count)
        return true;
    const size_t offset = (rec->count + lateness) * frame_size;
    const struct frame damaged = load_position(frames.bytes + offset);
    return check_position(&damaged, rec->count, start + offset, err);
}
