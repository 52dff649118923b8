//! Makes one tree of the trees of many files.
//!
//! With `Program -> File*`, each text is parsed as a program of one file. The records below its
//! `File` are copied, with their ids and offsets moved up, and a new list and root are written:
//!
//! ```text
//! a        [below a] empty element Program
//! b        [below b] empty element Program
//! joined   empty [below a] element [below b] element Program
//! ```

use super::Tree;
use super::link::link;
use super::record::{BUILT, BuiltToken, EMPTY, HEADER, NONE, Nodes, RANK, Records, first_operand};
use super::words::{Layouts, Word};
use crate::Span;
use crate::diagnostics::Sources;
use crate::parse::MAX_INPUT;
use crate::schema::Schema;
use attrgram_format::tables::Lexer;

/// Leaves ids for computed children.
const MAX_WORDS: usize = NONE as usize / 2;
/// Where a root keeps its list.
pub(super) const LIST: usize = first_operand(true, false);
/// Where an element keeps the list before it. Its file comes next.
pub(super) const EARLIER: usize = first_operand(true, true);

/// The records of the files so far.
pub(crate) struct Joiner<'src> {
    schema: &'static Schema,
    layouts: Layouts,
    /// The productions of the root and of an element.
    root: usize,
    element: usize,
    /// The offsets that are left free after each file.
    room: usize,
    words: Vec<u32>,
    tokens: Vec<BuiltToken<'src>>,
    counts: Vec<u32>,
    sources: Option<Sources<'src>>,
    lexer: Option<&'static Lexer>,
    /// The list so far, and its span.
    list: u32,
    span: Option<Span>,
}

impl<'src> Joiner<'src> {
    /// The schema is linked, and of a spec with `files`.
    pub fn new(schema: &'static Schema, room: usize) -> Self {
        let root = schema.symbols[schema.start].productions[0];
        let list = &schema.symbols[schema.productions[root].children[0].symbol];
        let mut joiner = Joiner {
            schema,
            layouts: Layouts::new(schema),
            root,
            element: list.productions[1],
            room,
            words: Vec::new(),
            tokens: Vec::new(),
            counts: vec![0; schema.families],
            sources: None,
            lexer: None,
            list: 0,
            span: None,
        };
        joiner.write(list.productions[0]);
        joiner.words[HEADER] |= EMPTY;
        joiner
    }

    /// Adds the file of a tree. `None` if there is no room for it.
    pub fn add(&mut self, tree: &Tree<'src>) -> Option<()> {
        let records = &*tree.__records;
        let own = &records.sources.first;
        let taken = self.sources.as_ref().map_or(0, Sources::end);
        if taken + own.text.len() > MAX_INPUT || self.words.len() + records.words.len() > MAX_WORDS
        {
            return None;
        }
        let first_byte = match &mut self.sources {
            Some(sources) => sources.push(own.name, own.text, self.room),
            None => self.sources.insert(Sources::new(own.name, own.text)).first.start,
        };
        self.lexer = records.lexer;

        let element = records.word(records.root, LIST);
        let below = &records.words[..records.word(element, EARLIER) as usize];
        let first_id = self.words.len() as u32;
        self.words.extend_from_slice(below);
        self.relocate(first_id, first_byte as u32);
        let moved = |span: Span| Span::new(first_byte + span.start, first_byte + span.end);
        let tokens = records.tokens.iter();
        self.tokens.extend(tokens.map(|&token| BuiltToken { span: moved(token.span), ..token }));

        let file = records.word(element, EARLIER + 1);
        let span = moved(records.span(file));
        self.span = Some(self.span.map_or(span, |earlier| earlier.to(span)));
        let element = self.write(self.element);
        self.words[element + EARLIER] = self.list;
        self.words[element + EARLIER + 1] = first_id + file;
        self.list = element as u32;
        Some(())
    }

    /// The tree of them all.
    pub fn finish(mut self) -> Tree<'src> {
        let root = self.write(self.root);
        self.words[root + LIST] = self.list;
        link(self.schema, &mut self.words, root as u32);
        let mut records = Records::new(self.schema, "", self.words, self.counts, root as u32);
        records.tokens = self.tokens;
        records.lexer = self.lexer;
        records.sources = self.sources.unwrap_or(records.sources);
        Tree::new(records)
    }

    /// Adds a record that covers the files so far, and gives its id.
    fn write(&mut self, production: usize) -> usize {
        let node = self.words.len();
        let Span { start, end } = self.span.unwrap_or_default();
        let rank = self.next_rank(production);
        self.words.extend([production as u32, rank, start as u32, end as u32]);
        self.words.resize(node + self.schema.productions[production].size, NONE);
        node
    }

    fn next_rank(&mut self, production: usize) -> u32 {
        let family = self.schema.symbols[self.schema.productions[production].lhs].family;
        self.counts[family] += 1;
        self.counts[family] - 1
    }

    /// Moves up all that the records from `first_id` on point at.
    fn relocate(&mut self, first_id: u32, first_byte: u32) {
        let first_token = self.tokens.len() as u32;
        let mut node = first_id as usize;
        while node < self.words.len() {
            let header = self.words[node + HEADER];
            self.words[node + RANK] = self.next_rank(usize::from(header as u16));
            let layout = self.layouts.of(header);
            for (word, kind) in self.words[node..].iter_mut().zip(layout) {
                match kind {
                    // A list's first element has no separator.
                    _ if *word == NONE => {}
                    Word::Offset => *word += first_byte,
                    Word::Child | Word::Group | Word::Earlier => *word += first_id,
                    // The links upwards are made anew, once the tree is whole.
                    Word::Parent | Word::Site | Word::Owner | Word::Rank | Word::Other => {}
                }
            }
            node += layout.len();
            if header & BUILT != 0 {
                self.words[node] += first_token;
                node += 1;
            }
        }
    }
}
