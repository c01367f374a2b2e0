//! Matching, scaling and writing, without grading anything.

use mazegrade::gradebook::{self, Extent, Request};
use mazegrade::results::{Finding, Handin, Platform, Results, Student, Submission};

use crate::fixtures::assert_holds;

const CANVAS: &str = "Student,ID,SIS Login ID,Section,Lab 1 (7),Lab 2 (8)\n    Points Possible,,,,5,20\n\
    \"Example, Ada\",4711,ada,A,4,\n\"de la Sample, Bo\",4712,bo,A,3,9\n";

fn handed_in(platform: Option<Platform>, name: &str, number: &str, score: f64) -> Submission {
    let student = Student { platform_id: platform.map(|_| number.into()), ..Student::named(name) };
    let handin = Handin { platform, members: vec![student], ..Handin::default() };
    Submission {
        id: format!("{name}{number}"),
        name: name.into(),
        score: Some(score),
        handin,
        ..Submission::default()
    }
}

fn ada() -> Vec<Submission> {
    vec![handed_in(Some(Platform::Canvas), "exampleada", "4711", 87.5)]
}

fn ask(
    book: impl AsRef<[u8]>,
    request: Request,
    submissions: Vec<Submission>,
) -> Result<(String, String), String> {
    let results = Results { max_score: 100.0, submissions, ..Results::default() };
    let filled = gradebook::fill(book.as_ref(), &request, &results).map_err(|error| format!("{error:#}"))?;
    Ok((String::from_utf8(filled.file).unwrap(), filled.report.to_string()))
}

fn fill(
    book: impl AsRef<[u8]>,
    column: &str,
    submissions: Vec<Submission>,
) -> Result<(String, String), String> {
    ask(book, Request { column, out_of: None, extent: Extent::Whole }, submissions)
}

#[test]
fn a_gradebook_saved_again_by_a_spreadsheet_gives_the_same_upload() {
    let clean = fill(CANVAS, "Lab 2", ada()).unwrap();
    assert_eq!(clean.0, CANVAS.replace("A,4,", "A,4,17.50"));
    let separated = |separator| CANVAS.replace(',', separator).replace(&format!("{separator} "), ", ");
    for saved in [
        format!("\u{feff}{}", CANVAS.replace('\n', "\r\n")),
        CANVAS.replace('\n', "\r"),
        format!("sep=;\n{}", separated(";")),
        separated("\t").replace('"', ""),
        format!("Spring term,,\n,,\n{}\n\n", CANVAS.replace('\n', ",,\n,,,\n")),
        CANVAS.replace("4,\n", "4\n"),
        CANVAS.replace("    Points Possible", "Points\u{a0}Possible "),
        CANVAS.replace(",ID,", ", ID ,").replace(",4711,", ", 4711,"),
        "Lab 1 (7),Lab 2 (8),Section,SIS Login ID,ID,Student\n5,20,,,,    Points Possible\n\
            4,,A,ada,4711,\"Example, Ada\"\n3,9,A,bo,4712,\"de la Sample, Bo\"\n"
            .into(),
        CANVAS.lines().map(|line| format!(",{line}\n")).collect(),
    ] {
        assert_eq!(fill(&saved, "Lab 2", ada()).unwrap(), clean, "{saved}");
    }
}

#[test]
fn a_column_is_never_guessed() {
    assert_holds(&fill(CANVAS, "Lab", ada()).unwrap_err(), "fits several columns");
    assert_holds(
        &fill(CANVAS.replace("Lab 2", "Lab 20"), "Lab 2", ada()).unwrap_err(),
        "Lab 1 (7)\n  Lab 20 (8)",
    );
    assert_holds(&fill(CANVAS, "ID", ada()).unwrap_err(), "not a column that takes points");
    assert_holds(
        &fill(CANVAS.replace("Lab 2 (8)", "Final Score"), "Final Score", ada()).unwrap_err(),
        "not a column",
    );
    let (upload, _) = fill(CANVAS.replace("Lab 1", "Lab 2 redo"), "lab 2", ada()).unwrap();
    assert_holds(&upload, "A,4,17.50");
}

#[test]
fn a_column_without_a_maximum_takes_unscaled_scores_and_the_report_says_so() {
    let book = "Username,Lab 2 Points Grade,End-of-Line Indicator\nada,,#\n";
    let class = || vec![handed_in(None, "Ada", "", 50.0)];
    let (upload, report) = fill(book, "Lab 2", class()).unwrap();
    assert_eq!(upload, book.replace(",,", ",50.00,"));
    assert_holds(&report, "the scores are out of 100. If the column is not, add --out-of");
    assert_holds(&fill(CANVAS.replace("5,20", "5,0"), "Lab 2", ada()).unwrap_err(), "--out-of");
    let request = Request { column: "Lab 2", out_of: Some(3.0), extent: Extent::Whole };
    assert_eq!(ask(book, request, class()).unwrap().0, book.replace(",,", ",1.50,"));
}

#[test]
fn a_minimal_upload_holds_only_the_new_grades() {
    let (upload, _) =
        ask(CANVAS, Request { column: "8", out_of: None, extent: Extent::Minimal }, ada()).unwrap();
    assert_eq!(
        upload,
        "Student,ID,SIS Login ID,Section,Lab 2 (8)\n    Points Possible,,,,20\n\"Example, Ada\",4711,ada,A,17.50\n"
    );
}

#[test]
fn a_folder_name_may_be_an_id_or_a_name_in_either_order() {
    for label in ["4712", "BO", "Bo de la Sample", "de_la_sample_bo"] {
        assert_holds(
            &fill(CANVAS, "Lab 2", vec![handed_in(None, label, "", 50.0)]).unwrap().0,
            "bo,A,3,10.00",
        );
    }
}

#[test]
fn a_row_that_two_submissions_fit_gets_neither_score() {
    let twins =
        ["1", "2"].map(|number| handed_in(Some(Platform::Brightspace), "Bo de la Sample", number, 100.0));
    let (upload, report) = fill(CANVAS, "Lab 2", twins.into()).unwrap();
    assert_holds(&upload, "bo,A,3,9\n");
    assert_holds(&report, "(4712) fits Bo de la Sample1 (score 100) and Bo de la Sample2 (score 100)");
}

#[test]
fn an_id_that_is_in_no_row_is_not_replaced_by_a_namesake() {
    let stranger = vec![handed_in(Some(Platform::Canvas), "exampleada", "9999", 100.0)];
    assert_holds(&fill(CANVAS, "Lab 2", stranger).unwrap_err(), "no submission matches a row");
}

#[test]
fn an_excused_student_stays_excused() {
    let book = CANVAS.replace("A,4,", "A,4,EX");
    let (upload, report) = fill(&book, "Lab 2", ada()).unwrap();
    assert_eq!(upload, book);
    assert_holds(&report, "Example, Ada (4711), who scored 17.5");
}

#[test]
fn student_text_cannot_become_a_formula() {
    let (upload, _) =
        fill(CANVAS.replace("Example, Ada", "=1+1, Ada").replace("A,3,9", "@A,-3,9"), "Lab 2", ada())
            .unwrap();
    assert_holds(&upload, "\"'=1+1, Ada\",4711");
    assert_holds(&upload, "'@A,-3,9");
}

#[test]
fn a_legacy_encoding_is_refused_only_where_the_upload_would_store_it() {
    let saved = |from: &str, to: &[u8]| bstr::ByteSlice::replace(CANVAS.as_bytes(), from, to);
    assert_holds(&fill(saved("Example", b"Exampl\xe9"), "Lab 2", ada()).unwrap().0, "A,4,17.50");
    assert_holds(&fill(saved("A,3", b"A,tr\xe8s bien"), "Lab 2", ada()).unwrap_err(), "line 4 is not UTF-8");
}

#[test]
fn a_translated_moodle_worksheet_is_filled_and_capped() {
    let book = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n\
        Teilnehmer/in5501;Ada Example;Abgegeben;;20,00;-\nTeilnehmer/in77;Bo Red;Abgegeben;;20,00;-\n";
    let class = [("Ada Example", "5501"), ("Team Red", "77")]
        .map(|(name, id)| handed_in(Some(Platform::Moodle), name, id, 110.0));
    let (upload, report) = fill(book, "Bewertung", class.into()).unwrap();
    assert_holds(&upload, "Ada Example,Abgegeben,20.00,20.00,-\nTeilnehmer/in77,Bo Red,Abgegeben,,");
    assert_holds(&report, "Team Red77 (score 110): its number is that of Bo Red (77)");
    assert_holds(&report, "Ada Example (5501), who scored 22");
}

#[test]
fn blind_marking_in_moodle_matches_by_number() {
    let book = "Identifier,Status,Grade,Maximum Grade\nParticipant 5501,Submitted,,20\n";
    let class = vec![handed_in(Some(Platform::Moodle), "Participant", "5501", 50.0)];
    assert_eq!(fill(book, "Grade", class).unwrap().0, book.replace(",,", ",10.00,"));
}

#[test]
fn other_files_are_refused_with_the_reason() {
    assert_holds(&fill("name,score\nada,1\n", "score", ada()).unwrap_err(), "not a gradebook");
    assert_holds(&fill("PK\x03\x04", "score", ada()).unwrap_err(), "save it as CSV");
}

#[test]
fn a_row_of_totals_is_left_out_and_reported() {
    let book = "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:20>\n007,Example,Ada,\nTotal,,,0\n";
    let (upload, report) = fill(book, "Lab", vec![handed_in(None, "7", "", 50.0)]).unwrap();
    assert!(upload.ends_with("End-of-Line Indicator\n007,10.00,#\n"), "{upload}");
    assert_holds(&report, "line 3: Total");
}

#[test]
fn a_grade_entered_by_hand_survives_a_submission_with_no_solver() {
    let unfound = |name| Submission {
        findings: vec![Finding::note("no-solver", "no solver found").for_review()],
        ..handed_in(None, name, "", 0.0)
    };
    let (upload, report) = fill(CANVAS, "Lab 2", vec![unfound("ada"), unfound("bo")]).unwrap();
    assert_eq!(upload, CANVAS.replace("A,4,", "A,4,0.00"));
    assert_holds(&report, "the existing grade stays (1):\n  de la Sample, Bo (4712): 9");
}

#[test]
fn a_canvas_group_is_pointed_out() {
    let mut class = ada();
    class.push(handed_in(Some(Platform::Canvas), "team_1", "4712", 50.0));
    let (upload, report) = fill(CANVAS, "Lab 2", class).unwrap();
    assert_holds(&upload, "bo,A,3,10.00");
    assert_holds(&report, "get the grade (1):\n  team_14712 (score 50) went to de la Sample, Bo (4712)");
}

#[test]
fn a_username_is_found_behind_the_prefix_that_all_clones_share() {
    let class = |names: [&str; 2]| names.map(|name| handed_in(None, name, "", 50.0)).to_vec();
    let (upload, report) = fill(CANVAS, "Lab 2", class(["cs1-lab-2-ada", "cs1-lab-2-bo"])).unwrap();
    assert_eq!(upload, CANVAS.replace("A,4,", "A,4,10.00").replace("3,9", "3,10.00"));
    assert_holds(&report, "cs1-lab-2-ada is Example, Ada (4711)");
    let numbered = fill(CANVAS.replace(",ada,", ",1,"), "Lab 2", class(["student-1", "student-4712"]));
    assert_holds(&numbered.unwrap_err(), "no submission matches");
}
