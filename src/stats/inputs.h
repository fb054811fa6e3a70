/* The figures by which moderators judge whether a person played a run: the stage that gathers them.
 */
#ifndef TICKTRACE_STATS_INPUTS_H
#define TICKTRACE_STATS_INPUTS_H

#include "stats/jumps.h"
#include "stats/odd_moves.h"
#include "stats/offsets.h"

/* What a result keeps. */
struct input_figures {
    bool is_from_buttons; /* the file records no moves */
    bool is_sideways;
    bool is_assisted; /* the style allows tools or saved states */
    struct offset_figures offsets[OFFSET_KIND_COUNT];
    /* The six jumps with the highest gain, and those with the most strafes per jump. Their spans
     * are empty if the run has no such six. */
    struct six_jumps best, busiest;
};

struct run_inputs {
    const struct flight *flight;
    struct style style;
    struct strafes strafes;
    struct jumps jumps;

    /* The rest is all zero unless the file records both the keys and the view. */
    bool has_figures;
    struct input_figures figures;
    struct offsets offsets[OFFSET_KIND_COUNT];
    struct six_jumps_list six_jumps;
    struct odd_moves odd_moves;
};

/* `pass` must have been made over `span`. All lives in `arena`, and points into `pass`. */
const struct run_inputs *measure_inputs(const struct movement_pass *pass, struct span span,
                                        struct style style, struct arena *arena);

struct jump_table {
    struct jump_figures *items;
    size_t count;
};

/* Every jump's figures, which hold no pointers. */
struct jump_table jump_table_of(const struct run_inputs *inputs, struct arena *arena);

#endif
