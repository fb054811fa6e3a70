/* The replays of bTimes, which have no magic number. */
#include "formats/replay/file_name.h"
#include "formats/replay/formats.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

enum {
    HEADER_SIZE = 8, /* the player's number in the timer's database, and the time */
    FRAME_SIZE = PACKED_FLAGS,
    MARK = 1 << 22,  /* a spare button bit, which the timer sets at the start and the finish */
    MAX_NUMBER = 99, /* of a track or style in the file's name */
};

/* Other files usually fail this: a small integer read as a float is subnormal, and text is huge. */
static bool is_plausible(float value, float max)
{
    return (value == 0 || isnormal(value)) && fabsf(value) <= max;
}

/* Maps reach 16,384 units from the origin, and the engine defines 26 buttons. */
static bool is_plausible_frame(const uint8_t *frame)
{
    for (size_t at = PACKED_POSITION; at < PACKED_PITCH; at += sizeof(float))
        if (!is_plausible(load_f32(frame + at), 65536))
            return false;
    return is_plausible(load_f32(frame + PACKED_PITCH), 360) &&
           is_plausible(load_f32(frame + PACKED_YAW), 720) &&
           load_u32(frame + PACKED_BUTTONS) >> 26 == 0;
}

static bool detect_btimes(const struct input *head)
{
    const bool is_whole_file = head->size < STREAM_HEAD_BYTES;
    if (head->size < HEADER_SIZE + 2 * FRAME_SIZE ||
        (is_whole_file && (head->size - HEADER_SIZE) % FRAME_SIZE != 0))
        return false;
    const float time = load_f32(head->bytes + 4);
    if (load_u32(head->bytes) >> 24 != 0 || !(time >= 0.001F && time < 1e6F))
        return false;
    /* One damaged frame in many should be reported as damage, not hide the format. */
    const size_t count = (head->size - HEADER_SIZE) / FRAME_SIZE;
    size_t implausible = 0;
    bool has_position = false;
    for (size_t i = 0; i < count && implausible <= count / 32; i++) {
        const uint8_t *frame = head->bytes + HEADER_SIZE + i * FRAME_SIZE;
        implausible += !is_plausible_frame(frame);
        has_position |= fabsf(load_f32(frame)) + fabsf(load_f32(frame + 4)) >= 0.01F;
    }
    return implausible <= count / 32 && has_position;
}

/* MAP_TYPE_STYLE_TAS, where type 0 is the main track. */
static void read_name(const char *path, struct capture *out, struct recording *rec)
{
    struct text name = file_stem(path);
    int32_t tas = 0;
    int32_t style = 0;
    int32_t track = 0;
    if (strip_number(&name, "_", 1, &tas) && strip_number(&name, "_", MAX_NUMBER, &style) &&
        strip_number(&name, "_", MAX_NUMBER, &track)) {
        rec->track = track;
        rec->style = style;
        capture_add_fact(out, "tas", tas ? "yes" : "no");
    } else {
        name = file_stem(path);
    }
    map_from_name(out, rec, name);
}

/* Without exactly two marks, nothing says which frames the timer counted. */
static void find_marks(const uint8_t *frames, size_t count, struct claim *claim)
{
    int64_t marks[2] = {0};
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (load_u32(frames + i * FRAME_SIZE + PACKED_BUTTONS) & MARK)
            marks[found++ > 0] = (int64_t)i;
    if (found == 2)
        claim_counted(claim, marks[0] + 1, marks[1]);
    claim_count_loosely(claim);
}

static bool read_btimes(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    struct recording *rec = capture_add_recording(out);
    rec->rules = "bhoptimer-legacy";
    read_name(file->name, out, rec);
    add_number_fact(out, "player_number", cursor_i32(&in));
    struct claim *claim = add_claim(out, rec, cursor_f32(&in));

    const size_t count = cursor_left(&in) / FRAME_SIZE;
    if (cursor_left(&in) % FRAME_SIZE != 0)
        return error_at(err, HEADER_SIZE + count * FRAME_SIZE,
                        "the file begins like a bTimes replay, but ends in the middle of a frame");
    find_marks(file->bytes + HEADER_SIZE, count, claim);
    return packed_read(&in, FRAME_SIZE, 0, count, out, rec, err);
}

const struct replay_format btimes_reader = {
    .name = "btimes", .detect = detect_btimes, .read = read_btimes};
