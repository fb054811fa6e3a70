#include "match/fit.h"

#include "match/agreement.h"

/* Whether the timing reproduces the claim. Where the timer stored its exact frames, it is enough
 * that those agree: lag can spoil the time without saying anything about the settings. */
static bool fits(const struct fit_request *request, const struct timing *timing)
{
    const struct claim *claim = request->claim;
    const struct run *run = run_of_claim(&timing->runs, request->timings->frames->rec, claim);
    if (!run)
        return false;
    const struct agreement agreement =
        agreement_of(&timing->zones, run, claim, request->uncounted_seconds);
    if (!end_agrees(agreement.start) || !end_agrees(agreement.end))
        return false;
    if (agreement.time.match != MATCH_NONE)
        return true;
    const bool identifies = claim->frames == FRAMES_EXACT && claim->end_frame != UNKNOWN;
    return identifies && !request->rules_are_given;
}

const enum setting likeliest_first[SETTING_COUNT] = {SETTING_TRIGGER, SETTING_GAME, SETTING_START};

static uint32_t value_count(enum setting setting)
{
    uint32_t count = 1;
    while (setting_words(setting)[count])
        count++;
    return count;
}

struct fit_candidate {
    struct variant variant;
    uint32_t changes;
    bool breaks_fixed;
};

/* Numbers every combination of settings, with one digit for each setting, where digit 0 keeps the
 * chosen value. All of them then come once more, under the timer's other rule set. Returns false
 * past the last. */
static bool candidate_at(const struct fit_request *request, uint32_t index,
                         struct fit_candidate *out)
{
    *out = (struct fit_candidate){0};
    for (size_t i = 0; i < COUNT_OF(likeliest_first); i++) {
        const enum setting setting = likeliest_first[i];
        const struct choice chosen = request->timings->choices[setting];
        const uint32_t count = value_count(setting);
        const uint32_t digit = index % count;
        index /= count;
        if (digit == 0)
            continue;
        out->variant.changed.value[setting] = (uint8_t)(digit < chosen.value ? digit : digit + 1);
        out->changes++;
        out->breaks_fixed = out->breaks_fixed || is_fixed(chosen);
    }
    if (index == 0)
        return true;
    const bool is_given = request->rules_are_given;
    const char *other = is_given ? request->timings->frames->rec->rules
                                 : request->timings->frames->rec->older_rules;
    out->variant.rules = other ? rule_set_named(other) : NULL;
    out->changes++;
    out->breaks_fixed = out->breaks_fixed || is_given;
    return index == 1 && out->variant.rules &&
           out->variant.rules != request->timings->request.rules;
}

static bool claim_ends_past_frames(const struct fit_request *request)
{
    return request->claim->end_frame >= (int64_t)request->timings->frames->rec->count;
}

/* A wider hull reaches the end sooner. That is no evidence of another game where the frames stop
 * short of the end zone, or where the format tells the game and has no fraction to confirm another.
 */
static bool widens_hull_unproven(const struct fit_request *request, struct variant variant)
{
    const enum game game = variant.changed.value[SETTING_GAME];
    const struct choice chosen = request->timings->choices[SETTING_GAME];
    const bool is_loose = request->claim->slack_ticks > 0 && chosen.source == SOURCE_FORMAT;
    return variant.changed.value[SETTING_GAME] != SETTING_UNSET &&
           (claim_ends_past_frames(request) || is_loose) &&
           game_info(game)->hull.width > game_info((enum game)chosen.value)->hull.width;
}

/* The timing that fits with the fewest changes, or NULL. `among_fixed` searches the combinations
 * that change a fixed setting, instead of those that do not. */
static const struct timing *search(const struct fit_request *request, bool among_fixed)
{
    const struct timing *best = NULL;
    uint32_t fewest = UINT32_MAX;
    struct fit_candidate candidate;
    for (uint32_t i = 1; fewest > 1 && candidate_at(request, i, &candidate); i++) {
        if (candidate.changes >= fewest || candidate.breaks_fixed != among_fixed ||
            widens_hull_unproven(request, candidate.variant))
            continue;
        const struct timing *timing = timing_under(request->timings, candidate.variant);
        if (fits(request, timing)) {
            best = timing;
            fewest = candidate.changes;
        }
    }
    return best;
}

/* A recording may stop before the timer's finish, and still be near enough to finish under the
 * wrong trigger mode or hull. That run would prove nothing about the claim. */
static bool finish_is_unrecorded(const struct fit_request *request)
{
    if (!claim_ends_past_frames(request))
        return false;
    bool found = request->timings->frames->rec->truncated;
    struct fit_candidate candidate;
    for (uint32_t i = 1; !found && candidate_at(request, i, &candidate); i++) {
        if (candidate.breaks_fixed)
            continue;
        const struct runs *runs = &timing_under(request->timings, candidate.variant)->runs;
        found = runs->count == 0 ? runs->unfinished != UNKNOWN : runs->items->end.is_carried;
    }
    return found;
}

/* How much of the stored start and finish the run reproduces. A start rule that gives the stored
 * frame but not its fraction is no evidence: any later frame in the zone could be passed off so. */
static uint32_t evidence_for(const struct fit_request *request, const struct timing *timing,
                             const struct run *run)
{
    const struct agreement agreement =
        agreement_of(&timing->zones, run, request->claim, request->uncounted_seconds);
    if (agreement.start == END_FRACTION_LOST &&
        timing->variant.changed.value[SETTING_START] != SETTING_UNSET)
        return 0;
    const uint32_t ends = (agreement.start == END_UNTESTED ? 0U : agreement.start) +
                          (agreement.end == END_UNTESTED ? 0U : agreement.end);
    /* Where only fractions are lost, the time decides between equals, such as two formulas. */
    return 2 * ends + (agreement.start != END_DIFFERS && agreement.end != END_DIFFERS &&
                       agreement.time.match != MATCH_NONE);
}

/* When no settings reproduce both ends, one zone is probably not the server's. The wrong settings
 * would put the blame on the other, so take those that reproduce most, with the fewest changes. */
static struct settings_fit best_partial_fit(const struct fit_request *request,
                                            struct settings_fit best)
{
    uint32_t most = evidence_for(request, best.timing, best.run);
    uint32_t fewest = 0;
    struct fit_candidate candidate;
    for (uint32_t i = 1; candidate_at(request, i, &candidate); i++) {
        if (candidate.breaks_fixed || widens_hull_unproven(request, candidate.variant))
            continue;
        const struct timing *timing = timing_under(request->timings, candidate.variant);
        const struct run *run =
            run_of_claim(&timing->runs, request->timings->frames->rec, request->claim);
        if (!run || run->start.is_carried || run->end.is_carried)
            continue;
        const uint32_t evidence = evidence_for(request, timing, run);
        if (evidence > most || (evidence == most && candidate.changes < fewest)) {
            best.timing = timing;
            best.run = run;
            best.is_partial = true;
            most = evidence;
            fewest = candidate.changes;
        }
    }
    return best;
}

struct settings_fit fit_settings(const struct fit_request *request)
{
    const struct recording *rec = request->timings->frames->rec;
    struct settings_fit fit = {.timing = request->timings->chosen, .run = request->run};
    if (fits(request, fit.timing))
        return fit;
    const struct timing *fitted = search(request, false);
    if (fitted)
        return (struct settings_fit){.timing = fitted,
                                     .run = run_of_claim(&fitted->runs, rec, request->claim)};
    /* A step that was not recorded may bear a claim out, but is no ground to dispute it. */
    if (fit.run && (fit.run->start.is_carried || fit.run->end.is_carried))
        fit.run = NULL;
    if (!fit.run && claim_ends_past_frames(request))
        return fit;
    fit.forbidden = search(request, true);
    if (!fit.forbidden && finish_is_unrecorded(request))
        fit.run = NULL;
    return fit.run ? best_partial_fit(request, fit) : fit;
}
