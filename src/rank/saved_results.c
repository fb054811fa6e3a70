#include "rank/saved_results.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/text.h"
#include "io/json.h"
#include "verify/check_record.h"

#include <stdlib.h>
#include <string.h>

enum { NEWEST_SCHEMA = 1 };

bool saved_results_detect(const struct input *head)
{
    char text[STREAM_HEAD_BYTES + 1];
    text_preview(head->bytes, head->size, text, sizeof text);
    if (text[strspn(text, " \t\r\n[]?")] != '{')
        return false;
    return strstr(text, "\"claimed_time\"") ||
           (strstr(text, "\"kind\"") && strstr(text, "\"run\""));
}

/* Remembers the first field that is wrong, so that it is checked once. A missing field is null. */
struct fields {
    struct arena *arena;
    const char *wrong_name, *expected;
};

static void refuse(struct fields *fields, const char *name, const char *expected)
{
    if (!fields->wrong_name)
        *fields = (struct fields){fields->arena, name, expected};
}

static const json_t *member(struct fields *fields, const json_t *object, const char *name,
                            json_type type, const char *expected)
{
    const json_t *value = json_object_get(object, name);
    if (value && json_typeof(value) == type)
        return value;
    if (value && !json_is_null(value))
        refuse(fields, name, expected);
    return NULL;
}

static const json_t *object_of(struct fields *fields, const json_t *object, const char *name)
{
    return member(fields, object, name, JSON_OBJECT, "an object");
}

static const char *text_of(struct fields *fields, const json_t *object, const char *name)
{
    return json_string_value(member(fields, object, name, JSON_STRING, "a string"));
}

static const char *needed_text(struct fields *fields, const json_t *object, const char *name)
{
    const char *text = text_of(fields, object, name);
    if (!text)
        refuse(fields, name, "a string");
    return text ? text : "";
}

static double number_of(struct fields *fields, const json_t *object, const char *name)
{
    const json_t *value = member(fields, object, name, JSON_REAL, "a number");
    return value ? json_real_value(value) : NAN;
}

static double seconds_of(struct fields *fields, const json_t *object, const char *name)
{
    const double seconds = number_of(fields, object, name);
    if (fabs(seconds) > 1e12)
        refuse(fields, name, "a run's time");
    return seconds;
}

static int32_t count_of(struct fields *fields, const json_t *object, const char *name)
{
    const double number = number_of(fields, object, name);
    if (number >= 0 && number <= INT32_MAX && number == floor(number))
        return (int32_t)number;
    if (!isnan(number))
        refuse(fields, name, "a whole number from 0");
    return UNKNOWN;
}

static int32_t word_of(struct fields *fields, const json_t *object, const char *name,
                       const char *const *words)
{
    const int32_t index = word_index(words, needed_text(fields, object, name));
    if (index < 0)
        refuse(fields, name, "one of the words that this version knows");
    return index < 0 ? 0 : index;
}

static void read_header(struct fields *fields, const json_t *object, struct result *result)
{
    result->number = count_of(fields, object, "run");
    result->map = text_of(fields, object, "map");
    result->track = count_of(fields, object, "track");
    result->stage = count_of(fields, object, "stage");
    result->style = count_of(fields, object, "style");
    result->style_name = text_of(fields, object, "style_name");
    result->category = (struct category){text_of(fields, object, "mode"),
                                         time_type_named(text_of(fields, object, "time_type"))};
    result->format = text_of(fields, object, "format");
    const char *rules = text_of(fields, object, "rules");
    result->rules = rules ? rule_set_named(rules) : NULL;
    result->player.entity = count_of(fields, object, "entity");
    const json_t *player = object_of(fields, object, "player");
    result->player.name = text_of(fields, player, "name");
    const char *steam_id = text_of(fields, player, "steam_id");
    if (steam_id && !parse_steam_id(steam_id, &result->player.steam_id))
        refuse(fields, "steam_id", "a Steam ID");
    result->interval_seconds = seconds_of(fields, object, "tick_interval");
    result->claimed_time = number_of(fields, object, "claimed_time");
}

static void read_timing(struct fields *fields, const json_t *object, struct result *result)
{
    const json_t *settings = object_of(fields, object, "settings");
    for (enum setting setting = 0; settings && setting < SETTING_COUNT; setting++) {
        const json_t *choice = object_of(fields, settings, setting_name(setting));
        result->settings[setting] =
            (struct choice){(uint8_t)(1 + word_of(fields, choice, "value", setting_words(setting))),
                            (enum setting_source)word_of(fields, choice, "source", source_words())};
    }
    struct run *run = &result->run;
    run->time = seconds_of(fields, object, "time");
    run->exact_time = seconds_of(fields, object, "exact_time");
    run->uncertainty = fmax(seconds_of(fields, object, "uncertainty"), 0);
    result->cut_ticks = count_of(fields, object, "cut_ticks");
    result->is_timed = !isnan(run->time);
    if (result->is_timed && isnan(run->exact_time))
        refuse(fields, "exact_time", "a number");
    if (result->is_timed && !(result->interval_seconds > 0))
        refuse(fields, "tick_interval", "a number above 0");
    if (result->is_timed && !settings)
        refuse(fields, "settings", "an object");
    const char *hash = text_of(fields, object, "route_hash");
    if (hash && !is_hex(hash, 16))
        refuse(fields, "route_hash", "16 hexadecimal digits");
    result->route_hash = hash ? strtoull(hash, NULL, 16) : 0;
}

static void read_error(struct fields *fields, const json_t *error, struct result *result)
{
    const char *words[ERROR_NO_EVENTS + 1] = {NULL};
    for (enum error_code code = ERROR_IO; code <= ERROR_NO_EVENTS; code++)
        words[code - ERROR_IO] = error_code_name(code);
    result->error = (enum error_code)(ERROR_IO + word_of(fields, error, "code", words));
    result->error_message = needed_text(fields, error, "message");
}

static void read_findings(struct fields *fields, const json_t *object, struct result *result)
{
    const json_t *findings = member(fields, object, "findings", JSON_ARRAY, "a list");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        const int32_t severity = word_of(fields, finding, "severity", severity_words());
        /* A later version may know more codes, and a note changes nothing. */
        if (severity == SEVERITY_NOTE &&
            word_index(finding_words(), needed_text(fields, finding, "code")) < 0)
            continue;
        const int32_t code = word_of(fields, finding, "code", finding_words());
        struct finding *added = LIST_ADD(fields->arena, &result->findings);
        *added = finding_nowhere((enum finding_code)code, (enum severity)severity);
        added->message = needed_text(fields, finding, "message");
        added->is_accepted = json_is_true(json_object_get(finding, "accepted"));
    }
}

/* Its strings belong to `object`. Returns NULL on failure, with no place in `err`. */
static struct result *read_result(const json_t *object, const struct leaderboard *leaderboard,
                                  struct arena *arena, struct error *err)
{
    struct fields fields = {.arena = arena};
    const int32_t schema = count_of(&fields, object, "schema");
    if (schema > NEWEST_SCHEMA) {
        error_set(err, ERROR_UNSUPPORTED,
                  "the result has schema %d, and this version reads only %d", (int)schema,
                  NEWEST_SCHEMA);
        return NULL;
    }
    if (!json_object_get(object, "verdict")) {
        error_set(err, ERROR_UNSUPPORTED, "the result has no verdict: save those of 'verify'");
        return NULL;
    }
    if (schema < 1)
        refuse(&fields, "schema", "a whole number from 1");
    struct result *result =
        result_new(needed_text(&fields, object, "file"), STAGES_OF_VERIFY, arena);
    read_header(&fields, object, result);
    read_timing(&fields, object, result);
    if (object_of(&fields, object, "error"))
        read_error(&fields, object_of(&fields, object, "error"), result);
    result->verdict = (enum verdict)word_of(&fields, object, "verdict", verdict_words());
    read_findings(&fields, object, result);
    const double record_time = number_of(&fields, object_of(&fields, object, "record"), "time");
    if (fields.wrong_name) {
        error_set(err, ERROR_DAMAGED, "'%s' must be %s", fields.wrong_name, fields.expected);
        return NULL;
    }
    const struct record_query query = {leaderboard, NAN, 0, UNKNOWN, record_time};
    if (leaderboard && result->verdict != VERDICT_UNREADABLE && result->error != ERROR_USAGE) {
        const enum verdict allowed =
            check_record(&query, &(struct findings){.result = result, .arena = arena});
        result->verdict = allowed > result->verdict ? allowed : result->verdict;
    }
    return result;
}

static bool is_of_another_kind(const json_t *object)
{
    const char *kind = json_string_value(json_object_get(object, "kind"));
    return kind && strcmp(kind, "run") != 0;
}

static void add_place(const struct json_reader *objects, struct error *err)
{
    const enum error_code code = err->code;
    error_line(err, objects->line, objects->column, "%s", err->message);
    err->code = code;
}

static struct result *unreadable(const char *name, const struct error *err, struct arena *arena)
{
    struct result *result = result_new(name, STAGES_OF_VERIFY, arena);
    result_fail(result, err, arena);
    result->verdict = VERDICT_UNREADABLE;
    return result;
}

size_t saved_results_read(const struct saved_reader *reader, const char *name,
                          struct stream *stream)
{
    struct stream *converted = stream_as_utf8(stream);
    struct json_reader objects = {.stream = converted ? converted : stream};
    struct arena arena = {0};
    size_t count = 0;
    bool has_refused = false;
    for (bool goes_on = true; goes_on; arena_reset(&arena)) {
        json_t *object = NULL;
        struct error err;
        if (json_reader_next(&objects, &object, &err) && !object)
            break;
        const bool is_run = object && !is_of_another_kind(object);
        const struct result *result =
            is_run ? read_result(object, reader->leaderboard, &arena, &err) : NULL;
        if (is_run && !result)
            add_place(&objects, &err);
        if (!result && (is_run || !object)) {
            /* What is unsupported is so on every line, and once is enough to say it. */
            if (err.code != ERROR_UNSUPPORTED || !has_refused)
                result = unreadable(name, &err, &arena);
            has_refused = has_refused || err.code == ERROR_UNSUPPORTED;
        }
        count += result != NULL;
        goes_on = !result || reader->take(reader->context, result);
        json_decref(object);
    }
    arena_free(&arena);
    stream_close(converted);
    return count;
}
