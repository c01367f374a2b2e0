//! How submissions are built and started.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Compiler flags for each language. A list replaces that language's default.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Flags {
    /// For `gcc` or `clang`, when compiling and when linking.
    pub c: Vec<String>,
    /// For `g++` or `clang++`, when compiling and when linking.
    #[serde(rename = "c++", alias = "cpp")]
    pub cpp: Vec<String>,
    /// For the interpreter.
    pub python: Vec<String>,
    /// For `javac`.
    pub java: Vec<String>,
    /// For `rustc`.
    pub rust: Vec<String>,
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            c: vec!["-std=gnu17".into(), "-O0".into()],
            cpp: vec!["-std=gnu++17".into(), "-O0".into()],
            python: Vec::new(),
            java: Vec::new(),
            rust: vec!["-O".into()],
        }
    }
}

impl Flags {
    pub fn of(&self, language: Language) -> &[String] {
        match language {
            Language::C => &self.c,
            Language::Cpp => &self.cpp,
            Language::Python => &self.python,
            Language::Java => &self.java,
            Language::Rust => &self.rust,
            Language::Executable => &[],
        }
    }
}

/// What the time limit is multiplied by, for each language.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct TimeAllowance {
    pub c: Factor,
    #[serde(rename = "c++", alias = "cpp")]
    pub cpp: Factor,
    pub python: Factor,
    pub java: Factor,
    pub rust: Factor,
    pub executable: Factor,
}

impl Default for TimeAllowance {
    fn default() -> Self {
        let same = Factor(1.0);
        Self { c: same, cpp: same, python: Factor(5.0), java: Factor(2.0), rust: same, executable: same }
    }
}

impl TimeAllowance {
    pub fn of(&self, language: Language) -> Factor {
        match language {
            Language::C => self.c,
            Language::Cpp => self.cpp,
            Language::Python => self.python,
            Language::Java => self.java,
            Language::Rust => self.rust,
            Language::Executable => self.executable,
        }
    }
}

/// A multiplier from 0.1 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
pub struct Factor(pub f64);

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(factor: f64) -> Result<Self, String> {
        if (0.1..=100.0).contains(&factor) {
            Ok(Self(factor))
        } else {
            Err(format!(
                "{factor} is not a multiplier; write one from 0.1 to 100, such as 2 for twice the time"
            ))
        }
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> Self {
        factor.0
    }
}

/// A command line such as "make maze", or its words such as ["make", "maze"].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub enum Command {
    /// A program and its arguments. Never empty.
    Words(Vec<String>),
    /// A line that needs a shell.
    Shell(String),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a command as one string, like \"make maze\", or as a list of strings")]
enum Written {
    Line(String),
    Words(Vec<String>),
}

impl TryFrom<Written> for Command {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let words = match written {
            Written::Words(words) => words,
            Written::Line(line) => {
                let words = shlex::split(&line).ok_or_else(|| format!("{line:?} has an unclosed quote"))?;
                let sets_variable = words.first().is_some_and(|word| word.contains('='));
                if sets_variable
                    || line.trim().contains(['|', '&', ';', '<', '>', '(', '$', '`', '*', '?', '\n'])
                {
                    return Ok(Self::Shell(line.trim().to_owned()));
                }
                words
            }
        };
        match words.first() {
            Some(program) if !program.is_empty() => Ok(Self::Words(words)),
            _ => Err("this command is empty; name a program, like \"make\", or remove the line".into()),
        }
    }
}

impl From<Command> for Written {
    fn from(command: Command) -> Self {
        match command {
            Command::Words(words) => Self::Words(words),
            Command::Shell(line) => Self::Line(line),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    C,
    #[serde(rename = "c++", alias = "cpp")]
    Cpp,
    Python,
    Java,
    Rust,
    Executable,
}

impl Language {
    /// The languages that are handed in as source code.
    pub const SOURCE: [Self; 5] = [Self::C, Self::Cpp, Self::Python, Self::Java, Self::Rust];

    /// As it is written in `grade.toml` and the results.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "c++",
            Self::Python => "python",
            Self::Java => "java",
            Self::Rust => "rust",
            Self::Executable => "executable",
        }
    }

    /// As it is written in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Rust => "Rust",
            Self::Executable => "an executable",
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}
