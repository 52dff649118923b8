//! Semantic rules: statements, and the expressions in them.

use attrgram_engine::Span;
use num_bigint::BigInt;

use super::{AttributeId, Builtin, FunctionId, VariableId};

/// One statement of a production.
#[derive(Clone, Debug)]
pub struct Rule {
    /// What it does.
    pub statement: Statement,
    /// Where it stands.
    pub placement: Placement,
    /// Whether it was written.
    pub origin: Origin,
    /// On one line, in a clean spelling.
    pub text: String,
    /// The statement or, if it is implied, the production.
    pub span: Span,
}

/// Where a rule stands in its production.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    /// In braces, just before this occurrence, which counts from 1.
    Before(usize),
    /// In a final brace, or in none.
    End,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The file has it.
    Written,
    /// It copies a synthesized attribute of the only nonterminal on the right side.
    Copy,
    /// It gives `[]` to an attribute whose name ends in `list`.
    EmptyList,
}

/// An attribute of one occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    /// The occurrence; 0 is the left side.
    pub at: usize,
    /// The attribute.
    pub attribute: AttributeId,
}

/// What an assignment sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// An attribute. Only one rule of a production sets it, perhaps in several branches.
    Slot(Slot),
    /// A variable.
    Variable(VariableId),
}

/// What a rule does.
#[derive(Clone, Debug)]
pub enum Statement {
    /// `X.a = Y.b = e`: the expression is evaluated once.
    Assign(Vec<Target>, Expression),
    /// A call that stands alone.
    Action(Expression),
    /// `if c then r else r`
    If(Expression, Vec<Statement>, Vec<Statement>),
    /// `Predicate: c`
    Predicate(Expression),
}

/// An expression. The reader limits its depth, so that code may recurse on it.
#[derive(Clone, Debug)]
pub struct Expression {
    /// What it is.
    pub kind: ExpressionKind,
    /// Where it was written.
    pub span: Span,
}

/// The forms of expression.
#[derive(Clone, Debug)]
pub enum ExpressionKind {
    /// `7`
    Integer(BigInt),
    /// `0.5`
    Real(f64),
    /// `true`
    Boolean(bool),
    /// `'+'`
    Text(String),
    /// An unknown name, which stands for itself.
    Constant(String),
    /// `X.a`
    Attribute(Slot),
    /// A bare terminal: the text of this occurrence.
    Terminal(usize),
    /// `v`
    Variable(VariableId),
    /// A parameter of the helper that this is in, by its position.
    Parameter(usize),
    /// `[a, b]`
    List(Vec<Expression>),
    /// `-a`
    Unary(UnaryOperator, Box<Expression>),
    /// `a + b`
    Binary(BinaryOperator, Box<Expression>, Box<Expression>),
    /// `if c then a else b`
    If(Box<Expression>, Box<Expression>, Box<Expression>),
    /// A call of a built-in, with a number of arguments that it takes.
    Builtin(Builtin, Vec<Expression>),
    /// A call of a helper, with one argument for each parameter.
    Call(FunctionId, Vec<Expression>),
    /// A call of an unknown name.
    Term(String, Vec<Expression>),
}

/// The operators with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    /// `-`
    Negate,
    /// `not`
    Not,
}

/// The operators with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `div`
    Quotient,
    /// `mod`
    Remainder,
    /// `^`
    Power,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `and`
    And,
    /// `or`
    Or,
    /// `||`, which is `or` between booleans.
    Join,
}

impl Statement {
    /// Visits what it sets, in any branch.
    pub fn targets(&self, visit: &mut dyn FnMut(Target)) {
        match self {
            Statement::Assign(targets, _) => targets.iter().copied().for_each(visit),
            Statement::If(_, then, otherwise) => {
                then.iter().chain(otherwise).for_each(|inner| inner.targets(visit));
            }
            Statement::Action(_) | Statement::Predicate(_) => {}
        }
    }

    /// Visits every expression in it, at any depth, from left to right.
    pub fn expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expression)) {
        match self {
            Statement::Assign(_, value)
            | Statement::Action(value)
            | Statement::Predicate(value) => {
                value.walk(visit);
            }
            Statement::If(condition, then, otherwise) => {
                condition.walk(visit);
                then.iter().chain(otherwise).for_each(|inner| inner.expressions(visit));
            }
        }
    }
}

impl Expression {
    /// Visits it, and then each expression in it, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expression)) {
        visit(self);
        match &self.kind {
            ExpressionKind::Unary(_, operand) => operand.walk(visit),
            ExpressionKind::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            ExpressionKind::If(condition, then, otherwise) => {
                condition.walk(visit);
                then.walk(visit);
                otherwise.walk(visit);
            }
            ExpressionKind::List(items)
            | ExpressionKind::Builtin(_, items)
            | ExpressionKind::Call(_, items)
            | ExpressionKind::Term(_, items) => items.iter().for_each(|item| item.walk(visit)),
            _ => {}
        }
    }
}
