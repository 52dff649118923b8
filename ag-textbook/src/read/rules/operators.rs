//! Makes a tree of a row of values and operators, by precedence and without recursion.
//!
//! `if c then a else` is taken for a prefix operator and `? a :` for an infix one, so that a long
//! chain of choices is a row too.

use attrgram_engine::Span;

use super::syntax::{Node, NodeKind};
use crate::definition::{BinaryOperator, UnaryOperator};

/// How tightly operators bind, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

#[derive(Clone)]
pub enum Operator {
    Unary(UnaryOperator, Span),
    /// `if c then a else`
    If(Span, Box<[Node; 2]>),
    Binary(BinaryOperator, Span),
    /// A single `=`.
    Equals(Span),
    /// `? a :`
    Choice(Box<Node>),
}

/// A value with the prefix operators before it.
pub type Operand = (Vec<Operator>, Node);

/// The sign and the level of a binary operator.
pub fn level_of(operator: BinaryOperator) -> (&'static str, Level) {
    let row = BINARY.iter().find(|row| row.1 == operator).expect("every operator has a row");
    (row.0, row.2)
}

pub fn binary(sign: &str) -> Option<BinaryOperator> {
    BINARY.iter().find(|row| row.0 == sign).map(|row| row.1)
}

const BINARY: [(&str, BinaryOperator, Level); 16] = [
    ("or", BinaryOperator::Or, Level::Or),
    ("||", BinaryOperator::Join, Level::Or),
    ("and", BinaryOperator::And, Level::And),
    ("==", BinaryOperator::Equal, Level::Comparison),
    ("!=", BinaryOperator::NotEqual, Level::Comparison),
    ("<", BinaryOperator::Less, Level::Comparison),
    ("<=", BinaryOperator::LessOrEqual, Level::Comparison),
    (">", BinaryOperator::Greater, Level::Comparison),
    (">=", BinaryOperator::GreaterOrEqual, Level::Comparison),
    ("+", BinaryOperator::Add, Level::Sum),
    ("-", BinaryOperator::Subtract, Level::Sum),
    ("*", BinaryOperator::Multiply, Level::Product),
    ("/", BinaryOperator::Divide, Level::Product),
    ("div", BinaryOperator::Quotient, Level::Product),
    ("mod", BinaryOperator::Remainder, Level::Product),
    ("^", BinaryOperator::Power, Level::Power),
];

impl Operator {
    fn level(&self) -> Level {
        match self {
            Operator::If(..) | Operator::Choice(_) => Level::Choice,
            Operator::Unary(UnaryOperator::Not, _) => Level::Not,
            Operator::Unary(UnaryOperator::Negate, _) => Level::Negation,
            Operator::Equals(_) => Level::Comparison,
            Operator::Binary(operator, _) => level_of(*operator).1,
        }
    }

    /// Applies it to `last`, and to the value before that if it is infix.
    fn apply(self, earlier: &mut Vec<Node>, last: Node) -> Node {
        let end = last.span;
        let mut left = || earlier.pop().expect("an infix operator has a left operand");
        let (start, kind) = match self {
            Operator::Unary(operator, span) => (span, NodeKind::Unary(operator, Box::new(last))),
            Operator::If(span, parts) => {
                let [condition, then] = *parts;
                (span, NodeKind::If(Box::new([condition, then, last])))
            }
            Operator::Binary(operator, _) => {
                let left = left();
                (left.span, NodeKind::Binary(operator, Box::new([left, last])))
            }
            Operator::Equals(span) => {
                let left = left();
                (left.span, NodeKind::Equals(span, Box::new([left, last])))
            }
            Operator::Choice(then) => {
                let condition = left();
                (condition.span, NodeKind::If(Box::new([condition, *then, last])))
            }
        };
        Node::new(kind, start.to(end))
    }
}

/// The tree, and the second comparison of the first chain such as `a < b < c`.
pub fn tree(first: Operand, rest: Vec<(Operator, Operand)>) -> (Node, Option<Span>) {
    let (mut waiting, mut last) = first;
    let mut earlier = vec![];
    let mut chained = None;
    for (operator, (prefixes, value)) in rest {
        let level = operator.level();
        let groups_left = !matches!(level, Level::Choice | Level::Power);
        while let Some(top) =
            waiting.pop_if(|top| top.level() > level || (top.level() == level && groups_left))
        {
            if let Operator::Binary(_, span) | Operator::Equals(span) = operator
                && level == Level::Comparison
                && top.level() == level
            {
                chained.get_or_insert(span);
            }
            last = top.apply(&mut earlier, last);
        }
        earlier.push(std::mem::replace(&mut last, value));
        waiting.push(operator);
        waiting.extend(prefixes);
    }
    while let Some(top) = waiting.pop() {
        last = top.apply(&mut earlier, last);
    }
    (last, chained)
}
