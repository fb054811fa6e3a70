#include "drift/tally.h"

#include "base/text.h"

#include <stdlib.h>

static struct drift_cause *cause_for(struct audit_tally *tally, const char *model)
{
    for (size_t i = 0; i < tally->causes.count; i++) {
        struct drift_cause *cause = &tally->causes.items[i];
        if (cause->model && model ? equal_nocase(cause->model, model) : cause->model == model)
            return cause;
    }
    struct drift_cause *cause = LIST_ADD(NULL, &tally->causes);
    cause->model = model;
    return cause;
}

void audit_tally_add(struct audit_tally *tally, const struct audit *audit)
{
    tally->results++;
    tally->verdicts[audit->verdict]++;
    if (audit->verdict == DRIFT_DRIFTING)
        cause_for(tally, audit->model)->count++;
    grid_search_add(&tally->claims, audit->claimed_time, audit->claim_last_digit);
}

bool audit_tally_finish(struct audit_tally *tally, const struct records *records)
{
    struct grid_search search = {0};
    tally->records = records ? records->rows.count : 0;
    for (size_t i = 0; records && i < records->rows.count; i++)
        grid_search_add(&search, records->rows.items[i].time, records->rows.items[i].last_digit);
    tally->grids[GRID_OF_RUNS] = grid_search_finish(&tally->claims);
    tally->grids[GRID_OF_RECORDS] = grid_search_finish(&search);
    free(search.times.items);
    return tally->grids[GRID_OF_RUNS].step_seconds > 0 ||
           tally->grids[GRID_OF_RECORDS].step_seconds > 0;
}

void audit_tally_free(struct audit_tally *tally)
{
    free(tally->causes.items);
    free(tally->claims.times.items);
}
