//! Fills in a gradebook downloaded from a learning platform.

mod book;
mod column;
mod fill;
mod matching;
mod report;
pub(crate) mod sheet;
mod upload;

pub use fill::{Filled, Request, fill};
pub use report::{Remark, Report};
pub use upload::Extent;
