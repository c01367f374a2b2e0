//! Recognises whose gradebook a file is, and who each row stands for.

use anyhow::Context;

use super::sheet::{Row, Sheet};
use crate::results::Student;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

pub struct Book {
    pub kind: Kind,
    pub sheet: Sheet,
    pub identity: Identity,
    pub people: Vec<Person>,
}

/// The columns that say who a row is.
#[derive(Default)]
pub struct Identity {
    pub platform_id: Option<usize>,
    pub student_id: Option<usize>,
    pub username: Option<usize>,
    pub email: Option<usize>,
    pub full_name: Option<usize>,
    pub first_name: Option<usize>,
    pub last_name: Option<usize>,
    pub group: Option<usize>,
}

/// One student's row.
pub struct Person {
    /// The row's position in the sheet.
    pub row: usize,
    pub student: Student,
    pub group: String,
    /// Moodle's word for "Participant", which stands for every name under blind marking.
    pub pseudonym: String,
}

impl Book {
    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let (sheet, kind) = Sheet::read(bytes, recognise)?.context(
            "this is not a gradebook from Canvas, Moodle, Blackboard or Brightspace; \
             download it again and keep its heading line",
        )?;
        let identity = Identity::of(&sheet.header, kind);
        let mut people = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate() {
            sheet.check_width(row).with_context(|| format!("line {}", row.line))?;
            people.extend(identity.person(kind, index, row));
        }
        Ok(Self { kind, sheet, identity, people })
    }

    /// The columns that say who a row is, in the order by which Canvas knows them.
    pub fn canvas_leading_columns(&self) -> Vec<usize> {
        let headings = [
            "Student",
            "LastName",
            "FirstName",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Integration ID",
            "Root Account",
            "Section",
        ];
        headings.iter().filter_map(|heading| self.sheet.header.position(&[heading])).collect()
    }

    /// Canvas's row of maxima.
    pub fn points_possible(&self) -> Option<&Row> {
        self.sheet.rows.iter().find(|row| is_points_possible(row))
    }
}

fn is_points_possible(row: &Row) -> bool {
    row.position(&["Points Possible"]).is_some()
}

fn recognise(header: &Row, below: &[Row]) -> Option<Kind> {
    let has = |headings: &[&str]| header.position(headings).is_some();
    let mentions = |text: &str| header.cells.iter().any(|cell| cell.to_lowercase().contains(text));
    // Moodle translates its headings, but every row starts with one word and a number.
    let word = |row: &Row| participant(row.get(0)).map(|(word, _)| word.to_owned());
    let is_translated_moodle = || {
        let first = below.first().and_then(word);
        header.cells.len() >= 6
            && word(header).is_none()
            && first.is_some()
            && below.iter().all(|row| word(row) == first)
    };
    if header.cells.len() < 2 {
        None
    } else if has(&["ID"]) && has(&["Student", "LastName"]) && has(&["Section", "SIS Login ID"]) {
        Some(Kind::Canvas)
    } else if has(&["Identifier"]) && has(&["Grade"]) {
        Some(Kind::Moodle)
    } else if has(&["OrgDefinedId", "Username"])
        && (has(&["End-of-Line Indicator"]) || mentions(" points grade"))
    {
        Some(Kind::Brightspace)
    } else if has(&["Username"]) && (has(&["Last Name"]) || mentions("[total pts")) {
        Some(Kind::Blackboard)
    } else {
        is_translated_moodle().then_some(Kind::Moodle)
    }
}

/// The two parts of "Participant 5501".
fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_word = word.chars().count() > 1 && !word.contains([',', ';', '\t']);
    (is_word && word.len() < cell.len()).then(|| (word.trim(), &cell[word.len()..]))
}

impl Identity {
    fn of(header: &Row, kind: Kind) -> Self {
        let shared = Self {
            student_id: header.position(&["SIS User ID", "OrgDefinedId", "Student ID", "ID number"]),
            username: header.position(&["SIS Login ID", "Username"]),
            email: header.position(&["Email address", "Email"]),
            first_name: header.position(&["First Name"]),
            last_name: header.position(&["Last Name"]),
            ..Self::default()
        };
        match kind {
            Kind::Canvas => Self {
                platform_id: header.position(&["ID"]),
                full_name: header.position(&["Student"]),
                ..shared
            },
            Kind::Moodle => {
                let identifier = header.position(&["Identifier"]);
                let full_name = if identifier.is_some() { header.position(&["Full name"]) } else { Some(1) };
                Self {
                    platform_id: identifier.or(Some(0)),
                    full_name,
                    group: header.position(&["Group"]),
                    ..shared
                }
            }
            Kind::Blackboard | Kind::Brightspace => shared,
        }
    }

    /// The sheet may list Moodle groups, whose numbers can equal those of participants.
    pub fn may_have_groups(&self, header: &Row) -> bool {
        self.group.is_some() || header.position(&["Identifier"]).is_none()
    }

    pub fn includes(&self, column: usize) -> bool {
        let Self { platform_id, student_id, username, email, full_name, first_name, last_name, group } =
            *self;
        [platform_id, student_id, username, email, full_name, first_name, last_name, group]
            .contains(&Some(column))
    }

    fn person(&self, kind: Kind, index: usize, row: &Row) -> Option<Person> {
        let cell =
            |column| Some(row.get(column).trim_start_matches('#').to_owned()).filter(|cell| !cell.is_empty());
        let parts = || format!("{} {}", row.get(self.first_name), row.get(self.last_name)).trim().to_owned();
        let (pseudonym, platform_id) = match kind {
            Kind::Moodle => {
                let (word, number) = participant(row.get(self.platform_id))?;
                (word.into(), Some(number.into()))
            }
            _ => (String::new(), cell(self.platform_id)),
        };
        let student = Student {
            name: cell(self.full_name).unwrap_or_else(parts),
            platform_id,
            student_id: cell(self.student_id),
            username: cell(self.username),
            email: cell(self.email),
        };
        // A word such as "Total" under the ids has nothing beside it to show that it is a student.
        let has_names = self.full_name.or(self.last_name).is_some();
        let is_student = student.identifiers().count() > usize::from(has_names && student.name.is_empty());
        is_student.then(|| Person { row: index, student, group: row.get(self.group).into(), pseudonym })
    }
}
