# shellcheck shell=bash
# Every stated limit, from both sides where that is cheap, with little memory and processor time.
. "$SOURCE/tests/support/cli.sh"

write_worked_case 'game: css'
cap_memory 256
ulimit -t 120

# refused_replay MESSAGE FILE [OPTION...]: its result says so, and the batch goes on.
refused_replay() {
    run 1 verify -z worked.yaml -f jsonl "${@:3}" "$2" worked.csv
    expect_err "$2"
    expect_err "$1"
    expect_json 'if .file == "worked.csv" then .time > 0
        else .verdict == "unreadable" and .error.code == "limit" end'
    expect_out '"worked.csv"'
}

# refused_zones MESSAGE FILE
refused_zones() {
    run 2 time -z "$2" worked.csv
    expect_err "$2"
    expect_err "$1"
}

is_timed() {
    run 0 time -f json "$@"
    expect_json 'length == 1 and (.[0].exact_time | near(3.872; 1e-6))'
}

# repeat COUNT FILE
repeat() { awk -v n="$1" -v name="$2" 'BEGIN { while (n--) print name }' | xargs cat; }

# The size of a file, however it is packed. The frames make it a replay, which has to be held.
head -c 16M /dev/zero >zeros
tr '\0' '\n' <zeros >blanks
for method in gzip bzip2 xz zstd; do
    $method -1 <blanks >block
    { $method <worked.csv && repeat 129 block; } >"bomb.$method"
    refused_replay "limit of 20 MiB for one file (--max-size)" "bomb.$method" --max-size 20M
    { $method <worked.yaml && repeat 129 block; } >"zones.$method"
    refused_zones "limit of 64 MiB for a zone file" "zones.$method"
done
refused_replay "limit of 2 GiB for one file (--max-size)" bomb.zstd
cp worked.csv sparse.csv
truncate -s $((2 ** 31 + 1)) sparse.csv
refused_replay "limit of 2 GiB" sparse.csv
truncate -s $((2 ** 31)) sparse.csv
refused_replay "in the memory available" sparse.csv
cat worked.csv zeros >member.csv
zip -q bomb.zip member.csv
tar czf bomb.tgz member.csv
refused_replay "limit of 1 MiB" bomb.zip --max-size 1M
refused_replay "limit of 1 MiB" bomb.tgz --max-size 1M
size=$(wc -c <worked.csv)
gzip -k worked.csv
is_timed -z worked.yaml --max-size "$size" worked.csv.gz
run 1 time -z worked.yaml --max-size $((size - 1)) worked.csv.gz
expect_err "limit of"
run 2 verify -z worked.yaml --records bomb.gzip --max-size 20M worked.csv
expect_err "bomb.gzip: its content is larger than the limit of 20 MiB"

# Every member of a gzip file is read, however many there are.
gzip </dev/null >empty
repeat 500 empty >empties
{ head -n 100 worked.csv | gzip && repeat 500 empties && tail -n +101 worked.csv | gzip; } >members.gz
is_timed -z worked.yaml members.gz

# Packing inside packing.
gzip <worked.csv | xz | zstd >three
is_timed -z worked.yaml three
bzip2 <three >four
refused_replay "nested deeper than the limit of 3" four
for method in gzip bzip2 xz zstd; do
    $method <worked.csv | $method | $method | $method >"four.$method"
    refused_replay "nested deeper than the limit of 3" "four.$method"
done
zip -q 1.zip worked.csv && tar cf 2.tar 1.zip && zip -q 3.zip 2.tar && zip -q 4.zip 3.zip
is_timed -z worked.yaml 3.zip
refused_replay "nested deeper than the limit of 3" 4.zip

# Frames. The header is that of bhoptimer's version 2, whose frames have 24 bytes.
header() { printf '%s:{SHAVITREPLAYFORMAT}{V2}\n' "$1"; }
{ printf '2:{SHAVITREPLAYFORMAT}{FINAL}\n\xFF\xFF\xFF\x7F' && head -c 999 zeros; } >most.replay
refused_replay "limit of 20 million frames" most.replay
header 20000001 >over.replay
refused_replay "limit of 20 million frames" over.replay
# A count within the limit is still checked against the bytes before anything is allocated.
{ header 20000000 && head -c 240 zeros; } >promise.replay
run 1 verify -z worked.yaml --tickrate 100 -f json promise.replay
refuse_out "memory"
expect_out "truncated"
{ printf '# tickrate: 100\nx,y,z\n' && head -n 20000001 < <(yes 0,0,0); } | zstd -1 >rows.csv.zst
cap_memory 1024
refused_replay "limit of 20 million frames" rows.csv.zst

# A valid file that does not fit.
cap_memory 128
header 20000000 >long.replay
truncate -s +480000000 long.replay
refused_replay "in the memory available" long.replay --tickrate 100
zstd -q -1 long.replay
refused_replay "in the memory available" long.replay.zst --tickrate 100
# A decompressor takes as much memory as the file asks for, however small the content.
xz --lzma2=dict=256MiB,mf=hc3 <worked.csv >window.xz
refused_replay "unpacking the xz data does not fit in the memory available" window.xz
cap_memory 256

# Zone files: their size, which a database is spared.
pad() { cat worked.yaml && head -c $(($1 - $(wc -c <worked.yaml))) < <(yes '# a comment, and no more'); }
pad $((64 << 20)) >worked.yml
is_timed -z worked.yml worked.csv
echo >>worked.yml
refused_zones "limit of 64 MiB for a zone file" worked.yml
sqlite3 large.sq3 "CREATE TABLE filler AS SELECT zeroblob(65 << 20);
    CREATE TABLE mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y, corner2_z);
    INSERT INTO mapzones VALUES ('worked', 0, -512, -256, 0, 0, 256, 128),
                                ('worked', 1, 1000, -256, 0, 1200, 256, 128)"
run 0 zones check large.sq3

# A profile has the same limit.
head -c $((64 << 20)) < <(yes '# a comment, and no more') >profile.yaml
is_timed -z worked.yaml --config profile.yaml worked.csv
echo >>profile.yaml
run 2 time -z worked.yaml --config profile.yaml worked.csv
expect_err "limit of 64 MiB for a profile"

# The nesting of a zone file.
echo_times() { awk -v n="$1" -v text="$2" 'BEGIN { while (n--) printf "%s", text }'; }
echo "zones: $(echo_times 31 '[')$(echo_times 31 ']')" >deep.yaml
run 2 zones check deep.yaml
! grep -q limit "$err" || fail "32 levels were refused"
for depth in 32 1000000; do
    echo "zones: $(echo_times $depth '[')$(echo_times $depth ']')" >deep.yaml
    refused_zones "deep.yaml:1:39: nesting is deeper than the limit of 32" deep.yaml
    echo "[{\"type\": \"start\", \"point_a\": $(echo_times $depth '[')$(echo_times $depth ']')}]" >deep.json
    refused_zones "limit of 32" deep.json
    echo "tracks { $(echo_times $depth 'a { ')$(echo_times $depth '} ') }" >deep.zon
    refused_zones "limit of 32" deep.zon
done
echo 'zones: &self [*self]' >cycle.yaml
refused_zones "cycle.yaml:1:" cycle.yaml

# Their nodes: a thousand million through aliases, and five million written out.
{
    echo "zones:"
    echo "  - &n0 [$(echo_times 9 '1, ')1]"
    for i in 1 2 3 4 5 6 7 8; do echo "  - &n$i [$(echo_times 9 "*n$((i - 1)), ")*n$((i - 1))]"; done
} >laughs.yaml
refused_zones "limit of 5 million" laughs.yaml
run 2 time --config laughs.yaml worked.csv
expect_err "limit of 5 million"
cap_memory 1024
echo "zones: [$(echo_times 5000000 '1,')1]" >nodes.yaml
refused_zones "limit of 5 million" nodes.yaml
echo "[{\"type\": \"start\", \"point_a\": [$(echo_times 5000000 '1,')1]}]" >nodes.json
refused_zones "limit of 5 million" nodes.json
echo "tracks { $(echo_times 5000000 'a 1 ') }" >nodes.zon
refused_zones "limit of 5 million" nodes.zon
# Within the limit, a lack of memory is not blamed on the file.
cap_memory 32 -d
echo "[{\"type\": \"start\", \"unused\": [$(echo_times 4500000 '1,')1]}]" >large.json
run 2 zones check large.json
expect_err "out of memory"
cap_memory 256

# Points and planes, as a stage around the middle of the course.
with_round_stage() {
    cat worked.yaml
    awk -v shape="$1" -v n="$2" 'BEGIN {
        sides = shape == "points" ? n : n - 2
        printf "  - {type: stage, number: 2, "
        printf shape == "points" ? "polygon: {bottom: 0, height: 9, points: [" : "planes: [[0, 0, 1, 9], [0, 0, -1, 0], "
        for (i = 0; i < sides; i++) {
            c = cos(6.283185307 * i / sides); s = sin(6.283185307 * i / sides)
            if (shape == "points") printf "[%.6f, %.6f], ", 500 + 300 * c, 300 * s
            else printf "[%.9f, %.9f, 0, %.6f], ", c, s, 500 * c + 300
        }
        print shape == "points" ? "]}}" : "]}" }'
}
for shape in points planes; do
    with_round_stage $shape 1024 >worked.yml
    is_timed -z worked.yml worked.csv
    expect_json '.[0].splits[0].frame == 84'
    with_round_stage $shape 1025 >worked.yml
    refused_zones "1025 $shape, more than the limit of 1,024" worked.yml
done
