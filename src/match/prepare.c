#include "match/prepare.h"

#include "base/number.h"
#include "base/text.h"
#include "match/agreement.h"
#include "match/lag.h"
#include "match/play_style.h"
#include "model/tickrate.h"
#include "movement/flight.h"

/* Gravity gives the rate to 0.1% on real files, and the nearest standard rates are 0.4% apart. */
static double snapped(double measured)
{
    return standard_interval(measured, 0.005);
}

static double interval_under(const struct style *style, double drop)
{
    return sqrt(drop / style->gravity) / (style->speed * style->clock_scale);
}

static double interval_from_gravity(const struct verify_options *options, struct recording *rec,
                                    struct arena *arena)
{
    if (rec->count < MIN_FLIGHT_FRAMES)
        return 0;
    rec->interval_seconds = 1.0 / 64; /* the longest standard tick, to tell teleports by */
    const struct frame_index frames = frame_index_build(rec, arena);
    const double drop = measured_drop(&frames, (struct span){1, rec->count}, arena);
    rec->interval_seconds = 0;
    struct style style = given_style(options, rec);
    const double given = interval_under(&style, drop);
    return snapped(given) == 0 && stock_style(options, rec, &style) ? interval_under(&style, drop)
                                                                    : given;
}

/* The header's time over its frame count. This is the last resort, for a style whose gravity is not
 * the normal one. */
static double interval_from_header(const struct recording *rec)
{
    const struct claim *claim = rec->claims.count == 1 ? rec->claims.items : NULL;
    if (!claim || claim->frames == FRAMES_ROUGH || claim->end_frame <= claim->start_frame)
        return 0;
    const double ticks = (double)(claim->end_frame - claim->start_frame);
    /* The stored count first, then with the timer's slack added, then with it taken off. */
    for (int32_t extra = 0; extra <= 2 * claim->slack_ticks; extra++) {
        const double counted =
            ticks + (extra <= claim->slack_ticks ? extra : claim->slack_ticks - extra);
        if (counted > 0 && snapped(claim->time / counted) > 0)
            return snapped(claim->time / counted);
    }
    return 0;
}

static const char *measure_interval(const struct verify_options *options, struct recording *rec,
                                    struct arena *arena)
{
    const double measured = interval_from_gravity(options, rec, arena);
    const bool by_gravity = snapped(measured) > 0;
    rec->interval_seconds = by_gravity ? snapped(measured) : interval_from_header(rec);
    if (rec->interval_seconds == 0)
        return NULL;
    const char *evidence =
        by_gravity ? arena_format(arena, "the player's fall under gravity gives %s",
                                  fixed(1 / measured, 2).text)
                   : "gravity gives no standard rate, but the header's time and frame count do";
    return arena_format(arena, "the file states no tick rate, so %s is assumed: %s",
                        trimmed(1 / rec->interval_seconds, 2).text, evidence);
}

/* A server can turn bhoptimer's fractions off. It then stores 0 for both, and counts one tick more
 * than two such fractions would give. */
static void notice_offsets_off(struct recording *rec, struct arena *arena)
{
    const char *name = rule_set_named(rec->rules)->without_offsets;
    const struct claim *claim = rec->claims.count == 1 ? rec->claims.items : NULL;
    if (!name || !claim || claim->end_fraction != 0 ||
        !(claim->start_fraction == 0 || rec->start_offset_lost))
        return;
    const struct rule_set *off = rule_set_named(name);
    if (compare_count(claim, rec, off) == MATCH_NONE &&
        (compare_count(claim, rec, counting_rules(claim, rec)) != MATCH_NONE ||
         judge_counted_lag(rec, off, claim).excuse != LAG_INTERRUPTED))
        return;
    rec->rules = off->name;
    rec->older_rules = NULL;
    rec->claims.items = arena_copy(arena, claim, 1, sizeof *claim);
    rec->claims.items->start_fraction = rec->claims.items->end_fraction = NAN;
}

/* People say 66 for both 1/66 and 0.015. */
static bool same_interval(double given, double stated)
{
    return fabs(given / stated - 1) < 1e-4 || (given == 0.015 && fabs(stated * 66 - 1) < 1e-4);
}

static bool supply_number(const char *name, int32_t given, int32_t *value, bool is_guess,
                          struct error *err)
{
    if (given != UNKNOWN && *value != UNKNOWN && *value != given && !is_guess)
        return error_set(err, ERROR_USAGE, "--%s %d contradicts the file, which says %s %d", name,
                         (int)given, name, (int)*value);
    if (given != UNKNOWN)
        *value = given;
    return true;
}

bool prepare_recording(const struct verify_options *options, struct recording *rec,
                       struct arena *arena, const char **assumption, struct error *err)
{
    *assumption = NULL;
    if (options->map && (!rec->map || rec->named_by_path))
        rec->map = options->map;
    if (options->map && !equal_nocase(map_short_name(options->map), map_short_name(rec->map)))
        return error_set(err, ERROR_USAGE, "--map %.100s contradicts the file, which says %.100s",
                         options->map, rec->map);
    /* A header that gives the exact frames of a whole run claims nothing about one stage of it. */
    if (options->stage != UNKNOWN && rec->stage == UNKNOWN && rec->claims.count > 0 &&
        rec->claims.items[0].frames == FRAMES_EXACT) {
        rec->claims.count = 0;
        rec->cut_ticks = 0;
    }
    if (!supply_number("track", options->track, &rec->track, rec->named_by_path, err) ||
        !supply_number("stage", options->stage, &rec->stage, rec->named_by_path, err))
        return false;
    if (rec->interval_seconds == 0)
        rec->interval_seconds = options->interval_seconds;
    if (options->interval_seconds > 0 &&
        !same_interval(options->interval_seconds, rec->interval_seconds))
        return error_set(err, ERROR_USAGE,
                         "the tick rate of %s that was given contradicts the file, which says %s",
                         trimmed(1 / options->interval_seconds, 2).text,
                         trimmed(1 / rec->interval_seconds, 2).text);
    if (rec->interval_seconds == 0)
        *assumption = measure_interval(options, rec, arena);
    rec->play_style = settle_style(options, rec, arena);
    notice_offsets_off(rec, arena);
    return true;
}
