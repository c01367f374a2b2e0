//! The verdict on one answer.

use std::sync::{Arc, OnceLock};

use super::{MarkedMaze, Mistake, picture};
use crate::config::Assignment;
use crate::config::maze::MazeAnswers;
use crate::fault::Fault;
use crate::judge::maze::layout::{self, Allowance};
use crate::judge::maze::wording::{Claim, Wording};
use crate::judge::{Answer, CaseError, CaseJudge, Illustration, Judge, Judgement, diff};
use crate::maze::{Grid, GridMaze, grid};
use crate::results::Verdict;
use crate::text;

/// What the variant that answers on stdout prints when `S` or `F` is missing.
const INVALID_ON_STDOUT: &str = "Invalid maze.";

/// Where a program puts the marked maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// The `{output}` file. Messages go to stdout, and are judged only on request.
    File,
    /// Stdout, where a message takes the place of the maze when there is no path.
    Stdout,
}

impl Destination {
    pub fn of(assignment: &Assignment) -> Self {
        if assignment.writes_output_file() { Self::File } else { Self::Stdout }
    }
}

#[derive(Debug, Clone)]
pub struct BfsJudge(pub(in crate::judge::maze) Arc<Settings>);

#[derive(Debug)]
pub(in crate::judge::maze) struct Settings {
    pub destination: Destination,
    wording: Wording,
    /// The claims that a program must print beside its output file.
    required: Vec<Claim>,
    exact_layout: bool,
}

impl Settings {
    /// The message that belongs in the output itself. It may be empty.
    pub fn message(&self, claim: Claim) -> &str {
        match self.destination {
            Destination::File => "",
            Destination::Stdout => self.wording.message(claim),
        }
    }
}

impl BfsJudge {
    pub fn new(options: &MazeAnswers, destination: Destination) -> Self {
        let (found, invalid) = match destination {
            Destination::File => (grid::FOUND, grid::INVALID),
            Destination::Stdout => ("", INVALID_ON_STDOUT),
        };
        let mut required = Vec::new();
        let mut message = |claim, custom: &Option<String>, default: &str| {
            let message = custom.as_deref().unwrap_or(default).to_owned();
            if (options.require_messages || custom.is_some()) && !message.is_empty() {
                required.push(claim);
            }
            message
        };
        let wording = Wording {
            found: message(Claim::Found, &options.found_message, found),
            no_path: message(Claim::NoPath, &options.no_path_message, grid::NO_PATH),
            invalid: message(Claim::Invalid, &options.invalid_message, invalid),
        };
        Self(Arc::new(Settings { destination, wording, required, exact_layout: options.exact_layout }))
    }
}

impl Judge for BfsJudge {
    fn prepare(&self, input: Arc<[u8]>, _: Option<Arc<[u8]>>) -> Result<Box<dyn CaseJudge>, CaseError> {
        let maze = GridMaze::parse(&input).map_err(|error| CaseError::BadInput(error.to_string()))?;
        Ok(Box::new(BfsCase {
            settings: Arc::clone(&self.0),
            maze,
            allowance: Allowance::for_input(&input),
            shortest: OnceLock::new(),
        }))
    }
}

struct BfsCase {
    settings: Arc<Settings>,
    maze: GridMaze,
    allowance: Allowance,
    shortest: OnceLock<Option<usize>>,
}

impl BfsCase {
    fn shortest(&self) -> Option<usize> {
        *self.shortest.get_or_init(|| self.maze.distance())
    }

    fn truth(&self) -> Claim {
        match (self.maze.ends(), self.shortest()) {
            (None, _) => Claim::Invalid,
            (_, None) => Claim::NoPath,
            _ => Claim::Found,
        }
    }

    fn message(&self) -> &str {
        self.settings.message(self.truth())
    }

    /// A right output that shows `grid`, if any.
    fn text_of(&self, grid: Option<&Grid>) -> Vec<u8> {
        let mut text = Vec::new();
        if !self.message().is_empty() {
            layout::push_line(&mut text, self.message());
        }
        text.extend(grid.map(Grid::to_text).unwrap_or_default());
        text
    }

    /// Judges all but the layout and the messages beside a file. `output` is `None` without a file.
    fn judge_content(&self, output: Option<&str>, read: &MarkedMaze) -> Judgement {
        let Some(shortest) = self.shortest() else {
            return self.judge_without_path(output.unwrap_or_default(), read);
        };
        let Some(grid) = &read.grid else {
            return Judgement::wrong_answer(self.why_no_grid(output, read, shortest));
        };
        match Mistake::find(&self.maze, Some(shortest), grid) {
            Some(mistake) => Judgement::wrong_answer(mistake.to_string()),
            None => self.judge_around_grid(read, "your path is right"),
        }
    }

    fn judge_without_path(&self, output: &str, read: &MarkedMaze) -> Judgement {
        if layout::same_but_for_spacing(output, self.message()) {
            return Judgement::PASS;
        }
        let (wording, truth) = (&self.settings.wording, self.truth());
        let wrong = |did: String| Judgement::wrong_answer(format!("{did}, but {}", truth.meaning()));
        if let Some(mistake) = read.grid.as_ref().and_then(|grid| Mistake::find(&self.maze, None, grid)) {
            return wrong(mistake.to_string());
        }
        match (self.settings.destination, &read.grid) {
            (_, None) if read.cell_count > 0 => wrong("you wrote a grid that is not the maze".to_owned()),
            (Destination::Stdout, _) => wording.judge_other_words(&read.prose, truth),
            (Destination::File, Some(_)) => self.judge_around_grid(read, "you rightly marked nothing"),
            (Destination::File, None) => wording.contradiction(&read.prose, truth).unwrap_or_else(|| {
                let advice = format!("{}, so write no file or the maze unchanged", truth.meaning());
                let reason = format!("{advice}; you wrote {}", layout::quote(output));
                if wording.says(&read.prose, truth) {
                    Judgement::wrong_format(reason)
                } else {
                    Judgement::wrong_answer(reason)
                }
            }),
        }
    }

    /// Judges the header and the words that come with a right grid.
    fn judge_around_grid(&self, read: &MarkedMaze, praise: &str) -> Judgement {
        if let Some(contradiction) = self.settings.wording.contradiction(&read.prose, self.truth()) {
            return contradiction;
        }
        let (rows, cols) = (self.maze.grid().rows(), self.maze.grid().cols());
        let (prose, message) = (read.prose.text(), self.message());
        let problem = match read.header {
            None => format!("the header line \"{rows} {cols}\" is missing"),
            Some(header) if header != (rows, cols) => {
                format!("your header is \"{} {}\" and the maze's is \"{rows} {cols}\"", header.0, header.1)
            }
            _ if layout::same_but_for_spacing(prose, message) => return Judgement::PASS,
            _ if message.is_empty() => format!("{} does not belong in the output", layout::quote(prose)),
            _ => format!("print \"{message}\" and the maze, and nothing else"),
        };
        Judgement::wrong_format(format!("{praise}, but {problem}"))
    }

    fn why_no_grid(&self, output: Option<&str>, read: &MarkedMaze, shortest: usize) -> String {
        let (wording, maze) = (&self.settings.wording, self.maze.grid());
        let false_claim =
            [Claim::NoPath, Claim::Invalid].into_iter().find(|&claim| wording.says(&read.prose, claim));
        let did = match (output, false_claim) {
            (_, Some(claim)) => format!("you said that {}", claim.meaning()),
            (None, _) if self.settings.destination == Destination::File => {
                "you wrote no output file".to_owned()
            }
            _ if output.is_none_or(layout::is_blank) => "your output is empty".to_owned(),
            _ if read.cell_count < maze.cells().len() && !read.prose.text().is_empty() => {
                let line = layout::quote(read.prose.text());
                return format!("your output has {line} where rows of . # S F and * belong");
            }
            _ => {
                let (cells, rows) = (text::count(read.cell_count, "cell"), text::count(maze.rows(), "row"));
                return format!("your output has {cells}, but the maze has {rows} of {}", maze.cols());
            }
        };
        format!("{did}, but there is a path of {}", text::count(shortest, "step"))
    }

    /// Whether the path that belongs in the output file went to stdout alone.
    fn is_only_printed(&self, answer: Answer<'_>) -> bool {
        let (None, Some(stdout), Some(shortest)) = (answer.output, answer.messages, self.shortest()) else {
            return false;
        };
        let printed = MarkedMaze::read(&self.allowance.read(stdout), self.maze.grid()).grid;
        printed.is_some_and(|grid| Mistake::find(&self.maze, Some(shortest), &grid).is_none())
    }

    /// Judges what a program printed beside an output file that earns credit.
    fn judge_messages(&self, stdout: &[u8]) -> Judgement {
        let (wording, truth) = (&self.settings.wording, self.truth());
        let prose = MarkedMaze::read(&self.allowance.read(stdout), self.maze.grid()).prose;
        let message = wording.message(truth);
        wording.contradiction(&prose, truth).unwrap_or_else(|| match truth {
            _ if prose.has_line(message) => Judgement::PASS,
            Claim::Found => {
                Judgement::wrong_format(format!("your path is right, but also print \"{message}\""))
            }
            _ => wording.judge_other_words(&prose, truth),
        })
    }
}

impl CaseJudge for BfsCase {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault> {
        if let Some(refusal) = self.allowance.refuse(answer.output.unwrap_or_default()) {
            return Ok(refusal);
        }
        if self.is_only_printed(answer) {
            return Ok(Judgement::wrong_answer("you printed a right path, but wrote no output file"));
        }
        let output = answer.output.map(|output| self.allowance.read(output));
        let written = output.as_deref().unwrap_or_default();
        let read = MarkedMaze::read(written, self.maze.grid());
        let mut judgement = self.judge_content(output.as_deref(), &read);
        if self.settings.exact_layout && judgement.verdict == Verdict::Pass {
            judgement = layout::judge_exactly(&self.text_of(read.grid.as_ref()), written);
        }
        if let Some(stdout) = answer.messages
            && judgement.verdict != Verdict::WrongAnswer
            && self.settings.required.contains(&self.truth())
        {
            let on_messages = self.allowance.refuse(stdout).unwrap_or_else(|| self.judge_messages(stdout));
            if judgement.verdict == Verdict::Pass || on_messages.verdict == Verdict::WrongAnswer {
                judgement = on_messages;
            }
        }
        Ok(judgement)
    }

    fn illustrate(&self, answer: Answer<'_>) -> Illustration {
        let output = self.allowance.read(answer.output.unwrap_or_default());
        let read = MarkedMaze::read(&output, self.maze.grid());
        let path = match &read.grid {
            Some(grid) => self.maze.closest_shortest_path(grid),
            None => self.maze.solve(),
        };
        let path = path.unwrap_or_default();
        let mut right = self.maze.grid().clone();
        right.mark(&path);
        // With no path, a file may hold the maze unchanged.
        let shows_grid =
            !path.is_empty() || self.settings.destination == Destination::File && read.cell_count > 0;
        let expected = self.text_of(shows_grid.then_some(&right));
        let diff = diff::diff(&expected, &read.tidied(&output, self.message()))
            .or_else(|| self.settings.exact_layout.then(|| layout::exact_diff(&expected, &output))?);
        Illustration { diff, picture: Some(picture::draw(&self.maze, &right, &path, read.grid.as_ref())) }
    }

    fn solve(&self) -> Option<Vec<u8>> {
        Some(self.text_of(self.maze.clone().into_solved().as_ref()))
    }
}
