//! The kinds of value, and how lists and terms are built and taken apart.

use std::sync::Arc;
use std::{mem, slice};

use super::number::Number;
use super::text::{HEAD, Text};

/// What a rule computes. `Display` prints it as the manual says, and stops when the writer fails.
///
/// Cloning takes constant time.
#[derive(Clone)]
pub struct Value(pub(crate) Kind);

#[derive(Clone)]
pub enum Kind {
    Number(Number),
    Boolean(bool),
    Text(Text),
    Compound(Arc<Compound>),
}

/// A list or a term.
pub struct Compound {
    shape: Shape,
    parts: Vec<Value>,
    /// The length of its items as printed, each with a comma and a blank.
    item_bytes: usize,
    items: usize,
}

enum Shape {
    /// The parts are the arguments.
    Term(Arc<str>),
    /// The parts are the items.
    List,
    /// The parts are two lists that are not empty, one after the other.
    Append,
}

impl Value {
    /// A number if the text is one, and otherwise the text: a terminal's `lexval`, or a value of `--set`.
    ///
    /// A number that is past the limits stays text.
    pub fn of_text(text: &str) -> Value {
        match Number::parse(text) {
            Some(Ok(number)) => number.into(),
            _ => Text::new(text).into(),
        }
    }

    /// Whether it is a list or a term, which [`Value::to_ast`] draws as more than a leaf.
    pub fn is_tree(&self) -> bool {
        matches!(self.0, Kind::Compound(_))
    }

    pub(crate) fn term(name: Arc<str>, arguments: Vec<Value>) -> Value {
        Value::compound(Shape::Term(name), arguments)
    }

    pub(crate) fn list(items: Vec<Value>) -> Value {
        Value::compound(Shape::List, items)
    }

    fn compound(shape: Shape, parts: Vec<Value>) -> Value {
        let item_bytes = parts.iter().map(|part| part.bytes() + 2).fold(0, usize::saturating_add);
        Value(Kind::Compound(Arc::new(Compound { shape, items: parts.len(), item_bytes, parts })))
    }

    /// One list and then another, in constant time. It is `None` unless both are lists.
    pub(crate) fn append(&self, next: &Value) -> Option<Value> {
        let first = self.as_list()?;
        if next.as_list()?.is_empty() {
            return Some(self.clone());
        }
        match (&first.shape, first.parts.as_slice()) {
            (_, []) => Some(next.clone()),
            (Shape::Append, [head, rest]) if head.bytes() >= HEAD => head.pair(&rest.pair(next)?),
            _ => self.pair(next),
        }
    }

    fn pair(&self, next: &Value) -> Option<Value> {
        let (first, second) = (self.as_list()?, next.as_list()?);
        Some(Value(Kind::Compound(Arc::new(Compound {
            shape: Shape::Append,
            parts: vec![self.clone(), next.clone()],
            item_bytes: first.item_bytes + second.item_bytes,
            items: first.items + second.items,
        }))))
    }

    pub(crate) fn as_list(&self) -> Option<&Compound> {
        match &self.0 {
            Kind::Compound(compound) if compound.name().is_none() => Some(compound),
            _ => None,
        }
    }

    /// Whether it is this constant or string, in any letter case.
    pub(crate) fn is_word(&self, word: &str) -> bool {
        matches!(&self.0, Kind::Text(text) if text.is_word(word))
    }

    /// Its length as printed, without printing it.
    pub(crate) fn bytes(&self) -> usize {
        match &self.0 {
            Kind::Number(number) => number.bytes(),
            Kind::Boolean(true) => "true".len(),
            Kind::Boolean(false) => "false".len(),
            Kind::Text(text) => text.bytes(),
            // The brackets take the place of the last comma and blank.
            Kind::Compound(compound) => {
                compound.item_bytes.max(2).saturating_add(compound.name().map_or(0, str::len))
            }
        }
    }
}

impl Compound {
    /// A term's name. A list has none.
    pub fn name(&self) -> Option<&str> {
        match &self.shape {
            Shape::Term(name) => Some(name),
            Shape::List | Shape::Append => None,
        }
    }

    pub fn len(&self) -> usize {
        self.items
    }

    pub fn is_empty(&self) -> bool {
        self.items == 0
    }

    /// A list's items, or a term's arguments.
    pub fn items(&self) -> Items<'_> {
        match self.shape {
            Shape::Append => Items { here: [].iter(), later: vec![self] },
            _ => Items { here: self.parts.iter(), later: Vec::new() },
        }
    }
}

/// The items of a [`Compound`], from left to right.
pub struct Items<'a> {
    here: slice::Iter<'a, Value>,
    later: Vec<&'a Compound>,
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a Value;

    fn next(&mut self) -> Option<&'a Value> {
        loop {
            if let Some(item) = self.here.next() {
                return Some(item);
            }
            let list = self.later.pop()?;
            match list.shape {
                Shape::Append => {
                    self.later.extend(list.parts.iter().rev().flat_map(Value::as_list))
                }
                _ => self.here = list.parts.iter(),
            }
        }
    }
}

impl Drop for Compound {
    fn drop(&mut self) {
        // Each descendant is emptied before it is dropped, so its own drop has nothing to do.
        let mut orphans = mem::take(&mut self.parts);
        while let Some(Value(orphan)) = orphans.pop() {
            if let Kind::Compound(shared) = orphan
                && let Some(mut compound) = Arc::into_inner(shared)
            {
                orphans.append(&mut compound.parts);
            }
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value(Kind::Number(number))
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Value {
        Value(Kind::Text(text))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value(Kind::Boolean(truth))
    }
}
