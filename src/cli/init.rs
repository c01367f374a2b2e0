//! `mazegrade init`.

use std::path::PathBuf;

use super::{Exit, output};
use crate::authoring::template::{SUBMISSIONS, Template};
use crate::report::terminal::style::{FAINT, indent, paint};
use crate::report::terminal::table::{Align, table};
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    template: Template,
    /// Where to write it; nothing there is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let names = args.template.write(&args.folder)?;
    let folder = text::path(&std::path::absolute(&args.folder)?);
    let (place, enter) = match &*folder {
        "." => ("this folder", None),
        _ => (&*folder, Some(format!("cd {}", shlex::try_quote(&folder)?))),
    };
    let put_class = format!("grade what is in {SUBMISSIONS}/, or name a folder or zip");
    let steps: &[(&str, &str)] = match args.template {
        Template::Generic => &[
            ("mazegrade grade samples/wrong_answer", "try it on two example programs"),
            ("mazegrade cases audit", "test the cases, once you have made them your own"),
            ("mazegrade grade", &put_class),
        ],
        _ => &[
            ("mazegrade cases generate --seed NUMBER", "replace the hidden mazes, which are public"),
            ("mazegrade grade", &put_class),
        ],
    };
    let steps = steps.iter().map(|(command, why)| [(*command).to_owned(), paint(FAINT, format!("# {why}"))]);
    let rows: Vec<_> = enter.map(|command| [command, String::new()]).into_iter().chain(steps).collect();
    output::report(format!(
        "Wrote {} in {place}.\nThe comments in grade.toml explain its settings. Next:\n\n{}",
        text::list(names),
        indent(&table([Align::Left; 2], &rows))
    ))?;
    Ok(Exit::Done)
}
