use mazegrade::report::ci::junit;
use mazegrade::results::Verdict;

use crate::fixtures::*;

#[test]
fn a_faulty_submission_reads_well() {
    insta::assert_snapshot!(junit(&view(faulty("ada"))));
}

#[test]
fn a_failed_build_or_withheld_grade_is_an_error() {
    for (submission, cause) in
        [(build_failed("ada", "no quue"), "no quue"), (withheld("ada"), "not installed")]
    {
        let xml = junit(&view(submission));
        assert!(xml.contains(r#"errors="1""#) && xml.contains(cause), "{xml}");
    }
}

#[test]
fn a_hidden_group_that_lost_points_fails_without_detail() {
    let xml = junit(&view(failing_hidden("ada")));
    assert!(xml.contains(r#"<failure message="15 of 30 points">"#) && !xml.contains(SECRET), "{xml}");
    assert!(!junit(&view(correct("ada"))).contains("<failure"));
}

#[test]
fn what_was_not_run_is_skipped_not_passed() {
    assert!(junit(&unchecked_view()).contains(r#"<skipped message="30 points, not checked">"#));
    let xml = junit(&view(failing_all("ada", Verdict::Skipped, "it needs basics")));
    assert_eq!(xml.matches(r#"<skipped message="Skipped: it needs basics""#).count(), 8);
}

#[test]
fn hostile_text_leaves_only_legal_characters_and_our_own_tags() {
    for view in views(&hostile()) {
        let xml = junit(&view);
        assert!(xml.contains("&lt;img") && !xml.contains("<img") && !xml.contains("]]>"), "{xml}");
        assert!(!xml.contains(|letter: char| letter.is_control() && letter != '\n' || letter == '\u{ffff}'));
    }
}
