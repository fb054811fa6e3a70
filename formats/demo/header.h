/* A demo's header, and whether the rest can be read. */
#ifndef TICKTRACE_DEMO_HEADER_H
#define TICKTRACE_DEMO_HEADER_H

#include "formats/demo/dialect.h"
#include "io/stream.h"
#include "model/capture.h"

enum { DEMO_HEADER_BYTES = 1072 };

/* The server's address is never read. */
struct demo_header {
    struct dialect dialect;
    int32_t demo_protocol;
    const char *recorder, *map, *directory; /* in the capture's arena; NULL if empty */
    float seconds; /* with `ticks`, written when recording stops; often wrong */
    int32_t ticks;
};

bool demo_detect(const struct input *head);
/* Fills `header`, and adds its facts to `out`. A demo of a game or engine that is not read fails
 * with ERROR_UNSUPPORTED, after adding a recording of whatever header it has. */
bool demo_header_read(const struct input *in, struct demo_header *header, struct capture *out,
                      struct error *err);
/* The header's time over its ticks, or 0 if that is no tick interval. */
double demo_header_interval(const struct demo_header *header);
/* Adds a recording without frames that shows the header. */
struct recording *demo_header_recording(const struct demo_header *header, const char *why_no_frames,
                                        struct capture *out);

#endif
