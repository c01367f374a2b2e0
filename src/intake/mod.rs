//! Finds who handed in what.
