//! Lateness, adjustments and staff repairs.

mod adjustments;
mod lateness;
mod repairs;
mod roster;
mod ruling;

pub use ruling::{Policy, Ruling};
