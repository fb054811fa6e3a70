/* What the readers of Momentum Mod's replays share. */
#ifndef TICKTRACE_FORMATS_REPLAY_MOMENTUM_H
#define TICKTRACE_FORMATS_REPLAY_MOMENTUM_H

#include "model/capture.h"

/* Takes the map's name and hash from a header. The name's prefix gives the game. */
void momentum_set_map(const char *map, const char *sha1, struct capture *out,
                      struct recording *rec);

#endif
