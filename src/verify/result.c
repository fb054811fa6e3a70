#include "verify/result.h"

#include <string.h>

const char *const *verdict_words(void)
{
    static const char *const words[] = {"consistent", "unverifiable", "review",
                                        "mismatch",   "unreadable",   NULL};
    return words;
}

const char *const *source_words(void)
{
    static const char *const words[] = {"zone",   "option",  "zone-file", "profile",
                                        "format", "default", "fitted",    NULL};
    return words;
}

struct result *result_new(const char *file, struct stages stages, struct arena *arena)
{
    struct result *result = arena_new(arena, 1, sizeof *result);
    result->stages = stages;
    result->file = arena_string(arena, file);
    result->number = result->format_version = UNKNOWN;
    result->track = result->stage = result->style = UNKNOWN;
    result->frames = result->placing.place = UNKNOWN;
    result->interval_seconds = result->length_seconds = result->claimed_time = NAN;
    result->stored = claim_of(NAN).statistics;
    result->flight = (struct flight_report){UNKNOWN, NAN, NAN, NAN};
    return result;
}

void result_fail(struct result *result, const struct error *err, struct arena *arena)
{
    if (result->error != ERROR_NONE)
        return;
    struct error named = *err;
    error_in_file(&named, result->file);
    result->error = err->code;
    result->error_message = arena_string(arena, named.message);
}

const char *error_words(const struct result *result)
{
    const char *message = result->error_message;
    const size_t length = strlen(result->file);
    const bool names_file =
        strncmp(message, result->file, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return names_file ? message + length + 2 : message;
}

bool result_is_unreadable(const struct result *result)
{
    return result->error == ERROR_IO || result->error == ERROR_UNKNOWN_FORMAT ||
           result->error == ERROR_DAMAGED || result->error == ERROR_UNSUPPORTED ||
           result->error == ERROR_LIMIT;
}

bool was_examined(const struct result *result)
{
    return !result_is_unreadable(result) && result->error != ERROR_USAGE;
}

double claimed_or_rebuilt_time(const struct result *result)
{
    return isnan(result->claimed_time) && result->is_timed ? result->run.time
                                                           : result->claimed_time;
}

const struct finding *first_finding(const struct result *result, enum finding_code code)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].code == code)
            return &result->findings.items[i];
    return NULL;
}

bool is_open_assumption(const struct result *result, const struct remark *assumption)
{
    return !result->is_trigger_confirmed ||
           strcmp(assumption->code, setting_name(SETTING_TRIGGER)) != 0;
}

enum verdict result_verdict(const struct result *result)
{
    if (result_is_unreadable(result))
        return VERDICT_UNREADABLE;
    enum severity worst = SEVERITY_NOTE;
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].severity > worst)
            worst = result->findings.items[i].severity;
    if (worst != SEVERITY_NOTE)
        return worst == SEVERITY_ERROR ? VERDICT_MISMATCH : VERDICT_REVIEW;
    return result->is_timed && !isnan(result->claimed_time) ? VERDICT_CONSISTENT
                                                            : VERDICT_UNVERIFIABLE;
}
