#include "base/text.h"
#include "output/ranking_view.h"
#include "output/run_words.h"

/* A number is right-aligned to end at its _EDGE, and text begins at its _COLUMN. */
enum {
    RANK_EDGE = 6,
    OLD_RANK_EDGE = 12,
    TIME_EDGE = 27,
    OLD_TIME_EDGE = 42,
    CHANGE_EDGE = 54,
    VERDICT_COLUMN = 56,
    PLAYER_COLUMN = 70,
    FILE_COLUMN = 89,
    REMARK_COLUMN = 16,
};

const char *measure_words(const struct measure *measure, struct arena *arena)
{
    if (!measure->is_exact)
        return measure->new_zones ? "by official time, under the new zones" : "by official time";
    return arena_format(arena, "by exact time, under the start rule '%s'%s",
                        setting_word(SETTING_START, measure->start),
                        measure->new_zones ? " and the new zones" : "");
}

const char *board_words(const struct board *board, struct arena *arena)
{
    const struct result course = {.map = board->name.map,
                                  .track = board->name.track,
                                  .stage = board->name.stage,
                                  .style = board->name.style,
                                  .style_name = board->style_name,
                                  .category = board->name.category};
    return course.map ? course_words(&course, arena) : "On no known map";
}

static const char *holder_words(const struct standing *row, struct arena *arena)
{
    struct digits storage;
    const char *basis = row->file ? "not re-timed" : "no replay";
    return arena_format(arena, "%s (%s, %s)", player_words(&row->player, &storage),
                        time_words(row->time).text, row->is_moved ? "re-timed" : basis);
}

const char *mixture_words(const struct board *board, struct arena *arena)
{
    const struct mixture *mixture = &board->mixture;
    if (mixture->moved == 0)
        return NULL;
    const bool is_one = mixture->kept == 1;
    const char *words = arena_format(
        arena,
        "This board would mix %zu record%s re-timed under the new zones with %zu that %s no replay "
        "to re-time, and so keep%s a time from the old zones.",
        mixture->moved, plural(mixture->moved), mixture->kept, is_one ? "has" : "have",
        is_one ? "s" : "");
    if (!mixture->new_first)
        return words;
    return arena_format(arena, "%s Because of that, first place passes from %s to %s.", words,
                        holder_words(mixture->old_first, arena),
                        holder_words(mixture->new_first, arena));
}

static const char *join(const char *words, const char *more, struct arena *arena)
{
    return *words ? arena_format(arena, "%s; %s", words, more) : more;
}

const char *standing_words(const struct standing *row, struct arena *arena)
{
    static const char *const openings[] = {[BASIS_RETIMED] = "",
                                           [BASIS_NO_REPLAY] = "not re-timed: no replay",
                                           [BASIS_NOT_RETIMED] = "not re-timed",
                                           [BASIS_SLOWER] = "not the player's best",
                                           [BASIS_LOST] = "can no longer be timed",
                                           [BASIS_REJECTED] = "no place",
                                           [BASIS_UNREADABLE] = "no place"};
    const char *words = openings[row->basis];
    if (row->reason)
        words = arena_format(arena, "%s: %s", words, brief_error(row->reason, arena));
    if (row->basis == BASIS_RETIMED && row->verdict == VERDICT_MISMATCH)
        words =
            "placed by the time that its frames give, since they do not bear out the stated time";
    if (row->basis == BASIS_RETIMED && row->verdict == VERDICT_REVIEW)
        words = "the place stands only if the run passes its review";
    if (row->basis == BASIS_RETIMED && row->has_lag && differs_from_old(row))
        words = join(words, "this time counts frames that the timer lost to lag", arena);
    if (row->tie_broken)
        words = join(words, "a tie is broken by sub-tick times", arena);
    if (row->is_doubtful)
        words = join(words,
                     arena_format(arena,
                                  "the place is doubtful: another time is too near to tell apart "
                                  "(this one is known to within %s s)",
                                  trimmed(row->uncertainty, 6).text),
                     arena);
    return words;
}

const char *standing_remark(const struct standing *row, struct arena *arena)
{
    const char *words = standing_words(row, arena);
    return *words && (row->basis != BASIS_NO_REPLAY || row->is_doubtful) ? words : NULL;
}

static void show_heading(struct screen *screen, const struct board *board, struct arena *arena)
{
    screen_text(screen, TONE_STRONG, board_words(board, arena));
    screen_line(screen);
    screen_right(screen, TONE_FAINT, RANK_EDGE, "rank");
    screen_right(screen, TONE_FAINT, OLD_RANK_EDGE, "was");
    screen_right(screen, TONE_FAINT, TIME_EDGE, "time");
    screen_right(screen, TONE_FAINT, OLD_TIME_EDGE, "old time");
    screen_right(screen, TONE_FAINT, CHANGE_EDGE, "change");
    screen_tab(screen, VERDICT_COLUMN);
    screen_text(screen, TONE_FAINT, "verdict");
    screen_tab(screen, PLAYER_COLUMN);
    screen_text(screen, TONE_FAINT, "player");
    screen_tab(screen, FILE_COLUMN);
    screen_text(screen, TONE_FAINT, "file");
    screen_line(screen);
}

bool has_moved(const struct standing *row)
{
    return row->basis != BASIS_SLOWER && row->old_rank != UNKNOWN && row->rank != row->old_rank;
}

const char *rank_words(const struct standing *row, struct arena *arena)
{
    return row->rank == UNKNOWN
               ? "-"
               : arena_format(arena, "%s%d", row->is_tied ? "=" : "", (int)row->rank);
}

static void show_numbers(struct screen *screen, const struct standing *row, struct arena *arena)
{
    screen_right(screen, has_moved(row) ? TONE_WARNING : TONE_PLAIN, RANK_EDGE,
                 rank_words(row, arena));
    screen_right(screen, has_moved(row) ? TONE_WARNING : TONE_FAINT, OLD_RANK_EDGE,
                 count_words(row->old_rank).text);
    screen_right(screen, TONE_PLAIN, TIME_EDGE, time_words(row->time).text);
    screen_right(screen, TONE_PLAIN, OLD_TIME_EDGE, time_words(row->old_time).text);
    if (differs_from_old(row))
        screen_right(screen, TONE_PLAIN, CHANGE_EDGE,
                     signed_words(row->time - row->old_time, 6).text);
}

static void show_row(struct screen *screen, const struct standing *row, struct arena *arena)
{
    struct digits storage;
    show_numbers(screen, row, arena);
    screen_tab(screen, VERDICT_COLUMN);
    screen_text(screen, row->file ? verdict_tone(row->verdict) : TONE_FAINT,
                row->file ? verdict_words()[row->verdict] : "not re-timed");
    screen_tab(screen, PLAYER_COLUMN);
    screen_text(screen, TONE_PLAIN, player_words(&row->player, &storage));
    screen_tab(screen, FILE_COLUMN);
    screen_text(screen, TONE_FAINT, row->file ? row->file : "no replay");
    if (row->run > 1)
        screen_format(screen, TONE_FAINT, ", run %d", (int)row->run);
    screen_line(screen);
    const char *remark = standing_remark(row, arena);
    if (remark) {
        screen_tab(screen, REMARK_COLUMN);
        screen_paragraph(screen, TONE_PLAIN, remark);
    }
}

void show_board(struct screen *screen, const struct ranking *ranking, const struct board *board)
{
    struct arena arena = {0};
    size_t listed = 0;
    for (size_t i = 0; i < board->count; i++) {
        if (!is_listed(ranking, &board->rows[i]))
            continue;
        if (listed++ == 0)
            show_heading(screen, board, &arena);
        show_row(screen, &board->rows[i], &arena);
        arena_reset(&arena);
    }
    const char *mixture = listed > 0 ? mixture_words(board, &arena) : NULL;
    if (mixture) {
        screen_tab(screen, 2);
        screen_paragraph(screen, TONE_WARNING, mixture);
    }
    if (listed > 0)
        screen_line(screen);
    arena_free(&arena);
}

struct totals {
    size_t moved, ties_broken, doubtful, lost, unlisted, mixed_boards;
};

static struct totals totals_of(const struct ranking *ranking)
{
    struct totals totals = {0};
    for (size_t i = 0; i < ranking->boards.count; i++) {
        const struct board *board = &ranking->boards.items[i];
        totals.mixed_boards += board->count > 0 && board->mixture.moved > 0;
        for (const struct standing *row = board->rows; row < board->rows + board->count; row++) {
            totals.moved += has_moved(row);
            totals.ties_broken += row->tie_broken;
            totals.doubtful += row->is_doubtful;
            totals.lost += row->basis == BASIS_LOST;
            totals.unlisted += !is_listed(ranking, row);
        }
    }
    return totals;
}

static void show_total(struct screen *screen, size_t count, const char *noun, const char *rest)
{
    if (count == 0)
        return;
    screen_right(screen, TONE_PLAIN, 8, whole((int64_t)count).text);
    screen_format(screen, TONE_PLAIN, "  %s%s %s", noun, plural(count), rest);
    screen_line(screen);
}

void show_ranking_totals(struct screen *screen, const struct ranking *ranking, size_t left_out)
{
    struct arena arena = {0};
    const struct totals totals = totals_of(ranking);
    screen_text(screen, TONE_STRONG, "Ranked");
    screen_format(screen, TONE_PLAIN, " %s%s", measure_words(&ranking->measure, &arena),
                  totals.moved == 0 ? ": no place changes" : "");
    screen_line(screen);
    show_total(screen, totals.moved, "place", "changed");
    show_total(screen, totals.ties_broken, "run", "in ties that sub-tick times break");
    show_total(screen, totals.doubtful, "place", "in doubt");
    show_total(screen, totals.lost, "run", "can no longer be timed");
    show_total(screen, totals.mixed_boards, "board",
               "would mix times of the old and the new zones");
    show_total(screen, totals.unlisted, "slower run", "not listed (see --all)");
    show_total(screen, left_out, "board", "with no replay not listed (see --all)");
    arena_free(&arena);
}
