//! Pure functions from results to each output format.

pub mod ci;
pub mod csv;
pub mod html;
pub mod overview;
pub mod terminal;
