//! Formats that CI systems and Gradescope read.
