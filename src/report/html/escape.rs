//! How every value reaches a page. `askama.toml` makes this the templates' escaper.

use std::fmt::{self, Write};

use askama::filters::{Escaper, Html};

use crate::text;

/// Escapes markup, and spells out characters that could hide or reorder their neighbours.
#[derive(Debug, Clone, Copy)]
pub struct AsText;

impl Escaper for AsText {
    fn write_escaped_str<W: Write>(&self, page: W, value: &str) -> fmt::Result {
        if value.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            Html.write_escaped_str(page, value)
        } else {
            Html.write_escaped_str(page, &text::visible_lines(value))
        }
    }
}
