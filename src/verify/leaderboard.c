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
    if (lookup_add(&board->keys, key, &number))
        *LIST_ADD(NULL, &board->first_links) = SIZE_MAX;
    *LIST_ADD(NULL, &board->links) = (struct record_link){row, board->first_links.items[number]};
    board->first_links.items[number] = board->links.count - 1;
}

void leaderboard_index(struct leaderboard *board)
{
    struct buffer key = {0};
    board->keys.any_case = true;
    for (size_t i = board->records.rows.count; i-- > 0;) {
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
}

void leaderboard_free(struct leaderboard *board)
{
    arena_free(&board->records.arena);
    lookup_free(&board->keys);
    free(board->first_links.items);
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

static const struct record *nearest_row(const struct leaderboard *board, const char *key,
                                        const char *path, double time)
{
    size_t number = 0;
    if (!lookup_find(&board->keys, key, &number))
        return NULL;
    const struct record *best = NULL;
    for (size_t i = board->first_links.items[number]; i != SIZE_MAX;
         i = board->links.items[i].next) {
        const struct record *row = board->links.items[i].row;
        if ((!row->file || paths_agree(row->file, path)) &&
            (!best || fabs(row->time - time) < fabs(best->time - time)))
            best = row;
    }
    return best;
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
