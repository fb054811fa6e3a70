#include "drift/audit.h"

#include "model/claim.h"

#include <math.h>

const char *const drift_verdict_names[] = {"steady", "drifting", "undetermined", "unreadable",
                                           NULL};

struct audit *audits_add(struct audits *audits, enum audit_subject subject, const char *timer)
{
    struct audit *audit = LIST_ADD(audits->arena, &audits->all);
    *audit = (struct audit){.subject = subject,
                            .file = audits->file,
                            .timer = arena_string(audits->arena, timer),
                            .verdict = DRIFT_UNDETERMINED};
    audit->interval_seconds = audit->tick_seconds = audit->band_seconds = NAN;
    audit->drift = audit->drift_per_firing = audit->max_error = NAN;
    audit->claimed_time = audit->true_time = NAN;
    audit->firings = audit->firings_needed = audit->sessions = audit->run = UNKNOWN;
    audit->missed = audit->doubled = audit->early = audit->stalls = UNKNOWN;
    audit->track = audit->stage = audit->style = UNKNOWN;
    return audit;
}

void audits_add_failure(struct audits *audits, const struct error *err)
{
    struct audit *audit = audits_add(audits, AUDIT_FILE, NULL);
    const bool was_read = err->code == ERROR_NO_EVENTS || err->code == ERROR_NO_TICKRATE;
    audit->verdict = was_read ? DRIFT_UNDETERMINED : DRIFT_UNREADABLE;
    audit->error = err->code;
    audit->error_message = arena_string(audits->arena, err->message);
}

void audit_add_finding(struct audit *audit, struct arena *arena, const char *code, double time,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    *LIST_ADD(arena, &audit->findings) = (struct audit_finding){code, time, message};
}

void audit_add_model(struct audit *audit, struct arena *arena, const char *name)
{
    *LIST_ADD(arena, &audit->models) = name;
    audit->model = audit->models.items[0];
}

static void keep_extremes(struct audit *audit, struct arena *arena,
                          const struct error_point *points, size_t count)
{
    size_t lowest = 0;
    size_t highest = 0;
    for (size_t i = 1; i < count; i++) {
        lowest = points[i].error < points[lowest].error ? i : lowest;
        highest = points[i].error > points[highest].error ? i : highest;
    }
    for (size_t i = 0; i < count; i++)
        if (i == lowest || i == highest)
            *LIST_ADD(arena, &audit->series) = points[i];
}

void audit_set_series(struct audit *audit, struct arena *arena, const struct error_point *points,
                      size_t count)
{
    /* The first and the last point are always kept. The rest are cut into equal shares, and the
     * lowest and the highest point of each are kept. */
    const size_t shares = AUDIT_MAX_POINTS / 2 - 1;
    const size_t share = count <= AUDIT_MAX_POINTS ? 1 : (count + shares - 1) / shares;
    for (size_t first = 0, size = 1; first < count; first += size) {
        const size_t before_last = count - 1 - first;
        size = share < before_last ? share : before_last;
        if (first == 0 || size == 0)
            size = 1;
        keep_extremes(audit, arena, points + first, size);
    }
    for (size_t i = 0; i < audit->series.count; i++)
        audit->max_error = fmax(audit->max_error, fabs(audit->series.items[i].error));
}
