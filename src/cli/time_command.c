#include "cli/examination.h"

static enum exit_status run(const struct options *options)
{
    return run_examination(options, STAGES_OF_TIME);
}

const struct command time_command = {
    .name = "time",
    .summary = "re-time each run from its frames and zones",
    .operands = "PATH...",
    .description =
        "Recomputes the official time of each run, to a fraction of a tick, from its "
        "positions and the map's zones alone. A PATH is a replay, a demo, a frames CSV, a "
        "folder, an archive, or - for standard input. One run is shown with its working, "
        "and many as a table.",
    .examples = "ticktrace time --zones zones/ run.replay\n"
                "ticktrace time --zones shavit.sq3 --format csv -o times.csv replaybot/\n"
                "ticktrace time --zones map.yaml --tickrate 100 --rules ticks frames.csv\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM,
    .has_html = true,
    .run = run,
};
