/* Completing a recording with what the options say, and with what its own frames show. */
#ifndef TICKTRACE_MATCH_PREPARE_H
#define TICKTRACE_MATCH_PREPARE_H

#include "model/recording.h"
#include "model/verify_options.h"

/* Supplies the map, track, stage and tick interval where the file gives none, and settles the style
 * and which of its rule sets the timer used. An option that contradicts the file is an error; a
 * tick interval that stays unknown is not. If the interval is measured, `*assumption` says how, and
 * otherwise it is NULL. */
bool prepare_recording(const struct verify_options *options, struct recording *rec,
                       struct arena *arena, const char **assumption, struct error *err);

#endif
