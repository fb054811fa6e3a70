# shellcheck shell=bash
# Paths as Windows writes them, and outputs under any of an input's many names.
. "$SOURCE/tests/support/batch.sh"

drive=$WINEPREFIX/dosdevices/t:
trap 'rm -rf "$scratch" "$drive"' EXIT
mkdir other
ln -sfn "$scratch/other" "$drive"
here=Z:${scratch//\//\\}

files_are() {
    local expected=$1
    shift
    run 0 verify -f jsonl "$@"
    [ "$(jq -r .file "$out" | paste -sd ' ')" = "$expected" ] || fail "the files are not: $expected"
}

example runs/0/a.replay --seed 1
example runs/0/ü.replay --seed 2 --account 2
example runs/1/a.replay --seed 3 --account 3
example 'other/Жук 走😀.replay' --seed 4
echo 'not a run' >runs/0/a.replay2

# A folder's files are named with the kind of slash that it was given with.
files_are 'runs\0\a.replay runs\0\ü.replay runs\1\a.replay' "runs\\"
files_are 'runs/0/a.replay runs/0/ü.replay runs/1/a.replay' runs
files_are "$here\\runs\\1\\a.replay" "$here\\runs\\1"
files_are "\\\\?\\$here\\runs\\1\\a.replay" "\\\\?\\$here\\runs\\1"
files_are 'T:\Жук 走😀.replay' "T:\\"
files_are 'T:.\Жук 走😀.replay' T:
files_are 'T:.\Жук 走😀.replay' 'T:Жук 走😀.replay'
files_are 'runs\1\a.replay' 'runs\1" ' # as "runs\1\" arrives

# Wildcards match whole names in any letter case, in folders' names too.
files_are 'runs\0\a.replay runs\0\ü.replay' 'runs\0\*.REPLAY'
files_are 'runs\0\a.replay runs\0\ü.replay' 'runs\0\?.replay'
files_are 'runs\0\a.replay runs\1\a.replay' 'runs\*\a.replay'
files_are 'runs/0/ü.replay' 'r*/*/ü.replay'
files_are 'T:\Жук 走😀.replay' 'T:\*'
run 2 verify 'runs\*.none'
expect_err 'runs\*.none: cannot open'
mkdir zones
write_worked_case 'claimed_time: 3.872000'
cp worked.yaml "$TICKTRACE_ZONES" zones
files_are 'worked.csv runs\1\a.replay' -z 'zones\*.yaml' worked.csv 'runs\1'
# What is not a path is left alone.
run 1 verify --map 'w*' worked.csv
expect_err '--map w* contradicts'

# Longer than MAX_PATH, for reading and for writing.
long=$(printf "a-folder-with-a-long-name-%s\\\\" {1..12})
example "${long//\\//}run.replay"
files_are "${long}run.replay" "$long"
run 0 zones import -o "${long}new\\zönes" worked.yaml
[ -f "${long//\\//}new/zönes/worked.yaml" ] || fail 'the nested folders were not made'

# A profile's paths are relative to it, unless they have a drive or begin with a backslash.
mkdir server
for zones in '..\worked.yaml' "$here\\worked.yaml" "${here#Z:}\\worked.yaml"; do
    echo "zones: ['$zones']" >server/profile.yaml
    files_are worked.csv --config 'server\profile.yaml' worked.csv
done

# Pipes carry bytes: no line end is changed, and Ctrl-Z ends nothing.
grep -q $'\x1a' runs/0/a.replay || fail 'the replay holds no Ctrl-Z'
run 0 verify -f json --evidence - < <(cat runs/0/a.replay)
expect_json ".[0].evidence.sha256 == \"$(sha256sum <runs/0/a.replay | cut -c 1-64)\""
"$TICKTRACE" export runs/0/a.replay | cat >piped
"$BUILD/ticktrace" export runs/0/a.replay >native
expect_same piped native

# An input is known under every name.
cp runs/0/ü.replay before
for name in 'RUNS\0\Ü.REPLAY' "$here\\runs\\1\\..\\0\\ü.replay" 'runs\0\ü.replay.' \
    "\\\\?\\$here\\runs\\0\\ü.replay"; do
    for input in runs/0/ü.replay runs 'runs\*\*.replay'; do
        run 2 verify -o "$name" "$input"
        expect_err 'this is an input'
    done
done
expect_same before runs/0/ü.replay
run 2 verify -o Ñew.txt --summary ñEW.TXT runs
expect_err 'cannot write over'
run 0 verify -o NUL --summary nul runs
for name in 'a|b' 'report 12:30.txt'; do
    run 2 verify -o "$name" runs
    expect_err "$name: cannot write: No file has this name, which Windows does not allow"
done
echo before >locked.txt
chmod a-w locked.txt
run 2 verify -o locked.txt runs
expect_err 'locked.txt: cannot write: Permission denied'

# The draft of an output is not met in the folder that is being read, and is gone afterwards.
run 0 verify -f json --summary 'T:\sümmary.json' -o 'T:\results.json' "T:\\"
out=other/sümmary.json expect_json '.files == 1 and .skipped == 0'
[ "$(find other -type f | wc -l)" = 3 ] || fail "the folder holds: $(ls -A other)"

# A file that another program holds open cannot be replaced. Here that is cmd, which forbids deleting
# a file that it reads, and allows it for one that it appends to.
mkdir held
echo before >held/file
for redirection in '<' '>>'; do
    wine cmd /c "$(winepath -w "$TICKTRACE.exe") verify -o held/file runs ${redirection}held\\file" \
        2>"$err" || true
    expect_err 'held/file: cannot write: Another program has it open'
    [ "$(ls -A held) $(<held/file)" = 'file before' ] || fail 'the held file was changed'
done

# Links to reports have forward slashes, and are relative unless that cannot be.
example cut.replay --cut 3
run 1 verify -f html -o 'server\index.html' --reports "$here\\pages\\new" cut.replay runs
out=server/index.html expect_out 'href="../pages/new/cut.replay.html"'
run 1 verify -f html -o 'C:\index.html' --reports pages cut.replay runs
mv "$WINEPREFIX/drive_c/index.html" "$out"
expect_out "href=\"/Z:$scratch/pages/cut.replay.html\""

# The user's zones are under APPDATA.
unset TICKTRACE_ZONES
run 1 time worked.csv
mkdir -p Jürgen/ticktrace/zones
cp worked.yaml Jürgen/ticktrace/zones
wine cmd /c "set APPDATA=$here\\Jürgen&& $(winepath -w "$TICKTRACE.exe") time -f json worked.csv" >"$out" || true
expect_json '.[0].time | near(3.872; 1e-6)'
