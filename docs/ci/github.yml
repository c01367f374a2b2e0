# Save as .github/workflows/check.yml in the students' starter repository.
name: Check

on: [push, workflow_dispatch]

permissions:
  contents: read

env:
  MAZEGRADE_URL: https://example.edu/mazegrade.git
  MAZEGRADE_REV: 0123abc # a commit of mazegrade; the cached binary is kept until this changes
  COURSE_URL: https://github.com/example-course/tests.git
  ASSIGNMENT: bfs
  MIN_SCORE: "40"

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      # The tool and the course go outside the student's checkout, and come before it.
      - name: Restore mazegrade
        id: restore
        uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/tools
          key: mazegrade-${{ env.MAZEGRADE_REV }}

      - name: Install mazegrade
        if: steps.restore.outputs.cache-hit != 'true'
        run: >-
          cargo install --locked --git "$MAZEGRADE_URL" --rev "$MAZEGRADE_REV"
          --bin mazegrade --root "$RUNNER_TEMP/tools"

      # A step of its own, because a job that fails saves no cache at its end.
      - name: Save mazegrade
        if: steps.restore.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ${{ runner.temp }}/tools
          key: mazegrade-${{ env.MAZEGRADE_REV }}

      - name: Fetch the course
        run: git clone --depth 1 "$COURSE_URL" "$RUNNER_TEMP/course"

      - name: Fetch the submission
        uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Check
        run: >-
          "$RUNNER_TEMP/tools/bin/mazegrade" check . -c "$RUNNER_TEMP/course/grade.toml"
          -a "$ASSIGNMENT" --min-score "$MIN_SCORE" --format github
