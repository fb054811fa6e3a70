#include "tests/support/zone_samples.h"

#include "tests/support/write_bsp.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

static const char yaml[] =
    "version: 1\nmap: bhop_sample\ngame: csgo\ntrigger: center\nstart: rested\nprecision: 0.25\n"
    "teleports: listed\nzones:\n"
    "  - &first {type: start, max_speed: 300, box: [[0, 0, 0], \"64 32.5 16\"]}\n"
    "  - {<<: *first, track: 1, start: ground}\n"
    "  - type: stage\n    number: 2\n    name: Ramp room\n    polygon:\n"
    "      {points: [[100, 0], [200, 0], [150, 10], [200, 50], [100, 50]], bottom: 0, height: 9}\n"
    "  - {type: checkpoint, required: true, trigger: edge, box: [[300, 0, 0], [310, 9, 0]]}\n"
    "  - type: end\n    track: -1\n"
    "    planes: [[1, 1, 1, 600], [-1, 0, 0, -500], [0, -1, 0, 0], [0, 0, -1, 0.1]]\n";

static const char draft_yaml[] =
    "map: kz_sample\nzones:\n  - {type: start, button: [1, 2, 3]}\n"
    "  - {type: end, button: [[400, 0, 0], [416, 8, 16]]}\n"
    "inferred_from:\n  - steps: 20\n    route: [[0, 0, 0], \"9 1 0\", [20, 2, 0.5]]\n"
    "    sha256: 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef\n";

static const char bhoptimer_json[] =
    "[{\"type\": \"start\", \"track\": 0, \"point_a\": [0, 0, 0.5], \"point_b\": [64, 32, 16]},\n"
    " {\"type\": \"end\", \"form\": 1, \"point_a\": [99, -1, -1], \"point_b\": [201, 33, 17]},\n"
    " {\"type\": \"stage\", \"index\": 3, \"point_a\": [70, 0, 0], \"point_b\": [80, 9, 9]},\n"
    " {\"type\": \"slay\", \"track\": 2, \"point_a\": [1, 2, 3], \"point_b\": [4, 5, 6]},\n"
    " {\"type\": \"end\", \"form\": 3, \"point_a\": [1, 2, 3], \"point_b\": [4, 5, 6]},\n"
    " {\"type\": \"customspawn\", \"dest\": [1, 2, 3]}]\n";

#define REGION(x)                                                                                  \
    "{\"regions\": [{\"points\": [[" #x ", 0], [" #x ".5, 0], [" #x ", 8]], \"bottom\": 1, "       \
    "\"height\": 4}]}"

/* clang-format off */
static const char momentum_json[] =
    "{\"formatVersion\": 1, \"tracks\": {\"main\": {\"zones\": {\"segments\": [\n"
    " {\"checkpointsRequired\": true, \"checkpoints\": [" REGION(0) ", " REGION(10) "]},\n"
    " {\"checkpoints\": [" REGION(20) ", " REGION(30) "], \"cancel\": [" REGION(40) "]}],\n"
    " \"end\": " REGION(50) "}},\n"
    " \"bonuses\": [{\"defragModifiers\": 1},\n"
    "  {\"zones\": {\"segments\": [{\"checkpoints\": [" REGION(60) "]}], \"end\": " REGION(70) "}}]}}\n";
/* clang-format on */

static const char momentum_zon[] =
    "// a comment\ntracks {\n \"0\" { 1 { triggers {\n"
    "  1 { type 1 zoneProps { properties { start_on_jump 1 speed_limit 350 } }\n"
    "      pointsZPos 2 POINTSHEIGHT 8 points { p0 \"0 0\" p1 \"9 0\" p2 \"9 9\" } } } }\n"
    "  2 { triggers { 1 { type 2 zoneNum 2 pointsZPos 2 pointsHeight 8\n"
    "      points { p \"20 0\" p \"29 0\" p \"29 9\" } }\n"
    "   2 { type 3 pointsZPos 2 pointsHeight 8 points { p0 \"0 0\" } } } } }\n"
    " -1 { 0 { triggers { 1 { type 0 pointsZPos 10 pointsHeight -8// upside down\n"
    "      points { p0 \"40 0\" p1 \"49 0\" p2 \"49 9\" } } } } }\n}\n";

static const char influx[] =
    "\"Zones\"\n{\n"
    "\"Start\" { \"run_id\" \"1\" \"type\" \"start\" \"Mins\" \"0 0 0\" \"Maxs\" \"9 9 9\" }\n"
    "\"End\" { \"run_id\" \"1\" \"type\" \"end\" \"mins\" \"20 0 0\" \"maxs\" \"29 9 9\" }\n"
    "\"CP\" { run_id 2 type checkpoint cp_num 4 Mins \"10 0 0\" Maxs \"12 9 9\" }\n"
    "\"Block\" { type block Mins \"10 0 0\" Maxs \"12 9 9\" }\n}\n";

static const char mysqldump[] =
    "-- MySQL dump 10.13\n/*!40101 SET NAMES utf8mb4 */;\nDROP TABLE IF EXISTS `bh_mapzones`;\n"
    "CREATE TABLE `bh_mapzones` (\n `id` int NOT NULL, `type` int, `map` varchar(255),\n"
    " `corner1_x` float, `corner1_y` float, `corner1_z` decimal(9,3), `corner2_x` float,\n"
    " `corner2_y` float, `corner2_z` float, `track` int DEFAULT '0', `data` int, `form` int,\n"
    " `target` text COMMENT 'a, (b', PRIMARY KEY (`id`), KEY `map` (`map`)) ENGINE=InnoDB;\n"
    "INSERT INTO `bh_mapzones` VALUES (1,0,'bhop_sample',0,0,-1e-05,9,9,9,0,NULL,0,'it\\'s; ('),\n"
    "(2,1,'BHOP_sample ',19,-1,-1,30,10,10,0,0,2,_binary 'x''y'),\n"
    "(3,12,'bhop_sample',12,0,0,14,9,9,0,5,0,NULL),(4,7,'bhop_sample',0,0,0,0,0,0,0,0,0,''),\n"
    "(5,1,'bhop_sample',0,0,0,0,0,0,1,0,1,'hook'),(6,0,'bhop_sample',NULL,0,0,1,1,1,1,0,0,'');\n"
    "DELIMITER ;;\nCREATE PROCEDURE p() BEGIN SELECT 1; INSERT INTO bh_mapzones VALUES (1); END "
    ";;\n"
    "DELIMITER ;\n"
    "INSERT INTO `db`.`ck_zones` (mapname, zonetype, zonetypeid, pointa_x, pointa_y, pointa_z,\n"
    " pointb_x, pointb_y, pointb_z, zonegroup) VALUES ('surf_sample', 3, 0, 1, 2, 3, 4, 5, 6, 2),\n"
    " ('surf_sample', 4, 0, 1, 2, 3, 4, 5, 6, 2), ('surf_sample', 5, 7, 1, 2, 3, 4, 5, 6, 2);\n";

/* As sqlite3 dumps it. The zones are the surf fork's. */
static const char sqlite_dump[] =
    "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n"
    "CREATE TABLE IF NOT EXISTS \"mapzones\" (map TEXT, type INT, corner1_x FLOAT, corner1_y FLOAT,"
    " corner1_z FLOAT, corner2_x FLOAT, corner2_y FLOAT, corner2_z FLOAT, data INT,"
    " speedlimit INT, target TEXT);\n"
    "INSERT INTO mapzones VALUES('surf_sample',0,0.0,0.0,0.031,9.0,9.0,9.0,0,1,'c:\\');\n"
    "INSERT INTO mapzones VALUES('surf_sample',3,12,0,0,14,9,9,1,1,X'00');\n"
    "INSERT INTO mapzones VALUES('surf_sample',12,12,0,0,14,9,9,1,1,NULL);\n"
    "CREATE TABLE playertimes (id INTEGER, style INT, track INT, time FLOAT, auth INT, map TEXT,"
    " date INT);\n"
    "INSERT INTO playertimes VALUES(1,2,1,12.5,1001,'bhop_sample',1700000000);\n"
    "INSERT INTO playertimes VALUES(2,0,0,1234.5678125,1002,'bhop_other',NULL);\n"
    "CREATE TABLE users (auth INT, name TEXT, ip INT);\n"
    "INSERT INTO users VALUES(1001,replace('O''Hop','\\n',char(10)),2130706433);\n"
    "CREATE TRIGGER t AFTER DELETE ON users BEGIN SELECT 1;"
    " INSERT INTO playertimes VALUES(0,0,0,1,1,'never',0); END;\nCOMMIT;\n";

static const char entities[] =
    "{ \"classname\" \"worldspawn\" \"skyname\" \"c:\\\" }\n"
    "{ \"classname\" \"trigger_multiple\" \"targetname\" \"mod_zone_start\" \"model\" \"*1\"\n"
    "  \"origin\" \"100 200 300\" \"angles\" \"0 90 0\" }\n"
    "{ \"classname\" \"trigger_momentum_timer_stop\" \"model\" \"*2\" }\n"
    "{ \"classname\" \"trigger_teleport\" \"target\" \"Back\" \"model\" \"*1\" }\n"
    "{ \"classname\" \"info_target\" \"targetname\" \"back\" \"origin\" \"1 2 3\" }\n";

static const char btimes_zones[] =
    "CREATE TABLE zones (MapID, Type, point00, point01, point02, point10, point11, point12, "
    "actype);\n"
    "INSERT INTO zones VALUES (4,0,0,0,0,9,9,9,3), (4,1,50,0,0,59,9,9,3), (4,2,0,20,0,9,29,9,3),\n"
    "(4,4,1,1,1,2,2,2,3), (4,4,3,3,3,4,4,4,2), (4,5,1,1,1,2,2,2,3);\n"
    "INSERT INTO maps (MapID, MapName) VALUES (4,'bhop_sample');\n";

static const char ciallo_zones[] =
    "CREATE TABLE mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y,\n"
    "corner2_z, data, hammerid, hookname, limitspeed);\n"
    "INSERT INTO mapzones VALUES ('surf_sample',0,0,0,0,9,9,9,0,12,'start_trigger',500),\n"
    "('surf_sample',2,20,0,0,29,9,9,2,-1,'NONE',500);\n";

static const char surftimer_records[] =
    "CREATE TABLE ck_playertimes (steamid text, mapname text, name text, runtimepro real, style "
    "int);\n"
    "INSERT INTO ck_playertimes VALUES ('STEAM_1:1:500','surf_sample','O''Hop',31.250000,4),\n"
    "('STEAM_1:0:501','surf_sample','Other',-1.000000,0);\n"
    "CREATE TABLE ck_bonus (steamid, name, mapname, runtime, zonegroup, style);\n"
    "INSERT INTO ck_bonus VALUES ('STEAM_1:1:500','O''Hop','surf_sample',8.500000,2,0);\n"
    "CREATE TABLE ck_wrcps (steamid, name, mapname, runtimepro, stage, style);\n"
    "INSERT INTO ck_wrcps VALUES ('STEAM_1:0:501','Other','surf_sample',4.750000,3,0);\n";

static const char gokz_records[] =
    "CREATE TABLE Times (TimeID, SteamID32, MapCourseID, Mode, Style, RunTime, Teleports, "
    "Created);\n"
    "INSERT INTO Times VALUES (1,1001,5,2,0,61234,0,'2023-11-14 22:13:20'),\n"
    "(2,1002,6,0,0,9000,4,'0000-00-00 00:00:00'), (3,1002,7,0,0,9000,4,NULL);\n"
    "CREATE TABLE MapCourses (MapCourseID, MapID, Course);\n"
    "INSERT INTO MapCourses VALUES (5,9,0), (6,9,2), (7,10,0);\n"
    "CREATE TABLE Maps (MapID, Name); INSERT INTO Maps VALUES (9,'kz_sample');\n"
    "CREATE TABLE Players (SteamID32, Alias, IP); INSERT INTO Players VALUES "
    "(1001,'O''Hop','x');\n";

static const char influx_records[] =
    "CREATE TABLE inf_maps (mapid, mapname); INSERT INTO inf_maps VALUES (3,'bhop_sample');\n"
    "CREATE TABLE inf_times (uid, mapid, runid, mode, style, rectime, recdate);\n"
    "INSERT INTO inf_times VALUES (8,3,2,1,6,12.5,'2023-11-14');\n"
    "CREATE TABLE inf_users (uid, steamid, name);\n"
    "INSERT INTO inf_users VALUES (8,'[U:1:1001]','O''Hop');\n";

static const char modes_csv[] = "name,map,stage,mode,teleports,steam_id,time,jumps,strafes\n"
                                "\"# a\",bhop_sample,2,KZT,0,76561197960266700,1.5,3,40\n"
                                "b,bhop_sample,,Auto,1,76561197960266800,\"1,234.5\",,\n";

static const char records_csv[] = "map,style,track,auth,name,time,date\n"
                                  "bhop_sample,2,1,1001,O'Hop,12.500,1700000000\n"
                                  "bhop_other,0,0,[U:1:1002],,20:34.5678125,\n";

static const char profile[] =
    "zones: [zones, /srv/zones.sql]\nrecords: ../times.csv\ntrigger: center\n"
    "styles:\n  3: {name: Low gravity, gravity: 0.5, timescale: 2, air_acceleration: 100,"
    " start: ground}\naliases: {bhop_a_fix: bhop_a}\naccept:\n"
    "  - replay: 0123456789ABCDEF0123456789abcdef0123456789abcdef0123456789abcdef\n"
    "    finding: teleport\n    reason: a map portal\n";

enum sample_form { AS_TEXT, AS_DATABASE, AS_MAP, AS_PACKED_MAP };

static const struct sample {
    enum sample_kind kind;
    enum sample_form form;
    const char *name, *text;
} samples[] = {
    {SAMPLE_ZONES, AS_TEXT, "zones.yaml", yaml},
    {SAMPLE_ZONES, AS_TEXT, "draft.yaml", draft_yaml},
    {SAMPLE_ZONES, AS_TEXT, "bhoptimer.json", bhoptimer_json},
    {SAMPLE_ZONES, AS_TEXT, "momentum.json", momentum_json},
    {SAMPLE_ZONES, AS_TEXT, "momentum.zon", momentum_zon},
    {SAMPLE_ZONES, AS_TEXT, "influx.ini", influx},
    {SAMPLE_ZONES, AS_TEXT, "mysqldump.sql", mysqldump},
    {SAMPLE_ZONES, AS_TEXT, "sqlite.sql", sqlite_dump},
    {SAMPLE_ZONES, AS_DATABASE, "zones.sq3", sqlite_dump},
    {SAMPLE_ZONES, AS_MAP, "plain.bsp", entities},
    {SAMPLE_ZONES, AS_PACKED_MAP, "packed.bsp", entities},
    {SAMPLE_ZONES, AS_TEXT, "btimes.sql", btimes_zones},
    {SAMPLE_ZONES, AS_DATABASE, "ciallo.sq3", ciallo_zones},
    {SAMPLE_RECORDS, AS_TEXT, "records.csv", records_csv},
    {SAMPLE_RECORDS, AS_TEXT, "records-modes.csv", modes_csv},
    {SAMPLE_RECORDS, AS_TEXT, "surftimer.sql", surftimer_records},
    {SAMPLE_RECORDS, AS_TEXT, "gokz.sql", gokz_records},
    {SAMPLE_RECORDS, AS_DATABASE, "gokz.sq3", gokz_records},
    {SAMPLE_RECORDS, AS_TEXT, "influx.sql", influx_records},
    {SAMPLE_RECORDS, AS_TEXT, "records.sql", sqlite_dump},
    {SAMPLE_RECORDS, AS_DATABASE, "records.sq3", sqlite_dump},
    {SAMPLE_PROFILE, AS_TEXT, "profile.yaml", profile},
};

struct input input_of_database(const char *name, const char *sql, struct arena *arena)
{
    sqlite3 *database = NULL;
    if (sqlite3_open(":memory:", &database) != SQLITE_OK ||
        sqlite3_exec(database, "PRAGMA page_size = 512", NULL, NULL, NULL) != SQLITE_OK ||
        sqlite3_exec(database, sql, NULL, NULL, NULL) != SQLITE_OK)
        abort();
    sqlite3_int64 size = 0;
    uint8_t *bytes = sqlite3_serialize(database, "main", &size, 0);
    const struct input in = {name, arena_copy(arena, bytes, (size_t)size, 1), (size_t)size};
    sqlite3_free(bytes);
    sqlite3_close(database);
    return in;
}

static struct input build(const struct sample *sample, struct arena *arena)
{
    if (sample->form == AS_TEXT)
        return input_of_text(sample->name, sample->text);
    if (sample->form == AS_DATABASE)
        return input_of_database(sample->name, sample->text, arena);
    const bool packed = sample->form == AS_PACKED_MAP;
    struct buffer map = {0};
    write_bsp(&map, (struct bsp_options){sample->text, packed, packed, false});
    return input_of(sample->name, &map, arena);
}

bool zone_sample(enum sample_kind kind, size_t index, struct arena *arena, struct input *out)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (samples[i].kind == kind && index-- == 0) {
            *out = build(&samples[i], arena);
            return true;
        }
    }
    return false;
}

struct input zone_sample_named(const char *name, struct arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (strcmp(samples[i].name, name) == 0)
            return build(&samples[i], arena);
    abort();
}
