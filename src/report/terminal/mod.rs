//! Reports for the terminal.
