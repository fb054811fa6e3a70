/* A server profile: what a moderator has settled about one server. */
#ifndef TICKTRACE_MODEL_PROFILE_H
#define TICKTRACE_MODEL_PROFILE_H

#include "base/path.h"
#include "model/style.h"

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
    struct path_list zones, published_zones, maps;
    const char *records;
    struct settings settings;
    struct styles styles; /* its own */
    const char *styles_file;
    struct styles server_styles; /* read from that file, or from that of --styles */
    LIST(struct alias) aliases;
    LIST(struct acceptance) accepted;
    struct arena arena;
};

#endif
