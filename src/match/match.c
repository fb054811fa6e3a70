#include "match/match.h"

#include "match/agreement.h"
#include "match/fit.h"
#include "match/pairing.h"

#include <math.h>

/* How far a recording's frames have been given to claims that found no run. Claims with a known end
 * are counted apart from those without. */
struct claimed_frames {
    const struct recording *rec;
    size_t until[2];
};

/* Claims come in order of their ends. Frames that an earlier one has are not checked again, or each
 * of many finishes without a start would answer for the whole recording up to it. */
static struct span unclaimed_part(const struct matched_run *match, struct span span,
                                  struct claimed_frames *claimed)
{
    if (claimed->rec != match->rec)
        *claimed = (struct claimed_frames){.rec = match->rec};
    size_t *until = &claimed->until[match->claim->end_frame != UNKNOWN];
    if (span.first < *until)
        span.first = *until < span.end ? *until : span.end;
    if (span.end > *until)
        *until = span.end;
    return span;
}

/* The frames to look at when the zones gave no run. */
static struct span span_without_run(const struct match_request *request,
                                    const struct matched_run *match, struct claimed_frames *claimed)
{
    const struct recording *rec = match->rec;
    const struct claim *claim = match->claim;
    struct span span = {1, rec->count};
    if (rec->is_session && request->keeps_every_player)
        return span;
    /* In a session, a player may teleport and noclip freely between runs, so frames count only
     * where a claim says that a run began. */
    const bool is_placed = claim && claim->start_frame != UNKNOWN;
    if (!(request->fits_claims || request->keeps_every_player) || (rec->is_session && !is_placed))
        return (struct span){0, 0};
    if (claim && claim->end_frame >= 0 && (uint64_t)claim->end_frame < rec->count)
        span.end = (size_t)claim->end_frame + 1;
    if (is_placed && claim->start_frame >= 0)
        span.first =
            (uint64_t)claim->start_frame < span.end ? (size_t)claim->start_frame + 1 : span.end;
    return claim ? unclaimed_part(match, span, claimed) : span;
}

static void settle_timing(const struct match_request *request, struct matched_run *match)
{
    struct settings_fit fit = {.timing = match->timings->chosen, .run = match->run};
    if (request->fits_claims && has_claimed_time(match))
        fit = fit_settings(&(struct fit_request){match->timings, match->claim, match->run,
                                                 request->options->rules != NULL,
                                                 match->lag.seconds});
    match->zones = &fit.timing->zones;
    match->fitted = fit.timing->variant;
    match->forbidden = fit.forbidden;
    match->fit_is_partial = fit.is_partial;
    match->run = fit.run;
    if (is_timed(match))
        match->splits = find_splits(match->zones, match->run, request->arena);
}

struct matched_runs match_runs(const struct match_request *request)
{
    const struct matched_runs all = pair_runs(request);
    struct claimed_frames claimed = {0};
    for (struct matched_run *match = all.items; match < all.items + all.count; match++) {
        if (request->fits_claims && match->claim)
            match->lag = judge_counted_lag(match->rec, counting_rules(match->claim, match->rec),
                                           match->claim);
        if (match->timings && match->timings->chosen)
            settle_timing(request, match);
        if (match->run)
            match->span = (struct span){match->run->start.frame + 1, match->run->end.frame + 1};
        else if (match->frames)
            match->span = span_without_run(request, match, &claimed);
    }
    return all;
}

/* A section ends on frame `last`, unless that is out of order or outside the run. */
static void add_section(struct run_sections *sections, struct span run, enum zone_type type,
                        int32_t number, int64_t last, struct arena *arena)
{
    const size_t first = sections->count > 0 ? sections_span(sections).end : run.first;
    if (last >= (int64_t)first && last < (int64_t)run.end)
        *LIST_ADD(arena, sections) = (struct run_section){type, number, {first, (size_t)last + 1}};
}

struct run_sections sections_of(const struct matched_run *match, struct arena *arena)
{
    struct run_sections sections = {0};
    for (size_t i = 0; i < match->splits.reached.count; i++) {
        const struct split *split = &match->splits.reached.items[i];
        add_section(&sections, match->span, split->type, split->number,
                    (int64_t)split->crossing.frame, arena);
    }
    for (size_t i = 0; !match->run && match->claim && i < match->claim->splits.count; i++) {
        const struct claim_split *split = &match->claim->splits.items[i];
        add_section(&sections, match->span, split->type, split->number, split->frame, arena);
    }
    add_section(&sections, match->span, ZONE_END, UNKNOWN, (int64_t)match->span.end - 1, arena);
    return sections;
}
