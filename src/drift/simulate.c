#include "drift/simulate.h"

#include "base/number.h"

#include <math.h>

struct running_timer {
    uint32_t index;
    bool once;
    int64_t interval, deadline;
};

struct stalled_ticks {
    int64_t first_tick, resume_tick;
};

struct simulated_server {
    struct scheduler scheduler;
    int64_t last_tick;
    LIST(struct running_timer) timers; /* in the order of a pass */
    LIST(struct stalled_ticks) stalls; /* by their first tick */
    size_t next_stall;
    struct arena arena;
};

static bool within_limits(const struct simulation *plan, struct error *err)
{
    if (plan->uptime_seconds > LIMIT_SIMULATED_SECONDS ||
        plan->duration_seconds > LIMIT_SIMULATED_SECONDS)
        return error_set(err, ERROR_LIMIT, "the %s is past the limit of %s seconds",
                         plan->uptime_seconds > plan->duration_seconds ? "uptime" : "duration",
                         fixed(LIMIT_SIMULATED_SECONDS, 0).text);
    return true;
}

/* Seconds as ticks, with their fraction. A quotient that misses a whole number only by
 * floating-point error, as 0.3 / 0.03 may, is that number. */
static double ticks_in(const struct simulation *plan, double seconds)
{
    const double ticks = fmin(seconds, 1.5 * LIMIT_SIMULATED_SECONDS) / plan->tick_seconds;
    return fabs(ticks - rint(ticks)) <= ticks * 1e-14 ? rint(ticks) : ticks;
}

static int compare_stalls(const void *a, const void *b)
{
    return COMPARE(((const struct stalled_ticks *)a)->first_tick,
                   ((const struct stalled_ticks *)b)->first_tick);
}

static void create_timers(struct simulated_server *server, const struct simulation *plan, bool once)
{
    for (uint32_t i = 0; i < plan->timer_count; i++) {
        if (plan->timers[i].once != once)
            continue;
        const int64_t interval =
            scheduler_interval(&server->scheduler, plan->timers[i].interval_seconds);
        *LIST_ADD(&server->arena, &server->timers) = (struct running_timer){
            i, once, interval, scheduler_first_deadline(&server->scheduler, interval)};
    }
}

static struct simulated_server start_server(const struct simulation *plan)
{
    const int64_t start = llround(ticks_in(plan, plan->uptime_seconds));
    struct simulated_server server = {
        .scheduler = scheduler_at(plan->model, plan->tick_seconds, plan->float32, start),
        .last_tick = start + (int64_t)ticks_in(plan, plan->duration_seconds)};
    create_timers(&server, plan, true);
    create_timers(&server, plan, false);
    for (size_t i = 0; i < plan->stall_count; i++) {
        const struct stall *stall = &plan->stalls[i];
        *LIST_ADD(&server.arena, &server.stalls) = (struct stalled_ticks){
            start + (int64_t)ceil(ticks_in(plan, stall->at_seconds)),
            start + (int64_t)ceil(ticks_in(plan, stall->at_seconds + stall->length_seconds))};
    }
    LIST_SORT(&server.stalls, compare_stalls);
    return server;
}

/* The tick of the next pass that can fire a timer, put off by any stall that it falls in. It is
 * past the last tick if no timer is left. */
static int64_t next_pass(struct simulated_server *server)
{
    int64_t idle_until = INT64_MAX;
    for (size_t i = 0; i < server->timers.count; i++)
        if (server->timers.items[i].deadline < idle_until)
            idle_until = server->timers.items[i].deadline;
    if (idle_until == INT64_MAX)
        return server->last_tick + 1;

    const struct stalled_ticks *stalls = server->stalls.items;
    if (server->next_stall < server->stalls.count) {
        const int64_t stall = stalls[server->next_stall].first_tick * server->scheduler.per_tick;
        idle_until = stall < idle_until ? stall : idle_until;
    }
    int64_t tick = scheduler_next_tick(&server->scheduler, idle_until);
    for (;
         server->next_stall < server->stalls.count && stalls[server->next_stall].first_tick <= tick;
         server->next_stall++)
        if (tick < stalls[server->next_stall].resume_tick)
            tick = stalls[server->next_stall].resume_tick;
    return tick;
}

static void fire_due_timers(struct simulated_server *server, struct event_log *out)
{
    const struct scheduler *s = &server->scheduler;
    for (size_t i = 0; i < server->timers.count; i++) {
        struct running_timer *timer = &server->timers.items[i];
        if (timer->deadline > s->now)
            continue;
        event_log_add_firing(out,
                             (struct firing){(double)s->tick * s->tick_seconds, timer->index, 0});
        timer->deadline =
            timer->once ? INT64_MAX : scheduler_next_deadline(s, timer->deadline, timer->interval);
    }
}

static bool run_server(struct simulated_server *server, struct event_log *out, struct error *err)
{
    uint64_t checks = 0;
    for (int64_t tick = next_pass(server); tick <= server->last_tick; tick = next_pass(server)) {
        scheduler_pass(&server->scheduler, tick);
        fire_due_timers(server, out);
        checks += server->timers.count + 1;
        if (out->firings.count > LIMIT_SIMULATED_FIRINGS)
            return error_set(err, ERROR_LIMIT,
                             "the simulation is past the limit of %d firings: shorten its duration",
                             LIMIT_SIMULATED_FIRINGS);
        if (checks > LIMIT_SIMULATED_CHECKS)
            return error_set(err, ERROR_LIMIT,
                             "the simulation is past the limit of %d looks at a deadline: shorten "
                             "its duration",
                             LIMIT_SIMULATED_CHECKS);
    }
    return true;
}

bool simulate(const struct simulation *plan, struct event_log *out, struct error *err)
{
    if (!within_limits(plan, err))
        return false;
    struct simulated_server server = start_server(plan);
    out->tick_seconds = plan->tick_seconds;
    out->origin = (double)server.scheduler.tick * plan->tick_seconds;
    for (size_t i = 0; i < plan->timer_count; i++)
        event_log_add_timer(out, plan->timers[i].name, plan->timers[i].interval_seconds);
    const bool done = run_server(&server, out, err);
    arena_free(&server.arena);
    return done;
}
