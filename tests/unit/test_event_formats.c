#include "base/calendar.h"
#include "formats/event/capture_events.h"
#include "formats/event/events_csv.h"
#include "formats/event/log.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/write_events.h"

#include <math.h>
#include <string.h>

static struct event_log events;
static struct event_patterns patterns;
static struct buffer file;
static struct arena arena;
static struct error err;

static void set_up(void)
{
    events = event_log_empty();
}

static void tear_down(void)
{
    event_log_free(&events);
    buffer_free(&file);
    arena_free(&arena);
    patterns = (struct event_patterns){0};
}

static struct input input_of(const char *text)
{
    return (struct input){"e", (const uint8_t *)text, strlen(text)};
}

static bool read_csv(const char *text)
{
    const struct input in = input_of(text);
    event_log_free(&events);
    ck_assert(events_csv_detect(&in));
    return events_csv_read(&in, &events, &err);
}

static void read_log(const char *pattern)
{
    patterns.all.count = 0;
    ck_assert(!pattern || event_patterns_add(&patterns, pattern, &arena, &err));
    struct stream *stream = stream_over(file.bytes, file.size);
    event_log_free(&events);
    ck_assert(log_read(stream, &patterns, &events, &err));
    stream_close(stream);
}

START_TEST(ticks_are_exact_and_times_as_fine_as_their_digits)
{
    ck_assert(read_csv("# tick_interval: 1/66\n# origin: 2,5\ntimer,tick,time\nhud,67,1.02\n"));
    ck_assert_double_eq_tol(events.firings.items[0].time, 67.0 / 66, 1e-12);
    ck_assert(events.origin == 2.5 && events.resolution_seconds == 0);
    ck_assert(isnan(events.timers.items[0].interval_seconds));
    ck_assert(read_csv("Time;Timer;Interval\n1;a;0,5\n1,52;a;\n2;b;2\n"));
    ck_assert_double_eq_tol(events.resolution_seconds, 0.01, 1e-12);
    ck_assert(events.timers.count == 2 && isnan(events.origin));
    ck_assert(read_csv("timer,interval,time\na,0.5,1.000\na,0.5,1.000\na,0.5,2.000\n"));
    ck_assert_double_eq(events.resolution_seconds, 1);
}
END_TEST

START_TEST(a_row_of_sums_and_a_capital_letter_make_no_timer)
{
    ck_assert(read_csv("timer,time\nhud,1\nHud,2\nhud,3\nTotal,6\n"));
    ck_assert(events.timers.count == 1 && events.firings.count == 3);
    ck_assert(read_csv("timer,time\nhud,1\nhud,2\nhud,3\ntotal,4\n"));
    ck_assert(events.timers.count == 2 && events.firings.count == 4);
}
END_TEST

START_TEST(a_bad_table_gives_place_and_cause)
{
    static const char *const cases[][2] = {
        {"timer,tick\na,1\n", "2:3: tick: '1' needs a tick interval"},
        {"timer,time\na,soon\n", "2:3: time: 'soon' is not a number"},
        {"timer,time\na,1e300\n", "2:3: time: '1e300' is too far"},
        {"timer,time\n,1\n", "2:1: timer: the value is missing"},
        {"timer,interval,time\na,0,1\n", "2:3: interval: '0' is not from"},
        {"timer,interval,time\na,1,1\na,2,2\n", "3:3: interval: '2' is not the interval"},
        {"# origin: x\ntimer,time\n", "1:11: origin: 'x' is not a number"},
        {"# ticktrace events 2\ntimer,time\n", "is not version 1"},
        {"# ticktrace events 1\nname,time\n", "no header row with the columns timer"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!read_csv(cases[i][0]));
        ck_assert_msg(strstr(err.message, cases[i][1]), "%s", err.message);
    }
}
END_TEST

START_TEST(the_samples_are_valid_and_other_text_is_neither_format)
{
    for (size_t i = 0; i < EVENT_SAMPLES; i++) {
        const struct input in = event_sample(i, &arena);
        ck_assert(events_csv_detect(&in) != log_detect(&in));
        file.size = 0;
        buffer_add(&file, in.bytes, in.size);
        if (log_detect(&in))
            read_log(NULL);
        else
            ck_assert(read_csv(buffer_text(&file)));
        ck_assert_uint_ge(events.firings.count, 7);
    }
    const struct input prose = input_of("The timer, in time, drifts.\nx,y,z,timer,time\n");
    ck_assert(!events_csv_detect(&prose) && !log_detect(&prose));
    /* A header is recognised by whole cells, which may be padded with no-break spaces. */
    ck_assert(read_csv("timer,time,pos x,pos z\nhud,1,0,0\n") && events.firings.count == 1);
    ck_assert(read_csv("timer\xC2\xA0;time\nhud;1\n") && events.firings.count == 1);
    const struct input other = input_of("timer version,build time\n3,1\n");
    ck_assert(!events_csv_detect(&other));
}
END_TEST

START_TEST(stamps_and_sessions)
{
    buffer_string(&file, "L 02/28/2024 - 23:59:59: tick\r\n"
                         "no stamp: tick\nL 02/30/2024 - 00:00:00: tick\n"
                         "03/01/2024 - 00:00:00.250 - tick\n"
                         "L 03/01/2024 - 00:00:01: \"A<2><><>\" say \"Mapchange to tick\"\n"
                         "L 03/01/2024 - 00:00:02: -------- Mapchange to a --------\n"
                         "L 03/01/2024 - 00:00:02: tick\n"
                         "L 02/29/2024 - 23:00:03: tick");
    read_log("t=1:tick");
    static const struct firing expected[] = {
        {0, 0, 0}, {86401.25, 0, 0}, {86402, 0, 0}, {86403, 0, 1}, {82804, 0, 2}};
    ck_assert_uint_eq(events.firings.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_double_eq_tol(events.firings.items[i].time, expected[i].time, 1e-9);
        ck_assert_uint_eq(events.firings.items[i].session, expected[i].session);
    }
    ck_assert_str_eq(calendar_text(events.clock_start + 1).text, "2024-02-29 00:00:00");
}
END_TEST

START_TEST(the_calendar_reads_back)
{
    int64_t days = 0;
    ck_assert(calendar_days(1, 1, 1, &days));
    ck_assert_str_eq(calendar_text(days * SECONDS_PER_DAY + 1).text, "0001-01-01 00:00:01");
    ck_assert(calendar_days(9999, 12, 31, &days));
    ck_assert_str_eq(calendar_text((days + 1) * SECONDS_PER_DAY - 1).text, "9999-12-31 23:59:59");
    ck_assert(calendar_days(1970, 1, 1, &days) && days == 0);
    ck_assert(calendar_days(2000, 2, 29, &days) && !calendar_days(1900, 2, 29, &days));
}
END_TEST

START_TEST(the_quick_look_never_loses_a_match)
{
    static const char *const matching[] = {
        "t=:^\\[a\\.smx] hud", "t=:^L 03.*hud",  "t=:huds? 12",           "t=:nothing|hud",
        "t=:(nothing)?hud",    "t=:hudx{0,2} 1", "t=:[]long[:alpha:]]ud", "t=:hudx* [0-9]+$",
        "t=:(nothing|hud) 1",  "t=:\\bhud\\b"};
    write_log_line(&file, 0, false, "[a.smx] hud 12");
    write_log_line(&file, 1, false, "something else");
    for (size_t i = 0; i < COUNT_OF(matching); i++) {
        read_log(matching[i]);
        ck_assert_msg(events.firings.count == 1, "%s", matching[i]);
    }
    static const char *const wrong[] = {"hud",   "=1:a",  "a=1:",     "a=x:b",
                                        "a=0:b", "a=1:(", "t=1:again"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!event_patterns_add(&patterns, wrong[i], &arena, &err), "%s", wrong[i]);
}
END_TEST

START_TEST(long_lines_and_utf16_lose_no_firing)
{
    for (int32_t i = 0; i < 3000; i++) {
        write_log_line(&file, i, false, "tick");
        if (i % 1000 == 1) {
            file.size--;
            buffer_repeat(&file, "L 03/14/2026 - 21:00:00: tick ", LOG_LINE_BYTES / 10);
            buffer_char(&file, '\n');
        }
    }
    read_log("t=1:tick");
    ck_assert_uint_eq(events.firings.count, 3000);

    struct buffer narrow = file;
    file = (struct buffer){0};
    buffer_string(&file, "\xFF\xFE");
    for (size_t i = 0; i < narrow.size; i++)
        buffer_add(&file, (const uint8_t[]){narrow.bytes[i], 0}, 2);
    buffer_free(&narrow);
    file.size -= 2;
    buffer_add(&file, "\x3D\xD8\x00\xDE", 4);
    ck_assert(log_detect(&(struct input){"e", file.bytes, STREAM_HEAD_BYTES}));
    read_log("t=1:tick");
    ck_assert_uint_eq(events.firings.count, 3000);
    read_log("t=1:tick\xF0\x9F\x98\x80$");
    ck_assert_uint_eq(events.firings.count, 1);
}
END_TEST

static void write_busy_second(int32_t second, uint64_t *seed)
{
    char word[] = "chatter ......";
    for (size_t i = 8; word[i]; i++)
        word[i] = (char)('a' + random_below(seed, 26));
    write_log_line(&file, second, false, word);
    if (random_below(seed, 10) < 7)
        write_log_line(&file, second, false, "often, by chance");
    if (random_below(seed, 40) == 0)
        write_log_line(&file, second, false, "seldom, by chance");
    if (second % 60 != 0)
        return;
    write_log_line(&file, second, false, "rcon from \"192.0.2.7:27015\": command \"status\"");
    write_log_line(&file, second, false, "[db.smx] connecting with password hunter");
    write_log_line(&file, second, false, "\"Ann<2><STEAM_1:0:500><CT>\" say \"hello\"");
    write_log_line(&file, second, false,
                   arena_format(&arena, "[ads.smx] advert %d at 192.0.2.1 and dead::beef", second));
}

START_TEST(discovery_finds_only_what_is_regular_and_safe)
{
    uint64_t seed = 2;
    for (int32_t second = 0; second < 30000; second++)
        write_busy_second(second, &seed);
    read_log(NULL);
    ck_assert_uint_eq(events.timers.count, 1);
    ck_assert_str_eq(events.timers.items[0].name, "[ads.smx] advert # at # and #");
    ck_assert_uint_eq(events.firings.count, 500);
}
END_TEST

START_TEST(a_demos_messages_are_found_unless_typed)
{
    struct capture capture = {0};
    for (int32_t i = 0; i < 20; i++) {
        *LIST_ADD(&arena, &capture.messages) =
            (struct message){.server_tick = 500 + 200 * i,
                             .text = arena_format(&arena, "%d seconds left", 60 - 3 * i)};
        *LIST_ADD(&arena, &capture.messages) = (struct message){
            .server_tick = 600 + 200 * i, .typed = true, .text = "seconds, he said"};
    }
    ck_assert(_i == 0 || event_patterns_add(&patterns, "t=3:seconds", &arena, &err));
    events.tick_seconds = 0.015;
    events_of_messages(&capture, &patterns, &events);
    ck_assert_uint_eq(events.timers.count, 1);
    ck_assert_str_eq(events.timers.items[0].name, _i == 0 ? "# seconds left" : "t");
    ck_assert_uint_eq(events.firings.count, 20);
    ck_assert_double_eq_tol(events.firings.items[1].time, 10.5, 1e-9);
}
END_TEST

START_TEST(a_demos_timer_is_not_named_after_a_player)
{
    struct capture capture = {0};
    capture_add_recording(&capture)->player.name = "Marmot";
    for (int32_t i = 0; i < 20; i++)
        *LIST_ADD(&arena, &capture.messages) = (struct message){
            .server_tick = 200 * i, .text = _i ? "Watching Marmot" : "Watching Marmots"};
    events.tick_seconds = 0.015;
    events_of_messages(&capture, &patterns, &events);
    ck_assert_uint_eq(events.timers.count, 1);
    ck_assert_str_eq(events.timers.items[0].name, _i ? "#" : "Watching Marmots");
    capture_free(&capture);
}
END_TEST

START_TEST(misplaced_lines_begin_no_session)
{
    static const int32_t behind[] = {1, 2, 3, 45, 3600};
    for (int32_t i = 0; i < 100; i++) {
        write_log_line(&file, 4000 + i, false, "tick");
        for (int32_t line = 0; i % 15 == 14 && line <= i % 2; line++)
            write_log_line(&file, 4000 + i - behind[_i], false, "query finished");
    }
    for (int32_t i = 0; i < 100; i++)
        write_log_line(&file, 4090 + i, false, "tick");
    read_log("t=1:tick");
    ck_assert_uint_eq(events.firings.count, 200);
    for (size_t i = 1; i < events.firings.count; i++)
        ck_assert_int_eq(events.firings.items[i].session != events.firings.items[i - 1].session,
                         i == 100);
}
END_TEST

START_TEST(a_found_name_holds_only_plain_words)
{
    static const char *const cases[][2] = {
        {"[shavit-core.smx] Unknown host 'db.example.com' (down)",
         "[shavit-core.smx] Unknown host # (down)"},
        {"[backup.amxx] dump -u root -pHunterTwo /srv/db", "[backup.amxx] dump # # # #"},
        {"[SM] upload to ftp.example.org as admin:horse failed!", "[SM] upload to # as # failed!"},
        {"[a.smx] haslo: tajne, code = horse, sent abcdefGHIJ", "[a.smx] haslo: # code = # sent #"},
        {"[SQL] db.example.com set \"correct horse\" on db-main", "[SQL] # set \"# #\" on #"},
        {"*** Don't camp, caf\xC3\xA9 ***", "*** Don't camp, caf\xC3\xA9 ***"},
        {"[api.smx] sent Bearer abcdef", NULL}};
    for (int32_t i = 0; i < 10; i++)
        write_log_line(&file, 60 * i, false, cases[_i][0]);
    read_log(NULL);
    ck_assert_pstr_eq(events.timers.count ? events.timers.items[0].name : NULL, cases[_i][1]);
}
END_TEST

START_TEST(perls_escapes_work_or_are_refused)
{
    static const char *const matching[] = {"t=:saved \\d+ rows", "t=:d\\s[\\d.]+\\D\\w+",
                                           "t=:[^\\s]\\S \\d{2}\\W", "t=:c:\\\\data",
                                           "t=:c:[\\\\d]data"};
    write_log_line(&file, 0, false, "saved 12 rows in c:\\data");
    write_log_line(&file, 1, false, "saved dd rows in c:7ata");
    for (size_t i = 0; i < COUNT_OF(matching); i++) {
        read_log(matching[i]);
        ck_assert_msg(events.firings.count == 1 && events.firings.items[0].time == 0, "%s",
                      matching[i]);
    }
    static const char *const wrong[] = {"a=:\\x41", "a=:\\Asaved", "a=:[\\D]"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert(!event_patterns_add(&patterns, wrong[i], &arena, &err));
        ck_assert(strstr(err.message, "means nothing"));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, ticks_are_exact_and_times_as_fine_as_their_digits);
    tcase_add_test(tests, a_bad_table_gives_place_and_cause);
    tcase_add_test(tests, the_samples_are_valid_and_other_text_is_neither_format);
    tcase_add_test(tests, a_row_of_sums_and_a_capital_letter_make_no_timer);
    tcase_add_test(tests, stamps_and_sessions);
    tcase_add_loop_test(tests, a_demos_messages_are_found_unless_typed, 0, 2);
    tcase_add_loop_test(tests, a_demos_timer_is_not_named_after_a_player, 0, 2);
    tcase_add_test(tests, the_calendar_reads_back);
    tcase_add_test(tests, the_quick_look_never_loses_a_match);
    tcase_add_test(tests, long_lines_and_utf16_lose_no_firing);
    tcase_add_test(tests, discovery_finds_only_what_is_regular_and_safe);
    tcase_add_loop_test(tests, misplaced_lines_begin_no_session, 0, 5);
    tcase_add_loop_test(tests, a_found_name_holds_only_plain_words, 0, 7);
    tcase_add_test(tests, perls_escapes_work_or_are_refused);
}
