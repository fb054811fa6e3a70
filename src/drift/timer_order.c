/* Finding the timers that fire before another that was due first. */
#include "drift/timer_history.h"

#include <stdlib.h>

struct due_firing {
    const struct timer_firing *firing;
    size_t timer;
};

/* Within a pass the earliest due comes first, so that sharing a pass is never overtaking. */
static int compare_entries(const void *left, const void *right)
{
    const struct due_firing *a = left;
    const struct due_firing *b = right;
    const int order = firing_order(a->firing, b->firing->session, b->firing->time);
    if (order != 0)
        return order;
    return a->firing->due != b->firing->due ? COMPARE(a->firing->due, b->firing->due)
                                            : COMPARE(a->timer, b->timer);
}

static bool is_before(const struct timer_firing *firing, uint32_t session, double time,
                      bool by_deadline)
{
    const double shift = by_deadline && !isnan(firing->due) ? firing->time - firing->due : 0;
    return firing_order(firing, session, time + shift) < 0;
}

/* The first firing that is not before that moment, by its time or by when it was due. */
static size_t first_from(const struct timer_history *h, uint32_t session, double time,
                         bool by_deadline)
{
    size_t index = 0;
    BISECT(index, h->count, is_before(&h->firings[index], session, time, by_deadline));
    return index;
}

static void count_other(const struct timer_history *other, const struct timer_firing *firing,
                        struct overtaking *out)
{
    const size_t first = first_from(other, firing->session, -INFINITY, false);
    out->other_fired =
        first_from(other, firing->session, firing->time - TIME_EPSILON, false) - first;
    out->other_due = first_from(other, firing->session, firing->due - TIME_EPSILON, true) - first;
}

/* Whether `firing` came out of turn, before `waiting`. Two sound timers can each be out by the
 * band, so one of them must be out by more: either `waiting` was long overdue when `firing` came,
 * or `firing` was not nearly due even when `waiting` came. After a stall, overdue timers all fire
 * in one pass and in no telling order, though a log may give their lines different times. */
static bool overtakes(const struct timer_history *h, const struct timer_firing *firing,
                      const struct timer_firing *waiting)
{
    const double band = h->band_seconds + TIME_EPSILON;
    const double one_pass = h->log->wall_clock ? h->band_seconds : h->log->resolution_seconds;
    const bool ends_a_stall = waiting->role != ROLE_REGULAR;
    if (ends_a_stall && waiting->time - firing->time <= one_pass + TIME_EPSILON)
        return false;
    return firing->due - waiting->due > band &&
           (firing->time - waiting->due > band || firing->due - waiting->time > band);
}

/* Sorts all timers' firings by time and goes through them backwards, so that each is compared with
 * just one later firing: the one that was due first. */
void find_overtaking(const struct timer_history *histories, size_t count, struct overtaking *out)
{

    if (count < 2)
        return;
    LIST(struct due_firing) entries = {0};
    for (size_t timer = 0; timer < count; timer++)
        for (size_t i = 0; i < histories[timer].count; i++)
            if (!isnan(histories[timer].firings[i].due))
                *LIST_ADD(NULL, &entries) =
                    (struct due_firing){&histories[timer].firings[i], timer};
    LIST_SORT(&entries, compare_entries);

    const struct due_firing *waiting = NULL; /* of the later firings, the one that was due first */
    for (size_t i = entries.count; i-- > 0;) {
        const struct due_firing *entry = &entries.items[i];
        const struct timer_history *h = &histories[entry->timer];
        if (!waiting || waiting->firing->session != entry->firing->session ||
            entry->firing->due < waiting->firing->due)
            waiting = entry;
        else if (waiting->timer != entry->timer && overtakes(h, entry->firing, waiting->firing))
            out[entry->timer] = (struct overtaking){.count = out[entry->timer].count + 1,
                                                    .firing = (size_t)(entry->firing - h->firings),
                                                    .other = waiting->timer};
    }
    for (size_t timer = 0; timer < count; timer++)
        if (out[timer].count > 0)
            count_other(&histories[out[timer].other], &histories[timer].firings[out[timer].firing],
                        &out[timer]);
    free(entries.items);
}
