#include "formats/event/log.h"

#include "base/calendar.h"
#include "base/text.h"
#include "formats/event/messages.h"

#include <stdlib.h>
#include <string.h>

struct log_stamp {
    int64_t seconds; /* since the beginning of 1970, on the server's clock */
    double fraction, last_digit;
    const char *message;
};

/* Threads and merged logs put lines this far out of order. */
enum { DISORDER_SECONDS = 2 };

/* The clock went back. Unless it goes on from there, the lines were only misplaced. */
struct clock_setback {
    bool is_open;
    int64_t from_seconds, to_seconds;
    uint32_t session; /* the one before it */
};

struct log_reader {
    struct message_reader messages;
    struct event_log *log;
    bool any_stamp;
    int64_t latest_seconds;
    uint32_t session, last_session;
    struct clock_setback setback;
};

static int32_t two_digits(const char *at)
{
    return (at[0] - '0') * 10 + at[1] - '0';
}

/* "L 03/14/2026 - 21:05:09: " or "03/14/2026 - 21:06:00.123 - ", on a terminated line. */
static bool read_stamp(const char *line, struct log_stamp *out)
{
    static const char layout[] = "00/00/0000 - 00:00:00";
    /* Logs that were joined with cat keep a byte order mark at the start of each. */
    const char *at = strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? line + 3 : line;
    at += at[0] == 'L' && at[1] == ' ' ? 2 : 0;
    for (size_t i = 0; i < sizeof layout - 1; i++)
        if (layout[i] == '0' ? !is_digit(at[i]) : at[i] != layout[i])
            return false;
    const int32_t hour = two_digits(at + 13);
    const int32_t minute = two_digits(at + 16);
    const int32_t second = two_digits(at + 19);
    int64_t days = 0;
    if (hour > 23 || minute > 59 || second > 60 ||
        !calendar_days(two_digits(at + 6) * 100 + two_digits(at + 8), two_digits(at),
                       two_digits(at + 3), &days))
        return false;
    *out =
        (struct log_stamp){days * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second, 0, 1, NULL};
    at += sizeof layout - 1;
    if (*at == '.')
        for (at++; is_digit(*at); at++) {
            out->last_digit /= 10;
            out->fraction += (*at - '0') * out->last_digit;
        }
    if (at[0] != ':' && (at[0] != ' ' || at[1] != '-'))
        return false;
    at += at[0] == ':' ? 1 : 2;
    out->message = at + (*at == ' ');
    return true;
}

/* Whether the message says that the timers or the game's clock start afresh. The words count only
 * at its start, after any plugin's tag, so that no player can type them. */
static bool starts_session(const char *message)
{
    static const char *const openings[] = {"Mapchange to",
                                           "Started map",
                                           "Loading map",
                                           "Log file started",
                                           "SourceMod log file session started",
                                           "SourceMod error session started",
                                           "Start of error session",
                                           "AMX Mod X log file started"};
    const char *tag_end = *message == '[' ? strchr(message, ']') : NULL;
    const char *at = tag_end ? tag_end + 1 : message;
    while (*at == ' ' || *at == '-')
        at++;
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if ((*at | 0x20) == (openings[i][0] | 0x20) && starts_with_nocase(at, openings[i]))
            return true;
    return false;
}

/* The engine writes a player as "Name<2><STEAM_1:0:500><CT>". What players do is no timer, so this
 * tells whether the message is about one, and makes the name known to discovery. */
static bool names_a_player(struct discovery *discovery, const char *message)
{
    const char *end = strstr(message, "><");
    if (!end)
        return *message == '"';
    while (end > message && *end != '<')
        end--;
    const char *name = end;
    while (name > message && name[-1] != '"')
        name--;
    discovery_add_player(discovery, (struct text){name, (size_t)(end - name)});
    return true;
}

/* Begins a session where the log's clock goes back. That is provisional: if the next different time
 * is back where the clock was, the lines between were only misplaced, and the old session goes
 * on. */
static void follow_clock(struct log_reader *r, int64_t seconds)
{
    if (r->setback.is_open && llabs(seconds - r->setback.to_seconds) > DISORDER_SECONDS) {
        r->setback.is_open = false;
        if (seconds >= r->setback.from_seconds && seconds > r->latest_seconds + DISORDER_SECONDS)
            r->session = r->setback.session;
    }
    if (seconds < r->latest_seconds - DISORDER_SECONDS) {
        r->setback = (struct clock_setback){true, r->latest_seconds, seconds, r->session};
        r->session = ++r->last_session;
        r->latest_seconds = seconds;
    } else if (seconds > r->latest_seconds) {
        r->latest_seconds = seconds;
    }
}

static void read_line(struct log_reader *r, const char *line)
{
    struct log_stamp stamp;
    if (!read_stamp(line, &stamp))
        return;
    struct event_log *log = r->log;
    if (!r->any_stamp)
        log->clock_start = r->latest_seconds = stamp.seconds;
    r->any_stamp = true;
    follow_clock(r, stamp.seconds);
    if (starts_session(stamp.message)) {
        r->session = ++r->last_session;
        r->setback.is_open = false;
    }
    if (stamp.last_digit > log->resolution_seconds)
        log->resolution_seconds = stamp.last_digit;
    const double time = (double)(stamp.seconds - log->clock_start) + stamp.fraction;
    messages_add(&r->messages, line, stamp.message,
                 r->messages.discovery && !names_a_player(r->messages.discovery, stamp.message),
                 (struct firing){.time = time, .session = r->session});
}

/* Reads the whole lines in `chars`, and returns how many bytes they took. A log that came over the
 * network has a zero byte after each. */
static size_t read_lines(struct log_reader *r, char *chars, size_t size)
{
    chars[size] = '\0';
    for (size_t start = 0;;) {
        const size_t end = start + strcspn(chars + start, "\r\n");
        if (end == size)
            return start;
        chars[end] = '\0';
        read_line(r, chars + start);
        start = end + 1;
    }
}

static bool read_blocks(struct log_reader *r, struct stream *stream, char *chars, struct error *err)
{
    size_t size = 0;
    bool in_long_line = false;
    for (size_t got = 1; got > 0;) {
        if (!stream_read(stream, (uint8_t *)chars + size, LOG_LINE_BYTES - size, &got, err))
            return false;
        size += got;
        chars[size] = '\0';
        size_t used = in_long_line ? strcspn(chars, "\r\n") : 0;
        in_long_line &= used == size;
        used += read_lines(r, chars + used, size - used);
        if (used == 0 && (size == LOG_LINE_BYTES || got == 0)) {
            read_line(r, chars);
            used = size;
            in_long_line = true;
        }
        size -= used;
        memmove(chars, chars + used, size);
    }
    return true;
}

bool log_read(struct stream *stream, const struct event_patterns *patterns, struct event_log *out,
              struct error *err)
{
    if (!stream_peek(stream, err))
        return false;
    struct stream *converted = stream_as_utf8(stream);
    struct log_reader r = {.log = out};
    char *chars = memory_new(LOG_LINE_BYTES + 1, 1);
    out->wall_clock = true;
    messages_start(&r.messages, patterns, true, out);
    const bool done = read_blocks(&r, converted ? converted : stream, chars, err);
    messages_finish(&r.messages);
    stream_close(converted);
    free(chars);
    return done &&
           (r.any_stamp || error_set(err, ERROR_UNKNOWN_FORMAT,
                                     "it is no replay, demo or events CSV, and no line begins "
                                     "as a log's does, like 'L 03/14/2026 - 21:05:09: '"));
}

bool log_detect(const struct input *head)
{
    struct stream *source = stream_over(head->bytes, head->size);
    struct error err;
    struct stream *converted = stream_peek(source, &err) ? stream_as_utf8(source) : NULL;
    struct stream *text = converted ? converted : source;
    char chars[STREAM_HEAD_BYTES + 1] = "";
    const size_t size = stream_peek(text, &err) ? text->head_size : 0;
    memcpy(chars, text->head, size);
    stream_close(converted);
    stream_close(source);
    struct log_stamp stamp;
    for (size_t start = 0; start < size; start += strcspn(chars + start, "\r\n") + 1)
        if (read_stamp(chars + start, &stamp))
            return true;
    return false;
}
