/* A player's clock advances with each movement command that the server runs. Against the server's
 * own it wanders with the network, but it should not gain or lose. */
#include "drift/clock_audit.h"

#include "base/number.h"
#include "base/statistics.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* A server resets a player's clock that strays further than about this. */
#define WANDER_SECONDS 0.1

/* The error at either end is the median of this many snapshots, which evens out the jitter. */
enum { END_SAMPLES = MIN_CLOCK_SAMPLES / 2 };

struct clock_errors {
    struct error_point *points;
    size_t count;
    int64_t jumps;
    double jumped_seconds, first_jump_time;
};

static double server_step(const struct clocked_run *c, size_t frame)
{
    return ((double)c->rec->server_tick[frame] - c->rec->server_tick[frame - 1]) * c->tick_seconds;
}

/* Seconds that the player's clock gains on the server's, from the frame before to this one. */
static double error_step(const struct clocked_run *c, size_t frame)
{
    return (double)step_ticks(c->rec, frame) * c->tick_seconds - server_step(c, frame);
}

static double usual_snapshot_seconds(const struct clocked_run *c, size_t first, size_t last)
{
    double steps[END_SAMPLES];
    for (size_t i = 0; i < END_SAMPLES; i++)
        steps[i] = fabs(server_step(c, first + 1 + (last - first - 1) * i / (END_SAMPLES - 1)));
    return median(steps, END_SAMPLES);
}

static double end_error(const struct error_point *points)
{
    double errors[END_SAMPLES];
    for (size_t i = 0; i < END_SAMPLES; i++)
        errors[i] = points[i].error;
    return median(errors, END_SAMPLES);
}

/* How large a step must be to be set aside as a stall or a reset. As a rule that is the band. But
 * steps past the band are a slope if they keep coming and mostly go one way: MIN_STEPS more one way
 * than the other, at most MAX_SECONDS_APART on average. Then a stall must be STALL_FACTOR times
 * their usual size. */
static double min_jump(const struct clocked_run *c, size_t first, size_t last, double band)
{
    enum { MIN_STEPS = 8, MAX_SECONDS_APART = 20, STALL_FACTOR = 4 };
    LIST(double) sizes = {0};
    double balance = 0, seconds = 0;
    for (size_t frame = first + 1; frame <= last; frame++) {
        const double step = error_step(c, frame);
        if (fabs(step) > band) {
            *LIST_ADD(NULL, &sizes) = fabs(step);
            balance += step > 0 ? 1 : -1;
        } else {
            seconds += fmax(0, server_step(c, frame));
        }
    }
    const bool is_slope = fabs(balance) >= MIN_STEPS && 2 * fabs(balance) >= (double)sizes.count &&
                          fabs(balance) * MAX_SECONDS_APART >= seconds;
    const double least = is_slope ? STALL_FACTOR * median(sizes.items, sizes.count) : band;
    free(sizes.items);
    return least;
}

/* Sets aside the steps that are larger than `jump`. */
static struct clock_errors collect_errors(const struct clocked_run *c, size_t first, size_t last,
                                          double jump)
{
    struct clock_errors e = {.points = memory_new(last - first + 1, sizeof *e.points), .count = 1};
    double shown = 0; /* of the error, before stalls are set aside */
    double aside = 0;
    for (size_t frame = first + 1; frame <= last; frame++, e.count++) {
        const double time = e.points[e.count - 1].time + fmax(0, server_step(c, frame));
        const double step = error_step(c, frame);
        shown += step;
        if (fabs(step) > jump) {
            e.first_jump_time = e.jumps++ == 0 ? time : e.first_jump_time;
            aside += step;
        }
        e.points[e.count] = (struct error_point){time, shown - aside};
    }
    e.jumped_seconds = aside;
    const double start = end_error(e.points);
    for (size_t i = 0; i < e.count; i++)
        e.points[i].error -= start;
    return e;
}

static void explain(struct audit *audit, struct arena *arena)
{
    if (audit->verdict == DRIFT_STEADY) {
        audit->explanation = arena_format(
            arena, "The player's clock%s keeps pace with the server's over %s.",
            audit->stalls > 0 ? ", its jumps aside," : "", clock_time(audit->true_time, 2).text);
        return;
    }
    audit->explanation = arena_format(
        arena,
        "The player's clock runs %s%% %s: over %s of the server's time it %s %s s, so the player "
        "had that much %s real time than the record shows.",
        trimmed(100 * fabs(audit->drift_per_firing) / audit->tick_seconds, 2).text,
        audit->drift < 0 ? "slow" : "fast", clock_time(audit->true_time, 2).text,
        audit->drift < 0 ? "loses" : "gains", trimmed(fabs(audit->drift), 3).text,
        audit->drift < 0 ? "more" : "less");
    audit->remedy = "Compare with the other players. If all of them drift alike, the server was "
                    "overloaded; if one does, look at that player's connection and game speed.";
}

void audit_player_clock(const struct clocked_run *c, struct audit *audit, struct arena *arena)
{
    const size_t first = c->run ? c->run->start.frame : 0;
    const size_t end = c->run ? c->run->end.frame + 1 : c->rec->count;
    audit->interval_seconds = audit->tick_seconds = c->tick_seconds;
    if (end - first < MIN_CLOCK_SAMPLES) {
        audit->explanation = arena_format(arena,
                                          "Too short to tell: it takes %zu more snapshots to tell "
                                          "drift from the network's jitter.",
                                          MIN_CLOCK_SAMPLES - (end - first));
        return;
    }
    audit->band_seconds =
        WANDER_SECONDS + c->tick_seconds + usual_snapshot_seconds(c, first, end - 1);
    struct clock_errors e =
        collect_errors(c, first, end - 1, min_jump(c, first, end - 1, audit->band_seconds));
    const double drift_between_jumps = end_error(e.points + e.count - END_SAMPLES);
    if (fabs(drift_between_jumps + e.jumped_seconds) < fabs(drift_between_jumps)) {
        /* The clock made up for its jumps, which is no drift. */
        free(e.points);
        e.points = collect_errors(c, first, end - 1, INFINITY).points;
    }
    audit_set_series(audit, arena, e.points, e.count);
    audit->true_time = e.points[e.count - 1].time;
    audit->firings = frame_tick(c->rec, end - 1) - frame_tick(c->rec, first);
    audit->drift = end_error(e.points + e.count - END_SAMPLES);
    struct line_fit line = {0};
    for (size_t i = 0; i < e.count; i++)
        line_fit_add(&line, e.points[i].time / c->tick_seconds, e.points[i].error);
    free(e.points);
    audit->drift_per_firing = line.variance > 0 ? line.covariance / line.variance : NAN;
    audit->verdict = fabs(audit->drift) > audit->band_seconds ? DRIFT_DRIFTING : DRIFT_STEADY;
    audit->stalls = e.jumps;
    if (e.jumps > 0)
        audit_add_finding(
            audit, arena, "stall", e.first_jump_time,
            "the player's clock jumps against the server's %s time%s, by %s s in all, "
            "as after lag or a load; the first is at %s s",
            whole(e.jumps).text, plural((uint64_t)e.jumps), trimmed(e.jumped_seconds, 3).text,
            trimmed(e.first_jump_time, 2).text);
    explain(audit, arena);
}
