#include "cli/examination.h"

static enum exit_status run(const struct options *options)
{
    return run_examination(options, STAGES_OF_VERIFY);
}

static const struct option_spec own_options[] = {
    {"explain", 0, NULL, "in the text, add the notes, the working and the figures on movement"},
    {"reports", 0, "DIR", "write an HTML page there for each run that needs a look"},
    {"evidence", 0, NULL,
     "add what an appeal needs: hashes, the version, and the frames at each crossing"},
    {"all", 0, NULL, "in a batch's text, list the consistent runs too"},
    {0},
};

const struct command verify_command = {
    .name = "verify",
    .summary = "check each run's claimed time and its frames, and give a verdict",
    .operands = "PATH...",
    .description =
        "Re-times each run, compares that with the time that it claims, simulates each "
        "step from the recorded inputs, and gives a verdict: consistent, review, "
        "mismatch, unverifiable or unreadable. Each finding names the frame to look at. "
        "For a folder or an archive, the text lists the exceptions and ends in a summary.",
    .examples = "ticktrace verify --zones zones/ run.replay\n"
                "ticktrace verify --zones shavit.sq3 --records shavit.sq3 replaybot/\n"
                "ticktrace verify --config server.yaml --fail-on mismatch replays.zip\n"
                "ticktrace verify --zones jump_map.yaml --claim 1:49.87 --player '#2' run.dem\n",
    .groups =
        OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM | OPTIONS_RECORDS,
    .own_options = own_options,
    .has_html = true,
    .has_posts = true,
    .run = run,
};
