#include "base/number.h"
#include "formats/record/records.h"
#include "tests/support/suite.h"
#include "tests/support/zone_samples.h"

#include <string.h>

static struct arena arena;

static void tear_down(void)
{
    arena_free(&arena);
}

/* "TABLE: MAP FILE STYLE TRACK ACCOUNT NAME TIME~LAST DIGIT=TEXT DATE; ...", or the error. */
static const char *described(struct input in)
{
    struct records records;
    struct error err = {0};
    const bool read = records_parse(&in, &records, &err);
    const char *text = arena_format(&arena, "%s:", read ? records.table : err.message);
    for (size_t i = 0; read && i < records.rows.count; i++) {
        const struct record *row = &records.rows.items[i];
        text =
            arena_format(&arena, "%s %s %s %d %d %s %s %s~%s=%s %s;", text,
                         row->map ? row->map : "-", row->file ? row->file : "-", (int)row->style,
                         (int)row->track, whole(account_of_steam_id(row->player.steam_id)).text,
                         row->player.name ? row->player.name : "-", trimmed(row->time, 9).text,
                         trimmed(row->last_digit, 9).text, row->time_text, whole(row->date).text);
    }
    arena_free(&records.arena);
    return text;
}

#define SAMPLE(first_digit, first_text, second_digit)                                              \
    "playertimes: bhop_sample - 2 1 1001 O'Hop 12.5~" first_digit "=" first_text " 1700000000; "   \
    "bhop_other - 0 0 1002 - 1234.5678125~" second_digit "=1234.5678125 0;"

START_TEST(the_three_formats_differ_only_in_precision)
{
    ck_assert_str_eq(described(zone_sample_named("records.csv", &arena)),
                     SAMPLE("0.001", "12.500", "0.0000001"));
    ck_assert_str_eq(described(zone_sample_named("records.sql", &arena)),
                     SAMPLE("0.0001", "12.5", "0.0000001"));
    ck_assert_str_eq(described(zone_sample_named("records.sq3", &arena)), SAMPLE("0", "12.5", "0"));
}
END_TEST

#define TIMES(table) "INSERT INTO " table " (auth, map, time) VALUES "

/* The content, and how its description or its error begins. */
static const char *const cases[][2] = {
    {"Records\n\nMap;Time;Player\na;9,75;STEAM_0:1:500\nb;1:02,5;Hopper\n",
     "playertimes: a - 0 0 1001 - 9.75~0.01=9.75 0; b - 0 0 0 Hopper 62.5~0.1=62.5 0;"},
    {"file,time\nruns/a.replay,1.25e1\n", "playertimes: - runs/a.replay 0 0 0 - 12.5~0.1=12.5 0;"},
    {"map,steam_id,player,time\na,76561197960266729,42,7\n",
     "playertimes: a - 0 0 1001 42 7~1=7 0;"},
    {"map,steam_id,time\na,7.65612E+16,7\n",
     "r:2:3: steam_id: '7.65612E+16' is a Steam ID that a spreadsheet has rounded"},
    {"map,auth,time\na,1001.0,7.5\nb,\"1,002\",8.5\nTotal,2003,16\nc,3,9\n",
     "playertimes: a - 0 0 1001 - 7.5~0.1=7.5 0; b - 0 0 1002 - 8.5~0.1=8.5 0; c -"},
    {"name,map,time\nSum,a,7\n", "playertimes: a - 0 0 0 Sum 7~1=7 0;"},
    {"map,time\na,1:75\n", "r:2:3: time: '1:75' is neither seconds nor h:mm:ss.fff"},
    {"map,time\na,-1\n", "r:2:3: time: '-1' is not a run's time"},
    {"map,time\n,1\n", "r:2:1: map: the value is missing"},
    {TIMES("bh_playertimes") "('[U:1:7]','a',1234.57); INSERT INTO users (auth, name) VALUES "
                             "(7,'other'); INSERT INTO bh_users (name, auth) VALUES ('a\\\\b',7);",
     "bh_playertimes: a - 0 0 7 a\\b 1234.57~0.01=1234.57 0;"},
    {TIMES("old_playertimes") "(1,'a',1);" TIMES("playertimes") "(2,'b',2);",
     "playertimes: b - 0 0 2 - 2~0.00001=2 0;"},
    {TIMES("a_playertimes") "(1,'a',1);" TIMES("b_playertimes") "(2,'b',2);",
     "r: it has two leaderboards, a_playertimes and b_playertimes"},
    {TIMES("playertimes") "\n(1,'a',NULL);", "r:2:1: playertimes.time is 'NULL', which is not"},
    {"INSERT INTO ck_playertimes (steamid, mapname) VALUES ('a', 'b');",
     "r: it has no table playertimes with the columns auth, map and time"},
};

START_TEST(files_give_their_rows_or_a_precise_error)
{
    const char *text = described(input_of_text("r", cases[_i][0]));
    ck_assert_msg(strstr(text, cases[_i][1]) == text, "%s", text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, the_three_formats_differ_only_in_precision);
    tcase_add_loop_test(tests, files_give_their_rows_or_a_precise_error, 0, COUNT_OF(cases));
}
