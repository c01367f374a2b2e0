//! The judges of the two maze assignments.
