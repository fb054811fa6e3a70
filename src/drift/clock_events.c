/* The timer's own start, splits and finish, against the crossings rebuilt from the frames. */
#include "drift/clock_audit.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

/* How far an offset may be from the line of a steady growth, as a share of that growth. */
#define MAX_SHARE_OFF_LINE 0.25

/* Seconds by which the timer's frame is later than the crossing, or NAN if it gave none. */
static double frame_offset(const struct clocked_run *c, int64_t frame,
                           const struct crossing *crossing)
{
    if (frame < 0)
        return NAN;
    return (double)(claim_frame_tick(c->rec, frame) - frame_tick(c->rec, crossing->frame)) *
           c->tick_seconds;
}

static void add_event(struct audit *audit, struct arena *arena, struct event_offset event)
{
    if (isfinite(event.offset))
        *LIST_ADD(arena, &audit->events) = event;
}

static int compare_splits(const void *left, const void *right)
{
    const struct claim_split *a = left;
    const struct claim_split *b = right;
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->type, b->type);
}

/* An event that gives only a split's number is read as a stage's, but may mean a checkpoint. */
static const struct claim_split *find_split(const struct claim_split *sorted, size_t count,
                                            const struct split *split, bool has_stages)
{
    struct claim_split key = {.type = split->type, .number = split->number};
    const struct claim_split *found = bsearch(&key, sorted, count, sizeof key, compare_splits);
    key.type = ZONE_STAGE;
    return found || has_stages ? found : bsearch(&key, sorted, count, sizeof key, compare_splits);
}

static void add_splits(const struct clocked_run *c, double start_offset, struct audit *audit,
                       struct arena *arena)
{
    const size_t count = c->claim->splits.count;
    if (count == 0)
        return;
    struct claim_split *sorted = arena_copy(arena, c->claim->splits.items, count, sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, compare_splits);
    bool has_stages = false;
    for (size_t i = 0; i < c->splits->reached.count; i++)
        has_stages |= c->splits->reached.items[i].type == ZONE_STAGE;
    for (size_t i = 0; i < c->splits->reached.count; i++) {
        const struct split *split = &c->splits->reached.items[i];
        const struct claim_split *claimed = find_split(sorted, count, split, has_stages);
        if (!claimed)
            continue;
        const double offset = claimed->frame >= 0
                                  ? frame_offset(c, claimed->frame, &split->crossing)
                                  : start_offset + claimed->time - split->time;
        const char *name = arena_format(
            arena, "%s %d", split->type == ZONE_STAGE ? "stage" : "checkpoint", split->number);
        add_event(audit, arena, (struct event_offset){name, split->time, offset});
    }
}

/* Whether three or more offsets lie along the line from the first to the last, with one strictly
 * between those two. A zone that was moved shifts one event only, and so is no growth. */
static bool grows(const struct audit *audit, double tolerance)
{
    const struct event_offset *first = audit->events.items;
    const struct event_offset *last = first + audit->events.count - 1;
    const double growth = last->offset - first->offset;
    if (fabs(growth) <= tolerance || last->time <= first->time)
        return false;
    bool any_between = false;
    for (const struct event_offset *event = first + 1; event < last; event++) {
        const double share = (event->offset - first->offset) / growth;
        const double expected = (event->time - first->time) / (last->time - first->time);
        if (fabs(share - expected) > MAX_SHARE_OFF_LINE + tolerance / fabs(growth))
            return false;
        any_between |= share > 0.01 && share < 0.99;
    }
    return any_between;
}

static const char *offset_text(double offset, struct arena *arena)
{
    return arena_format(arena, "%s s %s", trimmed(fabs(offset), 4).text,
                        offset < 0 ? "before" : "after");
}

static enum event_trend judge_events(const struct clocked_run *c, struct audit *audit,
                                     struct arena *arena)
{
    /* A timer may log a crossing on the frame before it or on the frame after. */
    const double tolerance = 1.001 * c->tick_seconds + c->run->uncertainty;
    const struct event_offset *events = audit->events.items;
    const struct event_offset *last = &events[audit->events.count - 1];
    const struct event_offset *worst = events;
    double least = INFINITY, most = -INFINITY;
    for (const struct event_offset *event = events; event <= last; event++) {
        least = fmin(least, event->offset);
        most = fmax(most, event->offset);
        worst = fabs(event->offset) > fabs(worst->offset) ? event : worst;
    }
    if (fabs(worst->offset) <= tolerance)
        return EVENTS_AGREE;
    if (last > events && most - least <= tolerance) {
        audit_add_finding(audit, arena, "constant-offset", NAN,
                          "each of the timer's events comes about %s its crossing, which cancels "
                          "out of the time",
                          offset_text((least + most) / 2, arena));
        return EVENTS_OFFSET;
    }
    /* Where the timer itself numbered the frames, only other zones can move its events. */
    if (c->claim->frames != FRAMES_EXACT && grows(audit, tolerance)) {
        audit_add_finding(audit, arena, "growing-offset", last->time,
                          "the timer's events move steadily away from their crossings, from %s the "
                          "%s to %s the %s",
                          offset_text(events->offset, arena), events->name,
                          offset_text(last->offset, arena), last->name);
        return EVENTS_GROWING;
    }
    audit_add_finding(audit, arena, "event-differs", worst->time,
                      "the timer's %s comes %s the crossing, with no trend across its events; the "
                      "server's zone may have been elsewhere",
                      worst->name, offset_text(worst->offset, arena));
    return EVENTS_DIFFER;
}

enum event_trend compare_events(const struct clocked_run *c, struct audit *audit,
                                struct arena *arena)
{
    if (!c->run)
        return EVENTS_NONE;
    const double start = frame_offset(c, c->claim->start_frame, &c->run->start);
    add_event(audit, arena, (struct event_offset){"start", 0, start});
    add_splits(c, isnan(start) ? 0 : start, audit, arena);
    add_event(audit, arena,
              (struct event_offset){"finish", c->run->time,
                                    frame_offset(c, c->claim->end_frame, &c->run->end)});
    if (audit->events.count == 0)
        return EVENTS_NONE;
    return judge_events(c, audit, arena);
}
