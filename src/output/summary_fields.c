#include "output/summary_view.h"

#include "output/run_fields.h"

enum { SUMMARY_SCHEMA = 1 };

static void emit_causes(struct emitter *e, const char *name, const struct causes *causes)
{
    emit_list(e, name, "code");
    for (size_t i = 0; i < causes->count; i++) {
        const struct cause *cause = &causes->items[i];
        emit_object(e, NULL, true);
        emit_string(e, "code", cause->code);
        if (cause->message)
            emit_string(e, "message", cause->message);
        emit_integer(e, "runs", (int64_t)cause->runs);
        emit_string(e, "example", cause->example);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_minorities(struct emitter *e, const struct summary *summary)
{
    emit_list(e, "minority_settings", "file");
    for (size_t i = 0; i < summary->minorities.count; i++) {
        const struct minority *minority = &summary->minorities.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "file", minority->file);
        emit_string(e, "setting", setting_name(minority->setting));
        emit_string(e, "value", setting_word(minority->setting, minority->value));
        emit_string(e, "usual_value", setting_word(minority->setting, minority->usual_value));
        emit_integer(e, "usual_runs", (int64_t)minority->usual_runs);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_duplicates(struct emitter *e, const struct summary *summary)
{
    emit_list(e, "duplicates", "route_hash");
    for (size_t i = 0; i < summary->duplicates.count; i++) {
        const struct duplicate *duplicate = &summary->duplicates.items[i];
        emit_object(e, NULL, true);
        emit_route_hash(e, duplicate->runs->route_hash);
        emit_bool(e, "several_players", duplicate->has_several_players);
        emit_bool(e, "exact", duplicate->is_exact);
        emit_list(e, "runs", "file");
        for (size_t k = 0; k < duplicate->count; k++) {
            emit_object(e, NULL, true);
            emit_string(e, "file", duplicate->runs[k].file);
            emit_player(e, "player", &duplicate->runs[k].player);
            emit_end(e);
        }
        emit_end(e);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_unusual_timings(struct emitter *e, const struct summary *summary)
{
    emit_list(e, "unusual_timing", "file");
    for (size_t i = 0; i < summary->unusual_timings.count; i++) {
        const struct unusual_timing *unusual = &summary->unusual_timings.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "file", unusual->run->file);
        emit_count(e, "run", unusual->run->number);
        emit_player(e, "player", &unusual->run->player);
        emit_integer(e, "count", unusual->run->timing.count);
        emit_string(e, "figure", unusual->is_mean ? "mean" : "deviation");
        emit_real(e, "value", unusual->value, 4);
        emit_real(e, "usual_value", unusual->usual_value, 4);
        emit_integer(e, "other_runs", (int64_t)unusual->other_runs);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_records(struct emitter *e, const struct summary *summary)
{
    emit_object(e, "records", summary->leaderboard != NULL);
    emit_integer(e, "rows",
                 summary->leaderboard ? (int64_t)summary->leaderboard->records.rows.count : 0);
    emit_integer(e, "matched", (int64_t)summary->records_matched);
    emit_list(e, "first_places_without_replay", "map");
    for (size_t i = 0; i < summary->unreplayed_firsts.count; i++) {
        const struct record *record = summary->unreplayed_firsts.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "map", record->map);
        emit_count(e, "track", record->track);
        emit_count(e, "style", record->style);
        emit_player(e, "player", &record->player);
        emit_seconds(e, "time", record->time);
        emit_string(e, "file", record->file);
        emit_count(e, "stage", record->stage > 0 ? record->stage : UNKNOWN);
        emit_string(e, "mode", record->category.mode);
        emit_string(e, "time_type", time_type_word(record->category.time_type));
        emit_end(e);
    }
    emit_end(e);
    emit_list(e, "replays_without_record", NULL);
    for (size_t i = 0; i < summary->unrecorded_files.count; i++)
        emit_string(e, NULL, summary->unrecorded_files.items[i]);
    emit_end(e);
    emit_end(e);
}

void emit_summary(struct emitter *e, const struct summary *summary)
{
    emit_record(e, "summary", SUMMARY_SCHEMA);
    emit_integer(e, "files", (int64_t)summary->files);
    emit_integer(e, "skipped", (int64_t)summary->skipped);
    emit_integer(e, "results", (int64_t)summary->results);
    emit_integer(e, "timed", (int64_t)summary->timed);
    emit_object(e, "verdicts", summary->stages.verify);
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        emit_integer(e, verdict_words()[i], (int64_t)summary->verdicts[i]);
    emit_end(e);
    emit_causes(e, "causes", &summary->causes);
    emit_causes(e, "shared_causes", &summary->shared);
    emit_minorities(e, summary);
    emit_duplicates(e, summary);
    emit_records(e, summary);
    emit_unusual_timings(e, summary);
    emit_end(e);
}
