//! Turns verdicts into points.
