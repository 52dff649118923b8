//! The definition of one attribute in one production.

use attrgram_format::editor::Statement;
pub use attrgram_format::schema::Origin;

use super::{AttributeId, DeclarationId, EquationId};
use crate::fault::Place;

/// An attribute of one occurrence. A local counts as the left side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    /// The index of the occurrence.
    pub at: usize,
    /// The attribute.
    pub attribute: AttributeId,
}

/// Something that a rule can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// An attribute.
    Slot(Slot),
    /// The text of an occurrence.
    Text(usize),
    /// The span of an occurrence.
    Span(usize),
    /// The line on which an occurrence starts.
    Line(usize),
    /// The column at which an occurrence starts.
    Column(usize),
    /// The name of an occurrence's file.
    File(usize),
    /// A reference to an occurrence.
    Node(usize),
    /// An occurrence as part of a built tree.
    Copy(usize),
    /// A reference to the root.
    Root,
    /// An argument of the attribute being defined.
    Argument(usize),
    /// The index of an option's only element.
    Zero,
}

/// The definition of one slot.
pub struct Rule {
    /// What it defines.
    pub target: Slot,
    /// What it reads, in the order in which its action takes them.
    pub reads: Vec<Source>,
    /// How it computes the value.
    pub action: Action,
    /// Whether the user wrote it.
    pub origin: Origin,
    /// The equation, or what implies it.
    pub place: Place,
}

/// A statement for an editor. It is among no production's rules, since it runs only when asked.
pub(crate) struct EditorRule {
    pub statement: Statement,
    /// Names it where it fails.
    pub check: AttributeId,
    pub equation: EquationId,
    pub reads: Vec<Source>,
}

/// How a rule computes its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// By the user's code.
    Call(EquationId),
    /// It is the one value read.
    Copy,
    /// By merging all that is read, element by element, into this declaration's default.
    Merge(DeclarationId),
    /// An empty list, `None` or 0.
    Empty,
    /// A list and one more element, or `Some`.
    Append,
    /// One more than the value read.
    Increment,
}

impl Source {
    /// The index of the occurrence that it belongs to.
    pub fn occurrence(self) -> Option<usize> {
        match self {
            Source::Slot(Slot { at, .. })
            | Source::Text(at)
            | Source::Span(at)
            | Source::Line(at)
            | Source::Column(at)
            | Source::File(at)
            | Source::Node(at)
            | Source::Copy(at) => Some(at),
            Source::Root | Source::Argument(_) | Source::Zero => None,
        }
    }

    /// The attribute that it is, if it is one.
    pub fn slot(self) -> Option<Slot> {
        if let Source::Slot(slot) = self { Some(slot) } else { None }
    }
}

impl Rule {
    /// The attributes that it reads.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.reads.iter().filter_map(|source| source.slot())
    }
}
