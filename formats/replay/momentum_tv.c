/* The header and splits of current Momentum Mod's replays (.mtv). */
#include "formats/replay/momentum.h"

#include "formats/replay/formats.h"
#include "formats/replay/header.h"
#include "io/json.h"

#include <inttypes.h>

enum { TRACK_MAIN, TRACK_STAGE, TRACK_BONUS };
enum { MAX_STATISTICS_BYTES = 16 << 20 };

/* 0 for a mode that is not known. */
static double interval_of_mode(uint8_t mode)
{
    static const double intervals[] = {0,     0.015, 0.01,  0.01, 1.0 / 128, 1.0 / 128, 0.01,
                                       0.015, 0.015, 0.015, 0.01, 0.008,     0.008,     0.008};
    return mode < COUNT_OF(intervals) ? intervals[mode] : 0;
}

static bool read_mode(struct cursor *in, struct capture *out, struct recording *rec,
                      struct error *err)
{
    const uint8_t mode = cursor_u8(in);
    cursor_u8(in); /* the frames' compression */
    const size_t offset = in->offset;
    if (!take_interval(in, &rec->interval_seconds, err))
        return false;
    add_number_fact(out, "game_mode", mode);
    const double expected = interval_of_mode(mode);
    return expected == 0 || fabs(rec->interval_seconds - expected) < 1e-8 ||
           error_at(err, offset, "the tick interval is %.8g, but game mode %d runs at %g",
                    rec->interval_seconds, mode, expected);
}

static bool read_run(struct cursor *in, struct capture *out, struct recording *rec,
                     struct error *err)
{
    const size_t track_offset = in->offset;
    const uint8_t type = cursor_u8(in);
    const uint8_t number = cursor_u8(in);
    const size_t time_offset = in->offset;
    const double time = cursor_f64(in);
    if (!take_count(in, "frame count", &rec->header_frame_count, err))
        return false;
    if (type > TRACK_BONUS)
        return error_at(err, track_offset, "the track type, %d, is not 0, 1 or 2", type);
    if (!isfinite(time))
        return error_at(err, time_offset, "the time is not a finite number");
    rec->track = type == TRACK_BONUS ? number : 0;
    rec->stage = type == TRACK_STAGE && number > 0 ? number : UNKNOWN;
    add_claim(out, rec, time);
    return true;
}

static int64_t count_in(const json_t *object, const char *name, int64_t max)
{
    const json_t *value = json_object_get(object, name);
    const int64_t count = json_is_integer(value) ? json_integer_value(value) : UNKNOWN;
    return count >= 0 && count <= max ? count : UNKNOWN;
}

/* A segment is a stage. Its first subsegment is its start, and the others are checkpoints. */
static void read_segment(const json_t *segment, int32_t stage, struct arena *arena,
                         struct claim *claim)
{
    const json_t *parts = json_object_get(segment, "subsegments");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        const json_t *time = json_object_get(part, "timeReached");
        const int32_t minor = (int32_t)count_in(part, "minorNum", INT32_MAX);
        if (!json_is_number(time) || minor < 1 || (minor == 1 && stage == 1))
            continue;
        *LIST_ADD(arena, &claim->splits) =
            (struct claim_split){minor == 1 ? ZONE_STAGE : ZONE_CHECKPOINT,
                                 minor == 1 ? stage : minor, UNKNOWN, json_number_value(time)};
    }
}

static bool read_statistics(struct cursor *in, struct arena *arena, struct claim *claim,
                            struct error *err)
{
    const size_t offset = in->offset;
    const uint32_t size = cursor_u32(in);
    if (size > MAX_STATISTICS_BYTES)
        return error_at(err, offset, "the statistics' length, %" PRIu32 ", is more than 16 MiB",
                        size);
    const char *text = (const char *)cursor_take(in, size);
    if (!text)
        return header_is_whole(in, err);
    const size_t length = strnlen(text, size);
    if (length == 0)
        return true;
    json_error_t problem;
    json_t *root = parse_json(text, length, 0, &problem);
    if (!root)
        return error_at(err, offset + sizeof size + (size_t)problem.position,
                        "the statistics are not valid JSON");
    const json_t *totals = json_object_get(root, "trackStats");
    claim->statistics.jumps = count_in(totals, "jumps", UINT32_MAX);
    claim->statistics.strafes = count_in(totals, "strafes", UINT32_MAX);
    const json_t *segments = json_object_get(root, "segments");
    for (size_t i = 0; i < json_array_size(segments); i++)
        read_segment(json_array_get(segments, i), (int32_t)i + 1, arena, claim);
    json_decref(root);
    return true;
}

static bool read_tv(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    cursor_u32(&in);
    const int32_t version = cursor_i32(&in);
    if (!header_is_whole(&in, err) || !accept_version(out, version, 2, 2, err))
        return false;
    struct recording *rec = capture_add_recording(out);
    rec->rules = "momentum";
    rec->why_no_frames =
        "its frames are in a closed format that changes between Momentum's builds, "
        "so they were not read";
    const uint64_t seconds = cursor_u64(&in) / 1000;
    out->recorded_at = seconds <= UINT32_MAX ? (int64_t)seconds : 0;
    const char *map = cursor_text(&in, 64, &out->arena);
    momentum_set_map(map, cursor_text(&in, 41, &out->arena), out, rec);
    if (!read_mode(&in, out, rec, err))
        return false;
    rec->player.steam_id = cursor_u64(&in);
    rec->player.name = null_if_empty(cursor_text(&in, 32, &out->arena));
    if (!read_run(&in, out, rec, err))
        return false;
    cursor_take(&in, 13);
    const uint8_t style = cursor_u8(&in);
    if (!header_is_whole(&in, err))
        return false;
    rec->style = style;
    return read_statistics(&in, &out->arena, &rec->claims.items[0], err);
}

static bool detect_tv(const struct input *head)
{
    return head->size >= 4 && memcmp(head->bytes, "MMTV", 4) == 0;
}

const struct replay_format momentum_tv_reader = {
    .name = "momentum-tv", .detect = detect_tv, .read = read_tv};
