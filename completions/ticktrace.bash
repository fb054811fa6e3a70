# Bash completion for ticktrace(1).

_ticktrace_options() {
    local output='--format --output --color --help' ticks='--tickrate --tick-interval'
    local recording="$output $ticks --rules --game --trigger --start --map --max-size
        --track --stage --player"
    local batch="$recording --zones --published-zones --maps --config --styles --claim --claim-pattern
        --jobs --files-from --newer-than --where --summary --fail-on"
    local physics='--gravity --timescale --air-acceleration'
    case $1 in
    time | info | jumps) echo "$batch $physics" ;;
    verify) echo "$batch $physics --records --evidence --explain --reports --all" ;;
    rank) echo "$batch $physics --records --by --new-zones --sql --all" ;;
    audit) echo "$batch --records --event --all" ;;
    simulate) echo "$output $ticks --timer --model --duration --float32 --uptime --stall" ;;
    compare) echo "$recording --zones --published-zones --maps --config --styles
        --player-a --player-b --run-a --run-b" ;;
    export) echo "$recording $physics --steps" ;;
    identify) echo "$output" ;;
    scene) echo "$recording --zones --published-zones --maps --config --styles $physics
        --claim --claim-pattern --records --file --run --ghost-file --ghost-run" ;;
    zones) echo "$output --map --max-size --force --all --game --start --tickrate --track --player
        --claim-pattern" ;;
    esac
}

# _ticktrace_values COMMAND OPTION: prints its words. Fails unless it takes a value that is no path.
_ticktrace_values() {
    case $2 in
    -f | --format)
        echo text json jsonl csv
        case $1 in time | verify | audit | rank | compare | jumps) echo html ;; esac
        case $1 in verify) echo markdown discord ;; esac
        ;;
    --color) echo auto always never ;;
    --rules) echo corners hull ticks influx momentum momentum-tv momentum-2018 \
        bhoptimer bhoptimer-ticks bhoptimer-surf bhoptimer-surf-ticks bhoptimer-2021 \
        bhoptimer-2021-ticks bhoptimer-legacy ;;
    --game) echo css csgo tf2 hl2 ;;
    --trigger) echo edge center height ;;
    --start) echo leave ground rested waited capped ;;
    --model) echo corrected sourcemod naive amxx ;;
    --by) echo time exact ;;
    --where) echo map= style= track= stage= player= verdict= run= ;;
    --fail-on) echo consistent steady unverifiable review mismatch unreadable drifting \
        undetermined none ;;
    -j | --jobs | --tickrate | --tick-interval | --map | --max-size | --track | --stage | --player) ;;
    --run-a | --run-b | --claim | --claim-pattern | --gravity | --timescale | --air-acceleration) ;;
    --run | --ghost-run) ;;
    --event | --timer | --duration | --uptime | --stall | --player-a | --player-b) ;;
    *) return 1 ;;
    esac
}

_ticktrace() {
    local commands='time verify audit simulate rank info jumps export compare zones identify scene'
    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    local words listed=
    COMPREPLY=()
    # Bash splits --game=css into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        words="$commands help"
        [[ $word != -* ]] || words='--help --version'
    elif [[ $command == help ]]; then
        words=$commands
    elif words=$(_ticktrace_values "$command" "$option"); then
        [[ $word != *,* ]] || listed=${word%,*}, word=${word##*,}
    elif [[ $word == -* ]]; then
        words=$(_ticktrace_options "$command")
    elif [[ $command == zones && ! " ${COMP_WORDS[*]:0:COMP_CWORD} " =~ \ (check|list|import|infer)\  &&
        $option != -o && $option != --output ]]; then
        words='check list import infer'
    else
        compopt -o default 2>/dev/null
        return 0
    fi
    [[ $option != --where ]] || compopt -o nospace 2>/dev/null
    # shellcheck disable=SC2207 # the words hold no spaces, and old versions have no mapfile
    COMPREPLY=($(compgen -P "$listed" -W "$words" -- "$word"))
    return 0
}

complete -F _ticktrace ticktrace
