#!/usr/bin/env bash
# online-judge-tools on each executable. It fails unless every case passes.
set -euo pipefail

printf '%s\0' "$@" | xargs -0 -n1 -P"$JOBS" oj test --directory cases/all --tle 2 --command > /dev/null 2>&1
