/* Keeping players' names and chat out of the names of timers. A player who types the same thing
 * every few seconds looks just like a timer, and chat loggers write in forms of their own, which
 * nothing marks as chat. */
#ifndef TICKTRACE_FORMATS_EVENT_SPEAKER_H
#define TICKTRACE_FORMATS_EVENT_SPEAKER_H

#include "base/lookup.h"
#include "base/text.h"

enum speaker {
    SPEAKER_SERVER, /* nothing suggests a player */
    SPEAKER_UNSURE, /* it has the form of chat, such as "Word: text", but so may a timer's line */
    SPEAKER_PLAYER, /* it is chat, or about a player */
};

/* Judges a log's message by its form. */
enum speaker speaker_of(const char *message);

/* Remembers a player's name. Past a fixed number of names, it remembers no more. */
void player_names_add(struct lookup *names, struct text name);
/* Whether the text of a message's shape holds one of those names, as whole words. */
bool player_names_occur_in(const struct lookup *names, const char *shape_text);

#endif
