#include "output/ranking_view.h"
#include "output/run_fields.h"

enum { RANK_SCHEMA = 1 };

static void emit_standing(struct emitter *e, const struct measure *measure,
                          const struct board *board, const struct standing *row)
{
    emit_record(e, "rank", RANK_SCHEMA);
    emit_string(e, "map", board->name.map);
    emit_count(e, "track", board->name.map ? board->name.track : UNKNOWN);
    emit_count(e, "stage", board->name.stage);
    emit_count(e, "style", board->name.map ? board->name.style : UNKNOWN);
    emit_string(e, "style_name", board->style_name);
    emit_count(e, "rank", row->rank);
    emit_count(e, "old_rank", row->old_rank);
    emit_player(e, "player", &row->player);
    emit_seconds(e, "time", row->time);
    emit_seconds(e, "old_time", row->old_time);
    emit_seconds(e, "uncertainty", row->uncertainty);
    emit_string(e, "verdict", row->file ? verdict_words()[row->verdict] : NULL);
    emit_bool(e, "retimed", !isnan(row->time) && !isnan(row->exact_time));
    emit_string(e, "basis", basis_words()[row->basis]);
    emit_string(e, "reason", row->reason);
    emit_bool(e, "tied", row->is_tied);
    emit_bool(e, "tie_broken", row->tie_broken);
    emit_bool(e, "doubtful", row->is_doubtful);
    emit_string(e, "file", row->file);
    emit_count(e, "run", row->run);
    emit_seconds(e, "record_time", row->record ? row->record->time : NAN);
    emit_seconds(e, "claimed_time", row->claimed_time);
    emit_seconds(e, "rebuilt_time", row->rebuilt_time);
    emit_seconds(e, "exact_time", row->exact_time);
    emit_string(e, "by", measure->is_exact ? "exact" : "time");
    emit_string(e, "start_rule",
                measure->is_exact ? setting_word(SETTING_START, measure->start) : NULL);
    emit_bool(e, "new_zones", measure->new_zones != NULL);
    emit_string(e, "mode", board->name.category.mode);
    emit_string(e, "time_type", time_type_word(board->name.category.time_type));
    emit_bool(e, "mixed_board", board->mixture.moved > 0);
    emit_end(e);
}

void emit_board(struct emitter *e, const struct ranking *ranking, const struct board *board)
{
    for (size_t i = 0; i < board->count; i++)
        if (is_listed(ranking, &board->rows[i]))
            emit_standing(e, &ranking->measure, board, &board->rows[i]);
}
