/* A start and an end that lie too close together. */
#ifndef TICKTRACE_FORMATS_ZONE_GAPS_H
#define TICKTRACE_FORMATS_ZONE_GAPS_H

#include "formats/zone/zone_file.h"

/* Adds a note for each track whose start and end a player can touch at once. */
void zone_map_note_gaps(struct zone_map *map, struct arena *arena);

#endif
