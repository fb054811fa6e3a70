#include "verify/pairing.h"

#include "base/text.h"
#include "formats/demo/finish_line.h"
#include "verify/prepare.h"
#include "verify/trials.h"

#include <stdlib.h>

enum { MAX_PLAYERS_LISTED = 16 };

const char *player_list(const struct capture *capture, struct arena *arena)
{
    const char *list = "";
    for (size_t i = 0; i < capture->recordings.count && i < MAX_PLAYERS_LISTED; i++) {
        const struct player *player = &capture->recordings.items[i].player;
        list = arena_format(arena, "%s%s", list, i > 0 ? ", " : "");
        if (player->entity > 0)
            list = arena_format(arena, "%s#%d ", list, (int)player->entity);
        if (player->name || player->steam_id == 0)
            list = arena_format(arena, "%s%.40s", list, player->name ? player->name : "(unnamed)");
        else
            list = arena_format(arena, "%s%llu", list, (unsigned long long)player->steam_id);
    }
    return capture->recordings.count > MAX_PLAYERS_LISTED ? arena_format(arena, "%s and more", list)
                                                          : list;
}

bool check_player(const struct capture *capture, const char *wanted, struct error *err)
{
    for (size_t i = 0; i < capture->recordings.count; i++)
        if (!wanted || player_matches(&capture->recordings.items[i].player, wanted))
            return true;
    struct arena arena = {0};
    error_set(err, ERROR_USAGE, "there is no player '%.60s' in it, only %s", wanted,
              player_list(capture, &arena));
    arena_free(&arena);
    return false;
}

const struct course *find_course(const struct terms *terms, const char *map, struct error *err)
{
    for (size_t i = 0; map && i < terms->profile->aliases.count; i++) {
        const struct alias *alias = &terms->profile->aliases.items[i];
        if (equal_nocase(map_short_name(alias->map), map_short_name(map)))
            return zone_library_find(terms->zones, alias->zones_of, err);
    }
    return zone_library_find(terms->zones, map, err);
}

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

static size_t add_runs(struct pairings *out, struct pairing blank, struct arena *arena)
{
    const struct trial *trial = blank.trials->chosen;
    for (size_t i = 0; trial && i < trial->runs.count; i++) {
        blank.run = &trial->runs.items[i];
        *LIST_ADD(arena, out) = blank;
    }
    return trial ? trial->runs.count : 0;
}

/* A recording that names no track is on the main one, unless it has no run there or is
 * a session. */
static void add_bonus_runs(struct pairings *out, struct pairing blank, const struct terms *terms,
                           struct arena *arena)
{
    const struct frame_index *frames = blank.trials->frames;
    const struct course *course = blank.trials->request.course;
    for (size_t i = 0; i < course->tracks.count; i++) {
        const int32_t track = course->tracks.items[i].number;
        struct error ignored;
        blank.trials = arena_new(arena, 1, sizeof *blank.trials);
        blank.error = NULL;
        if (track > 0 && trials_start(blank.trials, terms, frames, course, track, arena, &ignored))
            add_runs(out, blank, arena);
    }
}

/* Adds the recording's runs, and returns a pairing that stands for the recording itself. */
static struct pairing find_pairings(struct submission *submission, struct recording *rec,
                                    struct pairings *out)
{
    const struct terms *terms = submission->terms;
    struct arena *arena = submission->scratch;
    struct pairing blank = {.rec = rec};
    struct error err;
    if (!prepare_recording(terms, rec, arena, &blank.rate_assumption, &err) ||
        !check_frames(rec, &err)) {
        blank.error = arena_copy(arena, &err, 1, sizeof err);
        return blank;
    }
    const struct frame_index frames = frame_index_build(rec, arena);
    const struct course *course = find_course(terms, rec->map, &err);
    const int32_t track = rec->track == UNKNOWN ? 0 : rec->track;
    blank.trials = arena_new(arena, 1, sizeof *blank.trials);
    if (!trials_start(blank.trials, terms, arena_copy(arena, &frames, 1, sizeof frames), course,
                      track, arena, &err) ||
        !course)
        blank.error = arena_copy(arena, &err, 1, sizeof err);
    const size_t count = add_runs(out, blank, arena);
    if (course && rec->track == UNKNOWN &&
        (rec->is_session || (count == 0 && (!blank.error || !course_track(course, 0)))))
        add_bonus_runs(out, blank, terms, arena);
    return blank;
}

static int64_t end_of(const struct pairing *pairing)
{
    return pairing->run ? (int64_t)pairing->run->end.frame : pairing->claim->end_frame;
}

static int compare_pairings(const void *left, const void *right)
{
    const struct pairing *a = left;
    const struct pairing *b = right;
    if (end_of(a) != end_of(b))
        return COMPARE(end_of(a), end_of(b));
    if (a->run && b->run)
        return COMPARE(a->trials->request.track, b->trials->request.track);
    return a->run || b->run ? COMPARE(!a->run, !b->run) : COMPARE(a->claim, b->claim);
}

/* A last stage is announced together with its map, so a time that is far out loses. */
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
static void give_claims(struct pairings *own, struct pairing blank, struct arena *arena)
{
    LIST_SORT(own, compare_pairings);
    struct runs runs = {.items = arena_new(arena, own->count, sizeof *runs.items),
                        .count = own->count};
    for (size_t i = 0; i < runs.count; i++)
        runs.items[i] = *own->items[i].run;
    runs_index(&runs, arena);
    for (size_t i = 0; i < blank.rec->claims.count; i++) {
        blank.claim = &blank.rec->claims.items[i];
        const struct run *run = run_of_claim(&runs, blank.rec, blank.claim);
        struct pairing *pairing = run ? &own->items[run - runs.items] : NULL;
        if (pairing && !pairing->claim) {
            pairing->claim = blank.claim;
            continue;
        }
        if (pairing && suits_better(blank.claim, pairing->claim, run)) {
            const struct claim *displaced = pairing->claim;
            pairing->claim = blank.claim;
            blank.claim = displaced;
        }
        *LIST_ADD(arena, own) = blank;
    }
    LIST_SORT(own, compare_pairings);
}

static bool is_worth_a_result(const struct pairing *pairing, enum depth depth)
{
    if (pairing->run && pairing->run->stop_frame == 0)
        return true;
    return pairing->claim && depth == DEPTH_VERIFY;
}

/* How well a pairing can explain why a file holds no run. */
static int64_t promise_of(const struct pairing *pairing)
{
    const bool has_begun =
        pairing->trials && pairing->trials->chosen && pairing->trials->chosen->runs.unfinished >= 0;
    const int64_t rank = 4 * (pairing->claim != NULL) + 2 * (pairing->run != NULL) + has_begun;
    return rank * INT32_MAX + (int64_t)pairing->rec->count;
}

/* --claim replaces the time in a file's one claim, or else all of its claims. Returns whether it is
 * still to be given to a run. */
static bool replace_claims(const struct terms *terms, struct recording *rec)
{
    if (terms->claim_last_digit == 0)
        return false;
    if (rec->claims.count != 1 || rec->is_session) {
        rec->claims.count = 0;
        return true;
    }
    rec->claims.items->time = terms->claimed_time;
    rec->claims.items->last_digit = terms->claim_last_digit;
    return false;
}

static void give_users_claim(const struct terms *terms, struct pairings *all, struct arena *arena)
{
    struct claim *claim = arena_new(arena, 1, sizeof *claim);
    *claim = claim_of(terms->claimed_time);
    claim->last_digit = terms->claim_last_digit;
    struct pairing *best = all->items;
    for (struct pairing *other = best + 1; other < all->items + all->count; other++)
        if (other->run && (!best->run || fabs(other->run->time - claim->time) <
                                             fabs(best->run->time - claim->time)))
            best = other;
    best->claim = claim;
}

/* Adds those of a recording that deserve a result, and returns the most telling of the rest. */
static struct pairing add_recording(struct submission *submission, struct recording *rec,
                                    struct pairings *all)
{
    struct pairings own = {0};
    struct pairing fallback = find_pairings(submission, rec, &own);
    give_claims(&own, fallback, submission->scratch);
    for (size_t i = 0; i < own.count; i++) {
        if (is_worth_a_result(&own.items[i], submission->terms->depth))
            *LIST_ADD(submission->scratch, all) = own.items[i];
        else if (promise_of(&own.items[i]) >= promise_of(&fallback))
            fallback = own.items[i];
    }
    return fallback;
}

struct pairings pair_runs(struct submission *submission)
{
    const struct terms *terms = submission->terms;
    struct capture *capture = submission->capture;
    claim_finish_lines(terms->finish_lines, capture, terms->player);
    struct pairings all = {0};
    struct pairing fallback = {0};
    bool has_loose_claim = false;
    for (size_t i = 0; i < capture->recordings.count; i++) {
        struct recording *rec = &capture->recordings.items[i];
        if (terms->player && !player_matches(&rec->player, terms->player))
            continue;
        has_loose_claim = replace_claims(terms, rec);
        const size_t before = all.count;
        const struct pairing rest = add_recording(submission, rec, &all);
        if (terms->depth == DEPTH_INFO && all.count == before)
            *LIST_ADD(submission->scratch, &all) = rest;
        if (!fallback.rec || promise_of(&rest) > promise_of(&fallback))
            fallback = rest;
    }
    if (all.count == 0)
        *LIST_ADD(submission->scratch, &all) = fallback;
    if (has_loose_claim)
        give_users_claim(terms, &all, submission->scratch);
    return all;
}
