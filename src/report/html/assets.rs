//! The style sheets and the script that are written into the pages.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const PAGE_CSS: &str = include_str!("assets/page.css");

pub static FEEDBACK_STYLE: LazyLock<Inline> = LazyLock::new(|| Inline::new(&[PAGE_CSS]));
pub static STAFF_STYLE: LazyLock<Inline> =
    LazyLock::new(|| Inline::new(&[PAGE_CSS, include_str!("assets/staff.css")]));
pub static STAFF_SCRIPT: LazyLock<Inline> = LazyLock::new(|| Inline::new(&[include_str!("assets/staff.js")]));

pub struct Inline {
    pub text: String,
    /// The source expression by which a content security policy allows this text and no other.
    pub source: String,
}

impl Inline {
    fn new(files: &[&str]) -> Self {
        // A browser drops the carriage returns of a Windows checkout before it hashes.
        let text = files.concat().replace('\r', "");
        let source = format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(&text)));
        Self { text, source }
    }
}
