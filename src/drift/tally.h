/* The summary of a batch of audits: its counts, and any grid that the claimed times share. */
#ifndef TICKTRACE_DRIFT_TALLY_H
#define TICKTRACE_DRIFT_TALLY_H

#include "drift/audit.h"
#include "drift/clock_grid.h"
#include "model/record.h"

enum grid_source { GRID_OF_RUNS, GRID_OF_RECORDS, GRID_SOURCE_COUNT };

/* The drifting audits that one model explains. */
struct drift_cause {
    const char *model; /* NULL for those that none does */
    size_t count;
};

/* All zero is empty. */
struct audit_tally {
    size_t files, skipped, results, records;
    size_t verdicts[DRIFT_UNREADABLE + 1];
    LIST(struct drift_cause) causes; /* in order of first appearance */
    struct grid grids[GRID_SOURCE_COUNT];
    struct grid_search claims;
};

void audit_tally_add(struct audit_tally *tally, const struct audit *audit);
/* Looks for the grids. `records` may be NULL. Returns whether there is one. */
bool audit_tally_finish(struct audit_tally *tally, const struct records *records);
void audit_tally_free(struct audit_tally *tally);

#endif
