/* Text for a person at a terminal. Everything that goes through here is made safe to show. */
#ifndef TICKTRACE_OUTPUT_SCREEN_H
#define TICKTRACE_OUTPUT_SCREEN_H

#include "base/buffer.h"

enum tone { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_GOOD, TONE_WARNING, TONE_BAD };

/* Prose is wrapped to this many columns, whatever the terminal, so that output is repeatable. */
enum { SCREEN_WIDTH = 96 };

struct screen {
    struct buffer *out;
    bool color;
    size_t column; /* of the next character, from 0 */
};

/* These escape newlines like any control character: end a line with screen_line. */
void screen_text(struct screen *screen, enum tone tone, const char *text);
void screen_format(struct screen *screen, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Breaks at spaces, and indents further lines to the column where it began. Ends the line. */
void screen_paragraph(struct screen *screen, enum tone tone, const char *text);
/* Pads to `column`; a line that is there already gets one space. */
void screen_tab(struct screen *screen, size_t column);
/* ASCII text, padded so that it ends at `column`, for numbers in a table. */
void screen_right(struct screen *screen, enum tone tone, size_t column, const char *text);
void screen_line(struct screen *screen);

#endif
