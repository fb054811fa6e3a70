/* A baseline is an entity's state when the recording first saw it. A frame puts entities into
 * numbered slots, each as a copy of a baseline, then changes some of their properties, then frees
 * slots. A keyframe is coded in the same way, but builds every entity anew, so that the game can
 * seek to it. Playing from the beginning takes the first keyframe and then every frame. */
#include "formats/replay/mtv_frames.h"

#include "base/number.h"
#include "formats/replay/frame_rules.h"

enum {
    MAX_SLOTS = 16384,           /* twice as many entities as the game's handles can name */
    EFFECT_NO_INTERPOLATION = 8, /* EF_NOINTERP, which the game sets for one tick at a teleport */
};

/* A few bits of the file can have a kilobyte of values copied, or a region sought among thousands.
 * So that a small file cannot take long, that work has an allowance, of which a real run uses a few
 * hundred for each zone that it passes. */
enum { WORK_ALLOWANCE = 2000000, WORK_OF_COPY = 1, WORK_OF_RECORD = 20 };

struct mtv_entity {
    const struct mtv_class *class; /* NULL in a free slot */
    struct mtv_values *values;     /* current only for the player and for zone regions */
};

struct mtv_baseline {
    uint32_t number;
    struct mtv_entity entity;
};

struct mtv_decoder {
    struct mtv_body *body;
    LIST(struct mtv_baseline) baselines; /* in order of number */
    LIST(struct mtv_entity) slots;
    size_t player_slot; /* where a player entered last; that slot may have been reused since */
    size_t work_done;
    uint32_t teleport_parity;
    struct mtv_regions *regions;
    struct error *err;
};

/* Puts the place before the cause that `err` holds. */
static bool fail_in(const char *section, size_t number, struct error *err)
{
    const struct error cause = *err;
    return error_set(err, cause.code, "in %s %zu, %s", section, number, cause.message);
}

/* Steps over the padding, which is not zero, and fails if the section has run out. */
static bool end_on_byte(struct bits *in, struct error *err)
{
    bits_skip(in, (8 - in->at % 8) % 8);
    return !bits_overrun(in) || error_set(err, ERROR_DAMAGED, "the data is cut short");
}

static bool count_work(struct mtv_decoder *decoder, size_t work)
{
    decoder->work_done += work;
    return decoder->work_done <= WORK_ALLOWANCE ||
           error_set(decoder->err, ERROR_LIMIT,
                     "zones appear or change more often than the limit allows");
}

static bool read_record(struct mtv_decoder *decoder, struct bits *in, struct mtv_entity entity)
{
    const enum mtv_role role = entity.class->role;
    if (!mtv_read_record(in, entity.class, role == MTV_OTHER ? NULL : entity.values, decoder->err))
        return false;
    return role != MTV_REGION ||
           (count_work(decoder, WORK_OF_RECORD) &&
            mtv_regions_add(decoder->regions, entity.values, &decoder->body->arena, decoder->err));
}

static bool read_baseline(struct mtv_decoder *decoder, struct bits *in)
{
    struct arena *arena = &decoder->body->arena;
    bits_skip(in, 32); /* the tick */
    const uint32_t number = bits_varint(in);
    const uint32_t class_id = bits_ubitvar(in);
    const uint64_t length = bits_read(in, 16);
    struct bits record = bits_take(in, length);
    if (!end_on_byte(in, decoder->err))
        return false;
    struct mtv_entity entity = {class_id < MTV_CLASS_IDS ? decoder->body->classes[class_id] : NULL,
                                NULL};
    if (!entity.class)
        return error_set(decoder->err, ERROR_DAMAGED, "the class, %s, is not in the file's list",
                         whole(class_id).text);
    if (entity.class->role != MTV_OTHER)
        entity.values = arena_new(arena, 1, sizeof *entity.values);
    *LIST_ADD(arena, &decoder->baselines) = (struct mtv_baseline){number, entity};
    if ((entity.values && !count_work(decoder, WORK_OF_RECORD)) ||
        !read_record(decoder, &record, entity))
        return false;
    return bits_left(&record) == 0 ||
           error_set(decoder->err, ERROR_DAMAGED, "the record of %.60s is shorter than it states",
                     entity.class->name);
}

static int compare_baselines(const void *a, const void *b)
{
    return COMPARE(((const struct mtv_baseline *)a)->number,
                   ((const struct mtv_baseline *)b)->number);
}

static bool read_baselines(struct mtv_decoder *decoder)
{
    const struct mtv_body *body = decoder->body;
    struct bits in = bits_over(body->baselines.bytes, body->baselines.size);
    for (size_t i = 0; i < body->counts.baselines; i++)
        if (!read_baseline(decoder, &in))
            return fail_in("baseline", i, decoder->err);
    LIST_SORT(&decoder->baselines, compare_baselines);
    return bits_left(&in) == 0 || error_set(decoder->err, ERROR_DAMAGED,
                                            "there are more baselines than the header states");
}

/* NULL if the slot is free. */
static struct mtv_entity *entity_in(const struct mtv_decoder *decoder, size_t slot)
{
    const bool is_used = slot < decoder->slots.count && decoder->slots.items[slot].class;
    return is_used ? &decoder->slots.items[slot] : NULL;
}

/* NULL if there is none at present. */
static const struct mtv_entity *find_player(const struct mtv_decoder *decoder)
{
    const struct mtv_entity *entity = entity_in(decoder, decoder->player_slot);
    return entity && entity->class->role == MTV_PLAYER ? entity : NULL;
}

static bool add_entity(struct mtv_decoder *decoder, struct bits *in)
{
    struct arena *arena = &decoder->body->arena;
    const uint32_t number = bits_varint(in);
    const uint32_t slot = bits_varint(in);
    bits_varint(in); /* the serial number */
    size_t found = 0;
    BISECT(found, decoder->baselines.count, decoder->baselines.items[found].number < number);
    if (bits_overrun(in) || slot >= MAX_SLOTS || found == decoder->baselines.count ||
        decoder->baselines.items[found].number != number)
        return error_set(decoder->err, ERROR_DAMAGED, "a new entity has no baseline or no slot");
    const struct mtv_entity *baseline = &decoder->baselines.items[found].entity;
    if (baseline->class->role == MTV_PLAYER) {
        if (find_player(decoder) && decoder->player_slot != slot)
            return error_set(decoder->err, ERROR_UNSUPPORTED, "a second player appears");
        decoder->player_slot = slot;
    }
    while (decoder->slots.count <= slot)
        LIST_ADD(arena, &decoder->slots)->class = NULL;
    struct mtv_entity *entity = &decoder->slots.items[slot];
    entity->class = baseline->class;
    if (!baseline->values)
        return true;
    if (!entity->values)
        entity->values = arena_new(arena, 1, sizeof *entity->values);
    *entity->values = *baseline->values;
    return count_work(decoder, WORK_OF_COPY);
}

/* The slots are listed first, and their records follow in the same order. */
static bool change_entities(struct mtv_decoder *decoder, struct bits *in)
{
    const uint32_t count = bits_ubitvar(in);
    struct bits slot_list = *in;
    for (uint32_t i = 0; i < count && !bits_overrun(in); i++)
        bits_ubitvar(in);
    for (uint32_t i = 0; i < count && !bits_overrun(in); i++) {
        const uint32_t slot = bits_ubitvar(&slot_list);
        const struct mtv_entity *entity = entity_in(decoder, slot);
        if (!entity)
            return error_set(decoder->err, ERROR_DAMAGED, "slot %s is changed, but holds no entity",
                             whole(slot).text);
        if (!read_record(decoder, in, *entity))
            return false;
    }
    return true;
}

/* A count that follows only if a bit says so. */
static uint32_t read_optional_count(struct bits *in)
{
    return bits_flag(in) ? bits_ubitvar(in) : 0;
}

/* Sounds, game events and the like. Each states its type and its length in bytes. */
static void skip_messages(struct bits *in, uint32_t count)
{
    for (uint32_t i = 0; i < count && !bits_overrun(in); i++) {
        bits_varint(in);
        bits_skip(in, (uint64_t)bits_varint(in) * 8);
    }
}

static bool read_frame(struct mtv_decoder *decoder, struct bits *in)
{
    bits_skip(in, 1); /* its meaning is not known */
    for (uint32_t left = read_optional_count(in); left > 0; left--)
        if (!add_entity(decoder, in))
            return false;
    if (!change_entities(decoder, in))
        return false;
    for (uint32_t left = read_optional_count(in); left > 0 && !bits_overrun(in); left--) {
        struct mtv_entity *freed = entity_in(decoder, bits_ubitvar(in));
        if (freed)
            freed->class = NULL;
    }
    skip_messages(in, bits_flag(in));
    skip_messages(in, bits_flag(in));
    skip_messages(in, read_optional_count(in));
    if (decoder->body->layout == MTV_LAYOUT_CURRENT)
        skip_messages(in, read_optional_count(in));
    return end_on_byte(in, decoder->err);
}

/* One keyframe's line in the index. */
struct index_entry {
    uint32_t tick;
    uint32_t keyframe_offset;
    uint32_t frame_offset; /* of the frame after that tick */
};

static struct index_entry index_entry(const struct mtv_body *body, size_t number)
{
    const uint8_t *at = body->index.bytes + number * MTV_INDEX_ENTRY_BYTES;
    return (struct index_entry){load_u32(at), load_u32(at + 4), load_u32(at + 8)};
}

/* Leaves the state as the first keyframe has it. The others are read only to see that they decode,
 * and for their zones, so the order is from the last to the first. */
static bool read_keyframes(struct mtv_decoder *decoder)
{
    const struct mtv_body *body = decoder->body;
    size_t end = body->keyframes.size;
    for (size_t i = body->counts.keyframes; i-- > 0;) {
        const size_t start = index_entry(body, i).keyframe_offset;
        if (start >= end)
            return error_set(decoder->err, ERROR_DAMAGED, "the index misplaces keyframe %zu", i);
        struct bits in = bits_over(body->keyframes.bytes + start, end - start);
        if (i == 0)
            decoder->slots.count = 0;
        decoder->player_slot = MAX_SLOTS;
        if (!read_frame(decoder, &in))
            return fail_in("keyframe", i, decoder->err);
        if (bits_left(&in) > 0)
            return error_set(decoder->err, ERROR_DAMAGED, "keyframe %zu ends before the index says",
                             i);
        end = start;
    }
    return end == 0 || error_set(decoder->err, ERROR_DAMAGED, "the index lacks the first keyframe");
}

/* An angle is sent as 11 bits of a full turn. This gives degrees from -180 up to 180. */
static float degrees_of(uint32_t steps)
{
    return (float)((int32_t)(steps ^ 1024) - 1024) * (360.0F / 2048);
}

static struct frame frame_of(const struct mtv_values *player)
{
    /* The game's third flag is for the animation of ducking, so the later ones lie a bit higher
     * than in SourceMod's numbering: FL_CLIENT, 128 there, is 256 here. */
    const uint32_t flags = player->words[MTV_FLAGS];
    return (struct frame){.x = mtv_float(player, MTV_ORIGIN),
                          .y = mtv_float(player, MTV_ORIGIN + 1),
                          .z = mtv_float(player, MTV_ORIGIN + 2),
                          .pitch = degrees_of(player->words[MTV_PITCH]),
                          .yaw = degrees_of(player->words[MTV_YAW]),
                          .hull_height = mtv_float(player, MTV_HULL_MAX + 2) -
                                         mtv_float(player, MTV_HULL_MIN + 2),
                          .buttons = player->words[MTV_BUTTONS],
                          .flags = (flags & 3) | (flags >> 3 << 2),
                          .teleport = player->words[MTV_EFFECTS] & EFFECT_NO_INTERPOLATION,
                          .velocity_x = usable_or_zero(mtv_float(player, MTV_VELOCITY)),
                          .velocity_y = usable_or_zero(mtv_float(player, MTV_VELOCITY + 1)),
                          .velocity_z = usable_or_zero(mtv_float(player, MTV_VELOCITY + 2))};
}

static uint32_t columns_of(const struct mtv_class *class)
{
    static const struct {
        enum mtv_field field;
        uint32_t columns;
    } sources[] = {{MTV_FLAGS, COLUMN_GROUND | COLUMN_DUCKED},
                   {MTV_HULL_MAX, COLUMN_HULL},
                   {MTV_PITCH, COLUMN_PITCH},
                   {MTV_YAW, COLUMN_YAW},
                   {MTV_BUTTONS, COLUMN_BUTTONS},
                   {MTV_VELOCITY, COLUMN_VELOCITY}};
    uint32_t columns = 0;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        columns |= mtv_class_has(class, sources[i].field) ? sources[i].columns : 0;
    return columns;
}

/* What is settled on the first frame. */
static bool begin_recording(const struct mtv_entity *player, const struct capture *capture,
                            struct recording *rec, struct error *err)
{
    if (!mtv_class_has(player->class, MTV_ORIGIN) || !mtv_class_has(player->class, MTV_ORIGIN + 2))
        return error_set(err, ERROR_UNSUPPORTED, "the player has no position");
    const float width =
        mtv_float(player->values, MTV_HULL_MAX) - mtv_float(player->values, MTV_HULL_MIN);
    const bool has_hull = width > 0 && is_usable(width);
    rec->hull_width = has_hull ? width : 0;
    rec->columns =
        choose_columns(capture, columns_of(player->class) & ~(has_hull ? 0U : COLUMN_HULL));
    return true;
}

static bool add_player_frame(struct mtv_decoder *decoder, const struct capture *capture,
                             struct recording *rec)
{
    const struct mtv_entity *player = find_player(decoder);
    if (!player)
        return error_set(decoder->err, ERROR_DAMAGED, "there is no player");
    if (rec->count == 0 && !begin_recording(player, capture, rec, decoder->err))
        return false;
    struct frame frame = frame_of(player->values);
    const char *fault =
        rec->hull_width > 0 && frame.hull_height <= 0 ? "hull height" : frame_fault(&frame);
    if (fault)
        return error_set(decoder->err, ERROR_DAMAGED, "the player's %s is not a usable number",
                         fault);
    /* The current layout marks a teleport by changing this number. */
    const uint32_t parity = player->values->words[MTV_TELEPORT_PARITY];
    frame.teleport = frame.teleport || (rec->count > 0 && parity != decoder->teleport_parity);
    decoder->teleport_parity = parity;
    return recording_add(rec, &frame, decoder->err);
}

/* Checks the lines of the index from `*next` that are about the frame which ended at `offset`. One
 * reader of the current layout takes the first line to point at frame 0, so that is allowed. */
static bool check_index(const struct mtv_body *body, size_t *next, size_t frame, uint64_t offset,
                        struct error *err)
{
    for (; *next < body->counts.keyframes && index_entry(body, *next).tick <= frame; ++*next) {
        const uint32_t stated = index_entry(body, *next).frame_offset;
        const bool may_be_zero = *next == 0 && body->layout == MTV_LAYOUT_CURRENT;
        if (stated != offset && !(may_be_zero && stated == 0))
            return error_set(err, ERROR_DAMAGED, "the data does not end where the index says");
    }
    return true;
}

bool mtv_read_frames(struct mtv_body *body, const struct capture *capture, struct recording *rec,
                     struct mtv_regions *regions, struct error *err)
{
    struct mtv_decoder decoder = {.body = body, .regions = regions, .err = err};
    if (!read_baselines(&decoder) || !read_keyframes(&decoder))
        return false;
    struct bits in = bits_over(body->frames.bytes, body->frames.size);
    size_t next_keyframe = 0;
    for (size_t i = 0; i < body->counts.frames; i++)
        if (!read_frame(&decoder, &in) || !check_index(body, &next_keyframe, i, in.at / 8, err) ||
            !add_player_frame(&decoder, capture, rec))
            return fail_in("frame", i, err);
    return bits_left(&in) == 0 ||
           error_set(err, ERROR_DAMAGED,
                     "there are more frames than the %zu that the header states",
                     body->counts.frames);
}
