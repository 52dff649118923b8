//! The texts that a command is given.

use std::path::PathBuf;

use crate::frontmatter;

/// An input, or a grammar in plain BNF.
pub struct Text {
    /// What messages call it.
    pub name: String,
    /// Its content.
    pub text: String,
}

/// The file that holds a spec.
#[derive(Clone)]
pub struct Source {
    /// What messages call it.
    pub file_name: String,
    /// As rustc sees it: with no byte order mark, with LF for CRLF, and with blanks for frontmatter.
    pub text: String,
    /// The manifest in its frontmatter, at the offsets that it has in the file.
    pub manifest: Option<String>,
    /// The spec that was asked for, if the file has several.
    pub module: Option<String>,
    /// The file's whole path. A path in `extends` may name a folder of it as the crate.
    pub path: PathBuf,
    /// Whether it is a standard spec, which `extends` finds in `attrgram_specs`.
    pub is_standard: bool,
}

impl Source {
    /// A file of the user's, whose name is all that is known of its path.
    pub fn new(file_name: String, text: &str) -> Source {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        let (text, manifest) = match frontmatter::split(&text) {
            Some((rust, manifest)) => (rust, Some(manifest)),
            None => (text, None),
        };
        let path = PathBuf::from(&file_name);
        Source { file_name, text, manifest, module: None, path, is_standard: false }
    }
}
