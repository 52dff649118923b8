//! The bodies of productions with their names looked up, as `lower` takes them.

use crate::fault::Place;
use crate::model::{AttributeId, DeclarationId, EquationId, ProductionId, Site};

/// A production as the user sees it, with the bodies of all its statements joined.
pub struct Body {
    pub production: ProductionId,
    /// The left side, then each symbol on the right, then the computed children.
    pub leaves: Vec<Leaf>,
    pub definitions: Vec<Definition>,
    /// The leaf after `..`.
    pub copy_all: Option<(usize, Place)>,
    /// The leaves after `share`.
    pub shared: Vec<(usize, Place)>,
    /// Something in it was refused, so an equation that seems missing may not be.
    pub incomplete: bool,
    /// Its last statement in the latest layer, which is where to add an equation.
    pub restated: (usize, Place),
}

/// The way from a written production to one of its symbols: the groups around it, then itself.
#[derive(Clone)]
pub struct Leaf(pub Vec<Site>);

impl Leaf {
    pub fn site(&self) -> Site {
        self.0[self.0.len() - 1]
    }

    pub fn groups(&self) -> &[Site] {
        &self.0[..self.0.len() - 1]
    }

    /// How many of the groups around it are also around code that runs once per element of `scope`.
    pub fn common(&self, scope: &[Site]) -> usize {
        self.groups().iter().zip(scope).take_while(|(a, b)| a == b).count()
    }
}

pub struct Definition {
    pub target: Target,
    /// The groups for each of whose elements it runs.
    pub scope: Vec<Site>,
    pub equation: EquationId,
    /// One for each input of the equation.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Attribute(usize, DeclarationId),
    Local(AttributeId),
}

/// Something that an equation names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    Of(usize, Aspect),
    Local(AttributeId),
    Root,
    Argument(usize),
}

/// What is read of a leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Attribute(DeclarationId),
    /// The end of a chain that this production defines: the left side's output, or a child's input.
    DefinedEnd(DeclarationId),
    Text,
    Span,
    Line,
    Column,
    File,
    /// One span, even of a whole list, for a diagnostic.
    Extent,
    Index,
    Node,
    Copy,
}
