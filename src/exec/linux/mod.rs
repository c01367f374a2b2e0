//! The Linux sandbox.

pub mod procfs;

/// Turns off address randomisation for every program that this process starts.
pub fn fix_addresses() {
    // SAFETY: no memory is involved.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}
