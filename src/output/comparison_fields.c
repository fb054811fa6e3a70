#include "output/comparison_view.h"
#include "output/run_fields.h"

enum { COMPARISON_SCHEMA = 1 };

static void emit_run(struct emitter *e, const char *name, const char *role,
                     const struct compared_run *run)
{
    const struct result *result = run->result;
    emit_object(e, name, true);
    emit_string(e, "role", role);
    emit_string(e, "file", result->file);
    emit_count(e, "run", result->number);
    emit_string(e, "format", result->format);
    emit_count(e, "style", result->style);
    emit_player(e, "player", &result->player);
    emit_exact(e, "tick_interval", result->interval_seconds);
    emit_string(e, "timed_by", bounds_word(run->bounds));
    emit_string(e, "rules", result->is_timed ? result->rules->name : NULL);
    emit_seconds(e, "time", run->time);
    emit_seconds(e, "uncertainty", result->is_timed ? result->run.uncertainty : NAN);
    emit_integer(e, "start_frame", (int64_t)run->first_frame);
    emit_integer(e, "end_frame", (int64_t)(run->first_frame + run->step_count - 1));
    emit_end(e);
}

static void emit_gap_point(struct emitter *e, const char *name, const struct gap_point *point)
{
    emit_object(e, name, true);
    emit_seconds(e, "time", point->time);
    emit_integer(e, "frame", (int64_t)point->frame);
    emit_point(e, "position", point->position);
    emit_seconds(e, "gap", point->gap);
    emit_real(e, "distance", point->distance, 2);
    emit_integer(e, "b_frame", (int64_t)point->b_frame);
    emit_end(e);
}

static void emit_stretch(struct emitter *e, const char *name, const struct stretch_figures *figures)
{
    emit_object(e, name, true);
    emit_real(e, "speed", figures->speed, 2);
    emit_real(e, "gain", figures->strafing.gain, 4);
    emit_real(e, "sync", figures->strafing.sync, 4);
    emit_count(e, "strafes", figures->strafing.strafes);
    emit_real(e, "distance", figures->distance, 2);
    emit_end(e);
}

static void emit_side_by_side(struct emitter *e, const struct side_by_side *figures)
{
    emit_stretch(e, "a", &figures->a);
    emit_stretch(e, "b", &figures->b);
}

static void emit_segments(struct emitter *e, const char *name, const struct gap_segments *segments)
{
    emit_list(e, name, "change");
    for (size_t i = 0; i < segments->count; i++) {
        emit_object(e, NULL, true);
        emit_seconds(e, "change", segment_change(segments->items[i]));
        emit_gap_point(e, "from", segments->items[i].from);
        emit_gap_point(e, "to", segments->items[i].to);
        emit_side_by_side(e, &segments->items[i].figures);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_split_gaps(struct emitter *e, const struct comparison *comparison)
{
    emit_list(e, "splits", "gap");
    for (size_t i = 0; i < comparison->splits.count; i++) {
        const struct split_gap *split = &comparison->splits.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "type", zone_type_words()[split->type]);
        emit_count(e, "number", split->number);
        emit_string(e, "name", split->name);
        emit_seconds(e, "a_time", split->a_time);
        emit_seconds(e, "b_time", split->b_time);
        emit_seconds(e, "gap", split->gap);
        emit_seconds(e, "change", split->change);
        emit_side_by_side(e, &split->figures);
        emit_end(e);
    }
    emit_end(e);
}

void emit_comparison(struct emitter *e, const struct comparison *comparison)
{
    const struct result *a = comparison->a->result;
    const struct result *b = comparison->b->result;
    emit_record(e, "comparison", COMPARISON_SCHEMA);
    emit_string(e, "map", a->map ? a->map : b->map);
    emit_count(e, "track", a->track != UNKNOWN ? a->track : b->track);
    emit_count(e, "stage", a->stage);
    emit_run(e, "a", "challenger", comparison->a);
    emit_run(e, "b", "record", comparison->b);
    emit_string(e, "sign", GAP_SIGN_WORDS);
    emit_seconds(e, "gap", comparison->gap);
    emit_seconds(e, "exact_gap", comparison->exact_gap);
    emit_split_gaps(e, comparison);
    emit_segments(e, "gains", &comparison->gains);
    emit_segments(e, "losses", &comparison->losses);
    emit_remarks(e, "assumptions", &comparison->assumptions);
    if (e->format != FORMAT_CSV) { /* hundreds of numbers would be no use in one cell */
        emit_list(e, "route", NULL);
        for (size_t i = 0; i < comparison->points.count; i++)
            emit_gap_point(e, NULL, &comparison->points.items[i]);
        emit_end(e);
    }
    emit_bool(e, "same_run", comparison->likeness != RUNS_DIFFER);
    emit_object(e, "whole_run", true);
    emit_side_by_side(e, &comparison->figures);
    emit_end(e);
    emit_end(e);
}
