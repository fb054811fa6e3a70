#include "formats/bsp/entity_logic.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* An output often fires a relay or a filter, which fires the next after a delay of its own. */
static const double relay_seconds = 1;

/* Inputs that show something, play something, or change an entity that has its own region. */
static const char *const harmless_inputs[] = {
    "Display",      "ShowMessage", "ShowHudHint",     "HideHudHint", "PlaySound",  "StopSound",
    "ToggleSound",  "Volume",      "ShowSprite",      "HideSprite",  "Color",      "Alpha",
    "TurnOn",       "TurnOff",     "SetDamageFilter", "SetHealth",   "Fade",       "Open",
    "Close",        "Lock",        "Unlock",          "Break",       "AddContext", "RemoveContext",
    "ClearContext", "Enable",      "Disable",         "Toggle",      "Kill",       NULL};
/* AddOutput sets any key. Bhop maps rename the player on every block, for a filter to test. */
static const char *const harmless_keys[] = {"targetname", "classname", "rendercolor", "rendermode",
                                            "renderamt",  "health",    "message",     NULL};
static const char *const harmless_commands[] = {"say", "echo", "play", "playgamesound", NULL};
/* These hand the player to a script or to a game_ui, or change a console variable. */
static const char *const lasting_inputs[] = {"RunScriptCode",
                                             "RunScriptFile",
                                             "CallScriptFunction",
                                             "Activate",
                                             "Command",
                                             "SetParent",
                                             NULL};

void add_factor(struct map_factors *factors, double value)
{
    if (value == 1 || !(fabs(value) <= 1000) || factors->count == MAX_MAP_FACTORS)
        return;
    for (size_t i = 0; i < factors->count; i++)
        if (factors->values[i] == (float)value)
            return;
    factors->values[factors->count++] = (float)value;
}

void add_destination(struct world *world, struct vec3 point, uint32_t name)
{
    if (is_on_a_map(point))
        solids_add_brush(&world->destinations, (struct box){point, point}, NULL, 0, name);
}

static double effect_seconds(const struct entity_output *output, struct arena *arena,
                             struct world *world)
{
    const size_t word_length = strcspn(output->parameter, " ");
    const char *word = arena_text(arena, output->parameter, word_length);
    double numbers[3] = {0};
    if (equal_nocase(output->input, "AddOutput")) {
        const size_t count = split_numbers(output->parameter + word_length, numbers, 3);
        if (word_index(harmless_keys, word) >= 0)
            return 0;
        if (count == 1 && numbers[0] != 0 && equal_nocase(word, "gravity")) /* 0 means 1 */
            add_factor(&world->gravities, numbers[0]);
        if (count == 3 && equal_nocase(word, "origin"))
            add_destination(world, (struct vec3){numbers[0], numbers[1], numbers[2]},
                            NAME_SCRIPTED);
    } else if (equal_nocase(output->input, "ModifySpeed")) {
        if (parse_real(word, numbers) && numbers[0] > 0)
            add_factor(&world->timescales, numbers[0]);
    } else if (word_index(harmless_inputs, output->input) >= 0 ||
               (equal_nocase(output->input, "Command") &&
                word_index(harmless_commands, word) >= 0)) {
        return 0;
    } else if (word_index(lasting_inputs, output->input) >= 0) {
        return INFINITY;
    }
    return greater(output->delay_seconds, 0) + relay_seconds;
}

struct output_effects read_outputs(const struct keyvalue *entity, struct arena *arena,
                                   struct world *world)
{
    double seconds = 0;
    bool retargets = false;
    for (const struct keyvalue *key = entity->first; key; key = key->next) {
        struct entity_output output;
        if (!entity_output_of(key, arena, &output))
            continue;
        seconds = greater(seconds, effect_seconds(&output, arena, world));
        retargets |= starts_with_nocase(output.parameter, "target ");
    }
    return (struct output_effects){seconds < 1e6 ? (float)seconds : INFINITY, retargets};
}
