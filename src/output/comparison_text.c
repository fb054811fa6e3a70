#include "output/comparison_view.h"
#include "output/inputs_view.h"
#include "output/run_words.h"

enum { VALUE_COLUMN = 16, SPLIT_COLUMN = 18, AMOUNT_WIDTH = 14, FIGURE_WIDTH = 10 };

enum tone gap_tone(double gap)
{
    if (!shows_in_microseconds(gap))
        return TONE_PLAIN;
    return gap < 0 ? TONE_GOOD : TONE_BAD;
}

static const char *gap_words(const struct comparison *comparison, struct arena *arena)
{
    if (gap_tone(comparison->gap) == TONE_PLAIN)
        return "A and B have the same time";
    return arena_format(arena, "A is %s s %s than B", fixed(fabs(comparison->gap), 6).text,
                        comparison->gap < 0 ? "faster" : "slower");
}

const char *outcome_words(const struct comparison *comparison, struct arena *arena)
{
    if (comparison->likeness == RUNS_DIFFER)
        return gap_words(comparison, arena);
    const char *words = comparison->likeness == RUNS_SAME
                            ? "A and B are the same run: every position is equal"
                            : "A and B are the same run, with its coordinates nudged or moved";
    return gap_tone(comparison->gap) == TONE_PLAIN
               ? words
               : arena_format(arena, "%s. By their times, %s", words, gap_words(comparison, arena));
}

const char *const *stretch_headings(void)
{
    static const char *const headings[STRETCH_COLUMNS] = {"speed", "gain", "sync", "strafes",
                                                          "distance"};
    return headings;
}

struct stretch_row stretch_row(const struct stretch_figures *figures)
{
    return (struct stretch_row){
        {figure_words(figures->speed, 0), percent_words(figures->strafing.gain),
         percent_words(figures->strafing.sync), count_words(figures->strafing.strafes),
         figure_words(figures->distance, 0)}};
}

/* "2.1% faster", or `same` for a ratio that would be shown as 0.0%. */
static const char *ratio_words(double ratio, const char *more, const char *less, const char *same,
                               struct arena *arena)
{
    const double percent = 100 * fabs(ratio - 1);
    return percent < 0.05
               ? same
               : arena_format(arena, "%s%% %s", fixed(percent, 1).text, ratio > 1 ? more : less);
}

const char *reason_words(const struct side_by_side *figures, double change, struct arena *arena)
{
    /* The frames are whole ticks, so they miss the gap by a little even when nothing is cut. */
    const double unseen = fabs(change - (figures->a.seconds - figures->b.seconds));
    if (unseen > greater(0.25, fabs(change) / 2))
        return arena_format(arena,
                            "%s s of this are on the clock but not in the frames, as when a timer "
                            "cuts failed attempts",
                            fixed(unseen, 2).text);
    /* Beside a player who barely moves, a percentage means nothing. */
    if (!(figures->b.speed >= 1 && figures->b.distance >= 1 && figures->a.speed >= 0))
        return NULL;
    return arena_format(
        arena, "A moves %s, on a path %s",
        ratio_words(figures->a.speed / figures->b.speed, "faster", "slower", "as fast", arena),
        ratio_words(figures->a.distance / figures->b.distance, "longer", "shorter", "as long",
                    arena));
}

const char *compared_run_words(const struct compared_run *run, struct arena *arena)
{
    const struct result *result = run->result;
    struct digits storage;
    const char *words = result->file;
    if (result->number > 1)
        words = arena_format(arena, "%s, run %d", words, (int)result->number);
    if (result->player.name || result->player.steam_id != 0)
        words = arena_format(arena, "%s, by %s", words, player_words(&result->player, &storage));
    words = arena_format(arena, "%s: %s", words, recording_words(result, arena));
    if (!result->is_timed || !shows_in_microseconds(result->run.uncertainty))
        return words;
    return arena_format(arena, "%s; not exact: %s s either way", words,
                        fixed(result->run.uncertainty, 6).text);
}

const char *segment_words(struct gap_segment segment, struct arena *arena)
{
    return arena_format(
        arena, "%s to %s, frames %zu to %zu, from %s to %s", clock_time(segment.from->time, 2).text,
        clock_time(segment.to->time, 2).text, segment.from->frame, segment.to->frame,
        point_words(segment.from->position, arena), point_words(segment.to->position, arena));
}

static void show_line(struct screen *screen, const char *name, enum tone tone, const char *text)
{
    screen_text(screen, TONE_FAINT, name);
    screen_tab(screen, VALUE_COLUMN);
    screen_paragraph(screen, tone, text);
}

static size_t figure_edge(size_t column)
{
    return VALUE_COLUMN + 1 + (column + 1) * FIGURE_WIDTH;
}

static void show_figure_headings(struct screen *screen)
{
    for (size_t k = 0; k < STRETCH_COLUMNS; k++)
        screen_right(screen, TONE_FAINT, figure_edge(k), stretch_headings()[k]);
    screen_line(screen);
}

static void show_side_by_side(struct screen *screen, const struct side_by_side *figures,
                              double change, struct arena *arena)
{
    for (size_t side = 0; side < 2; side++) {
        const struct stretch_row row = stretch_row(side == 0 ? &figures->a : &figures->b);
        screen_tab(screen, VALUE_COLUMN);
        screen_text(screen, TONE_FAINT, side == 0 ? "A" : "B");
        for (size_t k = 0; k < STRETCH_COLUMNS; k++)
            screen_right(screen, TONE_PLAIN, figure_edge(k), row.cells[k].text);
        screen_line(screen);
    }
    const char *reason = reason_words(figures, change, arena);
    if (reason)
        show_line(screen, "", TONE_FAINT, reason);
}

static void show_movement(struct screen *screen, const struct comparison *c, struct arena *arena)
{
    screen_line(screen);
    screen_text(screen, TONE_STRONG, "Movement");
    show_figure_headings(screen);
    screen_text(screen, TONE_PLAIN, "  whole run");
    show_side_by_side(screen, &c->figures, c->gap, arena);
    for (size_t i = 0; c->splits.count > 1 && i < c->splits.count; i++) {
        const struct split_gap *split = &c->splits.items[i];
        const char *name = waypoint_words(split->type, split->number, arena);
        screen_format(screen, TONE_PLAIN, "  to %s", name);
        if (screen->column >= VALUE_COLUMN)
            screen_line(screen);
        show_side_by_side(screen, &split->figures, split->change, arena);
    }
}

static void show_splits(struct screen *screen, const struct comparison *c, struct arena *arena)
{
    static const char *const headings[] = {"A", "B", "gap", "change"};
    screen_line(screen);
    screen_text(screen, TONE_STRONG, "Splits");
    for (size_t k = 0; k < COUNT_OF(headings); k++)
        screen_right(screen, TONE_FAINT, SPLIT_COLUMN + (k + 1) * AMOUNT_WIDTH, headings[k]);
    screen_line(screen);
    for (size_t i = 0; i < c->splits.count; i++) {
        const struct split_gap *split = &c->splits.items[i];
        const struct digits cells[] = {time_words(split->a_time), time_words(split->b_time),
                                       signed_words(split->gap, 6), signed_words(split->change, 6)};
        const enum tone tones[] = {TONE_PLAIN, TONE_PLAIN, gap_tone(split->gap),
                                   gap_tone(split->change)};
        screen_format(screen, TONE_PLAIN, "  %s",
                      waypoint_words(split->type, split->number, arena));
        for (size_t k = 0; k < COUNT_OF(cells); k++)
            screen_right(screen, tones[k], SPLIT_COLUMN + (k + 1) * AMOUNT_WIDTH, cells[k].text);
        if (split->name)
            screen_format(screen, TONE_FAINT, "  %s", split->name);
        screen_line(screen);
    }
}

static void show_segments(struct screen *screen, const char *title,
                          const struct gap_segments *segments, struct arena *arena)
{
    screen_line(screen);
    screen_text(screen, TONE_STRONG, title);
    screen_text(screen, TONE_FAINT,
                segments->count > 0 ? " (times, frames and places are A's)" : ": nowhere");
    screen_line(screen);
    for (size_t i = 0; i < segments->count; i++) {
        const double change = segment_change(segments->items[i]);
        screen_right(screen, gap_tone(change), VALUE_COLUMN - 2,
                     arena_format(arena, "%s s", signed_words(change, 3).text));
        screen_tab(screen, VALUE_COLUMN);
        screen_paragraph(screen, TONE_PLAIN, segment_words(segments->items[i], arena));
        show_figure_headings(screen);
        show_side_by_side(screen, &segments->items[i].figures, change, arena);
    }
}

void show_comparison(struct screen *screen, const struct comparison *comparison)
{
    struct arena arena = {0};
    show_line(screen, "Map", TONE_STRONG, course_words(comparison->a->result, &arena));
    show_line(screen, "A, challenger", TONE_PLAIN, compared_run_words(comparison->a, &arena));
    show_line(screen, "B, record", TONE_PLAIN, compared_run_words(comparison->b, &arena));
    screen_line(screen);
    show_line(screen, "Result", gap_tone(comparison->gap), outcome_words(comparison, &arena));
    show_line(screen, "", TONE_FAINT, GAP_SIGN_WORDS);
    show_splits(screen, comparison, &arena);
    show_movement(screen, comparison, &arena);
    show_segments(screen, "Where A gains", &comparison->gains, &arena);
    show_segments(screen, "Where A loses", &comparison->losses, &arena);
    if (comparison->assumptions.count > 0)
        screen_line(screen);
    for (size_t i = 0; i < comparison->assumptions.count; i++)
        show_line(screen, "Assumed", TONE_PLAIN, comparison->assumptions.items[i].message);
    arena_free(&arena);
}
