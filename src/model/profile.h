/* A server profile: what a moderator has settled about one server. */
#ifndef TICKTRACE_MODEL_PROFILE_H
#define TICKTRACE_MODEL_PROFILE_H

#include "base/memory.h"
#include "model/settings.h"

/* What is not given is 0, NULL or SETTING_UNSET. */
struct style {
    int32_t number;
    const char *name;
    double gravity; /* as written: units per second squared, or below 10 a multiple of 800 */
    double timescale, air_acceleration;
    uint8_t start;
};

struct alias {
    const char *map, *zones_of;
};

struct acceptance {
    const char *sha256; /* 64 lower-case hexadecimal digits */
    const char *code, *reason;
    size_t line, column; /* of the code, for the error if no finding has it */
};

/* All zero is an empty profile. */
struct profile {
    LIST(const char *) zones;
    const char *records;
    struct settings settings;
    LIST(struct style) styles;
    LIST(struct alias) aliases;
    LIST(struct acceptance) accepted;
    struct arena arena;
};

#endif
