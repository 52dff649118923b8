//! What generated code supplies to a workspace.

use super::State;
use crate::editor::{Fact, Statement};
use crate::evaluate::{Findings, Tracked};
use crate::parse::Parser;
use crate::tree::NodeType;
use crate::values::Values;
use crate::{Node, Tree};

/// A spec with the option `workspace`. Only `#[grammar]` implements it.
pub trait Spec: Sized + 'static {
    /// The spec's `Input<'static>`, or `()`.
    type Input;
    /// The `node` type of the start symbol.
    type Root: NodeType;
    /// A typed node, whose attributes may be absent.
    type Node<'a, 'src: 'a, N>;
    #[doc(hidden)]
    type Store<'src>: Values<'src>;
    #[doc(hidden)]
    type Holder: Holder<Self>;

    /// Its `%declares`, `%refers`, `%hover` and `%complete`.
    #[doc(hidden)]
    const STATEMENTS: &'static [Statement] = &[];

    /// Runs one of those at a record of its production.
    #[doc(hidden)]
    fn statement(_store: &Self::Store<'_>, _index: usize, _node: u32) -> Option<Fact> {
        None
    }

    /// It makes linked records.
    #[doc(hidden)]
    fn parser() -> &'static Parser;

    /// The parser as code, if there is one and the text is right.
    #[doc(hidden)]
    fn parse(text: &str) -> Option<Tree<'_>>;

    /// Computes all that does not read a failure, and counts the equations that ran. With `explains`,
    /// it notes how each value came about.
    #[doc(hidden)]
    fn evaluate<'src>(
        tree: &Tree<'src>,
        input: &Self::Input,
        explains: bool,
    ) -> (Self::Store<'src>, Findings, u64);

    /// Whether its evaluator can follow edits.
    #[doc(hidden)]
    const IS_TRACKED: bool = false;

    /// That evaluator.
    #[doc(hidden)]
    fn tracked<'a, 'src: 'a>(
        _store: &'a mut Self::Store<'src>,
    ) -> Option<&'a mut dyn Tracked<'src>> {
        None
    }

    #[doc(hidden)]
    fn typed<'a, 'src, N>(
        store: &'a Self::Store<'src>,
        node: Node<'a, 'src>,
    ) -> Self::Node<'a, 'src, N>;
}

/// Owns texts, and a [`State`] that borrows them.
pub trait Holder<S: Spec> {
    /// One without files.
    fn empty() -> Self;

    /// Lends the state.
    fn with<R>(&self, reader: impl FnOnce(&State<'_, S>) -> R) -> R;

    /// Lets it change.
    fn with_mut(&mut self, writer: impl FnOnce(&mut State<'_, S>));
}

/// Defines `Holder` for the `Spec` in scope. `self_cell!` takes no type parameters, so each spec
/// has its own.
#[doc(hidden)]
#[macro_export]
macro_rules! __holder {
    () => {
        type State<'src> = $crate::__private::State<'src, Spec>;

        $crate::__private::self_cell!(
            pub struct Holder {
                owner: $crate::__private::Texts,
                #[not_covariant]
                dependent: State,
            }
        );

        impl $crate::__private::Holder<Spec> for Holder {
            fn empty() -> Self {
                Holder::new($crate::__private::Texts::default(), |texts| State::new(texts))
            }

            fn with<R>(&self, reader: impl FnOnce(&State<'_>) -> R) -> R {
                self.with_dependent(|_, state| reader(state))
            }

            fn with_mut(&mut self, writer: impl FnOnce(&mut State<'_>)) {
                self.with_dependent_mut(|_, state| writer(state))
            }
        }
    };
}
