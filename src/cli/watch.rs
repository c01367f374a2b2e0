//! `check --watch`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use notify::{EventKind, RecursiveMode, Watcher};

use super::{Exit, output};
use crate::report::terminal::style::{FAINT, paint};
use crate::text;

/// An editor saves in several steps; wait for them to end.
const QUIET: Duration = Duration::from_millis(80);

/// Runs `check` now and after every change under `path`, until interrupted.
pub fn repeat_on_change(
    path: &Path,
    ignored: &[PathBuf],
    check: impl Fn() -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let cannot_watch = || format!("cannot watch {}", text::path(path));
    let target = path.canonicalize().with_context(cannot_watch)?;
    let (sender, changes) = mpsc::channel();
    let (root, ignored) = (target.clone(), ignored.to_vec());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        let is_save = !matches!(event.kind, EventKind::Access(_));
        if is_save && event.paths.iter().any(|path| matters(path, &root, &ignored)) {
            let _ = sender.send(());
        }
    })?;
    // Editors replace a file when they save it, which would end a watch on the file itself.
    let (folder, mode) = match target.parent().filter(|_| target.is_file()) {
        Some(folder) => (folder, RecursiveMode::NonRecursive),
        None => (&*target, RecursiveMode::Recursive),
    };
    watcher.watch(folder, mode).with_context(cannot_watch)?;

    loop {
        if std::io::stdout().is_terminal() {
            output::data("\x1b[2J\x1b[H")?;
        }
        check().unwrap_or_else(|error| output::report_error(&error));
        output::aside(format!("\n{}\n", paint(FAINT, "Watching for changes. Press Ctrl-C to stop.")));
        changes.recv().with_context(cannot_watch)?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// False for the course's files, and for what editors and version control write on the side.
fn matters(path: &Path, root: &Path, ignored: &[PathBuf]) -> bool {
    let Ok(inside) = path.strip_prefix(root) else { return false };
    let is_aside = |name: std::borrow::Cow<'_, str>| name.starts_with(['.', '#']) || name.ends_with('~');
    !ignored.iter().any(|folder| path.starts_with(folder))
        && !inside.iter().any(|name| is_aside(name.to_string_lossy()))
}
