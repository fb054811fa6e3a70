# shellcheck shell=bash
# --newer-than takes what was changed after a file or a date, and nothing at that very moment.
. "$SOURCE/tests/support/batch.sh"

export TZ=XXX-5 # which no date is read in
example runs/a.replay
cp runs/a.replay runs/b.replay
gzip <runs/a.replay >runs/c.replay.gz
touch -d '2021-03-14 00:00:00Z' runs/a.replay
touch -d '2021-03-14 21:05:09.5Z' runs/b.replay
touch -d '2021-03-15 00:00:01Z' runs/c.replay.gz

# takes LETTERS FILE|DATE [PATH]
takes() {
    run 0 verify -f jsonl --newer-than "$2" "${3:-runs}"
    expect_all 'map(.file | split("/")[-1][:1]) | join("")' "\"$1\""
}
takes abc 2021-03-13T23:59:59Z
takes bc 2021-03-14
takes bc '2021-03-14 21:05'
takes bc 2021-03-14T22:05:09+01:00
takes c 2021-03-14T22:05:10+01:00
takes c 2021-03-14T20:05:10-01:00
takes c runs/b.replay
touch -d '2021-03-14 21:05:09.4Z' stamp
takes bc stamp
takes '' stamp runs/a.replay

tar -cf runs.tar runs/*
zip -q runs.zip runs/*
for archive in runs.tar runs.zip; do
    takes bc 2021-03-14 "$archive"
    takes c 2021-03-15 "$archive"
    touch -d 2021-03-01 "$archive"
    takes '' 2021-03-14 "$archive"
done
takes - 2021-03-16 - < <(cat runs/a.replay)

# A night with nothing new is in order. An empty folder is not.
mkdir empty
for command in verify time info jumps rank audit; do
    run 0 "$command" --newer-than 2021-03-16 runs
    expect_same "$err" /dev/null
    run 1 "$command" --newer-than 2021-03-16 empty
done

for wrong in no-stamp 2021-02-29 14/03/2021 '2021-03-14 24:00' 2021-03-14T21 2021-03-14T21:05+1 ''; do
    run 2 verify --newer-than "$wrong" runs
    expect_err "not '$wrong'"
done
