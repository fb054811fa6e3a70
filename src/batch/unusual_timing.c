/* A run is set against the quartiles of the player's other runs, which a second odd run does not
 * move. Maps differ, and a player is looser on a hard one, so the margins are wide, and wider for a
 * loose run than for a tight one. */
#include "batch/unusual_timing.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_OTHER_RUNS = 5, MIN_OFFSETS = 30 };
static const double tighter_by = 2;
static const double looser_by = 3;
static const double min_shift_frames = 3;

struct run_timing run_timing_of(const struct result *result)
{
    const struct input_figures *inputs = result->inputs;
    if (!inputs || inputs->is_assisted || inputs->offsets[OFFSETS_START].count < MIN_OFFSETS)
        return (struct run_timing){0};
    const struct offset_figures *offsets = &inputs->offsets[OFFSETS_START];
    return (struct run_timing){offsets->count, offsets->mean, offsets->deviation,
                               result->interval_seconds};
}

/* One figure of one run. It is in seconds, so that runs at different tick rates can be compared. */
struct timing_sample {
    const struct summary_run *run;
    double value;
};

/* A player is known by their Steam ID, or without one by their name. */
static int compare_players(const struct player *a, const struct player *b)
{
    return a->steam_id != 0 || b->steam_id != 0 ? COMPARE(a->steam_id, b->steam_id)
                                                : strcmp(a->name, b->name);
}

static int compare_samples(const void *left, const void *right)
{
    const struct timing_sample *a = left;
    const struct timing_sample *b = right;
    const int players = compare_players(&a->run->player, &b->run->player);
    if (players != 0)
        return players;
    return a->value != b->value ? COMPARE(a->value, b->value)
                                : COMPARE(a->run->order, b->run->order);
}

/* A quartile, from 1 to 3, of one player's sorted samples without the one at `own`, in that one's
 * frames. The outer two are rounded outwards. */
static double quartile_of_others(const struct timing_sample *samples, size_t count, size_t own,
                                 size_t quartile)
{
    const size_t index = ((count - 2) * quartile + (quartile == 3 ? 3 : 0)) / 4;
    return samples[index + (index >= own)].value / samples[own].run->timing.interval_seconds;
}

static void judge_player(struct summary *summary, const struct timing_sample *samples, size_t count,
                         bool of_means, bool *is_listed)
{
    for (size_t i = 0; i < count; i++) {
        const struct summary_run *run = samples[i].run;
        const double low = quartile_of_others(samples, count, i, 1);
        const double high = quartile_of_others(samples, count, i, 3);
        const double value = of_means ? run->timing.mean : run->timing.deviation;
        const bool is_low = value < (of_means ? low - min_shift_frames : low / tighter_by);
        /* Beside a program's runs, whose deviation is 0, any at all would be many times as large.
         */
        const bool is_high =
            value > (of_means ? high + min_shift_frames : greater(high * looser_by, 0.5));
        bool *listed = &is_listed[run - summary->runs.items];
        if ((!is_low && !is_high) || *listed)
            continue;
        *listed = true;
        *LIST_ADD(&summary->arena, &summary->unusual_timings) = (struct unusual_timing){
            run, of_means, value, quartile_of_others(samples, count, i, 2), count - 1};
    }
}

static void judge_figure(struct summary *summary, bool of_means, bool *is_listed)
{
    LIST(struct timing_sample) samples = {0};
    for (size_t i = 0; i < summary->runs.count; i++) {
        const struct summary_run *run = &summary->runs.items[i];
        const double frames = of_means ? run->timing.mean : run->timing.deviation;
        if (run->timing.count > 0 && (run->player.steam_id != 0 || run->player.name))
            *LIST_ADD(NULL, &samples) =
                (struct timing_sample){run, frames * run->timing.interval_seconds};
    }
    LIST_SORT(&samples, compare_samples);
    for (size_t first = 0, end = 1; first < samples.count; first = end++) {
        const struct player *player = &samples.items[first].run->player;
        while (end < samples.count && compare_players(player, &samples.items[end].run->player) == 0)
            end++;
        if (end - first > MIN_OTHER_RUNS)
            judge_player(summary, samples.items + first, end - first, of_means, is_listed);
    }
    free(samples.items);
}

static int compare_orders(const void *left, const void *right)
{
    const struct unusual_timing *a = left;
    const struct unusual_timing *b = right;
    return COMPARE(a->run->order, b->run->order);
}

void find_unusual_timings(struct summary *summary)
{
    bool *is_listed = arena_new(&summary->arena, summary->runs.count, sizeof *is_listed);
    judge_figure(summary, false, is_listed);
    judge_figure(summary, true, is_listed);
    LIST_SORT(&summary->unusual_timings, compare_orders);
}
