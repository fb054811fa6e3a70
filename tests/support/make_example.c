/* Writes a simulated run on the example course as a bhoptimer replay. */
#include "base/number.h"
#include "io/sink.h"
#include "model/tickrate.h"
#include "tests/support/example.h"
#include "tests/support/write_bhoptimer.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: make_example [OPTION]... FILE\n"
    "Write a simulated run on " EXAMPLE_MAP " to FILE, or with - to standard output.\n"
    "\n"
    "  --seed N       another run of the same route (1)\n"
    "  --account N    the player's Steam account number (1001)\n"
    "  --style N      the style's number, which does not change the movement (0)\n"
    "  --tickrate N   ticks per second (100)\n"
    "  --gravity N    (800)\n"
    "  --laps N       extra laps of about 13 seconds (0)\n"
    "  --cut N        tamper: remove N frames in flight, and make the header agree (0)\n";

enum { SEED, ACCOUNT, STYLE, GRAVITY, LAPS, CUT, INTEGER_COUNT, TICKRATE = INTEGER_COUNT };

struct request {
    struct example_plan plan;
    uint32_t account;
    int32_t style;
    const char *path;
};

static bool parse_request(int count, char **arguments, struct request *out)
{
    static const struct option options[] = {{"seed", required_argument, NULL, SEED},
                                            {"account", required_argument, NULL, ACCOUNT},
                                            {"style", required_argument, NULL, STYLE},
                                            {"gravity", required_argument, NULL, GRAVITY},
                                            {"laps", required_argument, NULL, LAPS},
                                            {"cut", required_argument, NULL, CUT},
                                            {"tickrate", required_argument, NULL, TICKRATE},
                                            {0}};
    static const int64_t most[INTEGER_COUNT] = {
        [SEED] = INT64_MAX, [ACCOUNT] = UINT32_MAX, [STYLE] = UINT8_MAX,
        [GRAVITY] = 10000,  [LAPS] = 10000,         [CUT] = 10000};
    struct example_plan plan = EXAMPLE_DEFAULTS;
    int64_t values[INTEGER_COUNT] = {
        [SEED] = (int64_t)plan.seed, [ACCOUNT] = 1001, [GRAVITY] = (int64_t)plan.gravity};
    for (int key; (key = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        if (key > TICKRATE)
            return false;
        if (key == TICKRATE ? !parse_tickrate(optarg, &plan.interval_seconds)
                            : !parse_integer(optarg, 0, most[key], &values[key])) {
            fprintf(stderr, "make_example: --%s cannot be '%s'\n", options[key].name, optarg);
            return false;
        }
    }
    plan.seed = (uint64_t)values[SEED];
    plan.gravity = (double)values[GRAVITY];
    plan.laps = (size_t)values[LAPS];
    plan.cut_frames = (size_t)values[CUT];
    *out = (struct request){plan, (uint32_t)values[ACCOUNT], (int32_t)values[STYLE],
                            arguments[optind]};
    return optind + 1 == count;
}

static bool save(const struct request *request, const struct example *run, struct error *err)
{
    struct bhoptimer_header header = example_header(run, request->plan.interval_seconds);
    header.style = request->style;
    header.account = request->account;
    struct sink sink;
    if (!sink_open(&sink, request->path, err))
        return false;
    write_bhoptimer(&sink.pending, &header, run->frames.items, run->frames.count);
    return sink_commit(&sink, err);
}

int main(int count, char **arguments)
{
    struct request request;
    if (!parse_request(count, arguments, &request)) {
        fputs(usage, stderr);
        return 2;
    }
    struct example run;
    struct error err = {0};
    const bool saved = example_run(&request.plan, &run, &err) && save(&request, &run, &err);
    free(run.frames.items);
    if (!saved)
        fprintf(stderr, "make_example: %s\n", err.message);
    return saved ? 0 : 2;
}
