#include "match/play_style.h"

#include "match/agreement.h"
#include "movement/flight.h"

static int32_t number_of(const struct recording *rec)
{
    return rec->style == UNKNOWN ? 0 : rec->style;
}

/* A styles file is bhoptimer's, so it says nothing of another timer's replays in the same batch. */
static bool uses_styles_file(const struct verify_options *options, const struct recording *rec)
{
    const struct rule_set *rules = rec->rules ? rule_set_named(rec->rules) : NULL;
    return options->profile->server_styles.count > 0 && (!rules || rules->scaling != SCALING_NONE);
}

static double first_given(double option, double in_profile)
{
    return option > 0 ? option : in_profile;
}

/* What the user says of the style directly. What is not said is 0. */
static struct style users_style(const struct verify_options *options, const struct recording *rec)
{
    const struct style *listed = style_numbered(&options->profile->styles, number_of(rec));
    struct style style = listed ? *listed : (struct style){0};
    style.gravity = first_given(gravity_as_written(options->gravity), style.gravity);
    style.speed = first_given(options->timescale, style.speed);
    style.air_acceleration = first_given(options->air_acceleration, style.air_acceleration);
    return style;
}

/* The user's word over `base`, which may be NULL. */
static struct style completed(const struct verify_options *options, const struct recording *rec,
                              const struct style *base)
{
    const struct style user = users_style(options, rec);
    struct style style = base ? *base : (struct style){0};
    style.number = number_of(rec);
    style.name = user.name ? user.name : style.name;
    style.start = user.start != SETTING_UNSET ? user.start : style.start;
    style.gravity =
        first_given(user.gravity, first_given(style.gravity, usual_movement_vars()->gravity));
    style.clock_scale = first_given(style.clock_scale, 1);
    /* --timescale gives the whole of the movement's scale. */
    style.speed = first_given(user.speed / style.clock_scale, first_given(style.speed, 1));
    style.air_acceleration = first_given(user.air_acceleration, style.air_acceleration);
    return style;
}

struct style given_style(const struct verify_options *options, const struct recording *rec)
{
    if (!uses_styles_file(options, rec)) {
        const struct style *own = timers_style(rec->style_set, number_of(rec));
        return completed(options, rec, own && own->source == STYLE_FIXED ? own : NULL);
    }
    const struct style *listed = style_numbered(&options->profile->server_styles, number_of(rec));
    if (!listed)
        return completed(options, rec, NULL);
    /* The file's keys only ever loosen the timer's start rule. */
    struct style style = *listed;
    if (rec->rules && rule_set_named(rec->rules)->start == START_LEAVE)
        style.start = SETTING_UNSET;
    return completed(options, rec, &style);
}

static bool changes_fall(const struct style *style)
{
    return style->gravity > 0 || style->speed > 0 || style->clock_scale > 0;
}

bool stock_style(const struct verify_options *options, const struct recording *rec,
                 struct style *out)
{
    const struct style *own = timers_style(rec->style_set, number_of(rec));
    const struct style user = users_style(options, rec);
    if (!own || own->source != STYLE_STOCK || uses_styles_file(options, rec) || changes_fall(&user))
        return false;
    /* The name is passed on only where the frames can confirm the style. */
    struct style style = *own;
    style.name = changes_fall(own) ? own->name : NULL;
    *out = completed(options, rec, &style);
    return true;
}

double measured_drop(const struct frame_index *frames, struct span span, struct arena *arena)
{
    const struct flight flight = flight_of(frames, arena);
    if (count_set(flight.predictable, span) < MIN_FLIGHT_FRAMES)
        return 0;
    const struct fall fall = measure_fall(&flight, span, 0, 0);
    return fall.samples < MIN_FLIGHT_FRAMES / 2 ? 0 : fall.drop;
}

static bool falls_as(const struct style *style, const struct recording *rec, struct arena *arena)
{
    if (rec->count < MIN_FLIGHT_FRAMES || rec->interval_seconds == 0)
        return false;
    const struct frame_index frames = frame_index_build(rec, arena);
    const double tick = rec->interval_seconds * style->speed * style->clock_scale;
    const double drop = measured_drop(&frames, (struct span){1, rec->count}, arena);
    return is_same_fall(drop, style->gravity * tick * tick);
}

/* Whether the header's time is that of its frame count on a clock that is not scaled. */
static bool counts_whole_ticks(const struct recording *rec)
{
    const struct claim *claim = rec->claims.items;
    return rec->claims.count == 1 &&
           compare_count(claim, rec, counting_rules(claim, rec)) != MATCH_NONE;
}

struct style settle_style(const struct verify_options *options, const struct recording *rec,
                          struct arena *arena)
{
    struct style stock;
    if (!stock_style(options, rec, &stock))
        return given_style(options, rec);
    const bool is_borne_out =
        !changes_fall(timers_style(rec->style_set, stock.number)) ||
        (falls_as(&stock, rec, arena) && (stock.clock_scale == 1 || !counts_whole_ticks(rec)));
    return is_borne_out ? stock : given_style(options, rec);
}
