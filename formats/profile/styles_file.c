#include "formats/profile/styles_file.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "io/keyvalues.h"
#include "io/unpack.h"
#include "model/game.h"

#include <math.h>
#include <string.h>

/* A replay stores its style in one byte. */
enum { MAX_STYLE_NUMBER = 255 };

enum style_key {
    KEY_GRAVITY,
    KEY_SPEED,
    KEY_TIMESCALE,
    KEY_TAS_TIMESCALE,
    KEY_AIRACCELERATE,
    KEY_RUNSPEED,
    KEY_PRESPEED,
    KEY_STARTINAIR,
    KEY_NOZAXISSPEED,
    KEY_KZCHECKPOINTS,
    KEY_SEGMENTS,
    KEY_TAS,
    KEY_BLOCK_W,
    KEY_BLOCK_S,
    KEY_BLOCK_A,
    KEY_BLOCK_D,
    KEY_A_OR_D_ONLY,
    KEY_FORCE_HSW,
    STYLE_KEY_COUNT,
};

static const char *const key_words[STYLE_KEY_COUNT + 1] = {
    "gravity",  "speed",      "timescale",    "tas_timescale", "airaccelerate", "runspeed",
    "prespeed", "startinair", "nozaxisspeed", "kzcheckpoints", "segments",      "tas",
    "block_w",  "block_s",    "block_a",      "block_d",       "a_or_d_only",   "force_hsw"};

/* As in the timer, the last of two equal keys counts. An empty value is no value. */
static bool read_numbers(const struct keyvalue *block, double values[STYLE_KEY_COUNT],
                         struct error *err)
{
    for (const struct keyvalue *member = block->first; member; member = member->next) {
        const int32_t key = word_index(key_words, member->key);
        if (key < 0 || (member->value && !*member->value))
            continue;
        const double most = key <= KEY_TAS_TIMESCALE ? 1000 : 1e9;
        if (!member->value || !parse_real(member->value, &values[key]) || fabs(values[key]) > most)
            return error_line(err, member->line, 1,
                              "style %.20s: '%s' should be a number, of at most %s, but is '%.40s'",
                              block->key, key_words[key], fixed(most, 0).text,
                              member->value ? member->value : "{...}");
    }
    return true;
}

/* To the engine, a factor of 0 leaves things as they are. */
static double factor(double value)
{
    return value >= 0.001 ? value : 1;
}

/* The ordinary wait on the ground is SETTING_UNSET, since it depends on the timer's release. */
static uint8_t start_rule_of(const double values[STYLE_KEY_COUNT])
{
    const bool may_rise = values[KEY_NOZAXISSPEED] == 0;
    const bool may_prespeed = values[KEY_PRESPEED] == 2;
    if (values[KEY_PRESPEED] == 1 || (may_rise && (may_prespeed || values[KEY_STARTINAIR] != 0)))
        return START_LEAVE;
    return may_rise || may_prespeed ? START_GROUND : SETTING_UNSET;
}

static struct style style_from(const struct keyvalue *block, const double values[STYLE_KEY_COUNT])
{
    /* tas_timescale slows the game by skipping ticks, so each stored frame is a whole tick. */
    const double scale = values[KEY_TAS_TIMESCALE] != 0 ? 1 : factor(values[KEY_TIMESCALE]);
    /* Before `segments` was a key, it was a word of the `specialstring`. */
    const char *special = keyvalue_text(block, "specialstring");
    const char *name = keyvalue_text(block, "name");
    return (struct style){
        .name = name && *name ? name : NULL,
        .source = STYLE_GIVEN,
        .gravity = factor(values[KEY_GRAVITY]) * usual_movement_vars()->gravity,
        .speed = factor(values[KEY_SPEED]),
        .clock_scale = scale,
        .air_acceleration = fmax(values[KEY_AIRACCELERATE], 0),
        .run_speed = fmax(values[KEY_RUNSPEED], 0),
        .start = start_rule_of(values),
        .skips_moving_start_fraction = values[KEY_NOZAXISSPEED] == 0,
        .allows_teleports = values[KEY_KZCHECKPOINTS] != 0,
        .allows_saved_states = values[KEY_SEGMENTS] != 0 || values[KEY_TAS] != 0 ||
                               (special && strstr(special, "segments")),
        .is_tool_assisted = values[KEY_TAS] != 0,
        .keys = {.blocks_forward = values[KEY_BLOCK_W] != 0,
                 .blocks_back = values[KEY_BLOCK_S] != 0,
                 .blocks_left = values[KEY_BLOCK_A] != 0,
                 .blocks_right = values[KEY_BLOCK_D] != 0,
                 .one_side_only = values[KEY_A_OR_D_ONLY] != 0,
                 .half_sideways = (uint8_t)fmin(fmax(values[KEY_FORCE_HSW], 0), 2)}};
}

static bool add_style(const struct keyvalue *block, struct arena *arena, struct styles *out,
                      struct error *err)
{
    int32_t number = 0;
    if (block->value || !parse_int32(block->key, 0, MAX_STYLE_NUMBER, &number))
        return error_line(err, block->line, 1,
                          "'%.40s' should be a style's number, from 0 to 255, and then its block",
                          block->key);
    if (style_numbered(out, number))
        return error_line(err, block->line, 1, "style %d is given twice", (int)number);
    double values[STYLE_KEY_COUNT] = {[KEY_NOZAXISSPEED] = 1};
    if (!read_numbers(block, values, err))
        return false;
    struct style *style = LIST_ADD(arena, out);
    *style = style_from(block, values);
    style->number = number;
    return true;
}

static bool add_styles(const struct keyvalue *root, struct arena *arena, struct styles *out,
                       struct error *err)
{
    const struct keyvalue *block = keyvalue_members(root, "Styles");
    if (!block)
        return error_set(
            err, ERROR_DAMAGED,
            "it is not a shavit-styles.cfg: it has no block \"Styles\" with a style in it");
    for (; block; block = block->next)
        if (!add_style(block, arena, out, err))
            return false;
    return true;
}

bool styles_parse(const struct input *in, struct arena *arena, struct styles *out,
                  struct error *err)
{
    struct keyvalue root;
    return (keyvalues_read(in, arena, &root, err) && add_styles(&root, arena, out, err)) ||
           error_in_file(err, in->name);
}

bool styles_read(const char *path, struct arena *arena, struct styles *out, struct error *err)
{
    const struct size_limit limit = {.bytes = LIMIT_ZONE_FILE_BYTES, .name = "for a styles file"};
    struct buffer content = {0};
    const bool read =
        read_file(path, &limit, &content, err) &&
        styles_parse(&(struct input){path, content.bytes, content.size}, arena, out, err);
    buffer_free(&content);
    return read;
}
