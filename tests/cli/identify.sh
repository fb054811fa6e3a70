# shellcheck shell=bash
# Each kind of file is known by what it holds, and a file of no use says why.
. "$SOURCE/tests/support/cli.sh"

write_worked_case 'steam_id: 1001'
"$TOOLS/make_example" nameless
gzip -k worked.yaml
tar cf runs.tar nameless
echo 'half a replay' >cut.replay
printf '%s\n' map,auth,time worked,1001,3.872 >times.csv
echo '"Styles" { "0" { "name" "Normal" } }' >styles.cfg
echo 'zones: [worked.yaml]' >server.yaml
echo log >shavit.sq3-wal
run 0 identify -f json nameless worked.csv cut.replay runs.tar worked.yaml.gz times.csv styles.cfg \
    server.yaml shavit.sq3-wal
expect_json 'map(.roles | join("+")) == ["replay", "replay", "replay", "archive", "zones",
    "records", "styles", "profile", "journal"] and all(.error == null)'

echo 'some notes' >notes.txt
sed 's/type: end/type: finnish/' worked.yaml >broken.yaml
run 1 identify notes.txt broken.yaml missing worked.yaml
expect_out 'notes.txt: it holds no replay, zones, map'
expect_out 'broken.yaml:3:'
expect_out 'missing: cannot open'
expect_out 'worked.yaml: zones'

run 2 identify
expect_err 'name at least one file'
