//! What goes into an evaluation, and what comes out.

use attrgram_engine::Span;

use super::store::Store;
use super::value::Value;
use crate::definition::{AttributeId, Builtin, Expression, ExpressionKind, VariableId};
use crate::{Definition, NodeId};

/// What the caller adds to a definition and an input.
#[derive(Default)]
pub struct Options {
    /// The inherited attributes of the root.
    pub inputs: Vec<(AttributeId, Value)>,
    /// Whether to record [`Evaluation::steps`].
    pub trace: bool,
    /// Whether a failed rule stops only those that read its result.
    pub recover: bool,
}

/// All that running the rules gave. After an error it has what was known by then.
pub struct Evaluation {
    /// What `print` wrote.
    pub printed: String,
    /// The instructions, after backpatching, without their numbers.
    pub code: Vec<String>,
    /// The symbol table: each name with what it was entered with, in the order of entry.
    pub symbols: Vec<(String, String)>,
    /// Failed predicates and calls of `error`, the failures that it recovered from, and last the
    /// error that stopped it, if one did.
    pub errors: Vec<RuleError>,
    /// Whether an error stopped it.
    pub has_stopped: bool,
    /// What was done, in order, if a trace was asked for.
    pub steps: Vec<Step>,
    pub(super) store: Store,
}

/// An error in running a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    /// What is wrong, on one line.
    pub message: String,
    /// The node whose rule it is.
    pub node: NodeId,
    /// The input under that node.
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
    pub fn attribute(&self, node: NodeId, attribute: AttributeId) -> Option<&Value> {
        self.store.attribute(node, attribute)
    }

    /// The last value of a local variable at a node, if it was set.
    pub fn local(&self, node: NodeId, variable: VariableId) -> Option<&Value> {
        self.store.local(node, variable)
    }

    /// The instructions as `--output` prints them: after `100: ` and so on if the definition
    /// backpatches, and otherwise bare.
    pub fn numbered_code(&self, definition: &Definition) -> Vec<String> {
        if !backpatches(definition) {
            return self.code.clone();
        }
        let numbers = u128::from(definition.first_instruction)..;
        numbers.zip(&self.code).map(|(number, line)| format!("{number}: {line}")).collect()
    }
}

fn backpatches(definition: &Definition) -> bool {
    let mut is_used = false;
    let mut look = |expression: &Expression| {
        is_used |= matches!(expression.kind, ExpressionKind::Builtin(Builtin::Backpatch, _));
    };
    for rule in definition.productions.iter().flat_map(|production| &production.rules) {
        rule.statement.expressions(&mut look);
    }
    for function in &definition.functions {
        function.body.walk(&mut look);
    }
    is_used
}
