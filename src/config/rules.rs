//! Course rules about the source code.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::units::Points;

/// Rules about the source code. Each costs its points once, however often it is broken.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Rules {
    /// Files that must be among the student's graded files.
    pub required_files: Option<FileRule>,
    /// Functions that the student must define, such as "maze_search" or "Maze::isValidLocation".
    pub required_functions: Option<NameRule>,
    /// Classes that the program must use.
    pub required_classes: Option<NameRule>,
    /// The student's copies of the `provided` files may differ only in layout, comments and guard names.
    pub provided_unchanged: Option<Rule>,
    /// The search must not call itself, directly or through other functions.
    pub no_recursion: Option<Rule>,
    /// Library names that the program must not use, such as "std::queue" or "malloc".
    pub forbidden: Option<NameRule>,
    /// Flags large fixed-size arrays and variable-length arrays for review, at no cost.
    pub dynamic_arrays: Option<ArrayRule>,
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { points = 5 }")]
pub struct Rule {
    /// What breaking the rule costs. With 0, the default, it is only reported.
    #[serde(default)]
    pub points: Points,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { names = [\"maze.cpp\"], points = 5 }")]
pub struct FileRule {
    /// The file names. The default is the assignment's `sources`.
    #[serde(default, deserialize_with = "names")]
    pub names: Vec<String>,
    /// What breaking the rule costs. With 0, the default, it is only reported.
    #[serde(default)]
    pub points: Points,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { names = [\"NAME\"], points = 5 }")]
pub struct NameRule {
    /// C or C++ names, with `::` after a class or namespace.
    #[serde(deserialize_with = "names")]
    pub names: Vec<Name>,
    /// What breaking the rule costs. With 0, the default, it is only reported.
    #[serde(default)]
    pub points: Points,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "a table such as { max-elements = 256 }")]
pub struct ArrayRule {
    /// The most elements that a fixed-size array may have without being flagged.
    #[serde(default = "ArrayRule::default_max_elements")]
    pub max_elements: u64,
}

impl ArrayRule {
    fn default_max_elements() -> u64 {
        256
    }
}

/// A C or C++ name, such as "read_maze", "std::queue" or "Location::operator==".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The innermost class or namespace, if one is given, and the last part.
    pub fn parts(&self) -> (Option<&str>, &str) {
        match self.0.rsplit_once("::") {
            Some((scopes, last)) => (scopes.rsplit("::").next(), last),
            None => (None, &self.0),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_word = |part: &str| {
            part.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && part.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_operator = |part: &str| {
            part.strip_prefix("operator").is_some_and(|sign| sign.chars().all(|c| c.is_ascii_punctuation()))
        };
        let mut parts = text.rsplit("::");
        let last = parts.next().unwrap_or_default();
        if (is_word(last.strip_prefix('~').unwrap_or(last)) || is_operator(last)) && parts.all(is_word) {
            Ok(Self(text))
        } else {
            Err(format!(
                "{text:?} is not a C or C++ name; write the name alone, like \"read_maze\" or \"std::queue\""
            ))
        }
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

/// A list, with advice for `forbidden = ["std::queue"]`, whose first item serde takes for the list.
fn names<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of names in a table such as { names = [\"NAME\"], points = 5 }")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_seq(List(PhantomData))
}
