#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

root=${AUTOGRADER_ROOT:-/autograder}
read -ra packages <<<"@PACKAGES@"

if ((${#packages[@]})); then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install --yes --no-install-recommends "${packages[@]}"
fi

# Student code runs as another user, who must not reach the answers or the results.
mkdir -p "$root/results"
chmod 700 "$root" "$root/source" "$root/results"
chmod +x "$root/source/mazegrade"

# A course that does not load should fail the image, not each student. The trial holds no code,
# so it needs no sandbox, and it ends with status 1: nothing to build.
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
echo "An empty submission." >"$trial/README"
status=0
"$root/source/mazegrade" check "$trial" --config "$root/source/course/grade.toml" \
    --staff --no-sandbox --no-cache >/dev/null || status=$?
if ((status > 1)); then
    echo "setup.sh: mazegrade cannot grade this course here (exit status $status)" >&2
    exit 1
fi
echo "The autograder is ready."
