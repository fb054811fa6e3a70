/* The logs of SourceMod, AMX Mod X and the game server. */
#ifndef TICKTRACE_FORMATS_EVENT_LOG_H
#define TICKTRACE_FORMATS_EVENT_LOG_H

#include "formats/event/pattern.h"
#include "io/stream.h"
#include "model/events.h"

/* Whether a line in `head` begins with a log's time stamp. */
bool log_detect(const struct input *head);
/* Streams the log into an empty `out`, whose `tick_seconds` may be set. Lines without a stamp are
 * passed over, and so is all but the first LOG_LINE_BYTES of a line. No error quotes a line. */
bool log_read(struct stream *stream, const struct event_patterns *patterns, struct event_log *out,
              struct error *err);

enum { LOG_LINE_BYTES = 65536 };

#endif
