#!/usr/bin/env bash
# Usage: measure.sh DETECTION-PROGRAM CORPUS [ONE-IN]
# Prints the tables of docs/detection.md, and fails if a target is missed. With ONE-IN, it forges a
# seeded sample of the places instead of all.
set -euo pipefail

detection=$1 corpus=$2 replays=$2/replays one_in=${3:-1} status=0

# measure TITLE TARGETS ARGUMENT...: TARGETS is a list of EDIT-PATTERN=LEAST-PERCENT. Edits that one
# pattern matches are taken together.
measure() {
    printf '\n%s\n' "$1"
    "$detection" --one-in "$one_in" "${@:3}" | awk -v targets="$2" '
        BEGIN { count = split(targets, list, " ") }
        { print }
        /^warnings on/ && $NF > 0 { missed = 1 }
        {
            for (i = 1; i <= count; i++) {
                split(list[i], target, "=")
                if ($1 ~ "^(" target[1] ")$") { tried[i] += $2; caught[i] += $2 * $3 }
            }
        }
        END {
            for (i = 1; i <= count; i++) {
                split(list[i], target, "=")
                share = tried[i] ? caught[i] / tried[i] : 0
                printf "%s: %.1f, at least %s: %s\n", target[1], share, target[2],
                    (share >= target[2] ? "met" : "MISSED")
                if (share < target[2]) missed = 1
            }
            exit missed
        }' || status=1
}

bhop=$replays/bhoptimer/bhop_
measure 'CS:S bhop, without a map' 'cut-(1|3|10)=97 shift-.*=97 cut-100=97 gain-1%=95 splice-.*=88' \
    "$bhop"{ambience,bfur,bfur-66tick,enlightened,fur,horoshechnenko,overline}.replay
measure 'CS:S surf, without a map' '' "$replays"/bhoptimer-surf/*.replay
measure 'CS:GO bhop, without a map' '' "$bhop"{dream_gauntlet,hyable}.replay
# Each of these forgeries is verified whole, which is slow, so at most one place in 5 is tried.
one_in=$((one_in > 5 ? one_in : 5))
measure 'Bhop, with the maps' '(cut|shift|gain|splice)-.*=98' \
    --maps "$corpus/../cases/real/maps" --maps "$corpus/maps" --zones "$corpus/maps" \
    "$bhop"{bfur,bfur-66tick}.replay "$replays"/momentum/{bhop_eazy.mrf,triggertests.momrec}
exit $status
