/* What the commands that read replays have in common: the profile, the zones, the leaderboard, the
 * output, and running a task over the paths. */
#ifndef TICKTRACE_CLI_SETUP_H
#define TICKTRACE_CLI_SETUP_H

#include "batch/pool.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "formats/demo/finish_line.h"
#include "formats/zone/library.h"
#include "formats/zone/map_library.h"
#include "match/leaderboard.h"

struct setup {
    const struct options *options;
    struct verify_options verify;
    struct zone_library *zones;
    struct zone_library *new_zones; /* of --new-zones, or NULL */
    struct map_library *maps;
    struct sink out;
    struct pool_counts counts; /* after setup_run */

    struct profile profile;
    struct leaderboard leaderboard;
    struct finish_lines finish_lines;
    struct progress progress;
    struct lookup complaints;
};

/* Reports a failure itself. After a success, `setup` must not move, and must be closed. */
bool setup_open(struct setup *setup, const struct options *options, struct stages stages);
/* Runs the task over the operands and --files-from. Reports a failure itself. */
bool setup_run(struct setup *setup, const struct task *task);
/* For a task's `deliver`, after adding whole lines to `out.pending`. False if writing
 * has failed. */
bool setup_flush(struct setup *setup);
/* For a task's `deliver`: a result's error, once, on standard error. It is left out where the text
 * on the same terminal shows it anyway. */
void setup_complain(struct setup *setup, const char *message);
/* Closes the output as output_close does, and releases the rest. */
enum exit_status setup_close(struct setup *setup, enum exit_status status);

#endif
