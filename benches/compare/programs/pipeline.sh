#!/usr/bin/env bash
# The fastest alternative: g++, timeout and cmp under xargs. Prints "SUBMISSION CASE" for each pass.
# Arguments: submissions, each a folder of C++ or an executable. Needs JOBS and INCLUDE.
# shellcheck disable=SC2016 # The inner scripts expand their own arguments.
set -euo pipefail

mkdir built
programs=("$@")
if [ -d "$1" ]; then
    programs=()
    for submission in "$@"; do
        programs+=("built/${submission##*/}")
    done
    if [ $# -ge "$JOBS" ]; then
        printf '%s\0' "$@" | xargs -0 -n1 -P"$JOBS" sh -c \
            'g++ -std=gnu++17 -O0 -I"$INCLUDE" "$0"/*.cpp -o "built/${0##*/}"'
    else
        # Too few submissions to fill the cores, so their files are compiled side by side.
        for submission in "$@"; do
            printf '%s\0' "$submission"/*.cpp | xargs -0 -n1 -P"$JOBS" sh -c \
                'g++ -std=gnu++17 -O0 -I"$INCLUDE" -c "$0" -o "built/${0##*/}.o"'
            g++ built/*.o -o "built/${submission##*/}"
            rm built/*.o
        done
    fi
fi

for program in "${programs[@]}"; do
    for input in cases/all/*.in; do
        printf '%s\0%s\0' "$program" "${input%.in}"
    done
done | xargs -0 -n100 -P"$JOBS" sh -c '
    while [ $# -gt 0 ]; do
        timeout 2 "$1" < "$2.in" | cmp -s - "$2.out" && echo "${1##*/} ${2#cases/}"
        shift 2
    done' sh
