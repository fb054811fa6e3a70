/* The line and column of an offset in a text, for messages. */
#ifndef TICKTRACE_BASE_PLACE_H
#define TICKTRACE_BASE_PLACE_H

#include <stddef.h>

/* All zero is no place yet. Lines and columns count from 1, and a column is a character. */
struct place {
    size_t offset, line, column;
};

/* Moves `place` to `offset` in the UTF-8 `text`, in time proportional to the distance if that is
 * forwards. A line ends in LF, CRLF or CR. */
void place_move(struct place *place, const char *text, size_t offset);

#endif
