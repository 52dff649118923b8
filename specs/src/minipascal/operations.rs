//! The types and constant values of literals, operators, conversions and selectors.

use std::cmp::Ordering;

use super::table::Table;
use super::text::brief;
use super::types::{Shape, Type, Value};

/// The rule for an integer that meets a real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// Operations are generic, and the integer is coerced.
    Generic,
    /// Each operation is for one type, and a mismatch is an error.
    Specific,
}

/// An expression's type and value.
pub type Operand<'src> = (Type<'src>, Value<'src>);
/// An operand, or the message that says why there is none.
pub type Outcome<'src> = Result<Operand<'src>, String>;

pub const UNKNOWN: Operand = (Type::Unknown, Value::Varying);
pub const CONVERT: &str = "under {$specific}, convert with `real(...)`";

pub fn integer(text: &str) -> Outcome<'static> {
    in_range(&Type::Integer, Value::Ordinal(text.parse().unwrap_or(i64::MAX)))
}

pub fn real(text: &str) -> Outcome<'static> {
    in_range(&Type::Real, Value::Real(text.parse().unwrap_or(f64::INFINITY)))
}

pub fn quotation(text: &str) -> Operand<'_> {
    // A missing token has not even its quotes.
    let inside = text.get(1..text.len().saturating_sub(1)).unwrap_or("").replace("''", "'");
    let mut characters = inside.chars();
    match (characters.next().map(u8::try_from), characters.next()) {
        (Some(Ok(code)), None) => (Type::Char, Value::Ordinal(code.into())),
        _ => (Type::String, Value::Text(text)),
    }
}

pub fn in_range<'src>(ty: &Type<'src>, value: Value<'src>) -> Outcome<'src> {
    match (value, ty.range()) {
        (Value::Ordinal(n), Some((low, high))) if n < low || n > high => {
            Err(format!("this value is outside the range {}", ty.bounds()))
        }
        (Value::Real(x), _) if !x.is_finite() => Err("this value is too large for a real".into()),
        _ => Ok((ty.clone(), value)),
    }
}

pub fn unary<'src>(operator: &str, (ty, value): Operand<'src>) -> Outcome<'src> {
    let value = match (operator, ty.base(), value) {
        (_, Type::Unknown, _) => return Ok(UNKNOWN),
        ("not", Type::Boolean, Value::Ordinal(n)) => Value::Ordinal(1 - n),
        ("-", Type::Integer, Value::Ordinal(n)) => Value::Ordinal(-n),
        ("-", Type::Real, Value::Real(x)) => Value::Real(-x),
        ("not", Type::Boolean, _) | ("+" | "-", Type::Integer | Type::Real, _) => value,
        _ => return Err(format!("`{operator}` does not apply to {ty}")),
    };
    in_range(ty.base(), value)
}

pub fn binary<'src>(
    operator: &str,
    (left, a): Operand<'src>,
    (right, b): Operand<'src>,
    arithmetic: Arithmetic,
    table: &Table<'src>,
) -> Outcome<'src> {
    if let Some(wrong) = [&left, &right].into_iter().find(|ty| !applies(operator, ty)) {
        return Err(format!("`{operator}` does not apply to {wrong}"));
    }
    if left.is_unknown() || right.is_unknown() {
        return Ok(UNKNOWN);
    }
    let has = |ty: Type<'src>| *left.base() == ty || *right.base() == ty;
    let is_real = left.is_number() && right.is_number() && (operator == "/" || has(Type::Real));
    if is_real && has(Type::Integer) && arithmetic == Arithmetic::Specific {
        return Err(match operator {
            "/" => format!("`/` divides reals; use `div` or, {CONVERT}"),
            _ => format!("`{operator}` mixes {left} and {right}; {CONVERT}"),
        });
    }
    if !is_real && !compatible(&left, &right, table) {
        return Err(format!("`{operator}` cannot compare {left} with {right}"));
    }
    let (a, b) = if is_real { (to_real(a), to_real(b)) } else { (a, b) };
    if matches!(operator, "/" | "div" | "mod") && matches!(b, Value::Ordinal(0) | Value::Real(0.0))
    {
        return Err("this divides by zero".into());
    }
    if matches!(operator, "=" | "<>" | "<" | "<=" | ">" | ">=") {
        return Ok((Type::Boolean, compare(operator, a, b)));
    }
    in_range(if is_real { &Type::Real } else { left.base() }, fold(operator, a, b))
}

fn applies(operator: &str, ty: &Type) -> bool {
    let is_ordered = ty.is_number() || ty.range().is_some();
    ty.is_unknown()
        || match operator {
            "and" | "or" => matches!(ty.base(), Type::Boolean),
            "div" | "mod" => matches!(ty.base(), Type::Integer),
            "+" | "-" | "*" | "/" => ty.is_number(),
            "=" | "<>" => is_ordered || ty.is_pointer() || matches!(ty, Type::Nil),
            _ => is_ordered,
        }
}

fn to_real(value: Value) -> Value {
    match value {
        Value::Ordinal(n) => Value::Real(n as f64),
        other => other,
    }
}

/// Ordinals have 32 bits, so nothing here overflows.
fn fold<'src>(operator: &str, left: Value, right: Value) -> Value<'src> {
    match (left, right) {
        (Value::Ordinal(a), Value::Ordinal(b)) => Value::Ordinal(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "div" => a / b,
            "mod" => a.rem_euclid(b),
            "and" => a & b,
            _ => a | b,
        }),
        (Value::Real(a), Value::Real(b)) => Value::Real(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            _ => a / b,
        }),
        _ => Value::Varying,
    }
}

fn compare<'src>(operator: &str, left: Value, right: Value) -> Value<'src> {
    let order = match (left, right) {
        (Value::Ordinal(a), Value::Ordinal(b)) => a.partial_cmp(&b),
        (Value::Real(a), Value::Real(b)) => a.partial_cmp(&b),
        _ => None,
    };
    // An operator is spelled with the orders for which it holds.
    let sign = match order {
        Some(Ordering::Less) => '<',
        Some(Ordering::Equal) => '=',
        Some(Ordering::Greater) => '>',
        None => return Value::Varying,
    };
    Value::Ordinal(operator.contains(sign).into())
}

/// Whether values of these types mix with no conversion.
pub fn compatible<'src>(a: &Type<'src>, b: &Type<'src>, table: &Table<'src>) -> bool {
    let target =
        |ty: &Type<'src>| if *ty == Type::Nil { Some(Type::Void) } else { table.target(ty) };
    let is_any = |ty: &Type| matches!(ty, Type::Void | Type::Unknown);
    a.is_unknown()
        || b.is_unknown()
        || a.base() == b.base()
        || target(a).zip(target(b)).is_some_and(|(a, b)| a == b || is_any(&a) || is_any(&b))
}

/// `to(operand)`: between numbers, or between ordinal types. A real is truncated.
pub fn convert<'src>(to: &Type<'src>, (from, value): Operand<'src>) -> Outcome<'src> {
    if to.is_unknown() || from.is_unknown() {
        return Ok(UNKNOWN);
    }
    if !(to.is_number() && from.is_number() || to.range().is_some() && from.range().is_some()) {
        return Err(format!("{from} cannot be converted to {to}"));
    }
    match (to, value) {
        (Type::Real, _) => Ok((Type::Real, to_real(value))),
        (_, Value::Real(x)) => in_range(to, Value::Ordinal(x as i64)),
        _ => in_range(to, value),
    }
}

/// The index and element types of an array.
pub fn index<'src>(array: &Type<'src>) -> Result<(Type<'src>, Type<'src>), String> {
    match array.as_array() {
        Some((index, element)) => Ok((index.clone(), element.clone())),
        None if array.is_unknown() => Ok((Type::Unknown, Type::Unknown)),
        None => Err(format!("{array} is not an array, so it takes no index")),
    }
}

pub fn field<'src>(record: &Type<'src>, name: &str) -> Result<Type<'src>, String> {
    match record.shape() {
        Some(Shape::Record { fields, places }) => match places.get(name) {
            Some(&place) => Ok(fields[place].1.clone()),
            None => Err(format!("{record} has no field `{}`", brief(name))),
        },
        _ if record.is_unknown() => Ok(Type::Unknown),
        _ => Err(format!("{record} is not a record, so it has no fields")),
    }
}

pub fn dereference<'src>(pointer: &Type<'src>, table: &Table<'src>) -> Result<Type<'src>, String> {
    match table.target(pointer) {
        Some(Type::Void) => Err("a pointer to void cannot be followed".into()),
        Some(target) => Ok(target),
        None if pointer.is_unknown() => Ok(Type::Unknown),
        None => Err(format!("{pointer} is not a pointer")),
    }
}
