#include "output/scene_view.h"

#include "match/zone_sets.h"
#include "output/crossing_step.h"
#include "output/inputs_view.h"
#include "output/movement_view.h"
#include "output/post.h"
#include "output/run_fields.h"
#include "output/run_words.h"
#include "stats/inputs.h"

#include <stdlib.h>

enum {
    SCENE_SCHEMA = 1,
    DECIMALS = 3,

    /* The frames that are kept on each side of a run that is one of many in its recording. */
    SESSION_MARGIN = 200,
};

static void emit_lines(struct emitter *e, const char *name, struct lines lines)
{
    emit_list(e, name, "name");
    for (size_t i = 0; i < lines.count; i++) {
        emit_object(e, NULL, true);
        emit_string(e, "name", lines.items[i].name);
        emit_string(e, "amount", lines.items[i].amount);
        emit_string(e, "text", lines.items[i].text);
        emit_end(e);
    }
    emit_end(e);
}

/* The result as a file or a post of its own, for a viewer that cannot ask the program again. */
static void emit_copies(struct emitter *e, const struct result *result)
{
    struct buffer text = {0};
    struct emitter csv;
    emit_start(&csv, FORMAT_CSV, &text);
    emit_result(&csv, result, false);
    emit_finish(&csv);
    emit_string(e, "csv", buffer_text(&text));
    text.size = 0;
    struct post post = {0};
    post_add(&post, result);
    write_post(&text, &post, NULL, FORMAT_MARKDOWN);
    post_free(&post);
    emit_string(e, "markdown", buffer_text(&text));
    buffer_free(&text);
}

static void emit_words(struct emitter *e, const struct result *result, struct arena *arena)
{
    emit_object(e, "words", true);
    emit_string(e, "reason", verdict_reason(result));
    emit_string(e, "course", result->map ? course_words(result, arena) : NULL);
    emit_string(e, "recording", result->format ? recording_words(result, arena) : NULL);
    emit_lines(e, "working", result->is_timed ? working_lines(result, arena) : (struct lines){0});
    emit_lines(e, "basis", basis_lines(result, arena));
    emit_copies(e, result);
    emit_end(e);
}

static void emit_corner(struct emitter *e, struct vec3 corner)
{
    for (size_t axis = 0; axis < 3; axis++)
        emit_real(e, NULL, vec3_axis(corner, axis), DECIMALS);
}

static void emit_face(void *emitter, const struct vec3 *corners, size_t count)
{
    emit_list(emitter, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        emit_corner(emitter, corners[i]);
    emit_end(emitter);
}

static void emit_zone_group(struct emitter *e, const struct zone_group *group)
{
    if (group->count == 0)
        return;
    emit_object(e, NULL, true);
    emit_string(e, "type", zone_type_words()[group->type]);
    emit_integer(e, "number", group->number);
    emit_list(e, "faces", NULL);
    for (size_t i = 0; i < group->count; i++)
        volume_faces(&group->brushes[i].volume, emit_face, e);
    emit_end(e);
    emit_end(e);
}

static void emit_track_zones(struct emitter *e, const struct track_zones *zones)
{
    emit_list(e, "zones", "type");
    if (zones) {
        emit_zone_group(e, &zones->start);
        for (size_t i = 0; i < zones->waypoints.count; i++)
            emit_zone_group(e, &zones->waypoints.items[i]);
        emit_zone_group(e, &zones->end);
        emit_zone_group(e, &zones->stop);
    }
    emit_end(e);
}

/* The rays run from the hull's corners on the frame outside the zone, towards the frame inside. */
static void emit_rays(struct emitter *e, const struct track_zones *zones,
                      const struct crossing *crossing, bool is_start)
{
    if (isnan(crossing->corner.x) || crossing->is_carried)
        return;
    const struct crossing_step step = crossing_step_of(zones, crossing, is_start);
    emit_object(e, NULL, true);
    emit_string(e, "crossing", is_start ? "start" : "end");
    emit_integer(e, "frame", (int64_t)step.outer_frame);
    emit_point(e, "step", vec3_sub(step.inner, step.outer));
    emit_list(e, "corners", NULL);
    for (size_t i = 0; i < HULL_CORNERS; i++)
        emit_point(e, NULL, vec3_add(step.outer, hull_corner(step.hull, i)));
    emit_end(e);
    emit_point(e, "shortest", step.ray_start);
    emit_point(e, "hit", step.ray_end);
    emit_end(e);
}

static void emit_histograms(struct emitter *e, const struct run_inputs *inputs)
{

    emit_list(e, "histograms", "name");
    for (size_t kind = 0; inputs && inputs->has_figures && kind < OFFSET_KIND_COUNT; kind++) {
        int64_t counts[2 * MAX_OFFSET + 1] = {0};
        for (size_t i = 0; i < inputs->offsets[kind].count; i++)
            counts[inputs->offsets[kind].items[i].value + MAX_OFFSET]++;
        emit_object(e, NULL, true);
        emit_string(e, "name", offset_field_name(kind));
        emit_integer(e, "first", -MAX_OFFSET);
        emit_list(e, "counts", NULL);
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            emit_integer(e, NULL, counts[i]);
        emit_end(e);
        emit_end(e);
    }
    emit_end(e);
}

/* What the columns are made from. */
struct playback {
    const struct run_context *run;
    const struct recording *rec;
    const struct movement_steps *steps;
    struct span span;
    struct hull_size hull;
};

/* From the run's first frame, as a finding's time is; with no run, from the recording's. */
static double time_at(const struct playback *playback, size_t frame)
{
    const struct recording *rec = playback->rec;
    const struct matched_run *match = &playback->run->match;
    const size_t zero = has_span(match) ? match->span.first : 0;
    return (double)(frame_tick(rec, frame) - frame_tick(rec, zero)) * rec->interval_seconds;
}

static double frame_speed(const struct playback *playback, size_t frame)
{
    const bool has_none = frame == 0 || class_at(playback->steps, frame) == STEP_TELEPORT ||
                          is_set(playback->run->match.frames->teleports, frame);
    return has_none ? NAN : step_speed(playback->rec, frame);
}

static double hull_at(const struct playback *playback, size_t frame)
{
    const struct track_zones *zones = playback->run->match.zones;
    if (zones)
        return frame_hull(zones, frame).height;
    return playback->rec->state[frame] & STATE_DUCKED ? playback->hull.ducked
                                                      : playback->hull.standing;
}

static double buttons_at(const struct playback *playback, size_t frame)
{
    return playback->rec->buttons[frame];
}

static double class_number_at(const struct playback *playback, size_t frame)
{
    return frame > 0 ? (double)class_at(playback->steps, frame) : NAN;
}

static double step_residual(const struct playback *playback, size_t frame)
{
    return residual_at(playback->steps, frame);
}

static void emit_derived(struct emitter *e, const char *name, const struct playback *playback,
                         double (*value_at)(const struct playback *, size_t), int32_t decimals)
{
    emit_list(e, name, NULL);
    for (size_t i = playback->span.first; value_at && i < playback->span.end; i++)
        emit_real(e, NULL, value_at(playback, i), decimals);
    emit_end(e);
}

static void emit_recorded(struct emitter *e, const char *name, const float *column,
                          struct span span)
{
    emit_list(e, name, NULL);
    for (size_t i = span.first; column && i < span.end; i++)
        emit_real(e, NULL, column[i], DECIMALS);
    emit_end(e);
}

static struct span frames_to_show(const struct matched_run *match)
{
    const size_t count = match->rec->count;
    if (!match->rec->is_session || !has_span(match))
        return (struct span){0, count};
    return (struct span){
        match->span.first > SESSION_MARGIN ? match->span.first - SESSION_MARGIN : 0,
        count - match->span.end > SESSION_MARGIN ? match->span.end + SESSION_MARGIN : count};
}

static void emit_frames(struct emitter *e, const struct run_context *run,
                        const struct movement_steps *steps)
{
    emit_object(e, "frames", steps != NULL);
    if (steps) {
        const struct recording *rec = run->match.rec;
        const uint8_t game = run->result->settings[SETTING_GAME].value;
        const struct playback playback = {run, rec, steps, frames_to_show(&run->match),
                                          game_info(game == SETTING_UNSET ? GAME_CSS : game)->hull};
        emit_integer(e, "first", (int64_t)playback.span.first);
        emit_count(e, "run_first",
                   has_span(&run->match) ? (int64_t)run->match.span.first : UNKNOWN);
        emit_count(e, "run_last",
                   has_span(&run->match) ? (int64_t)run->match.span.end - 1 : UNKNOWN);
        emit_real(e, "hull_width", rec->hull_width > 0 ? rec->hull_width : playback.hull.width,
                  DECIMALS);
        emit_list(e, "classes", NULL);
        for (enum step_class class = 0; class < STEP_CLASS_COUNT; class ++)
            emit_string(e, NULL, step_class_word(class));
        emit_end(e);
        emit_derived(e, "time", &playback, time_at, 6);
        emit_recorded(e, "x", rec->x, playback.span);
        emit_recorded(e, "y", rec->y, playback.span);
        emit_recorded(e, "z", rec->z, playback.span);
        emit_recorded(e, "pitch", rec->pitch, playback.span);
        emit_recorded(e, "yaw", rec->yaw, playback.span);
        emit_derived(e, "buttons", &playback, rec->buttons ? buttons_at : NULL, 0);
        emit_derived(e, "hull_height", &playback, hull_at, DECIMALS);
        emit_derived(e, "speed", &playback, frame_speed, 1);
        emit_derived(e, "step_class", &playback, class_number_at, 0);
        emit_derived(e, "step_residual", &playback, step_residual, RESIDUAL_DECIMALS);
    }
    emit_end(e);
}

void emit_scene(struct emitter *e, const struct run_context *run,
                const struct movement_steps *steps)
{
    const struct matched_run *match = &run->match;
    emit_record(e, "scene", SCENE_SCHEMA);
    emit_words(e, run->result, run->scratch);
    /* Published zones that do not fit give no time, but show where they would have been. */
    const struct matched_run *nearest = match->trials ? match->trials->nearest : NULL;
    emit_track_zones(e, !match->zones && nearest ? nearest->zones : match->zones);
    emit_list(e, "rays", "crossing");
    if (match->zones && is_timed(match)) {
        emit_rays(e, match->zones, &match->run->start, true);
        emit_rays(e, match->zones, &match->run->end, false);
    }
    emit_end(e);
    emit_histograms(e, run->inputs);
    emit_frames(e, run, steps);
    emit_end(e);
}

static void emit_brush(struct emitter *e, const struct solids *solids, const struct brush *brush)
{
    struct plane *planes = memory_new(brush->plane_count, sizeof *planes);
    for (size_t i = 0; i < brush->plane_count; i++) {
        const struct planef *plane = &solids->planes.items[brush->first_plane + i];
        planes[i] = (struct plane){vec3_of(plane->normal), plane->distance};
    }
    const struct volume volume = {
        .bounds = {vec3_of(brush->bounds.min), vec3_of(brush->bounds.max)},
        .planes = planes,
        .plane_count = brush->plane_count};
    volume_faces(&volume, emit_face, e);
    free(planes);
}

void emit_solids(struct emitter *e, const struct world *world)
{
    const struct solids *solids = &world->solids;
    emit_record(e, "solids", SCENE_SCHEMA);
    emit_string(e, "file", world->file);
    emit_list(e, "faces", NULL);
    for (size_t i = 0; i < solids->brushes.count; i++)
        emit_brush(e, solids, &solids->brushes.items[i]);
    for (size_t i = 0; i < solids->patches.count * PATCH_TRIANGLES; i++) {
        const struct triangle triangle =
            patch_triangle(&solids->patches.items[i / PATCH_TRIANGLES], i % PATCH_TRIANGLES);
        const struct vec3 corners[] = {vec3_of(triangle.corners[0]), vec3_of(triangle.corners[1]),
                                       vec3_of(triangle.corners[2])};
        emit_face(e, corners, COUNT_OF(corners));
    }
    emit_end(e);
    emit_end(e);
}
