/* A finished ranking, as text, as records and as SQL. */
#ifndef TICKTRACE_OUTPUT_RANKING_VIEW_H
#define TICKTRACE_OUTPUT_RANKING_VIEW_H

#include "output/emit.h"
#include "output/screen.h"
#include "rank/ranking.h"

/* Words for any view that a person reads. They are not yet escaped. */
/* "by exact time, under the start rule 'leave' and the new zones" */
const char *measure_words(const struct measure *measure, struct arena *arena);
/* "bhop_example, bonus 1, style 3 (Low gravity)" */
const char *board_words(const struct board *board, struct arena *arena);
/* A warning in whole sentences, if the board has a mixture; otherwise NULL. */
const char *mixture_words(const struct board *board, struct arena *arena);
/* Every remark on a row, or "". */
const char *standing_words(const struct standing *row, struct arena *arena);
/* The same for a table, or NULL if the other columns already say it. */
const char *standing_remark(const struct standing *row, struct arena *arena);
/* "3", "=3" for a tie, or "-". */
const char *rank_words(const struct standing *row, struct arena *arena);
bool has_moved(const struct standing *row);

/* Shows nothing for a board with no row to list. */
void show_board(struct screen *screen, const struct ranking *ranking, const struct board *board);
/* The totals over all boards, and how many boards the text left out. */
void show_ranking_totals(struct screen *screen, const struct ranking *ranking, size_t left_out);

/* A record for each row that is listed. */
void emit_board(struct emitter *e, const struct ranking *ranking, const struct board *board);

/* UPDATE statements that both MySQL and SQLite accept, for the tables that were read, and a comment
 * for each run that gets none. */
void write_ranking_sql(struct buffer *out, const struct ranking *ranking);

#endif
