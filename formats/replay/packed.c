#include "formats/replay/packed.h"

#include "io/stream.h"

#include "formats/replay/frame_rules.h"

static int16_t load_i16(const uint8_t *at)
{
    return (int16_t)((int32_t)(load_u16(at) ^ 0x8000) - 0x8000);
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
        rec->forwardmove[index] = load_i16(at + PACKED_MOVES);
        rec->sidemove[index] = load_i16(at + PACKED_MOVES + 2);
    }
    if (rec->mouse)
        rec->mouse[index] =
            (struct mouse_counts){load_i16(at + PACKED_MOUSE), load_i16(at + PACKED_MOUSE + 2)};
}

size_t packed_decode(const struct packed_frames *frames, size_t first, size_t end,
                     struct recording *rec)
{
    /* A store of one byte may alias anything, which would make the compiler load the columns'
     * addresses again for each frame. It knows that a local copy is safe. */
    struct recording to = *rec;
    const size_t size = frames->frame_size;
    const size_t pose_offset = frames->pose_delay * size;
    const uint8_t *at = frames->bytes + (first - frames->first) * size;
    for (size_t i = first; i < end; i++, at += size) {
        const uint8_t *pose = at + pose_offset;
        const struct frame frame = load_position(pose);
        if (!is_usable(frame.x) || !is_usable(frame.y) || !is_usable(frame.z))
            return i;
        const uint32_t flags = size > PACKED_FLAGS ? load_u32(pose + PACKED_FLAGS) : 0;
        to.x[i] = frame.x;
        to.y[i] = frame.y;
        to.z[i] = frame.z;
        to.state[i] = state_of_flags(flags);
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
        columns |= COLUMN_MOUSE | COLUMN_MOVES;
    return columns;
}

/* Decodes up to frame `end`. `offset` is where `frames->bytes` lies in the file, for errors. */
static bool decode(const struct packed_frames *frames, size_t end, size_t offset,
                   struct recording *rec, struct error *err)
{
    size_t done = frames->first;
#if HAVE_AVX2_PATHS
    if (frames->frame_size > PACKED_MOVETYPE && cpu_has_avx2())
        done = packed_decode_avx2(frames, end, rec);
#endif
    rec->count = packed_decode(frames, done, end, rec);
    if (rec->count == end)
        return true;
    const size_t within = (rec->count - frames->first + frames->pose_delay) * frames->frame_size;
    const struct frame damaged = load_position(frames->bytes + within);
    return check_position(&damaged, rec->count, offset + within, err);
}

static bool reserve(size_t frame_size, size_t count, const struct capture *out,
                    struct recording *rec, struct error *err)
{
    rec->columns = choose_columns(out, available_columns(frame_size));
    return recording_reserve(rec, count, err);
}

/* Gives fewer than `wanted` bytes only at the end of the file. */
static bool read_piece(struct capture *out, size_t wanted, struct error *err)
{
    out->piece.size = 0;
    if (!buffer_reserve(&out->piece, wanted))
        memory_exhausted();
    for (size_t got = 1; got > 0 && out->piece.size < wanted; out->piece.size += got)
        if (!stream_read(out->stream, out->piece.bytes + out->piece.size, wanted - out->piece.size,
                         &got, err))
            return false;
    return true;
}

static bool read_in_pieces(const struct cursor *head, size_t frame_size, size_t stated,
                           struct capture *out, struct recording *rec, struct error *err)
{
    /* About 120 KB, so that a piece is still in the processor's cache when it is decoded. */
    enum { PIECE_FRAMES = 3072 };
    const uint64_t left = out->stream->known_size - head->offset;
    const size_t count = stated < left / frame_size ? stated : (size_t)(left / frame_size);
    struct packed_frames frames = {.frame_size = frame_size};
    if (!read_piece(out, head->offset, err) || !reserve(frame_size, count, out, rec, err))
        return false;
    do {
        const size_t wanted =
            count - frames.first < PIECE_FRAMES ? count - frames.first : PIECE_FRAMES;
        if (!read_piece(out, wanted * frame_size, err))
            return false;
        frames.bytes = out->piece.bytes;
        const size_t at_hand = out->piece.size / frame_size;
        if (!decode(&frames, frames.first + at_hand, head->offset + frames.first * frame_size, rec,
                    err))
            return false;
        frames.first = at_hand < wanted ? count : rec->count; /* the file may have shrunk */
    } while (frames.first < count);
    note_size_difference(out, rec, stated, rec->count, (size_t)(left - rec->count * frame_size));
    return true;
}

bool packed_read(struct cursor *in, size_t frame_size, size_t pose_delay, size_t stated,
                 struct capture *out, struct recording *rec, struct error *err)
{
    if (out->stream)
        return read_in_pieces(in, frame_size, stated, out, rec, err);
    const size_t start = in->offset;
    const size_t present = frames_present(in, frame_size, stated, out, rec);
    const size_t count = present > pose_delay ? present - pose_delay : 0;
    const struct packed_frames frames = {cursor_take(in, present * frame_size), frame_size,
                                         pose_delay, 0};
    return reserve(frame_size, count, out, rec, err) && decode(&frames, count, start, rec, err);
}
