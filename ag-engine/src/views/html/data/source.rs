//! The source that a page holds: its files in the order of their names, with a line end between two.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::json::{Text, table};
use crate::diagnostics::Sources;
use crate::{Diagnostic, Node, Span};

const MAX_BYTES: usize = 1_000_000;
const MAX_LINES: usize = 50_000;

pub(super) struct Source<'src> {
    /// As much as there is room for.
    kept: String,
    /// The length of it all.
    length: usize,
    /// Where each file starts.
    starts: BTreeMap<&'src str, usize>,
}

impl<'src> Source<'src> {
    /// A file that could not be read has only its diagnostic, and is shown empty.
    pub fn new(sources: &Sources<'src>, diagnostics: &'src [Diagnostic]) -> Self {
        let mut texts = BTreeMap::from_iter(diagnostics.iter().map(|own| (own.file.as_str(), "")));
        texts.extend(sources.files().map(|file| (file.name, file.text)));
        let mut source = Source { kept: String::new(), length: 0, starts: BTreeMap::new() };
        for (name, text) in texts {
            if !source.starts.is_empty() {
                source.push("\n");
            }
            source.starts.insert(name, source.length);
            source.push(text);
        }
        if let Some((end, _)) = source.kept.match_indices('\n').nth(MAX_LINES - 1) {
            source.kept.truncate(end + 1);
        }
        source
    }

    fn push(&mut self, text: &str) {
        if self.lost() == 0 {
            self.kept += &text[..text.floor_char_boundary(MAX_BYTES - self.length)];
        }
        self.length += text.len();
    }

    /// How many bytes there was no room for.
    pub fn lost(&self) -> usize {
        self.length - self.kept.len()
    }

    /// Where the page has these bytes of a file.
    pub fn span(&self, file: &str, span: Span) -> Span {
        let start = self.starts.get(file).copied().unwrap_or(0);
        Span::new(start + span.start, start + span.end)
    }

    pub fn span_of(&self, node: &Node) -> Span {
        match node.source_file() {
            Some(file) => self.span(file.name, node.span_in_file()),
            None => Span::new(0, self.length),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> fmt::Result {
        write!(out, r#","source":{}"#, Text(&self.kept))?;
        let shown = self.starts.iter().filter(|&(_, &start)| start <= self.kept.len());
        table(out, "files", shown, |out, (name, start)| write!(out, "[{},{start}]", Text(name)))
    }
}
