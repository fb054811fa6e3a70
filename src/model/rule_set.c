#include "model/rule_set.h"

#include "base/text.h"

/* The engine's traces stop this far short of what they hit. */
#define ENGINE_MARGIN (1.0 / 32)

static const struct rule_set rule_sets[] = {
    {"corners", START_LEAVE, TRACE_CORNERS, 0, -2, true, true, true, false},
    {"hull", START_LEAVE, TRACE_HULL, 0, -2, true, true, true, false},
    {"ticks", START_LEAVE, TRACE_HULL, 0, -1, false, false, false, false},
    {"momentum", START_LEAVE, TRACE_HULL, 0, -1, false, false, false, false},
    {"momentum-2018", START_LEAVE, TRACE_HULL, ENGINE_MARGIN, -2, false, true, false, false},
    {"bhoptimer", START_RESTED, TRACE_HULL, ENGINE_MARGIN, -1, true, true, false, false},
    {"bhoptimer-surf", START_LEAVE, TRACE_HULL, ENGINE_MARGIN, -1, true, true, false, true},
    {"bhoptimer-2021", START_RESTED, TRACE_HULL, ENGINE_MARGIN, 0, true, true, false, false},
    {"bhoptimer-legacy", START_GROUND, TRACE_HULL, 0, 0, false, false, false, false},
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
        if (!name || equal_nocase(rule_sets[i].name, name))
            return &rule_sets[i];
    return NULL;
}
