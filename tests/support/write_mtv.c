#include "tests/support/write_mtv.h"

#include "base/cursor.h"
#include "base/number.h"
#include "tests/support/pack.h"
#include "tests/support/put.h"
#include "tests/support/put_bits.h"
#include "tests/support/write_bsp.h"

#include <archive.h>

/* The player and a prop take the first baselines and slots, and the regions follow. Class ids and
 * slots are spread out, so that their numbers need more than one size of field. */
enum { PLAYER, PROP, REGION, CLASS_COUNT };
enum { CLASS_STEP = 15, SLOT_STEP = 100, INDEX_BITS = 5, SECOND_KEYFRAME = 7, FLAWED_FRAME = 5 };

enum {
    ORIGIN,
    ORIGIN_Z,
    MINS,
    MAXS,
    PITCH,
    YAW,
    VELOCITY,
    BUTTONS = VELOCITY + 3,
    FLAGS,
    EFFECTS,
    VIEW_MODEL,
    MODEL,
    PARITY,
    WEAPONS,
    DUCKED,
    RUN_TIME,
    SOUND,
    NOVELTY
};
enum { PROP_ORIGIN, PROP_ROTATION };
enum { TRACKS, MODES, POINTS, BOTTOM, HEIGHT };

static const char *const class_names[CLASS_COUNT][24] = {
    {"CMomentumPlayer",    "m_vecOrigin",       "m_vecOrigin[2]",     "m_vecMinsPreScaled",
     "m_vecMaxsPreScaled", "m_angEyeAngles[0]", "m_angEyeAngles[1]",  "m_vecVelocity[0]",
     "m_vecVelocity[1]",   "m_vecVelocity[2]",  "m_nPhysicalButtons", "m_fFlags",
     "m_fEffects",         "m_hViewModel",      "m_nModelIndex",      "m_ubEFNoInterpParity",
     "m_hMyWeapons",       "m_bDucked",         "m_dNetworkRunTime",  "m_strSoundStart",
     "m_nNovelty"},
    {"CFuncRotating", "m_vecOrigin", "m_angRotation[1]"},
    {"CMomentumZoneRegion", "m_trackIds", "m_renderMode", "m_renderPoints", "m_flRenderBottom",
     "m_flRenderHeight"},
};

struct mtv_writer {
    struct mtv_options options;
    const struct frame *frames;
    size_t count;
    /* The record being written. In the older layout the values go in with the keys. */
    struct bit_writer keys, values;
    uint32_t key_count;
};

static void put_number(struct bit_writer *out, size_t value)
{
    static const uint8_t high_bits[] = {0, 4, 8, 28};
    size_t size = 0;
    while (value >> (4 + high_bits[size]) != 0)
        size++;
    put_bits(out, (value & 15) | size << 4, 6);
    put_bits(out, value >> 4, high_bits[size]);
}

static void put_padding(struct bit_writer *out)
{
    put_bits(out, 0xFF, (8 - out->count % 8) % 8);
}

/* Begins a property, and returns where its value goes. An element's number goes in `keys` first. */
static struct bit_writer *key(struct mtv_writer *to, uint32_t property)
{
    to->key_count++;
    put_bits(&to->keys, property, INDEX_BITS);
    return to->options.is_current ? &to->values : &to->keys;
}

static struct bit_writer *element(struct mtv_writer *to, uint32_t property, size_t number)
{
    struct bit_writer *value = key(to, property);
    put_number(&to->keys, number);
    return value;
}

static void put_floats(struct bit_writer *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_bits_float(out, values[i]);
}

static void end_record(struct mtv_writer *to, struct bit_writer *out)
{
    put_number(out, to->key_count);
    put_bits_part(out, &to->keys);
    put_bits_part(out, &to->values);
    to->key_count = 0;
}

/* One property of each form that is only stepped over. */
static void add_unkept(struct mtv_writer *to)
{
    struct bit_writer *handle = key(to, VIEW_MODEL);
    put_bits(&to->keys, 1, 2);
    put_bits(handle, 8193, 23);
    put_bits(key(to, MODEL), 288, to->options.is_current ? 32 : 13);
    if (!to->options.is_current)
        return;
    put_bits(element(to, WEAPONS, 20), 8194, 23);
    put_bits(key(to, DUCKED), 1, 1);
    put_bits_varint(key(to, RUN_TIME), 300);
    put_bits(&to->values, UINT64_MAX, 64);
    put_bits(key(to, SOUND), 3, 9);
    put_bits_bytes(&to->values, "abc", 3);
}

/* With `is_change`, the hull is sent only if it differs from the frame before. */
static void add_player(struct mtv_writer *to, size_t index, bool is_change)
{
    const struct frame *frame = &to->frames[index];
    const uint32_t ducked = frame->flags & STATE_DUCKED;
    add_unkept(to);
    put_floats(key(to, ORIGIN), (float[]){frame->x, frame->y}, 2);
    put_bits_float(key(to, ORIGIN_Z), frame->z);
    if (!is_change || (index > 0 && ducked != (frame[-1].flags & STATE_DUCKED))) {
        put_floats(key(to, MINS), (float[]){-16, -16, 0}, 3);
        put_floats(key(to, MAXS), (float[]){16, 16, ducked ? 45 : 62}, 3);
    }
    put_bits(key(to, PITCH), (uint64_t)llrintf(frame->pitch * 2048 / 360), 11);
    put_bits(key(to, YAW), (uint64_t)llrintf(frame->yaw * 2048 / 360), 11);
    put_bits_float(key(to, VELOCITY), frame->velocity_x);
    put_bits_float(key(to, VELOCITY + 1), frame->velocity_y);
    put_bits_float(key(to, VELOCITY + 2), frame->velocity_z);
    put_bits(key(to, BUTTONS), frame->buttons, 32);
    put_bits(key(to, FLAGS), (frame->flags & 3) | frame->flags >> 2 << 3, 11);
    size_t teleports = 1;
    for (size_t i = 0; i <= index; i++)
        teleports += to->frames[i].teleport;
    if (to->options.is_current)
        put_bits(key(to, PARITY), teleports, 2);
    else
        put_bits(key(to, EFFECTS), frame->teleport ? 8 : 0, 15);
}

static void add_prop(struct mtv_writer *to)
{
    if (!to->options.is_current) {
        put_bits(key(to, PROP_ORIGIN), 12345, 30);
        return;
    }
    put_bits(key(to, PROP_ORIGIN), 3,
             2 + 1 + 16 + 5); /* both parts, then neither, then a fraction */
    put_bits(&to->values, 0, 2);
    put_bits(&to->values, 2, 2 + 1 + 5);
    put_bits(key(to, PROP_ROTATION), 77, 13);
}

static void add_tracks(struct mtv_writer *to, uint32_t property,
                       const struct written_region *region, const uint32_t *values)
{
    size_t count = 0;
    while (count < COUNT_OF(region->tracks) && region->tracks[count] != 0)
        count++;
    put_bits(element(to, property, 0), count, to->options.is_current ? 3 : 2);
    for (size_t i = 0; i < count; i++)
        put_bits(element(to, property, i + 1), values[i], property == TRACKS ? 16 : 32);
}

static void add_region(struct mtv_writer *to, const struct written_region *region)
{
    /* The last point lies past the stated length, and does not count. */
    const float points[][2] = {{region->min_x, -500},
                               {region->min_x, 500},
                               {region->max_x, 500},
                               {region->max_x, -500},
                               {9, 9}};
    add_tracks(to, TRACKS, region, region->tracks);
    add_tracks(to, MODES, region, region->is_shown_late ? (uint32_t[3]){0} : region->modes);
    put_bits(element(to, POINTS, 0), 4, 7);
    for (size_t i = 0; i < COUNT_OF(points); i++)
        put_floats(element(to, POINTS, i + 1), points[i], 2);
    put_bits_float(key(to, HEIGHT), 200);
}

static void put_baselines(struct mtv_writer *to, struct bit_writer *out)
{
    for (size_t i = 0; i < REGION + to->options.region_count; i++) {
        if (i == PLAYER)
            add_player(to, to->count - 1, false);
        else if (i == PROP)
            add_prop(to);
        else
            add_region(to, &to->options.regions[i - REGION]);
        struct bit_writer record = {0};
        end_record(to, &record);
        put_bits(&record, 0, i == PROP && to->options.flaw == FLAW_LONG_BASELINE);
        put_bits(out, 0, 32);
        put_bits_varint(out, i);
        put_number(out, (i < REGION ? i : REGION) * CLASS_STEP);
        put_bits_sized(out, &record, 16);
        put_padding(out);
    }
}

static void put_message(struct bit_writer *out)
{
    put_bits_varint(out, 25);
    put_bits_varint(out, 2);
    put_bits_bytes(out, "\xFF\xFF", 2);
}

/* From the freed slots to the padding. Every other frame has each kind of message. */
static void end_frame(const struct mtv_writer *to, struct bit_writer *out, size_t index)
{
    const bool frees_player = index == FLAWED_FRAME && to->options.flaw == FLAW_PLAYER_FREED;
    put_bits(out, index == FLAWED_FRAME, 1);
    if (index == FLAWED_FRAME) {
        put_number(out, 1);
        put_number(out, frees_player ? PLAYER : PROP * SLOT_STEP);
    }
    for (size_t kind = 0; kind < (to->options.is_current ? 4U : 3U); kind++) {
        put_bits(out, index % 2, 1);
        if (index % 2 == 1 && kind >= 2)
            put_number(out, 1);
        if (index % 2 == 1)
            put_message(out);
    }
    put_padding(out);
}

static void put_keyframe(struct mtv_writer *to, struct bit_writer *out, size_t index)
{
    const size_t count = REGION + to->options.region_count;
    put_bits(out, 2, 2);
    put_number(out, count);
    for (size_t i = 0; i < count; i++) {
        put_bits_varint(out, i == PROP && to->options.flaw == FLAW_SECOND_PLAYER ? PLAYER : i);
        put_bits_varint(out, i * SLOT_STEP);
        put_bits_varint(out, 1);
    }
    put_number(out, 1);
    put_number(out, PLAYER);
    add_player(to, index, false);
    end_record(to, out);
    end_frame(to, out, index);
}

static void put_frame(struct mtv_writer *to, struct bit_writer *out, size_t index)
{
    const size_t regions = index + 1 == to->count ? to->options.region_count : 0;
    put_bits(out, index % 3 == 0, 2);
    put_number(out, 1 + regions);
    put_number(out, PLAYER);
    for (size_t i = 0; i < regions; i++)
        put_number(out, (REGION + i) * SLOT_STEP);
    add_player(to, index, true);
    if (index == FLAWED_FRAME && to->options.flaw == FLAW_UNKNOWN_PROPERTY)
        put_bits(key(to, NOVELTY), 0, 8);
    if (index == FLAWED_FRAME && to->options.flaw == FLAW_WRONG_WIDTH)
        put_bits(key(to, BUTTONS), 0, 32 + 16);
    end_record(to, out);
    for (size_t i = 0; i < regions; i++) {
        add_tracks(to, MODES, &to->options.regions[i], to->options.regions[i].modes);
        end_record(to, out);
    }
    end_frame(to, out, index);
}

static void put_events(struct buffer *out, const struct replay_header *header, bool is_current)
{
    /* The start, a split and the finish: the tick, the kind in each layout, and the timer's state.
     */
    const int32_t events[][4] = {{header->start_frame + 1, 0, 0, 2},
                                 {header->start_frame + 2, 2, 2, 2},
                                 {header->end_frame, 0, 1, 3}};
    put_integer(out, COUNT_OF(events), is_current ? 2 : 4);
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        put_integer(out, events[i][0], 4);
        if (is_current) {
            put_integer(out, events[i][2], events[i][2] == 2 ? 3 : 1);
        } else {
            put_integer(out, events[i][1] | 1 << 16 | events[i][3] << 24, 4);
            put_padded(out, NULL, 10);
        }
    }
}

static void put_lists(struct buffer *out, bool is_current)
{
    for (size_t id = 0; id < CLASS_COUNT; id++) {
        size_t count = 0;
        while (class_names[id][count + 1])
            count++;
        put_integer(out, (int64_t)id * CLASS_STEP, 1);
        put_cstr(out, class_names[id][0]);
        put_integer(out, (int64_t)count, 1);
        for (size_t i = 1; i <= count; i++)
            put_cstr(out, class_names[id][i]);
    }
    if (is_current) {
        put_integer(out, 3, 1);
        put_cstr(out, "CTEEffectDispatch");
    } else {
        put_integer(out, 80, 2);
    }
    put_cstr(out, "step.wav");
    if (!is_current) {
        put_integer(out, 3, 4);
        put_padded(out, NULL, 3); /* game events */
    }
}

static void put_section(struct buffer *out, struct bit_writer *section)
{
    put_integer(out, (int64_t)section->buffer.size, 4);
    buffer_add(out, section->buffer.bytes, section->buffer.size);
    buffer_free(&section->buffer);
}

static void put_body(struct buffer *out, const struct replay_header *header, struct mtv_writer *to)
{
    struct bit_writer baselines = {0};
    struct bit_writer keyframes = {0};
    struct bit_writer frames = {0};
    put_events(out, header, to->options.is_current);
    put_lists(out, to->options.is_current);
    put_baselines(to, &baselines);
    put_section(out, &baselines);
    for (size_t i = 0; i < to->count; i++) {
        put_frame(to, &frames, i);
        if (i != 0 && i != SECOND_KEYFRAME)
            continue;
        put_integer(out, (int64_t)i, 4);
        put_integer(out, (int64_t)keyframes.buffer.size, 4);
        put_integer(
            out, (int64_t)frames.buffer.size + (i > 0 && to->options.flaw == FLAW_WRONG_INDEX), 4);
        put_keyframe(to, &keyframes, i);
    }
    put_section(out, &keyframes);
    put_section(out, &frames);
    put_padded(out, NULL, to->options.flaw == FLAW_EXTRA_BYTE);
}

static void put_json(struct buffer *out, const struct replay_header *header)
{
    struct buffer json = {0};
    buffer_string(&json, "{\"segments\":[");
    for (size_t i = 0; i <= header->stage_tick_count; i++)
        buffer_format(&json, "%s{\"subsegments\":[{\"minorNum\":1,\"timeReached\":%s}]}",
                      i > 0 ? "," : "",
                      shortest(i > 0 ? header->stage_ticks[i - 1] / header->tickrate : 0).text);
    buffer_format(&json, "],\"trackStats\":{\"jumps\":%d,\"strafes\":%d}}", header->jumps,
                  header->strafes);
    put_integer(out, (int64_t)json.size + 1, 4);
    put_cstr(out, buffer_text(&json));
    buffer_free(&json);
}

void write_mtv_with(struct buffer *out, const struct replay_header *header,
                    const struct frame *frames, size_t count, struct mtv_options options)
{
    buffer_string(out, "MMTV");
    put_integer(out, options.is_version_1 ? 1 : 2, 4);
    put_integer(out, header->recorded_at * INT64_C(1000), 8);
    put_padded(out, header->map, 64);
    put_padded(out, header->map_sha1, 41);
    put_integer(out, header->mode, 1);
    put_integer(out, options.packing, 1);
    put_f32(out, (float)(1 / header->tickrate));
    put_integer(out, (int64_t)steam_id_of_account(header->account), 8);
    put_padded(out, header->player, 32);
    const bool is_bonus = header->track > 0;
    put_integer(out, is_bonus ? 2 : header->stage > 0, 1);
    put_integer(out, is_bonus ? header->track : header->stage + (header->stage == 0), 1);
    int64_t time_bits = 0;
    memcpy(&time_bits, &header->time, sizeof time_bits);
    put_integer(out, time_bits, 8);
    put_integer(out,
                (int64_t)count + (options.flaw == FLAW_MISSING_FRAME) -
                    (options.flaw == FLAW_EXTRA_FRAME),
                4);
    put_integer(out, 2, 4); /* keyframes */
    put_integer(out, REGION + (int64_t)options.region_count, 4);
    buffer_add(out, (uint8_t[]){CLASS_COUNT, options.is_current, 1, INDEX_BITS, 0}, 5);
    put_integer(out, header->style, !options.is_version_1);
    put_json(out, header);
    if (options.flaw == FLAW_NO_BODY)
        return;
    struct buffer body = {0};
    put_body(&body, header,
             &(struct mtv_writer){.options = options, .frames = frames, .count = count});
    if (options.packing == PACKING_LZMA)
        pack_lzma(&body);
    else if (options.packing == PACKING_ZSTD)
        pack_file(&body, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD);
    buffer_add(out, body.bytes, body.size);
    buffer_free(&body);
}

static struct mtv_options bonus_options(bool is_current, enum mtv_packing packing)
{
    static const struct written_region regions[] = {{-64, -31, {MTV_BONUS(1)}, {1}, false},
                                                    {33.5F, 80, {MTV_BONUS(1)}, {4}, true}};
    return (struct mtv_options){.is_current = is_current,
                                .packing = packing,
                                .regions = regions,
                                .region_count = COUNT_OF(regions)};
}

void write_mtv(struct buffer *out, const struct replay_header *header, const struct frame *frames,
               size_t count)
{
    write_mtv_with(out, header, frames, count, (struct mtv_options){.flaw = FLAW_NO_BODY});
}

void write_mtv_2025(struct buffer *out, const struct replay_header *header,
                    const struct frame *frames, size_t count)
{
    write_mtv_with(out, header, frames, count, bonus_options(false, PACKING_NONE));
}

void write_mtv_current(struct buffer *out, const struct replay_header *header,
                       const struct frame *frames, size_t count)
{
    write_mtv_with(out, header, frames, count, bonus_options(true, PACKING_NONE));
}

void write_mtv_packed(struct buffer *out, const struct replay_header *header,
                      const struct frame *frames, size_t count)
{
    write_mtv_with(out, header, frames, count, bonus_options(false, PACKING_LZMA));
}
