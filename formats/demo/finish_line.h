/* Claims from the lines with which timers announce a finish in chat. */
#ifndef TICKTRACE_FORMATS_DEMO_FINISH_LINE_H
#define TICKTRACE_FORMATS_DEMO_FINISH_LINE_H

#include "model/capture.h"

#include <regex.h>

enum { MAX_FINISH_PATTERNS = 7 };

/* All zero is none. */
struct finish_lines {
    regex_t patterns[MAX_FINISH_PATTERNS];
    size_t count;
    bool has_user_pattern;
};

/* The built-in wordings, after the user's POSIX extended expression if there is one. */
bool finish_lines_compile(struct finish_lines *lines, const char *user_pattern, struct error *err);
void finish_lines_free(struct finish_lines *lines);

/* Gives each finish that the server announced to the recording of the player whom it names. A line
 * that names nobody goes to the only player, or to the one who made the recording. */
void claim_finish_lines(const struct finish_lines *lines, struct capture *capture,
                        const char *chosen_player);

#endif
