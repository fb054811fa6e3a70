#include "match/zone_sets.h"

#include "match/agreement.h"
#include "match/buttons.h"
#include "match/route_mark.h"

/* How well a set of zones suits a claim, from worst to best. */
enum suitability {
    SUITS_NO_TRACK,
    SUITS_NO_RUN,
    SUITS_NEITHER_END,
    SUITS_ONE_END,
    /* The claim is reproduced, but the set was inferred from this run, so that proves nothing. */
    SUITS_BY_CONSTRUCTION,
    /* It is reproduced in a way that the checks warn of: through a stop zone, under another start
       rule, or with a stored fraction of 0. */
    SUITS_WITH_DOUBT,
    SUITS_FULLY,
};

/* Whether the rebuilt time is the timer's. Where the timer stored its frames, those decide, so that
 * a time which was edited is blamed on the header and never on the zones. */
static bool gives_timers_time(const struct matched_run *match, const struct agreement *agreement)
{
    const struct claim *claim = match->claim;
    const struct recording *rec = match->rec;
    if (agreement->time.match != MATCH_NONE ||
        (agreement->start != END_UNTESTED && agreement->end != END_UNTESTED))
        return true;
    struct claim counted = *claim;
    counted.time = counted_seconds(claim, rec, counting_rules(claim, rec));
    if (!isnan(counted.time))
        return agreement_of(match->zones, match->run, &counted, 0).time.match != MATCH_NONE;
    return judge_lag(rec, match->zones->request.rules, claim, match->span, agreement->seconds,
                     match->run->uncertainty)
               .excuse == LAG_INTERRUPTED;
}

static bool is_source(const struct matched_run *match)
{
    const struct course *course = matched_course(match);
    for (size_t i = 0; i < course->sources.count; i++)
        if (follows_route(match->rec, match->span.first, &course->sources.items[i].route))
            return true;
    return false;
}

static enum suitability suitability_of(const struct matched_run *match)
{
    if (!match->run)
        return match->zones ? SUITS_NO_RUN : SUITS_NO_TRACK;
    const struct agreement agreement =
        agreement_of(match->zones, match->run, match->claim, match->lag.seconds);
    const bool start = agreement.start != END_DIFFERS && is_in_reach(match, ZONE_START);
    const bool end = agreement.end != END_DIFFERS && is_in_reach(match, ZONE_END);
    if (!start || !end)
        return start || end ? SUITS_ONE_END : SUITS_NEITHER_END;
    if (!gives_timers_time(match, &agreement))
        return SUITS_NEITHER_END;
    if (is_source(match))
        return SUITS_BY_CONSTRUCTION;
    const bool is_plain = is_timed(match) && end_agrees(agreement.start) &&
                          end_agrees(agreement.end) &&
                          match->fitted.changed.value[SETTING_START] == SETTING_UNSET;
    return is_plain ? SUITS_FULLY : SUITS_WITH_DOUBT;
}

/* A lookup that gives each map's set of one index, or with no `sets` gives none. */
struct set_picker {
    const struct course_lookup *sets;
    size_t index;
    bool found;
    const char *unread;
    struct arena *arena;
};

static const struct course *pick_set(void *context, const char *map, struct error *err)
{
    struct set_picker *picker = context;
    const struct course *course = NULL;
    err->code = ERROR_NO_ZONES;
    if (picker->sets)
        course = picker->sets->set_at(picker->sets->context, map, picker->index, err);
    picker->found = picker->found || course;
    if (!course && err->code == ERROR_BAD_ZONE_FILE)
        picker->unread = arena_string(picker->arena, err->message);
    if (!course)
        error_set(err, ERROR_NO_ZONES, "no zones");
    return course;
}

static struct matched_runs match_picked(const struct match_request *request,
                                        struct set_picker *picker)
{
    struct verify_options options = *request->options;
    options.zones = (struct course_lookup){.find = pick_set, .context = picker};
    struct match_request picked = *request;
    picked.options = &options;
    return match_runs(&picked);
}

static bool is_same_claim(const struct matched_run *a, const struct matched_run *b)
{
    /* A time that the user gave has no frames, and goes to whichever player comes nearest. */
    return b->claim && a->claim->time == b->claim->time &&
           a->claim->end_frame == b->claim->end_frame &&
           (a->claim->end_frame == UNKNOWN || a->rec->x == b->rec->x);
}

/* The match of the same claim among `others`, or NULL. Claims come in much the same order under
 * any zones, so the search begins at `*cursor`, where the last one ended. */
static const struct matched_run *same_claim(const struct matched_run *match,
                                            const struct matched_runs *others, size_t *cursor)
{
    for (size_t i = 0; i < others->count; i++, *cursor = (*cursor + 1) % others->count)
        if (is_same_claim(match, &others->items[*cursor]))
            return &others->items[*cursor];
    return NULL;
}

static double miss_seconds(const struct matched_run *match)
{
    return match->run ? fabs(match->run->time - match->claim->time) : INFINITY;
}

/* One claim for which the sets are being tried. */
struct open_claim {
    struct matched_run *match; /* under the best published set so far, or under the own zones */
    enum suitability suitability;
    struct zone_trials *trials;
};

struct open_claims {
    struct open_claim *items;
    size_t count, capacity;
};

static bool is_settled(const struct open_claim *open)
{
    if (matched_course(open->match)->is_published)
        return open->suitability == SUITS_FULLY;
    return open->trials->later_fit != NULL;
}

static void consider(struct open_claim *open, const struct matched_run *other)
{
    const enum suitability suitability = suitability_of(other);
    open->trials->count++;
    if (!matched_course(open->match)->is_published) {
        if (suitability >= SUITS_WITH_DOUBT)
            open->trials->later_fit = matched_course(other);
    } else if (suitability > open->suitability ||
               (suitability == open->suitability && suitability < SUITS_BY_CONSTRUCTION &&
                miss_seconds(other) < miss_seconds(open->match))) {
        *open->match = *other;
        open->suitability = suitability;
    }
}

/* Returns whether there may be a further set, and a claim that needs it. */
static bool try_set(const struct match_request *request, size_t index,
                    const struct open_claims *claims)
{
    struct set_picker picker = {&request->options->zones, index, false, NULL, request->arena};
    const struct matched_runs others = match_picked(request, &picker);
    bool any_open = false;
    size_t cursor = 0;
    for (size_t i = 0; i < claims->count; i++) {
        struct open_claim *open = &claims->items[i];
        if (is_settled(open))
            continue;
        const struct matched_run *other = same_claim(open->match, &others, &cursor);
        if (other && matched_course(other) && matched_course(other) != request->capture->course)
            consider(open, other);
        open->trials->unread = picker.unread;
        any_open = any_open || !is_settled(open);
    }
    return picker.found && any_open;
}

/* A file that stops before the timer's finish holds no run under any zones. */
static bool lacks_finish(const struct matched_run *match)
{
    const struct recording *rec = match->rec;
    return match->zones && !match->run && rec->truncated &&
           match->claim->end_frame >= (int64_t)rec->count;
}

static const struct error *why_untimed(const struct zone_trials *trials, struct arena *arena)
{
    struct error *err = arena_new(arena, 1, sizeof *err);
    error_set(
        err, ERROR_NO_ZONES, "%s",
        trials->is_circular
            ? "the zones were inferred from this very run, so they cannot check it"
            : "the published zones, which may not be the server's, do not reproduce the claim");
    return err;
}

/* Takes the published zones away from each claim that no set of them serves. It is left with those
 * that its file holds, if any. */
static void withdraw_misfits(const struct match_request *request, const struct open_claims *claims)
{
    struct arena *arena = request->arena;
    struct matched_runs bare = {0};
    size_t cursor = 0;
    for (size_t i = 0; i < claims->count; i++) {
        struct open_claim *open = &claims->items[i];
        struct matched_run *match = open->match;
        if (!matched_course(match)->is_published || open->suitability >= SUITS_WITH_DOUBT ||
            lacks_finish(match))
            continue;
        if (bare.count == 0)
            bare = match_picked(request, &(struct set_picker){.arena = arena});
        const struct matched_run *without = same_claim(match, &bare, &cursor);
        open->trials->nearest = arena_copy(arena, match, 1, sizeof *match);
        open->trials->is_circular = open->suitability == SUITS_BY_CONSTRUCTION;
        const bool has_own_zones = without && matched_course(without);
        if (has_own_zones && !open->trials->is_circular) {
            *match = *without;
            continue;
        }
        /* Where the claim does not say where it began, the nearest run is the best guess. */
        struct matched_run left = without ? *without : (struct matched_run){0};
        if (!without || has_own_zones || left.rec->x != match->rec->x || !has_span(&left))
            left = (struct matched_run){.rec = match->rec,
                                        .rate_assumption = match->rate_assumption,
                                        .frames = match->frames,
                                        .claim = match->claim,
                                        .announced = match->announced,
                                        .span = match->span};
        left.error = why_untimed(open->trials, arena);
        *match = left;
    }
}

static void fit_claims(const struct match_request *request, const struct matched_runs *all)
{
    struct open_claims claims = {0};
    bool goes_on = false;
    for (struct matched_run *match = all->items; match < all->items + all->count; match++) {
        const struct course *course = matched_course(match);
        if (!course || course == request->capture->course || !has_claimed_time(match))
            continue;
        const enum suitability suitability = suitability_of(match);
        if (!course->is_published && suitability >= SUITS_WITH_DOUBT)
            continue;
        struct open_claim *open = LIST_ADD(request->arena, &claims);
        *open = (struct open_claim){match, suitability,
                                    arena_new(request->arena, 1, sizeof *open->trials)};
        open->trials->count = 1;
        goes_on = goes_on || !is_settled(open);
    }
    for (size_t index = 1; goes_on && request->options->zones.set_at; index++)
        goes_on = try_set(request, index, &claims);
    withdraw_misfits(request, &claims);
    for (size_t i = 0; i < claims.count; i++)
        claims.items[i].match->trials = claims.items[i].trials;
}

/* Whether published zones gave nothing, and there is no claim by which to choose among them. */
static bool wants_any_run(const struct match_request *request, const struct matched_runs *all)
{
    bool is_published = false;
    for (const struct matched_run *match = all->items; match < all->items + all->count; match++) {
        if (is_timed(match) || (request->fits_claims && has_claimed_time(match)))
            return false;
        is_published =
            is_published || (matched_course(match) && matched_course(match)->is_published);
    }
    return is_published;
}

struct matched_runs match_zone_sets(const struct match_request *request)
{
    const struct matched_runs first = match_runs(request);
    if (request->fits_claims)
        fit_claims(request, &first);
    if (!request->options->zones.set_at || !wants_any_run(request, &first))
        return first;
    for (size_t index = 1;; index++) {
        struct set_picker picker = {&request->options->zones, index, false, NULL, request->arena};
        const struct matched_runs others = match_picked(request, &picker);
        if (!picker.found)
            return first;
        for (size_t i = 0; i < others.count; i++)
            if (is_timed(&others.items[i]))
                return others;
    }
}
