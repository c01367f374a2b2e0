# Save as .gitlab-ci.yml in the students' starter project.
check:
  image: rust:1.95
  timeout: 20 minutes
  variables:
    MAZEGRADE_URL: https://example.edu/mazegrade.git
    MAZEGRADE_REV: 0123abc # a commit of mazegrade
    COURSE_URL: https://gitlab.example.edu/example-course/tests.git
    ASSIGNMENT: bfs
    MIN_SCORE: "40"
  script:
    # Both are fetched outside the student's checkout, where nothing that was committed can stand in for them.
    - scratch=$(mktemp -d)
    - (cd "$scratch" && cargo install --locked --git "$MAZEGRADE_URL" --rev "$MAZEGRADE_REV" --bin mazegrade)
    - git clone --depth 1 "$COURSE_URL" "$scratch/course"
    - >-
      mazegrade check . -c "$scratch/course/grade.toml" -a "$ASSIGNMENT"
      --min-score "$MIN_SCORE" --format junit > "$scratch/junit.xml" || status=$?
    - rm -rf junit.xml && cp "$scratch/junit.xml" junit.xml
    - exit "${status:-0}"
  artifacts:
    when: always
    reports:
      junit: junit.xml
