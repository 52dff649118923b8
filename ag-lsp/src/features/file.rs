//! One file, with the tree that has it. Here a span is the tree's, which counts through all its files.

use std::rc::Rc;

use attrgram_engine::__private::internals::NodeInternals;
use attrgram_engine::__private::schema::Kind;
use attrgram_engine::__private::{Editor, Site, SourceFile, Verb, is_written};
use attrgram_engine::{Node, Span, TriviaKind};
use gen_lsp_types::{Location, Position, Range, TextDocumentIdentifier};

use crate::positions::Lines;
use crate::project::Project;

pub struct File<'a, 'src> {
    pub project: &'a Project,
    pub editor: &'a Editor<'a, 'src>,
    pub source: &'a SourceFile<'src>,
    pub lines: Rc<Lines>,
}

impl Project {
    /// `None` if the document is not of this language.
    pub(super) fn read<R>(
        &self,
        document: &TextDocumentIdentifier,
        reader: impl FnOnce(&File) -> Option<R>,
    ) -> Option<R> {
        self.read_named(&self.name(&document.uri), reader)
    }

    pub(super) fn read_named<R>(
        &self,
        name: &str,
        reader: impl FnOnce(&File) -> Option<R>,
    ) -> Option<R> {
        let mut reader = Some(reader);
        let mut result = None;
        self.workspace.edit(name, &mut |editor| {
            if let Some((source, reader)) = editor.sources().named(name).zip(reader.take()) {
                result = reader(&File { project: self, editor, source, lines: self.lines(name) });
            }
        });
        result
    }
}

impl<'a, 'src> File<'a, 'src> {
    pub fn span(&self) -> Span {
        Span::new(self.source.start, self.source.start + self.source.text.len())
    }

    pub fn offset(&self, position: Position) -> usize {
        self.source.start + self.lines.offset(position)
    }

    /// Takes a span of this file.
    pub fn range(&self, span: Span) -> Range {
        self.lines.range(self.source.within(span))
    }

    /// Takes a span of any file of the tree.
    pub fn location(&self, span: Span) -> Location {
        let source = self.editor.sources().file_at(span.start);
        self.project.location(source.name, source.within(span))
    }

    /// The node that has all of the file.
    pub fn top(&self) -> Option<Node<'a, 'src>> {
        self.editor.top(self.source, self.project.workspace.has_files())
    }

    /// The nodes that were parsed from it, in pre-order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a, 'src>> {
        let all = self.top().into_iter().flat_map(|top| top.descendants());
        all.filter(|node| !node.is_computed() && is_written(*node))
    }

    /// Without those of layout.
    pub fn tokens(&self) -> impl Iterator<Item = Node<'a, 'src>> {
        self.nodes().filter(|node| node.is_token() && node.kind() != Kind::Literal(""))
    }

    pub fn comments(&self) -> Vec<Span> {
        let SourceFile { text, start, .. } = *self.source;
        let tokens = self.tokens().map(|token| self.source.within(token.span()));
        let mut comments = Vec::new();
        let mut last_end = 0;
        for token in tokens.chain([Span::new(text.len(), text.len())]) {
            let gap = Span::new(last_end, token.start.max(last_end));
            let pieces = self.project.workspace.parser().trivia(text, gap).into_iter();
            let own = pieces.filter(|piece| piece.kind == TriviaKind::Comment);
            comments.extend(own.map(|own| Span::new(start + own.span.start, start + own.span.end)));
            last_end = token.end;
        }
        comments
    }

    /// The nodes at a cursor, from the top down. It may stand just after the last.
    pub fn path(&self, offset: usize) -> Vec<Node<'a, 'src>> {
        let mut path = Vec::new();
        let mut level = Vec::from_iter(self.top());
        loop {
            level.retain(|node| !node.is_computed() && !node.span().is_empty());
            let has = |node: &&Node| node.span().range().contains(&offset);
            let ends = |node: &&Node| node.span().end == offset;
            let Some(&node) = level.iter().find(has).or(level.iter().find(ends)) else {
                return path;
            };
            path.push(node);
            level = node.children().collect();
        }
    }

    /// The place that a cursor means among those with such statements, and their statements there.
    /// That is the smallest, but one that starts at the cursor wins against one that ends there.
    pub fn sites_at(&self, verbs: &[Verb], offset: usize) -> Vec<(Verb, Site<'a, 'src>)> {
        let of = |&verb: &Verb| {
            let sites = self.editor.sites(verb, Span::new(offset, offset));
            sites.into_iter().map(move |site| (verb, site))
        };
        let mut sites = Vec::from_iter(verbs.iter().flat_map(of));
        sites.retain(|(_, site)| !site.place.is_missing());
        let places = Vec::from_iter(sites.iter().map(|(_, site)| site.place.span()));
        let has_next = places.iter().any(|place| place.start == offset);
        let candidates = places.into_iter().filter(|place| !has_next || place.end > offset);
        let best = candidates.min_by_key(|place| place.end - place.start);
        sites.retain(|(_, site)| Some(site.place.span()) == best);
        sites
    }
}

/// Whether a character can be part of a name or a keyword, in most languages.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
