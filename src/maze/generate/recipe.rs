//! From a recipe to named case files.

use std::collections::HashSet;

use super::dice::Dice;
use super::draft::Draft;
use super::listing;
use crate::config::JudgeKind;
use crate::config::generate::{Generate, Shape};
use crate::files::File;
use crate::maze::list;

const MAX_COUNT: u32 = 10_000;
/// As many as in 5000×5000.
const MAX_GRID_CELLS: u64 = 25_000_000;
const MAX_TOTAL_CELLS: u64 = 250_000_000;
/// Drafts tried for one case.
const ATTEMPTS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("only the maze-dfs and maze-bfs judges can generate cases")]
    NotAMazeJudge,
    #[error("the count is {0}; choose one from 1 to {MAX_COUNT}")]
    Count(u32),
    #[error("the size {rows}×{cols} has {} cells; choose one with 3 to {most}", u64::from(*rows) * u64::from(*cols))]
    Size { rows: u32, cols: u32, most: u64 },
    #[error("these mazes would have more than {MAX_TOTAL_CELLS} cells in all; lower the count or the size")]
    TooMuch,
    #[error("found only {found} different, fair mazes for {name}; lower the count or change the size")]
    TooFew { name: String, found: usize },
}

/// The cases of one recipe, named `SHAPE-ROWSxCOLS-SEED-NUMBER.in`. No two are the same maze.
pub fn cases(judge: JudgeKind, recipe: &Generate) -> Result<Vec<File>, GenerateError> {
    let &Generate { shape, size: [rows, cols], count, seed } = recipe;
    let most = match judge {
        JudgeKind::MazeDfs => list::MAX_CELLS as u64,
        JudgeKind::MazeBfs => MAX_GRID_CELLS,
        _ => return Err(GenerateError::NotAMazeJudge),
    };
    let cells = u64::from(rows) * u64::from(cols);
    if !(3..=most).contains(&cells) {
        return Err(GenerateError::Size { rows, cols, most });
    }
    if !(1..=MAX_COUNT).contains(&count) {
        return Err(GenerateError::Count(count));
    }
    if cells * u64::from(count) > MAX_TOTAL_CELLS {
        return Err(GenerateError::TooMuch);
    }

    let name = family_name(recipe);
    // Recipes that share a seed still get unrelated mazes.
    let mut dice = Dice::new(seed, (u64::from(rows) << 25 | u64::from(cols)) << 3 | shape as u64);
    let mut seen = HashSet::new();
    let mut attempt = || {
        let draft = Draft::new(shape, rows as usize, cols as usize, &mut dice)?;
        if judge == JudgeKind::MazeBfs {
            let text = draft.into_grid_maze().grid().to_text();
            return seen.insert(blake3::hash(&text)).then_some(text);
        }
        let mut maze = listing::fair_list(draft, shape, &mut dice)?;
        let text = maze.to_text();
        maze.locations.sort_unstable();
        seen.insert(blake3::hash(&maze.to_text())).then_some(text)
    };
    (0..count as usize)
        .map(|found| match (0..ATTEMPTS).find_map(|_| attempt()) {
            Some(text) => Ok(File::new(case_name(recipe, found + 1) + ".in", text)),
            None => Err(GenerateError::TooFew { name: name.clone(), found }),
        })
        .collect()
}

/// The recipe whose last case has this name, given without its extension.
pub fn recipe_of(name: &str) -> Option<Generate> {
    let [shape, size, seed, number] = name.split('-').collect::<Vec<_>>()[..] else { return None };
    let (rows, cols) = size.split_once('x')?;
    let recipe = Generate {
        shape: Shape::ALL.into_iter().find(|one| one.name() == shape)?,
        size: [rows.parse().ok()?, cols.parse().ok()?],
        count: number.parse().ok()?,
        seed: seed.parse().ok()?,
    };
    (case_name(&recipe, recipe.count as usize) == name).then_some(recipe)
}

fn family_name(&Generate { shape, size: [rows, cols], seed, .. }: &Generate) -> String {
    format!("{}-{rows}x{cols}-{seed}", shape.name())
}

fn case_name(recipe: &Generate, number: usize) -> String {
    format!("{}-{number:02}", family_name(recipe))
}
