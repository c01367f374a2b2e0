//! The staff report and the feedback pages.
//!
//! Each is one file that loads nothing. Both show a submission through the same template, `card.html`.

mod assets;
mod card;
mod escape;
mod feedback;
mod picture;
mod staff;

pub use feedback::feedback;
pub use staff::staff;
