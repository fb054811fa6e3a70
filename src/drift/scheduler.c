#include "drift/scheduler.h"

#include <math.h>
#include <stddef.h>

const char *const scheduler_model_names[] = {"corrected", "sourcemod", "naive", "amxx", NULL};

/* A power of two, so that a float keeps its digits when it becomes units. */
#define FLOAT_UNITS_PER_SECOND (INT64_C(1) << 34)

/* A unit that divides both a microsecond and the tick, even one of 1/66 s: the microsecond is cut
 * into the fewest parts that make the tick whole, and then into as large a multiple of those as
 * fits. */
static int64_t exact_units_per_second(double tick_seconds)
{
    enum { MAX_PARTS = 1000, FINEST_PARTS = 10000 }; /* of a microsecond */
    int64_t parts = 1;
    for (; parts < MAX_PARTS; parts++) {
        const double units = tick_seconds * 1e6 * (double)parts;
        if (fabs(units - rint(units)) <= units * 1e-14)
            break;
    }
    return FINEST_PARTS / parts * parts * 1000000;
}

static int64_t scheduler_units(const struct scheduler *s, double seconds)
{
    if (s->float32)
        return llround((double)(float)seconds * (double)s->per_second);
    const double whole = trunc(seconds);
    return (int64_t)whole * s->per_second + llround((seconds - whole) * (double)s->per_second);
}

/* The game's time on that tick. The engine multiplies the tick and the interval as floats. */
static int64_t reading(const struct scheduler *s, int64_t tick)
{
    return s->float32 ? scheduler_units(s, (float)tick * (float)s->tick_seconds)
                      : tick * s->per_tick;
}

static int64_t float_sum_of(int64_t a, int64_t b)
{
    return (int64_t)((float)a + (float)b);
}

/* Since November 2007, SourceMod keeps its clock, its gate and its deadlines in doubles, which are
 * as good as exact. Its clock adds up the changes in the engine's float time, so it still moves in
 * that float's steps. */
static int64_t sum(const struct scheduler *s, int64_t a, int64_t b)
{
    return s->float32 && s->model != MODEL_SOURCEMOD ? float_sum_of(a, b) : a + b;
}

struct scheduler scheduler_at(enum scheduler_model model, double tick_seconds, bool float32,
                              int64_t tick)
{
    struct scheduler s = {
        .model = model, .float32 = float32, .tick_seconds = tick_seconds, .tick = tick};
    s.per_second = float32 ? FLOAT_UNITS_PER_SECOND : exact_units_per_second(tick_seconds);
    s.per_tick = scheduler_units(&s, tick_seconds);
    s.per_gate = scheduler_units(&s, GATE_SECONDS);
    s.now = reading(&s, tick);
    s.gate = sum(&s, s.now, s.per_gate);
    return s;
}

int64_t scheduler_interval(const struct scheduler *s, double seconds)
{
    return scheduler_units(s, s->model == MODEL_AMXX ? fmax(seconds, GATE_SECONDS) : seconds);
}

int64_t scheduler_first_deadline(const struct scheduler *s, int64_t interval)
{
    /* SourceMod's CreateTimer passes this one through a float too. */
    return s->float32 ? float_sum_of(s->now, interval) : s->now + interval;
}

int64_t scheduler_next_deadline(const struct scheduler *s, int64_t deadline, int64_t interval)
{
    const bool from_now =
        s->model == MODEL_NAIVE ||
        (s->model == MODEL_SOURCEMOD && sum(s, sum(s, s->now, -deadline), -interval) > s->per_gate);
    return sum(s, from_now ? s->now : deadline, interval);
}

static bool gate_counts_from_now(const struct scheduler *s)
{
    return s->model == MODEL_NAIVE || s->model == MODEL_AMXX;
}

int64_t scheduler_naive_stride(const struct scheduler *s)
{
    return (s->per_gate + s->per_tick - 1) / s->per_tick * s->per_tick;
}

/* The first later tick whose reading reaches the gate. A float clock that has run for long shows
 * one reading on many ticks, so this doubles its stride until it is past, and then halves it. */
static int64_t next_float_tick(const struct scheduler *s)
{
    int64_t early = s->tick;
    int64_t reach = 1;
    for (; reading(s, early + reach) < s->gate; reach *= 2)
        early += reach;
    for (reach /= 2; reach > 0; reach /= 2)
        if (reading(s, early + reach) < s->gate)
            early += reach;
    return early + 1;
}

int64_t scheduler_next_tick(struct scheduler *s, int64_t idle_until)
{
    if (s->float32)
        return next_float_tick(s);
    if (s->gate <= s->now)
        return s->tick + 1;
    /* With ticks longer than the gate, every tick has a pass. */
    const int64_t stride = gate_counts_from_now(s) || s->per_tick > s->per_gate
                               ? scheduler_naive_stride(s)
                               : s->per_gate;
    const int64_t idle = idle_until - s->gate - s->per_tick;
    if (idle > 0)
        s->gate += idle / stride * stride;
    return (s->gate + s->per_tick - 1) / s->per_tick;
}

void scheduler_pass(struct scheduler *s, int64_t tick)
{
    s->tick = tick;
    s->now = reading(s, tick);
    const bool every_tick = !s->float32 && s->per_tick > s->per_gate;
    s->gate = gate_counts_from_now(s) || every_tick
                  ? sum(s, s->now, s->per_gate)
                  : scheduler_next_deadline(s, s->gate, s->per_gate);
}
