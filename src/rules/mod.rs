//! Course rules about the source code.
