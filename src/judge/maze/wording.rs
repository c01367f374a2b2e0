//! What the words in an output say about the maze.
//!
//! A reworded message earns partial credit, so it has to be told apart from noise, from the
//! opposite message, and from an output that says both.

use super::layout;
use crate::judge::Judgement;

/// Past this many bytes, words are a flood and no longer a way to put an answer.
const MAX_PROSE: usize = 64 << 10;

const NEGATIONS: [&str; 9] =
    ["no", "not", "none", "cannot", "can't", "couldn't", "doesn't", "unable", "failed"];
const SUBJECTS: [&str; 11] = [
    "solution",
    "solutions",
    "solve",
    "solved",
    "solvable",
    "path",
    "paths",
    "route",
    "reach",
    "reached",
    "reachable",
];
const DENIALS: [&str; 4] = ["unsolvable", "unsolveable", "unreachable", "impossible"];
const COMPLAINTS: [&str; 3] = ["invalid", "malformed", "missing"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Found,
    NoPath,
    /// The grid lacks `S` or `F`.
    Invalid,
}

impl Claim {
    const ALL: [Self; 3] = [Self::Found, Self::NoPath, Self::Invalid];

    /// Completes "you said that" and "but".
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Found => "there is a path",
            Self::NoPath => "there is no path",
            Self::Invalid => "the maze lacks S or F",
        }
    }
}

/// The lines of an output that are neither path nor grid.
#[derive(Debug, Clone, Default)]
pub struct Prose {
    text: String,
    is_cut: bool,
}

impl Prose {
    pub fn push(&mut self, line: &str) {
        let room = MAX_PROSE.saturating_sub(self.text.len());
        self.is_cut |= line.len() > room;
        if room > 0 {
            self.text.push_str(&line[..line.floor_char_boundary(room)]);
            self.text.push('\n');
        }
    }

    /// One line for each that was pushed, up to a bound.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a line is `message`, however it is spaced.
    pub fn has_line(&self, message: &str) -> bool {
        self.text.lines().any(|line| layout::same_but_for_spacing(line, message))
    }
}

/// The message for each claim. An empty one means that the assignment has none.
#[derive(Debug, Clone)]
pub struct Wording {
    pub found: String,
    pub no_path: String,
    pub invalid: String,
}

impl Wording {
    pub fn message(&self, claim: Claim) -> &str {
        match claim {
            Claim::Found => &self.found,
            Claim::NoPath => &self.no_path,
            Claim::Invalid => &self.invalid,
        }
    }

    /// Whether `prose` makes the claim, in any words.
    pub fn says(&self, prose: &Prose, claim: Claim) -> bool {
        let is_message = |line: &str, claim| layout::same_but_for_spacing(line, self.message(claim));
        let phrases = Claim::ALL.map(|claim| phrase(self.message(claim)));
        prose.text.lines().any(|line| {
            if Claim::ALL.iter().any(|&any| is_message(line, any)) {
                return is_message(line, claim);
            }
            let line = phrase(line);
            let has_phrase = |line: &str, claim: Claim| {
                let wanted = &phrases[claim as usize];
                !wanted.trim().is_empty() && line.contains(wanted)
            };
            let has_any = |words: &[&str]| line.split(' ').any(|word| words.contains(&word));
            let denies = has_phrase(&line, Claim::NoPath)
                || has_any(&DENIALS)
                || has_any(&NEGATIONS) && has_any(&SUBJECTS);
            match claim {
                // "No solution found" holds "solution found".
                Claim::Found => {
                    let negated = format!(" no{}", phrases[Claim::Found as usize]);
                    has_phrase(&line.replace(&negated, " "), claim)
                }
                Claim::NoPath => denies,
                Claim::Invalid => {
                    has_phrase(&line, claim) || !self.invalid.is_empty() && has_any(&COMPLAINTS)
                }
            }
        })
    }

    /// Fails an output whose words deny the `truth`, or are too many to tell.
    pub fn contradiction(&self, prose: &Prose, truth: Claim) -> Option<Judgement> {
        let reason = match Claim::ALL.into_iter().find(|&claim| claim != truth && self.says(prose, claim)) {
            Some(claim) => format!("you said that {}, but {}", claim.meaning(), truth.meaning()),
            None if prose.is_cut => {
                format!("your output is full of other text, such as {}", layout::quote(&prose.text))
            }
            None => return None,
        };
        Some(Judgement::wrong_answer(reason))
    }

    /// Judges an output that gives no path, rightly, but is not just the message for `truth`.
    pub fn judge_other_words(&self, prose: &Prose, truth: Claim) -> Judgement {
        let (meaning, message) = (truth.meaning(), self.message(truth));
        self.contradiction(prose, truth).unwrap_or_else(|| {
            if prose.has_line(message) {
                Judgement::wrong_format(format!("you are right that {meaning}, but print only \"{message}\""))
            } else if self.says(prose, truth) {
                Judgement::wrong_format(format!(
                    "you are right that {meaning}, but the message is \"{message}\""
                ))
            } else {
                let printed =
                    if prose.text.is_empty() { "no message".to_owned() } else { layout::quote(&prose.text) };
                Judgement::wrong_answer(format!("{meaning}, so print \"{message}\"; you printed {printed}"))
            }
        })
    }
}

/// The words of a line in lower case, with one space before and after each.
fn phrase(line: &str) -> String {
    let words = line.split(|character: char| !character.is_alphanumeric() && character != '\'');
    words
        .filter(|word| !word.is_empty())
        .fold(" ".to_owned(), |phrase, word| phrase + &word.to_lowercase() + " ")
}
