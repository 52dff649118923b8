//! Translates rules and helpers to code for a stack machine, which can stop anywhere and go on later.
//!
//! ```text
//! E.val = if T.val < 0 then 0 else T.val
//!
//! 0 Attribute(T.val)    3 JumpUnless(6)    6 Attribute(T.val)
//! 1 Push(0)             4 Push(0)          7 SetAttribute(E.val)
//! 2 Binary(Less)        5 Jump(7)          8 Finish
//! ```

use std::collections::HashMap;
use std::sync::Arc;

use attrgram_engine::Span;

use super::failure::Failure;
use super::layout::Layout;
use super::value::{Number, Text, Value};
use crate::Definition;
use crate::definition::{
    BinaryOperator, Builtin, Expression, ExpressionKind, FunctionId, Slot, Statement, Target,
    UnaryOperator, VariableId,
};

/// Operands are taken from the stack, and a result is left on it. A `usize` after a name or a
/// function is the number of operands.
pub enum Instruction {
    Push(Value),
    /// A number in the definition that is past the limits.
    Refuse(Failure),
    Attribute(Slot),
    Terminal(usize),
    /// The variable, and its latest version above this rule.
    Local(VariableId, Option<usize>),
    Shared(VariableId),
    Parameter(usize),
    List(usize),
    Term(Arc<str>, usize),
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    Builtin(Builtin, usize),
    Call(FunctionId, usize),
    Return,
    Jump(usize),
    JumpUnless(usize),
    /// Jumps, and keeps the left operand, if that decides the result of this operator.
    ShortCircuit(BinaryOperator, usize),
    Duplicate,
    Discard,
    SetAttribute(Slot),
    SetLocal(VariableId, usize),
    SetShared(VariableId),
    /// Appends or prints the result of a call that stands alone.
    Act,
    /// Records an error unless a predicate holds.
    Require,
    /// Ends a rule.
    Finish,
}

#[derive(Default)]
pub struct Program {
    /// Each instruction, with the text that it comes from.
    pub code: Vec<(Instruction, Span)>,
    /// Where each rule of each production starts.
    pub rules: Vec<Vec<usize>>,
    /// Where each helper starts.
    pub functions: Vec<usize>,
}

pub fn translate(definition: &Definition, layout: &Layout) -> Program {
    let mut translator =
        Translator { definition, program: Program::default(), versions: HashMap::new() };
    for function in &definition.functions {
        translator.program.functions.push(translator.program.code.len());
        translator.expression(&function.body);
        translator.emit(Instruction::Return, function.body.span);
    }
    for (production, record) in definition.productions.iter().zip(&layout.productions) {
        let mut starts = Vec::new();
        let mut versions = record.versions.iter().enumerate().peekable();
        translator.versions.clear();
        for (index, rule) in production.rules.iter().enumerate() {
            while let Some((number, version)) = versions.next_if(|(_, next)| next.rule == index) {
                translator.versions.insert(version.variable, number);
            }
            starts.push(translator.program.code.len());
            translator.statement(&rule.statement, rule.span);
            translator.emit(Instruction::Finish, rule.span);
        }
        translator.program.rules.push(starts);
    }
    translator.program
}

struct Translator<'a> {
    definition: &'a Definition,
    program: Program,
    /// The latest version of each local variable, up to and including the present rule.
    versions: HashMap<VariableId, usize>,
}

impl Translator<'_> {
    fn emit(&mut self, instruction: Instruction, span: Span) -> usize {
        self.program.code.push((instruction, span));
        self.program.code.len() - 1
    }

    /// Makes an earlier jump lead to the next instruction.
    fn backpatch(&mut self, jump: usize) {
        use Instruction::{Jump, JumpUnless, ShortCircuit};
        let next = self.program.code.len();
        if let Jump(to) | JumpUnless(to) | ShortCircuit(_, to) = &mut self.program.code[jump].0 {
            *to = next;
        }
    }

    fn choice(
        &mut self,
        condition: &Expression,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.expression(condition);
        let to_otherwise = self.emit(Instruction::JumpUnless(0), condition.span);
        then(self);
        let to_end = self.emit(Instruction::Jump(0), condition.span);
        self.backpatch(to_otherwise);
        otherwise(self);
        self.backpatch(to_end);
    }

    fn statement(&mut self, statement: &Statement, span: Span) {
        match statement {
            Statement::Assign(targets, value) => {
                self.expression(value);
                for (index, target) in targets.iter().enumerate() {
                    if index + 1 < targets.len() {
                        self.emit(Instruction::Duplicate, span);
                    }
                    self.emit(self.assignment(*target), span);
                }
            }
            Statement::Action(call) => {
                self.expression(call);
                let is_done = matches!(call.kind, ExpressionKind::Builtin(builtin, _)
                    if !matches!(builtin, Builtin::Gen | Builtin::Label));
                self.emit(if is_done { Instruction::Discard } else { Instruction::Act }, call.span);
            }
            Statement::If(condition, then, otherwise) => self.choice(
                condition,
                |this| then.iter().for_each(|inner| this.statement(inner, span)),
                |this| otherwise.iter().for_each(|inner| this.statement(inner, span)),
            ),
            Statement::Predicate(condition) => {
                self.expression(condition);
                self.emit(Instruction::Require, condition.span);
            }
        }
    }

    fn assignment(&self, target: Target) -> Instruction {
        match target {
            Target::Slot(slot) => Instruction::SetAttribute(slot),
            Target::Variable(variable) => match self.versions.get(&variable) {
                Some(version) => Instruction::SetLocal(variable, *version),
                None => Instruction::SetShared(variable),
            },
        }
    }

    fn expression(&mut self, expression: &Expression) {
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::If(condition, then, otherwise) => self.choice(
                condition,
                |this| this.expression(then),
                |this| this.expression(otherwise),
            ),
            ExpressionKind::Binary(operator, left, right) => {
                self.expression(left);
                let to_end = is_lazy(*operator, right)
                    .then(|| self.emit(Instruction::ShortCircuit(*operator, 0), left.span));
                self.expression(right);
                self.emit(Instruction::Binary(*operator), span);
                to_end.into_iter().for_each(|jump| self.backpatch(jump));
            }
            ExpressionKind::Unary(operator, operand) => {
                self.expression(operand);
                self.emit(Instruction::Unary(*operator), span);
            }
            ExpressionKind::List(items)
            | ExpressionKind::Builtin(_, items)
            | ExpressionKind::Call(_, items)
            | ExpressionKind::Term(_, items) => {
                items.iter().for_each(|item| self.expression(item));
                self.operation(expression);
            }
            _ => self.operation(expression),
        }
    }

    /// The one instruction of a leaf, or of a call whose arguments are on the stack.
    fn operation(&mut self, expression: &Expression) {
        let number = |number: Result<Number, _>| {
            number.map_or_else(Instruction::Refuse, |number| Instruction::Push(number.into()))
        };
        let instruction = match &expression.kind {
            ExpressionKind::Integer(integer) => number(Number::integer(integer.clone())),
            ExpressionKind::Real(real) => number(Number::real(*real)),
            ExpressionKind::Boolean(truth) => Instruction::Push((*truth).into()),
            ExpressionKind::Text(text) => Instruction::Push(Text::new(text).into()),
            ExpressionKind::Constant(name) => Instruction::Push(Text::constant(name).into()),
            ExpressionKind::Attribute(slot) => Instruction::Attribute(*slot),
            ExpressionKind::Terminal(at) => Instruction::Terminal(*at),
            ExpressionKind::Variable(variable) if self.definition[*variable].is_shared => {
                Instruction::Shared(*variable)
            }
            ExpressionKind::Variable(variable) => {
                Instruction::Local(*variable, self.versions.get(variable).copied())
            }
            ExpressionKind::Parameter(position) => Instruction::Parameter(*position),
            ExpressionKind::List(items) => Instruction::List(items.len()),
            ExpressionKind::Builtin(builtin, items) => Instruction::Builtin(*builtin, items.len()),
            ExpressionKind::Call(function, items) => Instruction::Call(*function, items.len()),
            ExpressionKind::Term(name, items) => {
                Instruction::Term(name.as_str().into(), items.len())
            }
            ExpressionKind::Unary(..) | ExpressionKind::Binary(..) | ExpressionKind::If(..) => {
                unreachable!("`expression` translates operators")
            }
        };
        self.emit(instruction, expression.span);
    }
}

/// Whether the right operand is skipped when the left one decides.
///
/// `||` must look at a right operand that may be text, since joining a boolean to text is an error.
fn is_lazy(operator: BinaryOperator, right: &Expression) -> bool {
    use BinaryOperator::*;
    match (operator, &right.kind) {
        (And | Or, _) => true,
        (Join, ExpressionKind::Binary(Join, _, last)) => is_lazy(Join, last),
        (Join, ExpressionKind::Binary(inner, ..)) => *inner != Add,
        (Join, ExpressionKind::Unary(UnaryOperator::Not, _) | ExpressionKind::Call(..)) => true,
        _ => false,
    }
}
