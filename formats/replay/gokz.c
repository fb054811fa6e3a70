/* The replays of GOKZ. Its headers hold IP addresses, which are stepped over and never kept. */
#include "formats/replay/formats.h"
#include "formats/replay/frame_rules.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

#include <inttypes.h>

enum { TYPE_RUN, TYPE_CHEATER, TYPE_JUMP };
/* Version 2 keeps this much play before the start and after the finish. */
enum { MARGIN_SECONDS = 2 };

/* The bits of a version 2 frame's mask. */
enum gokz_field {
    FIELD_FIRST = 1,
    FIELD_FORWARDMOVE = 2,
    FIELD_SIDEMOVE = 3,
    FIELD_UPMOVE = 4,
    FIELD_MOUSE = 5, /* x and y */
    FIELD_X = 7,
    FIELD_Y = 8,
    FIELD_Z = 9,
    FIELD_PITCH = 10,
    FIELD_YAW = 11,
    FIELD_VELOCITY = 13, /* x, y and z */
    FIELD_STATE = 16,
    FIELD_COUNT = 20,
};

static void read_plugin_and_map(struct cursor *in, struct capture *out, struct recording *rec)
{
    capture_add_fact(out, "plugin_version", cursor_str8(in, &out->arena));
    rec->map = null_if_empty(cursor_str8(in, &out->arena));
}

static void add_mode(struct capture *out, int32_t mode)
{
    static const char *const names[] = {"Vanilla", "SimpleKZ", "KZTimer"};
    if (mode >= 0 && mode < (int32_t)COUNT_OF(names))
        capture_add_fact(out, "mode", names[mode]);
    else
        add_number_fact(out, "mode", mode);
}

static void add_teleports(struct capture *out, struct recording *rec, int32_t teleports)
{
    rec->stated_teleports = number_or_unknown(teleports);
    add_number_fact(out, "teleports", teleports);
}

static bool read_version_1(struct cursor *in, struct capture *out, struct recording *rec,
                           struct error *err)
{
    rec->interval_seconds = 1.0 / 128; /* the only rate that this version ran at */
    read_plugin_and_map(in, out, rec);
    const int32_t course = cursor_i32(in);
    const int32_t mode = cursor_i32(in);
    const int32_t style = cursor_i32(in);
    double time = 0;
    if (!take_real(in, "time", &time, err))
        return false;
    rec->track = number_or_unknown(course);
    rec->style = number_or_unknown(style);
    struct claim *claim = add_claim(out, rec, time);
    const int32_t teleports = cursor_i32(in);
    rec->player.steam_id = steam_id_of_account(cursor_u32(in));
    skip_str8(in); /* the Steam ID again */
    skip_str8(in); /* the IP address */
    rec->player.name = null_if_empty(cursor_str8(in, &out->arena));
    size_t count = 0;
    if (!take_count(in, "frame count", &count, err))
        return false;
    add_mode(out, mode);
    add_teleports(out, rec, teleports);
    claim_counted(claim, 0, (int64_t)count + 1);
    return packed_read(in, PACKED_MOVETYPE, 0, count, out, rec, err);
}

/* GOKZ packs the move type, buttons and flags into one word, in an order of its own. */
static struct frame frame_of_fields(const uint32_t *fields)
{
    static const struct {
        uint32_t bit, button;
    } buttons[] = {{6, BUTTON_JUMP},         {7, BUTTON_DUCK},          {8, BUTTON_FORWARD},
                   {9, BUTTON_BACK},         {10, BUTTON_TURN_LEFT},    {11, BUTTON_TURN_RIGHT},
                   {12, BUTTON_STRAFE_LEFT}, {13, BUTTON_STRAFE_RIGHT}, {16, BUTTON_USE}};
    const uint32_t state = fields[FIELD_STATE];
    struct frame frame = {.x = float_from_bits(fields[FIELD_X]),
                          .y = float_from_bits(fields[FIELD_Y]),
                          .z = float_from_bits(fields[FIELD_Z]),
                          .pitch = float_from_bits(fields[FIELD_PITCH]),
                          .yaw = float_from_bits(fields[FIELD_YAW]),
                          .forwardmove = float_from_bits(fields[FIELD_FORWARDMOVE]),
                          .sidemove = float_from_bits(fields[FIELD_SIDEMOVE]),
                          .upmove = float_from_bits(fields[FIELD_UPMOVE]),
                          .mouse = {(int16_t)fields[FIELD_MOUSE], (int16_t)fields[FIELD_MOUSE + 1]},
                          .velocity_x = float_from_bits(fields[FIELD_VELOCITY]),
                          .velocity_y = float_from_bits(fields[FIELD_VELOCITY + 1]),
                          .velocity_z = float_from_bits(fields[FIELD_VELOCITY + 2]),
                          .flags = state >> 18 & (STATE_GROUND | STATE_DUCKED),
                          .movetype = state & 15,
                          .teleport = state >> 22 & 1};
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        frame.buttons |= (state >> buttons[i].bit & 1) * buttons[i].button;
    return frame;
}

/* Each frame holds only the fields that changed. */
static bool read_changes(struct cursor *in, size_t stated, struct capture *out,
                         struct recording *rec, struct error *err)
{
    rec->columns = choose_columns(out, COLUMN_GROUND | COLUMN_DUCKED | COLUMN_PITCH | COLUMN_YAW |
                                           COLUMN_MOVES | COLUMN_MOVETYPE | COLUMN_BUTTONS |
                                           COLUMN_UPMOVE | COLUMN_MOUSE | COLUMN_VELOCITY);
    uint32_t fields[FIELD_COUNT] = {0};
    while (rec->count < stated) {
        const size_t offset = in->offset;
        const uint32_t mask = cursor_u32(in);
        if (mask >> FIELD_COUNT != 0)
            return error_at(err, offset, "frame %zu: the mask %#" PRIx32 " has unknown fields",
                            rec->count, mask);
        for (size_t field = FIELD_FIRST; field < FIELD_COUNT; field++)
            if (mask >> field & 1)
                fields[field] = cursor_u32(in);
        if (in->overrun)
            break;
        struct frame frame = frame_of_fields(fields);
        if (!add_frame(rec, &frame, offset, err))
            return false;
    }
    note_size_difference(out, rec, stated, rec->count, cursor_left(in));
    return true;
}

static bool read_run(struct cursor *in, size_t count, struct capture *out, struct recording *rec,
                     struct error *err)
{
    double time = 0;
    if (!take_real(in, "time", &time, err))
        return false;
    struct claim *claim = add_claim(out, rec, time);
    const uint8_t course = cursor_u8(in);
    const int32_t teleports = cursor_i32(in);
    if (!header_is_whole(in, err))
        return false;
    rec->track = course;
    add_teleports(out, rec, teleports);
    const int64_t margin = llrint(MARGIN_SECONDS / rec->interval_seconds);
    /* If the frames are too few for both margins, the count is taken as no ticks, so that the check
     * of the time against the count fails. */
    const int64_t end = (int64_t)count - margin;
    claim_counted(claim, margin - 1, end > margin ? end : margin);
    return read_changes(in, count, out, rec, err);
}

static bool read_version_2(struct cursor *in, struct capture *out, struct recording *rec,
                           struct error *err)
{
    const size_t type_offset = in->offset;
    const uint8_t type = cursor_u8(in);
    if (type > TYPE_JUMP)
        return error_at(err, type_offset, "the replay type, %d, is not 0, 1 or 2", type);
    read_plugin_and_map(in, out, rec);
    cursor_take(in, 8); /* the map's size, and the server's IP address */
    out->recorded_at = cursor_u32(in);
    rec->player.name = null_if_empty(cursor_str8(in, &out->arena));
    rec->player.steam_id = steam_id_of_account(cursor_u32(in));
    const uint8_t mode = cursor_u8(in);
    const uint8_t style = cursor_u8(in);
    cursor_take(in, 8); /* sensitivity and yaw scale */
    size_t count = 0;
    if (!take_tickrate(in, &rec->interval_seconds, err) ||
        !take_count(in, "frame count", &count, err))
        return false;
    rec->style = style;
    add_mode(out, mode);
    cursor_take(in, 8); /* weapon and knife */
    if (type == TYPE_RUN)
        return read_run(in, count, out, rec, err);
    capture_add_fact(out, "replay_type", type == TYPE_CHEATER ? "cheater" : "jump");
    rec->why_no_frames = type == TYPE_CHEATER
                             ? "it is GOKZ's record of a suspected cheater, not a run"
                             : "it is GOKZ's record of a single jump, not a run";
    rec->header_frame_count = count;
    return header_is_whole(in, err);
}

static bool read_gokz(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    if (!take_version(&in, 2, out, err))
        return false;
    struct recording *rec = capture_add_recording(out);
    rec->rules = "ticks";
    rec->allows_checkpoints = true;
    rec->settings.value[SETTING_GAME] = GAME_CSGO;
    return out->format_version == 1 ? read_version_1(&in, out, rec, err)
                                    : read_version_2(&in, out, rec, err);
}

static bool detect_gokz(const struct input *head)
{
    return starts_with_u32(head, 0x676F6B7A); /* "gokz" */
}

const struct replay_format gokz_reader = {.name = "gokz", .detect = detect_gokz, .read = read_gokz};
