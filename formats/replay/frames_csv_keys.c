/* The keys of a frames CSV that describe the whole recording. */
#include "formats/replay/frames_csv_parts.h"

#include "base/limits.h"
#include "base/lookup.h"
#include "base/number.h"
#include "model/rule_set.h"
#include "model/tickrate.h"

#include <string.h>

enum recording_key {
    KEY_MAP,
    KEY_PLAYER,
    KEY_STEAM_ID,
    KEY_ENTITY,
    KEY_TRACK,
    KEY_STAGE,
    KEY_STYLE,
    KEY_MODE,
    KEY_TIME_TYPE,
    KEY_TICKRATE,
    KEY_TICK_INTERVAL,
    KEY_HULL_WIDTH,
    KEY_CUT_TICKS,
    KEY_START_OFFSET_LOST,
    KEY_GROUND_RECORDED,
    KEY_DUCK_RECORDED,
    KEY_MISSING_FRAMES,
    KEY_MAY_LACK_START,
    KEY_MAY_LACK_FINISH,
    KEY_ALLOWS_CHECKPOINTS,
    KEY_STATED_TELEPORTS,
    KEY_SESSION,
    KEY_COUNT,
};

static const struct {
    const char *name, *expected;
} keys[KEY_COUNT] = {
    [KEY_MAP] = {"map", "a name"},
    [KEY_PLAYER] = {"player", "a name"},
    [KEY_STEAM_ID] = {"steam_id", "a Steam ID such as 76561197960266729 or [U:1:1001]"},
    [KEY_ENTITY] = {"entity", "a whole number from 0"},
    [KEY_TRACK] = {"track", "a whole number from 0"},
    [KEY_STAGE] = {"stage", "a whole number from 0"},
    [KEY_STYLE] = {"style", "a whole number from 0"},
    [KEY_MODE] = {"mode", "a name"},
    [KEY_TIME_TYPE] = {"time_type", "PRO or NUB"},
    [KEY_TICKRATE] = {"tickrate", "a number of ticks per second from 1 to 10000"},
    [KEY_TICK_INTERVAL] = {"tick_interval", "seconds from 0.0001 to 1, such as 0.015 or 1/66"},
    [KEY_HULL_WIDTH] = {"hull_width", "a positive number of units"},
    [KEY_CUT_TICKS] = {"cut_ticks", "a whole number from 0"},
    [KEY_START_OFFSET_LOST] = {"start_offset_lost", "yes or no"},
    [KEY_GROUND_RECORDED] = {"ground_recorded", "yes or no"},
    [KEY_DUCK_RECORDED] = {"duck_recorded", "yes or no"},
    [KEY_MISSING_FRAMES] = {"missing_frames", "a whole number from 0"},
    [KEY_MAY_LACK_START] = {"may_lack_start", "yes or no"},
    [KEY_MAY_LACK_FINISH] = {"may_lack_finish", "yes or no"},
    [KEY_ALLOWS_CHECKPOINTS] = {"allows_checkpoints", "yes or no"},
    [KEY_STATED_TELEPORTS] = {"stated_teleports", "a whole number from 0"},
    [KEY_SESSION] = {"session", "yes or no"},
};

static bool set_text(const char *text, struct arena *arena, const char **value)
{
    *value = frames_decode_text(arena, (struct text){text, strlen(text)});
    return true;
}

static bool set_recorded(const char *text, uint32_t column, struct recording *rec)
{
    bool recorded = true;
    const bool known = parse_boolean(text, &recorded);
    if (!recorded)
        rec->columns &= ~column;
    return known;
}

static bool set_missing(const char *text, struct recording *rec)
{
    int32_t missing = 0;
    rec->truncated = parse_int32(text, 0, INT32_MAX, &missing);
    rec->missing_frames = (size_t)missing;
    return rec->truncated;
}

static bool set_interval(bool (*parse)(const char *, double *), const char *text,
                         struct recording *rec)
{
    double interval = 0;
    if (!parse(text, &interval))
        return false;
    rec->interval_seconds = interval;
    return true;
}

static bool apply(enum recording_key key, const char *text, struct arena *arena,
                  struct recording *rec)
{
    switch (key) {
    case KEY_MAP:
        return set_text(text, arena, &rec->map);
    case KEY_PLAYER:
        return set_text(text, arena, &rec->player.name);
    case KEY_STEAM_ID:
        return parse_steam_id(text, &rec->player.steam_id);
    case KEY_ENTITY:
        return parse_int32(text, 0, INT32_MAX, &rec->player.entity);
    case KEY_TRACK:
        return parse_int32(text, 0, INT32_MAX, &rec->track);
    case KEY_STAGE:
        return parse_int32(text, 0, INT32_MAX, &rec->stage);
    case KEY_STYLE:
        return parse_int32(text, 0, INT32_MAX, &rec->style);
    case KEY_MODE:
        rec->category.mode =
            mode_in_full(frames_decode_text(arena, (struct text){text, strlen(text)}));
        return true;
    case KEY_TIME_TYPE:
        rec->category.time_type = time_type_named(text);
        return rec->category.time_type != TIME_TYPE_NONE;
    case KEY_TICKRATE:
        return set_interval(parse_tickrate, text, rec);
    case KEY_TICK_INTERVAL:
        return set_interval(parse_tick_interval, text, rec);
    case KEY_HULL_WIDTH:
        return frames_parse_real(text, &rec->hull_width) && rec->hull_width > 0 &&
               rec->hull_width <= LIMIT_COORDINATE;
    case KEY_CUT_TICKS:
        return parse_integer(text, 0, INT32_MAX, &rec->cut_ticks);
    case KEY_START_OFFSET_LOST:
        return parse_boolean(text, &rec->start_offset_lost);
    case KEY_GROUND_RECORDED:
        return set_recorded(text, COLUMN_GROUND, rec);
    case KEY_DUCK_RECORDED:
        return set_recorded(text, COLUMN_DUCKED, rec);
    case KEY_MISSING_FRAMES:
        return set_missing(text, rec);
    case KEY_MAY_LACK_START:
        return parse_boolean(text, &rec->may_lack_start);
    case KEY_MAY_LACK_FINISH:
        return parse_boolean(text, &rec->may_lack_finish);
    case KEY_ALLOWS_CHECKPOINTS:
        return parse_boolean(text, &rec->allows_checkpoints);
    case KEY_STATED_TELEPORTS:
        return parse_integer(text, 0, INT32_MAX, &rec->stated_teleports);
    default:
        return parse_boolean(text, &rec->is_session);
    }
}

static bool contradicts(const struct csv_key *key, const struct csv_key *other, struct error *err)
{
    return error_line(err, key->line, key->column, "%.60s: '%.60s' contradicts '%.60s' on line %zu",
                      key->name, key->value, other->value, other->line);
}

/* Leaves NULL in `found` if there is no such key. It may be repeated, with the same value. */
static bool find_key(const struct csv *csv, const char *name, const struct csv_key **found,
                     struct error *err)
{
    *found = NULL;
    for (size_t i = 0; i < csv->keys.count; i++) {
        const struct csv_key *key = &csv->keys.items[i];
        if (!*key->value || !csv_same_name(key->name, name))
            continue;
        if (*found && !equal_nocase(key->value, (*found)->value))
            return contradicts(key, *found, err);
        *found = key;
    }
    return true;
}

static bool read_plain_keys(const struct csv *csv, struct arena *arena, struct recording *rec,
                            struct error *err)
{
    const struct csv_key *found[KEY_COUNT];
    for (enum recording_key key = 0; key < KEY_COUNT; key++) {
        const double before = rec->interval_seconds;
        if (!find_key(csv, keys[key].name, &found[key], err))
            return false;
        if (found[key] && !apply(key, found[key]->value, arena, rec))
            return frames_key_fail(found[key], keys[key].expected, err);
        /* If both are given the interval wins, as it is more exact. They may differ by 1%, since
         * people call both 0.015 s and 1/66 s "66 tick". */
        if (found[key] && key == KEY_TICK_INTERVAL && found[KEY_TICKRATE] &&
            fabs(rec->interval_seconds - before) > 0.011 * before)
            return contradicts(found[key], found[KEY_TICKRATE], err);
    }
    if (rec->stage == 0)
        rec->stage = UNKNOWN;
    return true;
}

/* Leaves NULL in `word` if there is no such key. */
static bool read_word(const struct csv *csv, const char *name, const char *const *words,
                      const char **word, struct error *err)
{
    const struct csv_key *key = NULL;
    *word = NULL;
    if (!find_key(csv, name, &key, err))
        return false;
    if (!key)
        return true;
    const int32_t index = word_index(words, key->value);
    if (index < 0)
        return error_line(err, key->line, key->column, "%s: '%.60s' is not known; %s", name,
                          key->value, word_advice(words, key->value).text);
    *word = words[index];
    return true;
}

static bool read_settings(const struct csv *csv, struct arena *arena, struct recording *rec,
                          struct error *err)
{
    const char *const *rules = rule_set_names(arena);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const char *word = NULL;
        if (!read_word(csv, setting_name(setting), setting_words(setting), &word, err))
            return false;
        if (word)
            rec->settings.value[setting] = setting_parse(setting, word);
    }
    return read_word(csv, "rules", rules, &rec->rules, err) &&
           read_word(csv, "older_rules", rules, &rec->older_rules, err) &&
           read_word(csv, "style_set", style_set_words(), &rec->style_set, err);
}

static bool read_timer(const struct csv_key *key, struct lookup *names, struct arena *arena,
                       struct recording *rec, struct error *err)
{
    const char *after = key->name + strlen("timer ");
    struct declared_timer timer = {
        frames_decode_text(arena, text_trim((struct text){after, strlen(after)})), 0};
    if (!frames_parse_real(key->value, &timer.interval_seconds) || timer.interval_seconds <= 0)
        return frames_key_fail(key, "a positive number of seconds", err);
    size_t index = 0;
    if (lookup_add(names, timer.name, &index))
        *LIST_ADD(arena, &rec->timers) = timer;
    return rec->timers.items[index].interval_seconds == timer.interval_seconds ||
           frames_key_fail(key, "the interval that this timer was given before", err);
}

static bool read_timers(const struct csv *csv, struct arena *arena, struct recording *rec,
                        struct error *err)
{
    struct lookup names = {0};
    bool read = true;
    for (size_t i = 0; read && i < csv->keys.count; i++) {
        const struct csv_key *key = &csv->keys.items[i];
        if (*key->value && starts_with_nocase(key->name, "timer "))
            read = read_timer(key, &names, arena, rec, err);
    }
    lookup_free(&names);
    return read;
}

bool frames_read_keys(const struct csv *csv, struct capture *out, struct recording *rec,
                      struct error *err)
{
    return read_plain_keys(csv, &out->arena, rec, err) &&
           read_settings(csv, &out->arena, rec, err) && read_timers(csv, &out->arena, rec, err);
}
