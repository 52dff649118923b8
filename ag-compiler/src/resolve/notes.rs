//! What the walk over an equation notes on its way: the reads that the code changes, and those
//! that a closure captures. `changes` and `closures` act on them.

use syn::Expr;

use super::output::Mention;
use crate::fault::Place;
use crate::model::Ty;

/// A read that is about to be changed.
pub struct Changed {
    pub shown: String,
    pub place: Place,
    /// Its index among the equation's reads, if it is one of them.
    pub read: Option<usize>,
    pub purpose: Purpose,
}

/// Why code takes a value mutably.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only to change it, as the statement `sort(&mut X.a);` does.
    Effect,
    /// To have its contents, as `all.append(&mut X.a)` does.
    Contents,
    Unknown,
}

/// A change that is lost if another statement of the body has a use for the value.
pub struct Doubtful {
    pub changed: Changed,
    pub mention: Mention,
}

/// A value that a closure owns.
pub struct Capture {
    pub mention: Mention,
    pub ty: Ty,
    pub place: Place,
}

/// What a closure is given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// `Rc::new` or `Arc::new`.
    Pointer,
    Method,
    Other,
}

impl Callee {
    pub fn of(function: &Expr) -> Callee {
        let Expr::Path(path) = function else { return Callee::Other };
        let mut names = path.path.segments.iter().rev().map(|segment| &segment.ident);
        let is_new = names.next().is_some_and(|name| name == "new");
        let is_shared = names.next().is_some_and(|name| name == "Rc" || name == "Arc");
        if is_new && is_shared { Callee::Pointer } else { Callee::Other }
    }
}

/// A read of a chain on the left side, with no `@in` to say that the input is meant.
pub struct Incoming {
    pub chain: crate::model::DeclarationId,
    pub equation: crate::model::EquationId,
    /// The left side, as the read names it.
    pub left: String,
    pub place: Place,
}
