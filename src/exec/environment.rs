//! The environment that programs see, whatever the grader's own.

use std::ffi::OsString;
use std::path::Path;

use super::{Launch, Purpose};

#[cfg(target_os = "macos")]
pub const SYSTEM_PATH: &str = "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin";
#[cfg(not(target_os = "macos"))]
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

pub fn environment(launch: &Launch, scratch: &Path) -> Vec<(OsString, OsString)> {
    let mut variables: Vec<(OsString, OsString)> = Vec::with_capacity(8);
    let mut set = |name: OsString, value: OsString| {
        variables.retain(|(other, _)| *other != name);
        variables.push((name, value));
    };
    for (name, value) in [("PATH", SYSTEM_PATH), ("LANG", "C.UTF-8"), ("TZ", "UTC0")] {
        set(name.into(), value.into());
    }
    // These libraries keep a thread spinning on every core, which would count as CPU time.
    for (name, value) in [("OPENBLAS_NUM_THREADS", "1"), ("OMP_WAIT_POLICY", "passive")] {
        set(name.into(), value.into());
    }
    for name in ["HOME", "TMPDIR"] {
        set(name.into(), scratch.into());
    }
    if launch.purpose != Purpose::SanitizedRun {
        // A student who builds with the sanitizer must not fail a case for a leak.
        set("ASAN_OPTIONS".into(), "detect_leaks=0".into());
    }
    if cfg!(windows) {
        for name in ["TEMP", "TMP", "USERPROFILE"] {
            set(name.into(), scratch.into());
        }
        // Programs find their DLLs, and compilers their headers, through these.
        for name in ["PATH", "PATHEXT", "SystemRoot", "ComSpec", "INCLUDE", "LIB"] {
            set(name.into(), std::env::var_os(name).unwrap_or_default());
        }
    }
    for (name, value) in &launch.env {
        set(name.clone(), value.clone());
    }
    variables
}
