#include "drift/fit.h"

static const double usual_ticks[] = {0.015,    0.01,      1.0 / 128, 1.0 / 64,
                                     1.0 / 66, 1 / 102.4, 1.0 / 85,  0.03};

enum { MAX_GATE_PHASES = 32, MAX_DEADLINE_PHASES = 320, MAX_FLOAT_INTERVAL_SECONDS = 600 };

/* Brief lag may disturb one firing in this many, after a first few. */
enum { FIRINGS_PER_LAPSE = 8, FIRST_LAPSES = 4 };

struct trial {
    const struct history *h;
    int64_t *budget;
    struct scheduler start; /* on tick 0 */
    bool coarse;            /* the times are too rough to show a phase */
    bool lagged;            /* allows for stalls that are too brief to be reported */
    double tolerance;       /* for the spread of the differences from the model's times */
};

/* How a model fares on some marks. */
struct progress {
    size_t end;    /* the first mark that it fails on */
    size_t lapses; /* marks before that which were put down to lag */
};

static bool lapses_are_few(size_t lapses, size_t firings)
{
    return lapses <= FIRST_LAPSES + firings / FIRINGS_PER_LAPSE;
}

/* Lag shifts the passes of the other models for good. */
static bool keeps_phase_through_lag(const struct trial *t)
{
    return t->lagged && t->start.model == MODEL_CORRECTED;
}

/* How far the scheduler, with a timer that is next due at `deadline`, fires it at these marks.
 * `zero` is the time on the input's clock of the scheduler's current tick. */
static struct progress follow(const struct trial *t, struct scheduler s, int64_t deadline,
                              double zero, size_t first, size_t end)
{
    const int64_t interval = scheduler_interval(&s, t->h->interval_seconds);
    const int64_t zero_tick = s.tick;
    double least = 0;
    double most = 0;
    struct progress fit = {first, 0};
    for (; fit.end < end; fit.end++) {
        do {
            if (--*t->budget < 0 || (double)s.tick * s.tick_seconds > SCHEDULER_MAX_SECONDS)
                return fit;
            scheduler_pass(&s, scheduler_next_tick(&s, deadline));
        } while (s.now < deadline);
        deadline = scheduler_next_deadline(&s, deadline, interval);
        const double difference =
            t->h->marks[fit.end].time - zero - (double)(s.tick - zero_tick) * s.tick_seconds;
        if (fmax(most, difference) - fmin(least, difference) <= t->tolerance) {
            least = fmin(least, difference);
            most = fmax(most, difference);
        } else if (!keeps_phase_through_lag(t) || !lapses_are_few(++fit.lapses, fit.end - first)) {
            break;
        }
    }
    return fit;
}

/* The same from the first mark on, whose gate and deadline had waited that long. */
static struct progress follow_phase(const struct trial *t, int64_t gate_wait, int64_t wait,
                                    size_t first, size_t end)
{
    struct scheduler s = t->start;
    s.gate = -gate_wait;
    scheduler_pass(&s, 0);
    const int64_t interval = scheduler_interval(&s, t->h->interval_seconds);
    return follow(t, s, scheduler_next_deadline(&s, -wait, interval), t->h->marks[first].time,
                  first + 1, end);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static int64_t phase_step(int64_t grain, int64_t span, int64_t most_phases)
{
    return (span / most_phases / grain + 1) * grain;
}

struct waits {
    double least, most; /* seconds */
};

/* How long the first mark's deadline can have waited for its pass. A known origin says it. Without
 * one, every later deadline must have waited too, and not for more than a gate. */
static struct waits possible_waits(const struct trial *t, size_t first, size_t end)
{
    const struct history *h = t->h;
    const double error = h->marks[first].error;
    if (h->interval_seconds < GATE_SECONDS)
        return (struct waits){0, 0};
    if (t->lagged)
        return (struct waits){0, h->gate_seconds};
    if (first == 0 && h->marks[0].role == ROLE_REGULAR)
        return (struct waits){error, error};
    struct waits waits = {0, h->gate_seconds};
    for (size_t i = first + 1; i < end; i++) {
        waits.least = fmax(waits.least, error - h->marks[i].error);
        waits.most = fmin(waits.most, h->gate_seconds + error - h->marks[i].error);
    }
    return (struct waits){waits.least, fmax(waits.least, waits.most)};
}

static struct progress follow_best_phase(const struct trial *t, size_t first, size_t end)
{
    const struct scheduler *s = &t->start;
    if (t->coarse || s->model == MODEL_NAIVE)
        return follow_phase(t, 0, 0, first, end);
    struct progress best = {first + 1, 0};
    const struct waits waits = possible_waits(t, first, end);
    if (waits.least < -t->tolerance || waits.least > t->h->band_seconds + TIME_EPSILON)
        return best;
    const int64_t gate_grain = common_divisor(s->per_gate, s->per_tick);
    const int64_t grain = common_divisor(gate_grain, scheduler_interval(s, t->h->interval_seconds));
    const double grains_per_second = (double)s->per_second / (double)grain;
    const int64_t least = llround((waits.least - t->tolerance) * grains_per_second) * grain;
    const int64_t most = llround((waits.most + t->tolerance) * grains_per_second) * grain;
    const int64_t gate_span = s->model == MODEL_AMXX ? 1 : s->per_tick;
    for (int64_t gate_wait = 0; gate_wait < gate_span;
         gate_wait += phase_step(gate_grain, gate_span, MAX_GATE_PHASES))
        for (int64_t wait = least > 0 ? least : 0; wait <= most && *t->budget > 0;
             wait += phase_step(grain, most - least, MAX_DEADLINE_PHASES)) {
            const struct progress fit = follow_phase(t, gate_wait, wait, first, end);
            if (fit.end > best.end || (fit.end == best.end && fit.lapses < best.lapses))
                best = fit;
            if (best.end == end && best.lapses == 0)
                return best;
        }
    return best;
}

/* Whether the model gives an unbroken row of regular firings. Adds those that lag disturbed. */
static bool follows_row(const struct trial *t, size_t first, size_t end, size_t *lapses)
{
    struct progress fit = follow_best_phase(t, first, end);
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

/* Until when a stall may still disturb the passes: a gate that keeps its deadlines makes one on
 * every tick until it has caught up. */
static double settled_after(const struct trial *t, const struct incident *incident)
{
    const double tick = t->start.tick_seconds;
    const double owed = fabs(incident->seconds) + t->h->interval_seconds + GATE_SECONDS;
    const bool repays = t->start.model == MODEL_CORRECTED && tick < GATE_SECONDS;
    return t->h->marks[incident->mark].time + 2 * t->h->gate_seconds +
           (repays && incident->kind == INCIDENT_STALL ? owed * tick / (GATE_SECONDS - tick) : 0);
}

/* Each unbroken row of regular firings may have a phase of its own. */
static bool follows_every_row(const struct trial *t)
{
    const struct history *h = t->h;
    size_t followed = 0, lapses = 0;
    double settled = -INFINITY;
    size_t incident = 0;
    for (size_t first = 0, end = 1; first < h->count; first = end++) {
        if (!history_continues(h, first))
            settled = -INFINITY;
        for (; incident < h->incidents.count && h->incidents.items[incident].mark <= first;
             incident++)
            settled = fmax(settled, settled_after(t, &h->incidents.items[incident]));
        if (!mark_is_scheduled(&h->marks[first]) || h->marks[first].time <= settled)
            continue;
        while (end < h->count && h->marks[end].role == ROLE_REGULAR &&
               h->marks[end].slot == h->marks[end - 1].slot + 1)
            end++;
        if (end - first < 2)
            continue;
        if (!follows_row(t, first, end, &lapses))
            return false;
        followed += end - first;
    }
    return followed > 0 && lapses <= followed / FIRINGS_PER_LAPSE;
}

/* The models differ most in what they do after a stall. */
static bool explains_stall(const struct history *h, const struct incident *stall,
                           enum scheduler_model model)
{
    if (stall->caught_up)
        return model != MODEL_NAIVE &&
               (model != MODEL_SOURCEMOD ||
                stall->seconds <= h->interval_seconds + 2 * h->band_seconds);
    const bool could_catch_up = h->interval_seconds > h->gate_seconds || model == MODEL_CORRECTED;
    const bool shows_aftermath =
        h->count - stall->mark > (size_t)(h->band_seconds / GATE_SECONDS) &&
        history_continues(h, stall->mark + 1);
    return model == MODEL_NAIVE || model == MODEL_SOURCEMOD || !could_catch_up || !shows_aftermath;
}

static bool explains_stalls(const struct history *h, enum scheduler_model model)
{
    for (size_t i = 0; i < h->incidents.count; i++)
        if (h->incidents.items[i].kind == INCIDENT_STALL &&
            !explains_stall(h, &h->incidents.items[i], model))
            return false;
    return true;
}

static struct trial trial_of(const struct history *h, int64_t *budget, struct scheduler start)
{
    const double resolution = h->log->resolution_seconds;
    struct trial t = {.h = h, .start = start};
    t.budget = budget;
    t.coarse = h->log->wall_clock || resolution > start.tick_seconds + TIME_EPSILON;
    t.tolerance = 0.999 * resolution + TIME_EPSILON;
    /* With the phase unknown, the timer's waits and the model's may differ by a gate either way. A
     * timer that drifts must not pass for a sound one by that margin. */
    const double waits = (h->accumulates ? 1 : 2) * h->gate_seconds;
    if (t.coarse)
        t.tolerance += start.model == MODEL_NAIVE ? start.tick_seconds : waits;
    return t;
}

/* Rounding depends on the uptime, so this takes a known origin and tick, and an unbroken record. */
static bool follows_in_floats(const struct history *h, int64_t *budget, enum scheduler_model model)
{
    const double origin = h->log->origin;
    const double tick = h->log->tick_seconds;
    if (!history_has_origin(h) || tick <= 0 || origin < 0 || origin > SCHEDULER_MAX_SECONDS ||
        h->count < 2)
        return false;
    /* Every pass must be made, so a few firings of a very slow timer are not worth it. */
    if (h->interval_seconds > MAX_FLOAT_INTERVAL_SECONDS)
        return false;
    const struct scheduler s = scheduler_at(model, tick, true, llround(origin / tick));
    const struct trial t = trial_of(h, budget, s);
    const int64_t interval = scheduler_interval(&s, h->interval_seconds);
    return !t.coarse &&
           follow(&t, s, scheduler_first_deadline(&s, interval), origin, 0, h->count).end ==
               h->count;
}

/* A timer that keeps its deadlines falls behind only if the passes come too seldom for it. */
static bool explains_drift(const struct history *h, const struct scheduler *s)
{
    const int64_t interval = llround(fmin(h->interval_seconds, 2) * (double)s->per_second);
    const int64_t usual_pass = s->per_tick > s->per_gate ? s->per_tick : s->per_gate;
    if (!h->accumulates)
        return true;
    return h->reach > 0 &&
           (s->model == MODEL_NAIVE ||
            interval < (s->model == MODEL_AMXX ? scheduler_naive_stride(s) : usual_pass));
}

/* No scheduler fires early or too often. A plugin may, now and then, without hiding its model. */
static bool has_many_strays(const struct history *h)
{
    size_t strays = 0;
    for (size_t i = 0; i < h->incidents.count; i++)
        strays += h->incidents.items[i].kind == INCIDENT_DOUBLED ||
                  h->incidents.items[i].kind == INCIDENT_EARLY;
    return 10 * strays > h->count;
}

/* Lag only lengthens the gaps of a timer that counts from now. */
static bool has_a_short_gap(const struct history *h)
{
    for (size_t i = 1; i < h->count; i++)
        if (h->marks[i].role == ROLE_REGULAR &&
            history_gap(h, i) < h->interval_seconds - h->log->resolution_seconds - TIME_EPSILON)
            return true;
    return false;
}

static struct model_fit fit_exactly(const struct history *h, int64_t *budget,
                                    enum scheduler_model model, bool lagged)
{
    const bool known = h->log->tick_seconds > 0;
    if (!explains_stalls(h, model) || has_many_strays(h) ||
        (lagged && model == MODEL_NAIVE && has_a_short_gap(h)))
        return (struct model_fit){0};
    for (size_t i = 0; i < (known ? 1 : COUNT_OF(usual_ticks)) && *budget > 0; i++) {
        const double tick = known ? h->log->tick_seconds : usual_ticks[i];
        struct trial t = trial_of(h, budget, scheduler_at(model, tick, false, 0));
        t.lagged = lagged;
        /* In times rougher than a tick, any model would fit from one lapse to the next. */
        if (lagged && h->log->resolution_seconds > tick + TIME_EPSILON)
            continue;
        if (explains_drift(h, &t.start) && follows_every_row(&t))
            return (struct model_fit){.reproduces = true, .lagged = lagged, .tick_seconds = tick};
    }
    return (struct model_fit){0};
}

void fit_models(const struct history *h, int64_t *budget, struct model_fit fits[MODEL_COUNT])
{
    for (enum scheduler_model model = 0; model < MODEL_COUNT; model++)
        fits[model] = h->count < 2 ? (struct model_fit){0} : fit_exactly(h, budget, model, false);
    if (any_model_fits(fits))
        return;
    for (enum scheduler_model model = 0; model < MODEL_COUNT; model++)
        if (follows_in_floats(h, budget, model))
            fits[model] = (struct model_fit){
                .reproduces = true, .float32 = true, .tick_seconds = h->log->tick_seconds};
    if (any_model_fits(fits))
        return;
    for (enum scheduler_model model = 0; model < MODEL_COUNT; model++)
        fits[model] = fit_exactly(h, budget, model, true);
}
