#include "output/screen.h"

#include "base/memory.h"
#include "output/escape.h"

#include <string.h>

void screen_text(struct screen *screen, enum tone tone, const char *text)
{
    static const char *const codes[] = {[TONE_STRONG] = "\033[1m",
                                        [TONE_FAINT] = "\033[2m",
                                        [TONE_GOOD] = "\033[1;32m",
                                        [TONE_WARNING] = "\033[1;33m",
                                        [TONE_BAD] = "\033[1;31m"};
    const bool colored = screen->color && tone != TONE_PLAIN;
    if (colored)
        buffer_string(screen->out, codes[tone]);
    screen->column += escape_terminal(screen->out, text);
    if (colored)
        buffer_string(screen->out, "\033[0m");
}

void screen_format(struct screen *screen, enum tone tone, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    screen_text(screen, tone, arena_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_free(&arena);
}

/* How much of `text` goes on a line with `room` columns: whole words, and at least one. */
static size_t line_length(const char *text, size_t room)
{
    size_t length = strcspn(text, " ");
    while (text[length]) {
        const size_t longer = length + 1 + strcspn(text + length + 1, " ");
        if (longer > room)
            break;
        length = longer;
    }
    return length;
}

void screen_paragraph(struct screen *screen, enum tone tone, const char *text)
{
    const size_t indent = screen->column;
    const size_t room = indent < SCREEN_WIDTH / 2 ? SCREEN_WIDTH - indent : SCREEN_WIDTH / 2;
    struct buffer line = {0};
    for (;;) {
        line.size = 0;
        buffer_add(&line, text, line_length(text, room));
        screen_text(screen, tone, buffer_text(&line));
        screen_line(screen);
        text += line.size + strspn(text + line.size, " ");
        if (!*text)
            break;
        screen_tab(screen, indent);
    }
    buffer_free(&line);
}

void screen_tab(struct screen *screen, size_t column)
{
    const size_t spaces = column > screen->column ? column - screen->column : screen->column > 0;
    buffer_repeat(screen->out, " ", spaces);
    screen->column += spaces;
}

void screen_right(struct screen *screen, enum tone tone, size_t column, const char *text)
{
    const size_t length = strlen(text);
    screen_tab(screen, column > length ? column - length : 0);
    screen_text(screen, tone, text);
}

void screen_line(struct screen *screen)
{
    buffer_char(screen->out, '\n');
    screen->column = 0;
}
