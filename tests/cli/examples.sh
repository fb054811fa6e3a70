# shellcheck shell=bash
# The examples in the README, recipes and manual work, and print what they show. A block's first line
# says what it is; see try_block. In output, a line of three dots stands for any lines.
. "$SOURCE/tests/support/cli.sh"

command -v sqlite3 >/dev/null || skip 'sqlite3 is not installed'
parallel --version 2>/dev/null | grep 'GNU parallel' >/dev/null || skip 'GNU parallel is not installed'
export PATH=${TICKTRACE%/*}:$PATH PARALLEL_HOME=$scratch/.parallel LC_ALL=C

bash "$SOURCE/tests/support/example_server.sh" files
(
    cd files
    sqlite3 shavit.sq3 <shavit.sql
    cp shavit.sql times.sql
    cp -R replaybot replays
    tar -czf replays.tar.gz replays
    sed 's/-256 4160 256/-200 4160 256/' zones/bhop_example.yaml >edit.yaml
    write_worked_case 'game: css'
    "$TOOLS/make_demo" 'finish=runner: done in 3.872' >run.dem
    map=$(ticktrace info -f jsonl run.dem | jq -r .map)
    { echo "map: $map" && cat worked.yaml; } >"zones/$map.yaml"
    rm worked.*
    mkdir -p addons/sourcemod/logs
    printf 'L 03/14/2026 - 21:%02d:09: [adverts.smx] Visit our forum\n' {0..29} \
        >addons/sourcemod/logs/L20260314.log
    gzip <addons/sourcemod/logs/L20260314.log >L20260314.log.gz
)

# execute COMMANDS: status 1 is a result, but a complaint is not.
execute() {
    local status=0
    bash -o pipefail -c "$1" >"$out" 2>"$err" </dev/null || status=$?
    if [ $status -gt 1 ] || [ -s "$err" ]; then fail "$document: status $status from: $1"; fi
    executed=$((executed + 1))
}

# execute_and_compare COMMAND PATTERN
execute_and_compare() {
    [ -n "$1" ] || return 0
    execute "$1"
    # shellcheck disable=SC2053 # a pattern
    [[ $(cat "$out" && echo .) == $2. ]] || fail "$document shows other output for: $1"
}

try_transcript() {
    local line command='' pattern=''
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            execute_and_compare "$command" "$pattern"
            command=${line#'$ '} pattern=
        elif [[ $command == *[\\\|] ]]; then
            command+=$'\n'$line
        elif [ "$line" = ... ]; then
            pattern+='*'
        else
            # shellcheck disable=SC2001 # older versions of bash have no & in a replacement
            pattern+=$(sed 's/[^[:alnum:] ]/\\&/g' <<<"$line")$'\n'
        fi
    done
    execute_and_compare "$command" "$pattern"
}

try_block() {
    local first
    first=$(head -n 1 "$1")
    case $first in
    '$ '*) try_transcript <"$1" ;;
    # Paths on a server become local ones, and GNU parallel gets this machine as its only worker.
    'ticktrace '* | 'find '* | 'zcat '*) execute "$(sed 's|/srv/||g; s|-S [^ ]*|-S 1/:|' "$1")" ;;
    '# '*.yaml) cp "$1" "${first#'# '}" ;;
    '# ticktrace frames '*) execute "ticktrace info '$1'" ;;
    '# ticktrace events '*) execute "ticktrace audit '$1'" ;;
    'map: '*) execute "ticktrace zones check '$1'" ;;
    esac
}

# split_blocks DOCUMENT: writes its literal blocks, as plain text, to block-001 and so on.
split_blocks() {
    local roff="s/\\\\-/-/g; s/\\\\&//g; s/\\\\(aq/'/g; s/\\\\(dq/\"/g; s/\\\\(ha/^/g; s/\\\\e/\\\\/g"
    [[ $1 != *.md ]] || roff=
    sed "$roff" "$1" | awk '/^(```$|\.EE|\.fi)/ { name = "" }
        name { print >name }
        /^(```.|\.EX|\.nf)/ { name = sprintf("block-%03d", ++count) }'
}

for document in "$SOURCE"/{README,docs/recipes}.md "$SOURCE"/man/*.[1-9]; do
    folder=$scratch/${document##*/}
    executed=0
    mkdir "$folder"
    cp -R "$scratch/files" "$folder/"
    cd "$folder"
    split_blocks "$document"
    cd files
    for block in "$folder"/block-*; do [ ! -e "$block" ] || try_block "$block"; done
    echo "${document##*/}: $executed examples"
    [ $executed -gt 0 ] || [ ! -e "$folder/block-001" ] || fail "no example of $document was run"
done
