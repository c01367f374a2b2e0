//! The settings of one assignment. Doc comments here become the JSON Schema's descriptions.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::compare::Compare;
use super::generate::Generate;
use super::late::Late;
use super::maze::MazeAnswers;
use super::memory::MemoryCheck;
use super::program::{Command, Flags, Language, TimeAllowance};
use super::rules::Rules;
use super::units::{Fraction, Points, Size, Time};
use crate::exec::Limits;

/// One assignment. Paths are relative to `grade.toml`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Assignment {
    /// How outputs are judged.
    pub judge: JudgeKind,
    /// The folder of cases. `GROUP/NAME.in` has the id `GROUP/NAME`.
    pub cases: PathBuf,
    /// The folder of `GROUP/NAME.out` files. Without it, `.ans` or `.out` files beside the inputs count.
    pub reference_outputs: Option<PathBuf>,
    /// The folder or archive that `grade` reads when it is given none.
    pub submissions: Option<PathBuf>,
    /// The program's arguments. Without `{input}` the case is on stdin; without `{output}` stdout is judged.
    #[serde(default)]
    pub args: Vec<String>,

    /// The checker of the `kattis` and `testlib` judges: a source file, a folder of source or an executable.
    pub checker: Option<PathBuf>,
    /// More arguments for the checker.
    #[serde(default)]
    pub checker_args: Vec<String>,
    /// CPU time for the checker on one case.
    #[serde(default = "Time::seconds::<10>")]
    pub checker_time_limit: Time,
    /// Options of the `lines` and `tokens` judges.
    #[serde(default)]
    pub compare: Compare,
    /// Options of the maze judges.
    #[serde(default)]
    pub maze: MazeAnswers,
    /// The share of a case's points that a `wrong-format` verdict earns.
    #[serde(default = "half")]
    pub wrong_format_credit: Fraction,

    /// The files that students hand in. Without it, they are worked out from each submission.
    #[serde(default)]
    pub sources: Vec<String>,
    /// The instructor's files, laid over the student's copies.
    #[serde(default)]
    pub provided: Vec<PathBuf>,
    /// The instructor's test driver, whose `main` replaces any of the student's.
    pub driver: Option<PathBuf>,
    /// What students may hand in. The default is any source, and executables too unless `sources` is set.
    pub accept: Option<Vec<Language>>,
    /// Whether to work out which files make the program when some of `sources` are missing.
    #[serde(default = "yes")]
    pub guess: bool,
    /// Compiler flags for each language, replacing the defaults.
    #[serde(default)]
    pub flags: Flags,
    /// A command that builds the submission, in place of the built-in compilers.
    pub build: Option<Command>,
    /// A command that starts the submission. `args` follow it.
    pub run: Option<Command>,

    /// CPU time for one case.
    #[serde(default = "Time::seconds::<2>")]
    pub time_limit: Time,
    /// How much more CPU time each language gets.
    #[serde(default)]
    pub time_allowance: TimeAllowance,
    /// Memory for all the processes of one run.
    #[serde(default = "Size::mebibytes::<256>")]
    pub memory_limit: Size,
    /// The most that a run may print, or write as its output.
    #[serde(default = "Size::mebibytes::<32>")]
    pub output_limit: Size,
    /// The most that a run may store in its scratch folder.
    #[serde(default = "Size::mebibytes::<64>")]
    pub disk_limit: Size,
    /// The size of the main thread's stack.
    #[serde(default = "Size::mebibytes::<8>")]
    pub stack_limit: Size,
    /// Processes alive at once in one run.
    #[serde(default = "number::<16>")]
    pub process_limit: u32,
    /// Threads alive at once in one run.
    #[serde(default = "number::<128>")]
    pub thread_limit: u32,
    /// CPU time for one step of a build.
    #[serde(default = "Time::seconds::<30>")]
    pub build_time_limit: Time,
    /// Memory for one step of a build.
    #[serde(default = "Size::mebibytes::<2048>")]
    pub build_memory_limit: Size,

    /// Points for each folder of cases. Without this table each case is worth one point.
    #[serde(default)]
    pub groups: IndexMap<String, Group>,
    /// Whether to name the fault and look for a small counterexample. It never changes a score.
    #[serde(default = "yes")]
    pub diagnose: bool,
    /// Course rules about the source code.
    #[serde(default)]
    pub rules: Rules,
    /// A second build with sanitizers, to find overflows and leaks.
    pub memory_check: Option<MemoryCheck>,
    /// The due date and late penalty.
    pub late: Option<Late>,
    /// The file of extensions and score adjustments.
    pub adjustments: Option<PathBuf>,
    /// The folder of staff repairs, with one folder for each submission id.
    pub repairs: Option<PathBuf>,
    /// Sample submissions for `cases audit`, in folders named for their expected outcome.
    pub samples: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum JudgeKind {
    /// The exact path of a depth-first search that tries right, down, left, up.
    MazeDfs,
    /// Any shortest path, marked in the grid.
    MazeBfs,
    /// The same lines as the reference output.
    Lines,
    /// The same words as the reference output.
    Tokens,
    /// A checker that speaks the Kattis output validator protocol.
    Kattis,
    /// A checker that speaks the testlib protocol.
    Testlib,
}

impl JudgeKind {
    pub fn is_maze(self) -> bool {
        matches!(self, Self::MazeDfs | Self::MazeBfs)
    }

    /// The maze handouts fix no exit code.
    pub fn ignores_exit_code(self) -> bool {
        self.is_maze()
    }

    pub fn uses_checker(self) -> bool {
        matches!(self, Self::Kattis | Self::Testlib)
    }
}

/// One folder of cases.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Group {
    /// What the whole group is worth.
    pub points: Points,
    /// How the cases share the points.
    #[serde(default)]
    pub scoring: Scoring,
    /// Students see the points of a hidden group and nothing else.
    #[serde(default)]
    pub hidden: bool,
    /// A visible group that must earn something before this one counts.
    pub requires: Option<String>,
    /// CPU time for one case, in place of the assignment's.
    pub time_limit: Option<Time>,
    /// The mazes that `cases generate` makes for this group.
    #[serde(default)]
    pub generate: Vec<Generate>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// Each case earns an equal share.
    #[default]
    EachCase,
    /// The group earns what its worst case earns.
    AllOrNothing,
}

impl Assignment {
    /// The limits of a run, before any group's time limit or language's allowance.
    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time_limit.0,
            memory: self.memory_limit.0,
            output: self.output_limit.0,
            disk: self.disk_limit.0,
            stack: self.stack_limit.0,
            processes: self.process_limit,
            threads: self.thread_limit,
        }
    }

    /// The limits of one case, before any language's allowance.
    pub fn limits_of(&self, case_id: &str) -> Limits {
        let own = self.groups.get(crate::results::group_of(case_id)).and_then(|group| group.time_limit);
        Limits { cpu: own.unwrap_or(self.time_limit).0, ..self.limits() }
    }

    /// Every file and folder that the settings name, with its key.
    pub(super) fn paths_mut(&mut self) -> Vec<(&'static str, &mut PathBuf)> {
        let optional = [
            ("reference-outputs", &mut self.reference_outputs),
            ("submissions", &mut self.submissions),
            ("checker", &mut self.checker),
            ("driver", &mut self.driver),
            ("adjustments", &mut self.adjustments),
            ("repairs", &mut self.repairs),
            ("samples", &mut self.samples),
        ];
        let mut paths = vec![("cases", &mut self.cases)];
        paths.extend(optional.into_iter().filter_map(|(key, path)| Some((key, path.as_mut()?))));
        paths.extend(self.provided.iter_mut().map(|path| ("provided", path)));
        paths
    }

    pub fn paths(&self) -> Vec<(&'static str, PathBuf)> {
        self.clone().paths_mut().into_iter().map(|(key, path)| (key, path.clone())).collect()
    }

    /// The settings with every path blanked, which is the same wherever the course lies.
    pub fn without_paths(&self) -> Self {
        let mut settings = Self { submissions: None, ..self.clone() };
        settings.paths_mut().into_iter().for_each(|(_, path)| path.clear());
        settings
    }

    pub fn reads_input_file(&self) -> bool {
        self.args.iter().any(|arg| arg.contains("{input}"))
    }

    pub fn writes_output_file(&self) -> bool {
        self.args.iter().any(|arg| arg.contains("{output}"))
    }
}

fn yes() -> bool {
    true
}

fn half() -> Fraction {
    Fraction(0.5)
}

fn number<const N: u32>() -> u32 {
    N
}
