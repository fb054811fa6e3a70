#include "config.h"

#include "output/run_fields.h"

#include "base/number.h"
#include "output/inputs_view.h"
#include "output/movement_view.h"
#include "output/statistics_view.h"
#include "verify/checklist.h"

#include <stdio.h>

enum { RUN_SCHEMA = 1 };

void emit_player(struct emitter *e, const char *name, const struct player *player)
{
    emit_object(e, name, true);
    emit_string(e, "name", player->name);
    emit_string(e, "steam_id",
                player->steam_id != 0 ? whole((int64_t)player->steam_id).text : NULL);
    emit_end(e);
}

void emit_runner(struct emitter *e, const struct player *player)
{
    emit_player(e, "player", player);
    emit_count(e, "entity", player->entity > 0 ? player->entity : UNKNOWN);
}

void emit_error(struct emitter *e, enum error_code code, const char *message)
{
    emit_object(e, "error", code != ERROR_NONE);
    emit_string(e, "code", error_code_name(code));
    emit_string(e, "message", message);
    emit_end(e);
}

void emit_route_hash(struct emitter *e, uint64_t hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016llx", (unsigned long long)hash);
    emit_string(e, "route_hash", hash != 0 ? text : NULL);
}

static void emit_header(struct emitter *e, const struct result *result)
{
    emit_string(e, "file", result->file);
    emit_count(e, "run", result->number);
    emit_string(e, "format", result->format);
    emit_count(e, "format_version", result->format_version);
    emit_string(e, "map", result->map);
    emit_count(e, "track", result->track);
    emit_count(e, "stage", result->stage);
    emit_count(e, "style", result->style);
    emit_string(e, "style_name", result->style_name);
    emit_runner(e, &result->player);
    emit_exact(e, "tick_interval", result->interval_seconds);
    emit_count(e, "frames", result->frames);
    emit_seconds(e, "claimed_time", result->claimed_time);
}

static void emit_settings(struct emitter *e, const struct result *result)
{
    emit_string(e, "rules", result->rules ? result->rules->name : NULL);
    emit_string(e, "zones", result->zones);
    emit_object(e, "settings", result->settings[0].value != SETTING_UNSET);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        emit_object(e, setting_name(setting), true);
        emit_string(e, "value", setting_word(setting, result->settings[setting].value));
        emit_string(e, "source", source_words()[result->settings[setting].source]);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_crossing(struct emitter *e, const char *name, const struct crossing *crossing,
                          bool present)
{
    emit_object(e, name, present);
    emit_integer(e, "frame", (int64_t)crossing->frame);
    emit_string(e, "by", crossing_kind_name(crossing->by));
    emit_seconds(e, "fraction", crossing->fraction);
    emit_point(e, "corner", crossing->corner);
    emit_seconds(e, "corner_distance", crossing->corner_distance);
    emit_seconds(e, "corner_seconds", crossing->corner_seconds);
    emit_end(e);
}

static void emit_splits(struct emitter *e, const char *name, const struct split_time *splits,
                        size_t count)
{
    emit_list(e, name, "time");
    for (size_t i = 0; i < count; i++) {
        emit_object(e, NULL, true);
        emit_string(e, "type", zone_type_words()[splits[i].type]);
        emit_integer(e, "number", splits[i].number);
        emit_string(e, "name", splits[i].name);
        emit_count(e, "frame", splits[i].frame);
        emit_seconds(e, "time", splits[i].time);
        emit_seconds(e, "exact_time", splits[i].exact_time);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_timing(struct emitter *e, const struct result *result)
{
    const struct run *run = &result->run;
    const bool is_timed = result->is_timed;
    emit_seconds(e, "time", is_timed ? run->time : NAN);
    emit_seconds(e, "exact_time", is_timed ? run->exact_time : NAN);
    emit_seconds(e, "tick_time", is_timed ? run->tick_time : NAN);
    emit_seconds(e, "uncertainty", is_timed ? run->uncertainty : NAN);
    emit_count(e, "cut_ticks", is_timed ? result->cut_ticks : UNKNOWN);
    emit_crossing(e, "start", &run->start, is_timed);
    emit_crossing(e, "end", &run->end, is_timed);
    emit_splits(e, "splits", result->splits.items, result->splits.count);
    emit_route_hash(e, result->route_hash);
}

void emit_remarks(struct emitter *e, const char *name, const struct remarks *remarks)
{
    emit_list(e, name, "code");
    for (size_t i = 0; i < remarks->count; i++) {
        emit_object(e, NULL, true);
        emit_string(e, "code", remarks->items[i].code);
        emit_string(e, "message", remarks->items[i].message);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_findings(struct emitter *e, const struct result *result)
{
    emit_list(e, "findings", "code");
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "code", finding_words()[finding->code]);
        emit_string(e, "severity", severity_words()[finding->severity]);
        emit_count(e, "frame", finding->frame);
        emit_seconds(e, "time", finding->time);
        emit_point(e, "position", finding->position);
        emit_integer(e, "count", (int64_t)finding->count);
        emit_string(e, "message", finding->message);
        emit_bool(e, "accepted", finding->is_accepted);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_float(struct emitter *e, const char *name, float value, uint32_t is_present)
{
    double as_written = NAN;
    if (is_present)
        parse_real(shortest_float(value).text, &as_written);
    emit_exact(e, name, as_written);
}

void emit_frame_members(struct emitter *e, size_t index, const struct frame *frame,
                        uint32_t columns)
{
    emit_integer(e, "frame", (int64_t)index);
    emit_integer(e, "tick", frame->tick);
    emit_float(e, "x", frame->x, true);
    emit_float(e, "y", frame->y, true);
    emit_float(e, "z", frame->z, true);
    emit_float(e, "pitch", frame->pitch, columns & COLUMN_PITCH);
    emit_float(e, "yaw", frame->yaw, columns & COLUMN_YAW);
    emit_count(e, "buttons", columns & COLUMN_BUTTONS ? (int64_t)frame->buttons : UNKNOWN);
    emit_integer(e, "flags", frame->flags);
    emit_count(e, "movetype", columns & COLUMN_MOVETYPE ? frame->movetype : UNKNOWN);
    emit_float(e, "forwardmove", frame->forwardmove, columns & COLUMN_MOVES);
    emit_float(e, "sidemove", frame->sidemove, columns & COLUMN_MOVES);
    emit_float(e, "hull_height", frame->hull_height, columns & COLUMN_HULL);
    emit_bool(e, "teleport", frame->teleport);
}

static void emit_evidence(struct emitter *e, const struct result *result)
{
    const struct evidence none = {0};
    const struct evidence *evidence = result->evidence ? result->evidence : &none;
    emit_object(e, "evidence", result->evidence != NULL);
    emit_string(e, "sha256", evidence->file_sha256.hex);
    emit_string(e, "zones_fingerprint",
                evidence->zones_fingerprint.hex[0] ? evidence->zones_fingerprint.hex : NULL);
    emit_string(e, "rules", result->rules ? result->rules->name : NULL);
    emit_string(e, "version", PACKAGE_VERSION);
    emit_list(e, "frames", "frame");
    for (size_t i = 0; i < evidence->frames.count; i++) {
        emit_object(e, NULL, true);
        emit_frame_members(e, evidence->frames.items[i].index, &evidence->frames.items[i].frame,
                           evidence->columns);
        emit_end(e);
    }
    emit_end(e);
    emit_end(e);
}

static void emit_verification(struct emitter *e, const struct result *result)
{
    emit_remarks(e, "skipped", &result->skipped);
    emit_object(e, "physics", result->flight.frames != UNKNOWN);
    emit_count(e, "frames", result->flight.frames);
    emit_real(e, "share", result->flight.share, 4);
    emit_real(e, "gravity", result->flight.gravity, 1);
    emit_real(e, "expected_gravity", result->flight.expected_gravity, 1);
    emit_end(e);
    emit_object(e, "record", result->record != NULL);
    emit_seconds(e, "time", result->record ? result->record->time : NAN);
    emit_count(e, "date",
               result->record && result->record->date > 0 ? result->record->date : UNKNOWN);
    emit_string(e, "player", result->record ? result->record->player.name : NULL);
    emit_end(e);
}

static void emit_description(struct emitter *e, const struct result *result)
{
    emit_seconds(e, "length", result->length_seconds);
    emit_splits(e, "claimed_splits", result->claimed_splits.items, result->claimed_splits.count);
    emit_list(e, "facts", "name");
    for (size_t i = 0; i < result->facts.count; i++) {
        emit_object(e, NULL, true);
        emit_string(e, "name", result->facts.items[i].name);
        emit_string(e, "value", result->facts.items[i].value);
        emit_end(e);
    }
    emit_end(e);
    emit_remarks(e, "skipped", &result->skipped);
}

static void emit_checks(struct emitter *e, const struct result *result)
{
    emit_list(e, "checks", "outcome");
    for (size_t kind = 0; result->checks && kind < CHECK_KIND_COUNT; kind++) {
        emit_object(e, NULL, true);
        emit_string(e, "name", check_words()[kind]);
        emit_string(e, "outcome", check_outcome_words()[result->checks[kind].outcome]);
        emit_string(e, "detail", result->checks[kind].detail);
        emit_end(e);
    }
    emit_end(e);
    emit_object(e, "placing", result->placing.place != UNKNOWN);
    emit_count(e, "place", result->placing.place);
    emit_count(e, "of", result->placing.of);
    emit_seconds(e, "best_time", result->placing.best ? result->placing.best->time : NAN);
    emit_end(e);
}

void emit_result(struct emitter *e, const struct result *result, bool with_evidence)
{
    emit_record(e, "run", RUN_SCHEMA);
    emit_header(e, result);
    if (result->stages.contents) {
        emit_description(e, result);
    } else {
        emit_settings(e, result);
        emit_timing(e, result);
    }
    emit_remarks(e, "assumptions", &result->assumptions);
    emit_error(e, result->error, result->error_message);
    if (result->stages.verify)
        emit_string(e, "verdict", verdict_words()[result->verdict]);
    emit_findings(e, result);
    if (result->stages.verify)
        emit_verification(e, result);
    if (result->stages.statistics)
        emit_statistics(e, result);
    if (with_evidence)
        emit_evidence(e, result);
    /* Released CSV columns keep their places, so newer fields follow all of them. */
    if (result->stages.verify)
        emit_movement(e, result->movement);
    emit_string(e, "mode", result->category.mode);
    emit_string(e, "time_type", time_type_word(result->category.time_type));
    if (result->stages.statistics)
        emit_inputs(e, result->inputs);
    if (result->stages.verify)
        emit_checks(e, result);
    emit_end(e);
}
