//! Reads the records of a tree. `attrgram_format::record` describes them.

use std::sync::Arc;

pub use attrgram_format::record::*;
use attrgram_format::tables::Lexer;

use super::indexes::Indexes;
use super::labels::Labels;
use super::matching::spells;
use crate::Span;
use crate::diagnostics::{Position, Sources};
use crate::schema::{Kind, Operand, Schema};

/// A token of a built node. Its text need not be part of the input.
#[derive(Clone, Copy, Default)]
pub struct BuiltToken<'src> {
    pub text: Text<'src>,
    pub span: Span,
    /// A repair put it in.
    pub is_missing: bool,
}

impl<'src> BuiltToken<'src> {
    /// A token that is cut from the input.
    #[inline(always)]
    fn parsed(sources: &Sources<'src>, span: Span) -> Self {
        let text = sources.slice(span).expect("a parsed token lies in its file");
        BuiltToken { text: Text::Borrowed(text), span, is_missing: false }
    }
}

/// The text of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Text<'src> {
    Borrowed(&'src str),
    /// The index of one that the tree owns.
    Owned(u32),
}

impl Default for Text<'_> {
    fn default() -> Self {
        Text::Borrowed("")
    }
}

/// The records of one tree.
#[derive(Clone)]
pub struct Records<'src> {
    pub schema: &'static Schema,
    pub sources: Sources<'src>,
    pub words: Vec<u32>,
    pub tokens: Vec<BuiltToken<'src>>,
    /// How many records each family has.
    pub counts: Vec<u32>,
    pub root: u32,
    pub owned_texts: Vec<Arc<str>>,
    /// The lexer that read the text; `None` for a built tree.
    pub(crate) lexer: Option<&'static Lexer>,
    /// What references hold, if the tree can be edited.
    pub(super) labels: Option<Labels>,
    pub(super) indexes: Indexes,
}

impl<'src> Records<'src> {
    /// Records without built tokens.
    pub(crate) fn new(
        schema: &'static Schema,
        text: &'src str,
        words: Vec<u32>,
        counts: Vec<u32>,
        root: u32,
    ) -> Self {
        Records {
            schema,
            sources: Sources::new("", text),
            words,
            tokens: vec![],
            counts,
            root,
            owned_texts: vec![],
            lexer: None,
            labels: None,
            indexes: Indexes::default(),
        }
    }

    /// A whole record, after one check of bounds.
    #[inline(always)]
    pub fn record<const SIZE: usize>(&self, node: u32) -> &[u32; SIZE] {
        self.words[node as usize..].first_chunk().expect("a record has its production's size")
    }

    /// How many words a record takes.
    #[inline]
    pub fn length(&self, node: u32) -> u32 {
        let header = self.words[node as usize + HEADER];
        self.schema.productions[usize::from(header as u16)].size as u32
            + u32::from(header & BUILT != 0)
    }
}

/// Reads records: those of a tree, or of a tree and the subtrees computed for it.
pub trait Nodes<'src> {
    fn records(&self) -> &Records<'src>;

    #[inline]
    fn word(&self, node: u32, offset: usize) -> u32 {
        self.records().words[node as usize + offset]
    }

    /// The id of the child at occurrence `at`, which the record keeps at `offset`.
    fn operand(&self, node: u32, _at: usize, offset: usize) -> u32 {
        self.word(node, offset)
    }

    /// Whether only a copy of a node is attributed.
    #[inline]
    fn is_original(&self, node: u32) -> bool {
        self.word(node, HEADER) & ORIGINAL != 0
    }

    /// Whether an edit has taken a node out of the tree.
    #[inline]
    fn is_removed(&self, node: u32) -> bool {
        self.word(node, HEADER) & REMOVED != 0
    }

    /// What a reference to a node holds. That is its id, unless the tree can be edited.
    #[inline]
    fn reference(&self, node: u32) -> u32 {
        self.records().labels.as_ref().map_or(node, |labels| labels.of(node))
    }

    /// The node that a reference names, unless it has been removed.
    #[inline]
    fn referent(&self, reference: u32) -> Option<u32> {
        let Some(labels) = &self.records().labels else { return Some(reference) };
        labels.node(reference).filter(|&node| !self.is_removed(node))
    }

    fn built_token(&self, _node: u32, index: usize) -> BuiltToken<'src> {
        self.records().tokens[index]
    }

    fn owned_text<'a>(&'a self, index: u32) -> &'a str
    where
        'src: 'a,
    {
        &self.records().owned_texts[index as usize]
    }

    /// A copy of an owned text that lasts as long as the input.
    fn keep_text(&self, text: &str) -> &'src str {
        super::texts::intern(text)
    }

    /// A token's text, for as long as the tree is borrowed.
    #[inline(always)]
    fn brief_text<'a>(&'a self, text: Text<'src>) -> &'a str
    where
        'src: 'a,
    {
        match text {
            Text::Borrowed(text) => text,
            Text::Owned(index) => self.owned_text(index),
        }
    }

    /// A token's text, for as long as the input is.
    #[inline(always)]
    fn lasting_text(&self, text: Text<'src>) -> &'src str {
        match text {
            Text::Borrowed(text) => text,
            Text::Owned(index) => self.keep_text(self.owned_text(index)),
        }
    }

    /// The line and column at which a span starts.
    fn position(&self, span: Span) -> Position {
        self.records().sources.position(span.start)
    }

    /// The name of the file in which a span starts.
    fn file(&self, span: Span) -> &'src str {
        self.records().sources.file_at(span.start).name
    }

    /// The computed child that is the value of a local, if it has been computed.
    fn computed(&self, _local: usize, _node: u32) -> Option<u32> {
        None
    }

    /// The production in the header, for dispatch.
    #[inline]
    fn tag(&self, node: u32) -> u16 {
        self.word(node, HEADER) as u16
    }

    /// Whether a group's record is that of its empty production.
    #[inline]
    fn is_empty(&self, node: u32) -> bool {
        self.word(node, HEADER) & EMPTY != 0
    }

    #[inline]
    fn rank(&self, node: u32) -> usize {
        self.word(node, RANK) as usize
    }

    #[inline]
    fn span(&self, node: u32) -> Span {
        Span::new(self.word(node, START) as usize, self.word(node, END) as usize)
    }

    /// The input under a node. A built node may have a span that is not in the input.
    #[inline]
    fn text(&self, node: u32) -> &'src str {
        self.records().sources.slice(self.span(node)).unwrap_or("")
    }

    /// The production by which `node` is a `symbol`.
    fn production(&self, symbol: usize, node: u32) -> usize {
        let schema = self.records().schema;
        let choices = schema.symbols[symbol].productions;
        if schema.symbols[symbol].kind.is_group() {
            return choices[usize::from(!self.is_empty(node))];
        }
        let tag = usize::from(self.tag(node));
        let lhs = schema.productions[tag].lhs;
        if lhs == symbol {
            return tag;
        }
        choices
            .iter()
            .copied()
            .find(|&choice| schema.productions[choice].elided.contains(&lhs))
            .unwrap_or(tag)
    }

    /// The nonterminal or group at occurrence `at` of a node with this production.
    fn child(&self, node: u32, production: usize, at: usize) -> Option<u32> {
        match self.records().schema.productions[production].children[at - 1].operand {
            Operand::Node(offset) => Some(self.operand(node, at, offset)),
            Operand::Same => Some(node),
            Operand::Computed(local) => self.computed(local, node),
            Operand::Token(..) | Operand::Literal(_) => None,
        }
    }

    /// The token at occurrence `at`; `None` for the separator before a list's first element.
    fn token(&self, node: u32, production: usize, at: usize) -> Option<BuiltToken<'src>> {
        let Records { schema, sources, .. } = self.records();
        let production = &schema.productions[production];
        let child = &production.children[at - 1];
        let separator =
            at == 2 && schema.symbols[production.lhs].kind == Kind::List { separated: true };
        if separator
            && matches!(production.children[0].operand, Operand::Node(previous) if self.is_empty(self.operand(node, 1, previous)))
        {
            return None;
        }
        if !schema.symbols[child.symbol].kind.is_token() {
            return None;
        }
        if self.word(node, HEADER) & BUILT != 0 {
            let earlier = production.children[..at - 1].iter();
            let turn = earlier.filter(|child| schema.symbols[child.symbol].kind.is_token()).count();
            return Some(self.built_token(node, self.word(node, production.size) as usize + turn));
        }
        let word = |offset| self.word(node, offset) as usize;
        let span = match (child.operand, schema.symbols[child.symbol].kind) {
            (Operand::Token(start, end), _) => Span::new(word(start), word(end)),
            (Operand::Literal(start), Kind::Literal(literal)) => {
                Span::new(word(start), word(start) + literal.len())
            }
            _ => return None,
        };
        Some(BuiltToken::parsed(sources, span))
    }

    /// The symbol of the token at occurrence `at`. Of a choice, that is the member which it matched.
    /// A built token has only a text, and keeps the choice's symbol if that does not tell.
    fn token_symbol(&self, node: u32, production: usize, at: usize) -> usize {
        let schema = self.records().schema;
        let child = &schema.productions[production].children[at - 1];
        let kind = |symbol: usize| schema.symbols[symbol].kind;
        let (Kind::Choice(members), Operand::Token(_, end)) = (kind(child.symbol), child.operand)
        else {
            return child.symbol;
        };
        let parsed = self.word(node, member_word(end));
        if parsed != NONE {
            return parsed as usize;
        }
        let text = self.brief_text(self.token(node, production, at).unwrap_or_default().text);
        let is_literal =
            |id: &&usize| matches!(kind(**id), Kind::Literal(own) if spells(schema, own, text));
        let mut patterns = members.iter().filter(|&&id| kind(id) == Kind::Pattern);
        let only_pattern = patterns.next().filter(|_| patterns.next().is_none());
        *members.iter().find(is_literal).or(only_pattern).unwrap_or(&child.symbol)
    }

    /// The same as [`Nodes::token`] for an `Operand::Token(start, end)`, without the look-ups.
    /// `turn` tokens of the production come before it.
    #[inline(always)]
    fn token_at(
        &self,
        node: u32,
        [start, end]: [usize; 2],
        size: usize,
        turn: usize,
    ) -> BuiltToken<'src> {
        if self.word(node, HEADER) & BUILT != 0 {
            return self.built_token(node, self.word(node, size) as usize + turn);
        }
        let span = Span::new(self.word(node, start) as usize, self.word(node, end) as usize);
        BuiltToken::parsed(&self.records().sources, span)
    }
}

impl<'src> Nodes<'src> for Records<'src> {
    #[inline]
    fn records(&self) -> &Records<'src> {
        self
    }
}
