//! Finds who handed in what.
//!
//! [`discover`] reads only names and the platform's own records. A submission's files are read when
//! [`Entry::load`] asks for them, into memory: nothing is unpacked onto disk or changed.

mod archive;
mod class;
mod clutter;
mod entry;
mod id;
mod names;
mod platform;
mod tree;
mod unpack;

pub use class::{Class, Layout, discover, single};
pub use clutter::is_system_file;
pub use entry::{Contents, Entry};
pub(crate) use names::shared_start;
pub use unpack::read_folder;
