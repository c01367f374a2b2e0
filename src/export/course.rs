//! A course of one assignment that needs nothing outside its own folder.

use std::collections::HashSet;

use toml::{Table, Value};

use super::{Bundle, settings};
use crate::build::Recipe;
use crate::config::FILE_NAME;
use crate::engine::Grader;
use crate::files::File;
use crate::suite::{self, Scope};

/// Adds the cases that `grader` loaded, the instructor's code and a `grade.toml`, all under `folder`.
pub fn pack(bundle: &mut Bundle, folder: &str, grader: &Grader<'_>, scope: Scope) -> anyhow::Result<()> {
    let mut paths = Table::new();
    let mut point = |key: &str, path: Value| paths.insert(key.to_owned(), path);

    let loaded: HashSet<&str> = grader.suite.cases.iter().map(|case| &*case.id).collect();
    point("cases", "cases".into());
    for case in suite::list(grader.assignment)?.into_iter().filter(|case| loaded.contains(&*case.id)) {
        bundle.copy(format!("{folder}cases/{}.in", case.id), case.input);
        if let Some(reference) = case.reference {
            bundle.copy(format!("{folder}reference-outputs/{}.out", case.id), reference);
            point("reference-outputs", "reference-outputs".into());
        }
    }

    let mut provided = grader.builder.provided().to_vec();
    if let Some(driver) = provided.pop_if(|_| grader.settings().driver.is_some()) {
        point("driver", format!("driver/{}", driver.path).into());
        bundle.add(&format!("{folder}driver/"), driver);
    }
    for file in provided {
        point("provided", vec!["provided"].into());
        bundle.add(&format!("{folder}provided/"), file);
    }
    for source in checker(grader)?.into_iter().flat_map(|recipe| recipe.sources) {
        point("checker", "checker".into());
        bundle.add(&format!("{folder}checker/"), source.file);
    }

    let settings = settings::rewrite(grader.assignment, scope, paths)?;
    bundle.add(folder, File::new(FILE_NAME, settings.into_bytes()));
    Ok(())
}

/// Just the files that the checker is built from: others beside it may be the instructor's solution.
pub fn checker(grader: &Grader<'_>) -> anyhow::Result<Option<Recipe>> {
    let Some(path) = &grader.settings().checker else { return Ok(None) };
    Ok(Some(grader.services.find_staff_program(grader.settings(), path)?.1))
}
