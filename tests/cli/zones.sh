# shellcheck shell=bash
# ticktrace zones check, list and import.
. "$SOURCE/tests/support/cli.sh"
write_worked_case 'game: css'

run 0 zones check "$SOURCE/zones"
expect_out 'with no faults'
run 0 zones list -f jsonl worked.yaml
expect_json '.kind == "zone" and .schema == 1 and .map == "worked" and .track == 0'
expect_json '.type != "end" or (.min == [1000, -256, 0] and .max == [1200, 256, 128])'
run 0 zones list - <worked.yaml
expect_out '1000 -256 0'

mkdir folder
cp worked.yaml folder/
echo 'A README about zones: see worked.yaml' >folder/README.md
printf '[section]\nkey = "value\n' >folder/settings.ini
echo 'zones: [.]' >folder/profile.yaml
echo 'zones: [{type: start, track: 2, box: [0 0 0, 1 1 1]}]' >folder/half.yaml
run 1 zones check folder
expect_out 'track 2 has no end zone'
expect_out '3 other files skipped'
run 1 zones check -f csv folder
expect_out 'zone-check,1,folder/half.yaml,yaml,half,1,0,2,track 2 has no end zone,,,'
run 0 zones check --map WORKED folder
run 1 zones check --map other folder
expect_err 'found no zones for the map other'

# A broken file does not stop the others.
echo 'zonez: [{type: start}]' >folder/broken.yaml
run 2 zones check -f json folder
expect_err "folder/broken.yaml:1:1: unknown key 'zonez' in a zone file: did you mean 'zones'?"
expect_json 'map(.map) == [null, "half", "worked"] and .[0].error.code == "damaged"'
run 2 zones check missing.yaml
run 2 zones chek folder
expect_err "did you mean 'check'?"
run 2 zones list folder -o folder/worked.yaml
expect_same worked.yaml folder/worked.yaml
head -c 67108865 /dev/zero | tr '\0' ' ' | gzip -1 >large.yaml.gz
run 2 zones check large.yaml.gz
expect_err 'the limit of 64 MiB for a zone file'

cat >dump.sql <<'END'
INSERT INTO mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y, corner2_z)
VALUES ('worked', 0, -512, -256, 0, 0, 256, 128), ('worked', 1, 1000, -256, 0, 1200, 256, 128),
('worked', 7, 0, 0, 0, 0, 0, 0), ('hooked', 0, 0, 0, 0, 0, 0, 0), (NULL, 0, 1, 1, 1, 2, 2, 2),
('../escape', 0, 1, 1, 1, 2, 2, 2), ('..\\escape', 0, 1, 1, 1, 2, 2, 2);
END
run 2 zones import dump.sql
expect_err 'needs -o DIR'
run 0 zones import -o made/zones dump.sql worked.yaml
expect_out 'line 3: skipped a row that names no map'
expect_out 'not written: it has no usable zones'
expect_out 'not written: dump.sql has this map too'
expect_out '1 row skipped'
[ "$(find made -type f | wc -l) $(find made/zones -type f | wc -l)" = '3 3' ] || fail 'stray files'
run 1 zones check -f jsonl --map ../escape made/zones
expect_json '.map == "../escape" and .zones == 1'
run 0 time -f jsonl -z made/zones worked.csv
expect_json '.zones == "made/zones/worked.yaml" and (.time | near(3.872; 1e-6))'

echo edited >made/zones/worked.yaml
run 2 zones import -f jsonl -o made/zones --map worked dump.sql
expect_json '.kind == "zone-import" and .output == null and (.error.message | test("--force"))'
grep -q edited made/zones/worked.yaml || fail 'the file was replaced'
run 0 zones import -f jsonl -o made/zones --map worked --force dump.sql
expect_json '.output == "made/zones/worked.yaml" and .other_types == 1'
run 2 zones import -o . --force worked.yaml
expect_err 'input'
ln -sf ../../worked.yaml made/zones/worked.yaml
! on_posix || run 2 zones import -o made/zones --map worked --force dump.sql # wine shows no link
expect_same worked.yaml folder/worked.yaml

# The list shows every key that changes a time or a verdict.
cat >keys.yaml <<'END'
game: csgo
precision: 0.5
teleports: listed
zones:
  - {type: start, start: ground, max_speed: 290, box: [[0, 0, 0], [64, 64, 64]]}
  - {type: checkpoint, number: 3, name: Bridge, required: true, box: [[200, 0, 0], [264, 64, 64]]}
  - {type: end, box: [[400, 0, 0], [464, 64, 64]]}
END
run 0 zones list keys.yaml
expect_out 'game: csgo  precision: 0.5  teleports: listed'
expect_out '64 64 64  start: ground  max_speed: 290'
grep -q 'checkpoint 3 .* 264 64 64  "Bridge"  required$' "$out" || fail 'the checkpoint is not listed'

mkdir -p blocked/keys.yaml
run 2 zones import --force -o blocked keys.yaml
expect_err 'blocked/keys.yaml: it exists, and is not a file'

# A dump is known by its first statement, after any USE.
cat >saved <<'END'
USE `timer`;
CREATE TABLE mapzones (map text, type int, corner1_x float, corner1_y float, corner1_z float,
    corner2_x float, corner2_y float, corner2_z float, track int);
INSERT INTO mapzones VALUES ('used', 0, 0, 0, 0, 64, 64, 64, 0), ('used', 1, 400, 0, 0, 464, 64, 64, 0);
END
run 0 zones list saved
expect_out '464 64 64'
