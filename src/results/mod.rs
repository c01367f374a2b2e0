//! The one result model. Every report is a pure function of it.
//!
//! Text in the model may come from a student, so each renderer escapes it for its own medium.

mod detail;
mod finding;
mod handin;
mod model;
pub mod shard;
pub mod store;
mod student_view;

pub use detail::*;
pub use finding::*;
pub use handin::*;
pub use model::*;
pub use student_view::StudentView;
