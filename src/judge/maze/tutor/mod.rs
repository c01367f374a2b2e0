//! Offers the catalogue of maze faults in terms of inputs and outputs.

mod dialect;
mod maze_tutor;
mod study;

pub use maze_tutor::MazeTutor;
