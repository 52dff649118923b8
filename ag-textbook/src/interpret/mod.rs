//! Runs the rules of a definition on the tree of an input.

use std::fmt;

use attrgram_engine::{Ast, Span};

use crate::definition::{AttributeId, VariableId};
use crate::{Definition, Derivation, NodeId};

/// What a rule computes. `Display` prints it as the manual says.
#[derive(Clone, Debug)]
pub struct Value;

impl Value {
    /// A number if the text is one, and otherwise the text: a terminal's `lexval`, or a value of `--set`.
    pub fn of_text(_text: &str) -> Value {
        todo!()
    }

    /// A term or a list as a tree to draw. Anything else is a leaf.
    pub fn to_ast(&self) -> Ast {
        todo!()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!()
    }
}

/// What the caller adds to a definition and an input.
#[derive(Default)]
pub struct Options {
    /// The inherited attributes of the root.
    pub inputs: Vec<(AttributeId, Value)>,
    /// Whether to record [`Evaluation::steps`].
    pub trace: bool,
}

/// All that running the rules gave. After an error it has what was known by then.
pub struct Evaluation {
    /// What `print` wrote.
    pub printed: String,
    /// The instructions, after backpatching, without their numbers.
    pub code: Vec<String>,
    /// The symbol table: each name with what it was entered with, in the order of entry.
    pub symbols: Vec<(String, String)>,
    /// Failed predicates and calls of `error`, and last the error that stopped it, if one did.
    pub errors: Vec<RuleError>,
    /// What was done, in order, if a trace was asked for.
    pub steps: Vec<Step>,
}

/// An error in running a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    /// What is wrong, on one line.
    pub message: String,
    /// The input under the node whose rule it is.
    pub input: Span,
    /// The rule, or the part of it at fault, in the definition's text.
    pub rule: Span,
    /// How to mend it.
    pub help: Option<String>,
}

/// One thing that the interpreter did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The walk reached a node.
    Enter(NodeId),
    /// The walk left it.
    Leave(NodeId),
    /// A rule of a node ran.
    Rule {
        /// The node whose production has the rule.
        node: NodeId,
        /// Its index among the production's rules.
        rule: usize,
        /// It ran before its turn, because another rule read its target.
        is_early: bool,
        /// What it set, printed or generated, such as `E.val = 7`. Long values are cut.
        effects: Vec<String>,
    },
}

impl Evaluation {
    /// The value of a synthesized or inherited attribute of a node, if it was set.
    pub fn attribute(&self, _node: NodeId, _attribute: AttributeId) -> Option<&Value> {
        todo!()
    }

    /// The last value of a local variable at a node, if it was set.
    pub fn local(&self, _node: NodeId, _variable: VariableId) -> Option<&Value> {
        todo!()
    }
}

/// Runs the rules on `tree`, which is a derivation of `input`. It always ends, in bounded memory.
pub fn evaluate(
    _definition: &Definition,
    _tree: &Derivation,
    _input: &str,
    _options: Options,
) -> Evaluation {
    todo!()
}
