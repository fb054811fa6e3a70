/* A game's text as a person would read it. */
#ifndef TICKTRACE_DEMO_WORDING_H
#define TICKTRACE_DEMO_WORDING_H

#include "base/buffer.h"
#include "base/memory.h"
#include "formats/demo/dialect.h"

enum { WORDING_ARGUMENTS = 4, WORDING_BYTES = 1024 };

/* A text or the key of a translation, and the strings that go in it. */
struct wording {
    char text[WORDING_BYTES];
    char arguments[WORDING_ARGUMENTS][WORDING_BYTES];
};

/* Appends the line without its colour codes. Returns whether the wording alone shows that it holds
 * a player's words: chat, a change of name, or another of the game's notices with a name in it. */
bool wording_render(const struct wording *wording, enum demo_engine engine, struct buffer *out);
void add_without_colours(struct buffer *out, const char *text, enum demo_engine engine);
/* A copy in which each IP address reads "[address]". */
const char *without_addresses(const char *text, struct arena *arena);

#endif
