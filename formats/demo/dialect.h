/* What differs between the games and the builds of the engine. */
#ifndef TICKTRACE_DEMO_DIALECT_H
#define TICKTRACE_DEMO_DIALECT_H

#include "model/settings.h"

enum demo_engine {
    ENGINE_UNREAD,
    ENGINE_ORANGE_BOX, /* demo protocol 3, up to and including Source 2013 */
    ENGINE_PORTAL2,    /* demo protocol 4, with bit-packed messages */
    ENGINE_CSGO,       /* demo protocol 4, with Protocol Buffers */
};

struct demo_game {
    const char *directory, *title;
    enum demo_engine engine;
    enum game hull;
    uint8_t hint_kind; /* the number of its HintText user message */
};

struct dialect {
    const struct demo_game *game;
    enum demo_engine engine;
    int32_t network_protocol;
    uint32_t message_id_bits;
};

/* Entity indexes take 11 bits, and the number of player slots 8. */
enum { DEMO_ENTITIES = 2048, DEMO_SLOTS = 256 };

#endif
