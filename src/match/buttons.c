#include "match/buttons.h"

#include "match/agreement.h"
#include "timing/touch.h"

/* The engine lets a player use what is within PLAYER_USE_RADIUS of the eye. Where only a button's
 * middle is known, the rest stands for its size: real presses reach 94. */
static const double reach_to_brush = 80;
static const double reach_to_middle = 100;
/* A line of sight counts as aimed if it passes this near a button. Real presses are within 10. */
static const double aim_margin = 12;

/* In CS:S and CS:GO. */
static const double standing_eye = 64;
static const double ducked_eye = 46;

bool is_press(const struct recording *rec, size_t frame)
{
    return (rec->buttons[frame] & BUTTON_USE) &&
           (frame == 0 || !(rec->buttons[frame - 1] & BUTTON_USE));
}

static bool looks_at(const struct recording *rec, size_t frame, struct vec3 eye, struct box button)
{
    if (!rec->yaw || !rec->pitch)
        return false;
    const double yaw = rec->yaw[frame] * M_PI / 180;
    const double pitch = rec->pitch[frame] * M_PI / 180;
    const struct vec3 sight = {cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), -sin(pitch)};
    struct hit hit;
    return trace_hull(&(struct volume){.bounds = button}, (struct hull){0, 0}, eye,
                      vec3_add(eye, vec3_scale(sight, reach_to_middle)), aim_margin, &hit);
}

struct button_reach button_reach(const struct track_zones *zones, enum zone_type end, size_t frame)
{
    const struct recording *rec = zones->frames->rec;
    struct vec3 eye = frame_position(rec, frame);
    eye.z += rec->state[frame] & STATE_DUCKED ? ducked_eye : standing_eye;
    struct button_reach nearest = {.beyond = INFINITY};
    for (size_t i = 0; i < zones->buttons.count; i++) {
        const struct zone *button = zones->buttons.items[i];
        const struct box box = button->bounds;
        const double distance = vec3_length(vec3_sub(vec3_between(box.min, box.max, 0.5), eye));
        const double beyond = lesser(distance - reach_to_middle,
                                     box_gap(box, (struct box){eye, eye}) - reach_to_brush);
        if (button->type == end && beyond < nearest.beyond)
            nearest =
                (struct button_reach){button, distance, beyond, looks_at(rec, frame, eye, box)};
    }
    return nearest;
}

static bool button_accounts_for(const struct track_zones *zones, enum zone_type end, size_t frame)
{
    return button_reach(zones, end, frame).beyond <=
           virtual_button_range(zones->frames->rec->category);
}

/* Whether the hull leaves the start zone, or enters the end zone, on the frame or next to it. A
 * file with no frames around the run may stop one step short of the zone. */
static bool zone_accounts_for(const struct track_zones *zones, enum zone_type end, size_t frame)
{
    const struct recording *rec = zones->frames->rec;
    const bool is_start = end == ZONE_START;
    const struct zone_group *group = group_at(zones, end);
    if (group->brushes->zone->shape == SHAPE_BUTTON)
        return false;
    const int64_t inwards = is_start ? -1 : 1;
    const int64_t outside = (int64_t)frame - 2 * inwards;
    if (outside < 0 || outside >= (int64_t)rec->count ||
        brush_touched(zones, group, (size_t)outside))
        return false;
    for (int64_t at = outside + inwards; at != outside + 5 * inwards; at += inwards) {
        if (at >= 0 && at < (int64_t)rec->count) {
            if (brush_touched(zones, group, (size_t)at))
                return true;
            continue;
        }
        struct crossing carried;
        return is_start ? carry_out(zones, group, &carried) : carry_in(zones, group, &carried);
    }
    return false;
}

static bool accounts_for(const struct track_zones *zones, enum zone_type end, size_t frame)
{
    return button_accounts_for(zones, end, frame) || zone_accounts_for(zones, end, frame);
}

static struct crossing counted_crossing(const struct track_zones *zones, enum zone_type end,
                                        size_t frame, double stored_fraction)
{
    const struct zone *button = button_reach(zones, end, frame).button;
    const struct zone *first = group_at(zones, end)->brushes->zone;
    const bool is_by_zone = !button || (!button_accounts_for(zones, end, frame) &&
                                        zone_accounts_for(zones, end, frame));
    const double fraction = isnan(stored_fraction) ? 0 : stored_fraction;
    const struct moment moment = {frame_tick(zones->frames->rec, frame), fraction};
    return (struct crossing){.frame = frame,
                             .by = is_by_zone ? BY_COUNT : BY_BUTTON,
                             .zone = is_by_zone ? first : button,
                             .fraction = fraction,
                             .official = moment,
                             .exact = moment,
                             .corner = {NAN, NAN, NAN}};
}

/* Returns false if the claim has no count of frames, or the file lacks its finish. */
static bool counted_run(const struct track_zones *zones, const struct claim *claim, struct run *out)
{
    const struct recording *rec = zones->frames->rec;
    const double seconds = counted_seconds(claim, rec, counting_rules(claim, rec));
    const int64_t count = (int64_t)rec->count;
    /* A file that holds nothing but the run begins with the start's frame, and ends with the
     * finish's. Otherwise a timer that only counts has its start on the frame after S. */
    const bool is_bare = claim->end_frame >= count;
    const int64_t end = is_bare ? count - 1 : claim->end_frame;
    const int64_t start = claim->start_frame + (!is_bare && claim->frames == FRAMES_COUNTED);
    if (!(seconds > 0) || start < 0 || start >= end ||
        (is_bare && (rec->truncated || claim->end_frame > count + 1)))
        return false;
    *out = (struct run){
        .start = counted_crossing(zones, ZONE_START, (size_t)start, claim->start_fraction),
        .end = counted_crossing(zones, ZONE_END, (size_t)end, claim->end_fraction),
        .time = seconds,
        .whole_ticks = llrint(seconds / rec->interval_seconds),
        .exact_time = seconds,
        .tick_time = seconds};
    const struct span during = {(size_t)start + 1, (size_t)end};
    const size_t stop_frame = first_touch(zones, &zones->stop, during);
    out->stop_frame = stop_frame < during.end ? stop_frame : 0;
    return true;
}

struct runs find_runs_with_buttons(const struct track_zones *zones, struct arena *arena)
{
    const struct recording *rec = zones->frames->rec;
    struct runs counted = {.unfinished = UNKNOWN};
    for (size_t i = 0; zones->buttons.count > 0 && i < rec->claims.count; i++) {
        struct run run;
        if (!counted_run(zones, &rec->claims.items[i], &run))
            continue;
        const bool is_pressed = (run.start.by == BY_BUTTON || run.end.by == BY_BUTTON) &&
                                accounts_for(zones, ZONE_START, run.start.frame) &&
                                accounts_for(zones, ZONE_END, run.end.frame);
        if (is_pressed || needs_button(zones))
            *LIST_ADD(arena, &counted) = run;
    }
    if (counted.count == 0 && !needs_button(zones))
        return find_runs(zones, arena);
    runs_index(&counted, arena);
    return counted;
}

bool is_in_reach(const struct matched_run *match, enum zone_type end)
{
    const struct crossing *crossing = run_crossing(match->run, end);
    return !is_counted(crossing) || accounts_for(match->zones, end, crossing->frame);
}
