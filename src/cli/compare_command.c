#include "base/number.h"
#include "cli/complain.h"
#include "cli/examination.h"
#include "output/comparison_view.h"
#include "output/html/compare_page.h"
#include "verify/examine.h"

enum { SIDES = 2 };

struct match {
    struct setup setup;
    size_t side;                /* that is being read */
    size_t inputs;              /* that its path has given so far */
    int64_t wanted_runs[SIDES]; /* 0 for the fastest */
    struct compared_run runs[SIDES];
    struct sketch sketches[SIDES];
    enum exit_status refusal; /* the status if a run cannot be had */
    struct arena arena;
};

/* --player is for demos, so that one can be set against another player's replay. */
static const char *player_for(const struct match *match, const struct capture *capture)
{
    const char *own =
        option_value(match->setup.options, match->side == 0 ? "player-a" : "player-b");
    if (own)
        return own;
    return capture->recordings.count > 0 && capture->recordings.items[0].is_session
               ? match->setup.terms.player
               : NULL;
}

static void explain_absence(struct match *match, const struct result *result)
{
    if (result->error == ERROR_NONE)
        complain("%s: it holds no run to compare", result->file);
    else
        complain("%s", result->error_message);
    if (result->error == ERROR_USAGE || result->error == ERROR_BAD_ZONE_FILE)
        match->refusal = STATUS_NOT_DONE;
}

/* The batch has one thread, so the run goes straight into the match. */
static void *read_side(void *context, const struct item *item, struct arena *arena)
{
    (void)arena;
    struct match *match = context;
    if (is_not_replay(item))
        return NULL;
    if (match->inputs++ > 0)
        return match;
    struct terms terms = match->setup.terms;
    struct submission submission;
    const struct error *failure =
        submit_item(&terms, item, columns_for(&terms), &match->arena, &submission);
    terms.player = player_for(match, submission.capture);
    submission.input.name = arena_string(&match->arena, item->name);
    const struct subjects subjects = examine(&submission, failure);
    const int64_t wanted = match->wanted_runs[match->side];
    const size_t count = count_comparable(&subjects);
    const struct subject *subject =
        wanted > 0 ? numbered_subject(&subjects, wanted) : fastest_subject(&subjects);
    if (count == 0) {
        explain_absence(match, subjects.items[0].result);
    } else if (!subject) {
        complain("%s: it has no run %s to compare; 'ticktrace time' numbers its runs", item->name,
                 whole(wanted).text);
        match->refusal = STATUS_NOT_DONE;
    }
    if (!subject)
        return match;
    match->runs[match->side] = compared_run_of(subject, &match->arena);
    match->runs[match->side].fastest_of = wanted > 0 ? 0 : count;
    if (match->setup.options->format == FORMAT_HTML)
        match->sketches[match->side] = sketch_of(subject, &match->arena);
    return match;
}

static bool is_alone(void *context, void *outcome)
{
    (void)outcome;
    const struct match *match = context;
    if (match->inputs > 1)
        complain("%s: it holds several replays: name the one to compare",
                 match->setup.options->operands.items[0]);
    return match->inputs == 1;
}

/* `one` is the setup's options, which name one path at a time. */
static enum exit_status read_sides(struct match *match, struct options *one)
{
    const struct task task = {match, read_side, is_alone};
    one->operands.count = 1;
    for (match->side = 0; match->side < SIDES; match->side++, one->operands.items++) {
        match->inputs = 0;
        if (!setup_run(&match->setup, &task))
            return STATUS_NOT_DONE;
        if (match->inputs == 0)
            complain("%s: no replay was found", one->operands.items[0]);
        if (!match->runs[match->side].result)
            return match->refusal;
    }
    return STATUS_FINE;
}

static enum exit_status write_comparison(struct match *match)
{
    const struct options *options = match->setup.options;
    struct buffer *out = &match->setup.out.pending;
    struct comparison comparison;
    struct error err;
    if (!compare_runs(&match->runs[0], &match->runs[1], &comparison, &match->arena, &err))
        return give_up(&err);
    if (options->format == FORMAT_TEXT) {
        show_comparison(&(struct screen){out, options->color, 0}, &comparison);
    } else if (options->format == FORMAT_HTML) {
        write_compare_page(out, &comparison, match->sketches);
    } else {
        struct emitter emitter;
        emit_start(&emitter, options->format, out);
        emit_comparison(&emitter, &comparison);
        emit_finish(&emitter);
    }
    return STATUS_FINE;
}

static enum exit_status run(const struct options *options)
{
    if (options->operands.count != SIDES)
        return refuse_usage(options->command,
                            "compare takes two files: the challenger, and then the record");
    struct options one = *options;
    one.jobs = 1;
    struct match match = {.refusal = STATUS_NEEDS_A_LOOK};
    for (size_t side = 0; side < SIDES; side++) {
        const char *number = option_value(options, side == 0 ? "run-a" : "run-b");
        if (number && !parse_integer(number, 1, INT32_MAX, &match.wanted_runs[side]))
            return refuse_usage(options->command, "--run-a and --run-b take a whole number from 1");
    }
    if (!setup_open(&match.setup, &one, DEPTH_VERIFY))
        return STATUS_NOT_DONE;
    enum exit_status status = read_sides(&match, &one);
    if (status == STATUS_FINE)
        status = write_comparison(&match);
    arena_free(&match.arena);
    if (status == STATUS_FINE)
        return setup_close(&match.setup, status);
    setup_close(&match.setup, STATUS_NOT_DONE); /* which leaves no empty file */
    return status;
}

static const struct option_spec own_options[] = {
    {"player-a", 0, "WHO", "the player in A alone, in place of --player"},
    {"player-b", 0, "WHO", "the player in B alone"},
    {"run-a", 0, "N", "that run of A, in place of its fastest"},
    {"run-b", 0, "N", "that run of B"},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .summary = "show where one run gains on another",
    .operands = "A B",
    .description =
        "Sets a challenger, A, against the record, B, split by split and along the route, which is "
        "matched by position. The two may differ in format and tick rate. Of a file with several "
        "runs, the fastest is taken; without zones, its claimed frames. " GAP_SIGN_WORDS,
    .examples =
        "  ticktrace compare --zones zones/ mine.replay record.replay\n"
        "  ticktrace compare --format html -o gap.html mine.replay record.replay\n"
        "  ticktrace compare -z map.yaml --player-a '#2' --player-b '#3' race.dem race.dem\n",
    .groups = OPTIONS_FOR_REPLAYS,
    .own_options = own_options,
    .has_html = true,
    .run = run,
};
