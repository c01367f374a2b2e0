//! Extensions, adjustments and repairs.

use mazegrade::config::Assignment;
use mazegrade::policy::Policy;
use serde_json::json;

use crate::common::{Course, finding_kinds, submission};
use crate::fixtures::*;

const SETTINGS: &str = "adjustments = 'adjustments.csv'\nrepairs = 'repairs'\n\
    [assignments.echo.late]\ndue = '2026-03-05 21:00'\ntime-zone = 'America/Chicago'\npenalty = '25%'\n";

/// Ada and Bo are two days late. Cy is on time with a slip of the pen.
fn course(adjustments: &str) -> Course {
    let course = Course::echo(SETTINGS);
    course
        .write("class/Lab_ada_attempt_2026-03-07-12-00-00_maze.py", RIGHT)
        .write("class/Lab_bo_attempt_2026-03-07-12-00-00_maze.py", RIGHT)
        .write(
            "class/Lab_cy_attempt_2026-03-05-12-00-00_work.zip",
            zip(&[("src/Maze.py", b"print(input()\n")]),
        )
        .write("adjustments.csv", adjustments)
        .write("repairs/.gitkeep", "");
    course
}

fn scores(course: &Course) -> [f64; 3] {
    ["ada", "bo", "cy"].map(|id| submission(&course.results("echo"), id)["score"].as_f64().unwrap())
}

#[test]
fn a_regrade_applies_staff_decisions_and_says_whose_score_changed() {
    let course = course("");
    grade(&course, "class", 0);
    assert_eq!(scores(&course), [1.0, 1.0, 0.0]);

    course.write(
        "adjustments.csv",
        "id,extension,points,reason\nada,1 day,,illness\ncy,,-0.25,repaired by staff\n",
    );
    course.write("repairs/cy/maze.py", RIGHT);
    let (report, _) = grade(&course, "class", 0);
    assert_eq!(scores(&course), [1.5, 1.0, 1.75]);
    let changes: Vec<&str> = report.lines().filter(|line| line.contains('→')).collect();
    assert!(changes.len() == 2 && changes[0].contains("ada") && changes[1].contains("cy"), "{report}");

    let results = course.results("echo");
    let (ada, cy) = (submission(&results, "ada"), submission(&results, "cy"));
    assert_eq!(
        (ada["raw_score"].as_f64(), &ada["deductions"]),
        (Some(2.0), &json!([{"reason": "late", "points": 0.5}]))
    );
    assert_eq!(cy["deductions"], json!([{"reason": "repaired by staff", "points": 0.25}]));
    assert_eq!(cy["build"]["files"], json!(["src/Maze.py"]));
    assert!(finding_kinds(cy).contains(&"repair"));
    assert!(!grade(&course, "class", 0).0.contains('→'));
}

#[test]
fn a_table_saved_by_a_spreadsheet_means_the_same() {
    let course = course(
        "\u{feff}Lab 2;;;;\r\n\r\nReason;ID;Name;Points;Extension\r\nillness;ADA;Ada;;2026-03-07\r\n;;;;\r\n\
        \"a; b\";bo ;Bo;0,5;Waived\r\n#later;di;;1;\r\n",
    );
    grade(&course, "class", 0);
    assert_eq!(scores(&course), [2.0, 2.5, 0.0]);
}

#[test]
fn a_mistake_in_the_table_stops_the_run_and_names_its_line() {
    for (rows, message) in [
        ("\nadda,,1,bonus", "adjustments.csv:3: no submission has the id \"adda\"; did you mean \"ada\"?"),
        ("ada,3/8/2026,,illness", "adjustments.csv:2: \"3/8/2026\" could mean 2026-03-08 or 2026-08-03"),
        ("ada,2,,illness", "\"2\" is not an extension"),
        ("ada,2025-03-08,,illness", "ends before the due date"),
        ("ada,1 day,,a\nada,2 days,,b", "adjustments.csv:3: ada already has an extension"),
        ("ada,,10%,bonus", "\"10%\" is not a clear number"),
        ("ada,,-2,5,style", "5 cells under 4 headings"),
        ("ada,,1,", "has no `reason`"),
        ("ada,,1,\"bonus\nbo,,1,bonus", "adjustments.csv: line 2 opens a quote that is never closed"),
    ] {
        let course = course(&format!("id,extension,points,reason\n{rows}\n"));
        assert_holds(&grade(&course, "class", 2).1, message);
        assert!(!course.path("results/echo/results.json").exists());
    }
    assert_holds(
        &grade(&course("id,extention,points,reason\n"), "class", 2).1,
        "did you mean \"extension\"?",
    );
}

#[test]
fn a_repair_for_nobody_stops_the_run() {
    let course = course("");
    assert_holds(&grade(course.write("repairs/cyy/maze.py", RIGHT), "class", 2).1, "did you mean \"cy\"?");
}

#[test]
fn a_repair_that_fits_two_files_withholds_the_grade() {
    let course = Course::echo("repairs = 'repairs'");
    course.write("class/ada/new/maze.py", WRONG).write("class/ada/old/maze.py", WRONG);
    grade(course.write("repairs/ada/maze.py", RIGHT), "class", 3);
    assert_holds(&course.read("results/echo/results.json"), "fits new/maze.py and old/maze.py");
}

#[test]
fn file_times_never_make_work_late() {
    let course = course("");
    grade(course.write("plain/ada.py", RIGHT), "plain", 0);
    assert_eq!(submission(&course.results("echo"), "ada")["score"], 2.0);
}

#[test]
fn a_repair_stands_in_for_an_archive_that_does_not_open() {
    let course = Course::empty();
    course.write("class/ada.rar", b"Rar!").write("class/bo.rar", b"Rar!").write("repairs/ada/maze.py", RIGHT);
    let mut settings: Assignment = toml::from_str("judge = 'lines'\ncases = 'cases'").unwrap();
    settings.repairs = Some(course.path("repairs"));
    let entries = class(&course, "class").entries;
    let policy = Policy::load(&settings, &entries).unwrap();
    let rescued = policy.contents(&entries[0]).unwrap();
    assert_eq!(paths(&rescued), ["maze.py"]);
    assert_holds(&rescued.findings[0].message, "RAR archives are not supported");
    assert!(policy.contents(&entries[1]).is_err());
}
