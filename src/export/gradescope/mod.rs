//! The zip that Gradescope builds an autograder from.

mod binary;
mod packages;

use std::time::Duration;

pub use binary::Binary;
pub use packages::{Package, needed};

use super::{Bundle, course};
use crate::engine::Grader;
use crate::files::File;
use crate::suite::Scope;

/// The share of Gradescope's timeout after which grading stops. Reaching the timeout itself scores zero.
const TIME_SHARE: f64 = 0.95;

/// `grader` holds every case.
pub fn pack(
    grader: &Grader<'_>,
    binary: Binary,
    packages: &[Package],
    timeout: Duration,
) -> anyhow::Result<Bundle> {
    let mut bundle = Bundle::default();
    course::pack(&mut bundle, "course/", grader, Scope::All)?;
    let packages = packages.iter().map(Package::name).collect::<Vec<_>>().join(" ");
    let seconds = format!("{:.3}", timeout.as_secs_f64() * TIME_SHARE);
    let programs = [
        ("setup.sh", script(include_str!("setup.sh"), "@PACKAGES@", &packages)),
        ("run_autograder", script(include_str!("run_autograder"), "@SECONDS@", &seconds)),
        ("mazegrade", binary.into_bytes()),
    ];
    for (name, bytes) in programs {
        bundle.add("", File { executable: true, ..File::new(name, bytes) });
    }
    Ok(bundle)
}

/// Git on Windows checks the templates out with CRLF, which Bash cannot run.
fn script(template: &str, blank: &str, value: &str) -> Vec<u8> {
    template.replace("\r\n", "\n").replace(blank, value).into_bytes()
}
