//! Writes the records of a tree as the parser reduces.
//!
//! Beside the parser's states runs a stack of symbols, each with its record and its span. For
//! `7 + 42`, with the grammar and the records that `attrgram_format::record` shows:
//!
//! ```text
//! action              writes      stack, as record:span
//! shift num                       -:0..1
//! reduce T -> num     record 0    0:0..1
//! reduce E -> T       nothing     0:0..1
//! shift +, shift num              0:0..1  -:2..3  -:4..6
//! reduce T -> num     record 4    0:0..1  -:2..3  4:4..6
//! reduce E -> E + T   record 8    8:0..6
//! ```

use super::Actions;
use super::links::{Edge, link_children};
use super::recipe::{self, BLOCK, Recipe, Recipes};
use crate::Span;
use crate::schema::Schema;
use crate::tree::Tree;
use crate::tree::link::link;
use crate::tree::record::{BUILT, BuiltToken, END, HEADER, NONE, RANK, Records, SITE, START};
use attrgram_format::tables::Lexer;

/// The most words in a tree: ids must stay below `NONE`, and the memory must be addressable.
const MAX_WORDS: usize = if usize::BITS > 32 { NONE as usize } else { 1 << 28 };
/// The most words to set aside before any is needed.
const MAX_FIRST_WORDS: usize = 1 << 24;

/// A symbol on the parser's stack.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub node: u32,
    pub start: u32,
    pub end: u32,
}

/// The records so far, and the symbols that have no parent yet.
pub struct Builder<'a> {
    schema: &'static Schema,
    lexer: &'static Lexer,
    rules: &'a [Recipe],
    /// By production. Without them the links, if any, are written at the end.
    edges: Option<&'a [Box<[Edge]>]>,
    /// A symbol without tokens lies at the end of the token before it, so every symbol ends where
    /// the last token so far does. An empty symbol at the bottom makes that hold from the start.
    pub(super) stack: Vec<Symbol>,
    pub(super) words: Vec<u32>,
    counts: Box<[u32]>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        schema: &'static Schema,
        lexer: &'static Lexer,
        recipes: &'a Recipes,
        text: &str,
    ) -> Self {
        let mut stack = Vec::with_capacity(32);
        stack.push(Symbol { node: NONE, start: 0, end: 0 });
        let words = Vec::with_capacity((2 * text.len() + 64).min(MAX_FIRST_WORDS));
        let counts = vec![0; schema.families].into();
        let edges = recipes.edges.as_deref();
        Builder { schema, lexer, rules: &recipes.rules, edges, stack, words, counts }
    }

    /// The same, for a parser that may take reductions back or move their records.
    pub(super) fn linking_at_the_end(self) -> Self {
        Builder { edges: None, ..self }
    }

    /// The tree, once the parser has accepted.
    pub fn finish(self, text: &str) -> Tree<'_> {
        self.finish_with(text, Vec::new())
    }

    /// The same, with the tokens of its built records.
    pub(super) fn finish_with<'src>(
        self,
        text: &'src str,
        tokens: Vec<BuiltToken<'src>>,
    ) -> Tree<'src> {
        let Builder { schema, lexer, edges, stack, mut words, counts, .. } = self;
        let root = stack[1].node;
        words.shrink_to_fit();
        if edges.is_some() {
            words[root as usize + SITE] = 0;
        } else if schema.linked {
            link(schema, &mut words, root);
        }
        let mut records = Records::new(schema, text, words, counts.into(), root);
        records.lexer = Some(lexer);
        records.tokens = tokens;
        Tree::new(records)
    }

    /// The span of the symbol that the stack has at a height, from 1.
    pub(super) fn span_at(&self, height: usize) -> Span {
        Span::new(self.stack[height].start as usize, self.stack[height].end as usize)
    }

    /// Where the last token on the stack ends.
    #[inline]
    pub fn last_end(&self) -> usize {
        self.stack[self.stack.len() - 1].end as usize
    }

    /// Drops the top symbol and gives its span. Its records, which are those after the first
    /// `written` words, go too, so that a tree holds nothing that its root does not reach.
    pub(super) fn discard(&mut self, written: usize) -> Span {
        self.unwrite(written);
        let [symbol] = self.pop();
        Span::new(symbol.start as usize, symbol.end as usize)
    }

    /// Drops the records after the first `written` words. Gives the index of their first built token.
    pub(super) fn unwrite(&mut self, written: usize) -> Option<usize> {
        let mut first_token = None;
        let mut record = written;
        while record < self.words.len() {
            let header = self.words[record + HEADER];
            let production = &self.schema.productions[usize::from(header as u16)];
            self.counts[self.schema.symbols[production.lhs].family] -= 1;
            record += production.size;
            if header & BUILT != 0 {
                first_token.get_or_insert(self.words[record] as usize);
                record += 1;
            }
        }
        self.words.truncate(written);
        first_token
    }

    /// Keeps this many symbols.
    pub(super) fn truncate(&mut self, height: usize) {
        self.stack.truncate(height + 1);
    }

    /// Makes the top symbol, which is `%error`, cover `skipped` too.
    pub(super) fn widen_top(&mut self, skipped: Span) {
        let [top] = self.pop();
        let start = if top.start == top.end { skipped.start as u32 } else { top.start };
        self.push(Symbol { node: top.node, start, end: skipped.end as u32 });
    }

    /// Puts a symbol on the stack.
    #[inline(always)]
    pub fn push(&mut self, symbol: Symbol) {
        self.stack.push(symbol);
    }

    /// Takes a rule's right side off the stack.
    #[inline]
    pub fn pop<const LENGTH: usize>(&mut self) -> [Symbol; LENGTH] {
        let symbols = *self.stack.last_chunk().expect("the right side is on the stack");
        self.stack.truncate(self.stack.len() - LENGTH);
        symbols
    }

    /// Adds a record, which lacks only its rank. `None` if the tree grows too large.
    #[inline]
    pub fn write<const SIZE: usize>(
        &mut self,
        family: usize,
        mut record: [u32; SIZE],
    ) -> Option<Symbol> {
        let node = self.words.len();
        if self.words.capacity() - node < SIZE {
            self.make_room(SIZE)?;
        }
        let count = &mut self.counts[family];
        record[RANK] = *count;
        *count += 1;
        self.words.extend(record);
        Some(Symbol { node: node as u32, start: record[START], end: record[END] })
    }

    /// Points the children of a new record to it.
    #[inline(always)]
    pub fn link(&mut self, node: u32, production: usize) {
        if let Some(edges) = self.edges {
            link_children(&mut self.words, node as usize, &edges[production]);
        }
    }

    /// `None` if the tree cannot have this many more words.
    pub(super) fn make_room_for(&mut self, more: usize) -> Option<()> {
        if self.words.capacity() - self.words.len() < more {
            self.make_room(more)
        } else {
            Some(())
        }
    }

    /// Grows by half, since a tree is most of what a parse takes.
    #[cold]
    fn make_room(&mut self, more: usize) -> Option<()> {
        let left = MAX_WORDS - self.words.len();
        (more <= left).then(|| self.words.reserve_exact((self.words.len() / 2 + more).min(left)))
    }
}

impl Actions for Builder<'_> {
    fn written(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    fn shift(&mut self, _terminal: usize, start: usize, end: usize) {
        self.push(Symbol { node: NONE, start: start as u32, end: end as u32 });
    }

    /// Gives up only if the tree grows too large.
    #[inline(always)]
    fn reduce(&mut self, rule: usize) -> Option<()> {
        match &self.rules[rule] {
            Recipe::Nothing => Some(()),
            Recipe::Unit(unit) => self.reduce_unit(unit),
            Recipe::Records(records) => self.reduce_any(records),
        }
    }
}

impl Builder<'_> {
    #[inline(always)]
    fn reduce_unit(&mut self, unit: &recipe::Unit) -> Option<()> {
        let node = self.words.len();
        if self.words.capacity() - node < BLOCK {
            self.make_room(BLOCK)?;
        }
        self.words.extend_from_slice(&unit.block);
        self.words.truncate(node + unit.size);
        let words = &mut *self.words;
        let [.., symbol] = &mut *self.stack else { return None };
        let count = &mut self.counts[unit.family];
        words[node + END] = symbol.end;
        words[node + START] = symbol.start;
        words[node + RANK] = *count;
        *count += 1;
        if let Some(child) = &unit.child {
            words[node + child.offset] = symbol.node;
            if let (Some(edge), Some(_)) = (&child.edge, self.edges) {
                edge.link(words, node, symbol.node as usize);
            }
        }
        symbol.node = node as u32;
        Some(())
    }

    /// Inlined, it would take the registers of the parser's loop.
    #[inline(never)]
    fn reduce_any(&mut self, rule: &recipe::Records) -> Option<()> {
        let first = self.words.len();
        if self.words.capacity() - first < rule.words + BLOCK {
            self.make_room(rule.words + BLOCK)?;
        }
        let stack = &*self.stack;
        let base = stack.len() - rule.length;
        let mut next = first;
        let mut node = 0;
        let mut start = 0;
        let mut end = 0;
        let mut records = &*rule.records;
        while let [record, later @ ..] = records {
            let mut symbol = base + record.from;
            let past = base + record.to;
            while symbol < past && stack[symbol].start == stack[symbol].end {
                symbol += 1;
            }
            end = stack[past - 1].end;
            start = if symbol < past { stack[symbol].start } else { end };
            node = next;
            next += record.size;
            self.words.extend_from_slice(&record.block);
            if record.size > BLOCK {
                self.words.extend_from_slice(&record.rest);
            }
            self.words.truncate(next);
            let words = &mut *self.words;
            words[node + END] = end;
            words[node + START] = start;
            words[node + RANK] = self.counts[record.family];
            self.counts[record.family] += 1;
            let mut children = &*record.children;
            while let [child, rest @ ..] = children {
                let id = match child.is_made {
                    true => first + child.index,
                    false => stack[base + child.index].node as usize,
                };
                words[node + child.offset] = id as u32;
                if let (Some(edge), Some(_)) = (&child.edge, self.edges) {
                    edge.link(words, node, id);
                }
                children = rest;
            }
            let mut places = &*record.places;
            while let [place, rest @ ..] = places {
                let token = &stack[base + place.index];
                words[node + place.offset] = if place.is_end { token.end } else { token.start };
                places = rest;
            }
            records = later;
        }
        self.stack.truncate(base);
        self.push(Symbol { node: node as u32, start, end });
        Some(())
    }
}
