#include "output/summary_view.h"

#include "base/text.h"
#include "formats/zone/library.h"
#include "output/run_words.h"
#include "verify/checklist.h"

enum { MAX_SHOWN = 10, COUNT_EDGE = 8, EXAMPLE_COLUMN = 32, REASON_COLUMN = 23 };

/* Returns how many of the `count` items to show. */
static size_t begin_list(struct screen *screen, const char *title, size_t count)
{
    if (count == 0)
        return 0;
    screen_line(screen);
    screen_text(screen, TONE_STRONG, title);
    if (count > MAX_SHOWN)
        screen_format(screen, TONE_PLAIN, " (the first %d of %zu; --summary FILE has all)",
                      MAX_SHOWN, count);
    screen_line(screen);
    return count < MAX_SHOWN ? count : MAX_SHOWN;
}

static void show_count(struct screen *screen, size_t count, enum tone tone, const char *what)
{
    screen_right(screen, TONE_PLAIN, COUNT_EDGE, whole((int64_t)count).text);
    screen_format(screen, tone, "  %s", what);
}

/* What to do about the list above. */
static void show_advice(struct screen *screen, const char *lead, const char *text)
{
    screen_format(screen, TONE_FAINT, "  %s", lead);
    screen_paragraph(screen, TONE_FAINT, text);
}

static void show_counts(struct screen *screen, const struct summary *summary)
{
    screen_text(screen, TONE_STRONG, "Summary");
    screen_format(screen, TONE_PLAIN, ": %zu result%s from %zu file%s", summary->results,
                  plural(summary->results), summary->files, plural(summary->files));
    if (summary->stages.time && !summary->stages.verify)
        screen_format(screen, TONE_PLAIN, ", %zu timed", summary->timed);
    if (summary->skipped > 0)
        screen_format(screen, TONE_PLAIN, "; %zu other file%s skipped", summary->skipped,
                      plural(summary->skipped));
    screen_line(screen);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (summary->verdicts[verdict] == 0)
            continue;
        show_count(screen, summary->verdicts[verdict], verdict_tone(verdict),
                   verdict_words()[verdict]);
        screen_line(screen);
    }
}

static void show_causes(struct screen *screen, const char *title, const struct causes *causes)
{
    const size_t shown = begin_list(screen, title, causes->count);
    for (size_t i = 0; i < shown; i++) {
        const struct cause *cause = &causes->items[i];
        show_count(screen, cause->runs, TONE_PLAIN, cause->message ? cause->message : cause->code);
        if (!cause->message) {
            screen_tab(screen, EXAMPLE_COLUMN);
            screen_format(screen, TONE_FAINT, "%s%s", cause->runs > 1 ? "such as " : "",
                          cause->example);
        }
        screen_line(screen);
    }
}

/* A consistent verdict covers only the checks that were made. */
static void show_unmade_checks(struct screen *screen, const struct summary *summary)
{
    struct arena arena = {0};
    size_t shown = 0;
    for (size_t kind = 0; kind < CHECK_KIND_COUNT; kind++) {
        const struct unmade_check *unmade = &summary->unmade_checks[kind];
        if (unmade->runs == 0)
            continue;
        if (shown++ == 0)
            begin_list(screen, "Not checked in the consistent runs", 1);
        show_count(screen, unmade->runs, TONE_PLAIN, check_words()[kind]);
        screen_tab(screen, REASON_COLUMN);
        screen_paragraph(screen, TONE_FAINT,
                         arena_format(&arena, "%s%s", unmade->has_other_reasons ? "for some, " : "",
                                      unmade->reason));
    }
    arena_free(&arena);
}

static void show_minorities(struct screen *screen, const struct summary *summary)
{
    const size_t shown = begin_list(screen, "Settings in the minority", summary->minorities.count);
    for (size_t i = 0; i < shown; i++) {
        const struct minority *odd = &summary->minorities.items[i];
        screen_format(screen, TONE_PLAIN, "  %s needs %s '%s', while %zu runs have '%s'", odd->file,
                      setting_name(odd->setting), setting_word(odd->setting, odd->value),
                      odd->usual_runs, setting_word(odd->setting, odd->usual_value));
        screen_line(screen);
    }
    if (shown > 0)
        show_advice(
            screen, "",
            "Such a run may be from another server. Give yours with --trigger, --start or --game.");
}

static void show_duplicate(struct screen *screen, const struct duplicate *duplicate)
{
    enum { MAX_NAMED = 4 };
    static const char *const words[2][2] = {
        {"copies of one run, with its coordinates nudged or moved", "copies of one run"},
        {"copies of one run, with its coordinates nudged or moved, under different players",
         "runs with the same positions, under different players"}};
    show_count(screen, duplicate->count, duplicate->has_several_players ? TONE_WARNING : TONE_PLAIN,
               words[duplicate->has_several_players][duplicate->is_exact]);
    screen_line(screen);
    for (size_t i = 0; i < duplicate->count && i < MAX_NAMED; i++) {
        struct digits storage;
        screen_tab(screen, COUNT_EDGE + 4);
        screen_format(screen, TONE_PLAIN, "%s (%s)%s", duplicate->runs[i].file,
                      player_words(&duplicate->runs[i].player, &storage),
                      i + 1 == MAX_NAMED && duplicate->count > MAX_NAMED ? ", and more" : "");
        screen_line(screen);
    }
}

static void show_unusual_timings(struct screen *screen, const struct summary *summary)
{
    const size_t shown = begin_list(screen, "Strafe timing unlike the player's other runs",
                                    summary->unusual_timings.count);
    for (size_t i = 0; i < shown; i++) {
        const struct unusual_timing *unusual = &summary->unusual_timings.items[i];
        struct digits storage;
        screen_format(screen, TONE_PLAIN, "  %s (%s)", unusual->run->file,
                      player_words(&unusual->run->player, &storage));
        if (unusual->run->number > 1)
            screen_format(screen, TONE_PLAIN, ", run %d", (int)unusual->run->number);
        screen_line(screen);
        screen_format(screen, TONE_PLAIN,
                      "    its %s start offsets have a %s of %s frames, against about %s in %zu "
                      "other runs",
                      whole(unusual->run->timing.count).text,
                      unusual->is_mean ? "mean" : "deviation", fixed(unusual->value, 2).text,
                      fixed(unusual->usual_value, 2).text, unusual->other_runs);
        screen_line(screen);
    }
}

static void show_records(struct screen *screen, const struct summary *summary)
{
    screen_line(screen);
    screen_text(screen, TONE_STRONG, "Leaderboard");
    screen_format(screen, TONE_PLAIN, ": %zu of its %zu records have a replay",
                  summary->records_matched, summary->leaderboard->records.rows.count);
    screen_line(screen);
    size_t shown =
        begin_list(screen, "First places with no replay", summary->unreplayed_firsts.count);
    for (size_t i = 0; i < shown; i++) {
        const struct record *record = summary->unreplayed_firsts.items[i];
        struct digits storage;
        screen_format(screen, TONE_PLAIN, "  %s, track %d", board_of_record(record).map,
                      (int)record->track);
        if (record->stage > 0)
            screen_format(screen, TONE_PLAIN, ", stage %d", (int)record->stage);
        screen_format(screen, TONE_PLAIN, ", style %d", (int)record->style);
        if (record->category.mode)
            screen_format(screen, TONE_PLAIN, ", %s", record->category.mode);
        if (record->category.time_type != TIME_TYPE_NONE)
            screen_format(screen, TONE_PLAIN, ", %s", time_type_word(record->category.time_type));
        screen_format(screen, TONE_PLAIN, ": %s by %s", time_words(record->time).text,
                      player_words(&record->player, &storage));
        screen_line(screen);
    }
    shown = begin_list(screen, "Replays with no record", summary->unrecorded_files.count);
    for (size_t i = 0; i < shown; i++) {
        screen_format(screen, TONE_PLAIN, "  %s", summary->unrecorded_files.items[i]);
        screen_line(screen);
    }
}

void show_summary(struct screen *screen, const struct summary *summary)
{
    show_counts(screen, summary);
    show_causes(screen, "Causes", &summary->causes);
    if (summary->needs_zones_advice)
        show_advice(screen, "For zones: ", no_zones_advice);
    show_causes(screen, "Shared by many runs", &summary->shared);
    if (summary->results > 1)
        show_unmade_checks(screen, summary);
    show_minorities(screen, summary);
    const size_t shown = begin_list(screen, "Duplicates", summary->duplicates.count);
    for (size_t i = 0; i < shown; i++)
        show_duplicate(screen, &summary->duplicates.items[i]);
    show_unusual_timings(screen, summary);
    if (summary->leaderboard)
        show_records(screen, summary);
}
