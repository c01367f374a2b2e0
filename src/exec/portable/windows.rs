//! A process tree as a Windows job object.
