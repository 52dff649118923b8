//! What each operator means for each kind of value, and what to say when it means nothing.

use std::cmp::Ordering;

use super::failure::{Failure, Outcome};
use super::limits::Budget;
use super::value::{Kind, Number, Value};
use crate::definition::{BinaryOperator, UnaryOperator};

pub fn unary(operator: UnaryOperator, operand: &Value, budget: &mut Budget) -> Outcome<Value> {
    match operator {
        UnaryOperator::Not => Ok((!truth(operand)?).into()),
        UnaryOperator::Negate => {
            let zero = Number::Small(0).into();
            binary(BinaryOperator::Subtract, &zero, operand, budget)
        }
    }
}

pub fn binary(
    operator: BinaryOperator,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Outcome<Value> {
    use BinaryOperator::*;
    match operator {
        Add => match (&left.0, &right.0) {
            (Kind::Text(left), Kind::Text(right)) => Ok(left.join(right).into()),
            _ if let Some(list) = left.append(right) => Ok(list),
            _ => arithmetic("+", Number::add, left, right, budget),
        },
        Subtract => arithmetic("-", Number::subtract, left, right, budget),
        Multiply => arithmetic("*", Number::multiply, left, right, budget),
        Divide => arithmetic("/", Number::divide, left, right, budget),
        Quotient => arithmetic("div", Number::quotient, left, right, budget),
        Remainder => arithmetic("mod", Number::remainder, left, right, budget),
        Power => arithmetic("^", Number::power, left, right, budget),
        Equal => Ok(left.equals(right, budget)?.into()),
        NotEqual => Ok((!left.equals(right, budget)?).into()),
        Less => Ok(order(left, right, budget)?.is_lt().into()),
        LessOrEqual => Ok(order(left, right, budget)?.is_le().into()),
        Greater => Ok(order(left, right, budget)?.is_gt().into()),
        GreaterOrEqual => Ok(order(left, right, budget)?.is_ge().into()),
        And => Ok((truth(left)? && truth(right)?).into()),
        Or => Ok((truth(left)? || truth(right)?).into()),
        Join => join(left, right, budget),
    }
}

/// A value as a condition. The texts `true` and `false` count, since a terminal or `--set` gives those.
pub fn truth(value: &Value) -> Outcome<bool> {
    match value.0 {
        Kind::Boolean(truth) => Ok(truth),
        _ if value.is_word("true") => Ok(true),
        _ if value.is_word("false") => Ok(false),
        _ => Err(Failure::new(
            format!("a condition must be true or false, but this is {}", value.describe()),
            "compare it with something, as in `E.val != 0`",
        )),
    }
}

/// An operand of the operator or the built-in `user`, which takes only numbers.
pub fn number<'a>(user: &str, value: &'a Value) -> Outcome<&'a Number> {
    let help = match &value.0 {
        Kind::Number(number) => return Ok(number),
        Kind::Text(text) if text.is_constant() => {
            "a name that no rule sets stands for itself; check its spelling, or give it a value"
        }
        Kind::Text(_) if user == "+" => {
            "to join text and a number, write `||`; to add, read the terminal's `lexval`, and give \
             it a number in the input"
        }
        Kind::Text(_) => "read the terminal's `lexval`, and give it a number in the input",
        Kind::Boolean(_) => "write `if c then 1 else 0` to make a number of a condition",
        Kind::Compound(term) if term.name().is_some() => {
            "a call of an unknown name only builds a term; define it, as in `function f(x) = x + 1`"
        }
        Kind::Compound(_) => "`length(list)` counts its items, and `list || [item]` adds one",
    };
    Err(Failure::new(format!("`{user}` needs a number, but it got {}", value.describe()), help))
}

fn arithmetic(
    sign: &str,
    operation: fn(&Number, &Number) -> Outcome<Number>,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Outcome<Value> {
    let (left, right) = (number(sign, left)?, number(sign, right)?);
    let result = operation(left, right)?;
    let products = match sign {
        "+" | "-" => 0,
        "^" => result.words().pow(2),
        _ => left.words() * right.words(),
    };
    budget.spend(left.words() + right.words() + products / 32)?;
    Ok(result.into())
}

fn order(left: &Value, right: &Value, budget: &mut Budget) -> Outcome<Ordering> {
    left.order(right, budget)?.ok_or_else(|| {
        Failure::new(
            format!("there is no order between {} and {}", left.describe(), right.describe()),
            "`<` and `>` compare two numbers or two texts; `==` and `!=` compare anything",
        )
    })
}

/// `||`
fn join(left: &Value, right: &Value, budget: &mut Budget) -> Outcome<Value> {
    let refuse = |help| {
        let message = format!("`||` cannot join {} and {}", left.describe(), right.describe());
        Err(Failure::new(message, help))
    };
    match (&left.0, &right.0) {
        (Kind::Boolean(left), Kind::Boolean(right)) => Ok((*left || *right).into()),
        (Kind::Boolean(_), _) | (_, Kind::Boolean(_)) => refuse(
            "between two conditions `||` means `or`; to join a condition to text, write \
             `(if c then 'true' else 'false')`",
        ),
        _ if let Some(list) = left.append(right) => Ok(list),
        _ if left.as_list().is_none() && right.as_list().is_none() => {
            Ok(left.to_text(budget)?.join(&right.to_text(budget)?).into())
        }
        // An attribute that is empty because nothing set it may stand for no text too.
        _ if is_empty(left) => Ok(right.clone()),
        _ if is_empty(right) => Ok(left.clone()),
        _ => refuse("to add an item, write `list || [item]`; to print both, write `print(a, b)`"),
    }
}

fn is_empty(value: &Value) -> bool {
    value.bytes() == 0 || value.as_list().is_some_and(|list| list.is_empty())
}
