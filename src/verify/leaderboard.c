#include "verify/leaderboard.h"

#include "base/path.h"
#include "verify/agreement.h"

#include <stdlib.h>
#include <string.h>

void add_board_key(struct buffer *key, const char *map, int32_t track, int32_t style)
{
    buffer_format(key, "%d/%d/%s\n", track > 0 ? (int)track : 0, style > 0 ? (int)style : 0,
                  map_short_name(map));
}

static const char *player_key(struct buffer *key, const char *map, int32_t track, int32_t style,
                              struct player player)
{
    key->size = 0;
    add_board_key(key, map, track, style);
    if (player.steam_id != 0)
        buffer_format(key, "#%llu", (unsigned long long)player.steam_id);
    else
        buffer_format(key, "=%s", player.name ? player.name : "");
    return buffer_text(key);
}

static const char *file_key(struct buffer *key, const char *path)
{
    key->size = 0;
    buffer_format(key, "file %s", path_name(path));
    return buffer_text(key);
}

/* For a replay with no Steam ID: the rows with this name beside their ID, or with "" every row. */
static const char *loose_key(struct buffer *key, const char *map, int32_t track, int32_t style,
                             const char *name)
{
    key->size = 0;
    add_board_key(key, map, track, style);
    buffer_format(key, "~%s", name);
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

void leaderboard_index(struct leaderboard *board)
{
    struct buffer key = {0};
    board->keys.any_case = true;
    for (size_t i = 0; i < board->records.rows.count; i++) {
        const struct record *row = &board->records.rows.items[i];
        if (row->file) {
            link_row(board, file_key(&key, row->file), row);
            continue;
        }
        link_row(board, player_key(&key, row->map, row->track, row->style, row->player), row);
        link_row(board, loose_key(&key, row->map, row->track, row->style, ""), row);
        if (row->player.steam_id != 0 && row->player.name)
            link_row(board, loose_key(&key, row->map, row->track, row->style, row->player.name),
                     row);
    }
    buffer_free(&key);
    LIST_SORT(&board->links, compare_links);
}

void leaderboard_free(struct leaderboard *board)
{
    arena_free(&board->records.arena);
    lookup_free(&board->keys);
    free(board->links.items);
}

/* Whether the shorter path is the end of the longer, in whole names. */
static bool paths_agree(const char *a, const char *b)
{
    a += starts_with_word(a, "./") ? 2 : 0;
    b += starts_with_word(b, "./") ? 2 : 0;
    size_t left_of_a = strlen(a);
    size_t left_of_b = strlen(b);
    for (; left_of_a > 0 && left_of_b > 0; left_of_a--, left_of_b--) {
        const char of_a = ascii_lower(a[left_of_a - 1]);
        const char of_b = ascii_lower(b[left_of_b - 1]);
        if (of_a != of_b && !(strchr("/\\", of_a) && strchr("/\\", of_b)))
            return false;
    }
    return left_of_a + left_of_b == 0 ||
           strchr("/\\", left_of_a > 0 ? a[left_of_a - 1] : b[left_of_b - 1]);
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

/* The key's first row that may be of `path`, going from link `at` by `step`, which is 1 or -1. */
static const struct record *next_row(const struct leaderboard *board, size_t key, const char *path,
                                     size_t at, int32_t step)
{
    for (; at < board->links.count && board->links.items[at].key == key; at += (size_t)step) {
        const struct record *row = board->links.items[at].row;
        if (!row->file || paths_agree(row->file, path))
            return row;
    }
    return NULL;
}

/* Of equally near rows, the first in the table. */
static const struct record *nearest_row(const struct leaderboard *board, const char *key,
                                        const char *path, double time)
{
    size_t number = 0;
    if (!lookup_find(&board->keys, key, &number))
        return NULL;
    const size_t at = first_link_from(board, number, time);
    const struct record *slower = next_row(board, number, path, at, 1);
    if (slower && slower->time == time)
        return slower;
    const struct record *faster = next_row(board, number, path, at - 1, -1);
    if (faster)
        faster = next_row(board, number, path, first_link_from(board, number, faster->time), 1);
    if (!faster || !slower)
        return faster ? faster : slower;
    const int order = COMPARE(time - faster->time, slower->time - time);
    return order < 0 || (order == 0 && faster < slower) ? faster : slower;
}

const struct record *leaderboard_find(const struct leaderboard *board, const struct result *result,
                                      double time)
{
    struct buffer key = {0};
    const struct record *row = nearest_row(board, file_key(&key, result->file), result->file, time);
    /* A table may know the player by Steam ID, by name alone, or not at all. */
    const struct player ways[] = {result->player, {.name = result->player.name}, {0}};
    for (size_t i = 0; i < COUNT_OF(ways) && !row && result->map && result->stage <= 0; i++)
        row =
            nearest_row(board, player_key(&key, result->map, result->track, result->style, ways[i]),
                        result->file, time);
    if (!row && result->map && result->stage <= 0 && result->player.steam_id == 0) {
        const char *name = result->player.name ? result->player.name : "";
        row = nearest_row(board, loose_key(&key, result->map, result->track, result->style, name),
                          result->file, time);
        /* Of a replay by nobody, only the time can tell whose it is. */
        if (row && !*name && !record_agrees(row, time, 0))
            row = NULL;
    }
    buffer_free(&key);
    return row;
}

bool record_agrees(const struct record *record, double time, double allowed)
{
    return fabs(record->time - time) <= time_precision(time, record->last_digit) + allowed;
}

bool result_stands_for_record(const struct result *result)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].code == FINDING_RECORD_DIFFERS)
            return result->record && result->findings.items[i].severity != SEVERITY_NOTE;
    return result->record != NULL;
}
