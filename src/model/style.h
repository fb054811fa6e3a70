/* Styles: the variants of play, such as low gravity, for which a timer keeps separate records. A
 * replay stores only the style's number. */
#ifndef TICKTRACE_MODEL_STYLE_H
#define TICKTRACE_MODEL_STYLE_H

#include "base/memory.h"
#include "model/settings.h"

/* Who says what a style's number means. */
enum style_source {
    STYLE_UNKNOWN, /* nobody, so it is taken to play like the normal one */
    STYLE_STOCK,   /* the timer ships with it under that number, though a server may renumber */
    STYLE_FIXED,   /* the timer's code */
    STYLE_GIVEN,   /* the server's own styles file, or the profile */
};

/* The keys that a style allows in the air. All false allows every key. */
struct style_keys {
    bool blocks_forward, blocks_back, blocks_left, blocks_right;
    bool one_side_only;    /* a_or_d_only: the first strafe key that is used is the only one */
    uint8_t half_sideways; /* force_hsw: 1 strafes only with forward, 2 on one diagonal only */
};

/* What is not given is 0, NULL or SETTING_UNSET. */
struct style {
    int32_t number;
    const char *name;
    enum style_source source;

    double gravity; /* units per second squared */
    /* Multiplies the movement in each tick, and leaves the clock alone: bhoptimer's key `speed`,
     * and our own --timescale. */
    double speed;
    double clock_scale; /* multiplies both: bhoptimer's key `timescale` */
    double air_acceleration, run_speed;

    uint8_t start;
    /* With nozaxisspeed 0, the timer traces no start fraction for a player who rises or falls. */
    bool skips_moving_start_fraction;

    bool allows_teleports;    /* the player may teleport back to where they stood */
    bool allows_saved_states; /* or go back in time, clock and replay included */
    bool is_tool_assisted;
    struct style_keys keys;
};

struct styles {
    struct style *items;
    size_t count, capacity;
};

/* NULL if the list has no such number. */
const struct style *style_numbered(const struct styles *styles, int32_t number);

/* A gravity as people write it: timers give a multiple of the normal one, and servers the whole. */
double gravity_as_written(double written);

/* The style that a timer ships with under this number, or NULL if it has none that bears on a
 * check. `style_set` is a word of style_set_words, or NULL. */
const struct style *timers_style(const char *style_set, int32_t number);
/* A word list of the timers whose styles are known. */
const char *const *style_set_words(void);

#endif
