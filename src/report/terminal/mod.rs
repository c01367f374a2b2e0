//! Reports for the terminal. They carry ANSI styles, which the printer strips where it must.

mod check;
mod class;
mod evidence;
pub mod style;
pub mod table;

pub use check::{check, one_case};
pub use class::{changes, class};
pub use evidence::{diff, picture};
