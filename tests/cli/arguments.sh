#!/usr/bin/env bash
# Options and operands that every command shares, and what is said when they are wrong.
# shellcheck source=tests/support/batch.sh
. "$SOURCE/tests/support/batch.sh"

write_worked_case 'track: 0'
export TICKTRACE_ZONES=worked.yaml

# says STATUS WORDS ARGUMENT...
says() {
    run "$1" "${@:3}"
    expect_err "$2"
}

says 2 'give a command'
says 2 'give --tickrate or --tick-interval, not both' time --tickrate 100 --tick-interval 0.01 worked.csv
says 1 '--track 1 contradicts the file, which says track 0' time --track 1 worked.csv
says 2 'write style=VALUE' time --where style= worked.csv
says 2 "track takes a whole number, not 'bonus'" time --where track=bonus worked.csv
says 2 'zones check needs a zone file or a folder' zones check
says 2 '--force is only for zones import' zones list --force worked.yaml
says 2 'missing/out' time -o missing/out worked.csv

# A file of 6,500 bytes.
cp worked.csv sized.csv
printf '%*s' $((6500 - $(wc -c <worked.csv))) '' | tr ' ' '\n' >>sized.csv
for size in 6500 6500B 7k '7 KiB' 0.01M 1gb 1T; do
    run 0 time --max-size "$size" sized.csv
done
for size in 6499 6K 0.006MiB; do
    says 1 limit time --max-size "$size" sized.csv
done
for size in 0 -1 K 5X 1.2.3 9999999T; do
    says 2 'a size such as 500M or 4G' time --max-size "$size" sized.csv
done

cp worked.csv ./-dash.csv
run 0 time -f jsonl -- -dash.csv
expect_json '.file == "-dash.csv" and (.time | near(3.872; 1e-6))'

sed 's/track: 0/track: 2/' worked.csv >bonus.csv
sed 's/track: 0/stage: 3/' worked.csv >stage.csv
run 0 info -f jsonl --where track=2 worked.csv bonus.csv stage.csv
expect_all 'map(.file)' '["bonus.csv"]'
run 0 info -f jsonl --where stage=3 worked.csv bonus.csv stage.csv
expect_all 'map(.file)' '["stage.csv"]'

printf 'worked.csv\r\nbonus.csv\r\n' | iconv -t UTF-16 >list
run 0 info -f jsonl --files-from list
expect_all 'map(.file)' '["worked.csv", "bonus.csv"]'

mkdir empty
says 1 'no replay was found' rank empty
says 1 'found nothing to audit' audit empty
says 1 'empty: no replay was found' compare empty worked.csv
says 1 'empty: no replay was found' export empty

says 2 "the command comes first, and then '--zones'" --zones worked.yaml verify worked.csv
says 2 "the command comes first, and then 'absent.csv'" absent.csv

# Windows verifies a file that comes with no command, and has folders of its own.
on_posix || exit 0
says 2 "the command comes first, and then 'worked.csv'" worked.csv

# With no XDG_DATA_HOME, the user's zones are under the home folder.
unset TICKTRACE_ZONES XDG_DATA_HOME
mkdir -p home/.local/share/ticktrace/zones
cp worked.yaml home/.local/share/ticktrace/zones
HOME=$PWD/home run 0 time -f jsonl worked.csv
expect_json '.time | near(3.872; 1e-6)'

# Here a backslash is a letter like any other, and ends no folder's name.
says 2 'cannot write over the file of' verify -o 'a\b' --summary 'a\b' worked.csv
[ ! -e 'a\b' ] || fail 'the two outputs went to one file'
echo 'zones: [worked.yaml]' >'my\server.yaml'
run 0 time --config 'my\server.yaml' -f jsonl worked.csv
expect_json '.time | near(3.872; 1e-6)'
cp worked.csv twin.csv
run 0 verify --fail-on none -z worked.yaml -f html -o 'the\page.html' --reports reports worked.csv twin.csv
grep -q 'href="reports/' 'the\page.html' || fail "the page's link is not relative"
