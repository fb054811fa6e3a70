# shellcheck shell=bash
# Prints what scripts can rely on in $TICKTRACE, one fact to a line: its commands, their options and
# the words that those take, each JSON field with its type, and each CSV header. A release's
# interface.txt is this script's output for that release.
#
# A field inside a list shows only when the list has an entry, so the inputs are chosen to fill every
# list. None of them relies on a finding about movement.
. "$SOURCE/tests/support/interface.sh"

cp -R "$SOURCE/tests/released/1.0.0/." .
chmod -R u+w .

for command in $commands; do
    echo "command $command"
    "$TICKTRACE" "$command" --help | sed -En "s/^  (-.), (--[a-z0-9-]+).*/short $command \1 \2/p"
    options_of "$command" | awk -v command="$command" '{ print "option", command, $1, NF - 1 }'
    choices "$command" --format | sed "s/^/choice $command --format /"
done
for option in verify\ --{rules,game,trigger,start,where,fail-on} 'rank --by' \
    'simulate --model' zones; do
    # shellcheck disable=SC2086 # a command and its option
    choices $option | sed "s/^/choice $option /"
done
for when in auto always never; do
    run 0 info --color "$when" run.replay
    echo "choice info --color $when"
done

# fields NAME: the kinds and fields of the JSON on standard input. A list's entries share one path.
fields() {
    jq -r --arg name "$1" '"kind \($name) \(.kind) \(.schema)", (paths as $path | getpath($path) as $value |
        ($path | map(if type == "number" then "[]" else ".\(.)" end) | join("")) as $field |
        "field \($name) \($field)", ($value | values | "type \($name) \($field) \(type)"))'
}

# attempt ARGUMENT...: status 1 is a result like any other.
attempt() { "$TICKTRACE" "$@" 2>"$err" || [ $? = 1 ] || fail "ticktrace $* was not done" >&2; }

# outputs NAME ARGUMENT...: the fields and the columns of one command.
outputs() {
    attempt "${@:2}" -f jsonl | fields "$1"
    attempt "${@:2}" -f json | jq '.[]' | fields "$1"
    attempt "${@:2}" -f csv | awk -v name="$1" '!/^#/ && !done++ { print "columns", name, $0 }'
}

# batch_outputs NAME ARGUMENT...: the same, and the fields of its summary.
batch_outputs() {
    outputs "$@" --summary summary.json
    fields "$1-summary" <summary.json
}

# walk FILE ACCOUNT KEY...: the worked case, whose time is 3.872 s under edge and 4 s under center.
walk() {
    write_worked_case "steam_id: $2" "${@:3}"
    mv worked.csv "runs/$1"
}

mkdir runs
for i in 1 2 3; do
    walk "edge$i.csv" "100$i" 'claimed_time: 3.872'
    walk "short$i.csv" "101$i" 'claimed_time: 3.500'
done
walk center.csv 1020 'claimed_time: 4.000'
mv worked.yaml zones
echo 'not a replay' >runs/broken.replay
{ echo 'map: worked' && sed 's/1000/1100/' zones/worked.yaml; } >edit.yaml
head -n 2 zones/worked.yaml >no_end.yaml
{
    echo map,auth,time
    for i in {1..40}; do echo "coarse,$i,$((10 + i)).125"; done
    echo worked,1001,3.872
} >coarse.csv
printf '%s\n' '[{"type": "start", "track": 0, "form": 3, "point_a": [0, 0, 0], "point_b": [0, 0, 0]},' \
    '{"type": "end", "track": 0, "point_a": [0, 0, 0], "point_b": [9, 9, 9]}]' >button.json

inputs=(run.replay walk.csv runs)
batch_outputs time time -z zones "${inputs[@]}"
batch_outputs info info -z zones "${inputs[@]}"
batch_outputs verify verify -z zones --records records.csv "${inputs[@]}"
outputs evidence verify --config server.yaml --evidence "${inputs[@]}"
batch_outputs rank rank -z zones --records records.csv --all "${inputs[@]}"
outputs rank-edit rank --config server.yaml --by exact --new-zones edit.yaml "${inputs[@]}"
batch_outputs audit audit -z zones --records coarse.csv events.csv "${inputs[@]}"
outputs simulate simulate --timer hud=1 --duration 3
outputs export export run.replay
outputs export-walk export walk.csv
outputs export-steps export --steps run.replay
outputs jumps jumps -z zones run.replay
outputs identify identify run.replay zones/walk.yaml runs/broken.replay
attempt scene -z zones run.replay run.replay | fields scene
outputs zones-infer zones infer --force -o drafts run.replay

# A challenger who is slower over the first half, and faster over the second.
awk 'BEGIN { print "x,y,z"; for (x = -25; x < 1100; x += x < 500 ? 10 : 40) print x ",0,0" }' >uneven.csv
outputs compare compare -z zones --map walk --tickrate 50 uneven.csv walk.csv

outputs zones-list zones list zones

# zone_outputs ACTION OPTION...: a file that cannot be parsed fills `error`, and gives status 2.
zone_outputs() {
    run 2 zones "$@" -f jsonl zones no_end.yaml button.json broken.yaml
    fields "zones-$1" <"$out"
    run 2 zones "$@" -f csv zones no_end.yaml button.json broken.yaml
    echo "columns zones-$1 $(head -n 1 "$out")"
}
echo 'zones: [{type: begin}]' >broken.yaml
zone_outputs check
zone_outputs import --force -o imported
