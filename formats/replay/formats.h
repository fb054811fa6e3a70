/* The rows of the table in replay.c. */
#ifndef TICKTRACE_FORMATS_REPLAY_FORMATS_H
#define TICKTRACE_FORMATS_REPLAY_FORMATS_H

#include "formats/replay/replay.h"

extern const struct replay_format bhoptimer_format;
extern const struct replay_format bhoptimer_early_format;
extern const struct replay_format bhoptimer_text_format;
extern const struct replay_format frames_csv_format;

#endif
