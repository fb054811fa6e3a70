# shellcheck shell=bash
# One zone edit, carried out on each timer's tables. The test that sources this supplies the
# database: `fresh_database`, `sql` (statements in, bare rows out), and `save_database`, which
# leaves it in the file `board`, as a database or as a dump.
. "$SOURCE/tests/support/batch.sh"

# The end moves 50 units out, which makes a run of 3.872 s one of 4.072 s.
write_worked_case 'style: 0'
sed 's/\[1000, -256, 0\]/[1050, -256, 0]/;1i map: worked' worked.yaml >new.yaml
straight main.csv 1001 2.5 'claimed_time: 3.872000'
straight stage.csv 1001 2.5 'claimed_time: 3.872000' 'stage: 1'
sed 's/{type/{track: 1, type/' worked.yaml | sed 1d >>worked.yaml.bonus
cat worked.yaml.bonus >>worked.yaml
sed 's/\[1000, -256, 0\]/[1050, -256, 0]/' worked.yaml.bonus >>new.yaml
straight bonus.csv 1001 2.5 'claimed_time: 3.872000' 'track: 1'

# edit TABLES QUERY ROWS RUN...: after the statements, the query gives these rows. They change
# nothing more if they are run again.
edit() {
    local round got
    fresh_database
    sql <<<"$1"
    save_database
    run 0 rank -z worked.yaml --records board --new-zones new.yaml --sql edit.sql "${@:4}"
    for round in first second; do
        sql <edit.sql
        got=$(sql <<<"$2" | paste -sd ' ' | tr '|\t' '::')
        [ "$got" = "$3" ] || fail "the $round time, '$2' gives '$got', not '$3': $(cat edit.sql)"
    done
}

check_every_timer() {
    local times='style TINYINT, track TINYINT, map VARCHAR(255), time FLOAT'
    local in_order='SELECT ROUND(time * 1000) = 4072 FROM'

    # bhoptimer 3.3. 1081593561 is the bits of 3.872; the second row's time is only in its bits.
    edit "CREATE TABLE playertimes (id INT, auth INT, $times, exact_time_int INT);
        INSERT INTO playertimes VALUES (1, 1001, 0, 0, 'worked', 3.872, 1081593561),
            (2, 1001, 0, 1, 'worked', 9, 1081593561), (3, 1001, 1, 0, 'worked', 3.872, 1081593561);" \
        'SELECT ROUND(time * 1000) = 4072, exact_time_int FROM playertimes ORDER BY id' \
        '1:0 1:0 0:1081593561' main.csv bonus.csv

    # bhoptimer 2.4, under a prefix. The oldest tables have no track.
    edit "CREATE TABLE bh_playertimes (id INT, auth VARCHAR(32), style INT, map VARCHAR(128), time FLOAT);
        INSERT INTO bh_playertimes VALUES (1, '[U:1:1001]', 0, 'Worked', 3.872), (2, '[U:1:1002]', 0, 'Worked', 3.872);" \
        "$in_order bh_playertimes ORDER BY id" '1 0' main.csv

    # The surf fork's single stages.
    edit "CREATE TABLE playertimes (id INT, auth INT, $times); CREATE TABLE stagetimes (id INT, auth INT, $times, stage INT);
        INSERT INTO playertimes VALUES (1, 1001, 0, 0, 'worked', 3.872);
        INSERT INTO stagetimes VALUES (2, 1001, 0, 0, 'worked', 3.872, 1), (3, 1001, 0, 0, 'worked', 3.872, 2);" \
        "$in_order (SELECT id, time FROM playertimes UNION SELECT id, time FROM stagetimes) t ORDER BY id" \
        '0 1 0' stage.csv

    # SurfTimer.
    local player="steamid VARCHAR(32), name VARCHAR(64), mapname VARCHAR(32)" row="'STEAM_1:1:500', 'a', 'worked', 3.872"
    edit "CREATE TABLE ck_playertimes ($player, runtimepro DECIMAL(12,6), style INT);
        CREATE TABLE ck_bonus ($player, runtime DECIMAL(12,6), zonegroup INT, style INT);
        CREATE TABLE ck_wrcps ($player, runtimepro DECIMAL(12,6), stage INT, style INT);
        INSERT INTO ck_playertimes VALUES ($row, 0), ($row, 1);
        INSERT INTO ck_bonus VALUES ($row, 1, 0), ($row, 2, 0); INSERT INTO ck_wrcps VALUES ($row, 1, 0), ($row, 2, 0);" \
        'SELECT runtimepro > 4 FROM ck_playertimes ORDER BY style; SELECT runtime > 4 FROM ck_bonus ORDER BY zonegroup;
        SELECT runtimepro > 4 FROM ck_wrcps ORDER BY stage' '1 0 1 0 1 0' main.csv bonus.csv stage.csv

    # ckSurf.
    edit "CREATE TABLE ck_playertimes ($player, runtimepro FLOAT); CREATE TABLE ck_bonus ($player, runtime FLOAT);
        INSERT INTO ck_playertimes VALUES ($row); INSERT INTO ck_bonus VALUES ($row);" \
        'SELECT runtimepro > 4 FROM ck_playertimes; SELECT runtime > 4 FROM ck_bonus' '0 1' bonus.csv

    # GOKZ, with the player's slower run of an earlier day.
    edit "CREATE TABLE Times (TimeID INT, SteamID32 INT UNSIGNED, MapCourseID INT, Mode INT, Style INT,
            RunTime INT UNSIGNED, Teleports INT, Created TIMESTAMP);
        CREATE TABLE MapCourses (MapCourseID INT, MapID INT, Course INT); CREATE TABLE Maps (MapID INT, Name VARCHAR(32));
        INSERT INTO Maps VALUES (4, 'worked'); INSERT INTO MapCourses VALUES (7, 4, 0), (8, 4, 1);
        INSERT INTO Times VALUES (1, 1001, 7, 2, 0, 5000, 0, '2023-01-01 10:00:00'),
            (2, 1001, 7, 2, 0, 3872, 0, '2023-01-02 10:00:00'), (3, 1001, 8, 2, 0, 3872, 0, '2023-01-02 10:00:00');" \
        'SELECT RunTime FROM Times ORDER BY TimeID' '5000 4072 3872' main.csv

    # Influx.
    edit "CREATE TABLE inf_times (uid INT, mapid INT, runid INT, mode INT, style INT, rectime REAL, recdate DATE);
        CREATE TABLE inf_maps (mapid INT, mapname VARCHAR(127)); CREATE TABLE inf_users (uid INT, steamid VARCHAR(63), name VARCHAR(62));
        INSERT INTO inf_maps VALUES (4, 'worked'); INSERT INTO inf_users VALUES (9, '[U:1:1001]', 'a');
        INSERT INTO inf_times VALUES (9, 4, 1, 1, 0, 3.872, '2023-01-02'), (9, 4, 2, 1, 0, 3.872, '2023-01-02');" \
        'SELECT ROUND(rectime * 1000) = 4072 FROM inf_times ORDER BY runid' '0 1' bonus.csv

    # A name that has to be written in hexadecimal.
    sed -i "s/map: worked/map: o'k/" new.yaml main.csv
    sed -i "1i map: o'k" worked.yaml
    edit "CREATE TABLE playertimes (id INT, auth INT, $times);
        INSERT INTO playertimes VALUES (1, 1001, 0, 0, 'o''k', 3.872), (2, 1001, 0, 0, 'ok', 3.872);" \
        "$in_order playertimes ORDER BY id" '1 0' main.csv
}
