//! Takes submissions through every stage. It knows nothing about mazes.
//!
//! A [`Grader`] holds what one assignment shares. A [`Subject`] is one program under test: it
//! builds only when it must, and remembers every run.

mod class;
mod counterexample;
mod diagnose;
mod execute;
mod grader;
mod inspect;
mod marking;
mod resolve;
mod run;
mod services;
mod subject;

pub use class::{Event, in_parallel};
pub use execute::{Execution, execute};
pub use grader::Grader;
pub use marking::Marks;
pub use resolve::Resolved;
pub use run::{Evidence, Run};
pub use services::{Services, Unbuildable, Work};
pub use subject::{Subject, Withheld};
