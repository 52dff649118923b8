//! Looks for rules that are well formed, but were most likely meant otherwise.

use std::collections::HashSet;

use attrgram_engine::Span;

use crate::definition::BinaryOperator::{
    Add, Divide, Equal, Multiply, NotEqual, Power, Quotient, Remainder, Subtract,
};
use crate::definition::{
    Builtin, Expression, ExpressionKind, Production, Statement, Target, VariableId,
};
use crate::read::builtins;
use crate::read::faults::{Faults, shown};
use crate::read::names::{Class, class_of, is_slip};
use crate::read::unknown::{Unknown, unknown_names};
use crate::{Definition, Fault};

/// The most names of one sort that are compared with each other.
const MAX_COMPARED: usize = 200;

pub fn check(definition: &Definition, faults: &mut Faults) {
    for production in &definition.productions {
        let mut rules = Rules { definition, production, looked_up: HashSet::new(), faults };
        for rule in &production.rules {
            rules.assignments(&rule.statement);
            rule.statement.expressions(&mut |expression| rules.expression(expression));
        }
    }
    slips(definition, faults);
}

struct Rules<'a> {
    definition: &'a Definition,
    production: &'a Production,
    /// The variables that have been given the result of `lookup`.
    looked_up: HashSet<VariableId>,
    faults: &'a mut Faults,
}

impl Rules<'_> {
    fn assignments(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(targets, value) => {
                for target in targets {
                    match *target {
                        Target::Variable(variable) if self.is_lookup(value) => {
                            _ = self.looked_up.insert(variable)
                        }
                        Target::Slot(slot)
                            if self.definition[slot.attribute].name.starts_with("val") =>
                        {
                            self.number(value)
                        }
                        _ => {}
                    }
                }
            }
            Statement::If(_, then, otherwise) => {
                then.iter().chain(otherwise).for_each(|inner| self.assignments(inner))
            }
            Statement::Action(_) | Statement::Predicate(_) => {}
        }
    }

    fn is_lookup(&self, value: &Expression) -> bool {
        matches!(value.kind, ExpressionKind::Builtin(Builtin::Lookup, _))
            || matches!(value.kind, ExpressionKind::Variable(variable) if self.looked_up.contains(&variable))
    }

    fn expression(&mut self, expression: &Expression) {
        let ExpressionKind::Binary(operator, left, right) = &expression.kind else { return };
        for (side, other) in [(left, right), (right, left)] {
            match (operator, &side.kind) {
                (Equal | NotEqual, ExpressionKind::Constant(name)) if is_nil(name) && self.is_lookup(other) => self.faults.push(
                    Fault::error(expression.span, format!("`lookup` never gives `{name}`"))
                        .note("it gives the type that a name was entered with, and is an error if there is none")
                        .help("for the name itself, which needs no declaration, write `top.get(id.lexeme)` and leave the test out"),
                ),
                (Equal | NotEqual, ExpressionKind::Term(_, parts)) => {
                    if let Some(part) = parts.iter().find(|part| matches!(&part.kind, ExpressionKind::Constant(name) if name.len() == 1)) {
                        let fault = Fault::warning(part.span, "this name stands for itself, and does not match any value");
                        self.faults.push(fault.help("a term cannot be taken apart; give each part an attribute of its own"));
                    }
                }
                (Subtract | Multiply | Divide | Quotient | Remainder | Power, ExpressionKind::Constant(name)) => {
                    let is_hyphen = *operator == Subtract && left.span.end + 1 == right.span.start;
                    let help = match &right.kind {
                        ExpressionKind::Term(last, _) if is_hyphen => format!("define the helper, as in `function {name}-{last}(x) = ...`"),
                        ExpressionKind::Constant(_) if is_hyphen => "a hyphen subtracts; write `_` in a name".into(),
                        _ => format!("set it first, as in `{name} = 4`"),
                    };
                    let message = format!("nothing sets {}, so it is no number", shown(name));
                    return self.faults.push(Fault::warning(side.span, message).help(help));
                }
                (Add | Subtract | Multiply | Divide | Quotient | Remainder | Power, _) => self.number(side),
                _ => {}
            }
        }
    }

    /// Warns of a bare `num` where its number is wanted.
    fn number(&mut self, value: &Expression) {
        let ExpressionKind::Terminal(at) = value.kind else { return };
        let occurrence = &self.production.occurrences[at];
        if matches!(
            class_of(&self.definition[occurrence.symbol].name),
            Some(Class::Number | Class::Digit)
        ) {
            let fault = Fault::warning(
                value.span,
                format!("`{}` alone is a text, and not a number", occurrence.name),
            );
            self.faults
                .push(fault.help(format!("write `{}.lexval` for its number", occurrence.name)));
        }
    }
}

fn is_nil(name: &str) -> bool {
    name.eq_ignore_ascii_case("nil") || name.eq_ignore_ascii_case("null")
}

/// Warns of each unknown name that is one slip away from a known one, or from a commoner unknown one.
fn slips(definition: &Definition, faults: &mut Faults) {
    let (constants, constructors) = unknown_names(definition);
    let variables = definition.variables.iter().map(|variable| &*variable.name);
    let terminals =
        definition.symbols.iter().filter(|symbol| symbol.is_terminal()).map(|symbol| &*symbol.name);
    let values = ["true", "false", "newtemp", "newlabel", "nextinstr", "nextquad"]
        .into_iter()
        .chain(variables);
    let helpers = definition.functions.iter().map(|function| &*function.name);
    let functions = builtins::NAMES.iter().map(|(name, _)| *name).chain(helpers);
    let mut warn = |span: Span, message: String, meant: &str| {
        faults.push(Fault::warning(span, message).help(format!("did you mean {}?", shown(meant))));
    };
    let values: Vec<&str> = values.take(MAX_COMPARED).collect();
    let terminals: Vec<&str> = terminals.take(MAX_COMPARED).collect();
    for (unknown, meant) in near(&constants, &values, &terminals) {
        warn(
            unknown.span,
            format!(
                "{} is unknown, so it is a constant that stands for itself",
                shown(unknown.name)
            ),
            meant,
        );
    }
    for (unknown, meant) in
        near(&constructors, &functions.take(MAX_COMPARED).collect::<Vec<_>>(), &[])
    {
        warn(
            unknown.span,
            format!("{} is unknown, so this call only makes a term", shown(unknown.name)),
            meant,
        );
    }
}

/// `words` count only where more than their letter case differs.
fn near<'a>(
    unknown: &'a [Unknown<'a>],
    known: &[&'a str],
    words: &[&'a str],
) -> Vec<(&'a Unknown<'a>, &'a str)> {
    let unknown = &unknown[..unknown.len().min(MAX_COMPARED)];
    let meant = |(index, typed): (usize, &'a Unknown<'a>)| {
        let commoner = unknown
            .iter()
            .enumerate()
            .filter(|(at, other)| (other.count, index) > (typed.count, *at));
        let is_new_term =
            |name: &&str| name.eq_ignore_ascii_case(typed.name) && builtins::named(name).is_some();
        let words = words
            .iter()
            .copied()
            .filter(|word| !word.eq_ignore_ascii_case(typed.name) && !words.contains(&typed.name));
        let known = known.iter().copied().filter(|name| !is_new_term(name));
        let mut candidates = known.chain(commoner.map(|(_, other)| other.name)).chain(words);
        Some((typed, candidates.find(|name| is_slip(typed.name, name))?))
    };
    unknown.iter().enumerate().filter_map(meant).collect()
}
