//! Writes the records of a tree as the parser reduces.

use std::sync::Arc;

use super::tables::{FIXED_WORDS, Field, Rule, SYMBOL_WORDS, Tables};
use super::{Actions, grow, zeroed};
use crate::Span;
use crate::schema::Schema;
use crate::tree::Tree;
use crate::tree::link::link;
use crate::tree::record::{END, HEADER, NONE, RANK, Records, START};

/// The most words in a tree: ids must stay below `NONE`, and the memory must be addressable.
const MAX_WORDS: usize = if usize::BITS > 32 { NONE as usize } else { 1 << 28 };
/// The most words to set aside before any is needed.
const MAX_FIRST_WORDS: usize = 1 << 24;

// The words of a symbol on the stack.
const NODE: usize = 0;
const FROM: usize = 1;
const TO: usize = 2;

pub(super) struct Builder<'a> {
    schema: &'static Schema,
    rules: &'a [Rule],
    /// A symbol without tokens lies at the end of the token before it, so every symbol ends where
    /// the last token so far does. An empty symbol at the bottom makes that hold from the start.
    stack: Box<[u32]>,
    stack_used: usize,
    stack_capacity: usize,
    words: Box<[u32]>,
    words_used: usize,
    words_capacity: usize,
    counts: Box<[u32]>,
}

impl<'a> Builder<'a> {
    pub fn new(schema: &'static Schema, tables: &'a Tables, text: &str) -> Self {
        let stack_capacity = 32 * SYMBOL_WORDS;
        let words_capacity = (2 * text.len() + 64).min(MAX_FIRST_WORDS);
        Builder {
            schema,
            rules: &tables.rules,
            stack: zeroed(stack_capacity),
            stack_used: SYMBOL_WORDS,
            stack_capacity,
            words: zeroed(words_capacity),
            words_used: 0,
            words_capacity,
            counts: zeroed(schema.families),
        }
    }

    /// The tree, once the parser has accepted.
    pub fn finish(self, text: &str) -> Tree<'_> {
        let (schema, root) = (self.schema, self.stack[SYMBOL_WORDS + NODE]);
        let mut words = self.words.into_vec();
        words.truncate(self.words_used);
        words.shrink_to_fit();
        if schema.linked {
            link(schema, &mut words, 0, schema.start, root, NONE, 0);
        }
        let counts = self.counts.into_vec();
        let records = Records { schema, text, words, tokens: Vec::new(), counts, root };
        Tree { __records: Arc::new(records) }
    }

    /// How many words have been written.
    pub fn written(&self) -> usize {
        self.words_used
    }

    /// Where the last token on the stack ends.
    pub fn last_end(&self) -> usize {
        self.stack[self.stack_used - SYMBOL_WORDS + TO] as usize
    }

    /// Drops the top symbol and gives its span. Its records, which are those after the first
    /// `written` words, go too, so that a tree holds nothing that its root does not reach.
    pub fn discard(&mut self, written: usize) -> Span {
        let mut record = written;
        while record < self.words_used {
            let production = &self.schema.productions[self.words[record + HEADER] as u16 as usize];
            self.counts[self.schema.symbols[production.lhs].family] -= 1;
            record += production.size;
        }
        self.words_used = written;
        self.stack_used -= SYMBOL_WORDS;
        let symbol = &self.stack[self.stack_used..];
        Span::new(symbol[FROM] as usize, symbol[TO] as usize)
    }

    /// Makes the top symbol, which is `%error`, cover `skipped` too.
    pub fn widen_top(&mut self, skipped: Span) {
        let symbol = &mut self.stack[self.stack_used - SYMBOL_WORDS..];
        if symbol[FROM] == symbol[TO] {
            symbol[FROM] = skipped.start as u32;
        }
        symbol[TO] = skipped.end as u32;
    }

    #[inline(always)]
    fn push(&mut self, node: u32, start: u32, end: u32) {
        let top = self.stack_used;
        if top == self.stack_capacity {
            self.stack_capacity *= 2;
            grow(&mut self.stack, self.stack_capacity);
        }
        self.stack[top + NODE] = node;
        self.stack[top + FROM] = start;
        self.stack[top + TO] = end;
        self.stack_used = top + SYMBOL_WORDS;
    }

    #[cold]
    fn make_room(&mut self, more: usize) -> Option<()> {
        let needed = self.words_used.checked_add(more).filter(|&needed| needed <= MAX_WORDS)?;
        self.words_capacity = needed.saturating_mul(2).min(MAX_WORDS);
        grow(&mut self.words, self.words_capacity);
        Some(())
    }
}

impl Actions for Builder<'_> {
    #[inline(always)]
    fn shift(&mut self, _terminal: usize, start: usize, end: usize) {
        self.push(NONE, start as u32, end as u32);
    }

    /// Gives up only if the tree grows too large.
    #[inline(always)]
    fn reduce(&mut self, rule: usize) -> Option<()> {
        let rule = &self.rules[rule];
        if rule.words == 0 {
            return Some(());
        }
        if rule.words > self.words_capacity - self.words_used {
            self.make_room(rule.words)?;
        }
        let (stack, words) = (&*self.stack, &mut *self.words);
        let base = self.stack_used - rule.length * SYMBOL_WORDS;
        let first = self.words_used;
        let (mut next, mut node, mut start, mut end) = (first, 0, 0, 0);
        let mut records = &*rule.records;
        while let [record, later @ ..] = records {
            let (mut symbol, past) = (base + record.from, base + record.to);
            while symbol < past && stack[symbol + FROM] == stack[symbol + TO] {
                symbol += SYMBOL_WORDS;
            }
            end = stack[past - SYMBOL_WORDS + TO];
            start = if symbol < past { stack[symbol + FROM] } else { end };
            node = next;
            words[node + HEADER] = record.header;
            words[node + RANK] = self.counts[record.family];
            words[node + START] = start;
            words[node + END] = end;
            self.counts[record.family] += 1;
            next += FIXED_WORDS;
            let mut fields = &*record.fields;
            while let [field, rest @ ..] = fields {
                words[next] = match *field {
                    Field::Stack(offset) => stack[base + offset as usize],
                    Field::Made(offset) => first as u32 + offset,
                    Field::Nothing => NONE,
                };
                next += 1;
                fields = rest;
            }
            records = later;
        }
        self.words_used = next;
        self.stack_used = base;
        self.push(node as u32, start, end);
        Some(())
    }
}
