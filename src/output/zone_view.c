#include "output/zone_view.h"

#include "base/number.h"
#include "base/text.h"
#include "output/run_fields.h"

size_t course_fault_count(const struct course *course)
{
    size_t count = 0;
    for (size_t i = 0; i < course->tracks.count; i++)
        count += course->tracks.items[i].fault != NULL;
    return count;
}

static void emit_tracks(struct emitter *e, const struct course *course)
{
    const size_t count = course ? course->tracks.count : 0;
    emit_list(e, "tracks", NULL);
    for (size_t i = 0; i < count; i++)
        emit_integer(e, NULL, course->tracks.items[i].number);
    emit_end(e);
    emit_list(e, "faults", "message");
    struct buffer message = {0};
    for (size_t i = 0; i < count; i++) {
        const struct track *track = &course->tracks.items[i];
        if (!track->fault)
            continue;
        message.size = 0;
        buffer_format(&message, "track %d %s", (int)track->number, track->fault);
        emit_object(e, NULL, true);
        emit_integer(e, "track", track->number);
        emit_string(e, "message", buffer_text(&message));
        emit_end(e);
    }
    buffer_free(&message);
    emit_end(e);
}

void emit_zone_report(struct emitter *e, const struct zone_report *report, bool is_import)
{
    const struct course *course = report->course;
    emit_record(e, is_import ? "zone-import" : "zone-check", 1);
    emit_string(e, "file", report->file);
    emit_string(e, "format", report->format);
    emit_string(e, "map", course ? course->map : NULL);
    if (is_import)
        emit_string(e, "output", report->output);
    emit_count(e, "zones", course ? (int64_t)course->zones.count : -1);
    emit_count(e, "other_types", course ? (int64_t)report->other_types : -1);
    emit_tracks(e, course);
    emit_list(e, "notes", NULL);
    for (size_t i = 0; i < report->note_count; i++)
        emit_string(e, NULL, report->notes[i]);
    emit_end(e);
    emit_error(e, report->error ? report->error->code : ERROR_NONE,
               report->error ? report->error->message : NULL);
    emit_end(e);
}

void emit_zones(struct emitter *e, const struct course *course)
{
    for (size_t i = 0; i < course->zones.count; i++) {
        const struct zone *zone = &course->zones.items[i];
        emit_record(e, "zone", 1);
        emit_string(e, "file", course->file);
        emit_string(e, "map", course->map);
        emit_integer(e, "track", zone->track);
        emit_string(e, "type", zone_type_words()[zone->type]);
        emit_count(e, "number", zone_type_is_numbered(zone->type) ? zone->number : -1);
        emit_string(e, "name", zone->name);
        emit_string(e, "shape", shape_words()[zone->shape]);
        emit_point(e, "min", zone->bounds.min);
        emit_point(e, "max", zone->bounds.max);
        for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
            const uint8_t own = zone->settings.value[setting];
            emit_string(e, setting_name(setting),
                        setting_word(setting, own ? own : course->settings.value[setting]));
        }
        emit_real(e, "max_speed", zone->max_speed > 0 ? zone->max_speed : (double)NAN, 3);
        emit_bool(e, "required", zone->required);
        emit_exact(e, "precision", course->precision);
        emit_end(e);
    }
}

static void show_heading(struct screen *screen, const struct course *course)
{
    screen_text(screen, TONE_STRONG, course->map);
    screen_format(screen, TONE_PLAIN, ": %zu zone%s on %zu track%s", course->zones.count,
                  plural(course->zones.count), course->tracks.count, plural(course->tracks.count));
    screen_format(screen, TONE_FAINT, " in %s", course->file);
}

static void show_faults(struct screen *screen, const struct course *course)
{
    for (size_t i = 0; i < course->tracks.count; i++) {
        const struct track *track = &course->tracks.items[i];
        if (track->fault) {
            screen_format(screen, TONE_BAD, "  track %d %s", (int)track->number, track->fault);
            screen_line(screen);
        }
    }
}

void show_zone_report(struct screen *screen, const struct zone_report *report)
{
    const struct course *course = report->course;
    if (!course && report->note_count == 0)
        return;
    if (course)
        show_heading(screen, course);
    else
        screen_text(screen, TONE_STRONG, report->file);
    if (report->output)
        screen_format(screen, TONE_GOOD, ", written to %s", report->output);
    screen_line(screen);
    if (course)
        show_faults(screen, course);
    for (size_t i = 0; i < report->note_count; i++) {
        screen_format(screen, TONE_WARNING, "  %s", report->notes[i]);
        screen_line(screen);
    }
}

static void show_settings(struct screen *screen, struct settings settings)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (settings.value[setting] != SETTING_UNSET)
            screen_format(screen, TONE_PLAIN, "  %s: %s", setting_name(setting),
                          setting_word(setting, settings.value[setting]));
}

enum { TYPE_COLUMN = 9, SHAPE_COLUMN = 25, MIN_COLUMN = 34, MAX_COLUMN = 64 };

static void show_point(struct screen *screen, size_t column, struct vec3 point)
{
    screen_tab(screen, column);
    screen_format(screen, TONE_PLAIN, "%s %s %s", trimmed(point.x, 3).text,
                  trimmed(point.y, 3).text, trimmed(point.z, 3).text);
}

static void show_zone(struct screen *screen, const struct zone *zone)
{
    screen_right(screen, TONE_PLAIN, TYPE_COLUMN - 2,
                 zone->track == EVERY_TRACK ? "all" : whole(zone->track).text);
    screen_tab(screen, TYPE_COLUMN);
    screen_text(screen, TONE_PLAIN, zone_type_words()[zone->type]);
    if (zone_type_is_numbered(zone->type))
        screen_format(screen, TONE_PLAIN, " %d", (int)zone->number);
    screen_tab(screen, SHAPE_COLUMN);
    screen_text(screen, TONE_PLAIN, shape_words()[zone->shape]);
    show_point(screen, MIN_COLUMN, zone->bounds.min);
    show_point(screen, MAX_COLUMN, zone->bounds.max);
    if (zone->name)
        screen_format(screen, TONE_PLAIN, "  \"%s\"", zone->name);
    show_settings(screen, zone->settings);
    if (zone->max_speed > 0)
        screen_format(screen, TONE_PLAIN, "  max_speed: %s", trimmed(zone->max_speed, 3).text);
    if (zone->required)
        screen_text(screen, TONE_PLAIN, "  required");
    screen_line(screen);
}

void show_zones(struct screen *screen, const struct course *course)
{
    show_heading(screen, course);
    screen_line(screen);
    show_settings(screen, course->settings);
    if (course->precision > 0)
        screen_format(screen, TONE_PLAIN, "  precision: %s", shortest(course->precision).text);
    if (course->listed_teleports)
        screen_text(screen, TONE_PLAIN, "  teleports: listed");
    if (course->sources.count > 0)
        screen_format(screen, TONE_PLAIN, "  inferred from %zu run%s", course->sources.count,
                      plural(course->sources.count));
    if (screen->column > 0)
        screen_line(screen);
    screen_format(screen, TONE_FAINT, "%-*s%-*s%-*s%-*sto", TYPE_COLUMN, "  track",
                  SHAPE_COLUMN - TYPE_COLUMN, "zone", MIN_COLUMN - SHAPE_COLUMN, "shape",
                  MAX_COLUMN - MIN_COLUMN, "from");
    screen_line(screen);
    for (size_t i = 0; i < course->zones.count; i++)
        show_zone(screen, &course->zones.items[i]);
    show_faults(screen, course);
    screen_line(screen);
}

void show_zone_totals(struct screen *screen, const struct zone_totals *totals)
{
    const struct {
        size_t count;
        const char *noun, *rest;
        enum tone tone;
    } lines[] = {
        {totals->written, "file", "written", TONE_GOOD},
        {totals->unlisted, "map", "without faults not shown; --all shows them", TONE_PLAIN},
        {totals->other_types, "row", "skipped, of types that do not bear on timing", TONE_PLAIN},
        {totals->unrelated_files, "other file", "skipped", TONE_PLAIN},
        {totals->notes, "note", "on what could not be used", TONE_WARNING},
        {totals->faults, "track", "that cannot be timed", TONE_BAD},
        {totals->errors, "error", "reported", TONE_BAD},
    };
    screen_format(screen, TONE_STRONG, "%zu zone%s for %zu map%s in %zu file%s", totals->zones,
                  plural(totals->zones), totals->maps, plural(totals->maps), totals->files,
                  plural(totals->files));
    if (totals->maps > 0 && totals->faults + totals->errors == 0)
        screen_text(screen, TONE_GOOD, ", with no faults");
    screen_line(screen);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].count == 0)
            continue;
        screen_format(screen, lines[i].tone, "  %zu %s%s %s", lines[i].count, lines[i].noun,
                      plural(lines[i].count), lines[i].rest);
        screen_line(screen);
    }
}
