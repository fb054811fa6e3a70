/* Telling what a file is good for, by trying each kind of reader on it. */
#ifndef TICKTRACE_CLI_IDENTITY_H
#define TICKTRACE_CLI_IDENTITY_H

#include "base/error.h"

#include <stdint.h>

/* What a file is good for. A timer's database may hold both zones and records. */
enum role {
    ROLE_REPLAY,
    ROLE_ARCHIVE,
    ROLE_ZONES,
    ROLE_MAP,
    ROLE_RECORDS,
    ROLE_STYLES,
    ROLE_PROFILE,
    ROLE_JOURNAL,
    ROLE_COUNT
};
struct identity {
    bool is[ROLE_COUNT];
    struct error error; /* why it is good for nothing */
};

/* `max_size` is in bytes, as for --max-size. */
struct identity identify(const char *path, uint64_t max_size);
/* The same for a file that is still to be read. A folder has no role, and neither has a pipe, which
 * cannot be read twice. */
struct identity identify_plain_file(const char *path, uint64_t max_size);

/* The long name of the option that takes such a file, or NULL. */
const char *option_for_role(enum role role);
const char *option_for_file(const char *path, uint64_t max_size);

#endif
