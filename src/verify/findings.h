/* Collecting what the checks find, assume and skip into a run's result. */
#ifndef TICKTRACE_VERIFY_FINDINGS_H
#define TICKTRACE_VERIFY_FINDINGS_H

#include "verify/run_context.h"

struct findings {
    struct result *result;
    struct arena *arena;             /* the result's */
    const struct matched_run *match; /* to locate frames in; NULL if the frames are not at hand */
    uint32_t tally[FINDING_CODE_COUNT][SEVERITY_COUNT];
};

/* Adds a finding at `frame`, which may be UNKNOWN. Past a few of one kind, it only counts them. */
void report(struct findings *out, enum finding_code code, enum severity severity, int64_t frame,
            const char *format, ...) PRINTF_LIKE(5, 6);

/* Whether the next such finding would be listed, and so is worth locating. */
bool is_still_listed(const struct findings *out, enum finding_code code, enum severity severity);

void assume(struct findings *out, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);
void skip_check(struct findings *out, const char *code, const char *reason);

/* Sums up what was only counted, applies the profile's acceptances, and gives the verdict. */
void close_findings(const struct run_context *context, struct findings *out);

#endif
