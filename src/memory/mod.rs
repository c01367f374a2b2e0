//! Finds overflows and leaks with a sanitized build.
