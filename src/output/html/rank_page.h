/* The page for leaderboards. */
#ifndef TICKTRACE_OUTPUT_HTML_RANK_PAGE_H
#define TICKTRACE_OUTPUT_HTML_RANK_PAGE_H

#include "base/buffer.h"
#include "batch/summary.h"
#include "rank/ranking.h"

/* Boards with no replay are only counted, unless it `shows_all`. */
void write_rank_page(struct buffer *out, const struct ranking *ranking,
                     const struct summary *summary, bool shows_all);

#endif
