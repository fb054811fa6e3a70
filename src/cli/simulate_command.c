#include "base/number.h"
#include "base/text.h"
#include "cli/complain.h"
#include "cli/output.h"
#include "drift/simulate.h"
#include "output/events.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TICK_SECONDS 0.015
#define DEFAULT_DURATION_SECONDS 60

static bool parse_seconds(const char *text, double *seconds)
{
    double last_digit = 0;
    return (parse_real(text, seconds) || parse_duration(text, seconds, &last_digit)) &&
           *seconds >= 0;
}

static bool read_seconds(const struct options *options, const char *name, double *seconds,
                         struct error *err)
{
    const char *text = option_value(options, name);
    return !text || parse_seconds(text, seconds) ||
           error_set(err, ERROR_USAGE, "--%s: '%.60s' is not a number of seconds from 0", name,
                     text);
}

/* A name must read back from an events CSV as it was given. */
static bool parse_timer(const char *text, struct simulated_timer *timer, struct arena *arena,
                        struct error *err)
{
    const char *equals = strrchr(text, '=');
    const struct text name = text_trim((struct text){text, equals ? (size_t)(equals - text) : 0});
    if (!equals || name.length == 0 || name.chars[0] == '#')
        return error_set(err, ERROR_USAGE,
                         "--timer: '%.60s' is not NAME=INTERVAL or NAME=INTERVAL,once%s", text,
                         name.length > 0 ? "; a name cannot begin with #" : "");
    timer->name = arena_text(arena, name.chars, name.length);
    timer->once = ends_with_nocase(equals, ",once");
    const size_t digits = strlen(equals + 1) - (timer->once ? strlen(",once") : 0);
    return (parse_number(equals + 1, digits, &timer->interval_seconds) &&
            timer_interval_is_plausible(timer->interval_seconds)) ||
           error_set(err, ERROR_USAGE,
                     "--timer: in '%.60s', = must be followed by an interval from 0.0001 to "
                     "100000000 seconds, and then by nothing or by ',once'",
                     text);
}

static bool parse_stall(const char *text, struct stall *stall, struct arena *arena,
                        struct error *err)
{
    const char *comma = strchr(text, ',');
    return (comma && !strchr(comma + 1, ',') &&
            parse_seconds(arena_text(arena, text, (size_t)(comma - text)), &stall->at_seconds) &&
            parse_seconds(comma + 1, &stall->length_seconds)) ||
           error_set(err, ERROR_USAGE, "--stall: '%.60s' is not AT,SECONDS, such as 10,2.5", text);
}

static bool read_timers_and_stalls(const struct options *options, struct simulation *plan,
                                   struct arena *arena, struct error *err)
{
    struct simulated_timer *timers = arena_new(arena, options->given.count, sizeof *timers);
    struct stall *stalls = arena_new(arena, options->given.count, sizeof *stalls);
    plan->timers = timers;
    plan->stalls = stalls;
    for (size_t i = 0; i < options->given.count; i++) {
        const struct given_option *given = &options->given.items[i];
        if (equal_nocase(given->name, "stall") &&
            !parse_stall(given->value, &stalls[plan->stall_count++], arena, err))
            return false;
        if (!equal_nocase(given->name, "timer"))
            continue;
        struct simulated_timer *timer = &timers[plan->timer_count++];
        if (!parse_timer(given->value, timer, arena, err))
            return false;
        for (const struct simulated_timer *other = timers; other < timer; other++)
            if (equal_nocase(other->name, timer->name))
                return error_set(err, ERROR_USAGE, "--timer: two timers are named '%.60s'",
                                 timer->name);
    }
    return plan->timer_count > 0 ||
           error_set(err, ERROR_USAGE, "give at least one timer, such as --timer hud=1");
}

static bool read_plan(const struct options *options, struct simulation *plan, struct arena *arena,
                      struct error *err)
{
    if (options->operands.count > 0)
        return error_set(err, ERROR_USAGE, "simulate reads no file, but was given '%.60s'",
                         options->operands.items[0]);
    const char *name = option_value(options, "model");
    const int32_t model = name ? word_index(scheduler_model_names, name) : MODEL_SOURCEMOD;
    if (model < 0)
        return error_set(err, ERROR_USAGE, "--model: there is no model '%.60s': %s", name,
                         word_advice(scheduler_model_names, name).text);
    const double tick = options->verify.interval_seconds;
    *plan = (struct simulation){.model = (enum scheduler_model)model,
                                .float32 = option_value(options, "float32") != NULL,
                                .tick_seconds = tick > 0 ? tick : DEFAULT_TICK_SECONDS,
                                .duration_seconds = DEFAULT_DURATION_SECONDS};
    return read_seconds(options, "duration", &plan->duration_seconds, err) &&
           read_seconds(options, "uptime", &plan->uptime_seconds, err) &&
           read_timers_and_stalls(options, plan, arena, err);
}

static void write_firings(const struct options *options, const struct event_log *log,
                          struct sink *sink)
{
    const enum output_format format = options->format;
    struct screen screen = {.out = &sink->pending, .color = options->color};
    struct emitter emitter;
    emit_start(&emitter, format, &sink->pending);
    struct firing_row *latest = memory_new(log->timers.count, sizeof *latest);
    if (format == FORMAT_TEXT)
        timeline_header(&screen);
    else if (format == FORMAT_CSV)
        events_csv_header(&sink->pending, log);
    for (size_t i = 0; i < log->firings.count && sink_flush_if_full(sink); i++) {
        struct firing_row *row = &latest[log->firings.items[i].timer];
        *row = firing_row(log, &log->firings.items[i], row->number + 1);
        if (format == FORMAT_TEXT)
            timeline_row(&screen, row, GATE_SECONDS + log->tick_seconds);
        else if (format == FORMAT_CSV)
            events_csv_row(&sink->pending, row);
        else
            emit_firing(&emitter, row);
    }
    for (size_t i = 0; format == FORMAT_TEXT && i < log->timers.count; i++) {
        if (i == 0)
            screen_line(&screen);
        latest[i].timer = &log->timers.items[i];
        timeline_total(&screen, &latest[i]);
    }
    emit_finish(&emitter);
    free(latest);
}

static enum exit_status run_plan(const struct options *options, const struct simulation *plan)
{
    struct event_log log = event_log_empty();
    struct sink sink;
    struct error err;
    const bool ready = simulate(plan, &log, &err) && output_open(&sink, options, "output", &err);
    if (ready)
        write_firings(options, &log, &sink);
    event_log_free(&log);
    return ready ? output_close(&sink, STATUS_FINE) : give_up(&err);
}

static enum exit_status run_simulate(const struct options *options)
{
    struct arena arena = {0};
    struct simulation plan = {0};
    struct error err;
    const enum exit_status status = read_plan(options, &plan, &arena, &err)
                                        ? run_plan(options, &plan)
                                        : refuse_usage(options->command, err.message);
    arena_free(&arena);
    return status;
}

static const struct option_spec simulate_options[] = {
    {"timer", 0, "NAME=INTERVAL[,once]", "a timer, created at the start; repeatable"},
    {"model", 0, "MODEL", "naive, corrected, sourcemod (the default) or amxx"},
    {"duration", 0, "SECONDS", "how long the server runs; 60 by default"},
    {"float32", 0, NULL, "use the engine's 32-bit floats instead of exact arithmetic"},
    {"uptime", 0, "SECONDS", "how long the server's clock has run at the start"},
    {"stall", 0, "AT,SECONDS", "make no pass for a while, from AT seconds in; repeatable"},
    {0},
};

const struct command simulate_command = {
    .name = "simulate",
    .summary = "write the events that a timer scheduler would produce",
    .operands = "--timer NAME=INTERVAL...",
    .description =
        "Runs a model of SourceMod's or AMX Mod X's timers, by default at a tick interval "
        "of 0.015. As text it shows a timeline with each firing's lateness; as CSV it "
        "writes an events file that audit reads. See ticktrace-simulate(1).",
    .examples = "ticktrace simulate --model naive --tick-interval 0.03 --duration 33 "
                "--timer round=30,once --timer hud=1\n"
                "ticktrace simulate --timer hud=1 --stall 10,5 -f csv | ticktrace audit -\n"
                "ticktrace simulate --timer hud=0.3 --float32 --uptime 1100000 --duration 3\n",
    .groups = OPTIONS_OUTPUT | OPTIONS_TICKS,
    .own_options = simulate_options,
    .run = run_simulate,
};
