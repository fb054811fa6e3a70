/* A run under examination, with all that a check may look at. */
#ifndef TICKTRACE_VERIFY_SUBJECT_H
#define TICKTRACE_VERIFY_SUBJECT_H

#include "io/stream.h"
#include "verify/result.h"

/* One file that has been read. */
struct submission {
    const struct terms *terms;
    /* All of it if the terms may need its hash; otherwise perhaps only its head. */
    struct input input;
    int64_t modified; /* the file's Unix time, or 0 */
    struct capture *capture;
    struct arena *scratch; /* lives as long as the capture */
    struct arena *keep;    /* for the results */
    struct digest sha256;  /* empty until it is needed */
};

struct subject {
    struct submission *submission;
    const struct recording *rec;
    struct trials *trials; /* NULL if there are no frames or no tick interval; then so is `route` */
    const struct frame_index *frames;
    const struct track_zones
        *zones;                /* NULL without usable zones; under the fitted settings, if any */
    const struct run *run;     /* NULL if none was found; it may be a cancelled one */
    const struct claim *claim; /* NULL if there is none */
    struct splits splits;
    /* The frames from S + 1 to E: the run's, or else as claimed. Empty if there is nothing to go
     * by. */
    struct span span;
    const char *hint; /* a sentence on a fixed setting whose other value would fit; otherwise "" */
    struct result *result;
    uint32_t tally[FINDING_CODE_COUNT][SEVERITY_COUNT];
};

/* Adds a finding at `frame`, which may be UNKNOWN. Past a few of one kind, it only counts them. */
void report(struct subject *subject, enum finding_code code, enum severity severity, int64_t frame,
            const char *format, ...) PRINTF_LIKE(5, 6);
/* Whether the next such finding would be listed, and so is worth locating. */
bool is_still_listed(const struct subject *subject, enum finding_code code, enum severity severity);
void assume(struct subject *subject, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);
void skip_check(struct subject *subject, const char *code, const char *reason);
/* Sums up what was only counted, applies the profile's acceptances, and gives the verdict. */
void close_findings(struct subject *subject);

const char *submission_sha256(struct submission *submission);

#endif
