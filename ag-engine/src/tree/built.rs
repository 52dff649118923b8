//! Trees as values, which the `build` constructors make.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::NodeType;
use super::matching::{counterpart, named};
use super::record::{BuiltToken, NONE, Nodes, Records, Text};
use super::twin::{Stamp, Twins};
use crate::Span;
use crate::diagnostics::SourceFile;
use crate::schema::{Kind, Schema};

/// A tree made by a grammar's `build` constructors, which names it `build::X`. It is cheap to clone.
///
/// It gets attributes once it is a computed `child`, or has gone through `build::tree`.
pub struct Built<'src, M> {
    part: Part<'src>,
    symbol: PhantomData<fn() -> M>,
}

/// A node, a group or a token of a built tree.
#[derive(Clone)]
pub struct Part<'src> {
    shape: Shape<'src>,
    /// Its span, or `NONE` twice. A large input has very many parts, so these fields are small.
    ends: [u32; 2],
    /// In a copy, the generation of the original, and else `NONE`.
    pub(super) generation: u32,
}

#[derive(Clone)]
enum Shape<'src> {
    /// A literal, or a group without elements.
    Nothing,
    Token(&'src str),
    OwnedToken(Arc<str>),
    /// The copy of a token that a repair put in.
    Missing(&'src str),
    Made(Arc<Made<'src>>),
    /// A group whose elements have this many of these parts as their members, one after another.
    Elements(Arc<Made<'src>>, u32),
    /// A node of a tree.
    Copy(Arc<Records<'src>>, u32),
    /// The copy of a node, which knows its twins in the evaluation with this stamp.
    Twinned(Arc<(Part<'src>, Stamp, Twins)>),
}

struct Made<'src> {
    /// The name of its production. Unlike the number, it is the same in every extension.
    /// It is empty for a group.
    name: &'static str,
    /// For a node, one for each parsed occurrence.
    parts: Vec<Part<'src>>,
}

/// What a node has in common with its copies, and with no other node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lineage {
    /// They come from the record with this id, among the records at this address.
    Parsed(usize, u32),
    /// They come from one call of a `build` constructor, whose result is at this address.
    Built(usize),
}

impl Lineage {
    pub(super) fn parsed(records: &Records, node: u32) -> Lineage {
        Lineage::Parsed(std::ptr::from_ref(records).addr(), node)
    }
}

impl Made<'_> {
    fn production(&self, schema: &Schema, symbol: usize) -> usize {
        let text = |index: usize| match &self.parts.get(index)?.shape {
            Shape::Token(text) | Shape::Missing(text) => Some(*text),
            Shape::OwnedToken(text) => Some(&**text),
            _ => None,
        };
        named(schema, symbol, self.name, &text)
    }
}

/// Without recursion.
impl Drop for Made<'_> {
    fn drop(&mut self) {
        while let Some(part) = self.parts.pop() {
            match part.shape {
                Shape::Made(made) | Shape::Elements(made, _) => {
                    if let Some(mut made) = Arc::into_inner(made) {
                        self.parts.append(&mut made.parts);
                    }
                }
                Shape::Twinned(twinned) => {
                    self.parts.extend(Arc::into_inner(twinned).map(|own| own.0))
                }
                _ => {}
            }
        }
    }
}

impl<'src, M> Built<'src, M> {
    /// The same tree, with its top node at this place in the input.
    #[must_use]
    pub fn at(mut self, span: impl Into<Span>) -> Self {
        self.part = self.part.at(span.into());
        self
    }

    #[doc(hidden)]
    pub fn __new(part: Part<'src>) -> Self {
        Built { part, symbol: PhantomData }
    }

    #[doc(hidden)]
    pub fn __part(self) -> Part<'src> {
        self.part
    }
}

impl<M> Clone for Built<'_, M> {
    fn clone(&self) -> Self {
        Built::__new(self.part.clone())
    }
}

/// Only the top node, such as `S::while_loop(..)`.
impl<M: NodeType> fmt::Debug for Built<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.part.shape {
            Shape::Made(made) => write!(f, "{}::{}(..)", M::NAME, made.name),
            _ => write!(f, "{}::copy", M::NAME),
        }
    }
}

impl<'src> Part<'src> {
    /// A literal, or a group without elements.
    pub const NOTHING: Self = Part::new(Shape::Nothing);

    const fn new(shape: Shape<'src>) -> Self {
        Part { shape, ends: [NONE; 2], generation: NONE }
    }

    /// A token that is not a literal.
    pub fn token(text: &'src str) -> Self {
        Part::new(Shape::Token(text))
    }

    /// The same, with a text of its own.
    pub(super) fn owned_token(text: Arc<str>) -> Self {
        Part::new(Shape::OwnedToken(text))
    }

    pub(super) fn with_twins(self, stamp: Stamp, twins: Twins) -> Self {
        let Part { ends, generation, .. } = self;
        Part { shape: Shape::Twinned(Arc::new((self, stamp, twins))), ends, generation }
    }

    /// The same tree, and its twins if it has them in the evaluation with this stamp.
    pub(super) fn without_twins(self, stamp: Stamp) -> (Self, Option<Twins>) {
        let Shape::Twinned(twinned) = &self.shape else { return (self, None) };
        let (inner, own_stamp, twins) = &**twinned;
        (Part { shape: inner.shape.clone(), ..self }, (*own_stamp == stamp).then_some(*twins))
    }

    /// That of the nodes which are made from it.
    pub(super) fn lineage(&self) -> Option<Lineage> {
        match &self.shape {
            Shape::Copy(records, node) => Some(Lineage::parsed(records, *node)),
            Shape::Made(made) => Some(Lineage::Built(Arc::as_ptr(made).addr())),
            _ => None,
        }
    }

    /// A node of the production with this name.
    pub fn node(name: &'static str, parts: Vec<Self>) -> Self {
        Part::new(Shape::Made(Arc::new(Made { name, parts })))
    }

    /// A list or an option, from the members of each element.
    pub fn group<const MEMBERS: usize>(elements: impl Iterator<Item = [Self; MEMBERS]>) -> Self {
        let parts = elements.collect::<Vec<_>>().into_flattened();
        match parts.len() as u32 {
            0 => Part::NOTHING,
            count => Part::new(Shape::Elements(Arc::new(Made { name: "", parts }), count)),
        }
    }

    pub(super) fn copy(records: &Arc<Records<'src>>, node: u32) -> Self {
        let copy = Part { generation: 0, ..Part::new(Shape::Copy(records.clone(), node)) };
        copy.at(records.span(node))
    }

    pub(super) fn at(self, span: Span) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(NONE).min(NONE - 1);
        Part { ends: [span.start.min(span.end), span.end].map(narrow), ..self }
    }

    pub(super) fn span(&self) -> Option<Span> {
        let [start, end] = self.ends;
        (start != NONE).then(|| Span::new(start as usize, end as usize))
    }

    /// Takes the members of all its elements, and leaves a group without any.
    pub(super) fn take_members(&mut self) -> Vec<Self> {
        let Shape::Elements(made, count) = &mut self.shape else { return vec![] };
        let mut members = match Arc::get_mut(made) {
            Some(only) => std::mem::take(&mut only.parts),
            None => made.parts.clone(),
        };
        members.truncate(*count as usize);
        self.shape = Shape::Nothing;
        members
    }

    /// The same as [`Part::open`], but the parts move if nothing else has them.
    pub(super) fn into_open(mut self, schema: &Schema, symbol: usize) -> (usize, Vec<Self>) {
        let own = if let Shape::Made(made) = &mut self.shape { Arc::get_mut(made) } else { None };
        match own {
            Some(made) => (made.production(schema, symbol), std::mem::take(&mut made.parts)),
            None => self.open(schema, symbol),
        }
    }

    /// The production by which it is a `symbol`, and its parts.
    pub(super) fn open(&self, schema: &Schema, symbol: usize) -> (usize, Vec<Self>) {
        let choices = schema.symbols[symbol].productions;
        let is_group = schema.symbols[symbol].kind.is_group();
        match &self.shape {
            Shape::Nothing | Shape::Token(_) | Shape::OwnedToken(_) | Shape::Missing(_) => {
                (choices[0], vec![])
            }
            Shape::Twinned(twinned) => twinned.0.open(schema, symbol),
            Shape::Elements(made, count) => {
                let before = schema.symbols[symbol].kind.before_members();
                let members = schema.productions[choices[1]].children.len() - before;
                let earlier = match *count - members as u32 {
                    0 => Part::NOTHING,
                    count => Part::new(Shape::Elements(made.clone(), count)),
                };
                let last = made.parts[*count as usize - members..*count as usize].iter().cloned();
                (
                    choices[1],
                    [earlier, Part::NOTHING].into_iter().take(before).chain(last).collect(),
                )
            }
            Shape::Made(made) => (made.production(schema, symbol), made.parts.clone()),
            Shape::Copy(records, node) => {
                let theirs = records.schema;
                let tag = &theirs.productions[usize::from(records.tag(*node))];
                // The tree may be a base's, whose numbers are its own.
                let (own, id) = if std::ptr::eq(schema, theirs) {
                    let id = records.production(symbol, *node);
                    (id, id)
                } else if is_group {
                    (
                        choices[usize::from(!records.is_empty(*node))],
                        records.production(tag.lhs, *node),
                    )
                } else {
                    let name = schema.symbols[symbol].name;
                    let lhs = theirs.symbols.iter().position(|other| other.name == name);
                    let id = records.production(lhs.unwrap_or(tag.lhs), *node);
                    (counterpart(schema, symbol, records, *node, id), id)
                };
                let part = |at| match (records.child(*node, id, at), records.token(*node, id, at)) {
                    (Some(child), _) => Part::copy(records, child),
                    (_, Some(token)) => match token.text {
                        Text::Borrowed(text) if token.is_missing => Part::new(Shape::Missing(text)),
                        Text::Borrowed(text) => Part::token(text),
                        Text::Owned(index) => {
                            Part::owned_token(records.owned_texts[index as usize].clone())
                        }
                    }
                    .at(token.span),
                    _ => Part::NOTHING,
                };
                (own, (1..=theirs.productions[id].children.len()).map(part).collect())
            }
        }
    }

    /// The text of a token that has no place but that of its text.
    pub(super) fn unplaced_text(&self) -> Option<&'src str> {
        let Shape::Token(text) = self.shape else { return None };
        self.span().is_none().then_some(text)
    }

    /// Its own place. A token that is a slice of `input` has one without being told.
    pub(super) fn place(&self, input: &SourceFile) -> Option<Span> {
        let Shape::Token(text) = self.shape else { return self.span() };
        let offset = text.as_ptr().addr().checked_sub(input.text.as_ptr().addr());
        let start = offset.filter(|offset| offset + text.len() <= input.text.len());
        let start = start.map(|offset| input.start + offset);
        self.span().or(start.map(|start| Span::new(start, start + text.len())))
    }

    /// What the tree keeps of it, if it is a token of this kind in a node at `around`. `own` takes
    /// a text of its own, and gives an index for it.
    pub(super) fn as_token(
        &self,
        kind: Kind,
        input: &SourceFile,
        around: Span,
        own: impl FnOnce(&Arc<str>) -> u32,
    ) -> BuiltToken<'src> {
        let text = match (&self.shape, kind) {
            (Shape::Token(text) | Shape::Missing(text), _) => Text::Borrowed(text),
            (Shape::OwnedToken(text), _) => Text::Owned(own(text)),
            (_, Kind::Literal(text)) => Text::Borrowed(text),
            _ => Text::default(),
        };
        let is_missing = matches!(self.shape, Shape::Missing(_));
        BuiltToken { text, span: self.place(input).unwrap_or(around), is_missing }
    }
}
