/* The frames CSV, read and written. */
#include "formats/replay/frames_csv.h"
#include "model/rule_set.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

#include <string.h>

#define ROWS "x,y,z\n1,2,3\n"

static const struct recording *read_text(const char *text)
{
    return must_read(text_input(text));
}

START_TEST(positions_are_enough)
{
    const struct recording *rec = read_text("Z,note,X,y\n3,a,1,2\n3,b,1.5,2\n4,c,2,2\n");
    ck_assert_str_eq(replay.capture.format, "frames-csv");
    ck_assert(rec->count == 3 && rec->columns == 0 && rec->claims.count == 0);
    ck_assert(rec->x[1] == 1.5F && rec->y[1] == 2 && rec->z[2] == 4);
    ck_assert(rec->state[1] == STATE_GROUND && rec->state[2] == 0);
    ck_assert(!rec->rules && !rec->map && rec->interval_seconds == 0 && rec->track == UNKNOWN);
}
END_TEST

START_TEST(keys_are_read)
{
    const struct recording *rec = read_text(
        "# Map: bhop_a\n# Tick rate: 66\n# game: CSGO\n# start: ground\n# player: 100% a\n"
        "# steam_id: [U:1:5]\n# track: 2\n# stage: 3\n# style: 4\n# rules: ticks\n# note: any\n"
        "# timer round end: 0,5\n# map: bhop_a\n" ROWS "# claimed_time: 1:04.250\n");
    ck_assert_str_eq(rec->map, "bhop_a");
    ck_assert_str_eq(rec->player.name, "100% a");
    ck_assert_str_eq(rec->rules, "ticks");
    ck_assert(rec->interval_seconds == 0.015 && account_of_steam_id(rec->player.steam_id) == 5);
    ck_assert(rec->track == 2 && rec->stage == 3 && rec->style == 4);
    ck_assert(rec->settings.value[SETTING_GAME] == GAME_CSGO);
    ck_assert(rec->settings.value[SETTING_START] == START_GROUND);
    ck_assert_str_eq(rec->timers.items[0].name, "round end");
    ck_assert(rec->timers.items[0].interval_seconds == 0.5);
    const struct claim *claim = &rec->claims.items[0];
    ck_assert(claim->time == 64.25 && claim->last_digit == 0.001 && claim->end_frame == UNKNOWN);
    ck_assert(read_text("# tickrate: 66\n# tick_interval: 1/66\n" ROWS)->interval_seconds ==
              1.0 / 66);
}
END_TEST

START_TEST(every_rule_set_can_be_named)
{
    for (size_t i = 0; rule_set_at(i); i++) {
        const char *name = rule_set_at(i)->name;
        ck_assert_str_eq(read_text(arena_format(&replay.arena, "# rules: %s\n" ROWS, name))->rules,
                         name);
    }
}
END_TEST

START_TEST(events_become_claims)
{
    const struct recording *rec = read_text("# claimed_time: 2.5\ntick,x,y,z,event\n"
                                            "5,0,0,0,start|split:9\n6,0,0,0,START\n"
                                            "8,0,0,0,split: 2 | hud\n9,0,0,0,finish|start\n"
                                            "20,0,0,0,teleport\n21,0,0,0,finish\n22,0,0,0,start\n");
    ck_assert_uint_eq(rec->claims.count, 2);
    const struct claim *claims = rec->claims.items;
    ck_assert(claims[0].start_frame == 1 && claims[0].end_frame == 3 && isnan(claims[0].time));
    ck_assert(claims[0].splits.count == 1 && claims[0].splits.items[0].frame == 2);
    ck_assert(claims[1].start_frame == 3 && claims[1].end_frame == 5 && claims[1].time == 2.5);
    ck_assert(claims[1].frames == FRAMES_ROUGH && claims[1].last_digit == 0.1);
    ck_assert(rec->events.count == 1 && rec->events.items[0].frame == 2);
    ck_assert_str_eq(rec->events.items[0].name, "hud");
    ck_assert((rec->state[4] & STATE_TELEPORT) && rec->tick[4] == 20);
    assert_export_is_faithful(rec);

    struct buffer out = {0};
    frames_csv_write_rows(&out, rec, 1, 4);
    ck_assert_str_eq(buffer_text(&out), "6,0,0,0,1,start\n8,0,0,0,1,split:2|hud\n"
                                        "9,0,0,0,1,finish|start\n20,0,0,0,1,teleport\n");
    buffer_free(&out);
}
END_TEST

START_TEST(empty_cells)
{
    const struct recording *rec = read_text("tick,x,y,z,yaw,flags\n,1,2,3,,\n,1,2,3,90\n");
    ck_assert(rec->columns == COLUMN_YAW && rec->yaw[0] == 0 && rec->yaw[1] == 90);
}
END_TEST

static const char *const faults[][2] = {
    {"# ticktrace frames 1\nx,y\n1,2\n", ":2:1: no header row with the columns x, y and z"},
    {"x,y,z,X\n", ":1:7: there are two columns named 'x'"},
    {ROWS "1,nan,3\n", ":3:3: y: 'nan' is not a number"},
    {ROWS "1,2\n", ":3:3: z: the value is missing"},
    {ROWS "1e39,2,3\n",
     ":3:1: x: '1e39' is past the limit for x, which is from -10000000 to 10000000"},
    {"x,y,z,tick\n1,2,3,7\n1,2,3,7\n", ":3:7: tick: '7' does not come after the previous row's"},
    {"x,y,z,tick\n1,2,3,0.5\n", ":2:7: tick: '0.5' is not a whole number"},
    {"x,y,z,flags\n1,2,3,1\n1,2,3,\n", ":3:7: flags: the value is missing"},
    {"x,y,z,flags\n1,2,3,\n1,2,3,1\n", ":3:7: flags: '1' is in a column that the first row left"},
    {"x,y,z,event\n1,2,3,split:two\n", ":2:7: event: 'split:two' needs a whole number"},
    {"# tickrate: 0\n" ROWS, ":1:13: tickrate: '0' is not a number of ticks"},
    {"# tickrate: 100\n# tick_interval: 0.015\n" ROWS, ":2:18: tick_interval: '0.015' contradicts"},
    {"# map: a\n" ROWS "# map: b\n", ":4:8: map: 'b' contradicts 'a' on line 1"},
    {"# game: cs\n" ROWS, ":1:9: game: 'cs' is not known; did you mean 'css'"},
    {"# rules: tick\n" ROWS, ":1:10: rules: 'tick' is not known; did you mean 'ticks'"},
    {"# older_rules: x\n" ROWS, ":1:16: older_rules: 'x' is not known"},
    {"# track: -1\n" ROWS, ":1:10: track: '-1' is not a whole number"},
    {"# steam_id: me\n" ROWS, ":1:13: steam_id: 'me' is not a Steam ID"},
    {"# timer hud: soon\n" ROWS, ":1:14: timer hud: 'soon' is not a positive number"},
    {"# timer hud: 1\n# timer hud: 2\n" ROWS, ":2:14: timer hud: '2' is not the interval"},
    {"# claimed_time: 1:75\n" ROWS, ":1:17: claimed_time: '1:75' is not a time"},
    {"# claimed_time: 1\n# claimed_time: 2\n" ROWS, ":2:17: claimed_time: '2' is not the value"},
    {"# claim_split: stage 2\n" ROWS, ":1:16: claim_split: 'stage 2' is not"},
    {"# run 3 claimed_time: 1\n" ROWS, ":1:1: run 3 claimed_time: there is no run 1 before it"},
};

START_TEST(faults_have_a_place)
{
    must_refuse(text_input(faults[_i][0]), ERROR_DAMAGED, faults[_i][1]);
}
END_TEST

START_TEST(detection)
{
    static const char *const others[] = {
        "# ticktrace events 1\ntimer,x,y,z\n", "timer,interval,tick\nhud,1,36\n",
        "map,style,time,player\na,0,1.5,x\n", "kind,schema,x,y,z\nrun,1,0,0,0\n",
        "# ticktrace frames are described elsewhere\nIt needs x, y and z.\n"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        must_refuse(text_input(others[i]), ERROR_UNKNOWN_FORMAT, "not a known kind");
    must_refuse(text_input("# ticktrace frames 2\n" ROWS), ERROR_UNSUPPORTED, "version 2");
    ck_assert(read_text("My run;;\r\n\r\n\"X\"; \"Y\" ;Z\r\n1,5;2;3\r\n")->x[0] == 1.5F);
}
END_TEST

static struct recording *sample_recording(uint32_t columns)
{
    capture_reset(&replay.capture);
    struct recording *rec = capture_add_recording(&replay.capture);
    rec->columns = columns;
    for (size_t i = 0; i < SAMPLE_FRAMES; i++) {
        struct frame frame = sample_frame(i);
        frame.tick = 100 + 4 * frame.tick;
        frame.server_tick = 7 - frame.tick;
        frame.hull_height = 82;
        frame.flags |= 0x80000000;
        struct error err;
        ck_assert(recording_add(rec, &frame, &err));
    }
    return rec;
}

/* S and E of three claims: in order; sharing or overlapping frames; unknown or past the end. */
static const int64_t claimed_frames[][6] = {{0, 5, 5, 9, UNKNOWN, 20},
                                            {1, 5, 2, 9, 12, 10},
                                            {1, 5, 3, 5, 8, 8},
                                            {UNKNOWN, UNKNOWN, 4, 9, 25, INT64_C(1) << 33}};

START_TEST(several_claims_are_kept_apart)
{
    struct recording *rec = sample_recording(COLUMNS_ALL);
    rec->is_session = true;
    rec->hull_width = 48;
    rec->player.entity = 2;
    rec->settings.value[SETTING_TRIGGER] = TRIGGER_CENTER;
    for (size_t i = 0; i < 3; i++) {
        struct claim *claim = LIST_ADD(&replay.arena, &rec->claims);
        *claim = claim_of(i == (size_t)_i ? NAN : 1e-5 + (double)i);
        claim->start_frame = claimed_frames[_i][2 * i];
        claim->end_frame = claimed_frames[_i][2 * i + 1];
        if (i == 1)
            *LIST_ADD(&replay.arena, &claim->splits) =
                (struct claim_split){ZONE_CHECKPOINT, 1, 5, 0.5};
    }
    assert_export_is_faithful(rec);
}
END_TEST

static const char *const awkward_names[] = {
    "=1+1",   "a,=1",          "a;+1",           "a\t-1",           "a|@b",        "a =1",  "a:=1",
    "\"=1\"", "a\n# track: 9", "\x1B[31m",       " padded\xC2\xA0", "cut\xE2\x82", "50%25", "start",
    "Finish", "split:2",       "a\xE2\x80\xA8z", "\xC2\x9B"};

START_TEST(names_stay_text)
{
    const char *name = awkward_names[_i];
    struct recording *rec = sample_recording(COLUMN_GROUND | COLUMN_TICK);
    rec->map = rec->player.name = name;
    *LIST_ADD(&replay.arena, &rec->events) = (struct frame_event){20, name};
    *LIST_ADD(&replay.arena, &rec->timers) = (struct declared_timer){name, 0.1};
    assert_export_is_faithful(rec);

    struct buffer out = {0};
    frames_csv_write_header(&out, rec);
    frames_csv_write_rows(&out, rec, 20, 1);
    size_t lines = 0;
    for (const char *at = buffer_text(&out); *at; at++) {
        lines += *at == '\n';
        ck_assert(*at == '\n' || (*at >= ' ' && *at <= '~' && !strchr("\";|", *at)));
        ck_assert(!strchr("=+-@", *at) || !strchr("\n ,:", at[-1]));
    }
    ck_assert_uint_eq(lines, 7);
    buffer_free(&out);
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_test(tests, positions_are_enough);
    tcase_add_test(tests, keys_are_read);
    tcase_add_test(tests, every_rule_set_can_be_named);
    tcase_add_test(tests, events_become_claims);
    tcase_add_test(tests, empty_cells);
    tcase_add_loop_test(tests, faults_have_a_place, 0, COUNT_OF(faults));
    tcase_add_test(tests, detection);
    tcase_add_loop_test(tests, several_claims_are_kept_apart, 0, COUNT_OF(claimed_frames));
    tcase_add_loop_test(tests, names_stay_text, 0, COUNT_OF(awkward_names));
}
