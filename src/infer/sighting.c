#include "infer/sighting.h"

#include "match/agreement.h"
#include "match/route_mark.h"
#include "timing/restart.h"

/* Positions and fractions are 32-bit floats, which far from the map's origin are good to 0.001. */
static const double float_error = 0.004;
/* Frames farther from the crossing than this say nothing of the zone that a draft could use. */
static const double nearby_units = 1024;
/* Of the others, one is kept every so many units. */
static const double spacing_units = 8;
/* A face is not thought to be crossed at a shallower angle than this sine, unless it would then lie
 * on a whole unit. Otherwise any two runs could be reconciled by having one of them graze a side.
 */
static const double min_share = 0.25;
/* A finish line may reach the chat this many frames after the finish. */
enum { ROUGH_SLACK_FRAMES = 3 };

double drawn_coordinate(double value, size_t axis)
{
    /* A zone that is drawn on a floor begins where a player stands, 1/32 above it. */
    for (size_t lift = 0; lift <= (axis == 2); lift++) {
        const double drawn = rint(value) + (double)lift * TRACE_MARGIN;
        if (fabs(value - drawn) <= float_error)
            return drawn;
    }
    return NAN;
}

bool extent_holds(const struct extent *box, const struct extent *hull)
{
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (hull->out[face] > box->out[face])
            return false;
    return true;
}

/* The run among zones that are not known yet: its start zone is the whole map. That gives each
 * frame's hull, and the frames on which the start rule would let the clock restart. */
struct unzoned_run {
    struct zone everywhere;
    struct trigger_brush brush;
    struct track_zones zones;
    struct restarts restarts;
    const struct claim *claim;
    struct arena *scratch, *keep;
};

static void use_start_rule(struct unzoned_run *run, enum start_rule rule)
{
    run->zones.request.settings.value[SETTING_START] = (uint8_t)rule;
    run->restarts = restarts_of(&run->zones, run->scratch);
}

static bool may_restart_on(struct unzoned_run *run, size_t frame)
{
    return first_restart(&run->restarts, (struct span){frame, frame + 1}) == frame;
}

static struct extent extent_at(struct hull hull, struct vec3 at)
{
    const double half = hull.half_width;
    return (struct extent){
        {-at.x - half, at.x - half, -at.y - half, at.y - half, -at.z - hull.height, at.z}};
}

static struct extent extent_of_frame(const struct unzoned_run *run, size_t frame)
{
    return extent_at(frame_hull(&run->zones, frame), frame_position(run->zones.frames->rec, frame));
}

struct extent extent_union(struct extent a, struct extent b)
{
    for (size_t face = 0; face < FACE_COUNT; face++)
        a.out[face] = greater(a.out[face], b.out[face]);
    return a;
}

static void reach_to(struct sighting *sighting, struct extent hull)
{
    sighting->inside = extent_union(sighting->inside, hull);
    sighting->likely = extent_union(sighting->likely, hull);
}

/* One end of the run as the timer stored it. */
struct stored_crossing {
    size_t later;  /* the frame that ends the step */
    double part;   /* of that step which was done; outside 0 to 1 where the file lacks the step */
    bool is_exact; /* `part` is the timer's own, and not just the middle */
    size_t slack;  /* frames by which the step may be the wrong one */
};

static uint32_t likely_faces(const struct sighting *sighting, double length)
{
    uint32_t drawn = 0;
    uint32_t steep = 0;
    size_t steepest = 0;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const double step = sighting->step.out[face];
        const double place = face_sign(face) * sighting->crossing.out[face];
        if (sighting->is_exact && step > 2 * float_error &&
            !isnan(drawn_coordinate(place, face_axis(face))))
            drawn |= 1U << face;
        if (step >= min_share * length)
            steep |= 1U << face;
        if (step > sighting->step.out[steepest])
            steepest = face;
    }
    return drawn ? drawn | 1U << steepest : steep;
}

static void add_crossing(const struct unzoned_run *run, enum zone_type end,
                         struct stored_crossing stored, struct sighting *out)
{
    const struct recording *rec = run->zones.frames->rec;
    const struct vec3 step = frame_step(rec, stored.later);
    const double margin = stored.is_exact ? trace_margin(rule_set_named(rec->rules)) : 0;
    out->position = vec3_add(frame_position(rec, stored.later - 1), vec3_scale(step, stored.part));
    out->crossing = extent_at(frame_hull(&run->zones, stored.later), out->position);
    out->is_exact = stored.is_exact;
    struct extent least;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const double along = face_sign(face) * vec3_axis(step, face_axis(face));
        out->step.out[face] = end == ZONE_START ? along : -along;
        out->crossing.out[face] -= margin;
        out->tolerance.out[face] =
            float_error + (stored.is_exact ? 0 : (0.5 + (double)stored.slack) * fabs(along));
        least.out[face] = out->crossing.out[face] - out->tolerance.out[face];
    }
    reach_to(out, least);
    /* The end of the step that lies in the zone, even if the file lacks that step. */
    const double inner_part = end == ZONE_START ? floor(stored.part) : ceil(stored.part);
    const struct vec3 inner = vec3_add(out->position, vec3_scale(step, inner_part - stored.part));
    out->likely = extent_union(out->likely, out->crossing);
    out->likely =
        extent_union(out->likely, extent_at(frame_hull(&run->zones, stored.later), inner));
    if (vec3_length(step) > 0)
        out->faces = likely_faces(out, vec3_length(step));
}

/* Adds the frames of `span`, from the crossing outwards, on which a touch would have changed the
 * time. */
static void add_outside(struct unzoned_run *run, enum zone_type end, struct span span,
                        struct sighting *out)
{
    const struct recording *rec = run->zones.frames->rec;
    struct vec3 kept = {INFINITY, 0, 0};
    for (size_t i = 0; span.first + i < span.end; i++) {
        const size_t frame = end == ZONE_START ? span.first + i : span.end - 1 - i;
        const struct vec3 at = frame_position(rec, frame);
        if (vec3_length(vec3_sub(at, out->position)) > nearby_units ||
            (end == ZONE_START && !may_restart_on(run, frame)))
            continue;
        const struct extent hull = extent_of_frame(run, frame);
        out->is_revisited = out->is_revisited || extent_holds(&out->likely, &hull);
        if (vec3_length(vec3_sub(at, kept)) < spacing_units)
            continue;
        *LIST_ADD(run->keep, &out->outside) = hull;
        kept = at;
    }
}

static struct sighting blank_sighting(struct vec3 position)
{
    struct sighting sighting = {.position = position};
    for (size_t face = 0; face < FACE_COUNT; face++)
        sighting.inside.out[face] = -INFINITY;
    sighting.likely = sighting.inside;
    return sighting;
}

static struct sighting sight_start(struct unzoned_run *run, struct stored_crossing stored,
                                   size_t end_frame)
{
    const struct frame_index *frames = run->zones.frames;
    const size_t frame = stored.later - 1;
    struct sighting out = blank_sighting(frame_position(frames->rec, frame));
    const bool is_teleport = is_set(frames->teleports, stored.later);
    /* If the clock could not have restarted on the next frame, no face need have been crossed. */
    const bool is_inside = !stored.is_exact && !may_restart_on(run, stored.later);
    if (stored.slack == 0 || is_teleport || is_inside)
        reach_to(&out, extent_of_frame(run, frame));
    if (is_inside && !is_teleport)
        reach_to(&out, extent_of_frame(run, stored.later));
    else if (!is_teleport)
        add_crossing(run, ZONE_START, stored, &out);
    add_outside(run, ZONE_START, (struct span){stored.later + stored.slack, end_frame + 1}, &out);
    return out;
}

static struct sighting sight_end(struct unzoned_run *run, struct stored_crossing stored,
                                 size_t first_frame)
{
    const struct frame_index *frames = run->zones.frames;
    /* A timer notices a teleport into the zone one tick late. */
    const size_t late = stored.is_exact ? 0 : 1 + stored.slack;
    const struct span lately = {stored.later > late ? stored.later - late : 1, stored.later + 1};
    const size_t teleport = first_set(frames->teleports, lately);
    const size_t frame = teleport < lately.end ? teleport : stored.later;
    struct sighting out = blank_sighting(frame_position(frames->rec, frame));
    if (teleport < lately.end || stored.slack == 0)
        reach_to(&out, extent_of_frame(run, frame));
    if (teleport == lately.end)
        add_crossing(run, ZONE_END, stored, &out);
    const size_t until = frame > stored.slack ? frame - stored.slack : 0;
    add_outside(run, ZONE_END, (struct span){first_frame, until}, &out);
    return out;
}

/* A fraction of exactly 0 or 1 is what a timer stores when it traced nothing. */
static struct stored_crossing exact_crossing(int64_t later, double part)
{
    const bool is_traced = part > 0 && part < 1;
    return (struct stored_crossing){(size_t)later, is_traced ? part : 0.5, is_traced, 0};
}

static struct stored_crossing crossing_at_tick(const struct recording *rec, double tick,
                                               size_t slack)
{
    size_t before = 0;
    BISECT(before, rec->count - 2, (double)frame_tick(rec, before + 1) <= tick);
    const double part =
        (tick - (double)frame_tick(rec, before)) / (double)step_ticks(rec, before + 1);
    return (struct stored_crossing){before + 1, part, false, slack};
}

/* Where the frames are not exact, the finish is put in the middle of its step, and the start as far
 * before it as the time says. */
static bool place_by_time(const struct unzoned_run *run, struct stored_crossing ends[2])
{
    const struct recording *rec = run->zones.frames->rec;
    const struct claim *claim = run->claim;
    const struct rule_set *rules = run->zones.request.rules;
    const int64_t last = (int64_t)rec->count - 1;
    const int64_t end_tick = claim->end_frame > last
                                 ? frame_tick(rec, (size_t)last) + rec->may_lack_finish
                                 : frame_tick(rec, (size_t)claim->end_frame);
    const double counted = counted_seconds(claim, rec, rules);
    /* With both crossings in mid-step, a rule set gives this much more than the time between. */
    const double extra =
        rules->extra_ticks + 1 + 0.5 * (rules->adds_start_fraction + rules->adds_end_fraction);
    const double ticks =
        (isnan(counted) ? claim->time : counted) / clock_interval(rules, rec) - extra;
    const double earliest = (double)frame_tick(rec, 0) + (rec->may_lack_start ? -0.5 : 0.5);
    const double start_tick = (double)end_tick - 0.5 - ticks;
    const size_t slack = claim->frames == FRAMES_ROUGH ? ROUGH_SLACK_FRAMES : 1;
    ends[ZONE_START] = crossing_at_tick(rec, greater(start_tick, earliest), slack);
    ends[ZONE_END] = crossing_at_tick(rec, (double)end_tick - 0.5, slack);
    return start_tick >= earliest - (double)slack - 1;
}

static bool place_ends(const struct unzoned_run *run, struct stored_crossing ends[2])
{
    const struct claim *claim = run->claim;
    const struct recording *rec = run->zones.frames->rec;
    const int64_t count = (int64_t)rec->count;
    if (count < 2 || claim->end_frame > count + 1 || (claim->end_frame >= count && rec->truncated))
        return false;
    if (claim->frames != FRAMES_EXACT || claim->end_frame >= count || claim->start_frame < 0)
        return place_by_time(run, ends) && ends[ZONE_START].later < ends[ZONE_END].later;
    ends[ZONE_START] = exact_crossing(claim->start_frame + 1, 1 - claim->start_fraction);
    ends[ZONE_END] = exact_crossing(claim->end_frame, claim->end_fraction);
    return claim->start_frame + 1 < claim->end_frame;
}

/* The chosen start rule if it lets the clock restart on the timer's frame, or else the strictest
 * that does. */
static enum start_rule settle_start_rule(struct unzoned_run *run, enum start_rule chosen,
                                         struct stored_crossing *start)
{
    const enum start_rule rules[] = {chosen, START_GROUND, START_LEAVE};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        use_start_rule(run, rules[i]);
        if (may_restart_on(run, start->later - 1))
            return rules[i];
        if (start->slack > 0 && start->later > 1 && may_restart_on(run, start->later - 2)) {
            start->later--;
            return rules[i];
        }
    }
    return START_LEAVE;
}

static const char *why_unusable(const struct run_context *context)
{
    const struct matched_run *match = &context->match;
    const struct result *result = context->result;
    if (!match->frames || !was_examined(result))
        return error_words(result);
    if (!has_claimed_time(match))
        return "it holds no finish that a timer stored or announced";
    if (match->claim->end_frame < 0)
        return "it does not say on which frame the timer stopped";
    if (!match->rec->map)
        return "it names no map: give --map";
    if (match->rec->stage > 0)
        return "it is the run of one stage";
    if (result->verdict == VERDICT_MISMATCH)
        return result->findings.items[0].message;
    return NULL;
}

static bool ends_on_press(const struct recording *rec, size_t frame)
{
    return rec->allows_checkpoints && rec->buttons && (rec->buttons[frame] & BUTTON_USE);
}

const char *sight_run(const struct run_context *context, struct sighted_run *out,
                      struct arena *arena)
{
    if (why_unusable(context))
        return arena_string(arena, why_unusable(context));
    const struct recording *rec = context->match.rec;
    const struct choice *choices = context->result->settings;
    const struct box whole_map = box_grow((struct box){{0, 0, 0}, {0, 0, 0}}, LIMIT_COORDINATE);
    struct unzoned_run run = {.everywhere = {.bounds = whole_map},
                              .brush = {&run.everywhere, {.bounds = whole_map}},
                              .zones = {.frames = context->match.frames,
                                        .request.rules = context->result->rules,
                                        .start = {ZONE_START, 0, &run.brush, 1}},
                              .claim = context->match.claim,
                              .scratch = context->scratch,
                              .keep = arena};
    set_hulls(&run.zones, (enum game)choices[SETTING_GAME].value);
    struct stored_crossing ends[2];
    if (!place_ends(&run, ends))
        return "its frames do not hold both the start and the finish";
    if (ends_on_press(rec, ends[ZONE_END].later))
        return "it ends on the press of a button; give --zones the map itself, or write the course "
               "with 'button'";
    const enum start_rule chosen = choices[SETTING_START].value;
    const enum start_rule rule = settle_start_rule(&run, chosen, &ends[ZONE_START]);
    const size_t first = ends[ZONE_START].later;
    const size_t last = ends[ZONE_END].later;
    *out = (struct sighted_run){.map = arena_string(arena, map_short_name(rec->map)),
                                .track = rec->track == UNKNOWN ? 0 : rec->track,
                                .source = {*file_sha256(context), route_mark_of(rec, first, last)},
                                .ends = {sight_start(&run, ends[ZONE_START], last),
                                         sight_end(&run, ends[ZONE_END], first)}};
    if (out->ends[ZONE_START].is_revisited)
        return "the player is at the place of the start again while the clock runs";
    if (out->ends[ZONE_END].is_revisited)
        return "the player is at the place of the finish before the clock stops";
    if (choices[SETTING_GAME].source == SOURCE_OPTION)
        out->settings.value[SETTING_GAME] = choices[SETTING_GAME].value;
    if (rule != chosen || choices[SETTING_START].source == SOURCE_OPTION)
        out->settings.value[SETTING_START] = (uint8_t)rule;
    return NULL;
}
