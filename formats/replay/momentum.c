/* The replays of Momentum Mod 0.8 (.mrf), and of its 2018 builds (.momrec). */
#include "formats/replay/momentum.h"

#include "base/number.h"
#include "formats/replay/file_name.h"
#include "formats/replay/formats.h"
#include "formats/replay/frame_rules.h"
#include "formats/replay/header.h"

/* The game marks a teleport with a spare bit of the buttons. */
enum { FRAME_SIZE = 32, TELEPORT_BIT = 1 << 27, SHA1_DIGITS = 40 };

struct mrf_reader {
    struct cursor in;
    bool is_2018;
    struct capture *out;
    struct recording *rec;
};

/* In lower case; NULL unless the text is a SHA-1. */
static const char *sha1_of(struct text text, struct arena *arena)
{
    char *digits = arena_text(arena, text.chars, text.length);
    return is_hex(digits, SHA1_DIGITS) ? make_lower_case(digits) : NULL;
}

/* Momentum takes its game mode from the beginning of the map's name. */
struct game_mode {
    const char *prefix;
    enum game game;
    float standing_eyes[2], ducked_eyes[2]; /* the lower and the higher that it may have */
    float standing_hull, ducked_hull;       /* 0 where they are those of `game` */
};

#define USUAL_EYES .standing_eyes = {64, 68}, .ducked_eyes = {45, 47}

/* The last is for every other name. */
static const struct game_mode game_modes[] = {
    {.prefix = "rj_", .game = GAME_TF2, USUAL_EYES},
    {.prefix = "sj_", .game = GAME_TF2, USUAL_EYES},
    {.prefix = "jump_", .game = GAME_TF2, USUAL_EYES},
    {.prefix = "ahop_", .game = GAME_HL2, .standing_eyes = {64, 64}, .ducked_eyes = {28, 28}},
    {.prefix = "conc_", .game = GAME_HL2, .standing_eyes = {64, 64}, .ducked_eyes = {24, 24}},
    {.prefix = "pk_",
     .game = GAME_HL2,
     .standing_eyes = {60, 60},
     .ducked_eyes = {38, 38},
     .standing_hull = 72,
     .ducked_hull = 47},
    {.prefix = "", .game = GAME_CSS, USUAL_EYES},
};

static const struct game_mode *mode_of(const char *map)
{
    const struct game_mode *mode = game_modes;
    while (!starts_with_nocase(map ? map : "", mode->prefix))
        mode++;
    return mode;
}

void momentum_set_map(const char *map, const char *sha1, struct capture *out, struct recording *rec)
{
    rec->map = null_if_empty(map);
    rec->settings.value[SETTING_GAME] = (uint8_t)mode_of(map)->game;
    out->map_sha1 = sha1_of((struct text){sha1, strlen(sha1)}, &out->arena);
}

/* The game saves a replay as MAP-HASH.mrf, where HASH is the SHA-1 of the file itself. */
static void read_name(const char *path, struct capture *out)
{
    const struct text name = file_stem(path);
    if (name.length > SHA1_DIGITS && name.chars[name.length - SHA1_DIGITS - 1] == '-')
        out->stated_sha1 = sha1_of(
            (struct text){name.chars + name.length - SHA1_DIGITS, SHA1_DIGITS}, &out->arena);
}

static const char *take_text(struct mrf_reader *reader)
{
    if (!reader->is_2018)
        return cursor_cstr(&reader->in, &reader->out->arena);
    const size_t length = cursor_u16(&reader->in);
    return cursor_text(&reader->in, length, &reader->out->arena);
}

static void read_identity(struct mrf_reader *reader)
{
    struct player *player = &reader->rec->player;
    const char *map = take_text(reader);
    momentum_set_map(map, take_text(reader), reader->out, reader->rec);
    player->name = null_if_empty(take_text(reader));
    const char *steam_id = take_text(reader);
    /* A Steam ID has 17 digits. A build without Steam stores a small number here instead. */
    if (strlen(steam_id) != 17 || !parse_steam_id(steam_id, &player->steam_id))
        player->steam_id = 0;
}

static bool read_run(struct mrf_reader *reader, struct error *err)
{
    struct cursor *in = &reader->in;
    struct recording *rec = reader->rec;
    double time = 0;
    if (!take_interval(in, &rec->interval_seconds, err) ||
        (reader->is_2018 && !take_real(in, "time", &time, err)))
        return false;
    const uint32_t flags = cursor_u32(in);
    const char *date = take_text(reader);
    const int64_t start = cursor_u32(in);
    const int64_t stop = reader->is_2018 ? UNKNOWN : (int64_t)cursor_u32(in);
    const int32_t track = reader->is_2018 ? cursor_i32(in) : cursor_u8(in);
    const int32_t zone = reader->is_2018 ? 0 : cursor_u8(in);
    if (!header_is_whole(in, err))
        return false;

    add_number_fact(reader->out, "run_flags", flags);
    if (!parse_integer(date, 0, UINT32_MAX, &reader->out->recorded_at))
        reader->out->recorded_at = 0;
    rec->track = number_or_unknown(track);
    rec->stage = zone > 0 ? zone : UNKNOWN;
    if (!reader->is_2018)
        time = (double)(stop - start) * rec->interval_seconds;
    struct claim *claim = add_claim(reader->out, rec, time);
    claim->start_frame = start - 1;
    claim->end_frame = stop;
    claim->frames = start > 0 ? FRAMES_EXACT : FRAMES_ROUGH;
    claim->counting_is_unknown = start == 0;
    return true;
}

/* Reads when a zone was entered, which is 0 if it never was. Zone 0 stands for the whole run and
 * zone 1 is the start, so neither is a split. */
static void take_split(struct mrf_reader *reader, int32_t zone, struct claim *claim)
{
    struct claim_split split = {ZONE_STAGE, zone, UNKNOWN, NAN};
    if (reader->is_2018) {
        split.time = cursor_f32(&reader->in);
    } else {
        const uint32_t ticks = cursor_u32(&reader->in);
        split.frame = claim->start_frame + 1 + ticks;
        split.time = ticks * reader->rec->interval_seconds;
    }
    if (zone > 1 && split.time > 0 && isfinite(split.time))
        *LIST_ADD(&reader->out->arena, &claim->splits) = split;
}

static void read_statistics(struct mrf_reader *reader, struct claim *claim)
{
    struct cursor *in = &reader->in;
    const int32_t zone_count = cursor_u8(in);
    for (int32_t zone = 0; zone <= zone_count; zone++) {
        const uint32_t jumps = cursor_u32(in);
        const uint32_t strafes = cursor_u32(in);
        const double percent = cursor_f32(in); /* sync by the keys pressed */
        cursor_f32(in);                        /* sync by the speed gained */
        take_split(reader, zone, claim);
        cursor_take(in, 9 * sizeof(float)); /* the time spent, and eight speeds */
        if (zone == 0 && !in->overrun)
            claim->statistics = (struct stored_statistics){
                jumps, strafes, percent >= 0 && percent <= 100 ? percent / 100 : NAN};
    }
}

/* The frames have no flags, so ducking is told from the height of the eyes. They glide between
 * their two heights while a player ducks on the ground, and dip for a frame on a step, but the hull
 * changes only when they arrive. So at any other height the state stays as it was. */
static bool is_ducked(const struct game_mode *mode, float eye_height, bool was_ducked)
{
    const float near = 0.001F;
    if (eye_height < mode->ducked_eyes[0] + near || fabsf(eye_height - mode->ducked_eyes[1]) < near)
        return true;
    if (eye_height > mode->standing_eyes[1] - near ||
        fabsf(eye_height - mode->standing_eyes[0]) < near)
        return false;
    return was_ducked;
}

static uint32_t load_word(const uint8_t *at, bool big_endian)
{
    return big_endian ? load_u32((const uint8_t[]){at[3], at[2], at[1], at[0]}) : load_u32(at);
}

/* The cursor must hold `count` frames. */
static bool read_frames(const struct mrf_reader *reader, size_t count, struct error *err)
{
    enum { PITCH, YAW, ROLL, X, Y, Z, EYE_HEIGHT, BUTTONS, WORD_COUNT };
    const struct cursor *in = &reader->in;
    const struct game_mode *mode = mode_of(reader->rec->map);
    bool ducked = false;
    for (size_t i = 0; i < count; i++) {
        const size_t offset = in->offset + i * FRAME_SIZE;
        uint32_t words[WORD_COUNT];
        for (size_t word = 0; word < WORD_COUNT; word++)
            words[word] = load_word(in->bytes + offset + word * sizeof(uint32_t), in->big_endian);
        ducked = is_ducked(mode, float_from_bits(words[EYE_HEIGHT]), ducked);
        struct frame frame = {.x = float_from_bits(words[X]),
                              .y = float_from_bits(words[Y]),
                              .z = float_from_bits(words[Z]),
                              .pitch = float_from_bits(words[PITCH]),
                              .yaw = float_from_bits(words[YAW]),
                              .hull_height = ducked ? mode->ducked_hull : mode->standing_hull,
                              .buttons = words[BUTTONS] & ~(uint32_t)TELEPORT_BIT,
                              .flags = ducked ? STATE_DUCKED : 0,
                              .teleport = words[BUTTONS] & TELEPORT_BIT};
        if (!add_frame(reader->rec, &frame, offset + X * sizeof(uint32_t), err))
            return false;
    }
    return true;
}

static bool read_momentum(const struct input *file, struct capture *out, struct error *err)
{
    struct mrf_reader reader = {.in = cursor_over(file->bytes, file->size), .out = out};
    struct cursor *in = &reader.in;
    in->big_endian = file->bytes[0] == 'R';
    if (!take_version(in, 1, out, err))
        return false;
    /* The 2018 form puts a 16-bit length before the map's name, and the high byte of that is 0. The
     * later form has a letter of the name in that place. */
    reader.is_2018 = file->size > 6 && file->bytes[in->big_endian ? 5 : 6] == 0;
    struct recording *rec = reader.rec = capture_add_recording(out);
    rec->rules = reader.is_2018 ? "momentum-2018" : "momentum";
    read_name(file->name, out);
    read_identity(&reader);
    if (!read_run(&reader, err))
        return false;
    if (cursor_u8(in) == 1)
        read_statistics(&reader, &rec->claims.items[0]);

    size_t stated = 0;
    if (!take_count(in, "frame count", &stated, err))
        return false;
    const size_t present = frames_present(in, FRAME_SIZE, stated, out, rec);
    rec->columns = choose_columns(out, COLUMN_DUCKED | COLUMN_PITCH | COLUMN_YAW | COLUMN_BUTTONS);
    if (mode_of(rec->map)->standing_hull > 0)
        rec->columns |= COLUMN_HULL;
    return recording_reserve(rec, present, err) && read_frames(&reader, present, err);
}

static bool detect_momentum(const struct input *head)
{
    return head->size >= 4 &&
           (memcmp(head->bytes, "MOMR", 4) == 0 || memcmp(head->bytes, "RMOM", 4) == 0);
}

const struct replay_format momentum_reader = {
    .name = "momentum", .detect = detect_momentum, .read = read_momentum};
