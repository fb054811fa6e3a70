# shellcheck shell=bash
# How --zones finds a map in folders, dumps and databases.
. "$SOURCE/tests/support/cli.sh"
write_worked_case 'game: css'

expect_source() {
    local file=$1
    shift
    run 0 time -f jsonl "$@" worked.csv
    expect_json ".zones == \"$file\" and (.time | near(3.872; 1e-6))"
}

mkdir -p zones/deep empty
ln -s .. zones/deep/loop
cp "$SOURCE/zones/zones.schema.json" worked.csv zones/
echo 'INSERT INTO users VALUES (1);' >zones/users.sql
echo 'VBSP, but never opened' >zones/other.bsp
run 1 time -f jsonl -z zones worked.csv
expect_json '.error.code == "no-zones"'

# A broken file of another name matters only if the map is nowhere else.
echo 'zones: [' >zones/broken.yaml
run 2 time -f jsonl -z zones worked.csv
expect_json '.error.message | contains("zones/broken.yaml:2:1: invalid YAML")'
expect_source worked.yaml -z empty -z zones -z worked.yaml

cat >rows.sql <<'END'
CREATE TABLE mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y, corner2_z);
INSERT INTO mapzones VALUES ('Worked', 0, -512, -256, 0, 0, 256, 128);
INSERT INTO mapzones VALUES ('Worked', 1, 1000, -256, 0, 1200, 256, 128);
END
gzip <rows.sql >zones/a.gz
expect_source zones/a.gz -z zones
{ echo 'map: workshop/1/WORKED' && cat worked.yaml; } >zones/deep/many.yaml
expect_source zones/deep/many.yaml -z zones/
cp worked.yaml zones/deep/WORKED.yml
expect_source zones/deep/WORKED.yml -z zones
run 2 time -z zones -o zones/deep/many.yaml worked.csv

# A broken file of the map's own name is never passed over.
echo 'zones: [{type: strat}]' >zones/deep/WORKED.yml
run 2 time -f jsonl -z zones -z worked.yaml worked.csv
expect_json '.error.message | contains("zones/deep/WORKED.yml:1:16: unknown type")'

# A live database has its latest rows in a log. Nothing beside it may change.
command -v sqlite3 >/dev/null || skip 'the last part needs the sqlite3 program'
mkdir live
sqlite3 server.sq3 'PRAGMA journal_mode = WAL' '.read rows.sql' \
    '.shell cp server.sq3 server.sq3-wal live/' >/dev/null
cksum live/* >before
expect_source live/server.sq3 -z live
cksum live/* >after
expect_same before after
gzip server.sq3
expect_source server.sq3.gz -z server.sq3.gz
