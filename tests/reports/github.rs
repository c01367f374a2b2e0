use mazegrade::report::ci::github;
use mazegrade::results::{Category, Finding};

use crate::fixtures::*;

const TOKEN: &str = "3f9a1c";

/// The lines that the runner would obey, by its own rules.
fn commands(log: &str) -> Vec<&str> {
    let (stop, resume) = (format!("::stop-commands::{TOKEN}"), format!("::{TOKEN}::"));
    let mut stopped = false;
    let obeyed = |line: &&str| {
        let was_stopped = stopped;
        stopped = if stopped { *line != resume } else { *line == stop };
        !was_stopped && !stopped && (line.trim_start().starts_with("::") || line.contains("##["))
    };
    let commands = log.split(['\n', '\r']).filter(obeyed).collect();
    assert!(!stopped, "later steps need commands back");
    commands
}

#[test]
fn a_faulty_submission_reads_well() {
    let report = github(&view(faulty("ada")), TOKEN, "labs/bfs");
    insta::assert_snapshot!("log", report.log);
    insta::assert_snapshot!("summary", report.summary);
}

#[test]
fn a_build_error_is_pinned_to_its_line_in_the_repository() {
    for (prefix, file) in
        [("", "maze.cpp"), (".", "maze.cpp"), ("./a,b/", "a%2Cb/maze.cpp"), ("a\\b", "a/b/maze.cpp")]
    {
        let log = github(&view(build_failed("ada", "no quue")), TOKEN, prefix).log;
        assert!(commands(&log)[0].starts_with(&format!("::error file={file},line=3,")), "{log}");
    }
}

#[test]
fn a_withheld_grade_and_a_hidden_loss_are_errors() {
    for (submission, words) in [(withheld("ada"), "not a zero"), (failing_hidden("ada"), "15 of 30 points")] {
        let report = github(&view(submission), TOKEN, "");
        let first = commands(&report.log)[0];
        assert!(first.starts_with("::error ") && first.contains(words) && report.summary.contains(words));
        assert!(!report.log.contains(SECRET) && !report.summary.contains(SECRET));
    }
}

#[test]
fn full_marks_on_the_visible_cases_do_not_claim_the_hidden_ones() {
    let log = github(&unchecked_view(), TOKEN, "").log;
    let score = "::notice title=Score::bfs: 70 of 70 points (30 more in hidden groups were not checked)";
    assert_eq!(commands(&log), [score]);
}

#[test]
fn student_text_cannot_issue_a_command() {
    for view in views(&hostile()) {
        let log = github(&view, TOKEN, HOSTILE).log;
        assert!(log.contains("\n::error::injected"));
        for command in commands(&log) {
            let (head, _) = command[2..].split_once("::").unwrap();
            assert!(head.contains("title=") && head.matches(',').count() <= 2, "{command}");
            assert!(!command.contains("##[") && !command.contains(char::is_control), "{command}");
        }
    }
}

#[test]
fn student_text_is_not_markdown() {
    for view in views(&hostile()) {
        let summary = github(&view, TOKEN, "").summary;
        let mut fenced = false;
        for line in summary.lines() {
            fenced ^= line.starts_with("````");
            assert!(fenced || !line.replace("\\<", "").contains('<') && !line.contains("[link]("), "{line}");
        }
        assert!(!fenced && summary.contains("<img"));
    }
}

#[test]
fn a_flood_of_findings_stays_within_the_platforms_limits() {
    let mut submission = faulty("ada");
    submission.findings = vec![Finding::new(Category::Rule, "forbidden", "😀".repeat(5000)); 100];
    let report = github(&view(submission), TOKEN, "");
    let warnings: Vec<_> =
        commands(&report.log).into_iter().filter(|line| line.starts_with("::warning")).collect();
    assert_eq!(warnings.len(), 10);
    assert!(warnings.iter().all(|line| line.encode_utf16().count() <= 4096));
    assert!(report.summary.len() < 1 << 20 && report.summary.ends_with("The rest is in the step's log.\n"));
}
