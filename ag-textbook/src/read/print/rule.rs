//! Writes a rule on one line.

use std::collections::HashMap;

use attrgram_engine::Span;

use super::symbol::quoted;
use crate::Definition;
use crate::definition::{
    Builtin, Expression, ExpressionKind, Function, Occurrence, Production, Slot, Statement, Target,
    UnaryOperator,
};
use crate::read::builtins;
use crate::read::rules::{Level, keyword, level_of};

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    definition: &'a Definition,
    occurrences: &'a [Occurrence],
    parameters: &'a [String],
    /// The names under which the calls of built-ins were written.
    spellings: Option<&'a HashMap<Span, String>>,
}

impl<'a> Printer<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        Printer { definition, occurrences: &[], parameters: &[], spellings: None }
    }

    /// For the rules of a production.
    pub fn of(self, production: &'a Production) -> Self {
        Printer { occurrences: &production.occurrences, ..self }
    }

    pub fn with_spellings(self, spellings: &'a HashMap<Span, String>) -> Self {
        Printer { spellings: Some(spellings), ..self }
    }

    pub fn function(self, function: &'a Function) -> String {
        let body = Printer { parameters: &function.parameters, ..self }
            .expression(&function.body, Level::Choice);
        format!("function {}({}) = {body}", function.name, function.parameters.join(", "))
    }

    pub fn statement(&self, statement: &Statement) -> String {
        match statement {
            Statement::Assign(targets, value) => {
                let targets = targets.iter().map(|target| match *target {
                    Target::Slot(slot) => self.slot(slot),
                    Target::Variable(variable) => self.definition[variable].name.clone(),
                });
                targets
                    .chain([self.expression(value, Level::Choice)])
                    .collect::<Vec<_>>()
                    .join(" = ")
            }
            Statement::Action(call) => self.expression(call, Level::Choice),
            Statement::Predicate(condition) => {
                format!("Predicate: {}", self.expression(condition, Level::Choice))
            }
            Statement::If(condition, then, otherwise) => {
                let start = format!(
                    "if {} then {}",
                    self.expression(condition, Level::Or),
                    self.branch(then)
                );
                match &otherwise[..] {
                    [] => start,
                    [only] => format!("{start} else {}", self.statement(only)),
                    _ => format!("{start} else {}", self.branch(otherwise)),
                }
            }
        }
    }

    fn branch(&self, statements: &[Statement]) -> String {
        match statements {
            [] => "{ }".into(),
            [only] if !matches!(only, Statement::If(..)) => self.statement(only),
            _ => format!(
                "{{ {} }}",
                statements.iter().map(|it| self.statement(it)).collect::<Vec<_>>().join("; ")
            ),
        }
    }

    fn slot(&self, slot: Slot) -> String {
        format!("{}.{}", self.occurrences[slot.at].name, self.definition[slot.attribute].name)
    }

    /// In brackets if it binds more loosely than `least`.
    fn expression(&self, expression: &Expression, least: Level) -> String {
        let (text, level) = match &expression.kind {
            ExpressionKind::Unary(UnaryOperator::Not, operand) => {
                (format!("not {}", self.expression(operand, Level::Negation)), Level::Not)
            }
            ExpressionKind::Unary(UnaryOperator::Negate, operand) => {
                (format!("-{}", self.expression(operand, Level::Power)), Level::Negation)
            }
            ExpressionKind::Binary(operator, left, right) => {
                let (sign, level) = level_of(*operator);
                let (on_left, on_right) = match level {
                    Level::Or => (Level::Or, Level::And),
                    Level::And => (Level::And, Level::Not),
                    Level::Comparison => (Level::Sum, Level::Sum),
                    Level::Sum => (Level::Sum, Level::Product),
                    Level::Product => (Level::Product, Level::Negation),
                    _ => (Level::Atom, Level::Negation),
                };
                (
                    format!(
                        "{} {sign} {}",
                        self.expression(left, on_left),
                        self.expression(right, on_right)
                    ),
                    level,
                )
            }
            ExpressionKind::If(condition, then, otherwise) => {
                let (condition, then) =
                    (self.expression(condition, Level::Or), self.expression(then, Level::Or));
                (
                    format!(
                        "if {condition} then {then} else {}",
                        self.expression(otherwise, Level::Choice)
                    ),
                    Level::Choice,
                )
            }
            _ => (self.atom(expression), Level::Atom),
        };
        if level < least { format!("({text})") } else { text }
    }

    fn atom(&self, expression: &Expression) -> String {
        let list = |items: &[Expression]| {
            items
                .iter()
                .map(|item| self.expression(item, Level::Choice))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match &expression.kind {
            ExpressionKind::Integer(integer) => integer.to_string(),
            ExpressionKind::Real(real) if real.fract() == 0.0 => format!("{real}.0"),
            ExpressionKind::Real(real) => real.to_string(),
            ExpressionKind::Boolean(boolean) => boolean.to_string(),
            ExpressionKind::Text(text) => quoted(text),
            ExpressionKind::Constant(name) => name.clone(),
            ExpressionKind::Attribute(slot) => self.slot(*slot),
            ExpressionKind::Terminal(at) => self.occurrences[*at].name.clone(),
            ExpressionKind::Variable(variable) => self.definition[*variable].name.clone(),
            ExpressionKind::Parameter(position) => self.parameters[*position].clone(),
            ExpressionKind::List(items) => format!("[{}]", list(items)),
            ExpressionKind::Builtin(builtin, items) => {
                let name = self.builtin(*builtin, expression.span);
                // It keeps its brackets if it had them, since a variable may have its name.
                let is_counter =
                    *builtin == Builtin::NextInstr && expression.span.len() == name.len();
                if is_counter { name } else { format!("{name}({})", list(items)) }
            }
            ExpressionKind::Call(function, items) => {
                format!("{}({})", self.definition[*function].name, list(items))
            }
            ExpressionKind::Term(name, items) => {
                let is_taken = builtins::named(name).is_some()
                    || keyword(name).is_some()
                    || self.is_helper(name);
                format!("{}{name}({})", if is_taken { "new " } else { "" }, list(items))
            }
            ExpressionKind::Unary(..) | ExpressionKind::Binary(..) | ExpressionKind::If(..) => {
                self.expression(expression, Level::Atom)
            }
        }
    }

    fn is_helper(&self, name: &str) -> bool {
        self.definition.functions.iter().any(|function| function.name == name)
    }

    /// The name that was written, in small letters, unless a helper has taken that.
    fn builtin(&self, builtin: Builtin, span: Span) -> String {
        let usual = builtins::NAMES
            .iter()
            .find(|(_, other)| *other == builtin)
            .map_or("", |(name, _)| name);
        let written = self.spellings.and_then(|spellings| spellings.get(&span));
        let name = written.map_or(usual.into(), |name| name.replace('_', "").to_lowercase());
        if self.is_helper(&name) { name.to_uppercase() } else { name }
    }
}
