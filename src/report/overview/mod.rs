//! What the reports say about a class or a submission as a whole.

mod class;
mod grouping;
mod hint;
mod mistakes;
mod phrases;
mod standings;

pub use class::{SharedFault, Tallies, Tally, case_tallies, headline, shared_faults};
pub use grouping::largest_first;
pub use hint::class_hint;
pub use mistakes::{Mistake, cause, findings, mistakes, mistakes_among, skips};
pub use phrases::{build_error, reason, verdict_phrase, withheld_reason};
pub use standings::{Standing, group_label, group_score, is_hidden, standings};
