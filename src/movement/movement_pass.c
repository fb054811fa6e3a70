#include "movement/movement_pass.h"

/* In units. Floats far from a map's origin are good to about a fifth of this. */
static const double landing_tolerance = 0.005;

struct air_rules air_rules_of(const struct flight *flight, struct style_physics physics,
                              double rounding)
{
    const struct movement_vars *usual = usual_movement_vars();
    const double squared = physics.interval_seconds * physics.interval_seconds;
    const double tolerance = landing_tolerance + 3 * rounding;
    const double acceleration =
        physics.air_acceleration > 0 ? physics.air_acceleration : usual->air_acceleration;
    /* Two steps around a cut of one frame lose three ticks of climb, less the cut test's slack. */
    return (struct air_rules){.interval_seconds = (float)physics.interval_seconds,
                              .push = (float)(acceleration * squared),
                              .max_wish = usual->max_speed,
                              .tolerance_squared = (float)(tolerance * tolerance),
                              .cut_drop = (float)(3 * physics.gravity * squared - 0.011),
                              .uses_buttons = !flight->has_moves};
}

struct movement_pass pass_over(const struct flight *flight, const struct run_sections *sections,
                               const struct air_rules *rules, struct arena *arena)
{
    const uint64_t *teleports = flight->frames->teleports;
    const struct span all = sections_span(sections);
    const size_t room = (all.end - all.first) / BLOCK_FRAMES + 1 + sections->count;
    struct movement_pass pass = {flight, arena_reserve(arena, room, sizeof *pass.blocks), 0,
                                 rules->input_delay};
    for (size_t i = 0; i < sections->count; i++) {
        const struct span span = sections->items[i].span;
        for (size_t block = span.first / BLOCK_FRAMES; block * BLOCK_FRAMES < span.end; block++) {
            struct pass_block *out = &pass.blocks[pass.count++];
            out->section = i;
            out->block = block;
            out->inside = span_mask(span, block);
            out->measured = out->inside & ~teleports[block];
            out->gaining = out->measured & flight->airborne[block] & ~delayed(teleports, block, 1);
            block_motion(flight->frames->rec, block * BLOCK_FRAMES, rules, out->measured,
                         out->gaining, &out->motion);
        }
    }
    return pass;
}
