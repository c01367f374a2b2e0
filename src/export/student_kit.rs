//! A folder with which students check their own work.

use anyhow::bail;

use super::{Bundle, course};
use crate::config::{HOW_TO_NAME, Selected};
use crate::engine::Grader;
use crate::files::File;
use crate::results::points;
use crate::suite::Scope;
use crate::text;

/// `grader` holds the visible cases only.
pub fn pack(grader: &Grader<'_>) -> anyhow::Result<Bundle> {
    require_provided_apart(grader.assignment)?;
    let mut bundle = Bundle::default();
    course::pack(&mut bundle, "", grader, Scope::Visible)?;
    bundle.add("", File::new(HOW_TO_NAME, how_to(grader).into_bytes()));
    Ok(bundle)
}

/// Every provided file goes into the kit, so a provided folder must hold nothing else of the course's.
fn require_provided_apart(assignment: Selected<'_>) -> anyhow::Result<()> {
    let course = assignment.course;
    let mut private = course.paths();
    private.retain(|(key, _)| !["provided", "driver", "checker"].contains(key));
    private.push(("settings", course.document.path.canonicalize()?));
    for folder in &assignment.settings.provided {
        if let Some((key, _)) = private.iter().find(|(_, path)| path.starts_with(folder)) {
            let problem =
                format!("{} holds the course's {key}, which students would get", text::path(folder));
            bail!(assignment.mistake(&["provided"], &problem, "list the provided files one by one"));
        }
    }
    Ok(())
}

fn how_to(grader: &Grader<'_>) -> String {
    let (settings, suite) = (grader.settings(), &grader.suite);
    let code = |name: &str| format!("`{name}`");
    let files = match &settings.sources[..] {
        [] => "your source files".to_owned(),
        sources => text::list(sources.iter().map(|name| code(name))),
    };
    let case = shlex::try_quote(&suite.cases[0].id).unwrap_or_default();
    let mut page = format!(
        "# Checking your work on {name}\n\n\
         1. Install mazegrade {version} as your instructor says, and a compiler or interpreter for your language.\n\
         2. Put {files} in this folder, or in a new folder inside it.\n\
         3. Open a terminal there and run `mazegrade check`.\n\n\
         Fix the first problem that it shows, then run it again.\n\n\
         | Command | What it does |\n|---|---|\n\
         | `mazegrade check --case {case}` | shows one case: its input, the expected output and yours |\n\
         | `mazegrade check --watch` | checks again whenever you save |\n",
        name = grader.assignment.name,
        version = env!("CARGO_PKG_VERSION"),
    );
    if settings.judge.is_maze() {
        page += "| `mazegrade check --input my-maze.txt` | tries a maze of your own |\n";
    }
    page += &format!(
        "\nThis kit has {} in `cases/`, worth {} points.",
        text::count(suite.cases.len(), "case"),
        points(suite.max_score())
    );
    if suite.unchecked_points() > 0.0 {
        let hidden = points(suite.unchecked_points());
        page += &format!(" Hidden cases, which only your instructor runs, are worth {hidden} more.");
    }
    if !settings.provided.is_empty() {
        page += "\n\nThe files in `provided/` are built with yours. You may copy them beside your own, but do not \
                 change them.";
    }
    page + "\n\nYour instructor grades with their own copy of this kit's files, so editing them changes no grade.\n"
}
