//! Loads the cases of an assignment.
