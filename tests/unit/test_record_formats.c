#include "base/number.h"
#include "base/text.h"
#include "formats/record/records.h"
#include "tests/support/suite.h"
#include "tests/support/zone_samples.h"

#include <string.h>

static struct arena arena;

static void tear_down(void)
{
    arena_free(&arena);
}

/* "TABLE: MAP FILE STYLE TRACK ACCOUNT NAME TIME~LAST DIGIT=TEXT DATE; ...", or the error. A row
 * with a stage or a mode is followed by "<STAGE MODE TIME TYPE>", and the rows by the notes. */
static const char *described(struct input in)
{
    struct records records;
    struct error err = {0};
    const bool read = records_parse(&in, &records, &err);
    const struct record_table *table = records.rows.count > 0 ? records.rows.items->table : NULL;
    const char *source = table ? table->name : "csv";
    const char *text = arena_format(&arena, "%s:", read ? source : err.message);
    for (size_t i = 0; read && i < records.rows.count; i++) {
        const struct record *row = &records.rows.items[i];
        text =
            arena_format(&arena, "%s %s %s %d %d %s %s %s~%s=%s %s;", text,
                         row->map ? row->map : "-", row->file ? row->file : "-", (int)row->style,
                         (int)row->track, whole(account_of_steam_id(row->player.steam_id)).text,
                         row->player.name ? row->player.name : "-", trimmed(row->time, 9).text,
                         trimmed(row->last_digit, 9).text, row->time_text, whole(row->date).text);
        if (row->stage > 0 || row->category.mode)
            text = arena_format(&arena, "%s<%d %s %d>", text, (int)row->stage,
                                row->category.mode ? row->category.mode : "-",
                                (int)row->category.time_type);
    }
    for (size_t i = 0; read && i < records.notes.count; i++)
        text = arena_format(&arena, "%s (%s)", text, records.notes.items[i]);
    arena_free(&records.arena);
    return text;
}

#define SAMPLE(first_digit, first_text, second_digit)                                              \
    ": bhop_sample - 2 1 1001 O'Hop 12.5~" first_digit "=" first_text " 1700000000; "              \
    "bhop_other - 0 0 1002 - 1234.5678125~" second_digit "=1234.5678125 0;"

START_TEST(the_three_formats_differ_only_in_precision)
{
    ck_assert_str_eq(described(zone_sample_named("records.csv", &arena)),
                     "csv" SAMPLE("0.001", "12.500", "0.0000001"));
    ck_assert_str_eq(described(zone_sample_named("records.sql", &arena)),
                     "playertimes" SAMPLE("0.0001", "12.5", "0.0000001"));
    ck_assert_str_eq(described(zone_sample_named("records.sq3", &arena)),
                     "playertimes" SAMPLE("0", "12.5", "0"));
}
END_TEST

#define TIMES(table) "INSERT INTO " table " (auth, map, time) VALUES "

#define ROUNDED "' is a Steam ID that a spreadsheet has rounded"

/* The content, and how its description or its error begins. */
static const char *const cases[][2] = {
    {"Records\n\nMap;Time;Player\na;9,75;STEAM_0:1:500\nb;1:02,5;Hopper\n",
     "csv: a - 0 0 1001 - 9.75~0.01=9.75 0; b - 0 0 0 Hopper 62.5~0.1=62.5 0;"},
    {"file,time\nruns/a.replay,1.25e1\n", "csv: - runs/a.replay 0 0 0 - 12.5~0.1=12.5 0;"},
    {"map,steam_id,player,time\na,76561197960266729,42,7\n", "csv: a - 0 0 1001 42 7~1=7 0;"},
    {"map,steam_id,time\na,7.65612E+16,7\n",
     "r:2:3: steam_id: '7.65612E+16' is a Steam ID that a spreadsheet has rounded"},
    {"map,auth,time\na,1001.0,7.5\nb,\"1,002\",8.5\nTotal,2003,16\nc,3,9\n",
     "csv: a - 0 0 1001 - 7.5~0.1=7.5 0; b - 0 0 1002 - 8.5~0.1=8.5 0; c -"},
    {"name,map,time\nSum,a,7\n", "csv: a - 0 0 0 Sum 7~1=7 0;"},
    {"map,time\na,1:75\n", "r:2:3: time: '1:75' is neither seconds nor h:mm:ss.fff"},
    {"map,time\na,-1\nb,0\nc,0.001\nd,1000000000\ne,1000000001\n",
     "csv: c - 0 0 0 - 0.001~0.001=0.001 0; d - 0 0 0 - 1000000000~1=1000000000 0; (skipped 3 "
     "rows"},
    {"map,player,time\na,7.65612E+16,7\n", "r:2:3: player: '7.65612E+16" ROUNDED},
    {"map;player;time\na;7,66E+016;7\n", "r:2:3: player: '7,66E+016" ROUNDED},
    {"map;player;time\na;76.561.197.960.266.700;7\n",
     "r:2:3: player: '76.561.197.960.266.700" ROUNDED},
    {"map,auth,time\na,76561197960266700.00,7\n", "r:2:3: auth: '76561197960266700.00" ROUNDED},
    {"map,player,time\na,7.5,7\n", "csv: a - 0 0 0 7.5 7~1=7 0;"},
    {"map;time\na;19.167.461\n", "r:2:3: time: '19.167.461' has grouped thousands and no"},
    {"map,time\na,\"19,167,461\"\n", "r:2:3: time: '19,167,461' has grouped thousands and no"},
    {"map;time\na;9,5\nb;182.031\n", "r:3:3: time: '182.031' has grouped thousands and no"},
    {"map;time\na;1.234,5\nb;1234\n", "csv: a - 0 0 0 - 1234.5~0.1=1234.5 0; b - 0 0 0 - 1234~1"},
    {"name,map,time\n# second,a,7\n", "r:2:1: '# second' may begin a row or a comment: put quot"},
    {"nick,map,time,date\n#b,a,7\n", "r:2:1: '#b' may begin a row or a comment: put quot"},
    {"name,map,time\n\"# second\",a,7\n# one, two, three\n", "csv: a - 0 0 0 # second 7~1=7 0;"},
    {"map,name,time\n# a,left out,7\nb,# c,8\n", "csv: b - 0 0 0 # c 8~1=8 0;"},
    {"map,stage,mode,teleports,time\na,2,kzt,3,7\nb,,1,,8\n",
     "csv: a - 0 0 0 - 7~1=7 0;<2 KZTimer 2> b - 0 0 0 - 8~1=8 0;"},
    {"map,time\n,1\n", "r:2:1: map: the value is missing"},
    {TIMES("bh_playertimes") "('[U:1:7]','a',1234.57); INSERT INTO users (auth, name) VALUES "
                             "(7,'other'); INSERT INTO bh_users (name, auth) VALUES ('a\\\\b',7);",
     "bh_playertimes: a - 0 0 7 a\\b 1234.57~0.01=1234.57 0;"},
    {TIMES("old_playertimes") "(1,'a',1);" TIMES("playertimes") "(2,'b',2);",
     "playertimes: b - 0 0 2 - 2~0.00001=2 0;"},
    {TIMES("a_playertimes") "(1,'a',1);" TIMES("b_playertimes") "(2,'b',2);",
     "r: it has two leaderboards, a_playertimes and b_playertimes"},
    {TIMES("black_playertimes") "(1,'a',1);", "black_playertimes: a - 0 0 1"},
    {TIMES("playertimes") "\n(1,'a','x');", "r:2:1: playertimes.time is 'x', which is not"},
    {TIMES("playertimes") "(1,'a',NULL),(2,'a',-1),(3,'a',0),(4,'a',2);",
     "playertimes: a - 0 0 4 - 2~0.00001=2 0; (skipped 3 rows whose time is"},
    /* 1095237633 is the float after 12.5. */
    {"INSERT INTO playertimes (auth, map, time, exact_time_int) VALUES (1,'a',9,1095237633), "
     "(2,'a',9,0), (3,'a',9,NULL);",
     "playertimes: a - 0 0 1 - 12.500000954~0=9 0; a - 0 0 2 - 9~0.00001=9 0; a - 0 0 3 - 9~"},
    {TIMES("x_playertimes") "(1,'a',9); INSERT INTO x_stagetimes (auth, map, time, stage) VALUES "
                            "(1,'a',2,3); INSERT INTO stagetimes (auth, map, time, stage) VALUES "
                            "(1,'b',2,3);",
     "x_playertimes: a - 0 0 1 - 9~0.00001=9 0; a - 0 0 1 - 2~0.00001=2 0;<3 - 0>"},
    {"INSERT INTO ck_bonus (steamid, name, mapname, runtime) VALUES ('STEAM_1:1:3','n','a',4.5);",
     "ck_bonus: a - 0 1 7 n 4.5~0.00001=4.5 0;"},
    {"INSERT INTO ck_bonus (steamid, mapname, runtime) VALUES ('BOT','b',4);" TIMES(
         "playertimes") "(1,'a',9);",
     "playertimes: a - 0 0 1 - 9~0.00001=9 0; (skipped SurfTimer's table ck_bonus, since"},
    {"INSERT INTO Times (SteamID32, MapCourseID, RunTime) VALUES (1,1,1);",
     "r: GOKZ's table Times refers to MapCourses, which is missing or empty"},
    {"INSERT INTO ck_playertimes (steamid, mapname) VALUES ('a', 'b');",
     "r: it has no table playertimes with the columns auth, map and time"},
};

START_TEST(files_give_their_rows_or_a_precise_error)
{
    const char *text = described(input_of_text("r", cases[_i][0]));
    ck_assert_msg(strstr(text, cases[_i][1]) == text, "%s", text);
}
END_TEST

/* A sample, and what its dump and its database both give, but for the digits of the times. */
static const char *const timers[][2] = {
    {"surftimer.sql",
     "ck_playertimes: surf_sample - 4 0 1001 O'Hop 31.25~*=31.25* 0; surf_sample - 0 2 1001 O'Hop "
     "8.5~*=8.5* 0; surf_sample - 0 0 1002 Other 4.75~*=4.75* 0;<3 - 0> (skipped 1 row whose "
     "time*"},
    {"gokz.sql",
     "Times: kz_sample - 0 0 1001 O'Hop 61.234~0.001=61234 1700000000;<0 KZTimer 1> kz_sample - 0 "
     "2 "
     "1002 - 9~0.001=9000 0;<0 Vanilla 2> (skipped 1 row whose map is not in the database)"},
    {"influx.sql", "inf_times: bhop_sample - 6 1 1001 O'Hop 12.5~*=12.5 1699920000;<0 Auto 0>"},
};

START_TEST(other_timers_tables_are_joined)
{
    const struct input dump = zone_sample_named(timers[_i][0], &arena);
    const char *statements = arena_text(&arena, (const char *)dump.bytes, dump.size);
    const struct input forms[] = {dump, input_of_database("r", statements, &arena)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        ck_assert_msg(glob_matches(timers[_i][1], described(forms[i])), "%s", described(forms[i]));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, the_three_formats_differ_only_in_precision);
    tcase_add_loop_test(tests, files_give_their_rows_or_a_precise_error, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, other_timers_tables_are_joined, 0, COUNT_OF(timers));
}
