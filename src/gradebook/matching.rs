//! Finds the rows that a student's grade belongs in. It never chooses between people.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::book::{Book, Kind};
use super::sheet::{identifier, squeezed};
use crate::intake::shared_start;
use crate::results::{Platform, Student, Submission};

/// Positions in [`Book::people`].
type People = BTreeSet<usize>;

pub enum Match {
    ById(usize),
    ByName(usize),
    Group(People),
    /// Canvas names a group's work for the group, with the id of one member.
    OneMember(usize),
    /// The id is in the row of someone with another name.
    Mismatch(usize),
    Ambiguous(People),
    Nobody,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Field {
    PlatformId,
    StudentId,
    Username,
    Email,
    Name,
    Group,
}

pub struct Matcher<'a> {
    book: &'a Book,
    index: HashMap<(Field, String), People>,
    /// The fields that at least one row fills in.
    present: HashSet<Field>,
    /// What the names of a plain class all start with, such as `lab-2-`.
    prefix: &'a str,
}

impl<'a> Matcher<'a> {
    pub fn new(book: &'a Book, class: &'a [Submission]) -> Self {
        let mut index: HashMap<_, People> = HashMap::new();
        for (position, person) in book.people.iter().enumerate() {
            let student = &person.student;
            // Many sites log in by address.
            let address = student.username.clone().filter(|username| username.contains('@'));
            let ids = [
                (Field::PlatformId, &student.platform_id),
                (Field::StudentId, &student.student_id),
                (Field::Username, &student.username),
                (Field::Email, &student.email),
                (Field::Email, &address),
            ];
            let ids = ids.into_iter().filter_map(|(field, id)| Some((field, identifier(id.as_ref()?))));
            let names = name_keys(&student.name).into_iter().map(|name| (Field::Name, name));
            for key in ids.chain(names).chain([(Field::Group, squeezed(&person.group))]) {
                if !key.1.is_empty() {
                    index.entry(key).or_default().insert(position);
                }
            }
        }
        let labels = class.iter().filter(|_| class.len() > 1).map(|submission| submission.name.as_str());
        let prefix = shared_start(labels, &['-', '_']);
        Self { book, present: index.keys().map(|(field, _)| *field).collect(), index, prefix }
    }

    pub fn has_names(&self) -> bool {
        self.present.contains(&Field::Name)
    }

    pub fn find(&self, student: &Student, platform: Option<Platform>) -> Match {
        match (platform, self.book.kind, &student.platform_id) {
            (Some(Platform::Moodle), Kind::Moodle, _) => self.in_moodle(student),
            (Some(Platform::Canvas), Kind::Canvas, Some(id)) => {
                let namesakes = self.with(Field::Name, squeezed(&student.name));
                one(self.with_id(Field::PlatformId, id), |position| {
                    let is_own = namesakes.contains(&position) || !self.has_names();
                    if is_own { Match::ById(position) } else { Match::OneMember(position) }
                })
            }
            (None, ..) => self.by_label(&student.name),
            _ => self.by_ids(student).unwrap_or_else(|| self.by_name(&student.name, platform)),
        }
    }

    fn with(&self, field: Field, key: String) -> People {
        self.index.get(&(field, key)).cloned().unwrap_or_default()
    }

    fn with_id(&self, field: Field, id: &str) -> People {
        self.with(field, identifier(id))
    }

    /// `None` if the student has no kind of id that the gradebook has too.
    fn by_ids(&self, student: &Student) -> Option<Match> {
        let ids = [
            (Field::StudentId, &student.student_id),
            (Field::Username, &student.username),
            (Field::Email, &student.email),
        ];
        let comparable = ids.into_iter().filter(|(field, _)| self.present.contains(field));
        let found = comparable.filter_map(|(field, id)| Some(self.with_id(field, id.as_ref()?)));
        Some(one(found.reduce(|a, b| &a | &b)?, Match::ById))
    }

    fn by_name(&self, name: &str, platform: Option<Platform>) -> Match {
        let mut found = self.with(Field::Name, squeezed(name));
        // Some Brightspace sites put the username before the name.
        if let (Some(Platform::Brightspace), Some((username, rest))) = (platform, name.split_once(' ')) {
            let users = self.with_id(Field::Username, username);
            if self.has_names() {
                found.extend(&users & &self.with(Field::Name, squeezed(rest)));
            } else if rest.contains(' ')
                && (username.contains(char::is_numeric) || !username.contains(char::is_uppercase))
            {
                return one(users, Match::ById);
            }
        }
        one(found, Match::ByName)
    }

    /// The name of a file or folder may be any kind of id, or a name.
    fn by_label(&self, label: &str) -> Match {
        let fields = [Field::PlatformId, Field::StudentId, Field::Username, Field::Email];
        let by_id: People = fields.into_iter().flat_map(|field| self.with_id(field, label)).collect();
        if !by_id.is_empty() {
            return one(by_id, Match::ById);
        }
        // The number in `student-7` is nobody's username.
        let rest = label.strip_prefix(self.prefix).filter(|rest| rest.contains(char::is_alphabetic));
        match (self.by_name(label, None), rest) {
            (Match::Nobody, Some(username)) => one(self.with_id(Field::Username, username), Match::ByName),
            (found, _) => found,
        }
    }

    /// A group's number can equal an unrelated participant's, so the number alone is not enough.
    fn in_moodle(&self, student: &Student) -> Match {
        let group = self.with(Field::Group, squeezed(&student.name));
        if !group.is_empty() {
            return Match::Group(group);
        }
        let number = student.platform_id.as_deref().unwrap_or_default();
        one(self.with_id(Field::PlatformId, number), |position| {
            let person = &self.book.people[position];
            let own: HashSet<String> = name_words(&student.name).collect();
            let listed: HashSet<String> = name_words(&person.student.name).collect();
            let is_blind = squeezed(&student.name) == squeezed(&person.pseudonym);
            let agrees = if self.book.identity.may_have_groups(&self.book.sheet.header) {
                !listed.is_empty() && listed.is_subset(&own)
            } else {
                let is_garbled = person.student.name.contains(char::REPLACEMENT_CHARACTER);
                listed.is_empty() || is_garbled || !listed.is_disjoint(&own)
            };
            if is_blind || agrees { Match::ById(position) } else { Match::Mismatch(position) }
        })
    }
}

fn one(people: People, found: impl FnOnce(usize) -> Match) -> Match {
    match people.first() {
        None => Match::Nobody,
        Some(&only) if people.len() == 1 => found(only),
        Some(_) => Match::Ambiguous(people),
    }
}

fn name_words(name: &str) -> impl Iterator<Item = String> {
    name.split([' ', ',', '-', '\u{a0}']).map(squeezed).filter(|word| !word.is_empty())
}

/// A name run together, starting from each of its words: the family name may come first or last.
fn name_keys(name: &str) -> Vec<String> {
    let words: Vec<String> = name_words(name).take(12).collect();
    (0..words.len()).map(|start| words[start..].concat() + &words[..start].concat()).collect()
}
