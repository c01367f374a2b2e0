//! `mazegrade cases generate`.

use anyhow::{bail, ensure};

use crate::authoring::Changes;
use crate::authoring::generate::{self, Plan, State};
use crate::authoring::recipes::{self, Editor, Recipes};
use crate::cli::{Exit, Options, output};
use crate::config::Selected;
use crate::config::generate::{Generate, Shape};
use crate::report::terminal::style::{STRONG, paint};
use crate::text;

const DEFAULT_SIZE: [u32; 2] = [11, 15];
const DEFAULT_GROUP: &str = "generated";

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Without options, it makes the mazes of the recipes in grade.toml. With --seed alone, it gives the \
hidden groups that seed. With --shape, --size or --count, it adds a recipe.")]
pub struct Args {
    /// Any whole number; whoever knows it can make the same mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// What the mazes look like; separate several with commas [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true, requires = "seed")]
    shape: Vec<Shape>,
    /// The area that each maze fills [default: 11x15]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size, requires = "seed")]
    size: Option<[u32; 2]>,
    /// How many mazes in all [default: one of each shape]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "seed")]
    count: Option<u32>,
    /// The group to change [default: the hidden ones with recipes, or else `generated`]
    #[arg(long, value_name = "NAME", value_parser = parse_group, requires = "seed")]
    group: Option<String>,
    /// Write nothing, and exit 1 unless the cases are what the recipes make
    #[arg(long, conflicts_with = "overwrite")]
    check: bool,
    /// Also replace or remove generated cases that were edited or are left in a group without recipes
    #[arg(long, alias = "force")]
    overwrite: bool,
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    match [rows, cols].map(|number| number.trim().parse()) {
        [Ok(rows), Ok(cols)] => Ok([rows, cols]),
        _ => Err("write rows and columns, like 10x15"),
    }
}

fn parse_group(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.is_empty() && !text.starts_with('.') && !text.contains(['/', '\\', ':']);
    is_plain.then(|| text.to_owned()).ok_or("name one folder of cases, like `random`")
}

impl Args {
    fn adds_recipes(&self) -> bool {
        !self.shape.is_empty() || self.size.is_some() || self.count.is_some()
    }

    /// The groups with recipes that the options are about.
    fn groups<'a>(&self, assignment: Selected<'a>) -> Vec<&'a str> {
        let groups = assignment.settings.groups.iter().filter(|(name, group)| {
            !group.generate.is_empty() && self.group.as_ref().map_or(group.hidden, |wanted| wanted == *name)
        });
        groups.map(|(name, _)| name.as_str()).collect()
    }

    /// The assignment's recipes as the options change them.
    fn recipes(&self, assignment: Selected<'_>) -> Recipes {
        let (mut all, groups) = (recipes::of(assignment), self.groups(assignment));
        let Some(seed) = self.seed else { return all };
        if !self.adds_recipes() && !groups.is_empty() {
            recipes::reseed(&mut all, &groups, seed);
            return all;
        }
        let group = self.group.as_deref().or(groups.first().copied()).unwrap_or(DEFAULT_GROUP);
        let is_chosen = |shape: &Shape| self.shape.is_empty() || self.shape.contains(shape);
        let shapes: Vec<Shape> = Shape::ALL.into_iter().filter(is_chosen).collect();
        let (kinds, size) = (shapes.len() as u32, self.size.unwrap_or(DEFAULT_SIZE));
        let total = self.count.unwrap_or(kinds);
        for (position, shape) in (0..total).zip(shapes) {
            let count = (total - position).div_ceil(kinds);
            recipes::add(all.entry(group.to_owned()).or_default(), Generate { shape, size, count, seed });
        }
        all
    }
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let course = options.course()?;
    let assignments = super::assignments(&course, options, |one| match args.seed {
        None => one.settings.groups.values().any(|group| !group.generate.is_empty()),
        Some(_) => !args.adds_recipes() && !args.groups(*one).is_empty(),
    })?;

    let (mut editor, mut changes) = (Editor::open(&course)?, Changes::default());
    let (mut report, mut notes, mut is_current) = (String::new(), Vec::new(), true);
    for assignment in &assignments {
        let (recipes, groups) = (args.recipes(*assignment), &assignment.settings.groups);
        let plan = generate::plan(*assignment, &recipes)?;
        ensure!(
            !plan.states.is_empty(),
            "the assignment `{}` has no recipes; make some mazes with `mazegrade cases generate --seed NUMBER`",
            assignment.name
        );
        if !args.check && !args.overwrite {
            refuse_to_lose_work(&plan)?;
        }
        if !groups.is_empty() {
            editor.record(*assignment, &recipes)?;
            notes.extend(recipes.keys().filter(|name| !groups.contains_key(*name)).map(|name| {
                format!(
                    "the new group `{name}` is hidden and worth 0 points until you change that in grade.toml"
                )
            }));
        }
        report += &describe(*assignment, &plan, args);
        is_current &= plan.states.values().all(|state| *state == State::Current);
        changes.append(plan.changes);
    }

    if args.check {
        let advice = if is_current { "" } else { "Run this again without --check to bring them in line.\n" };
        output::report(report + advice)?;
        return Ok(if is_current { Exit::Done } else { Exit::Failures });
    }
    if editor.save(&mut changes) {
        report += &format!(
            "Recorded the recipes in {}; keep it from students.\n",
            text::path(&course.document.path)
        );
    }
    changes.apply()?;
    output::report(report)?;
    notes.iter().for_each(output::note);
    Ok(Exit::Done)
}

fn refuse_to_lose_work(plan: &Plan) -> anyhow::Result<()> {
    let edited: Vec<_> =
        plan.states.iter().filter(|(_, state)| state.loses_work()).map(|(id, _)| id).collect();
    if !edited.is_empty() {
        bail!(
            "nothing was written, because no recipe makes {} as it is on disk; \
             rename such a case to keep it, or let it go with --overwrite",
            text::list(edited)
        );
    }
    Ok(())
}

fn describe(assignment: Selected<'_>, plan: &Plan, args: &Args) -> String {
    let kinds: [(&[State], _, _); 3] = [
        (&[State::Missing], "wrote", "missing"),
        (&[State::Edited], "replaced", "edited"),
        (&[State::Stale, State::Unclaimed], "removed", "stale"),
    ];
    let (mut lines, mut totals) = (String::new(), Vec::new());
    for (states, done, found) in kinds {
        let word = if args.check { found } else { done };
        let ids: Vec<_> = plan.states.iter().filter(|(_, state)| states.contains(state)).collect();
        for (id, _) in &ids {
            lines +=
                &format!("  {word:8} {}\n", text::path(&assignment.settings.cases.join(format!("{id}.in"))));
        }
        match ids.len() {
            0 => {}
            count if args.check => totals.push(format!("{} {word}", text::count(count, "case"))),
            count => totals.push(format!("{word} {}", text::count(count, "case"))),
        }
    }
    let current = plan.states.values().filter(|state| **state == State::Current).count();
    if current > 0 || totals.is_empty() {
        totals.push(format!("{} up to date", text::count(current, "generated case")));
    }
    format!("{lines}{}: {}\n", paint(STRONG, assignment.name), totals.join(", "))
}
