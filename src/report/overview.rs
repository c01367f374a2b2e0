//! What the reports say about a class or a submission as a whole.
