/* The frames that follow a demo's header. */
#ifndef TICKTRACE_DEMO_FRAMING_H
#define TICKTRACE_DEMO_FRAMING_H

#include "base/error.h"
#include "formats/demo/bits.h"
#include "formats/demo/dialect.h"

enum demo_frame_type {
    DEMO_SIGN_ON = 1,
    DEMO_PACKET,
    DEMO_SYNC,
    DEMO_CONSOLE_COMMAND,
    DEMO_USER_COMMAND,
    DEMO_DATA_TABLES,
    DEMO_STOP,
    DEMO_CUSTOM_DATA,
    DEMO_STRING_TABLES,
};

struct demo_frame {
    enum demo_frame_type type;
    size_t offset;
    int32_t demo_tick;
    uint8_t screen;   /* 0 except for the guest of a split screen */
    float pitch, yaw; /* of the recorder's view, in a packet */
    /* A user command's own number; in a packet, the last that the server had received. */
    uint32_t command_number;
    struct bits payload;
};

/* Returns false at a frame that is cut short, which sets `in->overrun`, or that is no frame. */
bool demo_frame_read(struct cursor *in, enum demo_engine engine, struct demo_frame *frame,
                     struct error *err);
/* Whether no packet comes between `in` and the stop frame. */
bool demo_stops_next(struct cursor in, enum demo_engine engine);

#endif
