//! Makes a tree's records from a built tree.
//!
//! Children come before their parents, so this is a walk in post-order. It has a stack of its own,
//! so that depth is no limit. For a built `7 + 42`, with the grammar and the records that
//! `attrgram_format::record` shows:
//!
//! ```text
//! open nodes   step                                  ids of the top node's parts
//! E E T        T has all its parts: write record 0
//! E E          `E -> T` is elided, so its id is 0    0
//! E            `+` is a token, and has no record     0 NONE
//! E T          write record 4
//! E            write record 8                        0 NONE 4
//! ```
//!
//! A parsed token is only a place in the input. A built one may have any text, so a record with such
//! a token is marked `BUILT`, and has one more word: where its tokens start in a list beside the tree.

use std::sync::Arc;

use super::Tree;
use super::built::Part;
use super::link::link;
use super::record::{BUILT, BuiltToken, EMPTY, END, HEADER, NONE, RANK, Records, START, Text};
use crate::Span;
use crate::diagnostics::{SourceFile, Sources};
use crate::schema::{Kind, Operand, Schema};

/// Where built records are written.
#[derive(Default)]
pub(super) struct RecordWriter<'src> {
    pub words: Vec<u32>,
    pub tokens: Vec<BuiltToken<'src>>,
    pub counts: Vec<u32>,
}

impl<'src> RecordWriter<'src> {
    /// Adds a record whose children and links are `NONE`, and gives its offset. `own` takes each
    /// text that a token owns, and gives an index for it.
    pub fn write(
        &mut self,
        schema: &Schema,
        input: &SourceFile,
        id: usize,
        span: Span,
        parts: &[Part<'src>],
        own: &mut dyn FnMut(&Arc<str>) -> u32,
    ) -> usize {
        let production = &schema.productions[id];
        let symbol = &schema.symbols[production.lhs];
        let is_empty = symbol.kind.is_group() && symbol.productions[0] == id;
        let node = self.words.len();
        self.words.resize(node + production.size, NONE);
        let record = &mut self.words[node..];
        record[HEADER] = id as u32 | if is_empty { EMPTY } else { 0 };
        record[RANK] = self.counts[symbol.family];
        record[START] = span.start as u32;
        record[END] = span.end as u32;
        self.counts[symbol.family] += 1;
        let children = parts.iter().zip(production.children);
        let tokens = children.filter(|(_, child)| schema.symbols[child.symbol].kind.is_token());
        let is_parsed = tokens.clone().all(|(part, child)| {
            let token = part.as_token(kind_of(schema, child.symbol), input, span, |_| NONE);
            keep_as_parsed(record, child.operand, token, input)
        });
        if !is_parsed {
            record[HEADER] |= BUILT;
            self.words.push(self.tokens.len() as u32);
            for (part, child) in tokens {
                let kind = kind_of(schema, child.symbol);
                self.tokens.push(part.as_token(kind, input, span, &mut *own));
            }
        }
        node
    }
}

/// The kind of a token. A choice that is given no text, as a separator is not, is its first member.
fn kind_of(schema: &Schema, symbol: usize) -> Kind {
    match schema.symbols[symbol].kind {
        Kind::Choice(members) => schema.symbols[members[0]].kind,
        kind => kind,
    }
}

/// Notes a token in its record as a parser would, which takes less room, if it is part of the input.
fn keep_as_parsed(
    record: &mut [u32],
    operand: Operand,
    token: BuiltToken,
    input: &SourceFile,
) -> bool {
    let Operand::Token(from, to) = operand else { return false };
    let mut keep = |offset: usize, value: usize| {
        if offset > END {
            record[offset] = value as u32;
        }
        record[offset] as usize == value
    };
    !token.is_missing
        && input.slice(token.span).map(Text::Borrowed) == Some(token.text)
        && keep(from, token.span.start)
        && keep(to, token.span.end)
}

/// A node whose children are being written.
struct OpenNode<'src> {
    production: usize,
    parts: Vec<Part<'src>>,
    span: Option<Span>,
    /// The span of the nearest node above that has one.
    around: Span,
    /// The span from its first part with a place to its last.
    cover: Option<Span>,
    /// The id of each part so far.
    done: Vec<u32>,
    /// In a list, the members of the elements after this one.
    later: std::vec::IntoIter<Part<'src>>,
}

impl OpenNode<'_> {
    fn add(&mut self, id: u32, span: Option<Span>) {
        self.done.push(id);
        self.cover = self.cover.into_iter().chain(span).reduce(Span::to);
    }
}

/// The tree of `root`, which is of the start symbol. A node without a span covers its parts that
/// have one, or else takes the span of a node above.
pub fn write_tree<'src>(schema: &'static Schema, text: &'src str, root: Part<'src>) -> Tree<'src> {
    let open = |mut part: Part<'src>, symbol: usize, around| {
        // A list is written from its first element on, so that only one is open at a time.
        let is_list = schema.symbols[symbol].kind.before_members() > 0;
        let members = if is_list { part.take_members() } else { vec![] };
        let later = members.into_iter();
        let span = part.span();
        let (production, parts) = part.into_open(schema, symbol);
        let done = Vec::with_capacity(parts.len());
        OpenNode {
            production,
            parts,
            span,
            around: span.unwrap_or(around),
            cover: None,
            done,
            later,
        }
    };
    let mut writer = RecordWriter { counts: vec![0; schema.families], ..RecordWriter::default() };
    let mut top = open(root, schema.start, Span::new(0, text.len()));
    let sources = Sources::new("", text);
    let input = sources.file_at(0);
    let mut above = vec![];
    let mut owned_texts = vec![];
    let mut own_text = |text: &Arc<str>| {
        owned_texts.push(text.clone());
        owned_texts.len() as u32 - 1
    };
    let root = loop {
        let production = &schema.productions[top.production];
        if let Some(part) = top.parts.get_mut(top.done.len()) {
            let child = &production.children[top.done.len()];
            if let Operand::Node(_) | Operand::Same = child.operand {
                // Taking it frees the built tree as it is written.
                let part = std::mem::replace(part, Part::NOTHING);
                let below = open(part, child.symbol, top.around);
                above.push(std::mem::replace(&mut top, below));
            } else {
                let span = part.place(input);
                top.add(NONE, span);
            }
            continue;
        }
        let own = top.span.or(top.cover);
        let id = if production.elided.is_empty() {
            let node = writer.write(
                schema,
                input,
                top.production,
                own.unwrap_or(top.around),
                &top.parts,
                &mut own_text,
            );
            for (child, &id) in production.children.iter().zip(&top.done) {
                if let Operand::Node(offset) = child.operand {
                    writer.words[node + offset] = id;
                }
            }
            node as u32
        } else {
            top.done[0]
        };
        if top.later.len() > 0 {
            // The list so far becomes the first child of its next element.
            let list = &schema.symbols[production.lhs];
            let before = list.kind.before_members();
            let element = list.productions[1];
            top.parts.clear();
            top.parts.resize(before, Part::NOTHING);
            let members = schema.productions[element].children.len() - before;
            top.parts.extend(top.later.by_ref().take(members));
            top.production = element;
            top.cover = own;
            top.done.clear();
            top.done.push(id);
            continue;
        }
        let Some(parent) = above.pop() else { break id };
        top = parent;
        top.add(id, own);
    };
    let RecordWriter { mut words, mut tokens, counts } = writer;
    words.shrink_to_fit();
    tokens.shrink_to_fit();
    if schema.linked {
        link(schema, &mut words, root);
    }
    let mut records = Records::new(schema, text, words, counts, root);
    records.tokens = tokens;
    records.owned_texts = owned_texts;
    Tree::new(records)
}
