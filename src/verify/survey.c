#include "verify/survey.h"

#include "verify/hops.h"
#include "verify/trials.h"

#include <string.h>

static double first_given(double a, double b, double otherwise)
{
    if (a > 0)
        return a;
    return b > 0 ? b : otherwise;
}

struct style_physics physics_of(const struct subject *subject)
{
    const struct terms *terms = subject->submission->terms;
    const struct style style = style_of(terms, subject->rec);
    return (struct style_physics){gravity_from(first_given(terms->gravity, style.gravity, 0)),
                                  subject->rec->interval_seconds *
                                      first_given(terms->timescale, style.timescale, 1),
                                  first_given(terms->air_acceleration, style.air_acceleration, 0)};
}

struct air_rules air_rules_of(const struct flight *flight, struct style_physics physics,
                              double rounding)
{
    const double squared = physics.interval_seconds * physics.interval_seconds;
    const double tolerance = 0.005 + 3 * rounding;
    return (struct air_rules){(float)physics.interval_seconds,
                              (float)(first_given(physics.air_acceleration, 0, 1000) * squared),
                              (float)(tolerance * tolerance),
                              (float)(3 * physics.gravity * squared - 0.011), !flight->has_moves};
}

const struct flight *flight_for(struct subject *subject)
{
    struct trials *trials = subject->trials;
    if (!trials->flight) {
        trials->flight = arena_new(trials->arena, 1, sizeof *trials->flight);
        *trials->flight = flight_of(subject->frames, trials->arena);
    }
    return trials->flight;
}

static float *one_frame_later(const float *column, size_t count, struct arena *arena)
{
    float *later = arena_new(arena, count, sizeof *later);
    memcpy(later + 1, column, (count - 1) * sizeof *later);
    return later;
}

const struct flight *late_flight_for(struct subject *subject)
{
    struct trials *trials = subject->trials;
    if (trials->late_flight)
        return trials->late_flight;
    struct recording *rec = arena_copy(trials->arena, subject->rec, 1, sizeof *rec);
    rec->yaw = one_frame_later(rec->yaw, rec->count, trials->arena);
    rec->forwardmove = one_frame_later(rec->forwardmove, rec->count, trials->arena);
    rec->sidemove = one_frame_later(rec->sidemove, rec->count, trials->arena);
    struct frame_index *frames = arena_copy(trials->arena, subject->frames, 1, sizeof *frames);
    frames->rec = rec;
    struct flight *flight = arena_copy(trials->arena, flight_for(subject), 1, sizeof *flight);
    flight->frames = frames;
    trials->late_flight = flight;
    return flight;
}

static double speed_at(const struct flight *flight, size_t frame)
{
    const struct recording *rec = flight->frames->rec;
    if (is_set(flight->frames->teleports, frame) && frame > 1)
        frame--;
    if (is_set(flight->frames->teleports, frame))
        return NAN;
    return step_speed(rec, frame);
}

/* While a span is surveyed, means are held as sums. */
static void add_block(struct survey *survey, const struct flight *flight, size_t block,
                      uint64_t inside, const struct air_rules *rules, struct arena *arena)
{
    const struct recording *rec = flight->frames->rec;
    const uint64_t *teleports = flight->frames->teleports;
    const size_t first = block * BLOCK_FRAMES;
    const uint64_t measured = inside & ~teleports[block];
    const uint64_t airborne = inside & flight->airborne[block];
    const uint64_t gaining = airborne & measured & ~delayed(teleports, block, 1);
    const struct motion motion = block_motion(rec, first, rules, measured, gaining);

    struct statistics *sums = &survey->statistics;
    sums->speed_samples += count_bits(measured);
    sums->mean_speed += motion.step_sum;
    sums->highest_speed = greater(sums->highest_speed, motion.longest_step);
    sums->gain_samples += count_bits(gaining & motion.has_input);
    sums->gain += motion.gain_sum;
    sums->turning_frames += count_bits(airborne & (motion.turns_left | motion.turns_right));
    sums->synced_frames += count_bits(airborne & ((motion.turns_left & motion.presses_left) |
                                                  (motion.turns_right & motion.presses_right)));
    const float earlier = side_input(rec, first > 0 ? first - 1 : 0, rules->uses_buttons);
    sums->strafes += count_bits(
        airborne & ((motion.presses_left & ~(motion.presses_left << 1 | (earlier < 0))) |
                    (motion.presses_right & ~(motion.presses_right << 1 | (earlier > 0)))));

    if (motion.longest_step * (float)count_bits(measured) > 1.6F * motion.step_sum) {
        const size_t from = first + lowest_bit(inside);
        *LIST_ADD(arena, &survey->uneven) = (struct span){from, from + (size_t)count_bits(inside)};
    }

    const uint64_t predictable = inside & flight->predictable[block];
    survey->fitting += count_bits(predictable & motion.fits);
    if (survey->first_misfit == 0 && (predictable & ~motion.fits) != 0)
        survey->first_misfit = first + lowest_bit(predictable & ~motion.fits);
    for (uint64_t bits = inside & motion.may_follow_cut & flight->flying[block] &
                         delayed(flight->flying, block, 1) & delayed(flight->flying, block, 2);
         bits != 0; bits &= bits - 1)
        *LIST_ADD(arena, &survey->suspects) = first + lowest_bit(bits) - 1;
}

static void add_span(struct survey *survey, const struct flight *flight, struct span span,
                     const struct air_rules *rules, struct arena *arena)
{
    for (size_t block = span.first / BLOCK_FRAMES; block * BLOCK_FRAMES < span.end; block++)
        add_block(survey, flight, block, span_mask(span, block), rules, arena);
    count_hops(flight, span, &survey->statistics);
}

static struct statistics finished(struct statistics sums, const struct flight *flight,
                                  struct span span)
{
    const struct recording *rec = flight->frames->rec;
    const double samples = (double)sums.speed_samples;
    sums.first_frame = span.first;
    sums.last_frame = span.end - 1;
    sums.start_speed = speed_at(flight, span.first);
    sums.end_speed = speed_at(flight, span.end - 1);
    sums.mean_speed = samples > 0 ? sums.mean_speed / samples / rec->interval_seconds : NAN;
    sums.highest_speed = samples > 0 ? sums.highest_speed / rec->interval_seconds : NAN;
    const bool has_inputs = flight->has_moves || rec->buttons;
    if (!has_inputs)
        sums.strafes = UNKNOWN;
    if (!has_inputs || !rec->yaw)
        sums.turning_frames = sums.synced_frames = sums.gain_samples = UNKNOWN;
    sums.gain = sums.gain_samples > 0 ? sums.gain / (double)sums.gain_samples : NAN;
    return sums;
}

struct survey survey_span(const struct flight *flight, struct span span,
                          const struct air_rules *rules, struct arena *arena)
{
    struct survey survey = {0};
    add_span(&survey, flight, span, rules, arena);
    survey.statistics = finished(survey.statistics, flight, span);
    return survey;
}

static void add_sums(struct statistics *total, const struct statistics *part)
{
    total->speed_samples += part->speed_samples;
    total->mean_speed += part->mean_speed;
    total->highest_speed = greater(total->highest_speed, part->highest_speed);
    total->jumps += part->jumps;
    total->hops += part->hops;
    total->perfect_hops += part->perfect_hops;
    total->strafes += part->strafes;
    total->turning_frames += part->turning_frames;
    total->synced_frames += part->synced_frames;
    total->gain_samples += part->gain_samples;
    total->gain += part->gain;
}

struct survey survey_run(struct subject *subject, const struct air_rules *rules)
{
    const struct flight *flight = flight_for(subject);
    struct result *result = subject->result;
    struct arena *keep = subject->submission->keep;
    /* Without zones, the timer's own splits divide the run. */
    const struct split_time *splits =
        subject->run ? result->splits.items : result->claimed_splits.items;
    const size_t count = subject->run ? result->splits.count : result->claimed_splits.count;

    struct survey survey = {0};
    struct statistics total = {0};
    struct span span = {subject->span.first, subject->span.first};
    for (size_t i = 0; i <= count && span.end < subject->span.end; i++) {
        const int64_t last = i < count ? splits[i].frame : (int64_t)subject->span.end - 1;
        if (last < (int64_t)span.end || last >= (int64_t)subject->span.end)
            continue;
        span = (struct span){span.end, (size_t)last + 1};
        survey.statistics = (struct statistics){0};
        add_span(&survey, flight, span, rules, subject->submission->scratch);
        add_sums(&total, &survey.statistics);
        if (i < count || result->sections.count > 0)
            *LIST_ADD(keep, &result->sections) = (struct section){
                i < count ? splits[i].type : ZONE_END, i < count ? splits[i].number : UNKNOWN,
                finished(survey.statistics, flight, span)};
    }
    survey.statistics = finished(total, flight, subject->span);
    result->statistics = arena_copy(keep, &survey.statistics, 1, sizeof survey.statistics);
    return survey;
}
