#include "drift/order.h"

#include <stdlib.h>

struct entry {
    const struct mark *mark;
    size_t timer;
};

/* Within a pass the earliest due comes first, so that sharing a pass is never overtaking. */
static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    const int order = mark_order(a->mark, b->mark->session, b->mark->time);
    if (order != 0)
        return order;
    return a->mark->due != b->mark->due ? COMPARE(a->mark->due, b->mark->due)
                                        : COMPARE(a->timer, b->timer);
}

static bool is_before(const struct mark *mark, uint32_t session, double time, bool by_deadline)
{
    const double shift = by_deadline && !isnan(mark->due) ? mark->time - mark->due : 0;
    return mark_order(mark, session, time + shift) < 0;
}

/* The first mark that is not before that moment, by its time or by when it was due. */
static size_t first_from(const struct history *h, uint32_t session, double time, bool by_deadline)
{
    size_t index = 0;
    BISECT(index, h->count, is_before(&h->marks[index], session, time, by_deadline));
    return index;
}

static void count_other(const struct history *other, const struct mark *mark,
                        struct overtaking *out)
{
    const size_t first = first_from(other, mark->session, -INFINITY, false);
    out->other_fired = first_from(other, mark->session, mark->time - TIME_EPSILON, false) - first;
    out->other_due = first_from(other, mark->session, mark->due - TIME_EPSILON, true) - first;
}

/* Two sound timers can each be out by the band, so one of them must be out by more: still waiting
 * when the other fires, or early even when the other fires. The lines of one pass may have
 * different times in a log. */
static bool overtakes(const struct history *h, const struct mark *mark, const struct mark *waiting)
{
    const double band = h->band_seconds + TIME_EPSILON;
    const double one_pass = h->log->wall_clock ? h->band_seconds : h->log->resolution_seconds;
    const bool ends_a_stall = waiting->role != ROLE_REGULAR;
    if (ends_a_stall && waiting->time - mark->time <= one_pass + TIME_EPSILON)
        return false;
    return mark->due - waiting->due > band &&
           (mark->time - waiting->due > band || mark->due - waiting->time > band);
}

void find_overtaking(const struct history *histories, size_t count, struct overtaking *out)
{
    for (size_t timer = 0; timer < count; timer++)
        out[timer] = (struct overtaking){0};
    if (count < 2)
        return;
    LIST(struct entry) entries = {0};
    for (size_t timer = 0; timer < count; timer++)
        for (size_t i = 0; i < histories[timer].count; i++)
            if (!isnan(histories[timer].marks[i].due))
                *LIST_ADD(NULL, &entries) = (struct entry){&histories[timer].marks[i], timer};
    LIST_SORT(&entries, compare_entries);

    const struct entry *waiting = NULL; /* of the later firings, the one that was due first */
    for (size_t i = entries.count; i-- > 0;) {
        const struct entry *entry = &entries.items[i];
        const struct history *h = &histories[entry->timer];
        if (!waiting || waiting->mark->session != entry->mark->session ||
            entry->mark->due < waiting->mark->due)
            waiting = entry;
        else if (waiting->timer != entry->timer && overtakes(h, entry->mark, waiting->mark))
            out[entry->timer] = (struct overtaking){.count = out[entry->timer].count + 1,
                                                    .mark = (size_t)(entry->mark - h->marks),
                                                    .other = waiting->timer};
    }
    for (size_t timer = 0; timer < count; timer++)
        if (out[timer].count > 0)
            count_other(&histories[out[timer].other], &histories[timer].marks[out[timer].mark],
                        &out[timer]);
    free(entries.items);
}
