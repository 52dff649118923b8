//! What a diagnostic can point at.

use crate::{Ref, Span};

#[derive(Clone, Copy)]
pub enum Location {
    /// A value, which is computed again if it changes.
    Span(Span),
    /// That of an occurrence, which moves with the text.
    Extent(Span),
    /// What a reference holds.
    Node(u32),
}

/// The span of an occurrence that is written as the place of a diagnostic.
pub struct Extent(pub Span);

/// What `error!` and `warning!` can point at.
#[diagnostic::on_unimplemented(
    message = "a diagnostic cannot point at a `{Self}`",
    label = "expected an occurrence, a node or a `Span`"
)]
pub trait Located {
    fn location(&self) -> Location;
}

impl Located for Span {
    fn location(&self) -> Location {
        Location::Span(*self)
    }
}

impl Located for Extent {
    fn location(&self) -> Location {
        Location::Extent(self.0)
    }
}

impl<M> Located for Ref<M> {
    fn location(&self) -> Location {
        Location::Node(self.__id())
    }
}

impl<T: Located> Located for &T {
    fn location(&self) -> Location {
        T::location(self)
    }
}

/// What a label or a fix can point at. With `None` it is left out.
#[diagnostic::on_unimplemented(
    message = "a label or a fix cannot point at a `{Self}`",
    label = "expected an occurrence, a node, a `Span`, or an `Option` of one"
)]
pub trait MaybeLocated {
    fn location(&self) -> Option<Location>;
}

#[diagnostic::do_not_recommend]
impl<T: Located> MaybeLocated for T {
    fn location(&self) -> Option<Location> {
        Some(Located::location(self))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Located> MaybeLocated for Option<T> {
    fn location(&self) -> Option<Location> {
        self.as_ref().map(Located::location)
    }
}
