#!/usr/bin/env bash
# The floor: starts each executable on each case, with no limit, no sandbox and no judging.
# shellcheck disable=SC2016 # The inner script expands its own arguments.
set -euo pipefail

printf '%s\0' "$@" | xargs -0 -n1 -P"$JOBS" sh -c \
    'for input in cases/all/*.in; do "$0" < "$input" > /dev/null; done'
