//! The verdict on one answer.

use std::sync::{Arc, OnceLock};

use super::{ListedPath, answer, mistake, picture};
use crate::config::maze::MazeAnswers;
use crate::fault::Fault;
use crate::judge::maze::layout::{self, Allowance};
use crate::judge::maze::wording::{Claim, Wording};
use crate::judge::{Answer, CaseError, CaseJudge, Illustration, Judge, Judgement, diff};
use crate::maze::{ListMaze, Location, list};
use crate::text;

#[derive(Debug, Clone)]
pub struct DfsJudge {
    pub(in crate::judge::maze) wording: Arc<Wording>,
    exact_layout: bool,
}

impl DfsJudge {
    pub fn new(options: &MazeAnswers) -> Self {
        let wording = Wording {
            found: options.found_message.as_deref().unwrap_or(list::FOUND).to_owned(),
            no_path: options.no_path_message.as_deref().unwrap_or(list::NO_PATH).to_owned(),
            invalid: String::new(),
        };
        Self { wording: Arc::new(wording), exact_layout: options.exact_layout }
    }
}

impl Judge for DfsJudge {
    fn prepare(&self, input: Arc<[u8]>, _: Option<Arc<[u8]>>) -> Result<Box<dyn CaseJudge>, CaseError> {
        let maze = ListMaze::parse(&input).map_err(|error| CaseError::BadInput(error.to_string()))?;
        Ok(Box::new(DfsCase {
            judge: self.clone(),
            maze,
            allowance: Allowance::for_input(&input),
            path: OnceLock::new(),
        }))
    }
}

struct DfsCase {
    judge: DfsJudge,
    maze: ListMaze,
    allowance: Allowance,
    path: OnceLock<Vec<Location>>,
}

impl DfsCase {
    /// Empty when there is no path.
    fn path(&self) -> &[Location] {
        self.path.get_or_init(|| self.maze.solve().unwrap_or_default())
    }

    fn message(&self) -> &str {
        self.judge.wording.message(if self.path().is_empty() { Claim::NoPath } else { Claim::Found })
    }

    fn expected(&self) -> Vec<u8> {
        list::answer_text(self.message(), self.path())
    }

    fn is_right(&self, output: &str) -> bool {
        layout::after(output, self.message()).is_some_and(|body| answer::is_only(body, self.path()))
    }

    fn listed_path(&self, output: &str) -> ListedPath {
        let body = layout::after(output, &self.judge.wording.found).unwrap_or(output);
        // Room for a walk that lists every dead end on the way in and out.
        ListedPath::read(body, self.path(), 2 * self.maze.locations.len() + 16)
    }

    fn judge_mismatch(&self, output: &str) -> Judgement {
        let (wording, path) = (&self.judge.wording, self.path());
        let (given, prose) = (self.listed_path(output), answer::prose(output));
        if path.is_empty() {
            return if given.locations.is_empty() {
                wording.judge_other_words(&prose, Claim::NoPath)
            } else {
                let ListMaze { start, end, .. } = self.maze;
                Judgement::wrong_answer(format!(
                    "you printed a path, but there is none from {start} to {end}"
                ))
            };
        }
        if given.locations.is_empty() {
            let did = match layout::is_blank(output) {
                true => "printed nothing".to_owned(),
                false if wording.says(&prose, Claim::NoPath) => "said that there is no path".to_owned(),
                false => format!("printed {} and no locations", layout::quote(output)),
            };
            let steps = text::count(path.len() - 1, "step");
            return Judgement::wrong_answer(format!("you {did}, but there is a path of {steps}"));
        }
        if !given.is(path) {
            return Judgement::wrong_answer(mistake::explain(&self.maze, path, &given));
        }
        wording.contradiction(&prose, Claim::Found).unwrap_or_else(|| {
            Judgement::wrong_format(match layout::after(output, &wording.found) {
                Some(_) => {
                    "your path is right, but print each location as \"row col\" and add nothing".to_owned()
                }
                None => format!("your path is right, but the output must begin with \"{}\"", wording.found),
            })
        })
    }

    /// The output without the differences that don't matter.
    fn tidied(&self, output: &str) -> Vec<u8> {
        let (message, body) = layout::after(output, self.message())
            .filter(|body| !layout::lines(body).next().is_some_and(|line| continues(output, line)))
            .map_or(("", output), |body| (self.message(), body));
        let mut tidy = list::answer_text(message, &[]);
        answer::push_tidied(&mut tidy, body);
        tidy
    }
}

/// Whether `line` is more wording at the end of the output's first line.
fn continues(output: &str, line: &str) -> bool {
    !line.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        && layout::lines(output).next().is_some_and(|first| first.ends_with(line))
}

impl CaseJudge for DfsCase {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault> {
        if let Some(refusal) = self.allowance.refuse(answer.output.unwrap_or_default()) {
            return Ok(refusal);
        }
        let output = self.allowance.read(answer.output.unwrap_or_default());
        Ok(match self.is_right(&output) {
            true if self.judge.exact_layout => layout::judge_exactly(&self.expected(), &output),
            true => Judgement::PASS,
            false => self.judge_mismatch(&output),
        })
    }

    fn illustrate(&self, answer: Answer<'_>) -> Illustration {
        let output = self.allowance.read(answer.output.unwrap_or_default());
        let diff = if self.judge.exact_layout && self.is_right(&output) {
            layout::exact_diff(&self.expected(), &output)
        } else {
            diff::diff(&self.expected(), &self.tidied(&output))
        };
        Illustration {
            diff,
            picture: Some(picture::draw(&self.maze, self.path(), &self.listed_path(&output))),
        }
    }

    fn solve(&self) -> Option<Vec<u8>> {
        Some(self.expected())
    }
}
