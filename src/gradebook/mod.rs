//! Fills in a gradebook downloaded from a learning platform.
