#include "formats/demo/demo.h"
#include "formats/replay/formats.h"
#include "tests/support/demo_samples.h"
#include "tests/support/suite.h"

#include <math.h>
#include <string.h>

struct reading {
    bool ok;
    struct capture capture;
    struct demo_counts counts;
    struct error err;
};

static struct reading read_bytes(const uint8_t *bytes, size_t size)
{
    struct reading reading = {0};
    const struct input in = {"synthetic.dem", bytes, size};
    capture_reset(&reading.capture);
    reading.ok = demo_read(&in, &reading.capture, &reading.counts, &reading.err);
    return reading;
}

static struct reading finish(struct demo_writer *demo)
{
    const struct input in = demo_end(demo);
    const struct reading reading = read_bytes(in.bytes, in.size);
    buffer_free(&demo->file);
    return reading;
}

static void put_player(struct demo_writer *demo, int32_t tick, int32_t relative_to, float x,
                       size_t stray_bits)
{
    demo_put_snapshot(demo, &(struct written_snapshot){tick, relative_to, .stray_bits = stray_bits,
                                                       .entities = {{1, 0, WRITE_ENTER, .x = x}}});
}

static const struct {
    enum written_line kind;
    uint32_t number;
    const char *text, *first, *second, *said;
    enum message_place place;
    bool typed;
    const char *shown;
} lines[] = {
    {WRITE_SAY_TEXT_2, 0, "\1[Timer] \4ann\1 finished in 1:02.5\n", NULL, NULL, "5", MESSAGE_CHAT,
     false, "[Timer] ann finished in 1:02.5"},
    {WRITE_SAY_TEXT, 2, "hello", NULL, NULL, NULL, MESSAGE_CHAT, true, "hello"},
    {WRITE_SAY_TEXT_2, 1, "for the recorder", NULL, NULL, NULL, MESSAGE_CHAT, false,
     "for the recorder"},
    {WRITE_SAY_TEXT_2, 3, "for SourceTV", NULL, NULL, NULL, MESSAGE_CHAT, false, "for SourceTV"},
    {WRITE_SAY_TEXT_2, 0, "Cstrike_Chat_All", "x", "%s1", "%s1", MESSAGE_CHAT, true, "x: %s1"},
    {WRITE_SAY_TEXT_2, 0, "#TF_Name_Change", "x", "y", NULL, MESSAGE_CHAT, true,
     "x changed name to y"},
    {WRITE_SAY_TEXT_2, 0, "\3ann\1 :  hi", NULL, NULL, NULL, MESSAGE_CHAT, true, "ann :  hi"},
    {WRITE_TEXT_MESSAGE, 3, "[VIP] ann: hi", NULL, NULL, NULL, MESSAGE_CHAT, true, "[VIP] ann: hi"},
    {WRITE_TEXT_MESSAGE, 3, "Joann: 1", NULL, NULL, NULL, MESSAGE_CHAT, false, "Joann: 1"},
    {WRITE_TEXT_MESSAGE, 3, "> finished in 1.0 <", NULL, NULL, "finished in 1.0", MESSAGE_CHAT,
     true, "> finished in 1.0 <"},
    {WRITE_TEXT_MESSAGE, 4, "%s2 of %s1", "a", "b", NULL, MESSAGE_CENTRE, false, "b of a"},
    {WRITE_TEXT_MESSAGE, 2, "#Game_connected", "x", NULL, NULL, MESSAGE_CONSOLE, true,
     "#Game_connected x"},
    {WRITE_HINT, 0, "See 192.0.2.7", NULL, NULL, NULL, MESSAGE_HINT, false, "See [address]"},
};

START_TEST(lines_are_rendered_and_told_apart)
{
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct demo_writer demo = demo_begin((struct demo_plan){.engine = (enum demo_engine)_i});
        demo_put_user(&demo, 2, "a\2nn", 7);
        demo_put_user(&demo, 3, "SourceTV", 0);
        demo_put_line(&demo, lines[i].kind, lines[i].number, lines[i].text, lines[i].first,
                      lines[i].second);
        if (lines[i].said)
            demo_put_saying(&demo, 7, lines[i].said);
        put_player(&demo, 500, 0, 0, 0);
        struct reading reading = finish(&demo);
        const struct message *message = reading.capture.messages.items;
        const bool said_apart = lines[i].said && !lines[i].typed;
        ck_assert_uint_eq(reading.capture.messages.count, said_apart ? 2 : 1);
        ck_assert_str_eq(message->text, lines[i].shown);
        ck_assert_msg(message->typed == lines[i].typed, "%s", message->text);
        ck_assert_int_eq(message->place, lines[i].place);
        ck_assert_int_eq(message->server_tick, 500);
        ck_assert(!said_apart || (message[1].typed && strcmp(message[1].text, "ann: 5") == 0));
        capture_free(&reading.capture);
    }
}
END_TEST

START_TEST(pauses_and_variables_are_dated)
{
    static const struct server_change expected[] = {{100, SERVER_TIMESCALE, 0.5, 1},
                                                    {100, SERVER_PAUSE, 1, 1},
                                                    {104, SERVER_PAUSE, 0, 1},
                                                    {104, SERVER_CHEATS, 1, 1}};
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = (enum demo_engine)_i});
    demo_put_variable(&demo, "sv_gravity", "600");
    demo_put_variable(&demo, "sv_cheats", "0");
    demo_put_variable(&demo, "host_timescale", "0.5");
    demo_put_pause(&demo, true);
    demo_put_pause(&demo, true);
    put_player(&demo, 100, 0, 0, 0);
    demo_put_pause(&demo, false);
    demo_put_variable(&demo, "SV_Cheats", "1x");
    put_player(&demo, 104, 100, 0, 0);
    struct reading reading = finish(&demo);
    ck_assert_uint_eq(reading.capture.changes.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const struct server_change *change = &reading.capture.changes.items[i];
        ck_assert_int_eq(change->server_tick, expected[i].server_tick);
        ck_assert_uint_eq(change->level, expected[i].level);
        ck_assert_int_eq(change->kind, expected[i].kind);
        ck_assert_double_eq(change->value, expected[i].value);
    }
    capture_free(&reading.capture);
}
END_TEST

START_TEST(only_the_host_can_set_a_variable_from_the_console)
{
    struct demo_writer demo =
        demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX, .is_listen_server = _i});
    demo_put_console_command(&demo, " sv_cheats \"1\"");
    demo_put_console_command(&demo, "sv_cheats");
    struct reading reading = finish(&demo);
    ck_assert_uint_eq(reading.capture.changes.count, (size_t)_i);
    ck_assert_ptr_nonnull(reading.capture.recordings.items->why_no_frames);
    capture_free(&reading.capture);
}
END_TEST

START_TEST(damage_is_reported_and_read_around)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = (enum demo_engine)_i});
    put_player(&demo, 99, 98, 0, 0);
    put_player(&demo, 100, 0, 1, 0);
    put_player(&demo, 101, 100, 2, _i == ENGINE_CSGO ? 8 : 1);
    put_player(&demo, 102, 100, 3, 0);
    put_player(&demo, 103, 0, 4, 0);
    struct reading reading = finish(&demo);
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert(reading.ok && rec->count == 2 && rec->x[0] == 1 && rec->x[1] == 4);
    ck_assert_uint_eq(reading.counts.snapshots, 5);
    ck_assert_uint_eq(reading.counts.exact_snapshots, 2);
    ck_assert_uint_eq(reading.counts.early_snapshots, 1);
    ck_assert_uint_eq(reading.counts.faults, 2);
    ck_assert_ptr_nonnull(strstr(reading.capture.damage, "bits, but states"));
    capture_free(&reading.capture);
}
END_TEST

START_TEST(a_snapshot_on_a_missing_one_is_passed_over)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    put_player(&demo, 100, 0, 1, 0);
    put_player(&demo, 102, 101, 2, 0);
    put_player(&demo, 103, 100, 3, 0);
    struct reading reading = finish(&demo);
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert(reading.ok && !rec->truncated && rec->count == 2 && rec->x[1] == 3);
    ck_assert_ptr_nonnull(strstr(reading.capture.damage, "server tick 101"));
    capture_free(&reading.capture);
}
END_TEST

START_TEST(damage_that_leaves_nothing_is_an_error)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    demo_put_snapshot(&demo, &(struct written_snapshot){
                                 100, .stray_bits = _i == 0 ? 1 : 0,
                                 .entities = {{1, 0, WRITE_ENTER, WRITE_LOCAL_ORIGIN, .x = NAN}}});
    struct reading reading = finish(&demo);
    ck_assert(!reading.ok && reading.err.code == ERROR_DAMAGED);
    ck_assert_ptr_nonnull(strstr(reading.err.message, _i == 0 ? "bits" : "position x of entity 1"));
    capture_free(&reading.capture);
}
END_TEST

static const struct {
    struct written_snapshot snapshot;
    const char *damage;
} impossible_snapshots[] = {
    {{101, 100, .entities = {{2, 0, WRITE_CHANGE}}}, "changes entity 2, which is absent"},
    {{101, 100, .entities = {{2048, 0, WRITE_ENTER}}}, "names entity 2048"},
    {{INT32_MAX, .relative_to = 100}, "the server tick 2147483647 is out of range"},
};

START_TEST(an_impossible_snapshot_is_named_and_passed_over)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    put_player(&demo, 100, 0, 1, 0);
    demo_put_snapshot(&demo, &impossible_snapshots[_i].snapshot);
    put_player(&demo, 102, 0, 3, 0);
    struct reading reading = finish(&demo);
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert(reading.ok && rec->count == 2 && rec->x[1] == 3);
    ck_assert_msg(strstr(reading.capture.damage, impossible_snapshots[_i].damage), "%s",
                  reading.capture.damage);
    capture_free(&reading.capture);
}
END_TEST

/* Neither is needed, but a wrong length would lose the snapshot behind it. */
START_TEST(file_requests_and_class_lists_are_stepped_over)
{
    enum { TYPE_BITS = 6, FILE_REQUEST = 2, CLASS_LIST = 10 };
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = (enum demo_engine)_i});
    put_player(&demo, 100, 0, 1, 0);
    put_bits(&demo.packet, FILE_REQUEST, TYPE_BITS);
    put_bits(&demo.packet, 77, 32);
    put_bits(&demo.packet, 'f', 16);
    put_bits(&demo.packet, 1, _i == ENGINE_PORTAL2 ? 2 : 1);
    put_bits(&demo.packet, CLASS_LIST, TYPE_BITS);
    put_bits(&demo.packet, 2, 16);
    put_bits(&demo.packet, 0, 1);
    for (uint32_t id = 0; id < 2; id++) {
        put_bits(&demo.packet, id, 2);
        put_bits(&demo.packet, 'C', 16);
        put_bits(&demo.packet, 'T', 16);
    }
    put_player(&demo, 101, 100, 2, 0);
    struct reading reading = finish(&demo);
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert(reading.ok && !reading.capture.damage && rec->count == 2 && rec->x[1] == 2);
    capture_free(&reading.capture);
}
END_TEST

START_TEST(garbage_before_the_stop_frame_is_ignored)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    put_player(&demo, 100, 0, 0, 0);
    demo.demo_tick = -100;
    put_bits(&demo.packet, 63, 16);
    struct reading reading = finish(&demo);
    ck_assert(reading.ok && !reading.capture.damage);
    capture_free(&reading.capture);
}
END_TEST

START_TEST(a_sample_is_read_as_far_as_it_goes)
{
    struct buffer file = {0};
    ck_assert_ptr_nonnull(demo_sample((size_t)_i, &file));
    size_t frames = 0;
    for (size_t size = file.size % 7; size <= file.size; size += 7) {
        struct reading reading = read_bytes(file.bytes, size);
        ck_assert_int_eq(reading.ok, size >= 1072);
        if (reading.ok) {
            const struct recording *rec = reading.capture.recordings.items;
            ck_assert(rec->truncated == (size < file.size) && !reading.capture.damage);
            ck_assert_uint_ge(rec->count, frames);
            frames = rec->count;
        }
        capture_free(&reading.capture);
    }
    ck_assert_uint_eq(frames, 10);
    buffer_free(&file);
}
END_TEST

static const struct {
    const char *magic, *directory;
    uint8_t demo_protocol, network_protocol;
    const char *named, *map;
} refusals[] = {
    {"HL2DEMO", "dod", 3, 24, "Day of Defeat: Source", "worked"},
    {"HL2DEMO", "left4dead2", 4, 24, "Left 4 Dead 2", "worked"},
    {"HL2DEMO", "C:\\mods\\other", 3, 24, "the game 'other'", "worked"},
    {"HL2DEMO", "cstrike", 3, 7, "Counter-Strike: Source on the 2004 engine", "worked"},
    {"HL2DEMO", "tf", 5, 24, "demo protocol 5", "worked"},
    {"GMODEMO", "garrysmod", 3, 24, "Garry's Mod", "worked"},
    {"HLDEMO\0", "valve", 5, 48, "GoldSrc", "[address]:27015"},
    {"PBDEMS2", "csgo", 3, 24, "Source 2", NULL},
};

START_TEST(other_games_are_refused_by_name)
{
    struct demo_writer demo = demo_begin(
        (struct demo_plan){.engine = ENGINE_ORANGE_BOX, .directory = refusals[_i].directory});
    memcpy(demo.file.bytes, refusals[_i].magic, 8);
    demo.file.bytes[8] = refusals[_i].demo_protocol;
    demo.file.bytes[12] = refusals[_i].network_protocol;
    ck_assert(demo_reader.detect(&(struct input){"", demo.file.bytes, 8}));
    struct reading reading = finish(&demo);
    ck_assert(!reading.ok && reading.err.code == ERROR_UNSUPPORTED);
    ck_assert_ptr_nonnull(strstr(reading.err.message, refusals[_i].named));
    ck_assert_uint_eq(reading.capture.recordings.count, refusals[_i].map != NULL);
    if (refusals[_i].map)
        ck_assert_str_eq(reading.capture.recordings.items->map, refusals[_i].map);
    capture_free(&reading.capture);
}
END_TEST

void add_tests(TCase *tests)
{
    const int engines_end = ENGINE_CSGO + 1;
    tcase_add_loop_test(tests, lines_are_rendered_and_told_apart, ENGINE_ORANGE_BOX, engines_end);
    tcase_add_loop_test(tests, pauses_and_variables_are_dated, ENGINE_ORANGE_BOX, engines_end);
    tcase_add_loop_test(tests, only_the_host_can_set_a_variable_from_the_console, 0, 2);
    tcase_add_loop_test(tests, damage_is_reported_and_read_around, ENGINE_ORANGE_BOX, engines_end);
    tcase_add_loop_test(tests, damage_that_leaves_nothing_is_an_error, 0, 2);
    tcase_add_test(tests, a_snapshot_on_a_missing_one_is_passed_over);
    tcase_add_loop_test(tests, an_impossible_snapshot_is_named_and_passed_over, 0,
                        COUNT_OF(impossible_snapshots));
    tcase_add_loop_test(tests, file_requests_and_class_lists_are_stepped_over, ENGINE_ORANGE_BOX,
                        ENGINE_PORTAL2 + 1);
    tcase_add_test(tests, garbage_before_the_stop_frame_is_ignored);
    tcase_add_loop_test(tests, a_sample_is_read_as_far_as_it_goes, 0, 4);
    tcase_add_loop_test(tests, other_games_are_refused_by_name, 0, COUNT_OF(refusals));
}
