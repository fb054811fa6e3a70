#include "rank/ranking.h"

#include "base/text.h"
#include "match/agreement.h"
#include "verify/check_record.h"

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

static uint32_t find_board(struct ranking *ranking, struct board_name name, const char *style_name)
{
    struct arena *arena = &ranking->arena;
    struct buffer key = {0};
    size_t number = 0;
    if (name.map)
        add_board_key(&key, name);
    if (lookup_add(&ranking->board_keys, buffer_text(&key), &number)) {
        struct board *board = LIST_ADD(NULL, &ranking->boards);
        board->name.stage = UNKNOWN;
        if (name.map) {
            board->name = (struct board_name){
                arena_string(arena, map_short_name(name.map)), name.track > 0 ? name.track : 0,
                name.stage > 0 ? name.stage : UNKNOWN, name.style > 0 ? name.style : 0,
                (struct category){arena_string(arena, name.category.mode),
                                  name.category.time_type}};
            board->style_name = arena_string(arena, style_name);
        }
    }
    buffer_free(&key);
    return (uint32_t)number;
}

/* A run that does not state its mode or time type takes its record's. */
static struct board_name board_of_run(const struct result *result, const struct record *record)
{
    struct board_name name = board_run_of(result).name;
    if (record && !name.category.mode)
        name.category.mode = record->category.mode;
    if (record && name.category.time_type == TIME_TYPE_NONE)
        name.category.time_type = record->category.time_type;
    return name;
}

static const struct timer_schema *schema_of_run(const struct result *result,
                                                const struct record *record)
{
    if (record && record->table)
        return record->table->timer;
    return assumed_schema(result->format, result->rules ? result->rules->name : NULL);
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
    if (measurement->time <= 0)
        return "its time is not above 0";
    if (has_accepted_time(result) && !row->is_moved && !isnan(row->old_time)) {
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
        .board = find_board(ranking, board_of_run(result, record), result->style_name),
        .run = result->number,
        .verdict = result->verdict,
        .timer = schema_of_run(result, record),
        .has_lag = first_finding(result, FINDING_UNCOUNTED_FRAMES) != NULL,
        .is_shown = is_shown,
    };
    row.is_moved = measurement->has_new_zones && measurement->time != row.rebuilt_time;
    if (row.old_time <= 0)
        row.old_time = NAN;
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
    struct board_name name = board_of_record(record);
    name.map = record->map;
    struct standing *row = LIST_ADD(NULL, &ranking->rows);
    *row = (struct standing){
        .record = record,
        .player = record->player,
        .old_time = to_microseconds(record->time),
        .claimed_time = NAN,
        .rebuilt_time = NAN,
        .exact_time = NAN,
        .board = find_board(ranking, name, NULL),
        .run = UNKNOWN,
        .basis = BASIS_NO_REPLAY,
        .is_shown = filter_keeps_record(where, record),
    };
    keep_old_time(row);
}

static int compare_boards(const void *left, const void *right)
{
    const struct board_name *a = &((const struct board *)left)->name;
    const struct board_name *b = &((const struct board *)right)->name;
    if (!a->map || !b->map)
        return COMPARE(!a->map, !b->map);
    if (!equal_nocase(a->map, b->map))
        return compare_nocase(a->map, b->map);
    if (a->track != b->track)
        return COMPARE(a->track, b->track);
    if (a->stage != b->stage)
        return COMPARE(a->stage, b->stage);
    if (a->style != b->style)
        return COMPARE(a->style, b->style);
    const int32_t by_mode = compare_nocase(a->category.mode ? a->category.mode : "",
                                           b->category.mode ? b->category.mode : "");
    return by_mode != 0 ? by_mode : COMPARE(a->category.time_type, b->category.time_type);
}

static int compare_board_numbers(const void *left, const void *right)
{
    return COMPARE(((const struct standing *)left)->board, ((const struct standing *)right)->board);
}

static bool keeps_old_time(const struct standing *row)
{
    return has_place(row) && row->basis != BASIS_RETIMED;
}

/* The rows have their places. */
static struct mixture mixture_of(const struct standing *rows, size_t count, struct arena *arena)
{
    struct mixture mixture = {0};
    const struct standing *loser = NULL;
    const struct standing *winner = NULL;
    for (const struct standing *row = rows; row < rows + count; row++) {
        /* A timer that keeps every run may have an older one of the player's take the place. */
        mixture.moved += row->is_moved && (row->basis == BASIS_RETIMED ||
                                           (row->basis == BASIS_SLOWER && row->held_place));
        mixture.kept += keeps_old_time(row);
        if (!loser && row->held_place && row->old_rank == 1 && row->rank != 1)
            loser = row;
        if (!winner && row->rank == 1 && row->old_rank != 1)
            winner = row;
    }
    if (mixture.moved == 0 || mixture.kept == 0)
        return (struct mixture){0};
    if (loser && winner &&
        ((loser->is_moved && loser->basis != BASIS_LOST && keeps_old_time(winner)) ||
         (winner->is_moved && keeps_old_time(loser)))) {
        mixture.old_first = arena_copy(arena, loser, 1, sizeof *loser);
        mixture.new_first = arena_copy(arena, winner, 1, sizeof *winner);
    }
    return mixture;
}

static void finish_board(struct board *board, struct standing *rows, size_t count,
                         struct arena *arena)
{
    give_places(rows, count);
    if (board->name.map)
        board->mixture = mixture_of(rows, count, arena);
    board->rows = rows;
    for (size_t i = 0; i < count; i++) {
        if (!board->name.map)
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
        finish_board(&ranking->boards.items[rows[first].board], rows + first, end - first,
                     &ranking->arena);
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
