//! Each platform's download, graded and taken to its upload.

use crate::common::{Course, finding_kinds, submission};
use crate::fixtures::*;

const LATE: &str =
    "[assignments.echo.late]\ndue = '2026-03-05 21:00'\ntime-zone = 'America/Chicago'\npenalty = '25%'\n";

fn graded(files: &[(&str, &[u8])], code: i32, layout: &str) -> Course {
    let course = Course::echo(LATE);
    let download = zip(files);
    course.write("download.zip", &download);
    assert_holds(&grade(&course, "download.zip", code).0, layout);
    assert_eq!(std::fs::read(course.path("download.zip")).unwrap(), download);
    course
}

fn export(course: &Course, gradebook: impl AsRef<[u8]>, column: &str, code: i32) -> (String, String) {
    run(course.write("book.csv", gradebook), &["export", "gradebook", "book.csv", "--column", column], code)
}

#[test]
fn canvas() {
    let course = graded(
        &[
            ("exampleada_4711_90001_maze.py", WRONG),
            ("exampleada_4711_90005_maze-1.py", RIGHT),
            ("exampleada_4712_90002_work.zip", &zip(&[("work/maze.py", HALF)])),
            ("sämplebo_LATE_4713_90003_my maze.py", RIGHT),
            ("damagedcy_4714_90004_work.zip", b"PK\x03\x04"),
            ("linkdi_4715_link.html", b"<a href>"),
            ("droppeded_4799_90009_maze.py", RIGHT),
        ],
        3,
        "Canvas download",
    );
    let book = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (3301),Lab 20 (3302),Final Score\n\
        ,,,,,Manual Posting,,\n    Points Possible,,,,,20.00,5.00,(read only)\n\
        \"Example, Ada\",4711,S1,ada1,A,,4.00,80\n\"Example, Ada\",4712,S2,ada2,A,3.00,,\n\
        \"Sämple, Bo\",4713,S3,bo,A,,,\n\"Damaged, Cy\",4714,S4,cy,A,12.00,,\n\"Link, Di\",4715,S5,di,A,,,\n\
        \"Absent, Fay\",4716,S6,fay,A,,,\n\"Student, Test\",4800,,test,A,,,\n";
    let (upload, report) = export(&course, book, "Lab 2", 3);
    assert_eq!(
        upload,
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (3301),Lab 20 (3302),Final Score\n\
        ,,,,,Manual Posting,,\n    Points Possible,,,,,20.00,5.00,(read only)\n\
        \"Example, Ada\",4711,S1,ada1,A,20.00,4.00,80\n\"Example, Ada\",4712,S2,ada2,A,10.00,,\n\
        \"Sämple, Bo\",4713,S3,bo,A,15.00,,\n\"Damaged, Cy\",4714,S4,cy,A,12.00,,\n"
    );
    assert_holds(&report, "for 3 of 6 students, scaled from 2 to 20 points");
    assert_holds(&report, "Submissions with no row (1):\n  droppeded_4799 (score 2)\n");
    assert_holds(&report, "Students with no submission (1):\n  Absent, Fay (4716)\n");
    assert_holds(&report, "Link, Di (4715): no file was handed in");
    assert_holds(&report, "Example, Ada (4712): 3 → 10");
}

#[test]
fn moodle() {
    let course = graded(
        &[
            ("Ada Example_5501_assignsubmission_file/src/maze.py", RIGHT),
            ("Ada Example_5501_assignsubmission_onlinetext/onlinetext.html", b"<p>"),
            ("Bo Sample_5502_assignsubmission_file_/maze.py", HALF),
            ("Cy Flat_5503_assignsubmission_file_my_maze.py", WRONG),
            ("Team Red_5506_assignsubmission_file/maze.py", RIGHT),
        ],
        0,
        "Moodle download",
    );
    let sheet = |grades: [&str; 6]| {
        let people = [
            "Ada Example,",
            "Bo Sample,",
            "Cy Flat,",
            "Di One,Team Red",
            "Ed Two,Team Red",
            "Fay Red,Team Blue",
        ];
        let rows = (5501..)
            .zip(people)
            .zip(grades)
            .map(|((id, who), grade)| format!("Participant {id},{who},{grade},10.00,-,- tidy\n"));
        rows.fold(
            "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
                .to_owned(),
            |all, row| all + &row,
        )
    };
    let (upload, report) = export(&course, sheet([""; 6]), "Grade", 0);
    assert_eq!(upload, sheet(["10.00", "5.00", "0.00", "10.00", "10.00", ""]));
    assert_holds(&report, "no submission (1):\n  Fay Red (5506)");
}

#[test]
fn blackboard() {
    let receipt = "Name: Ada Example (a_example)\r\nAssignment: Lab_2\r\n\r\nComments:\r\nName: Bo Sample (bo)\r\n\r\nFiles:\r\n\
        \tOriginal filename: maze (2).py\r\n\tFilename: Lab_2_a_example_attempt_2026-03-05-20-59-00_maze28229.py\r\n";
    let course = graded(
        &[
            ("Lab_2_a_example_attempt_2026-03-04-10-00-00_maze.py", WRONG),
            ("Lab_2_a_example_attempt_2026-03-05-20-59-00.txt", receipt.as_bytes()),
            ("Lab_2_a_example_attempt_2026-03-05-20-59-00_maze28229.py", RIGHT),
            ("Lab_2_a_example_attempt_2026-03-09-08-00-00.txt", b"Name: Ada Example (a_example)\n"),
            ("Lab_2_bo_attempt_2026-03-06-21-07-44_maze.py", RIGHT),
        ],
        0,
        "Blackboard download",
    );
    let results = course.results("echo");
    let ada = submission(&results, "a_example");
    assert_eq!((&ada["name"], &ada["build"]["files"][0]), (&"Ada Example".into(), &"maze (2).py".into()));
    assert!(finding_kinds(ada).contains(&"attempt"));

    let book = |ada: &str, bo: &str| {
        format!(
            "\"Last Name\",\"First Name\",\"Username\",\"Lab 2 [Total Pts: 20 Score] |40012\"\n\
            \"Example\",\"Ada\",\"a_example\",\"{ada}\"\n\"Sample\",\"Bo\",\"bo\",\"{bo}\"\n\"Absent\",\"Cy\",\"cy\",\"7\"\n"
        )
    };
    let tabs = format!("\u{feff}{}", book("Needs Grading", "").replace(',', "\t"));
    let utf16: Vec<u8> = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(export(&course, utf16, "40012", 0).0, book("20.00", "10.00"));
}

#[test]
fn brightspace() {
    let course = graded(
        &[
            ("31001-88002 - Ada Example - Mar 5, 2026 1107 AM/maze.py", WRONG),
            ("31001-88002 - Ada Example - Mar 5, 2026 859 PM/maze.py", RIGHT),
            ("31002-88002 - bo7 Bo Sample - Mar 5, 2026 907 PM - my - maze.py", RIGHT),
            ("31003-88002 - Cy Twin - Mar 1, 2026 100 PM/maze.py", HALF),
            ("index.html", b"<html>"),
        ],
        0,
        "Brightspace download",
    );
    let book = "OrgDefinedId,Username,Last Name,First Name,Email,Lab 2 Points Grade <Numeric MaxPoints:8 Weight:10>,End-of-Line Indicator\n\
        #001,#ada,Example,Ada,a@example.edu,,#\n#002,#bo7,Sample,Bo,b@example.edu,,#\n\
        #003,#cy1,Twin,Cy,c@example.edu,,#\n#004,#cy2,Twin,Cy,d@example.edu,3,#\n";
    let (upload, report) = export(&course, book, "lab 2", 0);
    assert_eq!(
        upload,
        "OrgDefinedId,Username,Lab 2 Points Grade <Numeric MaxPoints:8 Weight:10>,End-of-Line Indicator\n\
        #001,#ada,8.00,#\n#002,#bo7,6.00,#\n#003,#cy1,,#\n#004,#cy2,3,#\n"
    );
    assert_holds(&report, "Cy-Twin_31003 (score 1) fits Cy Twin (cy1) and Cy Twin (cy2)");
}

#[test]
fn gradescope() {
    let metadata = "---\nsubmission_700001:\n  :submitters:\n  - :name: Bo Sample\n    :email: bo@example.edu\n  \
        - :name: Ada Example\n    :sid: '00123'\n    :email: ada@example.edu\n  \
        :created_at: 2026-03-06 02:59:44.120000000 Z\n  section_name: A\n...\n\
        submission_700002:\n  :submitters:\n  - :name: Cy Late\n    :sid: 125\n    :email: cy@example.edu\n  \
        :created_at: 2026-03-05 19:00:01.000000000 -08:00\n---\n\
        submission_700003:\n  :submitters:\n  - :name: Di Lost\n    :sid: '126'\n";
    let course = graded(
        &[
            ("assignment_9_export/submission_metadata.yml", metadata.as_bytes()),
            ("assignment_9_export/submission_700001/maze.py", RIGHT),
            ("assignment_9_export/submission_700002/maze.py", RIGHT),
        ],
        3,
        "Gradescope download",
    );
    assert_eq!(submission(&course.results("echo"), "ada")["name"], "Bo Sample and Ada Example");
    let book = |grades: [&str; 3]| {
        let [ada, bo, cy] = grades;
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (1)\n    Points Possible,,,,,4\n\
            \"Example, A.\",1,123,ada,A,{ada}\n\"Sample, Bo\",2,124,bo,A,{bo}\n\"Late, Cy\",3,125,cy,A,{cy}\n\"Lost, Di\",4,126,di,A,1\n"
        )
    };
    assert_eq!(export(&course, book([""; 3]), "Lab 2", 3).0, book(["4.00", "4.00", "3.00"]));
}
