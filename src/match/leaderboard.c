#include "match/leaderboard.h"

#include "base/path.h"
#include "base/text.h"
#include "match/agreement.h"

#include <stdlib.h>
#include <string.h>

struct board_name board_of_record(const struct record *record)
{
    return (struct board_name){record->map ? record->map : record->file, record->track,
                               record->stage, record->style, record->category};
}

void add_board_key(struct buffer *key, struct board_name name)
{
    buffer_format(key, "%d/%d/%d/%d/%s\n%s\n", name.track > 0 ? (int)name.track : 0,
                  name.stage > 0 ? (int)name.stage : 0, name.style > 0 ? (int)name.style : 0,
                  (int)name.category.time_type, name.category.mode ? name.category.mode : "",
                  map_short_name(name.map));
}

static const char *player_key(struct buffer *key, struct board_name name, struct player player)
{
    key->size = 0;
    add_board_key(key, name);
    if (player.steam_id != 0)
        buffer_format(key, "#%llu", (unsigned long long)player.steam_id);
    else
        buffer_format(key, "=%s", player.name ? player.name : "");
    return buffer_text(key);
}

/* For each player's best row on the board. */
static const char *places_key(struct buffer *key, struct board_name name)
{
    key->size = 0;
    add_board_key(key, name);
    return buffer_text(key);
}

/* For every row with this Steam ID, on whatever board. */
static const char *id_key(struct buffer *key, uint64_t steam_id)
{
    key->size = 0;
    buffer_format(key, "id %llu", (unsigned long long)steam_id);
    return buffer_text(key);
}

/* Two paths agree if the shorter is the end of the longer, in whole names. `is_whole` tells a row's
 * own path from an end of it. */
static const char *file_key(struct buffer *key, const char *path, bool is_whole)
{
    key->size = 0;
    buffer_string(key, is_whole ? "file " : "end ");
    for (; *path; path++)
        buffer_char(key, *path == '\\' ? '/' : *path);
    return buffer_text(key);
}

/* Without "./", and cut to as many names as any real path has. */
static const char *path_to_compare(const char *path)
{
    enum { MAX_NAMES = 32 };
    path += starts_with_nocase(path, "./") ? 2 : 0;
    size_t names = 0;
    for (size_t at = strlen(path); at > 0; at--)
        if (strchr("/\\", path[at - 1]) && ++names == MAX_NAMES)
            return path + at;
    return path;
}

/* NULL if the path is only one name. */
static const char *without_first_name(const char *path)
{
    const char *separator = strpbrk(path, "/\\");
    return separator ? separator + 1 : NULL;
}

/* A map's replays have the same file name in every style's folder, so this key adds the style and
 * the player to the name. */
static const char *owned_file_key(struct buffer *key, const char *path, int32_t style,
                                  uint64_t steam_id)
{
    key->size = 0;
    buffer_format(key, "own %d/%llu/%s", (int)style, (unsigned long long)steam_id, path_name(path));
    return buffer_text(key);
}

/* For a replay with no Steam ID: the rows with this name beside their ID, or with "" every row. */
static const char *loose_key(struct buffer *key, struct board_name name, const char *player)
{
    key->size = 0;
    add_board_key(key, name);
    buffer_format(key, "~%s", player);
    return buffer_text(key);
}

static void link_row(struct leaderboard *board, const char *key, const struct record *row)
{
    size_t number = 0;
    lookup_add(&board->keys, key, &number);
    *LIST_ADD(NULL, &board->links) = (struct record_link){row, number};
}

static int compare_links(const void *left, const void *right)
{
    const struct record_link *a = left;
    const struct record_link *b = right;
    if (a->key != b->key)
        return COMPARE(a->key, b->key);
    return a->row->time != b->row->time ? COMPARE(a->row->time, b->row->time)
                                        : COMPARE(a->row, b->row);
}

static void add_category(struct leaderboard *board, struct category category)
{
    /* No timer has more. A damaged table may, and its further modes are only matched exactly. */
    enum { MAX_CATEGORIES = 32 };
    for (size_t i = 0; i < board->categories.count; i++) {
        const struct category *known = &board->categories.items[i];
        if (known->mode == category.mode && known->time_type == category.time_type)
            return;
    }
    if (board->categories.count < MAX_CATEGORIES)
        *LIST_ADD(&board->records.arena, &board->categories) = category;
}

static bool is_anonymous(struct player player)
{
    return player.steam_id == 0 && !player.name;
}

/* Keeps the row if it is its player's fastest so far. A row of nobody's is a player of its own. */
static void offer_as_best(struct leaderboard *board, struct buffer *key, const struct record *row)
{
    size_t number = 0;
    if (is_anonymous(row->player)) {
        link_row(board, places_key(key, board_of_record(row)), row);
        return;
    }
    lookup_add(&board->keys, player_key(key, board_of_record(row), row->player), &number);
    while (board->bests.count <= number)
        *LIST_ADD(NULL, &board->bests) = NULL;
    const struct record **best = &board->bests.items[number];
    if (!*best || row->time < (*best)->time)
        *best = row;
}

void leaderboard_index(struct leaderboard *board)
{
    struct buffer key = {0};
    board->keys.any_case = true;
    for (size_t i = 0; i < board->records.rows.count; i++) {
        const struct record *row = &board->records.rows.items[i];
        if (board->records.ids_look_rounded)
            link_row(board, id_key(&key, row->player.steam_id), row);
        if (row->map) {
            offer_as_best(board, &key, row);
            add_category(board, row->category);
        }
        if (row->file) {
            const char *path = path_to_compare(row->file);
            for (const char *end = path; end; end = without_first_name(end))
                link_row(board, file_key(&key, end, end == path), row);
            link_row(board,
                     owned_file_key(&key, path, row->states_style ? row->style : UNKNOWN,
                                    row->player.steam_id),
                     row);
            continue;
        }
        const struct board_name name = board_of_record(row);
        link_row(board, player_key(&key, name, row->player), row);
        link_row(board, loose_key(&key, name, ""), row);
        if (row->player.steam_id != 0 && row->player.name)
            link_row(board, loose_key(&key, name, row->player.name), row);
    }
    for (size_t i = 0; i < board->bests.count; i++) {
        const struct record *best = board->bests.items[i];
        if (best)
            link_row(board, places_key(&key, board_of_record(best)), best);
    }
    buffer_free(&key);
    LIST_SORT(&board->links, compare_links);
}

void leaderboard_free(struct leaderboard *board)
{
    arena_free(&board->records.arena);
    lookup_free(&board->keys);
    free(board->links.items);
    free(board->bests.items);
}

/* The first link that does not come before this key and time. */
static size_t first_link_from(const struct leaderboard *board, size_t key, double time)
{
    const struct record_link *links = board->links.items;
    size_t i = 0;
    BISECT(i, board->links.count,
           links[i].key < key || (links[i].key == key && links[i].row->time < time));
    return i;
}

static const struct record *row_at(const struct leaderboard *board, size_t key, size_t at)
{
    return at < board->links.count && board->links.items[at].key == key ? board->links.items[at].row
                                                                        : NULL;
}

/* Either may be NULL. Of equally near rows, the first in the table. */
static const struct record *nearer(const struct record *a, const struct record *b, double time)
{
    if (!a || !b)
        return a ? a : b;
    const int order = COMPARE(fabs(a->time - time), fabs(b->time - time));
    return order < 0 || (order == 0 && a < b) ? a : b;
}

static const struct record *nearest_row(const struct leaderboard *board, const char *key,
                                        double time)
{
    size_t number = 0;
    if (!lookup_find(&board->keys, key, &number))
        return NULL;
    const size_t at = first_link_from(board, number, time);
    const struct record *faster = row_at(board, number, at - 1);
    if (faster)
        faster = row_at(board, number, first_link_from(board, number, faster->time));
    return nearer(faster, row_at(board, number, at), time);
}

/* What either leaves unsaid cannot differ. */
static bool categories_differ(struct category a, struct category b)
{
    return (a.mode && b.mode && !equal_nocase(a.mode, b.mode)) ||
           (a.time_type != TIME_TYPE_NONE && b.time_type != TIME_TYPE_NONE &&
            a.time_type != b.time_type);
}

static bool is_of_another_run(const struct record *row, const struct board_run *run)
{
    return categories_differ(row->category, run->name.category) ||
           (row->states_track && run->name.track != UNKNOWN && row->track != run->name.track) ||
           (row->states_style && run->name.style != UNKNOWN && row->style != run->name.style) ||
           (row->player.steam_id != 0 && run->player.steam_id != 0 &&
            row->player.steam_id != run->player.steam_id);
}

static const struct record *row_of_file(const struct leaderboard *board, struct buffer *key,
                                        const struct board_run *run, double time)
{
    const char *path = path_to_compare(run->file);
    const struct record *best = nearest_row(board, file_key(key, path, false), time);
    for (const char *end = path; end; end = without_first_name(end))
        best = nearer(best, nearest_row(board, file_key(key, end, true), time), time);
    if (!best || !is_of_another_run(best, run))
        return best;
    const int32_t style = best->states_style ? run->name.style : UNKNOWN;
    const uint64_t steam_id = best->player.steam_id != 0 ? run->player.steam_id : 0;
    best = nearest_row(board, owned_file_key(key, path, style, steam_id), time);
    return best && !is_of_another_run(best, run) ? best : NULL;
}

static const struct record *row_of_player(const struct leaderboard *board, struct buffer *key,
                                          struct board_name name, struct player player, double time)
{
    /* A table may know the player by Steam ID, by name alone, or not at all. */
    const struct player ways[] = {player, {.name = player.name}, {0}};
    const struct record *row = NULL;
    for (size_t i = 0; i < COUNT_OF(ways) && !row; i++)
        row = nearest_row(board, player_key(key, name, ways[i]), time);
    if (row || player.steam_id != 0)
        return row;
    const char *player_name = player.name ? player.name : "";
    row = nearest_row(board, loose_key(key, name, player_name), time);
    /* A replay that names no player could be anyone's, so it takes a row only by its time. */
    return row && (*player_name || record_agrees(row, time, 0)) ? row : NULL;
}

const struct record *leaderboard_find(const struct leaderboard *board, const struct board_run *run,
                                      double time)
{
    struct buffer key = {0};
    struct board_name name = run->name;
    const struct record *row = row_of_file(board, &key, run, time);
    if (!row && name.map)
        row = row_of_player(board, &key, name, run->player, time);
    /* A CSV may not say the mode that a replay does, or the other way round. */
    const bool is_found = row != NULL;
    for (size_t i = 0; !is_found && name.map && i < board->categories.count; i++) {
        name.category = board->categories.items[i];
        if (!categories_differ(name.category, run->name.category))
            row = nearer(row, row_of_player(board, &key, name, run->player, time), time);
    }
    buffer_free(&key);
    return row;
}

/* The board that the run would be on, as the table names it. Returns false if it has no rows. */
static bool find_places(const struct leaderboard *board, const struct board_run *run,
                        struct buffer *key, struct board_name *name, size_t *number)
{
    *name = run->name;
    if (run->record)
        name->category = run->record->category;
    bool is_found = lookup_find(&board->keys, places_key(key, *name), number);
    for (size_t i = 0; !is_found && i < board->categories.count; i++) {
        name->category = board->categories.items[i];
        is_found = !categories_differ(name->category, run->name.category) &&
                   lookup_find(&board->keys, places_key(key, *name), number);
    }
    return is_found;
}

/* The player's two fastest rows on a board, as far as there are any. */
struct own_rows {
    const struct record *best, *next;
};

static struct own_rows own_rows_of(const struct leaderboard *board, const struct board_run *run,
                                   struct buffer *key, struct board_name name)
{
    const struct record *record = run->record;
    const struct player player = record ? record->player : run->player;
    size_t number = 0;
    if (is_anonymous(player))
        return (struct own_rows){record && record->map ? record : NULL, NULL};
    if (!lookup_find(&board->keys, player_key(key, name, player), &number) ||
        number >= board->bests.count)
        return (struct own_rows){0};
    return (struct own_rows){board->bests.items[number],
                             row_at(board, number, first_link_from(board, number, 0) + 1)};
}

struct placing leaderboard_placing(const struct leaderboard *board, const struct board_run *run,
                                   double time)
{
    if (!run->name.map || isnan(time))
        return (struct placing){.place = UNKNOWN};
    struct placing placing = {.place = 1, .of = 1};
    struct buffer key = {0};
    struct board_name name;
    size_t number = 0;
    if (find_places(board, run, &key, &name, &number)) {
        const struct own_rows own = own_rows_of(board, run, &key, name);
        const size_t first = first_link_from(board, number, 0);
        placing.place += (int64_t)(first_link_from(board, number, time) - first) -
                         (own.best && own.best->time < time);
        placing.of += (int64_t)(first_link_from(board, number, INFINITY) - first) - !!own.best;
        placing.best = row_at(board, number, first);
        if (placing.best && placing.best == run->record &&
            (record_agrees(placing.best, time, run->uncertainty) ||
             record_agrees(placing.best, run->claimed_time, 0)))
            placing.best = nearer(row_at(board, number, first + 1), own.next, 0);
    }
    buffer_free(&key);
    return placing;
}

uint64_t leaderboard_rounded_id(const struct leaderboard *board, uint64_t steam_id)
{
    if (!board->records.ids_look_rounded || steam_id % 100 == 0)
        return 0;
    /* Excel cuts off the last two digits, and others round to the nearest. */
    const uint64_t below = steam_id - steam_id % 100;
    struct buffer key = {0};
    const struct record *row = nearest_row(board, id_key(&key, below), 0);
    if (!row)
        row = nearest_row(board, id_key(&key, below + 100), 0);
    buffer_free(&key);
    return row ? row->player.steam_id : 0;
}

bool record_agrees(const struct record *record, double time, double allowed)
{
    return fabs(record->time - time) <= time_precision(time, record->last_digit) + allowed;
}
