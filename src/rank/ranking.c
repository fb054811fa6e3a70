#include "rank/ranking.h"

#include "base/text.h"
#include "match/agreement.h"

#include <stdlib.h>

const char *const *basis_words(void)
{
    static const char *const words[] = {"retimed", "no-replay", "not-retimed", "slower",
                                        "lost",    "rejected",  "unreadable",  NULL};
    return words;
}

void ranking_start(struct ranking *ranking, const struct measure *measure,
                   const struct leaderboard *leaderboard)
{
    *ranking = (struct ranking){
        .measure = *measure, .leaderboard = leaderboard, .board_keys.any_case = true};
    if (leaderboard)
        ranking->record_has_run =
            arena_new(&ranking->arena, leaderboard->records.rows.count, sizeof(bool));
}

double stored_precision(const struct standing *row)
{
    const double time = row->record ? row->record->time : row->claimed_time;
    /* Timers store times as 32-bit floats, which have 24 significant bits. */
    const double half_float_step = time > 0 ? ldexp(1, ilogb(time) - 24) : 0;
    return half_float_step + greater(row->record ? row->record->last_digit : 0, 1e-6);
}

bool differs_from_old(const struct standing *row)
{
    return fabs(row->time - row->old_time) >
           time_precision(row->old_time, 0) + (row->record ? row->record->last_digit : 0);
}

static uint32_t find_board(struct ranking *ranking, struct board wanted)
{
    const bool has_map = wanted.map != NULL;
    wanted.track = has_map && wanted.track > 0 ? wanted.track : 0;
    wanted.style = has_map && wanted.style > 0 ? wanted.style : 0;
    wanted.stage = has_map && wanted.stage > 0 ? wanted.stage : UNKNOWN;
    struct buffer key = {0};
    buffer_format(&key, "%d/", (int)wanted.stage);
    if (has_map)
        add_board_key(&key, wanted.map, wanted.track, wanted.style);
    size_t number = 0;
    if (lookup_add(&ranking->board_keys, buffer_text(&key), &number)) {
        wanted.map = has_map ? arena_string(&ranking->arena, map_short_name(wanted.map)) : NULL;
        wanted.style_name = has_map ? arena_string(&ranking->arena, wanted.style_name) : NULL;
        *LIST_ADD(NULL, &ranking->boards) = wanted;
    }
    buffer_free(&key);
    return (uint32_t)number;
}

/* An error about the stated time does not affect the rebuilt time. Any other error means that the
 * frames themselves cannot be trusted. */
static bool spoils_frames(const struct finding *finding)
{
    return finding->severity == SEVERITY_ERROR && !disputes_stated_time(finding->code);
}

static bool has_accepted_time(const struct result *result)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].is_accepted &&
            disputes_stated_time(result->findings.items[i].code))
            return result->verdict != VERDICT_MISMATCH;
    return false;
}

static const char *why_rejected(const struct result *result)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (spoils_frames(&result->findings.items[i]))
            return result->findings.items[i].message;
    return NULL;
}

static const char *why_untimed(const struct result *result)
{
    return result->error != ERROR_NONE ? error_words(result) : "it has no time";
}

/* Sets the basis, and returns the reason for it. */
static const char *choose_basis(struct standing *row, const struct result *result,
                                const struct measurement *measurement)
{
    row->basis = BASIS_REJECTED;
    if (result->verdict == VERDICT_UNREADABLE) {
        row->basis = BASIS_UNREADABLE;
        return why_untimed(result);
    }
    if (why_rejected(result))
        return why_rejected(result);
    if (!result->map)
        return result->is_timed ? "it names no map" : why_untimed(result);
    const bool is_moved = measurement->has_new_zones && measurement->time != row->rebuilt_time;
    if (has_accepted_time(result) && !is_moved && !isnan(row->old_time)) {
        row->basis = BASIS_NOT_RETIMED;
        return "the profile accepts its stated time";
    }
    if (!isnan(measurement->time)) {
        row->basis = BASIS_RETIMED;
        return NULL;
    }
    if (result->is_timed) {
        row->basis = BASIS_LOST;
        return measurement->failure;
    }
    /* The run could not be timed, so it keeps its old time. The exception is a run that never
     * reaches the end zone and is not in the database: only its own header says that it finished.
     */
    if (result->verdict != VERDICT_MISMATCH && !isnan(row->old_time) &&
        (row->record || result->error != ERROR_NO_RUN))
        row->basis = BASIS_NOT_RETIMED;
    return why_untimed(result);
}

static void keep_old_time(struct standing *row)
{
    row->time = row->old_time;
    row->uncertainty = stored_precision(row);
}

static void identify_player(struct ranking *ranking, struct standing *row,
                            const struct result *result)
{
    const struct player listed = result->record ? result->record->player : (struct player){0};
    row->player.steam_id = result->player.steam_id != 0 ? result->player.steam_id : listed.steam_id;
    row->player.name =
        result->player.name ? arena_string(&ranking->arena, result->player.name) : listed.name;
}

void ranking_add(struct ranking *ranking, const struct result *result,
                 const struct measurement *measurement, bool is_shown)
{
    const struct record *record = result_stands_for_record(result) ? result->record : NULL;
    struct standing row = {
        .file = arena_string(&ranking->arena, result->file),
        .record = record,
        .time = NAN,
        .uncertainty = NAN,
        .old_time = to_microseconds(record ? record->time : result->claimed_time),
        .claimed_time = to_microseconds(result->claimed_time),
        .rebuilt_time = result->is_timed ? to_microseconds(result->run.time) : NAN,
        .exact_time = measurement->exact_time,
        .board = find_board(ranking, (struct board){.map = result->map,
                                                    .style_name = result->style_name,
                                                    .track = result->track,
                                                    .stage = result->stage,
                                                    .style = result->style}),
        .run = result->number,
        .verdict = result->verdict,
        .is_shown = is_shown,
    };
    identify_player(ranking, &row, result);
    row.reason = arena_string(&ranking->arena, choose_basis(&row, result, measurement));
    if (row.basis == BASIS_RETIMED) {
        row.time = ranking->measure.is_exact ? measurement->exact_time : measurement->time;
        row.uncertainty = measurement->uncertainty;
    } else if (row.basis == BASIS_NOT_RETIMED) {
        keep_old_time(&row);
    }
    if (row.basis == BASIS_UNREADABLE || !result->map)
        row.old_time = NAN;
    if (record)
        ranking->record_has_run[record - ranking->leaderboard->records.rows.items] = true;
    *LIST_ADD(NULL, &ranking->rows) = row;
}

static void add_record(struct ranking *ranking, const struct record *record,
                       const struct filter *where)
{
    struct standing *row = LIST_ADD(NULL, &ranking->rows);
    *row = (struct standing){
        .record = record,
        .player = record->player,
        .old_time = to_microseconds(record->time),
        .claimed_time = NAN,
        .rebuilt_time = NAN,
        .exact_time = NAN,
        .board = find_board(
            ranking,
            (struct board){.map = record->map, .track = record->track, .style = record->style}),
        .run = UNKNOWN,
        .basis = BASIS_NO_REPLAY,
        .is_shown = filter_keeps_record(where, record),
    };
    keep_old_time(row);
}

static int compare_boards(const void *left, const void *right)
{
    const struct board *a = left;
    const struct board *b = right;
    if (!a->map || !b->map)
        return COMPARE(!a->map, !b->map);
    if (!equal_nocase(a->map, b->map))
        return compare_nocase(a->map, b->map);
    if (a->track != b->track)
        return COMPARE(a->track, b->track);
    return a->stage != b->stage ? COMPARE(a->stage, b->stage) : COMPARE(a->style, b->style);
}

static int compare_board_numbers(const void *left, const void *right)
{
    return COMPARE(((const struct standing *)left)->board, ((const struct standing *)right)->board);
}

static void finish_board(struct board *board, struct standing *rows, size_t count)
{
    give_places(rows, count);
    board->rows = rows;
    for (size_t i = 0; i < count; i++) {
        if (!board->map)
            rows[i].rank = rows[i].old_rank = UNKNOWN;
        board->has_replay = board->has_replay || rows[i].file;
        if (rows[i].is_shown)
            rows[board->count++] = rows[i];
    }
}

void ranking_finish(struct ranking *ranking, const struct filter *where)
{
    for (size_t i = 0; ranking->leaderboard && i < ranking->leaderboard->records.rows.count; i++)
        if (!ranking->record_has_run[i])
            add_record(ranking, &ranking->leaderboard->records.rows.items[i], where);
    LIST_SORT(&ranking->rows, compare_board_numbers);
    struct standing *rows = ranking->rows.items;
    for (size_t first = 0, end = 0; first < ranking->rows.count; first = end) {
        while (end < ranking->rows.count && rows[end].board == rows[first].board)
            end++;
        finish_board(&ranking->boards.items[rows[first].board], rows + first, end - first);
    }
    LIST_SORT(&ranking->boards, compare_boards);
}

void ranking_free(struct ranking *ranking)
{
    free(ranking->boards.items);
    free(ranking->rows.items);
    lookup_free(&ranking->board_keys);
    arena_free(&ranking->arena);
}
