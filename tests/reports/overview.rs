use mazegrade::report::overview::{Tally, case_tallies, class_hint, headline, mistakes, shared_faults};
use mazegrade::results::{Category, Finding, Submission, Verdict};

use crate::fixtures::*;

/// The hint for a class of ten in which `alike` students hand in `submission`.
fn hint(alike: usize, submission: Submission) -> Option<String> {
    class_hint(&class((0..10).map(|at| if at < alike { submission.clone() } else { correct("ada") })))
}

#[test]
fn failures_with_one_verdict_are_one_mistake() {
    let submission = graded("ada", 20, |_, number| match number {
        0 => Some((Verdict::Timeout, "it ran for over 1s".into())),
        1 => Some((Verdict::Skipped, "it needs basics".into())),
        _ => Some((Verdict::WrongAnswer, format!("the path is at {} 3", number as i32 - 9))),
    });
    let titles: Vec<_> = mistakes(&submission).iter().map(|mistake| mistake.title()).collect();
    assert_eq!(titles, ["Wrong answer on 54 cases", "Timeout on 3 cases"]);
}

#[test]
fn a_mistake_is_shown_by_a_case_that_has_evidence() {
    let mut submission = failing_all("ada", Verdict::Crash, "SIGSEGV");
    submission.cases[0].detail = None;
    assert_eq!(&*mistakes(&submission)[0].example().id, "basics/maze-1");
}

#[test]
fn the_commonest_reason_leads_and_a_rarer_one_comes_next() {
    let reason = |number: usize| {
        if number == 0 { "there is no path".into() } else { format!("it has {number} steps") }
    };
    let mut submission = graded("ada", 3, |_, number| Some((Verdict::WrongAnswer, reason(number))));
    submission.cases[5].detail.as_mut().unwrap().input = "tiny".into();
    let first: Vec<_> = mistakes(&submission)[0].cases[..2].iter().map(|case| &*case.id).collect();
    assert_eq!(first, ["no-path/maze-2", "basics/maze-0"]);
}

#[test]
fn a_memory_error_explains_crashes_but_not_wrong_answers() {
    for (verdict, words) in
        [(Verdict::Crash, "Overflow"), (Verdict::WrongAnswer, "Wrong answer on 12 cases: it failed")]
    {
        let mut submission = failing_all("ada", verdict, "it failed");
        submission.findings.push(Finding::new(Category::Rule, "memory-error", "Overflow"));
        assert_eq!(headline(&submission).as_deref(), Some(words));
    }
}

#[test]
fn the_headline_names_the_worst_problem() {
    assert_eq!(headline(&correct("ada")), None);
    for (submission, words) in [
        (withheld("ada"), "Withheld: g++ is not installed"),
        (build_failed("ada", "no member quue"), "Does not build: no member quue"),
        (faulty("ada"), "Your path wraps round the end of a row"),
        (failing_all("ada", Verdict::Timeout, "slow"), "Timeout on 12 cases: slow"),
    ] {
        assert_eq!(headline(&submission).as_deref(), Some(words));
    }
}

#[test]
fn a_headline_is_one_short_printable_line() {
    let words = headline(&build_failed("ada", &"\u{1b}[2J long".repeat(50))).unwrap();
    assert!(words.len() < 120 && !words.contains(char::is_control), "{words}");
}

#[test]
fn students_are_grouped_by_fault_with_the_commonest_first() {
    let results = class([build_failed("a", "x"), faulty("b"), correct("c"), withheld("d"), faulty("e")]);
    let faults: Vec<_> =
        shared_faults(&results).into_iter().map(|fault| (fault.title, fault.members)).collect();
    assert_eq!(faults, [("Row wrap".into(), vec![1, 4]), ("Does not build".into(), vec![0])]);
}

#[test]
fn without_a_diagnosis_students_are_grouped_by_their_kind_of_reason() {
    let reasons = ["you printed nothing", "the path has 7 steps", "the path has 9 steps"];
    let results = class(reasons.map(|reason| failing_all("a", Verdict::WrongAnswer, reason)));
    let titles: Vec<_> = shared_faults(&results).into_iter().map(|fault| fault.title).collect();
    assert_eq!(titles, ["Wrong answer, such as: the path has 7 steps", "Wrong answer: you printed nothing"]);
}

#[test]
fn a_pass_rate_counts_only_those_who_ran_the_case() {
    let skipped = failing_all("e", Verdict::Skipped, "it needs basics");
    let results = class([build_failed("a", "x"), faulty("b"), correct("c"), withheld("d"), skipped]);
    assert_eq!(case_tallies(&results)["basics/maze-1"], Tally { passed: 1, ran: 2 });
}

#[test]
fn a_failure_shared_by_most_of_the_class_points_at_its_setting() {
    let mut same_order = failing_all("a", Verdict::WrongAnswer, "the path differs");
    same_order.findings.push(Finding::new(Category::Diagnosis, "neighbor-order", "You try left first."));
    for (submission, advice) in [
        (failing_all("a", Verdict::WrongFormat, "the first line is `Solved`"), "wording of the messages"),
        (failing_all("a", Verdict::WrongAnswer, "no output file was written"), "`args`"),
        (failing_all("a", Verdict::Timeout, "it ran for over 1s"), "`time-limit`"),
        (build_failed("a", "maze_io.h: No such file"), "provided files"),
        (same_order, "You try left first"),
    ] {
        let said = hint(6, submission.clone()).unwrap();
        assert!(said.starts_with("6 of 10 ") && said.contains(advice), "{said}");
        assert_eq!(hint(5, submission), None);
    }
}

#[test]
fn a_case_that_nearly_everyone_fails_is_named() {
    let one_case = graded("a", 4, |group, number| {
        (group == "no-path" && number == 2).then(|| (Verdict::WrongAnswer, "there is no path".into()))
    });
    assert!(hint(9, one_case.clone()).unwrap().contains("no-path/maze-2"));
    assert_eq!(hint(7, one_case), None);
}

#[test]
fn a_class_that_passes_nothing_points_at_args_however_it_fails() {
    let ways = [Verdict::Crash, Verdict::Timeout, Verdict::WrongAnswer].repeat(2);
    let results = class(ways.into_iter().map(|verdict| failing_all("a", verdict, "it failed")));
    assert!(class_hint(&results).unwrap().contains("`args`"));
}

#[test]
fn a_varied_or_tiny_class_gets_no_hint() {
    let varied = class([
        correct("a"),
        faulty("b"),
        build_failed("c", "one thing"),
        build_failed("d", "another"),
        failing_all("e", Verdict::WrongAnswer, "the path has 7 steps"),
        failing_all("f", Verdict::WrongAnswer, "the path has 9 steps"),
        failing_all("g", Verdict::Crash, "SIGSEGV"),
    ]);
    assert_eq!(class_hint(&varied), None);
    assert_eq!(class_hint(&class(vec![failing_all("a", Verdict::WrongFormat, "no header"); 2])), None);
    assert_eq!(class_hint(&class([])), None);
}

#[test]
fn a_shared_feature_is_titled_as_a_kind_of_maze() {
    let mut submission = faulty("ada");
    submission.findings[0].kind = "fails-on-non-square".into();
    assert_eq!(shared_faults(&class([submission]))[0].title, "Fails on non-square mazes");
}

#[test]
fn a_check_with_nothing_to_fix_first_does_not_say_also() {
    let mut leaky = correct("ada");
    leaky.findings.push(faulty("ada").findings.remove(0));
    let check = |submission| mazegrade::report::terminal::check(&class([submission]));
    assert!(check(leaky).contains("Worth fixing:"));
    assert!(check(faulty("ada")).contains("Also found:"));
}

#[test]
fn a_free_leak_is_listed_after_a_broken_rule() {
    let mut submission = faulty("ada");
    submission.findings.insert(0, Finding::new(Category::Diagnosis, "leak", "never frees"));
    let text = mazegrade::report::terminal::check(&class([submission]));
    assert!(text.find("std::queue").unwrap() < text.find("never frees").unwrap());
}
