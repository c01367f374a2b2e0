//! Tells source files, headers and programs apart.

use std::sync::Arc;

use bstr::ByteSlice;

use crate::config::program::Language;
use crate::files::File;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Source(Language),
    /// C or C++ that is only ever included.
    Header,
    Other,
}

impl Kind {
    pub fn of(file: &File) -> Self {
        let first_line = file.bytes.lines().next().unwrap_or_default();
        match Self::of_name(file.name()) {
            Self::Other
                if file.extension().is_none() && is_script(file) && first_line.contains_str("python") =>
            {
                Self::Source(Language::Python)
            }
            kind => kind,
        }
    }

    pub fn of_name(name: &str) -> Self {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::Source(Language::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" | "cp" => Self::Source(Language::Cpp),
            "h" | "hpp" | "hh" | "hxx" | "h++" | "tpp" | "tcc" | "ipp" | "inl" => Self::Header,
            "py" => Self::Source(Language::Python),
            "java" => Self::Source(Language::Java),
            "rs" => Self::Source(Language::Rust),
            _ => Self::Other,
        }
    }

    pub fn language(self) -> Option<Language> {
        match self {
            Self::Source(language) => Some(language),
            Self::Header | Self::Other => None,
        }
    }

    /// Whether a file of this kind can be part of a program in `language`.
    pub fn suits(self, language: Language) -> bool {
        match self {
            Self::Source(own) => own == language || (own.is_c_family() && language.is_c_family()),
            Self::Header => language.is_c_family(),
            Self::Other => true,
        }
    }
}

pub fn is_script(file: &File) -> bool {
    let bytes = file.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&file.bytes);
    // `#![` opens a Rust attribute.
    bytes.starts_with(b"#!") && !bytes.starts_with(b"#![")
}

/// A source file or script as a Unix editor would have saved it. Other files are left alone.
pub fn normalized(file: &File) -> File {
    let kind = Kind::of(file);
    if kind == Kind::Other && !is_script(file) {
        return file.clone();
    }
    // Bytes in an old encoding keep their meaning in a C string, but `javac` refuses them.
    let decode =
        encoding_rs::Encoding::for_bom(&file.bytes).is_some() || kind == Kind::Source(Language::Java);
    let mut bytes: Arc<[u8]> =
        if decode { text::decode(&file.bytes).as_bytes().into() } else { file.bytes.clone() };
    // A script may carry binary data after its text, so only its first line is evidence.
    let crlf = match kind {
        Kind::Other => bytes.lines_with_terminator().next().is_some_and(|line| line.ends_with(b"\r\n")),
        _ => bytes.contains_str("\r\n"),
    };
    if crlf {
        bytes = bytes.replace("\r\n", "\n").into();
    }
    File { path: file.path.clone(), bytes, executable: is_script(file) }
}
