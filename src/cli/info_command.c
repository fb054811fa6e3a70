#include "cli/examination.h"

static enum exit_status run(const struct options *options)
{
    return run_examination(options, STAGES_OF_INFO);
}

const struct command info_command = {
    .name = "info",
    .summary = "show what a file says of itself, and its movement statistics",
    .operands = "PATH...",
    .description =
        "Shows each file's format, map, player, tick rate, length and claimed time, and "
        "statistics of its movement. A demo gives a result for each player. No zones are "
        "needed; with them, the statistics are divided at the splits.",
    .examples = "ticktrace info run.replay\n"
                "ticktrace info --format csv --where 'map=surf_*' replays.tar.gz\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM,
    .run = run,
};
