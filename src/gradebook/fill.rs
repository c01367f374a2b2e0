//! Decides what goes in each row.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};

use super::book::{Book, Kind, Person};
use super::column::Column;
use super::matching::{Match, Matcher};
use super::report::{Remark, Report};
use super::sheet;
use super::upload::{self, Extent};
use crate::results::{Results, Student, Submission, points, round_points};
use crate::text;

pub struct Request<'a> {
    /// The column's heading or id, or enough of its title to tell it from the others.
    pub column: &'a str,
    /// The column's maximum, in place of the gradebook's.
    pub out_of: Option<f64>,
    pub extent: Extent,
}

pub struct Filled {
    /// The file to upload.
    pub file: Vec<u8>,
    pub report: Report,
}

/// Puts the scores of `results` in one column of a downloaded gradebook.
pub fn fill(gradebook: &[u8], request: &Request, results: &Results) -> anyhow::Result<Filled> {
    ensure!(results.max_score > 0.0, "the assignment is worth no points, so its scores cannot be scaled");
    let book = Book::read(gradebook)?;
    let column = Column::find(&book, request.column)?;
    let stated = if request.out_of.is_some() { request.out_of } else { column.maximum()? };
    let maximum = stated.unwrap_or(results.max_score);
    let mut report =
        Report { heading: column.heading.into(), maximum, max_score: results.max_score, ..Report::default() };

    if stated.is_none() {
        report.cautions.push(format!(
            "The gradebook gives no maximum, so the scores are out of {}. If the column is not, add --out-of POINTS.",
            points(maximum)
        ));
    }

    let matcher = Matcher::new(&book, &results.submissions);
    let claims = Claims::collect(&book, &matcher, results, &mut report);
    if claims.sure.is_empty() && claims.doubtful.is_empty() && !results.submissions.is_empty() {
        let fix = if results.submissions.iter().all(|submission| submission.name.starts_with("anon_")) {
            "the submissions are anonymous, so download them again once Canvas shows the names"
        } else if matcher.has_names() {
            "check that both are for this assignment"
        } else {
            "download it with the students' names"
        };
        bail!("no submission matches a row of the gradebook; {fix}");
    }

    let mut grades = BTreeMap::new();
    for (position, person) in book.people.iter().enumerate() {
        let claimants = claims.sure.get(&position).map_or(&[][..], Vec::as_slice);
        if claimants.is_empty() && book.kind == Kind::Canvas && is_test_student(person) {
            continue;
        }
        report.students += 1;
        match claimants {
            [] if claims.doubtful.contains(&position) => {}
            [] => report.add(Remark::NoSubmission, label(person)),
            [submission] => grades.extend(
                grade(&book, &column, person, submission, &mut report).map(|grade| (person.row, grade)),
            ),
            several => {
                let claimants = text::list(several.iter().map(|submission| scored(submission)));
                report.add(Remark::Ambiguous, format!("{} fits {claimants}", label(person)));
            }
        }
    }
    report.filled = grades.len();
    let file = upload::write(&book, column.index, &grades, request.extent, &mut report)?;
    Ok(Filled { file, report })
}

/// Which submissions want each row, by position in [`Book::people`].
#[derive(Default)]
struct Claims<'a> {
    sure: BTreeMap<usize, Vec<&'a Submission>>,
    /// The rows among which a submission could not be placed.
    doubtful: BTreeSet<usize>,
}

impl<'a> Claims<'a> {
    fn collect(book: &Book, matcher: &Matcher, results: &'a Results, report: &mut Report) -> Self {
        let mut claims = Self::default();
        let who = |position: &usize| label(&book.people[*position]);
        for submission in &results.submissions {
            let unnamed = [Student::named(&submission.id)];
            let members =
                if submission.handin.members.is_empty() { &unnamed[..] } else { &submission.handin.members };
            let mut rows = BTreeSet::new();
            for member in members {
                let whose = match members {
                    [_] => scored(submission),
                    _ => format!("{} in {}", member.name, scored(submission)),
                };
                match matcher.find(member, submission.handin.platform) {
                    Match::ById(position) => _ = rows.insert(position),
                    Match::OneMember(position) => {
                        report.add(Remark::OneMember, format!("{whose} went to {}", who(&position)));
                        rows.insert(position);
                    }
                    Match::Group(positions) => rows.extend(positions),
                    Match::ByName(position) => {
                        report.add(Remark::ByName, format!("{} is {}", submission.id, who(&position)));
                        rows.insert(position);
                    }
                    Match::Ambiguous(positions) => {
                        report.add(
                            Remark::Ambiguous,
                            format!("{whose} fits {}", text::list(positions.iter().map(who))),
                        );
                        claims.doubtful.extend(positions);
                    }
                    Match::Mismatch(position) => report
                        .add(Remark::NoRow, format!("{whose}: its number is that of {}", who(&position))),
                    Match::Nobody => report.add(Remark::NoRow, whose),
                }
            }
            for position in rows {
                claims.sure.entry(position).or_default().push(submission);
            }
        }
        claims
    }
}

/// The grade to write in this row, if any.
fn grade(
    book: &Book,
    column: &Column,
    person: &Person,
    submission: &Submission,
    report: &mut Report,
) -> Option<f64> {
    let (row, who) = (&book.sheet.rows[person.row], label(person));
    let Some(score) = submission.score else {
        report.add(
            Remark::Withheld,
            format!("{who}: {}", submission.withheld_reason.as_deref().unwrap_or("no score")),
        );
        return None;
    };
    let mut grade = round_points(score * report.maximum / report.max_score);
    let old = row.get(column.index);
    let is_locked = row.get(book.sheet.header.position(&["Grade can be changed"])).eq_ignore_ascii_case("No");
    if is_locked || ["EX", "Excused", "Exempt", "N/A"].iter().any(|mark| mark.eq_ignore_ascii_case(old)) {
        report.add(Remark::Protected, format!("{who}, who scored {}", points(grade)));
        return None;
    }
    if book.kind == Kind::Moodle && grade > report.maximum {
        report.add(Remark::Capped, format!("{who}, who scored {}", points(grade)));
        grade = report.maximum;
    }
    if let Some(old) = sheet::number(old).filter(|old| round_points(*old) != grade) {
        // Staff grade such work by hand, and the next export must not undo that.
        if grade == 0.0 && submission.findings.iter().any(|finding| finding.kind == "no-solver") {
            report.add(Remark::Kept, format!("{who}: {}", points(old)));
            return None;
        }
        report.add(Remark::Replaced, format!("{who}: {} → {}", points(old), points(grade)));
    }
    if submission.needs_review() {
        report.add(Remark::Review, who);
    }
    Some(grade)
}

fn is_test_student(person: &Person) -> bool {
    matches!(person.student.name.as_str(), "Student, Test" | "Test Student")
}

fn label(person: &Person) -> String {
    let student = &person.student;
    let id = student.platform_id.as_deref().or(student.username.as_deref()).or(student.identifiers().next());
    match (student.name.as_str(), id.unwrap_or_default()) {
        ("", id) => id.into(),
        (name, id) => format!("{name} ({id})"),
    }
}

fn scored(submission: &Submission) -> String {
    let score = submission.score.map_or("withheld".into(), |score| format!("score {}", points(score)));
    format!("{} ({score})", submission.id)
}
