#include "verify/fit.h"

#include "base/number.h"
#include "base/text.h"
#include "verify/agreement.h"
#include "verify/trials.h"

/* Stored frames and fractions identify the settings even when lag has spoilt the time. */
static bool fits(const struct subject *subject, const struct trial *trial)
{
    const struct claim *claim = subject->claim;
    const struct run *run = run_of_claim(&trial->runs, subject->rec, claim);
    if (!run)
        return false;
    const struct agreement agreement = agreement_of(&trial->zones, run, claim);
    if (!agreement.start || !agreement.end)
        return false;
    if (agreement.time.match != MATCH_NONE)
        return true;
    const bool identifies = claim->frames == FRAMES_EXACT && claim->end_frame != UNKNOWN;
    return identifies && !subject->submission->terms->rules;
}

/* The likeliest settings to differ come first. */
static const enum setting likeliest_first[] = {SETTING_TRIGGER, SETTING_GAME, SETTING_START};

static uint32_t value_count(enum setting setting)
{
    uint32_t count = 1;
    while (setting_words(setting)[count])
        count++;
    return count;
}

struct candidate {
    struct variant variant;
    uint32_t changes;
    bool breaks_fixed;
};

/* Counts through every combination, of which 0 is the chosen one. False past the last. */
static bool candidate_at(const struct subject *subject, uint32_t index, struct candidate *out)
{
    *out = (struct candidate){0};
    for (size_t i = 0; i < COUNT_OF(likeliest_first); i++) {
        const enum setting setting = likeliest_first[i];
        const struct choice chosen = subject->trials->choices[setting];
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
    const bool is_given = subject->submission->terms->rules != NULL;
    const char *other = is_given ? subject->rec->rules : subject->rec->older_rules;
    out->variant.rules = other ? rule_set_named(other) : NULL;
    out->changes++;
    out->breaks_fixed = out->breaks_fixed || is_given;
    return index == 1 && out->variant.rules && out->variant.rules != subject->trials->request.rules;
}

static bool claim_ends_past_frames(const struct subject *subject)
{
    return subject->claim->end_frame >= (int64_t)subject->rec->count;
}

/* A wider hull reaches the end sooner. That is no evidence of another game where the frames stop
 * short of the end zone, or where the format tells the game and has no fraction to confirm another.
 */
static bool widens_hull_unproven(const struct subject *subject, struct variant variant)
{
    const enum game game = variant.changed.value[SETTING_GAME];
    const struct choice chosen = subject->trials->choices[SETTING_GAME];
    const bool is_loose = subject->claim->slack_ticks > 0 && chosen.source == SOURCE_FORMAT;
    return variant.changed.value[SETTING_GAME] != SETTING_UNSET &&
           (claim_ends_past_frames(subject) || is_loose) &&
           game_info(game)->hull.width > game_info((enum game)chosen.value)->hull.width;
}

/* The fewest changes that fit. */
static const struct trial *search(const struct subject *subject, bool among_fixed)
{
    const struct trial *best = NULL;
    uint32_t fewest = UINT32_MAX;
    struct candidate candidate;
    for (uint32_t i = 1; fewest > 1 && candidate_at(subject, i, &candidate); i++) {
        if (candidate.changes >= fewest || candidate.breaks_fixed != among_fixed ||
            widens_hull_unproven(subject, candidate.variant))
            continue;
        const struct trial *trial = trial_under(subject->trials, candidate.variant);
        if (fits(subject, trial)) {
            best = trial;
            fewest = candidate.changes;
        }
    }
    return best;
}

static const char *hint_for(const struct subject *subject, struct variant variant)
{
    static const char *const fixers[] = {[SOURCE_ZONE] = "the zone's own key",
                                         [SOURCE_OPTION] = "the option",
                                         [SOURCE_ZONE_FILE] = "the zone file"};
    struct arena *arena = subject->submission->scratch;
    const char *fitting = "";
    const char *fixed_ones = "";
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct choice chosen = subject->trials->choices[setting];
        if (variant.changed.value[setting] == SETTING_UNSET)
            continue;
        fitting = arena_format(arena, "%s%s%s '%s'", fitting, *fitting ? " and " : "",
                               setting_name(setting),
                               setting_word(setting, variant.changed.value[setting]));
        if (is_fixed(chosen))
            fixed_ones =
                arena_format(arena, "%s%s%s says '%s'", fixed_ones, *fixed_ones ? " and " : "",
                             fixers[chosen.source], setting_word(setting, chosen.value));
    }
    if (variant.rules)
        fitting = arena_format(arena, "%s%srules '%s'", fitting, *fitting ? " and " : "",
                               variant.rules->name);
    if (!*fixed_ones)
        fixed_ones = arena_format(arena, "--rules says '%s'", subject->trials->request.rules->name);
    return arena_format(arena, ". It would fit with %s, but %s", fitting, fixed_ones);
}

/* A forger can move the start to a later frame that another rule would accept. */
static void check_late_start(struct subject *subject, const struct trial *fitted)
{
    struct variant usual = fitted->variant;
    usual.changed.value[SETTING_START] = SETTING_UNSET;
    const struct run *run = subject->run;
    const struct run *usual_run =
        run_ending_near(&trial_under(subject->trials, usual)->runs, (int64_t)run->end.frame);
    if (!usual_run || usual_run->time - run->time <= time_precision(run->time, 0))
        return;
    report(subject, FINDING_LATE_START, SEVERITY_WARNING, (int64_t)run->start.frame,
           "the claim holds only if the clock restarted here, under the start rule '%s'; under the "
           "usual '%s' it starts on frame %zu, and the run takes %s s longer",
           setting_word(SETTING_START, fitted->variant.changed.value[SETTING_START]),
           setting_word(SETTING_START, subject->trials->choices[SETTING_START].value),
           usual_run->start.frame, fixed(usual_run->time - run->time, 6).text);
}

/* A recording may stop before the timer's finish, and still be near enough to finish under the
 * wrong trigger mode or hull. That run would prove nothing about the claim. */
static bool finish_is_unrecorded(const struct subject *subject)
{
    if (!claim_ends_past_frames(subject))
        return false;
    bool found = subject->rec->truncated;
    struct candidate candidate;
    for (uint32_t i = 1; !found && candidate_at(subject, i, &candidate); i++) {
        if (candidate.breaks_fixed)
            continue;
        const struct runs *runs = &trial_under(subject->trials, candidate.variant)->runs;
        found = runs->count == 0 && runs->unfinished != UNKNOWN;
    }
    return found;
}

const struct trial *fit_settings(struct subject *subject)
{
    const struct trial *chosen = subject->trials->chosen;
    if (fits(subject, chosen))
        return chosen;
    const struct trial *fitted = search(subject, false);
    if (fitted) {
        subject->zones = &fitted->zones;
        subject->run = run_of_claim(&fitted->runs, subject->rec, subject->claim);
        return fitted;
    }
    if (!subject->run && claim_ends_past_frames(subject))
        return chosen;
    const struct trial *forbidden = search(subject, true);
    if (forbidden)
        subject->hint = hint_for(subject, forbidden->variant);
    else if (finish_is_unrecorded(subject))
        subject->run = NULL;
    return chosen;
}

/* What the run comes to under other settings, as the end of a sentence. */
static const char *outcome_under(const struct subject *subject, struct variant variant)
{
    const struct runs *runs = &trial_under(subject->trials, variant)->runs;
    const struct run *own = subject->run;
    const struct run *run = run_ending_near(runs, own ? (int64_t)own->end.frame : 0);
    if (!run || run->stop_frame > 0 ||
        (own && (run->start.frame >= own->end.frame || run->end.frame <= own->start.frame)))
        return "no run";
    return arena_format(subject->submission->scratch, "%s s", fixed(run->time, 6).text);
}

static void state_setting(struct subject *subject, struct variant variant, enum setting setting)
{
    const struct choice chosen = subject->trials->choices[setting];
    const uint8_t fitted = variant.changed.value[setting];
    const char *name = setting_name(setting);
    if (fitted != SETTING_UNSET) {
        subject->result->settings[setting] = (struct choice){fitted, SOURCE_FITTED};
        variant.changed.value[setting] = SETTING_UNSET;
        assume(subject, name,
               "%s '%s' is assumed because it reproduces the claim; '%s' would give %s", name,
               setting_word(setting, fitted), setting_word(setting, chosen.value),
               outcome_under(subject, variant));
    } else if (setting == SETTING_TRIGGER && !is_fixed(chosen)) {
        const uint8_t other = chosen.value == TRIGGER_EDGE ? TRIGGER_CENTER : TRIGGER_EDGE;
        variant.changed.value[setting] = other;
        assume(subject, name, "trigger '%s' is assumed; '%s' would give %s",
               setting_word(setting, chosen.value), setting_word(setting, other),
               outcome_under(subject, variant));
    }
}

void state_settings(struct subject *subject, const struct trial *trial)
{
    for (size_t i = 0; i < COUNT_OF(likeliest_first); i++)
        state_setting(subject, trial->variant, likeliest_first[i]);
    if (trial->variant.rules) {
        subject->result->rules = trial->variant.rules;
        assume(subject, "rules",
               "the older formula '%s' is assumed because it reproduces the claim",
               trial->variant.rules->name);
    }
    if (trial->variant.changed.value[SETTING_START] != SETTING_UNSET)
        check_late_start(subject, trial);
}
