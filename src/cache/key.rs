//! Digests of everything that can change an outcome.

use serde::{Deserialize, Serialize};

/// Identifies this build of mazegrade: its version and a digest of its source.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("MAZEGRADE_SOURCE_DIGEST"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key([u8; 32]);

impl Key {
    /// Starts a key. `purpose` keeps keys of different kinds apart.
    pub fn builder(purpose: &str) -> KeyBuilder {
        KeyBuilder(blake3::Hasher::new()).bytes(VERSION).bytes(purpose)
    }

    pub fn hex(&self) -> String {
        blake3::Hash::from_bytes(self.0).to_string()
    }
}

#[derive(Clone)]
pub struct KeyBuilder(blake3::Hasher);

impl KeyBuilder {
    pub fn bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        self
    }

    /// Adds a small value, such as a group of settings. Use [`Self::bytes`] for file contents.
    pub fn value(self, value: &impl Serialize) -> Self {
        self.bytes(postcard::to_stdvec(value).expect("settings and keys can always be encoded"))
    }

    pub fn finish(self) -> Key {
        Key(self.0.finalize().into())
    }
}
