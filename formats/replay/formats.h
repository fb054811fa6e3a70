/* The rows of the table in replay.c. */
#ifndef TICKTRACE_FORMATS_REPLAY_FORMATS_H
#define TICKTRACE_FORMATS_REPLAY_FORMATS_H

#include "formats/replay/replay.h"

extern const struct replay_format bhoptimer_reader;
extern const struct replay_format bhoptimer_early_reader;
extern const struct replay_format bhoptimer_text_reader;
extern const struct replay_format btimes_reader;
extern const struct replay_format demo_reader;
extern const struct replay_format frames_csv_reader;
extern const struct replay_format gokz_reader;
extern const struct replay_format influx_reader;
extern const struct replay_format momentum_reader;
extern const struct replay_format momentum_tv_reader;
extern const struct replay_format surftimer_reader;

#endif
