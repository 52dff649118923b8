//! Equality of any two values, and the order of numbers and of texts.

use std::cmp::Ordering;
use std::sync::Arc;

use super::data::{Kind, Value};
use crate::interpret::failure::Outcome;
use crate::interpret::limits::Budget;

impl Value {
    /// Lists and terms are equal if their parts are. A text equals a number or a boolean that prints
    /// as it does, so that `bit.lexeme == 0` means what it seems to.
    pub(crate) fn equals(&self, other: &Value, budget: &mut Budget) -> Outcome<bool> {
        let mut pending = Vec::new();
        let mut next = Some((self, other));
        while let Some((a, b)) = next {
            let is_alike = match (&a.0, &b.0) {
                (Kind::Compound(a), Kind::Compound(b)) if Arc::ptr_eq(a, b) => true,
                (Kind::Compound(a), Kind::Compound(b)) => {
                    let is_alike = a.name() == b.name() && a.len() == b.len();
                    if is_alike {
                        budget.spend(a.len() + a.name().map_or(0, str::len) / 64)?;
                        pending.extend(a.items().zip(b.items()));
                    }
                    is_alike
                }
                (Kind::Compound(_), _) | (_, Kind::Compound(_)) => false,
                (Kind::Number(_), Kind::Number(_)) => a.order(b, budget)? == Some(Ordering::Equal),
                (Kind::Boolean(a), Kind::Boolean(b)) => a == b,
                (Kind::Text(a), Kind::Text(b)) if a.is_same(b) => true,
                (Kind::Text(a), Kind::Text(b)) if a.bytes() != b.bytes() => false,
                _ => a.spell(budget)? == b.spell(budget)?,
            };
            if !is_alike {
                return Ok(false);
            }
            next = pending.pop();
        }
        Ok(true)
    }

    /// It is `None` unless both are numbers or both are texts.
    pub(crate) fn order(&self, other: &Value, budget: &mut Budget) -> Outcome<Option<Ordering>> {
        Ok(match (&self.0, &other.0) {
            (Kind::Number(a), Kind::Number(b)) => {
                budget.spend(a.words() + b.words())?;
                Some(a.compare(b))
            }
            (Kind::Text(_), Kind::Text(_)) => Some(self.spell(budget)?.cmp(&other.spell(budget)?)),
            _ => None,
        })
    }
}
