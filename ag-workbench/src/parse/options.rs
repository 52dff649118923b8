//! What `parse` can be asked for.

use crate::class::Class;
use crate::failure::Failure;

/// How to parse, and what to print.
#[derive(Clone, Copy)]
pub struct Options {
    /// How to parse.
    pub method: Method,
    /// What to print.
    pub show: Show,
    /// How to print trees.
    pub format: Format,
    /// The most trees that [`Show::AllTrees`] lists.
    pub max_trees: u16,
    /// The most steps that [`Method::Backtrack`] takes.
    pub max_steps: usize,
}

/// How to parse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// In whichever way suits the grammar.
    Any,
    /// With a table, which may have no conflict.
    Table(Class),
    /// Top-down, trying each alternative in turn.
    Backtrack,
}

/// What to print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Show {
    /// The parse tree.
    Tree,
    /// The abstract syntax tree.
    Ast,
    /// A picture of the same, with equal subtrees once.
    Dag,
    /// The numbers of the productions, top-down.
    Left,
    /// The numbers of the productions, bottom-up.
    Right,
    /// The leftmost and the rightmost derivation.
    Derivation,
    /// The stack, the input and the action at each step.
    Trace,
    /// Every tree of an ambiguous input.
    AllTrees,
}

/// How to print it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// An outline.
    Text,
    /// A picture.
    Svg,
    /// For Graphviz.
    Dot,
    /// For LaTeX: a tree as TikZ, and anything else as tables.
    Latex,
}

impl Options {
    /// Refuses options that no grammar could meet.
    pub fn check(self) -> Result<(), Failure> {
        if self.format == Format::Text && self.show == Show::Dag {
            return Err(Failure::bad_call("--dag needs --format svg, tikz or dot".into()));
        }
        let is_tree = matches!(self.show, Show::Tree | Show::Ast | Show::Dag | Show::AllTrees);
        if matches!(self.format, Format::Svg | Format::Dot) && !is_tree {
            let message = "only `--show tree`, `ast` and `all-trees` can be drawn";
            return Err(Failure::bad_call(message.into()));
        }
        Ok(())
    }
}
