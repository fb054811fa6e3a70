#include "cli/option_values.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/tickrate.h"
#include "platform/process.h"

#include <string.h>

static bool refuse(const char *name, const char *value, const char *expected, struct error *err)
{
    return error_set(err, ERROR_USAGE, "--%s takes %s, not '%.60s'", name, expected, value);
}

bool option_word(const struct options *options, const char *name, const char *const *words,
                 int32_t *index, struct error *err)
{
    const char *value = option_value(options, name);
    if (value)
        *index = word_index(words, value);
    return !value || *index >= 0 ||
           error_set(err, ERROR_USAGE, "--%s cannot be '%.60s': %s", name, value,
                     word_advice(words, value).text);
}

bool option_integer(const struct options *options, const char *name, int32_t least, int32_t most,
                    int32_t *value, struct error *err)
{
    const char *text = option_value(options, name);
    if (text && !parse_int32(text, least, most, value))
        return error_set(err, ERROR_USAGE, "--%s takes a whole number from %d to %d, not '%.60s'",
                         name, (int)least, (int)most, text);
    return true;
}

static bool option_positive(const struct options *options, const char *name, double *value,
                            struct error *err)
{
    const char *text = option_value(options, name);
    return !text || (parse_real(text, value) && *value >= 1e-6 && *value <= 1e9) ||
           refuse(name, text, "a number above 0", err);
}

enum { COLOR_AUTO, COLOR_ALWAYS };

const char *const *color_words(void)
{
    static const char *const words[] = {"auto", "always", "never", NULL};
    return words;
}

static bool interpret_output(struct options *options, struct error *err)
{
    /* In the order of enum output_format. The list ends at the first that the command lacks. */
    const char *const formats[] = {"text",
                                   "json",
                                   "jsonl",
                                   "csv",
                                   options->command->has_html ? "html" : NULL,
                                   options->command->has_posts ? "markdown" : NULL,
                                   "discord",
                                   NULL};

    int32_t format = FORMAT_TEXT;
    int32_t color = COLOR_AUTO;
    if (!option_word(options, "format", formats, &format, err) ||
        !option_word(options, "color", color_words(), &color, err))
        return false;
    options->format = (enum output_format)format;
    const char *terminal = os_environment("TERM");
    const bool suits_color = !option_value(options, "output") && os_output_is_terminal() &&
                             !os_environment("NO_COLOR") &&
                             !(terminal && equal_nocase(terminal, "dumb"));
    options->color = color == COLOR_ALWAYS || (color == COLOR_AUTO && suits_color);
    return true;
}

static bool interpret_max_size(struct options *options, struct error *err)
{
    /* Three spellings of each power of 1024. */
    static const char *const units[] = {"",    "B", "",   "K",   "KB", "KiB", "M",   "MB",
                                        "MiB", "G", "GB", "GiB", "T",  "TB",  "TiB", NULL};
    options->max_size = LIMIT_DEFAULT_FILE_BYTES;
    const char *text = option_value(options, "max-size");
    if (!text)
        return true;
    const size_t digits = strspn(text, "0123456789.");
    const int32_t unit = word_index(units, text + digits + strspn(text + digits, " "));
    double size = 0;
    if (unit >= 0 && parse_number(text, digits, &size))
        size = ldexp(size, unit / 3 * 10);
    if (size < 1 || size > 1e18)
        return refuse("max-size", text, "a size such as 500M or 4G", err);
    options->max_size = (uint64_t)size;
    return true;
}

static bool interpret_batch(struct options *options, struct error *err)
{
    int32_t jobs = (int32_t)os_processor_count();
    if (!option_integer(options, "jobs", 1, 1024, &jobs, err))
        return false;
    options->jobs = (uint32_t)jobs;
    options->failing_verdicts = option_value(options, "fail-on") ? 0 : default_failing_verdicts();
    for (size_t i = 0; i < options->given.count; i++) {
        const struct given_option given = options->given.items[i];
        if ((equal_nocase(given.name, "where") &&
             !filter_parse(&options->where, given.value, &options->arena, err)) ||
            (equal_nocase(given.name, "fail-on") &&
             !verdict_set_parse(&options->failing_verdicts, given.value, &options->arena, err)))
            return error_set(err, ERROR_USAGE, "--%s: %s", given.name, err->message);
    }
    return true;
}

static bool interpret_settings(struct options *options, struct error *err)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        int32_t index = -1;
        if (!option_word(options, setting_name(setting), setting_words(setting), &index, err))
            return false;
        options->verify.settings.value[setting] = (uint8_t)(index + 1);
    }
    int32_t rules = -1;
    if (!option_word(options, "rules", rule_set_names(&options->arena), &rules, err))
        return false;
    options->verify.rules = rules >= 0 ? rule_set_at((size_t)rules) : NULL;
    return true;
}

static bool interpret_ticks(struct options *options, struct error *err)
{
    const char *rate = option_value(options, "tickrate");
    const char *interval = option_value(options, "tick-interval");
    double *seconds = &options->verify.interval_seconds;
    if (rate && interval)
        return error_set(err, ERROR_USAGE, "give --tickrate or --tick-interval, not both");
    if (rate && !parse_tickrate(rate, seconds))
        return refuse("tickrate", rate, "from 1 to 10000 ticks per second", err);
    return !interval || parse_tick_interval(interval, seconds) ||
           refuse("tick-interval", interval, "from 0.0001 to 1 second, such as 0.015 or 1/66", err);
}

static bool interpret_run(struct options *options, struct error *err)
{
    struct verify_options *verify = &options->verify;
    verify->map = option_value(options, "map");
    verify->player = option_value(options, "player");
    verify->track = UNKNOWN;
    verify->stage = UNKNOWN;
    const char *claim = option_value(options, "claim");
    if (claim && !parse_duration(claim, &verify->claimed_time, &verify->claim_last_digit))
        return refuse("claim", claim, "a time such as 109.87 or 1:49.87", err);
    return option_integer(options, "track", 0, 1000000, &verify->track, err) &&
           option_integer(options, "stage", 1, 1000000, &verify->stage, err) &&
           option_positive(options, "gravity", &verify->gravity, err) &&
           option_positive(options, "timescale", &verify->timescale, err) &&
           option_positive(options, "air-acceleration", &verify->air_acceleration, err);
}

bool interpret_options(struct options *options, struct error *err)
{
    return interpret_output(options, err) && interpret_max_size(options, err) &&
           interpret_batch(options, err) && interpret_settings(options, err) &&
           interpret_ticks(options, err) && interpret_run(options, err);
}
