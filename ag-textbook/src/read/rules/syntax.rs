//! Rules as they were written, before any name is looked up.

use attrgram_engine::Span;

use super::tokens::Mention;
use crate::definition::{BinaryOperator, UnaryOperator};

/// The greatest height of an expression or a rule. Later stages recurse on them.
pub const MAX_HEIGHT: usize = 100;

/// An expression.
#[derive(Clone)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
    pub height: usize,
}

#[derive(Clone)]
pub enum NodeKind {
    Number(String),
    Text(String),
    Name(String),
    Attribute(Mention),
    List(Vec<Node>),
    Unary(UnaryOperator, Box<Node>),
    Binary(BinaryOperator, Box<[Node; 2]>),
    /// A single `=`, at this place, which compares only in some rules.
    Equals(Span, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    Call(Call),
}

#[derive(Clone)]
pub struct Call {
    pub name: String,
    pub is_new: bool,
    pub arguments: Vec<Node>,
    /// The first argument that has no comma before it.
    pub unseparated: Option<Span>,
}

#[derive(Clone)]
pub struct Rule {
    pub kind: RuleKind,
    pub span: Span,
    pub height: usize,
}

#[derive(Clone)]
pub enum RuleKind {
    /// Each target is a name or an attribute. After `:=` or `←`, a `=` compares.
    Assign {
        targets: Vec<Node>,
        value: Node,
        compares: bool,
    },
    /// An expression that stands alone.
    Action(Node),
    If(Node, Vec<Rule>, Vec<Rule>),
    Predicate(Node),
}

pub struct Function {
    pub name: (String, Span),
    pub parameters: Vec<(String, Span)>,
    pub body: Node,
}

impl NodeKind {
    fn parts(&self) -> &[Node] {
        match self {
            NodeKind::List(items) | NodeKind::Call(Call { arguments: items, .. }) => items,
            NodeKind::Unary(_, operand) => std::slice::from_ref(operand),
            NodeKind::Binary(_, operands) | NodeKind::Equals(_, operands) => &operands[..],
            NodeKind::If(parts) => &parts[..],
            NodeKind::Number(_)
            | NodeKind::Text(_)
            | NodeKind::Name(_)
            | NodeKind::Attribute(_) => &[],
        }
    }
}

impl Node {
    /// One that would be too high loses its parts, and keeps a height that says so.
    pub fn new(kind: NodeKind, span: Span) -> Node {
        let height = 1 + kind.parts().iter().map(|part| part.height).max().unwrap_or(0);
        let kind = if height > MAX_HEIGHT { NodeKind::List(vec![]) } else { kind };
        Node { kind, span, height }
    }

    /// Visits each attribute in it, from left to right.
    pub fn mentions<'a>(&'a self, visit: &mut dyn FnMut(&'a Mention)) {
        if let NodeKind::Attribute(mention) = &self.kind {
            visit(mention);
        }
        self.kind.parts().iter().for_each(|part| part.mentions(visit));
    }
}

impl Rule {
    /// One that would be too high loses its parts, and keeps a height that says so.
    pub fn new(kind: RuleKind, span: Span) -> Rule {
        let height = match &kind {
            RuleKind::Assign { value, .. }
            | RuleKind::Action(value)
            | RuleKind::Predicate(value) => value.height,
            RuleKind::If(condition, then, otherwise) => {
                1 + then
                    .iter()
                    .chain(otherwise)
                    .map(|rule| rule.height)
                    .fold(condition.height, usize::max)
            }
        };
        let nothing = || RuleKind::Action(Node::new(NodeKind::List(vec![]), span));
        Rule { kind: if height > MAX_HEIGHT { nothing() } else { kind }, span, height }
    }

    /// Visits each of its targets and whole expressions, and tells which are targets.
    pub fn nodes<'a>(&'a self, visit: &mut dyn FnMut(&'a Node, bool)) {
        match &self.kind {
            RuleKind::Assign { targets, value, .. } => {
                targets.iter().for_each(|target| visit(target, true));
                visit(value, false);
            }
            RuleKind::Action(value) | RuleKind::Predicate(value) => visit(value, false),
            RuleKind::If(condition, then, otherwise) => {
                visit(condition, false);
                then.iter().chain(otherwise).for_each(|rule| rule.nodes(visit));
            }
        }
    }
}
