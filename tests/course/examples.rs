//! The example classes get the scores that their names predict and that `examples/README.md` lists.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use mazegrade::results::{Results, Status, Submission, Verdict, points};

use crate::class::{assert_score, grade, submission};
use crate::common::{Course, shipped};

static DFS: LazyLock<Results> = LazyLock::new(|| grade(&Course::empty(), "dfs", &[]));
static BFS: LazyLock<Results> = LazyLock::new(|| grade(&Course::empty(), "bfs", &[]));

fn has_finding(graded: &Submission, kind: &str) -> bool {
    graded.findings.iter().any(|finding| finding.kind == kind)
}

/// The scores in the README's table of one class, by submission id.
fn listed_scores(assignment: &str) -> BTreeMap<String, String> {
    let readme = fs::read_to_string(shipped("examples/README.md")).unwrap();
    let heading = format!("`class/{assignment}`");
    let section = readme.split("\n## ").find(|section| section.starts_with(&heading)).unwrap();
    let rows = section.lines().filter_map(|line| line.strip_prefix("| `"));
    rows.map(|row| {
        let id = row.split(['.', '/']).next().unwrap();
        (id.into(), row.split('|').nth(1).unwrap().trim().into())
    })
    .collect()
}

#[test]
fn the_readme_lists_every_example_with_its_score() {
    for results in [&*DFS, &*BFS] {
        let scores =
            results.submissions.iter().map(|graded| (graded.id.clone(), points(graded.score.unwrap())));
        assert_eq!(scores.collect::<BTreeMap<_, _>>(), listed_scores(&results.assignment));
    }
}

#[test]
fn correct_examples_score_100_with_nothing_to_review() {
    for results in [&*DFS, &*BFS] {
        let correct: Vec<_> =
            results.submissions.iter().filter(|one| one.id.starts_with("correct-")).collect();
        assert_eq!(correct.len(), 3);
        for graded in correct {
            assert_score(results, &graded.id, 100.0);
            assert!(!graded.needs_review() && !has_finding(graded, "leak"), "{:?}", graded.findings);
        }
    }
}

#[test]
fn each_wrong_example_fails_only_in_the_way_that_its_name_says() {
    for (results, id, verdict) in [
        (&*DFS, "wrong-neighbor-order", Verdict::WrongAnswer),
        (&*DFS, "reversed-path", Verdict::WrongAnswer),
        (&*DFS, "other-wording", Verdict::WrongFormat),
        (&*BFS, "not-shortest", Verdict::WrongAnswer),
        (&*BFS, "row-wrap", Verdict::WrongAnswer),
        (&*BFS, "header-left-out", Verdict::WrongFormat),
        (&*BFS, "crash-on-no-path", Verdict::Crash),
    ] {
        let mut verdicts: Vec<_> = submission(results, id).failures().map(|case| case.verdict).collect();
        verdicts.dedup();
        assert_eq!(verdicts, [verdict], "{id}");
    }
    assert_eq!(submission(&DFS, "does-not-compile").status, Status::BuildFailed);
}

#[test]
fn examples_with_right_answers_and_wrong_means_pass_every_case_and_are_told_why() {
    for (results, id, kind) in [
        (&*DFS, "recursive-search", "recursion"),
        (&*BFS, "uses-std-queue", "forbidden"),
        (&*BFS, "overflows-and-leaks", "memory-error"),
        (&*BFS, "overflows-and-leaks", "leak"),
    ] {
        let graded = submission(results, id);
        assert_eq!(graded.raw_score, Some(100.0), "{id}");
        assert!(has_finding(graded, kind), "{id} lacks {kind}: {:?}", graded.findings);
    }
}
