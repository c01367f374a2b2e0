//! Decides whether an output is right. All knowledge of a problem sits behind [`Judge`].

mod checker;
pub mod diff;
mod interface;
mod lines;
pub mod maze;
mod panel;
mod tokens;
mod tutor;

pub use checker::Checker;
pub use interface::*;
pub use panel::Panel;
pub use tutor::*;
