#include "model/style.h"

#include "base/text.h"
#include "model/game.h"

#define LOW_GRAVITY .name = "Low Gravity", .gravity = 400
#define TAS .name = "TAS", .allows_saved_states = true, .is_tool_assisted = true

/* Styles that only restrict the keys, or the air acceleration that is fitted anyway, are left out:
 * nothing in a replay could show that a server had kept their numbers. */
static const struct {
    const char *set;
    struct style style;
} timers_styles[] = {
    /* The shavit-styles.cfg of bhoptimer's releases, and of the surf fork. */
    {"bhoptimer",
     {.number = 7, .name = "Segmented", .source = STYLE_STOCK, .allows_saved_states = true}},
    {"bhoptimer", {.number = 8, LOW_GRAVITY, .source = STYLE_STOCK}},
    {"bhoptimer", {.number = 9, .name = "Slow Motion", .source = STYLE_STOCK, .clock_scale = 0.5}},
    {"bhoptimer", {.number = 10, TAS, .source = STYLE_STOCK}},
    {"bhoptimer-surf", {.number = 6, LOW_GRAVITY, .source = STYLE_STOCK}},
    /* SurfTimer never scales its clock. */
    {"surftimer", {.number = 1, .name = "Sideways", .source = STYLE_FIXED}},
    {"surftimer", {.number = 2, .name = "Half-Sideways", .source = STYLE_FIXED}},
    {"surftimer", {.number = 3, .name = "Backwards", .source = STYLE_FIXED}},
    {"surftimer", {.number = 4, LOW_GRAVITY, .source = STYLE_FIXED}},
    {"surftimer", {.number = 5, .name = "Slow Motion", .source = STYLE_FIXED, .speed = 0.5}},
    {"surftimer", {.number = 6, .name = "Fast Forward", .source = STYLE_FIXED, .speed = 1.5}},
    {"surftimer", {.number = 7, .name = "Freestyle", .source = STYLE_FIXED}},
    {"influx", {.number = 6, LOW_GRAVITY, .source = STYLE_FIXED}},
    {"influx", {.number = 9, TAS, .source = STYLE_FIXED}},
};

const char *const *style_set_words(void)
{
    static const char *const words[] = {"bhoptimer", "bhoptimer-surf", "surftimer", "influx", NULL};
    return words;
}

const struct style *timers_style(const char *style_set, int32_t number)
{
    for (size_t i = 0; style_set && i < COUNT_OF(timers_styles); i++)
        if (timers_styles[i].style.number == number &&
            equal_nocase(timers_styles[i].set, style_set))
            return &timers_styles[i].style;
    return NULL;
}

const struct style *style_numbered(const struct styles *styles, int32_t number)
{
    for (size_t i = 0; i < styles->count; i++)
        if (styles->items[i].number == number)
            return &styles->items[i];
    return NULL;
}

double gravity_as_written(double written)
{
    return written < 10 ? written * usual_movement_vars()->gravity : written;
}
