//! Seeded mazes. Any change to what is drawn, or in which order, changes every course's cases.

mod dice;
mod draft;
mod listing;
mod recipe;
mod terrain;

pub use recipe::{GenerateError, cases, recipe_of};
