/* The replays of GOKZ. Its headers hold IP addresses, which are stepped over and never kept. */
#include "base/text.h"
#include "formats/replay/formats.h"
#include "formats/replay/frame_rules.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

#include <inttypes.h>

enum { TYPE_RUN, TYPE_CHEATER, TYPE_JUMP };
/* Version 2 keeps exactly this much play before the start. After the finish it records until a
 * SourceMod timer of that length fires, up to 0.1 s late, or until the player leaves or pauses. The
 * longest tail that is believed leaves room for lag. */
enum { MARGIN_SECONDS = 2 };
static const double longest_tail_seconds = 2.5;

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

/* Returns the plugin's version. */
static const char *read_plugin_and_map(struct cursor *in, struct capture *out,
                                       struct recording *rec)
{
    const char *plugin = cursor_str8(in, &out->arena);
    capture_add_fact(out, "plugin_version", plugin);
    rec->map = null_if_empty(cursor_str8(in, &out->arena));
    return plugin;
}

static void add_mode(struct capture *out, struct recording *rec, int32_t mode)
{
    rec->category.mode = mode_name(gokz_modes, mode, &out->arena);
    capture_add_fact(out, "mode", rec->category.mode);
}

static void add_teleports(struct capture *out, struct recording *rec, int32_t teleports)
{
    rec->stated_teleports = number_or_unknown(teleports);
    rec->category.time_type = time_type_of_teleports(teleports);
    add_number_fact(out, "teleports", teleports);
}

static bool read_version_1(struct cursor *in, struct capture *out, struct recording *rec,
                           struct error *err)
{
    rec->interval_seconds = 1.0 / 128; /* the only rate that this version ran at */
    const char *plugin = read_plugin_and_map(in, out, rec);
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
    add_mode(out, rec, mode);
    add_teleports(out, rec, teleports);
    if (!*plugin) {
        rec->why_no_frames = "it was converted from a replay of KZTimer, which records velocities "
                             "and only occasional positions";
        rec->header_frame_count = count;
        claim->last_digit = 0.01;
        return true;
    }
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

/* Each frame holds only the fields that changed. `faulty_from` is 0, or the run's first frame in a
 * file of a plugin that miscounts. A tick is then missing before that frame, and from it on every
 * frame holds the changes from one and the same frame, the last but one before the run. */
static bool read_changes(struct cursor *in, size_t stated, size_t faulty_from, struct capture *out,
                         struct recording *rec, struct error *err)
{
    rec->columns = choose_columns(out, COLUMN_GROUND | COLUMN_DUCKED | COLUMN_PITCH | COLUMN_YAW |
                                           COLUMN_MOVES | COLUMN_MOVETYPE | COLUMN_BUTTONS |
                                           COLUMN_UPMOVE | COLUMN_MOUSE | COLUMN_VELOCITY);
    if (faulty_from > 0)
        rec->columns |= COLUMN_TICK;
    uint32_t fields[FIELD_COUNT] = {0};
    uint32_t base[FIELD_COUNT] = {0};
    while (rec->count < stated) {
        const bool is_faulty = faulty_from > 0 && rec->count >= faulty_from;
        if (is_faulty)
            memcpy(fields, base, sizeof fields);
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
        frame.tick = (int32_t)rec->count + is_faulty;
        if (rec->count + 2 == faulty_from)
            memcpy(base, fields, sizeof base);
        if (!add_frame(rec, &frame, offset, err))
            return false;
    }
    note_size_difference(out, rec, stated, rec->count, cursor_left(in));
    return true;
}

/* The run's length comes from its time, since the tail varies. If the frames are too few for that,
 * or far too many, the count is taken as it stands, and the check of the time against it fails. */
static void place_claim(struct claim *claim, int64_t margin, int64_t count, double interval_seconds)
{
    const double by_time = (double)margin + rint(claim->time / interval_seconds);
    const double tail = (double)count - by_time;
    int64_t end = tail < 0 ? count : count - margin;
    if (tail >= 0 && tail * interval_seconds <= longest_tail_seconds)
        end = (int64_t)by_time;
    claim_counted(claim, margin - 1, end > margin ? end : margin);
}

/* Plugins 3.0.0 to 3.0.2 leave the frames before the run out of the count, and lose the tick on
 * which the run begins. */
static bool miscounts(const char *plugin)
{
    static const char *const versions[] = {"3.0.0", "3.0.1", "3.0.2", NULL};
    return word_index(versions, plugin) >= 0;
}

static bool read_run(struct cursor *in, size_t count, const char *plugin, struct capture *out,
                     struct recording *rec, struct error *err)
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
    const size_t margin = (size_t)(MARGIN_SECONDS / rec->interval_seconds + 1e-6);
    const size_t uncounted = miscounts(plugin) ? margin : 0;
    place_claim(claim, (int64_t)margin, (int64_t)(count + uncounted), rec->interval_seconds);
    return read_changes(in, count + uncounted, uncounted, out, rec, err);
}

static bool read_version_2(struct cursor *in, struct capture *out, struct recording *rec,
                           struct error *err)
{
    const size_t type_offset = in->offset;
    const uint8_t type = cursor_u8(in);
    if (type > TYPE_JUMP)
        return error_at(err, type_offset, "the replay type, %d, is not 0, 1 or 2", type);
    const char *plugin = read_plugin_and_map(in, out, rec);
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
    add_mode(out, rec, mode);
    cursor_take(in, 8); /* weapon and knife */
    if (type == TYPE_RUN)
        return read_run(in, count, plugin, out, rec, err);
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
