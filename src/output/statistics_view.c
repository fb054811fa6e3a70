#include "output/statistics_view.h"

#include "output/run_words.h"

#include <stdio.h>

static double share_of(int64_t part, int64_t all)
{
    return all > 0 ? (double)part / (double)all : NAN;
}

static void emit_members(struct emitter *e, const struct statistics *statistics)
{
    emit_integer(e, "first_frame", (int64_t)statistics->first_frame);
    emit_integer(e, "last_frame", (int64_t)statistics->last_frame);
    emit_object(e, "speed", true);
    emit_real(e, "start", statistics->start_speed, 2);
    emit_real(e, "mean", statistics->mean_speed, 2);
    emit_real(e, "highest", statistics->highest_speed, 2);
    emit_real(e, "end", statistics->end_speed, 2);
    emit_count(e, "samples", statistics->speed_samples);
    emit_end(e);
    emit_count(e, "jumps", statistics->jumps);
    emit_count(e, "perfect_hops", statistics->perfect_hops);
    emit_count(e, "hops", statistics->hops);
    emit_count(e, "strafes", statistics->strafes);
    emit_real(e, "sync", share_of(statistics->synced_frames, statistics->turning_frames), 4);
    emit_count(e, "sync_samples", statistics->turning_frames);
    emit_real(e, "gain", statistics->gain, 4);
    emit_count(e, "gain_samples", statistics->gain_samples);
}

static bool has_stored(const struct result *result)
{
    return result->stored.jumps != UNKNOWN || result->stored.strafes != UNKNOWN;
}

void emit_statistics(struct emitter *e, const struct result *result)
{
    const struct statistics none = {0};
    emit_object(e, "statistics", result->statistics != NULL);
    emit_members(e, result->statistics ? result->statistics : &none);
    emit_list(e, "splits", "last_frame");
    for (size_t i = 0; i < result->sections.count; i++) {
        const struct section *section = &result->sections.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "type", zone_type_words()[section->ends_at]);
        emit_count(e, "number", section->number);
        emit_members(e, &section->statistics);
        emit_end(e);
    }
    emit_end(e);
    emit_end(e);
    emit_object(e, "stored_statistics", has_stored(result));
    emit_count(e, "jumps", result->stored.jumps);
    emit_count(e, "strafes", result->stored.strafes);
    emit_real(e, "sync", result->stored.sync, 4);
    emit_end(e);
}

const char *const *statistics_headings(void)
{
    static const char *const headings[STATISTICS_COLUMNS] = {
        "", "frames", "start", "mean", "top", "end", "jumps (perfect)", "strafes", "sync", "gain"};
    return headings;
}

struct statistics_row statistics_row(const struct result *result, const struct section *section)
{
    const struct statistics *of = section ? &section->statistics : result->statistics;
    struct digits name = {"whole run"};
    if (section && section->ends_at == ZONE_END)
        name = (struct digits){"to the end"};
    else if (section)
        snprintf(name.text, sizeof name.text, "to %s %d", zone_type_words()[section->ends_at],
                 (int)section->number);
    struct digits jumps = whole(of->jumps);
    if (of->hops > 0)
        snprintf(jumps.text, sizeof jumps.text, "%.12s (%.12s/%.12s)", whole(of->jumps).text,
                 whole(of->perfect_hops).text, whole(of->hops).text);
    return (struct statistics_row){
        {name, whole(of->speed_samples), figure_words(of->start_speed, 0),
         figure_words(of->mean_speed, 0), figure_words(of->highest_speed, 0),
         figure_words(of->end_speed, 0), jumps, count_words(of->strafes),
         percent_words(share_of(of->synced_frames, of->turning_frames)), percent_words(of->gain)}};
}

static const size_t right_edges[STATISTICS_COLUMNS] = {0, 25, 31, 37, 43, 49, 66, 74, 82, 90};

static void show_row(struct screen *screen, struct statistics_row row)
{
    screen_format(screen, TONE_PLAIN, "  %s", row.cells[0].text);
    for (size_t i = 1; i < STATISTICS_COLUMNS; i++)
        screen_right(screen, TONE_PLAIN, right_edges[i], row.cells[i].text);
    screen_line(screen);
}

void show_statistics(struct screen *screen, const struct result *result)
{
    if (!result->statistics)
        return;
    screen_line(screen);
    screen_text(screen, TONE_STRONG, "Movement");
    screen_text(screen, TONE_FAINT, " (advisory; speeds in units per second)");
    screen_line(screen);
    for (size_t i = 1; i < STATISTICS_COLUMNS; i++)
        screen_right(screen, TONE_FAINT, right_edges[i], statistics_headings()[i]);
    screen_line(screen);
    show_row(screen, statistics_row(result, NULL));
    for (size_t i = 0; i < result->sections.count; i++)
        show_row(screen, statistics_row(result, &result->sections.items[i]));
    if (!has_stored(result))
        return;
    screen_format(screen, TONE_PLAIN, "  The timer counted %s jumps and %s strafes",
                  count_words(result->stored.jumps).text, count_words(result->stored.strafes).text);
    if (!isnan(result->stored.sync))
        screen_format(screen, TONE_PLAIN, ", at %s sync", percent_words(result->stored.sync).text);
    screen_text(screen, TONE_PLAIN, ".");
    screen_line(screen);
}
