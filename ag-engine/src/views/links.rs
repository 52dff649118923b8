//! Makes the references inside values readable, and finds out where they point.
//!
//! A reference is a bare number at any depth of a user's type, and only its `Debug` is ever reached.
//! So the view and that `Debug` talk through the thread.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::rc::Rc;
use std::thread::LocalKey;

use crate::Node;
use crate::diagnostics::Position;
use crate::language::{Receiver, Values};

/// A nonterminal's symbol and record.
pub type Target = (&'static str, u32);

/// Lines and columns.
type Places = Rc<HashMap<Target, (usize, usize)>>;

thread_local! {
    static PLACES: RefCell<Option<Places>> = const { RefCell::new(None) };
    static MET: RefCell<Option<Vec<Target>>> = const { RefCell::new(None) };
}

/// What a reference to this node holds. A token cannot be referred to.
pub(crate) fn target(node: Node) -> Option<Target> {
    (!node.is_token()).then(|| (node.symbol(), node.__id()))
}

/// Notes that a reference is being formatted, and gives its line and column if a view is asking.
pub(crate) fn meet(target: Target) -> Option<(usize, usize)> {
    // A destructor may format a reference after the thread's own values are gone.
    let _ = MET.try_with(|met| met.borrow_mut().as_mut().map(|met| met.push(target)));
    PLACES.try_with(|places| places.borrow().as_ref()?.get(&target).copied()).ok()?
}

/// Also gives the targets of the references that `format` wrote, each once, in that order.
pub fn with_targets<R>(format: impl FnOnce() -> R) -> (R, Vec<Target>) {
    let _outer = Restore(&MET, MET.replace(Some(Vec::new())));
    let result = format();
    let mut targets = MET.take().unwrap_or_default();
    let mut seen = std::collections::HashSet::new();
    targets.retain(|&target| seen.insert(target));
    (result, targets)
}

/// Puts a thread's value back, also if a user's formatting panics.
struct Restore<T: 'static>(&'static LocalKey<RefCell<Option<T>>>, Option<T>);

impl<T> Drop for Restore<T> {
    fn drop(&mut self) {
        self.0.set(self.1.take());
    }
}

/// A tree's values, with references that print as places.
#[derive(Clone)]
pub(crate) struct Readable<'a, 'src> {
    values: &'a dyn Values<'src>,
    places: OnceCell<Places>,
}

impl<'a, 'src> Readable<'a, 'src> {
    pub fn new(values: &'a dyn Values<'src>) -> Self {
        Readable { values, places: OnceCell::new() }
    }

    /// As [`Values::values`]. The values must be formatted before `receiver` returns.
    pub fn values(&self, attribute: usize, node: u32, receiver: Receiver) {
        let is_linked = self.values.records().schema.linked;
        let places = is_linked.then(|| self.places.get_or_init(|| self.locate()).clone());
        let _outer = Restore(&PLACES, PLACES.replace(places));
        self.values.values(attribute, node, receiver);
    }

    fn locate(&self) -> Places {
        let records = self.values.records();
        let nodes = Node::__new(self.values, records.schema.start, records.root).descendants();
        let mut starts =
            Vec::from_iter(nodes.filter_map(|node| Some((target(node)?, node.span().start))));
        starts.sort_by_key(|&(_, start)| start);
        let mut position = Position::start(records.text);
        let place = |(target, start)| {
            position = position.advance(records.text, start);
            (target, (position.line, position.column))
        };
        Rc::new(starts.into_iter().map(place).collect())
    }
}

/// Displays as `(a, b)`, or as nothing if there are none.
pub struct Arguments<'a>(pub &'a [&'a dyn Display]);

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, argument) in self.0.iter().enumerate() {
            write!(f, "{}{argument}", if index == 0 { "(" } else { ", " })?;
        }
        f.write_str(if self.0.is_empty() { "" } else { ")" })
    }
}
