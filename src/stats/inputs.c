#include "stats/inputs.h"

static void choose_six_jumps(struct six_jumps_list list, struct input_figures *figures)
{
    figures->best.gain = figures->busiest.strafes_per_jump = -1;
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].gain > figures->best.gain)
            figures->best = list.items[i];
        if (list.items[i].strafes_per_jump > figures->busiest.strafes_per_jump)
            figures->busiest = list.items[i];
    }
}

const struct run_inputs *measure_inputs(const struct movement_pass *pass, struct span span,
                                        struct style style, struct arena *arena)
{
    struct run_inputs *inputs = arena_new(arena, 1, sizeof *inputs);
    inputs->flight = pass->flight;
    inputs->style = style;
    inputs->strafes =
        strafes_of(pass, span, style.keys.blocks_left && style.keys.blocks_right, arena);
    inputs->jumps = find_jumps(pass->flight, span, arena);
    inputs->has_figures = inputs->strafes.has_keys && inputs->strafes.has_view;
    if (!inputs->has_figures)
        return inputs;

    struct input_figures *figures = &inputs->figures;
    figures->is_from_buttons = !pass->flight->has_moves;
    figures->is_sideways = inputs->strafes.is_sideways;
    figures->is_assisted = style.is_tool_assisted || style.allows_saved_states;
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++) {
        inputs->offsets[kind] = find_offsets(&inputs->strafes, kind, arena);
        figures->offsets[kind] = measure_offsets(inputs->offsets[kind]);
    }
    inputs->six_jumps = find_six_jumps(pass->flight, &inputs->strafes, inputs->jumps, arena);
    choose_six_jumps(inputs->six_jumps, figures);
    inputs->odd_moves = find_odd_moves(pass->flight, span, style.keys);
    return inputs;
}

struct jump_table jump_table_of(const struct run_inputs *inputs, struct arena *arena)
{
    const struct jump_table table = {arena_new(arena, inputs->jumps.count, sizeof *table.items),
                                     inputs->jumps.count};
    for (size_t i = 0; i < table.count; i++)
        table.items[i] = measure_jump(inputs->flight, &inputs->strafes, inputs->jumps.items[i]);
    return table;
}
