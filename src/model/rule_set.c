#include "model/rule_set.h"

#include <string.h>

/* bhoptimer from 2021 on adds up both fractions, as the engine's own trace gives them. */
#define BHOPTIMER_OFFSETS                                                                          \
    .trace = TRACE_ENGINE, .adds_start_fraction = true, .adds_end_fraction = true,                 \
    .may_lose_start_fraction = true, .scaling = SCALING_WHOLE_TICKS

/* With shavit_core_useoffsets 0 it counts the ticks of the run, and takes none off. */
#define BHOPTIMER_NO_OFFSETS .has_offsets_off = true, .scaling = SCALING_WHOLE_TICKS

/* The surf fork restarts the clock anywhere in the zone, and leaves failed stages on it. */
#define SURF_FORK .start = START_LEAVE, .trigger = TRIGGER_HEIGHT, .adds_cut_ticks = true

/* The time between the two instants themselves, which is no timer's own. */
#define EXACT_INSTANTS                                                                             \
    .extra_ticks = -2, .adds_start_fraction = true, .adds_end_fraction = true,                     \
    .adds_jump_tick = true

/* The first is the default. */
static const struct rule_set rule_sets[] = {
    {.name = "corners", .start = START_LEAVE, .trace = TRACE_CORNERS, EXACT_INSTANTS},
    {.name = "hull", .start = START_LEAVE, EXACT_INSTANTS},
    /* SurfTimer and GOKZ count whole ticks, from the first one outside the start zone. */
    {.name = "ticks",
     .start = START_LEAVE,
     .extra_ticks = -1,
     .alters_movement = true,
     .uncounted = UNCOUNTED_NOT_KNOWN},
    /* Influx's clock already shows one tick on that first one. */
    {.name = "influx", .start = START_LEAVE, .alters_movement = true},
    {.name = "momentum", .start = START_LEAVE, .extra_ticks = -1, .uncounted = UNCOUNTED_NEVER},
    /* The game that writes .mtv files takes half a tick off. */
    {.name = "momentum-tv",
     .start = START_GROUND,
     .extra_ticks = -0.5,
     .has_float_interval = true,
     .uncounted = UNCOUNTED_NEVER},
    /* That build of Momentum Mod computed a start offset, and then left it out of the time. */
    {.name = "momentum-2018",
     .start = START_LEAVE,
     .trace = TRACE_ENGINE,
     .extra_ticks = -2,
     .adds_end_fraction = true,
     .uncounted = UNCOUNTED_NEVER},
    /* From release 3.1.0, CalculateRunTime takes one tick off. */
    {.name = "bhoptimer",
     .start = START_RESTED,
     .extra_ticks = -1,
     .without_offsets = "bhoptimer-ticks",
     BHOPTIMER_OFFSETS},
    {.name = "bhoptimer-ticks", .start = START_RESTED, BHOPTIMER_NO_OFFSETS},
    {.name = "bhoptimer-surf",
     .extra_ticks = -1,
     .without_offsets = "bhoptimer-surf-ticks",
     SURF_FORK,
     BHOPTIMER_OFFSETS},
    {.name = "bhoptimer-surf-ticks", SURF_FORK, BHOPTIMER_NO_OFFSETS},
    /* Releases 3.0.0 to 3.0.8. */
    {.name = "bhoptimer-2021",
     .start = START_CAPPED,
     .without_offsets = "bhoptimer-2021-ticks",
     BHOPTIMER_OFFSETS},
    {.name = "bhoptimer-2021-ticks", .start = START_CAPPED, BHOPTIMER_NO_OFFSETS},
    {.name = "bhoptimer-legacy", .start = START_GROUND, .scaling = SCALING_SMOOTH},
};

const struct rule_set *rule_set_at(size_t index)
{
    return index < COUNT_OF(rule_sets) ? &rule_sets[index] : NULL;
}

const char *const *rule_set_names(struct arena *arena)
{
    const char **names = arena_new(arena, COUNT_OF(rule_sets) + 1, sizeof *names);
    for (size_t i = 0; i < COUNT_OF(rule_sets); i++)
        names[i] = rule_sets[i].name;
    return names;
}

const struct rule_set *rule_set_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(rule_sets); i++)
        if (!name || strcmp(rule_sets[i].name, name) == 0)
            return &rule_sets[i];
    return NULL;
}
