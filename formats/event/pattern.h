/* A timer that is known by the messages that it prints. */
#ifndef TICKTRACE_FORMATS_EVENT_PATTERN_H
#define TICKTRACE_FORMATS_EVENT_PATTERN_H

#include "base/error.h"
#include "base/memory.h"

#include <regex.h>

struct event_pattern {
    const char *name;
    double interval_seconds; /* NAN if it is to be inferred */
    const char *expression;  /* POSIX extended */
};

struct event_patterns {
    LIST(struct event_pattern) all;
};

/* Adds "NAME=INTERVAL:REGEX", whose INTERVAL may be empty. Errors are ERROR_USAGE. */
bool event_patterns_add(struct event_patterns *patterns, const char *text, struct arena *arena,
                        struct error *err);

/* A compiled expression. The C library locks one while it matches, so threads do not share it. */
struct matcher {
    regex_t regex;
    bool has_anchor;
    char literal[64]; /* that every match holds, which is far quicker to look for; may be empty */
};

/* The pattern must have come from event_patterns_add. */
void matcher_open(struct matcher *matcher, const struct event_pattern *pattern);
/* `message` is the end of `line`, and ^ matches at the start of either. */
bool matcher_matches(const struct matcher *matcher, const char *line, const char *message);
void matcher_close(struct matcher *matcher);

#endif
