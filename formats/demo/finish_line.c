#include "formats/demo/finish_line.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { MAX_GROUPS = 10, MAX_LINE_BYTES = 512 };

/* The finish lines of Tempus (two) and of bhoptimer. In each, the first group ends in the player's
 * name and the last is the time. */
#define TIME_GROUP "([0-9][0-9:]*[.,][0-9]+)"
static const char *const built_in[] = {
    "^Tempus \\| \\([^)]*\\) (.+) (beat|broke|set) the map record:? " TIME_GROUP,
    "^[^(]*\\([^)]*\\) (.+) map run:? " TIME_GROUP,
    /* bhoptimer, and its surf fork. */
    "^(.+) finished [^()]*\\([^)]*\\)\\)? in " TIME_GROUP,
    "^(.+) finished \\[[^]]*\\] in " TIME_GROUP,
    /* SurfTimer and GOKZ. */
    "^(.+) finished in (PRO |NUB )?" TIME_GROUP,
    /* Influx. */
    "^(.+) finished [^!]+ in " TIME_GROUP "!",
};

_Static_assert(COUNT_OF(built_in) < MAX_FINISH_PATTERNS, "there is room for the user's too");

bool finish_lines_compile(struct finish_lines *lines, const char *user_pattern, struct error *err)
{
    lines->has_user_pattern = user_pattern != NULL;
    for (size_t i = user_pattern ? 0 : 1; i <= COUNT_OF(built_in); i++) {
        regex_t *pattern = &lines->patterns[lines->count];
        const int status = regcomp(pattern, i == 0 ? user_pattern : built_in[i - 1], REG_EXTENDED);
        if (status != 0) {
            char reason[128];
            regerror(status, pattern, reason, sizeof reason);
            return error_set(err, ERROR_USAGE, "--claim-pattern is not a regular expression: %s",
                             reason);
        }
        lines->count++;
    }
    return true;
}

void finish_lines_free(struct finish_lines *lines)
{
    while (lines->count > 0)
        regfree(&lines->patterns[--lines->count]);
}

struct finish_line {
    const struct message *message;
    double time, last_digit;
    size_t time_offset;
    size_t name_end; /* where the finisher's name ends in the text; 0 if it may be anywhere */
};

static bool read_time(struct finish_line *finish, size_t from, size_t to)
{
    char text[32];
    if (to - from >= sizeof text)
        return false;
    memcpy(text, finish->message->text + from, to - from);
    text[to - from] = '\0';
    finish->time_offset = from;
    return parse_duration(text, &finish->time, &finish->last_digit);
}

/* The first number with a colon or decimals, for a pattern that has no group around the time. */
static bool find_time(struct finish_line *finish, size_t from)
{
    const char *text = finish->message->text;
    for (size_t length = 0; text[from]; from += length) {
        from += strcspn(text + from, "0123456789");
        length = strspn(text + from, "0123456789:.");
        const size_t end = from + length - (length > 0 && text[from + length - 1] == '.');
        if (leading_digits(text + from) < end - from && read_time(finish, from, end))
            return true;
    }
    return false;
}

static bool match_finish(const struct finish_lines *lines, struct finish_line *finish)
{
    for (size_t i = 0; i < lines->count; i++) {
        regmatch_t groups[MAX_GROUPS];
        if (regexec(&lines->patterns[i], finish->message->text, MAX_GROUPS, groups, 0) != 0)
            continue;
        const bool is_user_pattern = i == 0 && lines->has_user_pattern;
        finish->name_end = is_user_pattern ? 0 : (size_t)groups[1].rm_eo;
        for (size_t k = MAX_GROUPS; k-- > 1;)
            if (groups[k].rm_so >= 0 &&
                read_time(finish, (size_t)groups[k].rm_so, (size_t)groups[k].rm_eo))
                return true;
        if (is_user_pattern && find_time(finish, (size_t)groups[0].rm_so))
            return true;
    }
    return false;
}

static bool ends_in_words(const char *text, size_t end, const char *words)
{
    const size_t length = strlen(words);
    return length <= end && memcmp(text + end - length, words, length) == 0 &&
           (length == end || text[end - length - 1] == ' ');
}

/* A player could forge a claim by taking a name such as "X finished (Normal) in 1.00", which the
 * server prints in other messages. So a time that lies inside someone's name is not believed. */
static bool time_is_in_name(const struct finish_line *finish, const char *name)
{
    const char *text = finish->message->text;
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if ((size_t)(at - text) < finish->time_offset &&
            finish->time_offset < (size_t)(at - text) + strlen(name))
            return true;
    return false;
}

static bool is_present(const struct recording *rec, int32_t server_tick)
{
    /* The line may come after the player's last sample, as when they spectate or the demo stops, so
     * ten seconds are allowed. */
    return rec->count > 0 && rec->server_tick && rec->interval_seconds > 0 &&
           rec->server_tick[0] <= server_tick &&
           ((double)server_tick - rec->server_tick[rec->count - 1]) * rec->interval_seconds <= 10;
}

/* The length of the longest of the player's names that the line gives as the finisher's, or 0. */
static size_t name_length_in(const struct finish_line *finish, const struct recording *rec,
                             bool *is_fake)
{
    const char *text = finish->message->text;
    size_t longest = 0;
    for (size_t i = 0; i <= rec->former_names.count; i++) {
        const char *name = i == 0 ? rec->player.name : rec->former_names.items[i - 1];
        if (!name || !*name)
            continue;
        *is_fake = *is_fake || time_is_in_name(finish, name);
        if (strlen(name) > longest &&
            (finish->name_end > 0 ? ends_in_words(text, finish->name_end, name)
                                  : strstr(text, name) != NULL))
            longest = strlen(name);
    }
    return longest;
}

/* The recording of the player who finished, or NULL. Where several names fit, as "bob" and "big
 * bob" do, the longest wins. A line that says "You" is addressed to whoever recorded the demo. */
static struct recording *finisher(struct capture *capture, const struct finish_line *finish,
                                  const char *chosen_player)
{
    const char *text = finish->message->text;
    struct recording *named = NULL;
    struct recording *viewer = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < capture->recordings.count; i++) {
        struct recording *rec = &capture->recordings.items[i];
        bool is_fake = false;
        const size_t length = name_length_in(finish, rec, &is_fake);
        if (is_fake)
            return NULL;
        if (rec->level != finish->message->level || !is_present(rec, finish->message->server_tick))
            continue;
        if (length > longest) {
            named = rec;
            longest = length;
        }
        if (capture->recordings.count == 1 || rec->is_recorder ||
            (finish->name_end == 0 && chosen_player && player_matches(&rec->player, chosen_player)))
            viewer = rec;
    }
    const bool addresses_viewer = finish->name_end == 0 ||
                                  ends_in_words(text, finish->name_end, "You") ||
                                  ends_in_words(text, finish->name_end, "You have");
    return named || !addresses_viewer ? named : viewer;
}

/* The last frame whose tick is at most `tick`, or the first. */
static size_t frame_at(const int32_t *ticks, size_t count, double tick)
{
    size_t frame = 0;
    BISECT(frame, count - 1, ticks[frame + 1] <= tick);
    return frame;
}

static void add_claim(struct capture *capture, struct recording *rec,
                      const struct finish_line *finish)
{
    struct claim claim = claim_of(finish->time);
    claim.last_digit = finish->last_digit;
    /* Nothing says how the timer counts: in whole ticks, with a tick extra, or by a float sum. */
    claim_count_loosely(&claim);
    const size_t end = frame_at(rec->server_tick, rec->count, finish->message->server_tick);
    const double start_tick = (double)frame_tick(rec, end) - finish->time / rec->interval_seconds;
    claim.end_frame = (int64_t)end;
    claim.start_frame = rec->tick ? (int64_t)frame_at(rec->tick, rec->count, start_tick) : UNKNOWN;
    /* One finish is often announced twice: as a run, and as a record. */
    const struct claim *last =
        rec->claims.count > 0 ? &rec->claims.items[rec->claims.count - 1] : NULL;
    if (!last || last->time != claim.time || claim.start_frame >= last->end_frame)
        *LIST_ADD(&capture->arena, &rec->claims) = claim;
}

void claim_finish_lines(const struct finish_lines *lines, struct capture *capture,
                        const char *chosen_player)
{
    for (size_t i = 0; i < capture->messages.count; i++) {
        struct finish_line finish = {.message = &capture->messages.items[i]};
        if (finish.message->typed || strlen(finish.message->text) > MAX_LINE_BYTES ||
            (finish.message->place != MESSAGE_CHAT && !lines->has_user_pattern) ||
            !match_finish(lines, &finish))
            continue;
        struct recording *rec = finisher(capture, &finish, chosen_player);
        if (rec)
            add_claim(capture, rec, &finish);
    }
}
