/* A fork of bhoptimer for surf, which gives versions 10 to 12 another layout. */
#include "formats/replay/bhoptimer.h"

#include "formats/replay/header.h"
#include "formats/replay/packed.h"

enum {
    MAINLINE_FRAME_SIZE = PACKED_STAGE,
    SURF_FRAME_SIZE = PACKED_STAGE + 4,
    STAGE_RECORD_SIZE = 12,
    SAMPLED_FRAMES = 64,  /* how many are looked at to tell the layouts apart */
    LAST_MOVETYPE = 11,   /* the engine's MOVETYPE_LAST */
    MAX_STEP_UNITS = 200, /* well over a tick's move at the default sv_maxvelocity */
    MAX_STAGES = 255,     /* a header counts them in one byte */
};

struct surf_header {
    int32_t stage;
    uint32_t recorded_at;
    size_t record_count, records_offset;
};

static struct surf_header take_surf_header(struct cursor *in, int32_t version)
{
    struct surf_header header = {.stage = cursor_u8(in)};
    if (version >= 12)
        header.recorded_at = cursor_u32(in);
    const size_t stages = version >= 11 ? cursor_u8(in) : 0;
    header.record_count = stages > 0 ? stages - 1 : 0;
    header.records_offset = in->offset;
    cursor_take(in, header.record_count * STAGE_RECORD_SIZE);
    return header;
}

/* Whether these bytes make sense as the frame after the one at `previous`. A small step is not
 * proof enough: under the wrong layout, integers and zeros are read as floats near 0, which also
 * seem to move little. So the move type must be a real one too. */
static bool is_next_frame(const uint8_t *frame, const uint8_t *previous)
{
    for (size_t at = PACKED_POSITION; at < PACKED_PITCH; at += sizeof(float))
        if (!(fabsf(load_f32(frame + at) - load_f32(previous + at)) < MAX_STEP_UNITS))
            return false;
    const uint32_t movetype = load_u32(frame + PACKED_MOVETYPE);
    return movetype != MOVETYPE_FROZEN && movetype <= LAST_MOVETYPE;
}

/* How well the rest of the file reads as `count` frames of this size. Fitting the file's size
 * counts for less than continuity, since a cut file can fit the wrong layout by chance. */
static double layout_score(const struct cursor *in, size_t frame_size, size_t count)
{
    if (in->overrun)
        return -1;
    const size_t present = cursor_left(in) / frame_size;
    const size_t sampled = present < SAMPLED_FRAMES ? present : SAMPLED_FRAMES;
    size_t continuous = 0;
    for (size_t i = 0; i < sampled; i++) {
        const uint8_t *frame = in->bytes + in->offset + i * frame_size;
        continuous += is_next_frame(frame, i > 0 ? frame - frame_size : frame);
    }
    /* A layout under which the file ends before its first frame should still beat one under which
     * the frames are nonsense. */
    const double share = sampled > 0 ? (double)continuous / (double)sampled : 0.25;
    if (present != count)
        return share;
    return share + (cursor_left(in) % frame_size == 0 ? 0.5 : 0.4);
}

bool bhoptimer_is_surf(struct cursor in, int32_t version, size_t frame_count)
{
    struct cursor surf = in;
    take_surf_header(&surf, version);
    if (version >= 12)
        cursor_u32(&in);
    return layout_score(&surf, SURF_FRAME_SIZE, frame_count) >
           layout_score(&in, MAINLINE_FRAME_SIZE, frame_count);
}

/* When a player fails a stage, the fork removes that attempt's frames from the replay but leaves
 * its time on the clock. Stage N's record has the time at which it was first reached, and the total
 * of frames removed by the time it was passed. `times` is indexed by stage. */
static bool read_stage_records(struct cursor in, const struct surf_header *header, double *times,
                               struct capture *out, struct recording *rec, struct error *err)
{
    in.offset = header->records_offset;
    for (size_t stage = 1; stage <= header->record_count; stage++) {
        const size_t offset = in.offset;
        const int32_t cut = cursor_i32(&in);
        const int32_t attempts = cursor_i32(&in);
        if (cut < 0)
            return error_at(err, offset, "stage %zu's count of cut frames is negative", stage);
        if (!take_real(&in, "time of a stage", &times[stage], err))
            return false;
        if (cut != rec->cut_ticks)
            *LIST_ADD(&out->arena, &rec->claims.items[0].cuts) =
                (struct claim_cut){(int32_t)stage + 1, cut, attempts};
        rec->cut_ticks = cut;
    }
    return true;
}

/* Each frame says which stage the player is on. A split is the first frame of the run on a higher
 * stage than any before. */
static void find_splits(const uint8_t *frames, const double *times, struct capture *out,
                        struct recording *rec)
{
    struct claim *claim = &rec->claims.items[0];
    uint32_t reached = 0;
    for (int64_t i = claim->start_frame; i < claim->end_frame && i < (int64_t)rec->count; i++) {
        const uint32_t stage = load_u32(frames + i * SURF_FRAME_SIZE + PACKED_STAGE);
        if (stage <= reached || stage > MAX_STAGES)
            continue;
        if (i > claim->start_frame && stage > 1)
            *LIST_ADD(&out->arena, &claim->splits) = (struct claim_split){
                ZONE_STAGE, (int32_t)stage, i, times[stage] > 0 ? times[stage] : NAN};
        reached = stage;
    }
}

bool bhoptimer_read_surf(struct cursor *in, size_t frame_count, struct capture *out,
                         struct recording *rec, struct error *err)
{
    const struct surf_header header = take_surf_header(in, out->format_version);
    out->format = "bhoptimer-surf";
    out->recorded_at = header.recorded_at;
    rec->rules = rec->style_set = "bhoptimer-surf";
    rec->stage = header.stage > 0 ? header.stage : UNKNOWN;
    if (out->format_version == 10) {
        rec->start_offset_lost = true;
        rec->claims.items[0].start_fraction = NAN;
    }
    double times[MAX_STAGES + 1] = {0};
    const uint8_t *frames = in->bytes + in->offset;
    if (!read_stage_records(*in, &header, times, out, rec, err) ||
        !packed_read(in, SURF_FRAME_SIZE, 0, frame_count, out, rec, err))
        return false;
    if (header.stage == 0)
        find_splits(frames, times, out, rec);
    return true;
}
