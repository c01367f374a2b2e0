//! Takes submissions through every stage.
