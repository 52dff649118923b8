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
use crate::Span;
use crate::schema::Schema;
use crate::tree::Tree;
use crate::tree::link::link;
use crate::tree::record::{BUILT, BuiltToken, END, HEADER, NONE, RANK, Records, START};
use attrgram_format::tables::{Field, Lexer, Rule, Tables};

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
    rules: &'a [Rule],
    /// A symbol without tokens lies at the end of the token before it, so every symbol ends where
    /// the last token so far does. An empty symbol at the bottom makes that hold from the start.
    pub(super) stack: Vec<Symbol>,
    pub(super) words: Vec<u32>,
    counts: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(schema: &'static Schema, tables: &'static Tables, text: &str) -> Self {
        let mut stack = Vec::with_capacity(32);
        stack.push(Symbol { node: NONE, start: 0, end: 0 });
        let words = Vec::with_capacity((2 * text.len() + 64).min(MAX_FIRST_WORDS));
        let counts = vec![0; schema.families];
        Builder { schema, lexer: &tables.lexer, rules: &tables.rules, stack, words, counts }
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
        let Builder { schema, lexer, stack, mut words, counts, .. } = self;
        let root = stack[1].node;
        words.shrink_to_fit();
        if schema.linked {
            link(schema, &mut words, root);
        }
        let mut records = Records::new(schema, text, words, counts, root);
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
        let rule = &self.rules[rule];
        if rule.words == 0 {
            return Some(());
        }
        let first = self.words.len();
        if rule.words > self.words.capacity() - first {
            self.make_room(rule.words)?;
        }
        let stack = &*self.stack;
        let words = &mut self.words;
        let counts = &mut *self.counts;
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
            words.extend_from_slice(&[record.header, counts[record.family], start, end]);
            counts[record.family] += 1;
            let mut fields = &*record.fields;
            while let [field, rest @ ..] = fields {
                words.push(match *field {
                    Field::Node(index) => stack[base + index as usize].node,
                    Field::Start(index) => stack[base + index as usize].start,
                    Field::End(index) => stack[base + index as usize].end,
                    Field::Made(offset) => first as u32 + offset,
                    Field::Member(symbol) => symbol,
                    Field::Nothing => NONE,
                });
                fields = rest;
            }
            records = later;
        }
        self.stack.truncate(base);
        self.push(Symbol { node: node as u32, start, end });
        Some(())
    }
}
