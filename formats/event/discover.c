/* A log can hold millions of different messages, so they are kept as a processor's cache keeps
 * lines. The hash of a message's shape chooses one of SETS sets, which has room for WAYS
 * candidates, and a new message evicts the one that has repeated least. A candidate that has proved
 * regular is never evicted, and one that proves irregular forgets its times. */
#include "formats/event/discover.h"

#include "base/lookup.h"
#include "base/statistics.h"
#include "formats/event/shape.h"
#include "formats/event/speaker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SETS = 4096,
    WAYS = 4,
    TRIAL_FIRINGS = 32, /* a message is judged on this many, and again each time they double */
};

/* A message is regular if at least MIN_GAPS of its gaps, and REGULAR_PERCENT of them, are within
 * the jitter of the usual gap. */
enum { MIN_GAPS = 4, REGULAR_PERCENT = 75 };
/* A usual gap of under SHORT_JITTERS times the jitter is one that chance events keep too. It takes
 * more gaps, more of them regular, and rows of ROW_GAPS that are equally long. */
enum { SHORT_JITTERS = 4, MIN_SHORT_GAPS = 15, SHORT_REGULAR_PERCENT = 90, ROW_GAPS = 8 };

/* Timers count the game's time, which stands still while a server hangs. A long gap collects such
 * losses, so it may be out by this share of itself, besides the jitter. */
#define LAG_SHARE 0.01

struct timer_candidate {
    struct message_shape shape;
    uint64_t first_seen, last_seen; /* numbers of messages */
    bool checked, sensitive, may_be_chat, was_irregular;
    LIST(struct firing) firings;
};

struct discovery {
    uint64_t hashes[SETS][WAYS];
    struct timer_candidate *candidates[SETS][WAYS];
    uint64_t messages;
    double jitter_seconds;
    bool may_hold_chat;
    struct lookup player_names;
};

struct discovery *discovery_new(bool may_hold_chat)
{
    struct discovery *d = memory_new(1, sizeof *d);
    d->may_hold_chat = may_hold_chat;
    return d;
}

void discovery_add_player(struct discovery *d, struct text name)
{
    player_names_add(&d->player_names, name);
}

static size_t collect_gaps(const struct timer_candidate *c, double *gaps)
{
    size_t count = 0;
    for (size_t i = 1; i < c->firings.count; i++)
        if (c->firings.items[i].session == c->firings.items[i - 1].session)
            gaps[count++] = c->firings.items[i].time - c->firings.items[i - 1].time;
    return count;
}

/* A timer's jitter does not add up over a row of gaps, whereas that of chance events does. */
static bool rows_are_even(const double *gaps, size_t count, double usual, double jitter)
{
    double *sums = memory_new(count / ROW_GAPS + 1, sizeof *sums);
    size_t rows = 0;
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length = fabs(gaps[i] - usual) <= jitter ? length + 1 : 0;
        sums[rows] = length > 0 ? sums[rows] + gaps[i] : 0;
        if (length == ROW_GAPS) {
            rows++;
            length = 0;
        }
    }
    const double usual_sum = rows > 0 ? median(sums, rows) : 0;
    size_t even = 0;
    for (size_t i = 0; i < rows; i++)
        even += fabs(sums[i] - usual_sum) <= jitter;
    free(sums);
    return rows > 0 && 100 * even >= SHORT_REGULAR_PERCENT * rows;
}

static bool is_regular(const struct timer_candidate *c, double jitter)
{
    if (c->firings.count <= MIN_GAPS)
        return false;
    double *gaps = memory_new(c->firings.count, sizeof *gaps);
    const size_t count = collect_gaps(c, gaps);
    const double usual = count >= MIN_GAPS ? median(gaps, count) : 0;
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++)
        fitting += gaps[i] > 0 && fabs(gaps[i] - usual) <= jitter + LAG_SHARE * usual;
    bool regular = usual > 0 && fitting >= MIN_GAPS && 100 * fitting >= REGULAR_PERCENT * count;
    if (regular && usual < SHORT_JITTERS * jitter)
        regular = count >= MIN_SHORT_GAPS && 100 * fitting >= SHORT_REGULAR_PERCENT * count &&
                  rows_are_even(gaps, collect_gaps(c, gaps), usual, jitter);
    free(gaps);
    return regular;
}

static bool is_weaker(const struct timer_candidate *a, const struct timer_candidate *b)
{
    return a->firings.count != b->firings.count ? a->firings.count < b->firings.count
                                                : a->last_seen < b->last_seen;
}

/* The candidate of that shape. A new one takes the place of the one in its set that has repeated
 * least; it is NULL if all of those have proved regular. */
static struct timer_candidate *candidate_for(struct discovery *d, const struct message_shape *shape)
{
    uint64_t *hashes = d->hashes[shape->hash % SETS];
    struct timer_candidate **set = d->candidates[shape->hash % SETS];
    for (size_t way = 0; way < WAYS; way++)
        if (hashes[way] == shape->hash)
            return set[way];
    size_t weakest = 0;
    for (size_t way = 1; way < WAYS && set[weakest]; way++)
        if (!set[way] || is_weaker(set[way], set[weakest]))
            weakest = way;
    if (!set[weakest])
        set[weakest] = memory_new(1, sizeof *set[weakest]);
    struct timer_candidate *c = set[weakest];
    if (c->firings.count >= TRIAL_FIRINGS)
        return NULL;
    hashes[weakest] = shape->hash;
    c->shape = *shape;
    c->first_seen = d->messages;
    c->checked = c->sensitive = c->may_be_chat = c->was_irregular = false;
    c->firings.count = 0;
    return c;
}

static void forget_firings(struct timer_candidate *c)
{
    free(c->firings.items);
    memset(&c->firings, 0, sizeof c->firings);
}

void discovery_add(struct discovery *d, const char *message, uint64_t callback, struct firing when,
                   double jitter_seconds)
{
    struct message_shape shape;
    shape_of(message, &shape);
    shape.hash ^= callback >> 1; /* leaves the top bit, which keeps a hash from being 0 */
    d->messages++;
    d->jitter_seconds = fmax(d->jitter_seconds, jitter_seconds);
    struct timer_candidate *c = shape.text[0] ? candidate_for(d, &shape) : NULL;
    if (!c || c->sensitive)
        return;
    c->last_seen = d->messages;
    *LIST_ADD(NULL, &c->firings) = when;
    const size_t count = c->firings.count;
    if (count == MIN_GAPS && !c->checked) {
        c->checked = true;
        const enum speaker speaker = d->may_hold_chat ? speaker_of(message) : SPEAKER_SERVER;
        c->sensitive = speaker == SPEAKER_PLAYER || message_is_sensitive(message);
        c->may_be_chat = speaker == SPEAKER_UNSURE;
    }
    if (count < TRIAL_FIRINGS || (count & (count - 1)) != 0 || is_regular(c, d->jitter_seconds))
        return;
    c->firings.count = 0;
    c->was_irregular = true;
    if (count > TRIAL_FIRINGS)
        forget_firings(c);
}

static int compare_first_seen(const void *a, const void *b)
{
    return COMPARE(((const struct timer_candidate *)a)->first_seen,
                   ((const struct timer_candidate *)b)->first_seen);
}

/* A frequent chance message is judged again and again, and its last few firings may happen to be
 * regular. So one that has failed before needs a full TRIAL_FIRINGS. */
static bool is_timer(const struct timer_candidate *c, double jitter)
{
    return !c->sensitive && (!c->was_irregular || c->firings.count >= TRIAL_FIRINGS) &&
           is_regular(c, jitter);
}

/* Adds a timer, and numbers its name if another has it: two messages may differ only in what is
 * left out of their names. */
static uint32_t add_named_apart(struct event_log *out, const char *name, struct lookup *names,
                                size_t *uses)
{
    size_t number = 0;
    lookup_add(names, name, &number);
    if (uses[number]++ > 0)
        name = arena_format(&out->names, "%s (%zu)", name, uses[number]);
    return event_log_add_timer(out, name, NAN);
}

void discovery_finish(struct discovery *d, struct event_log *out)
{
    LIST(struct timer_candidate) found = {0};
    for (size_t i = 0; i < (size_t)SETS * WAYS; i++) {
        struct timer_candidate *c = d->candidates[i / WAYS][i % WAYS];
        if (c && is_timer(c, d->jitter_seconds))
            *LIST_ADD(NULL, &found) = *c;
        else if (c)
            forget_firings(c);
        free(c);
    }
    LIST_SORT(&found, compare_first_seen);
    struct lookup names = {0};
    size_t *uses = memory_new(found.count + 1, sizeof *uses);
    for (size_t i = 0; i < found.count; i++) {
        struct timer_candidate *c = &found.items[i];
        if (c->may_be_chat || player_names_occur_in(&d->player_names, c->shape.text))
            shape_hide(&c->shape);
        else
            shape_redact(&c->shape);
        const uint32_t timer = add_named_apart(out, c->shape.text, &names, uses);
        for (size_t j = 0; j < c->firings.count; j++) {
            c->firings.items[j].timer = timer;
            event_log_add_firing(out, c->firings.items[j]);
        }
        forget_firings(c);
    }
    lookup_free(&names);
    lookup_free(&d->player_names);
    free(uses);
    free(found.items);
    free(d);
}
