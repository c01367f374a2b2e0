//! Results to render: `basics` and `no-path` are visible groups, and `secret` is hidden.

use mazegrade::judge::diff::diff;
use mazegrade::results::*;

/// It appears in everything that a student must not see.
pub const SECRET: &str = "CLASSIFIED";

/// Text that tries to be markup, a workflow command, Markdown or a terminal sequence.
pub const HOSTILE: &str = "</noscript></title></pre></script><img src=x onerror=\"document.title='run'\">'&amp; ]]> \
    <!-- ``` [link](x) | %0A ##[error]x\n::error::injected\r\u{1b}[2J\u{0}\u{202e}\u{ffff}";

const GROUPS: [(&str, f64); 3] = [("basics", 50.0), ("no-path", 20.0), ("secret", 30.0)];

pub fn class(submissions: impl IntoIterator<Item = Submission>) -> Results {
    let group = |(name, points): (&str, f64)| Group {
        name: name.into(),
        points,
        hidden: name == "secret",
        requires: None,
    };
    Results {
        schema: SCHEMA,
        assignment: "bfs".into(),
        max_score: 100.0,
        unchecked_points: 0.0,
        provenance: Provenance {
            version: "1.0.0".into(),
            protection: "landlock".into(),
            ..Default::default()
        },
        groups: GROUPS.map(group).into(),
        submissions: submissions.into_iter().collect(),
    }
}

pub fn view(submission: Submission) -> StudentView {
    StudentView::of(&class([]), &submission)
}

/// What `check` gives without `--staff`.
pub fn unchecked_view() -> StudentView {
    let mut submission = Submission { score: Some(70.0), raw_score: Some(70.0), ..correct("ada") };
    submission.groups.pop();
    StudentView::of(&Results { max_score: 70.0, unchecked_points: 30.0, ..class([]) }, &submission)
}

/// A submission with `size` cases a group. `outcome` maps a group and a case number to a failure.
pub fn graded(
    id: &str,
    size: usize,
    outcome: impl Fn(&str, usize) -> Option<(Verdict, String)>,
) -> Submission {
    let mut submission = Submission {
        id: id.into(),
        name: format!("Example, {id}"),
        status: Status::Graded,
        build: Some(build()),
        ..Default::default()
    };
    for (group, points) in GROUPS {
        let mut failed = 0;
        for number in 0..size {
            let mark = if group == "secret" { SECRET } else { "maze" };
            let (verdict, reason) = outcome(group, number).unzip();
            let verdict = verdict.unwrap_or(Verdict::Pass);
            failed += usize::from(verdict != Verdict::Pass);
            let detail = (verdict.is_failure() && failed <= 3).then(|| Box::new(detail(verdict, mark)));
            submission.cases.push(Case {
                id: format!("{group}/{mark}-{number}").into(),
                verdict,
                reason,
                detail,
            });
        }
        let score = points * (size - failed) as f64 / size as f64;
        submission.groups.push(GroupScore { name: group.into(), score });
    }
    submission.raw_score = Some(round_points(submission.groups.iter().map(|group| group.score).sum()));
    submission.score = submission.raw_score;
    submission
}

pub fn correct(id: &str) -> Submission {
    graded(id, 4, |_, _| None)
}

pub fn failing_all(id: &str, verdict: Verdict, reason: &str) -> Submission {
    graded(id, 4, |_, _| Some((verdict, reason.into())))
}

pub fn failing_hidden(id: &str) -> Submission {
    let mut submission = graded(id, 4, |group, number| {
        (group == "secret" && number < 2).then(|| (Verdict::Crash, SECRET.into()))
    });
    submission.findings.push(Finding::new(Category::Diagnosis, "size", SECRET).for_staff_only());
    submission
}

/// It has some of everything: two mistakes, a hidden failure, findings, a counterexample, a deduction.
pub fn faulty(id: &str) -> Submission {
    let mut submission = graded(id, 4, |group, number| match (group, number) {
        ("basics", 1 | 2) => {
            Some((Verdict::WrongAnswer, format!("the path has {} steps, not 5", number + 6)))
        }
        ("no-path", 0) => Some((Verdict::Crash, "it was stopped by SIGSEGV".into())),
        ("secret", 3) => Some((Verdict::WrongAnswer, format!("the path has 9 steps, not {SECRET}"))),
        _ => None,
    });
    let place = Location { file: "maze.cpp".into(), line: 12 };
    submission.findings = vec![
        Finding::new(
            Category::Diagnosis,
            "row-wrap",
            "Your path wraps round the end of a row. Check the column.",
        ),
        Finding::new(Category::Rule, "forbidden", "std::queue is not allowed").at(place).for_review(),
        Finding::note("chosen-main", "maze.cpp was graded, not backup/maze.cpp"),
        Finding::note("checker", SECRET).for_staff_only(),
    ];
    submission.counterexample = Some(Counterexample {
        input: "2 2\n#S\nF#\n".into(),
        verdict: Verdict::WrongAnswer,
        reason: "there is no path".into(),
        diff: None,
        picture: Some(picture(&["#S", "F#"], &["#S", "Fx"], (1, 1))),
        command: "mazegrade check --input small.in".into(),
    });
    submission.deductions.push(Deduction { reason: "late by 1 day".into(), points: 5.0 });
    submission.score = submission.score.map(|score| score - 5.0);
    submission
}

pub fn build_failed(id: &str, message: &str) -> Submission {
    let error =
        BuildError { message: message.into(), location: Some(Location { file: "maze.cpp".into(), line: 3 }) };
    let log = format!("maze.cpp:3:5: error: {message}\n    3 |     quue.push(start);");
    Submission {
        status: Status::BuildFailed,
        raw_score: Some(0.0),
        score: Some(0.0),
        build: Some(Build { log, error: Some(error), ..build() }),
        ..unjudged(id)
    }
}

pub fn withheld(id: &str) -> Submission {
    Submission { withheld_reason: Some("g++ is not installed".into()), ..unjudged(id) }
}

/// One of each status, with [`HOSTILE`] in every text that a student or a course can choose.
pub fn hostile() -> Results {
    let mut results = class([faulty("a"), build_failed("b", "x"), withheld("c")]);
    results.submissions[0].handin.members = vec![Student::default(); 2];
    let mut json = serde_json::to_value(results).unwrap();
    poison(&mut json);
    serde_json::from_value(json).unwrap()
}

pub fn views(results: &Results) -> impl Iterator<Item = StudentView> {
    results.submissions.iter().map(|submission| StudentView::of(results, submission))
}

/// Every third student fails a third of 201 cases, with pictures of 20 by 40 cells.
pub fn large_class(students: usize) -> Results {
    class((0..students).map(|student| {
        let mut submission = graded(&format!("s{student:04}"), 67, |_, number| {
            let verdict = [Verdict::WrongAnswer, Verdict::Crash][number % 2];
            (student % 3 == 0 && (number + student / 3) % 3 == 0).then(|| {
                (verdict, format!("the path has {} steps, but the shortest has {number}", student + 99))
            })
        });
        for detail in submission.cases.iter_mut().filter_map(|case| case.detail.as_mut()) {
            let row =
                |row: usize| "#..#*.##**.#...#*#..".repeat(3)[(row * 7 + student) % 20..][..40].to_owned();
            let rows: Vec<String> = (0..20).map(row).collect();
            detail.input = rows.join("\n");
            detail.diff = diff(detail.input.as_bytes(), detail.input.replace('*', ".").as_bytes());
            let actual = rows.iter().map(|row| row.replace('*', ".")).collect();
            detail.picture = Some(Picture { expected: rows, actual, ..Default::default() });
        }
        submission
    }))
}

fn poison(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(text) => text.push_str(HOSTILE),
        serde_json::Value::Array(items) => items.iter_mut().for_each(poison),
        serde_json::Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field.as_str()) {
                    ("status" | "verdict" | "category" | "side", _) => {}
                    ("id", Some(id)) if id.contains('/') => {
                        *field = id.replace('/', &format!("{}/{HOSTILE}", HOSTILE.replace('/', ""))).into();
                    }
                    // A group's name ends at the first slash of a case's id.
                    ("name", Some(name)) if GROUPS.iter().any(|group| group.0 == name) => {
                        *field = format!("{name}{}", HOSTILE.replace('/', "")).into();
                    }
                    _ => poison(field),
                }
            }
        }
        _ => {}
    }
}

fn unjudged(id: &str) -> Submission {
    Submission { id: id.into(), name: format!("Example, {id}"), ..Default::default() }
}

fn build() -> Build {
    Build {
        language: "c++".into(),
        files: vec!["maze.cpp".into(), "maze_io.cpp".into()],
        toolchain: "g++ 12.2.0".into(),
        flags: vec!["-std=gnu++17".into(), "-O0".into()],
        ..Default::default()
    }
}

fn detail(verdict: Verdict, mark: &str) -> Detail {
    let mut detail = Detail {
        input: "2 4\n.#.S\nF...\n".into(),
        picture: Some(picture(&[".#.S", "F***"], &[".#*S", "F*x*"], (1, 2))),
        staff_note: Some(format!("the checker says {SECRET}")),
        ..Default::default()
    };
    if verdict == Verdict::Crash {
        detail.picture = detail.picture.map(|drawn| Picture { actual: Vec::new(), fault: None, ..drawn });
        detail.stderr = format!("reading {mark}");
    } else {
        detail.diff = diff(b"2 4\n.#.S\nF***\n", b"2 4\n.#*S\nF***\n");
    }
    detail
}

fn picture(expected: &[&str], actual: &[&str], fault: (usize, usize)) -> Picture {
    let rows = |rows: &[&str]| rows.iter().map(|row| (*row).to_owned()).collect();
    Picture { expected: rows(expected), actual: rows(actual), fault: Some(fault), ..Default::default() }
}
