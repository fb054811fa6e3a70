/* What `ticktrace zones` prints, as text or as records. */
#ifndef TICKTRACE_OUTPUT_ZONE_VIEW_H
#define TICKTRACE_OUTPUT_ZONE_VIEW_H

#include "base/error.h"
#include "model/course.h"
#include "output/emit.h"
#include "output/screen.h"

/* One map of one file; or, without a course, what concerns the file as a whole. */
struct zone_report {
    const char *file;
    const char *format; /* NULL if unknown */
    const struct course *course;
    size_t other_types;
    const char *const *notes;
    size_t note_count;
    const char *output;        /* the file that an import wrote, or NULL */
    const struct error *error; /* or NULL */
};

struct zone_totals {
    size_t files, unrelated_files, maps, zones, other_types, notes, faults, written, errors;
    size_t unlisted; /* maps that the text leaves out, having nothing to say of them */
};

size_t course_fault_count(const struct course *course);

/* One record of the kind "zone-check" or "zone-import". */
void emit_zone_report(struct emitter *e, const struct zone_report *report, bool is_import);
/* One record of the kind "zone" for each zone. */
void emit_zones(struct emitter *e, const struct course *course);

/* These do not print the report's error; the caller does. */
void show_zone_report(struct screen *screen, const struct zone_report *report);
void show_zones(struct screen *screen, const struct course *course);
void show_zone_totals(struct screen *screen, const struct zone_totals *totals);

#endif
