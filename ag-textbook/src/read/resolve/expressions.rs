//! Looks up the names in an expression.

use attrgram_engine::Span;

use super::scope::Scope;
use crate::Fault;
use crate::definition::{BinaryOperator, Builtin, Expression, ExpressionKind};
use crate::read::builtins;
use crate::read::faults::shown;
use crate::read::names::{Name, class_of};
use crate::read::rules::{Mention, Node, NodeKind};

/// The most digits in a number.
const MAX_DIGITS: usize = 300;

impl Scope<'_> {
    /// `compares` says whether a single `=` may stand in it. After an error the result is a stand-in.
    pub fn expression(&mut self, node: &Node, compares: bool) -> Expression {
        let kind = self.kind(node, compares).unwrap_or(ExpressionKind::List(vec![]));
        Expression { kind, span: node.span }
    }

    fn boxed(&mut self, node: &Node, compares: bool) -> Box<Expression> {
        Box::new(self.expression(node, compares))
    }

    fn kind(&mut self, node: &Node, compares: bool) -> Option<ExpressionKind> {
        Some(match &node.kind {
            NodeKind::Number(digits) => self.number(digits, node.span)?,
            NodeKind::Text(text) => ExpressionKind::Text(text.clone()),
            NodeKind::Name(name) => self.name(name, node.span)?,
            NodeKind::Attribute(mention) => self.attribute(mention, node.span)?,
            NodeKind::Call(call) => self.call(call, node.span, compares)?,
            NodeKind::List(items) => ExpressionKind::List(
                items.iter().map(|item| self.expression(item, compares)).collect(),
            ),
            NodeKind::Unary(operator, operand) => {
                ExpressionKind::Unary(*operator, self.boxed(operand, compares))
            }
            NodeKind::Binary(operator, operands) => {
                let left = self.boxed(&operands[0], compares);
                ExpressionKind::Binary(*operator, left, self.boxed(&operands[1], compares))
            }
            NodeKind::Equals(span, _) if !compares => {
                self.faults.push(
                    Fault::error(*span, "this `=` may compare, or be meant to set something")
                        .help("write `==` to compare, and put `;` between two rules"),
                );
                return None;
            }
            NodeKind::Equals(_, operands) => {
                let left = self.boxed(&operands[0], compares);
                ExpressionKind::Binary(
                    BinaryOperator::Equal,
                    left,
                    self.boxed(&operands[1], compares),
                )
            }
            NodeKind::If(parts) => {
                let condition = self.boxed(&parts[0], true);
                let then = self.boxed(&parts[1], compares);
                ExpressionKind::If(condition, then, self.boxed(&parts[2], compares))
            }
        })
    }

    fn number(&mut self, digits: &str, span: Span) -> Option<ExpressionKind> {
        if digits.len() > MAX_DIGITS {
            let fault = Fault::error(span, format!("a number has at most {MAX_DIGITS} digits"));
            self.faults.push(fault.help("write a large one as a power, such as `10 ^ 400`"));
            return None;
        }
        if digits.contains('.') {
            digits.parse().ok().map(ExpressionKind::Real)
        } else {
            digits.parse().ok().map(ExpressionKind::Integer)
        }
    }

    fn attribute(&mut self, mention: &Mention, span: Span) -> Option<ExpressionKind> {
        let in_turn = self.turns.as_mut().filter(|(target, _)| is_same(target, mention));
        let at = match in_turn.and_then(|(_, occurrences)| occurrences.pop_front()) {
            Some(at) => at,
            None => self.occurrence(mention, span)?,
        };
        let name = format!("{}.{}", mention.occurrence, mention.attribute);
        if self.is_terminal(at) && self.assigned.contains(&name) {
            return Some(ExpressionKind::Variable(self.tables.variable(&name, self.definition)));
        }
        self.slot(at, &mention.attribute, span, false).map(ExpressionKind::Attribute)
    }

    fn name(&mut self, name: &str, span: Span) -> Option<ExpressionKind> {
        if let Some(&position) = self.parameters.get(name) {
            return Some(ExpressionKind::Parameter(position));
        }
        let variable = self.tables.variables.get(name).copied();
        let whole = Name::new(name).whole();
        let candidates = self.candidates(&whole);
        let terminal = candidates.first().copied().filter(|&at| self.is_terminal(at));
        let fault = match (variable, terminal) {
            (Some(_), Some(_)) if !self.assigned.contains(name) => Fault::error(
                span,
                format!("{} is both a variable and a terminal of this production", shown(name)),
            )
            .help(format!("write `{name}.lexeme` for the terminal's text, or rename the variable")),
            (Some(variable), _) => return Some(ExpressionKind::Variable(variable)),
            _ if let Ok(value) = name.to_lowercase().parse() => {
                return Some(ExpressionKind::Boolean(value));
            }
            (_, Some(at)) if candidates.len() == 1 || class_of(name).is_none() => {
                return Some(ExpressionKind::Terminal(at));
            }
            _ if self.faults.is_full() => return None,
            (_, Some(_)) => self.repeated(&whole, span),
            _ if !candidates.is_empty() || self.tables.nonterminals.contains(&whole) => {
                bare_nonterminal(name, span)
            }
            _ => return Some(self.unknown(name, span)),
        };
        self.faults.push(fault);
        None
    }

    /// A built-in that needs no brackets, or else a constant.
    fn unknown(&mut self, name: &str, span: Span) -> ExpressionKind {
        match builtins::named(name) {
            Some(builtin @ (Builtin::NewTemp | Builtin::NewLabel | Builtin::NextInstr))
                if !name.eq_ignore_ascii_case("new") =>
            {
                self.tables.spellings.insert(span, name.into());
                ExpressionKind::Builtin(builtin, vec![])
            }
            _ => ExpressionKind::Constant(name.into()),
        }
    }
}

pub fn is_same(one: &Mention, other: &Mention) -> bool {
    one.occurrence == other.occurrence && one.attribute == other.attribute
}

pub fn bare_nonterminal(name: &str, span: Span) -> Fault {
    Fault::error(span, format!("{} is a nonterminal, so it has no value of its own", shown(name)))
        .help(format!(
            "name one of its attributes, as in `{name}.val`, or write `'{name}'` for the word"
        ))
}
