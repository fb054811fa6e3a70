/* Finding the schedulers that reproduce a timer's firings.
 *
 * A recording seldom says when the timer and the gate were created. So each model is run from every
 * *phase* that the firings leave open: how long the gate, and the timer's deadline, had been due
 * when the first firing came. It is tried three ways, each only if no model fitted the way before:
 * in exact arithmetic; in the engine's floats; and allowing for *lapses*, which are firings held up
 * by lag that is too brief to be reported as a stall. */
#include "drift/timer_history.h"

/* The tick intervals that are tried when the input gives none, the commonest first. */
static const double usual_ticks[] = {0.015,    0.01,      1.0 / 128, 1.0 / 64,
                                     1.0 / 66, 1 / 102.4, 1.0 / 85,  0.03};

/* These bound the work. Past them, the phases are sampled evenly and floats are not tried. */
enum { MAX_GATE_PHASES = 32, MAX_DEADLINE_PHASES = 320, MAX_FLOAT_INTERVAL_SECONDS = 600 };

/* A model is still named with one lapse in FIRINGS_PER_LAPSE, and with MAX_SPARE_PERCENT of the
 * firings doubled or early. The search goes on through FIRST_LAPSES more, as they may come early.
 */
enum { FIRINGS_PER_LAPSE = 8, FIRST_LAPSES = 4, MAX_SPARE_PERCENT = 10 };

/* One model at one tick interval, against one timer. */
struct fit_attempt {
    const struct timer_history *h;
    int64_t *budget;
    struct scheduler start; /* on tick 0 */
    bool coarse;            /* the times are too rough to show a phase */
    bool lagged;            /* allows for stalls that are too brief to be reported */
    double tolerance;       /* for the spread of the differences from the model's times */
};

/* How a model fares on some firings. */
struct fit_progress {
    size_t end;    /* the first firing that it fails on */
    size_t lapses; /* firings before that which were put down to lag */
};

static bool lapses_are_few(size_t lapses, size_t firings)
{
    return lapses <= FIRST_LAPSES + firings / FIRINGS_PER_LAPSE;
}

/* Only the corrected scheduler returns to its old passes after lag. The others count a gate from
 * the late pass, so they need a new phase after each lapse. */
static bool keeps_phase_through_lag(const struct fit_attempt *t)
{
    return t->lagged && t->start.model == MODEL_CORRECTED;
}

/* Runs the scheduler, with a timer that is next due at `deadline`, for as long as it fires that
 * timer at the times of firings `first` up to `end`. `zero` is the time on the input's clock of the
 * scheduler's current tick. */
static struct fit_progress follow(const struct fit_attempt *t, struct scheduler s, int64_t deadline,
                                  double zero, size_t first, size_t end)
{
    const int64_t interval = scheduler_interval(&s, t->h->interval_seconds);
    const int64_t zero_tick = s.tick;
    double lowest = 0;
    double highest = 0;
    struct fit_progress fit = {first, 0};
    for (; fit.end < end; fit.end++) {
        do {
            if (--*t->budget < 0 || (double)s.tick * s.tick_seconds > SCHEDULER_MAX_SECONDS)
                return fit;
            scheduler_pass(&s, scheduler_next_tick(&s, deadline));
        } while (s.now < deadline);
        deadline = scheduler_next_deadline(&s, deadline, interval);
        const double difference =
            t->h->firings[fit.end].time - zero - (double)(s.tick - zero_tick) * s.tick_seconds;
        if (fmax(highest, difference) - fmin(lowest, difference) <= t->tolerance) {
            lowest = fmin(lowest, difference);
            highest = fmax(highest, difference);
        } else if (!keeps_phase_through_lag(t) || !lapses_are_few(++fit.lapses, fit.end - first)) {
            break;
        }
    }
    return fit;
}

/* The same, from a pass at firing `first`, by when the gate had been due for `gate_wait` and the
 * timer for `wait`. */
static struct fit_progress follow_phase(const struct fit_attempt *t, int64_t gate_wait,
                                        int64_t wait, size_t first, size_t end)
{
    struct scheduler s = t->start;
    s.gate = -gate_wait;
    scheduler_pass(&s, 0);
    const int64_t interval = scheduler_interval(&s, t->h->interval_seconds);
    return follow(t, s, scheduler_next_deadline(&s, -wait, interval), t->h->firings[first].time,
                  first + 1, end);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The least multiple of `grain` that covers `span` in `max_phases` steps. */
static int64_t phase_step(int64_t grain, int64_t span, int64_t max_phases)
{
    return (span / max_phases / grain + 1) * grain;
}

struct wait_range {
    double lowest, highest; /* seconds */
};

/* For how long the first firing's deadline can have waited for its pass. With a known origin, that
 * is its error. Otherwise the later errors bound it: no firing comes before its deadline, nor more
 * than one wait after it. */
static struct wait_range possible_waits(const struct fit_attempt *t, size_t first, size_t end)
{
    const struct timer_history *h = t->h;
    const double error = h->firings[first].error;
    if (h->interval_seconds < GATE_SECONDS)
        return (struct wait_range){0, 0};
    if (t->lagged)
        return (struct wait_range){0, h->wait_seconds};
    if (first == 0 && h->firings[0].role == ROLE_REGULAR)
        return (struct wait_range){error, error};
    struct wait_range waits = {0, h->wait_seconds};
    for (size_t i = first + 1; i < end; i++) {
        waits.lowest = fmax(waits.lowest, error - h->firings[i].error);
        waits.highest = fmin(waits.highest, h->wait_seconds + error - h->firings[i].error);
    }
    return (struct wait_range){waits.lowest, fmax(waits.lowest, waits.highest)};
}

/* Tries every phase, and returns the best. Ticks, gate and interval are whole numbers of units, so
 * only multiples of their common divisor, the grain, can occur. The naive model has no phase, as it
 * counts everything from the pass; nor has AMX Mod X's gate. */
static struct fit_progress follow_best_phase(const struct fit_attempt *t, size_t first, size_t end)
{
    const struct scheduler *s = &t->start;
    if (t->coarse || s->model == MODEL_NAIVE)
        return follow_phase(t, 0, 0, first, end);
    struct fit_progress best = {first + 1, 0};
    const struct wait_range waits = possible_waits(t, first, end);
    if (waits.lowest < -t->tolerance || waits.lowest > t->h->band_seconds + TIME_EPSILON)
        return best;
    const int64_t gate_grain = common_divisor(s->per_gate, s->per_tick);
    const int64_t grain = common_divisor(gate_grain, scheduler_interval(s, t->h->interval_seconds));
    const double grains_per_second = (double)s->per_second / (double)grain;
    const int64_t lowest = llround((waits.lowest - t->tolerance) * grains_per_second) * grain;
    const int64_t highest = llround((waits.highest + t->tolerance) * grains_per_second) * grain;
    const int64_t gate_span = s->model == MODEL_AMXX ? 1 : s->per_tick;
    for (int64_t gate_wait = 0; gate_wait < gate_span;
         gate_wait += phase_step(gate_grain, gate_span, MAX_GATE_PHASES))
        for (int64_t wait = lowest > 0 ? lowest : 0; wait <= highest && *t->budget > 0;
             wait += phase_step(grain, highest - lowest, MAX_DEADLINE_PHASES)) {
            const struct fit_progress fit = follow_phase(t, gate_wait, wait, first, end);
            if (fit.end > best.end || (fit.end == best.end && fit.lapses < best.lapses))
                best = fit;
            if (best.end == end && best.lapses == 0)
                return best;
        }
    return best;
}

/* Whether the model gives an unbroken row of regular firings. Adds those that lag disturbed. */
static bool follows_row(const struct fit_attempt *t, size_t first, size_t end, size_t *lapses)
{
    struct fit_progress fit = follow_best_phase(t, first, end);
    if (keeps_phase_through_lag(t) && fit.end < end) {
        /* The first firing may itself have been held up. */
        fit = follow_best_phase(t, first + 1, end);
        fit.lapses++;
    }
    while (t->lagged && !keeps_phase_through_lag(t) && fit.end < end &&
           lapses_are_few(++*lapses, fit.end))
        fit.end = fit.end + 1 < end ? follow_best_phase(t, fit.end + 1, end).end : end;
    *lapses += fit.lapses;
    return fit.end == end;
}

/* Until when an incident may still disturb the passes. A gate that keeps its deadlines makes a pass
 * on every tick until it has caught up, and each regains the gate less a tick. */
static double settled_after(const struct fit_attempt *t, const struct incident *incident)
{
    const double tick = t->start.tick_seconds;
    const double backlog = fabs(incident->seconds) + t->h->interval_seconds + GATE_SECONDS;
    const bool catches_up = t->start.model == MODEL_CORRECTED && tick < GATE_SECONDS;
    return t->h->firings[incident->firing].time + 2 * t->h->wait_seconds +
           (catches_up && incident->kind == INCIDENT_STALL ? backlog * tick / (GATE_SECONDS - tick)
                                                           : 0);
}

/* Each unbroken row of regular firings may have a phase of its own. */
static bool follows_every_row(const struct fit_attempt *t)
{
    const struct timer_history *h = t->h;
    size_t followed = 0, lapses = 0;
    double settled = -INFINITY;
    size_t incident = 0;
    for (size_t first = 0, end = 1; first < h->count; first = end++) {
        if (!history_continues(h, first))
            settled = -INFINITY;
        for (; incident < h->incidents.count && h->incidents.items[incident].firing <= first;
             incident++)
            settled = fmax(settled, settled_after(t, &h->incidents.items[incident]));
        if (!firing_is_scheduled(&h->firings[first]) || h->firings[first].time <= settled)
            continue;
        while (end < h->count && h->firings[end].role == ROLE_REGULAR &&
               h->firings[end].slot == h->firings[end - 1].slot + 1)
            end++;
        if (end - first < 2)
            continue;
        if (!follows_row(t, first, end, &lapses))
            return false;
        followed += end - first;
    }
    return followed > 0 && lapses <= followed / FIRINGS_PER_LAPSE;
}

/* The models differ most in what they do after a stall. The naive one never catches up, and
 * SourceMod only when it is less than about an interval behind. The other two always do, provided
 * that their passes come more often than the timer and that the recording goes on long enough to
 * show it. */
static bool explains_stall(const struct timer_history *h, const struct incident *stall,
                           enum scheduler_model model)
{
    if (stall->caught_up)
        return model != MODEL_NAIVE &&
               (model != MODEL_SOURCEMOD ||
                stall->seconds <= h->interval_seconds + 2 * h->band_seconds);
    const bool could_catch_up = h->interval_seconds > h->wait_seconds || model == MODEL_CORRECTED;
    const bool shows_aftermath =
        h->count - stall->firing > (size_t)(h->band_seconds / GATE_SECONDS) &&
        history_continues(h, stall->firing + 1);
    return model == MODEL_NAIVE || model == MODEL_SOURCEMOD || !could_catch_up || !shows_aftermath;
}

static bool explains_stalls(const struct timer_history *h, enum scheduler_model model)
{
    for (size_t i = 0; i < h->incidents.count; i++)
        if (h->incidents.items[i].kind == INCIDENT_STALL &&
            !explains_stall(h, &h->incidents.items[i], model))
            return false;
    return true;
}

static struct fit_attempt attempt_of(const struct timer_history *h, int64_t *budget,
                                     struct scheduler start)
{
    const double resolution = h->log->resolution_seconds;
    struct fit_attempt t = {.h = h, .start = start};
    t.budget = budget;
    t.coarse = h->log->wall_clock || resolution > start.tick_seconds + TIME_EPSILON;
    t.tolerance = 0.999 * resolution + TIME_EPSILON;
    /* Rough times show no phase, so the timer's waits and the model's may differ by a whole wait
     * either way. A timer that drifts gets half that margin, lest it pass for a sound one. */
    const double waits = (h->accumulated != 0 ? 1 : 2) * h->wait_seconds;
    if (t.coarse)
        t.tolerance += start.model == MODEL_NAIVE ? start.tick_seconds : waits;
    return t;
}

/* Rounding depends on the uptime, so this takes a known origin and tick, and an unbroken record. No
 * pass can be leapt over in floats, which makes a very slow timer too costly. */
static struct model_fit fit_in_floats(const struct timer_history *h, int64_t *budget,
                                      enum scheduler_model model)
{
    const double origin = h->log->origin;
    const double tick = h->log->tick_seconds;
    if (!history_has_origin(h) || tick <= 0 || origin < 0 || origin > SCHEDULER_MAX_SECONDS ||
        h->count < 2 || h->interval_seconds > MAX_FLOAT_INTERVAL_SECONDS)
        return (struct model_fit){0};
    const struct scheduler s = scheduler_at(model, tick, true, llround(origin / tick));
    const struct fit_attempt t = attempt_of(h, budget, s);
    const int64_t interval = scheduler_interval(&s, h->interval_seconds);
    const int64_t deadline = scheduler_first_deadline(&s, interval);
    const bool fits = !t.coarse && follow(&t, s, deadline, origin, 0, h->count).end == h->count;
    return (struct model_fit){.reproduces = fits, .float32 = fits, .tick_seconds = tick};
}

/* A timer that keeps its deadlines falls behind only if the passes come too seldom for it. */
static bool explains_drift(const struct timer_history *h, const struct scheduler *s)
{
    const int64_t interval = llround(fmin(h->interval_seconds, 2) * (double)s->per_second);
    const int64_t usual_pass = s->per_tick > s->per_gate ? s->per_tick : s->per_gate;
    if (h->accumulated == 0)
        return true;
    return h->accumulated > 0 &&
           (s->model == MODEL_NAIVE ||
            interval < (s->model == MODEL_AMXX ? scheduler_naive_stride(s) : usual_pass));
}

/* No scheduler fires a timer early or twice. A plugin can, by triggering it, and a few such firings
 * do not hide the model. */
static bool has_many_spare_firings(const struct timer_history *h)
{
    size_t spare = 0;
    for (size_t i = 0; i < h->incidents.count; i++)
        spare += h->incidents.items[i].kind == INCIDENT_DOUBLED ||
                 h->incidents.items[i].kind == INCIDENT_EARLY;
    return 100 * spare > MAX_SPARE_PERCENT * h->count;
}

/* A timer that counts from now never has a gap shorter than its interval, whatever the lag. */
static bool has_a_short_gap(const struct timer_history *h)
{
    for (size_t i = 1; i < h->count; i++)
        if (h->firings[i].role == ROLE_REGULAR &&
            history_gap(h, i) < h->interval_seconds - h->log->resolution_seconds - TIME_EPSILON)
            return true;
    return false;
}

static struct model_fit fit_exactly(const struct timer_history *h, int64_t *budget,
                                    enum scheduler_model model, bool lagged)
{
    const bool known = h->log->tick_seconds > 0;
    if (!explains_stalls(h, model) || has_many_spare_firings(h) ||
        (lagged && model == MODEL_NAIVE && has_a_short_gap(h)))
        return (struct model_fit){0};
    for (size_t i = 0; i < (known ? 1 : COUNT_OF(usual_ticks)) && *budget > 0; i++) {
        const double tick = known ? h->log->tick_seconds : usual_ticks[i];
        struct fit_attempt t = attempt_of(h, budget, scheduler_at(model, tick, false, 0));
        t.lagged = lagged;
        /* In times rougher than a tick, any model would fit from one lapse to the next. */
        if (lagged && h->log->resolution_seconds > tick + TIME_EPSILON)
            continue;
        if (explains_drift(h, &t.start) && follows_every_row(&t))
            return (struct model_fit){.reproduces = true, .lagged = lagged, .tick_seconds = tick};
    }
    return (struct model_fit){0};
}

bool fit_models(const struct timer_history *h, int64_t *budget, struct model_fit fits[MODEL_COUNT])
{
    enum { EXACTLY, IN_FLOATS, WITH_LAPSES };
    bool any_fits = false;
    for (int32_t way = EXACTLY; way <= WITH_LAPSES && !any_fits; way++)
        for (enum scheduler_model model = 0; model < MODEL_COUNT; model++) {
            fits[model] = way == IN_FLOATS ? fit_in_floats(h, budget, model)
                                           : fit_exactly(h, budget, model, way == WITH_LAPSES);
            any_fits |= fits[model].reproduces;
        }
    return any_fits;
}
