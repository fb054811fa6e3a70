#include "output/audit_summary.h"

#include "base/calendar.h"
#include "base/text.h"

static const char *const source_names[GRID_SOURCE_COUNT] = {"runs", "records"};

static const char *grid_message(const struct grid *grid, size_t source, struct arena *arena)
{
    return arena_format(
        arena,
        "%zu of the %zu different times among the %s are multiples of %s s, far more "
        "than chance would give. A 32-bit server clock counts in such steps after "
        "%s days of uptime, so each may be out by that much or more.",
        grid->on_grid, grid->times, source_names[source], trimmed(grid->step_seconds, 9).text,
        fixed(grid->uptime_seconds / SECONDS_PER_DAY, 0).text);
}

static void emit_grid(struct emitter *e, const struct grid *grid, size_t source)
{
    struct arena arena = {0};
    emit_object(e, NULL, true);
    emit_string(e, "model", "coarse-clock");
    emit_string(e, "among", source_names[source]);
    emit_exact(e, "step", grid->step_seconds);
    emit_integer(e, "on_grid", (int64_t)grid->on_grid);
    emit_integer(e, "times", (int64_t)grid->times);
    emit_exact(e, "uptime", grid->uptime_seconds);
    emit_string(e, "explanation", grid_message(grid, source, &arena));
    emit_string(e, "remedy", COARSE_CLOCK_REMEDY);
    emit_end(e);
    arena_free(&arena);
}

void emit_audit_summary(struct emitter *e, const struct audit_tally *tally)
{
    emit_record(e, "audit-summary", 1);
    emit_integer(e, "files", (int64_t)tally->files);
    emit_integer(e, "skipped", (int64_t)tally->skipped);
    emit_integer(e, "results", (int64_t)tally->results);
    emit_integer(e, "records", (int64_t)tally->records);
    emit_object(e, "verdicts", true);
    for (size_t i = 0; i < COUNT_OF(tally->verdicts); i++)
        emit_integer(e, drift_verdict_names[i], (int64_t)tally->verdicts[i]);
    emit_end(e);
    emit_list(e, "causes", "model");
    for (size_t i = 0; i < tally->causes.count; i++) {
        emit_object(e, NULL, true);
        emit_string(e, "model", tally->causes.items[i].model);
        emit_integer(e, "count", (int64_t)tally->causes.items[i].count);
        emit_end(e);
    }
    emit_end(e);
    emit_list(e, "grids", "step");
    for (size_t source = 0; source < GRID_SOURCE_COUNT; source++)
        if (tally->grids[source].step_seconds > 0)
            emit_grid(e, &tally->grids[source], source);
    emit_end(e);
    emit_end(e);
}

static void show_counts(struct screen *screen, const struct audit_tally *tally)
{
    screen_format(screen, TONE_STRONG, "%zu result%s from %zu file%s", tally->results,
                  plural(tally->results), tally->files, plural(tally->files));
    const char *separator = ": ";
    for (size_t i = 0; i < COUNT_OF(tally->verdicts); i++) {
        if (tally->verdicts[i] == 0)
            continue;
        screen_format(screen, TONE_PLAIN, "%s%zu %s", separator, tally->verdicts[i],
                      drift_verdict_names[i]);
        separator = ", ";
    }
    if (tally->skipped > 0)
        screen_format(screen, TONE_PLAIN, "; %zu other file%s skipped", tally->skipped,
                      plural(tally->skipped));
    screen_line(screen);
    for (size_t i = 0; tally->verdicts[DRIFT_DRIFTING] > 1 && i < tally->causes.count; i++) {
        const struct drift_cause *cause = &tally->causes.items[i];
        screen_format(screen, TONE_PLAIN, "  %zu drifting: %s", cause->count,
                      cause->model ? cause->model : "no known model");
        screen_line(screen);
    }
}

void show_audit_summary(struct screen *screen, const struct audit_tally *tally)
{
    if (tally->results > 0 || tally->records == 0)
        show_counts(screen, tally);
    struct arena arena = {0};
    for (size_t source = 0; source < GRID_SOURCE_COUNT; source++) {
        if (tally->grids[source].step_seconds == 0)
            continue;
        screen_text(screen, TONE_BAD, "coarse-clock  ");
        screen_paragraph(screen, TONE_PLAIN,
                         arena_format(&arena, "%s " COARSE_CLOCK_REMEDY,
                                      grid_message(&tally->grids[source], source, &arena)));
    }
    arena_free(&arena);
    if (tally->records > 0 && tally->grids[GRID_OF_RECORDS].step_seconds == 0) {
        screen_format(screen, TONE_PLAIN, "No coarse clock's grid shows in the %zu record%s.",
                      tally->records, plural(tally->records));
        screen_line(screen);
    }
}
