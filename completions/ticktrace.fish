# Fish completion for ticktrace(1).

function __ticktrace_command_is
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

# __ticktrace_option 'COMMAND...' NAME DESCRIPTION [ARGUMENT-OF-COMPLETE...]
function __ticktrace_option
    complete -c ticktrace -n "__ticktrace_command_is $argv[1]" -l $argv[2] -d $argv[3] $argv[4..]
end

function __ticktrace_verdicts
    printf '%s\n' consistent steady unverifiable review mismatch unreadable drifting undetermined none
end

set -l first 'test (count (commandline -opc)) = 1'
set -l command -c ticktrace -f -n "$first; or __ticktrace_command_is help"
complete $command -a time -d 'Re-time each run from its frames and zones'
complete $command -a verify -d 'Check each run against its claim'
complete $command -a audit -d 'Audit timers and clocks for drift'
complete $command -a simulate -d 'Write the events of a timer scheduler'
complete $command -a rank -d 'Build leaderboards, or preview a zone edit'
complete $command -a info -d 'Show what a file says of itself'
complete $command -a jumps -d 'List each jump of a run'
complete $command -a export -d 'Write the frames as a CSV'
complete $command -a compare -d 'Show where one run gains on another'
complete $command -a zones -d 'Check, list or convert zone files'
complete $command -a identify -d 'Say which files are replays, zones, maps or records'
complete $command -a scene -d 'Write what a viewer needs to draw a run'
complete -c ticktrace -n $first -a help -d 'Show the options of a command'
complete -c ticktrace -n $first -l version -d 'Show the version'
complete -c ticktrace -s h -l help -d 'Show the options'
complete -c ticktrace -f -a 'check list import infer' \
    -n '__ticktrace_command_is zones; and not __fish_seen_subcommand_from check list import infer'
complete -c ticktrace -f -n '__ticktrace_command_is simulate'

set -l physics 'time verify rank info jumps export'
set -l batch 'time verify rank info jumps audit'
set -l zoned "$batch compare scene"
set -l recording "$zoned export"
set -l all "$recording simulate zones identify"

__ticktrace_option $all format 'Output format' -s f -xa 'text json jsonl csv'
__ticktrace_option 'time verify audit rank compare jumps' format 'Output format' -s f -xa html
__ticktrace_option verify format 'Output format' -s f -xa 'markdown discord'
__ticktrace_option $all output 'Write here, whole or not at all' -s o -rF
__ticktrace_option $all color 'When to use colour' -xa 'auto always never'

__ticktrace_option "$recording simulate zones" tickrate 'Ticks per second' -x
__ticktrace_option "$recording simulate" tick-interval 'Seconds per tick' -x
__ticktrace_option "$recording zones" map 'The map' -x
__ticktrace_option "$recording zones" max-size 'The largest file to read' -x
__ticktrace_option $recording rules 'The rule set' -xa 'corners hull ticks influx momentum momentum-tv momentum-2018
    bhoptimer bhoptimer-ticks bhoptimer-surf bhoptimer-surf-ticks bhoptimer-2021
    bhoptimer-2021-ticks bhoptimer-legacy'
__ticktrace_option "$recording zones" game 'The hull' -xa 'css csgo tf2 hl2'
__ticktrace_option $recording trigger 'When a box zone is touched' -xa 'edge center height'
__ticktrace_option "$recording zones" start 'When the clock may restart' -xa 'leave ground rested waited capped'
__ticktrace_option "$recording zones" track '0 for the main track, or a bonus' -x
__ticktrace_option $recording stage 'Time one stage alone' -x
__ticktrace_option "$recording zones" player 'One player of a demo' -x

__ticktrace_option $zoned zones 'A zone file or a folder of them' -s z -r
__ticktrace_option $zoned published-zones 'Zones that may not be the real ones' -r
__ticktrace_option $zoned maps 'A compiled map or a folder of them' -r
__ticktrace_option $zoned config 'A server profile' -r
__ticktrace_option $zoned styles 'The shavit-styles.cfg of the server' -r
__ticktrace_option "$batch scene" claim 'The claimed time' -x
__ticktrace_option "$batch zones scene" claim-pattern 'A finish line in chat' -x
__ticktrace_option $batch jobs 'Threads to use' -s j -x
__ticktrace_option $batch files-from 'A list of paths' -r
__ticktrace_option $batch newer-than 'Take only what is newer than a file or a date' -r
__ticktrace_option $batch where 'Keep only matching results' \
    -xa 'map= style= track= stage= player= verdict= run='
__ticktrace_option $batch summary 'Write the summary as JSON' -r
__ticktrace_option $batch fail-on 'Verdicts that give status 1' \
    -xa '(__fish_complete_list , __ticktrace_verdicts)'

__ticktrace_option "$physics scene" gravity 'The gravity of the style' -x
__ticktrace_option "$physics scene" timescale 'The speed of the style' -x
__ticktrace_option "$physics scene" air-acceleration sv_airaccelerate -x
__ticktrace_option export steps 'Add the class of each step'

__ticktrace_option 'verify rank audit scene' records 'The leaderboard' -r
__ticktrace_option 'verify rank audit' all 'List everything, not only the exceptions'
__ticktrace_option verify evidence 'Add what an appeal needs'
__ticktrace_option verify explain 'Add the working'
__ticktrace_option verify reports 'A page for each run that needs a look' -r
__ticktrace_option audit event 'A timer, by its message' -x
__ticktrace_option rank by 'The measure to rank by' -xa 'time exact'
__ticktrace_option rank new-zones 'Preview a zone edit' -r
__ticktrace_option rank sql 'Write UPDATE statements' -r
__ticktrace_option simulate timer 'A timer, as NAME=INTERVAL' -x
__ticktrace_option simulate model 'The scheduler' -xa 'corrected sourcemod naive amxx'
__ticktrace_option simulate duration 'How long the server runs' -x
__ticktrace_option simulate float32 'Use 32-bit floats'
__ticktrace_option simulate uptime 'The clock at the start' -x
__ticktrace_option simulate stall 'Make no pass for a while' -x
__ticktrace_option compare player-a 'The player in A' -x
__ticktrace_option compare player-b 'The player in B' -x
__ticktrace_option compare run-a 'The run in A' -x
__ticktrace_option compare run-b 'The run in B' -x
__ticktrace_option scene file 'The file of the run' -r
__ticktrace_option scene run 'The run in it' -x
__ticktrace_option scene ghost-file 'The file of the ghost' -r
__ticktrace_option scene ghost-run 'The run in it' -x
__ticktrace_option zones force 'Let import and infer replace files'
__ticktrace_option zones all 'Show also the maps that have no faults'

functions -e __ticktrace_option
