#include "output/run_words.h"

#include "base/text.h"
#include "formats/zone/library.h"
#include "output/movement_view.h"

#include <stdio.h>
#include <string.h>

struct digits rebuilt_time_words(const struct result *result)
{
    if (!result->is_timed || result->run.uncertainty < 0.001)
        return time_words(result->is_timed ? result->run.time : NAN);
    struct digits words;
    snprintf(words.text, sizeof words.text, "~%.40s", clock_time(result->run.time, 3).text);
    return words;
}

const char *player_words(const struct player *player, struct digits *storage)
{
    if (player->name && *player->name)
        return player->name;
    *storage = player->steam_id != 0 ? whole((int64_t)player->steam_id) : (struct digits){"-"};
    return storage->text;
}

const struct player *listed_player(const struct result *result)
{
    return result->record && result->record->player.name ? &result->record->player
                                                         : &result->player;
}

const char *course_words(const struct result *result, struct arena *arena)
{
    const char *words = result->map ? result->map : "unknown";
    if (result->track > 0)
        words = arena_format(arena, "%s, bonus %d", words, (int)result->track);
    if (result->stage > 0)
        words = arena_format(arena, "%s, stage %d", words, (int)result->stage);
    if (result->style != UNKNOWN)
        words = arena_format(arena, "%s, style %d", words, (int)result->style);
    if (result->style_name)
        words = arena_format(arena, "%s (%s)", words, result->style_name);
    if (result->category.mode)
        words = arena_format(arena, "%s, %s", words, result->category.mode);
    const char *time_type = time_type_word(result->category.time_type);
    return time_type ? arena_format(arena, "%s, %s", words, time_type) : words;
}

const char *recording_words(const struct result *result, struct arena *arena)
{
    const char *words = result->format ? result->format : "unknown";
    if (result->format_version != UNKNOWN)
        words = arena_format(arena, "%s version %d", words, (int)result->format_version);
    if (result->frames != UNKNOWN)
        words = arena_format(arena, "%s, %s frame%s", words, whole(result->frames).text,
                             plural((uint64_t)result->frames));
    if (!isnan(result->interval_seconds))
        words = arena_format(arena, "%s, %s ticks per second", words,
                             trimmed(1 / result->interval_seconds, 2).text);
    return words;
}

/* "bhoptimer; game css (default), ..." */
static const char *settings_words(const struct result *result, struct arena *arena)
{
    const char *words = result->rules->name;
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        words = arena_format(arena, "%s%s %s %s (%s)", words, setting == 0 ? ";" : ",",
                             setting_name(setting),
                             setting_word(setting, result->settings[setting].value),
                             source_words()[result->settings[setting].source]);
    return words;
}

const struct finding *worst_flag(const struct result *result)
{
    const struct finding *first = result->findings.items;
    return result->findings.count > 0 && first->severity != SEVERITY_NOTE ? first : NULL;
}

const char *brief_error(const char *message, struct arena *arena)
{
    const char *advice = strstr(message, no_zones_advice);
    return advice ? arena_text(arena, message, (size_t)(advice - message) - strlen(". ")) : message;
}

const char *verdict_reason(const struct result *result)
{
    for (size_t i = 0; result->verdict == VERDICT_MISMATCH && i < result->findings.count; i++)
        if (result->findings.items[i].rests_on_zones)
            return "the claim does not fit these zones; if they are the server's, it does not hold";
    if (result->verdict == VERDICT_MISMATCH)
        return "the claim does not hold";
    if (result->verdict == VERDICT_REVIEW)
        return "something in this run needs a person's eye";
    if (result->error != ERROR_NONE)
        return error_words(result);
    if (result->verdict == VERDICT_UNVERIFIABLE)
        return "the run was timed, but there is no claim to compare with";
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->is_accepted && disputes_stated_time(finding->code))
            return "the times differ, and the profile accepts that";
        if (finding->code == FINDING_UNCOUNTED_FRAMES)
            return "the claim is the rebuilt time, less frames that were lost to lag";
        if (finding->code == FINDING_FLOAT_DRIFT)
            return "the claim is the rebuilt time as the timer's float clock counts it";
    }
    if (is_counted(&result->run.start))
        return "the run begins and ends within reach, and its frames give the claim";
    return !shows_in_microseconds(result->claimed_time - result->run.time)
               ? "the rebuilt time equals the claim"
               : "the rebuilt time equals the claim, to the precision that each has";
}

const char *place_words(const struct finding *finding, struct arena *arena)
{
    if (finding->frame == UNKNOWN)
        return NULL;
    const char *time =
        isnan(finding->time) ? "" : arena_format(arena, ", %s", clock_time(finding->time, 3).text);
    return arena_format(arena, "frame %s%s, at %s", whole(finding->frame).text, time,
                        point_words(finding->position, arena));
}

const char *crossing_words(const struct crossing *crossing, bool is_start, struct arena *arena)
{
    if (is_counted(crossing))
        return arena_format(arena, "the timer %s on frame %zu, %s", is_start ? "starts" : "stops",
                            crossing->frame,
                            crossing->by == BY_BUTTON ? "by a button" : "by its own count");
    if (crossing->by == BY_JUMP)
        return arena_format(arena, "the clock starts on a jump inside the zone, from frame %zu",
                            crossing->frame);
    const char *step = is_start ? arena_format(arena, "after frame %zu", crossing->frame)
                                : arena_format(arena, "before frame %zu", crossing->frame);
    if (crossing->by == BY_TELEPORT)
        return arena_format(arena, "teleported %s the zone %s", is_start ? "out of" : "into", step);
    const struct vec3 corner = crossing->corner;
    const char *tracer = isnan(corner.x)
                             ? "the whole hull"
                             : arena_format(arena, "corner (%s, %s, %s)", trimmed(corner.x, 2).text,
                                            trimmed(corner.y, 2).text, trimmed(corner.z, 2).text);
    return arena_format(arena, "%s %s: %s is %s units (%s s) %s the zone",
                        is_start ? "leaves" : "enters", step, tracer,
                        fixed(crossing->corner_distance, 3).text,
                        fixed(crossing->corner_seconds, 6).text, is_start ? "past" : "short of");
}

/* What the physics check measured, or NULL if it was skipped. */
static const char *flight_words(const struct result *result, struct arena *arena)
{
    const struct flight_report *flight = &result->flight;
    if (isnan(flight->share) && isnan(flight->gravity))
        return NULL;
    const char *words = arena_format(arena, "%s frames of free flight", whole(flight->frames).text);
    if (!isnan(flight->share))
        words = arena_format(arena, "%s, of which %s%% land where their inputs put them", words,
                             fixed(100 * flight->share, 1).text);
    return isnan(flight->gravity)
               ? words
               : arena_format(arena, "%s; gravity %s", words, fixed(flight->gravity, 1).text);
}

const enum verdict verdicts_worst_first[VERDICT_COUNT] = {
    VERDICT_MISMATCH, VERDICT_REVIEW, VERDICT_UNREADABLE, VERDICT_UNVERIFIABLE, VERDICT_CONSISTENT};

enum tone verdict_tone(enum verdict verdict)
{
    if (verdict == VERDICT_CONSISTENT)
        return TONE_GOOD;
    return verdict >= VERDICT_MISMATCH ? TONE_BAD : TONE_WARNING;
}

static void add_line(struct lines *lines, struct arena *arena, const char *name, const char *amount,
                     const char *text)
{
    *LIST_ADD(arena, lines) = (struct line){name, arena_string(arena, amount), text};
}

/* Every rule set's time is whole ticks plus a start offset and an end offset, so each offset is
 * shown as the time that its crossing's fraction adds. */
struct lines working_lines(const struct result *result, struct arena *arena)
{
    const struct run *run = &result->run;
    const double interval = result->interval_seconds;
    struct lines lines = {0};
    const double end_offset =
        result->rules->adds_end_fraction ? run->end.official.fraction * interval : 0;
    const double whole_ticks = (double)run->whole_ticks;
    const double start_offset = run->time - end_offset - whole_ticks * interval;

    add_line(&lines, arena, "whole ticks", fixed(whole_ticks * interval, 6).text,
             arena_format(arena, "%s ticks of %s s, for frames %zu to %zu%s",
                          whole(run->whole_ticks).text, trimmed(interval, 7).text, run->start.frame,
                          run->end.frame,
                          result->cut_ticks > 0 && result->rules->adds_cut_ticks
                              ? " and those that the timer cut"
                              : ""));
    add_line(&lines, arena, "start offset",
             arena_format(arena, "+ %s", fixed(start_offset, 6).text),
             crossing_words(&run->start, true, arena));
    add_line(&lines, arena, "end offset", arena_format(arena, "+ %s", fixed(end_offset, 6).text),
             crossing_words(&run->end, false, arena));
    add_line(&lines, arena, "official time", time_words(run->time).text,
             arena_format(arena, "by the rules '%s'%s", result->rules->name,
                          result->rules->trace == TRACE_ENGINE
                              ? ", whose traces stop 1/32 unit short"
                              : ""));
    if (shows_in_microseconds(run->exact_time - run->time))
        add_line(&lines, arena, run->uncertainty >= 0.001 ? "corner time" : "exact time",
                 time_words(run->exact_time).text,
                 "from crossing to crossing, the same measure for every timer");
    return lines;
}

struct lines basis_lines(const struct result *result, struct arena *arena)
{
    struct lines lines = {0};
    const char *flight = flight_words(result, arena);
    const bool has_zones = result->zones && result->stages.time;
    if (has_zones) {
        add_line(&lines, arena, "Zones", NULL, result->zones);
        add_line(&lines, arena, "Rules", NULL, settings_words(result, arena));
    }
    if (flight)
        add_line(&lines, arena, "Physics", NULL, flight);
    if (result->movement) {
        add_line(&lines, arena, "Movement", NULL, steps_words(result->movement, arena));
        add_line(&lines, arena, "Variables", NULL, variables_words(result->movement, arena));
    }
    for (size_t i = 0; i < result->assumptions.count; i++)
        if (is_open_assumption(result, &result->assumptions.items[i]))
            add_line(&lines, arena, "Assumed", NULL, result->assumptions.items[i].message);
    for (size_t i = 0; i < result->skipped.count; i++)
        add_line(&lines, arena, "Skipped", NULL,
                 arena_format(arena, "%s: %s", result->skipped.items[i].code,
                              result->skipped.items[i].message));
    return lines;
}

const char *waypoint_words(enum zone_type type, int32_t number, struct arena *arena)
{
    const char *word = zone_type_words()[type];
    return zone_type_is_numbered(type) ? arena_format(arena, "%s %d", word, (int)number) : word;
}

const char *state_words(const struct frame *frame)
{
    static const char *const words[] = {"in the air", "on the ground", "in the air, ducked",
                                        "on the ground, ducked"};
    return words[frame->flags & (STATE_GROUND | STATE_DUCKED)];
}

enum tone severity_tone(enum severity severity)
{
    static const enum tone tones[] = {TONE_FAINT, TONE_WARNING, TONE_BAD};
    return tones[severity];
}
