/* The replays of the Influx timer. */
#include "formats/replay/formats.h"
#include "formats/replay/frame_rules.h"
#include "formats/replay/header.h"
#include "model/float_sum.h"

#include <inttypes.h>

/* The version is the characters "v001", as one number. */
enum { VERSION_1 = 0x76303031, FRAME_SIZE = 24 };

static bool read_version(struct cursor *in, struct capture *out, struct error *err)
{
    cursor_u32(in);
    const uint32_t version = cursor_u32(in);
    if (!header_is_whole(in, err))
        return false;
    if (version != VERSION_1)
        return error_set(err, ERROR_UNSUPPORTED,
                         "influx version %#" PRIx32 " is not supported; the only one known is %#x",
                         version, (unsigned)VERSION_1);
    out->format_version = 1;
    return true;
}

/* The cursor must hold `count` frames. */
static bool read_frames(const struct cursor *in, size_t count, struct recording *rec,
                        struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        const size_t offset = in->offset + i * FRAME_SIZE;
        const uint8_t *at = in->bytes + offset;
        struct frame frame = {.x = load_f32(at),
                              .y = load_f32(at + 4),
                              .z = load_f32(at + 8),
                              .pitch = load_f32(at + 12),
                              .yaw = load_f32(at + 16),
                              .flags = load_u32(at + 20) & 1 ? STATE_DUCKED : 0};
        if (!add_frame(rec, &frame, offset, err))
            return false;
    }
    return true;
}

/* The header does not say whether frames were kept around the run. If the time needs all of the
 * frames or more, they are taken as the timer's count, and too few are then a mismatch. If there
 * are frames to spare, only zones can say where the run begins. */
static void place_claim(struct claim *claim, int64_t count, double interval_seconds)
{
    claim_counted(claim, 0, count + 1);
    const double fewest =
        fmin((double)count * interval_seconds, float_sum(interval_seconds, count));
    if (claim->time < fewest - interval_seconds / 2) {
        claim->frames = FRAMES_ROUGH;
        claim->start_frame = UNKNOWN;
        claim->end_frame = count;
    }
}

/* The header has the tick rate rounded to a whole number. A rate of 85 may be just that, or CS:GO's
 * 85.33, whose ticks a float adds up exactly, so that the time is a whole number of them. */
static double unrounded(double stored_interval, double time)
{
    static const double uneven[] = {0.03, 0.015, 5.0 / 512};
    const double rate = 1 / stored_interval;
    for (size_t i = 0; i < COUNT_OF(uneven); i++)
        if (fabs(rate - rint(1 / uneven[i])) < 1e-6)
            return uneven[i];
    return fabs(rate - 85) < 1e-6 && fmod(time, 6.0 / 512) == 0 ? 6.0 / 512 : stored_interval;
}

static bool read_influx(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    if (!read_version(&in, out, err))
        return false;
    struct recording *rec = capture_add_recording(out);
    rec->rules = rec->style_set = "influx";
    /* The frames go from the first outside the start zone to the last before the end zone, unless
     * the server keeps some from before the run too. */
    rec->may_lack_start = rec->may_lack_finish = true;
    cursor_u32(&in); /* the header's size, which the version fixes */
    double time = 0;
    if (!take_tickrate(&in, &rec->interval_seconds, err) || !take_real(&in, "time", &time, err))
        return false;
    rec->interval_seconds = unrounded(rec->interval_seconds, time);
    struct claim *claim = add_claim(out, rec, time);
    const int32_t run = cursor_i32(&in);
    const int32_t mode = cursor_i32(&in);
    const int32_t style = cursor_i32(&in);
    rec->map = null_if_empty(cursor_text(&in, 64, &out->arena));
    rec->player.name = null_if_empty(cursor_text(&in, 32, &out->arena));
    size_t stated = 0;
    if (!take_count(&in, "frame count", &stated, err))
        return false;
    rec->track = run > 0 ? run - 1 : UNKNOWN;
    rec->style = number_or_unknown(style);
    add_number_fact(out, "mode", mode);
    rec->category.mode = mode < 0 ? NULL : mode_name(influx_modes, mode, &out->arena);
    place_claim(claim, (int64_t)stated, rec->interval_seconds);

    const size_t present = frames_present(&in, FRAME_SIZE, stated, out, rec);
    rec->columns = choose_columns(out, COLUMN_DUCKED | COLUMN_PITCH | COLUMN_YAW);
    return recording_reserve(rec, present, err) && read_frames(&in, present, rec, err);
}

static bool detect_influx(const struct input *head)
{
    return starts_with_u32(head, 0x696E6621); /* "inf!" */
}

const struct replay_format influx_reader = {
    .name = "influx", .detect = detect_influx, .read = read_influx};
