//! From a platform's download to its upload.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod discovery;
mod fixtures;
mod gradebooks;
mod platforms;
mod policy;
