//! Where a node lies in a tree of several files.
//!
//! A span counts in one space of offsets, in which the files lie in any order. What a person sees
//! counts from the start of a file.

use std::fmt::{self, Display};

use super::Node;
use crate::Span;
use crate::diagnostics::{SourceFile, Sources};

impl<'a, 'src> Node<'a, 'src> {
    /// Its bytes in the text of its own [`file`](Node::file). Outside a workspace this is its
    /// [`span`](Node::span). The root of many files is in none, and has an empty one.
    pub fn span_in_file(&self) -> Span {
        match self.source_file() {
            None => Span::default(),
            // A built tree's spans need not lie in its text.
            Some(file) if file.name.is_empty() && file.start == 0 => self.span(),
            Some(file) => file.within(self.span()),
        }
    }

    pub(crate) fn sources(&self) -> &'a Sources<'src> {
        &self.records().sources
    }

    /// `None` for the root of many files.
    pub(crate) fn source_file(&self) -> Option<&'a SourceFile<'src>> {
        (!self.is_above_files()).then(|| self.sources().file_at(self.span().start))
    }

    /// Where it starts. `None` for the root of many files.
    pub(crate) fn location(&self) -> Option<Location<&'src str>> {
        let file = self.source_file()?;
        let position = file.position(self.span_in_file().start);
        Some(Location { file: file.name, line: position.line, column: position.column })
    }

    /// The name of the file that it is the whole of, under a root of many files.
    pub(crate) fn whole_file(&self) -> Option<&'src str> {
        let may_be = self.schema().has_files && !self.is_token() && !self.is_computed();
        (may_be && self.parent()?.is_above_files()).then(|| self.file())
    }

    fn is_above_files(&self) -> bool {
        let is_root = !self.is_token() && self.__id() == self.records().root;
        is_root
            && self.schema().has_files
            && self.sources().files().any(|file| !file.name.is_empty())
    }
}

/// Displays as `FILE:LINE:COLUMN`, or as `LINE:COLUMN` if the file has no name.
#[derive(Clone)]
pub struct Location<Name> {
    pub(crate) file: Name,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl<Name: AsRef<str>> Display for Location<Name> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref();
        if !file.is_empty() {
            write!(f, "{file}:")?;
        }
        write!(f, "{}:{}", self.line, self.column)
    }
}
