/* The timers' firings that replays and demos hold. Each of these fills an empty log whose
 * `tick_seconds` is set. */
#ifndef TICKTRACE_FORMATS_EVENT_CAPTURE_EVENTS_H
#define TICKTRACE_FORMATS_EVENT_CAPTURE_EVENTS_H

#include "formats/event/pattern.h"
#include "model/capture.h"
#include "model/events.h"

/* The events that were logged by name on its frames. */
void events_of_recording(const struct recording *rec, struct event_log *out);
/* The messages that match or that repeat regularly, but none that a player typed. */
void events_of_messages(const struct capture *capture, const struct event_patterns *patterns,
                        struct event_log *out);

#endif
