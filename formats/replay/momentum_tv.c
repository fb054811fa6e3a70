/* The replays of current Momentum Mod (.mtv): a header, statistics in JSON, and a body that holds
 * the frames and the zones. The body changes between builds of the game, so a file whose body
 * cannot be read still gives its header and splits. */
#include "formats/replay/momentum.h"

#include "formats/replay/formats.h"
#include "formats/replay/header.h"
#include "formats/replay/mtv_frames.h"
#include "io/json.h"

#include <inttypes.h>

enum { MAX_STATISTICS_BYTES = 16 << 20 };

/* The game runs each mode at one tick interval. Modes 3, 4 and 5 had another until 2025. */
static const struct {
    double current, earlier;
} mode_intervals[] = {
    [1] = {0.015, 0},        [2] = {0.01, 0},  [3] = {0.01, 0.004}, [4] = {1.0 / 128, 0.01},
    [5] = {1.0 / 128, 0.01}, [6] = {0.01, 0},  [7] = {0.015, 0},    [8] = {0.015, 0},
    [9] = {0.015, 0},        [10] = {0.01, 0}, [11] = {0.008, 0},   [12] = {0.008, 0},
    [13] = {0.008, 0},
};

static bool read_mode(struct cursor *in, struct mtv_counts *counts, struct capture *out,
                      struct recording *rec, struct error *err)
{
    const uint8_t mode = cursor_u8(in);
    counts->compression = cursor_u8(in);
    const size_t offset = in->offset;
    if (!take_interval(in, &rec->interval_seconds, err))
        return false;
    add_number_fact(out, "game_mode", mode);
    if (mode == 0 || mode >= COUNT_OF(mode_intervals) ||
        fabs(rec->interval_seconds - mode_intervals[mode].current) < 1e-8 ||
        fabs(rec->interval_seconds - mode_intervals[mode].earlier) < 1e-8)
        return true;
    return error_at(err, offset, "the tick interval is %.8g, but game mode %d runs at %g",
                    rec->interval_seconds, mode, mode_intervals[mode].current);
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
    if (type > MTV_TRACK_BONUS)
        return error_at(err, track_offset, "the track type, %d, is not 0, 1 or 2", type);
    if (!isfinite(time))
        return error_at(err, time_offset, "the time is not a finite number");
    rec->track = type == MTV_TRACK_BONUS ? number : 0;
    rec->stage = type == MTV_TRACK_STAGE && number > 0 ? number : UNKNOWN;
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

/* `in` is just past the count of frames. */
static bool read_counts(struct cursor *in, struct mtv_counts *counts, const struct capture *out,
                        struct recording *rec, struct error *err)
{
    counts->frames = rec->header_frame_count;
    counts->keyframes = cursor_u32(in);
    counts->baselines = cursor_u32(in);
    counts->classes = cursor_u8(in);
    counts->temp_entity_classes = cursor_u8(in);
    counts->sounds = cursor_u8(in);
    counts->index_bits = cursor_u8(in);
    cursor_u8(in); /* its meaning is not known */
    const int32_t style = out->format_version >= 2 ? cursor_u8(in) : UNKNOWN;
    if (!header_is_whole(in, err))
        return false;
    rec->style = style;
    return true;
}

/* The timer's events say on which frames it started and finished. The way it counts is confirmed
 * for one case: the older layout, and a start by leaving the ground. In any other, the events only
 * show where the run lies, and the time may be a tick from the rebuilt one. */
static void place_claim(const struct mtv_body *body, const struct recording *rec,
                        struct claim *claim)
{
    const int64_t start = body->start_tick - 1;
    const bool is_placed =
        start >= 0 && start < body->finish_tick && body->finish_tick < (int64_t)rec->count;
    const bool is_by_jump =
        is_placed && (rec->state[start] & ~rec->state[start + 1] & STATE_GROUND);
    const bool is_confirmed = body->layout == MTV_LAYOUT_2025 && is_by_jump;
    if (is_placed) {
        claim->start_frame = start;
        claim->end_frame = body->finish_tick;
    }
    claim->frames = is_confirmed ? FRAMES_EXACT : FRAMES_ROUGH;
    claim->slack_ticks = !is_confirmed;
    claim->counting_is_unknown = false;
}

/* The rule set starts the clock from the ground. Where the timer did not, as on a stage that is
 * entered by a teleport and left at once by a jump, timing by the zones would contradict an honest
 * run. */
static bool check_start(const struct recording *rec, struct error *err)
{
    const int64_t start = rec->claims.items[0].start_frame;
    return start == UNKNOWN || (rec->state[start] & STATE_GROUND) ||
           error_set(err, ERROR_NO_ZONES,
                     "the timer started in the air, by a rule that is not known");
}

static void read_body(struct cursor in, const struct mtv_counts *counts, struct capture *out,
                      struct recording *rec)
{
    struct mtv_body body;
    struct mtv_regions regions = {0};
    struct error cause;
    if (mtv_body_open(&body, in, counts, out, &cause) &&
        mtv_read_frames(&body, out, rec, &regions, &cause)) {
        capture_add_fact(out, "layout",
                         body.layout == MTV_LAYOUT_2025 ? "March 2025" : "0.10 (unconfirmed)");
        place_claim(&body, rec, &rec->claims.items[0]);
        if (check_start(rec, &cause))
            out->course = mtv_course(&regions, rec, &out->arena, &cause);
        if (!out->course)
            capture_add_fact(out, "zones_not_used", cause.message);
    } else {
        rec->count = 0;
        rec->hull_width = 0;
        recording_drop_columns(rec, COLUMNS_ALL);
        rec->why_no_frames =
            arena_format(&out->arena, "its frames were not read: %s", cause.message);
    }
    mtv_body_close(&body);
}

static bool read_tv(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    cursor_u32(&in);
    const int32_t version = cursor_i32(&in);
    if (!header_is_whole(&in, err) || !accept_version(out, version, 1, 2, err))
        return false;
    struct recording *rec = capture_add_recording(out);
    rec->rules = "momentum-tv";
    const uint64_t seconds = cursor_u64(&in) / 1000;
    out->recorded_at = seconds <= UINT32_MAX ? (int64_t)seconds : 0;
    const char *map = cursor_text(&in, 64, &out->arena);
    momentum_set_map(map, cursor_text(&in, 41, &out->arena), out, rec);
    struct mtv_counts counts = {0};
    if (!read_mode(&in, &counts, out, rec, err))
        return false;
    rec->player.steam_id = cursor_u64(&in);
    rec->player.name = null_if_empty(cursor_text(&in, 32, &out->arena));
    if (!read_run(&in, out, rec, err) || !read_counts(&in, &counts, out, rec, err) ||
        !read_statistics(&in, &out->arena, &rec->claims.items[0], err))
        return false;
    read_body(in, &counts, out, rec);
    return true;
}

static bool detect_tv(const struct input *head)
{
    return head->size >= 4 && memcmp(head->bytes, "MMTV", 4) == 0;
}

const struct replay_format momentum_tv_reader = {
    .name = "momentum-tv", .detect = detect_tv, .read = read_tv};
