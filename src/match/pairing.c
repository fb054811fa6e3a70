#include "match/pairing.h"

#include "match/agreement.h"
#include "match/prepare.h"

#include <stdlib.h>

static bool check_frames(const struct recording *rec, struct error *err)
{
    if (rec->why_no_frames)
        return error_set(err, ERROR_NO_FRAMES, "it cannot be re-timed: %s", rec->why_no_frames);
    if (rec->count == 0)
        return error_set(err, ERROR_NO_FRAMES, "it holds no frames");
    return rec->interval_seconds > 0 ||
           error_set(err, ERROR_NO_TICKRATE,
                     "it states no tick rate, and its frames do not show one: give --tickrate");
}

static size_t add_runs(struct matched_runs *out, struct matched_run blank, struct arena *arena)
{
    const struct timing *timing = blank.timings->chosen;
    for (size_t i = 0; timing && i < timing->runs.count; i++) {
        blank.run = &timing->runs.items[i];
        *LIST_ADD(arena, out) = blank;
    }
    return timing ? timing->runs.count : 0;
}

/* A recording that names no track is on the main one. If it has no run there, or is a session, the
 * bonuses are searched too. */
static void add_bonus_runs(struct matched_runs *out, struct matched_run blank,
                           const struct verify_options *options, struct arena *arena)
{
    const struct frame_index *frames = blank.timings->frames;
    const struct course *course = blank.timings->request.course;
    for (size_t i = 0; i < course->tracks.count; i++) {
        const int32_t track = course->tracks.items[i].number;
        struct error ignored;
        blank.timings = arena_new(arena, 1, sizeof *blank.timings);
        blank.error = NULL;
        if (track > 0 &&
            timing_cache_start(blank.timings, options, frames, course, track, arena, &ignored))
            add_runs(out, blank, arena);
    }
}

/* Adds the recording's runs, and returns a match that stands for the recording itself. */
static struct matched_run find_matches(const struct match_request *request, struct recording *rec,
                                       struct matched_runs *out)
{
    const struct verify_options *options = request->options;
    struct arena *arena = request->arena;
    struct matched_run blank = {.rec = rec};
    struct error err;
    if (!prepare_recording(options, rec, arena, &blank.rate_assumption, &err) ||
        !check_frames(rec, &err)) {
        blank.error = arena_copy(arena, &err, 1, sizeof err);
        return blank;
    }
    const struct frame_index frames = frame_index_build(rec, arena);
    const struct course *course = find_course(options->zones, options->profile, rec->map, &err);
    if (!course && err.code == ERROR_NO_ZONES)
        course = request->capture->course;
    const int32_t track = rec->track == UNKNOWN ? 0 : rec->track;
    blank.frames = arena_copy(arena, &frames, 1, sizeof frames);
    blank.timings = arena_new(arena, 1, sizeof *blank.timings);
    if (!timing_cache_start(blank.timings, options, blank.frames, course, track, arena, &err) ||
        !course)
        blank.error = arena_copy(arena, &err, 1, sizeof err);

    const size_t count = add_runs(out, blank, arena);
    if (course && rec->track == UNKNOWN &&
        (rec->is_session || (count == 0 && (!blank.error || !course_track(course, 0)))))
        add_bonus_runs(out, blank, options, arena);
    return blank;
}

static int64_t end_of(const struct matched_run *match)
{
    return match->run ? (int64_t)match->run->end.frame : match->claim->end_frame;
}

static int compare_matches(const void *left, const void *right)
{
    const struct matched_run *a = left;
    const struct matched_run *b = right;
    if (end_of(a) != end_of(b))
        return COMPARE(end_of(a), end_of(b));
    if (a->run && b->run)
        return COMPARE(a->timings->request.track, b->timings->request.track);
    return a->run || b->run ? COMPARE(!a->run, !b->run) : COMPARE(a->claim, b->claim);
}

/* Whether `claim` has a better right to the run than `other`. A timer announces a map's last stage
 * and the whole map at the same moment, so the time decides first, and only then the frame. */
static bool suits_better(const struct claim *claim, const struct claim *other,
                         const struct run *run)
{
    const bool is_close = fabs(claim->time - run->time) < 1;
    const int64_t end = (int64_t)run->end.frame;
    if (is_close != (fabs(other->time - run->time) < 1))
        return is_close;
    return llabs(claim->end_frame - end) < llabs(other->end_frame - end);
}

/* `own` holds one recording's runs. A claim that finds no run is added by itself. */
static void give_claims(struct matched_runs *own, struct matched_run blank, struct arena *arena)
{
    LIST_SORT(own, compare_matches);
    struct runs runs = {.items = arena_new(arena, own->count, sizeof *runs.items),
                        .count = own->count};
    for (size_t i = 0; i < runs.count; i++)
        runs.items[i] = *own->items[i].run;
    runs_index(&runs, arena);
    for (size_t i = 0; i < blank.rec->claims.count; i++) {
        blank.claim = &blank.rec->claims.items[i];
        const struct run *run = run_of_claim(&runs, blank.rec, blank.claim);
        struct matched_run *match = run ? &own->items[run - runs.items] : NULL;
        if (match && !match->claim) {
            match->claim = blank.claim;
            continue;
        }
        if (match && suits_better(blank.claim, match->claim, run)) {
            const struct claim *displaced = match->claim;
            match->claim = blank.claim;
            blank.claim = displaced;
        }
        *LIST_ADD(arena, own) = blank;
    }
    LIST_SORT(own, compare_matches);
}

/* A file with no run still gives one result, to say why. That is the recording which came nearest:
 * one with a claim, then with a cancelled run, then with a start, and among equals the longest. */
static int64_t fallback_rank(const struct matched_run *match)
{
    const bool has_begun =
        match->timings && match->timings->chosen && match->timings->chosen->runs.unfinished >= 0;
    const int64_t rank = 4 * (match->claim != NULL) + 2 * (match->run != NULL) + has_begun;
    return rank * INT32_MAX + (int64_t)match->rec->count;
}

/* --claim replaces the time in the header of a saved run. Returns whether it is still to be given
 * to one of several runs instead. The tick rate and the style are settled by now, so --claim cannot
 * change a time. */
static bool replace_claim(const struct verify_options *options, struct recording *rec,
                          struct arena *arena)
{
    if (options->claim_last_digit == 0)
        return false;
    if (rec->claims.count != 1 || rec->is_session)
        return true;
    rec->claims.items = arena_copy(arena, rec->claims.items, 1, sizeof *rec->claims.items);
    rec->claims.items->time = options->claimed_time;
    rec->claims.items->last_digit = options->claim_last_digit;
    return false;
}

static double distance_from(const struct matched_run *match, double time)
{
    if (has_claimed_time(match))
        return fabs(match->claim->time - time);
    return match->run ? fabs(match->run->time - time) : INFINITY;
}

/* Gives --claim to the run whose time, as announced or else as rebuilt, is nearest to it. The
 * frames of an announcement are kept, so that the same frames are checked as without the option. */
static void give_users_claim(const struct verify_options *options, struct matched_runs *all,
                             struct arena *arena)
{
    const double time = options->claimed_time;
    struct matched_run *best = all->items;
    for (struct matched_run *other = best + 1; other < all->items + all->count; other++)
        if (distance_from(other, time) < distance_from(best, time))
            best = other;
    struct claim claim = claim_of(time);
    if (has_claimed_time(best)) {
        /* Either may be the other, rounded or cut to fewer digits. */
        claim = *best->claim;
        const double coarser = greater(claim.last_digit, options->claim_last_digit);
        if (fabs(claim.time - time) > greater(coarser - 1e-9, time_precision(time, 0)))
            best->announced = best->claim;
        else if (claim.last_digit <= options->claim_last_digit)
            return;
    }
    claim.time = time;
    claim.last_digit = options->claim_last_digit;
    best->claim = arena_copy(arena, &claim, 1, sizeof claim);
}

/* Moves to `all` the matches that deserve a result, and returns the best fallback of the rest. */
static struct matched_run keep_results(const struct match_request *request,
                                       const struct matched_runs *own, struct matched_run fallback,
                                       struct matched_runs *all)
{
    for (size_t i = 0; i < own->count; i++) {
        const struct matched_run *match = &own->items[i];
        if (is_timed(match) || (match->claim && request->fits_claims))
            *LIST_ADD(request->arena, all) = *match;
        else if (fallback_rank(match) >= fallback_rank(&fallback))
            fallback = *match;
    }
    return fallback;
}

struct matched_runs pair_runs(const struct match_request *request)
{
    const struct verify_options *options = request->options;
    struct arena *arena = request->arena;
    struct matched_runs all = {0};
    struct matched_run fallback = {0};
    bool has_loose_claim = false;
    for (size_t i = 0; i < request->capture->recordings.count; i++) {
        const struct recording *read = &request->capture->recordings.items[i];
        if (options->player && !player_matches(&read->player, options->player))
            continue;
        /* The copy shares the columns, and takes what the options add. */
        struct recording *rec = arena_copy(arena, read, 1, sizeof *read);
        struct matched_runs own = {0};
        const struct matched_run blank = find_matches(request, rec, &own);
        has_loose_claim = replace_claim(options, rec, arena);
        give_claims(&own, blank, arena);

        const size_t before = all.count;
        const struct matched_run rest = keep_results(request, &own, blank, &all);
        if (request->keeps_every_player && all.count == before)
            *LIST_ADD(arena, &all) = rest;
        if (!fallback.rec || fallback_rank(&rest) > fallback_rank(&fallback))
            fallback = rest;
    }
    if (all.count == 0)
        *LIST_ADD(arena, &all) = fallback;
    if (has_loose_claim)
        give_users_claim(options, &all, arena);
    return all;
}
