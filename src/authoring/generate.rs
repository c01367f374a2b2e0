//! Brings the generated cases on disk in line with their recipes.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use rayon::prelude::*;

use super::Changes;
use super::recipes::{self, Recipes};
use super::references::{self, Shelf, Solver};
use crate::config::generate::Generate;
use crate::config::{JudgeKind, Selected};
use crate::maze::generate::{self, GenerateError};
use crate::results::group_of;
use crate::suite::{self, CaseFiles};

/// How a case on disk stands to the recipes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Current,
    Missing,
    /// A recipe makes it, but not with these contents.
    Edited,
    /// No recipe makes it any more. Its name is enough to make it again.
    Stale,
    /// Stale, but perhaps kept on purpose: it was edited, or its group has no recipes at all.
    Unclaimed,
}

impl State {
    /// Whether bringing it in line destroys someone's work.
    pub fn loses_work(self) -> bool {
        matches!(self, Self::Edited | Self::Unclaimed)
    }
}

pub struct Plan {
    /// By case id.
    pub states: BTreeMap<String, State>,
    pub changes: Changes,
}

/// An assignment without groups has nowhere to record a recipe, so none of its cases counts as stale.
pub fn plan(assignment: Selected<'_>, recipes: &Recipes) -> anyhow::Result<Plan> {
    let settings = assignment.settings;
    let solver = Solver::of(settings).ok_or(GenerateError::NotAMazeJudge)?;
    let listed = if settings.cases.exists() { suite::list(assignment)? } else { Vec::new() };
    let keeps_references =
        settings.reference_outputs.is_some() || listed.iter().any(|case| case.reference.is_some());
    let shelf = Shelf::of(settings, &listed);
    let on_disk: HashMap<&str, &CaseFiles> = listed.iter().map(|case| (&*case.id, case)).collect();
    let mut orphans: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for (id, path) in references::orphans(settings, &listed)? {
        orphans.entry(id).or_default().push(path);
    }

    let mut plan = Plan { states: BTreeMap::new(), changes: Changes::default() };
    for (id, input) in make(assignment, recipes)? {
        let case = on_disk.get(&*id);
        let state = match case {
            None => State::Missing,
            Some(case) if suite::read_case_file(settings, &case.input)? == input => State::Current,
            Some(_) => State::Edited,
        };
        if state != State::Current {
            let mut places = orphans.remove(&id).unwrap_or_default();
            places.extend(
                case.and_then(|case| case.reference.as_deref()).into_iter().flat_map(references::with_twin),
            );
            if places.is_empty() && keeps_references {
                places.push(shelf.place(&id));
            }
            for place in places {
                plan.changes.write(place, solver.solve(input.clone())?);
            }
            let path =
                case.map_or_else(|| settings.cases.join(format!("{id}.in")), |case| case.input.clone());
            plan.changes.write(path, &*input);
        }
        plan.states.insert(id, state);
    }
    if settings.groups.is_empty() || plan.states.is_empty() {
        return Ok(plan);
    }

    let leftovers = listed.iter().filter(|case| !plan.states.contains_key(&case.id));
    let mut leftovers: Vec<_> = leftovers.filter_map(|case| Some((case, recipe_of(&case.id)?))).collect();
    leftovers.retain(|(case, recipe)| !is_made_by_another(assignment, group_of(&case.id), recipe));
    let originals = originals(settings.judge, leftovers.iter().map(|(_, recipe)| *recipe));
    for (case, recipe) in leftovers {
        let is_intact = originals.get(&recipe) == Some(&suite::read_case_file(settings, &case.input)?);
        let has_recipes = recipes.get(group_of(&case.id)).is_some_and(|recipes| !recipes.is_empty());
        plan.states
            .insert(case.id.clone(), if is_intact && has_recipes { State::Stale } else { State::Unclaimed });
        let references = case.reference.iter().flat_map(|path| references::with_twin(path));
        references.chain([case.input.clone()]).for_each(|path| plan.changes.remove(path));
    }
    let is_ours =
        |id: &str| recipe_of(id).is_some_and(|case| !is_made_by_another(assignment, group_of(id), &case));
    for (id, paths) in orphans.into_iter().filter(|(id, _)| is_ours(id)) {
        plan.states.insert(id, State::Stale);
        paths.into_iter().for_each(|path| plan.changes.remove(path));
    }
    Ok(plan)
}

/// The input of every case that the recipes make, by id.
fn make(assignment: Selected<'_>, recipes: &Recipes) -> anyhow::Result<BTreeMap<String, Arc<[u8]>>> {
    let all: Vec<(&String, &Generate)> = recipes
        .iter()
        .flat_map(|(group, recipes)| recipes.iter().map(move |recipe| (group, recipe)))
        .collect();
    let judge = assignment.settings.judge;
    let made: Vec<_> = all.par_iter().map(|(_, recipe)| generate::cases(judge, recipe)).collect();
    let recorded = recipes::of(assignment);
    let mut inputs = BTreeMap::new();
    for ((group, recipe), files) in all.into_iter().zip(made) {
        if let Err(error) = &files
            && recorded.get(group).is_some_and(|recorded| recorded.contains(recipe))
        {
            let problem = format!("the {} recipe of this group cannot be made", recipe.shape.name());
            bail!(assignment.mistake(&["groups", group, "generate"], &problem, &error.to_string()));
        }
        for file in files.with_context(|| format!("cannot make these {} mazes", recipe.shape.name()))? {
            inputs.insert(format!("{group}/{}", file.path.trim_end_matches(".in")), file.bytes);
        }
    }
    Ok(inputs)
}

/// Assignments may share a folder of cases or of reference outputs.
fn is_made_by_another(assignment: Selected<'_>, group: &str, case: &Generate) -> bool {
    let own = assignment.settings;
    let shares_folder = |Selected { name, settings, .. }: &Selected| {
        let shares_references =
            own.reference_outputs.is_some() && settings.reference_outputs == own.reference_outputs;
        *name != assignment.name && (settings.cases == own.cases || shares_references)
    };
    let groups = assignment
        .course
        .assignments()
        .filter(shares_folder)
        .filter_map(|other| other.settings.groups.get(group));
    let mut recipes = groups.flat_map(|group| &group.generate);
    recipes.any(|recipe| recipe.count >= case.count && Generate { count: case.count, ..*recipe } == *case)
}

/// Only a case directly in its group's folder can be a generated one.
fn recipe_of(id: &str) -> Option<Generate> {
    generate::recipe_of(id.strip_prefix(group_of(id))?.strip_prefix('/')?)
}

/// What the last case of each recipe held when it was made.
fn originals(judge: JudgeKind, recipes: impl Iterator<Item = Generate>) -> HashMap<Generate, Arc<[u8]>> {
    let mut longest: HashMap<Generate, u32> = HashMap::new();
    for recipe in recipes {
        let count = longest.entry(Generate { count: 0, ..recipe }).or_default();
        *count = recipe.count.max(*count);
    }
    let remake = |(family, count)| {
        let files = generate::cases(judge, &Generate { count, ..family }).unwrap_or_default();
        (1..).zip(files).map(move |(count, file)| (Generate { count, ..family }, file.bytes))
    };
    longest.into_iter().flat_map(remake).collect()
}
