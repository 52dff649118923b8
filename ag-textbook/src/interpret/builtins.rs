//! What each built-in function does.

use std::cmp::Ordering;

use super::failure::{Failure, Outcome};
use super::limits::Budget;
use super::operators::{self, number};
use super::output::Output;
use super::printf;
use super::value::{Kind, Number, Text, Value};
use crate::definition::{Builtin, UnaryOperator};

/// The state that built-ins share.
pub struct Builtins {
    pub output: Output,
    temporaries: u64,
    labels: u64,
    /// The result of one that has none: the empty text.
    nothing: Value,
}

impl Builtins {
    pub fn new(output: Output) -> Builtins {
        Builtins { output, temporaries: 0, labels: 0, nothing: Text::new("").into() }
    }

    /// For `error`, this is only its value. The machine records the error.
    pub fn call(
        &mut self,
        builtin: Builtin,
        arguments: &[Value],
        budget: &mut Budget,
    ) -> Outcome<Value> {
        let first = arguments.first().unwrap_or(&self.nothing);
        let rest = arguments.get(1..).unwrap_or_default();
        match builtin {
            Builtin::Printf if matches!(first.0, Kind::Text(_)) => {
                let text = printf::format(&first.spell(budget)?, rest, budget)?;
                budget.write(text.len())?;
                self.output.print_exactly(&text);
                Ok(self.nothing.clone())
            }
            Builtin::Print | Builtin::Printf => {
                arguments.iter().try_for_each(|item| self.output.print(item, budget))?;
                Ok(self.nothing.clone())
            }
            Builtin::NewTemp => Ok(fresh('t', &mut self.temporaries)),
            Builtin::NewLabel => Ok(fresh('L', &mut self.labels)),
            Builtin::Gen => Ok(words(arguments, budget)?.into_line().into()),
            Builtin::Label => Ok(first.to_text(budget)?.join(&Text::new(":")).into_line().into()),
            Builtin::NextInstr => {
                Ok(Number::integer(self.output.next_instruction().into())?.into())
            }
            Builtin::MakeList => {
                Ok(Value::list(arguments.iter().filter(|item| !is_nil(item)).cloned().collect()))
            }
            Builtin::Merge => merge(arguments, budget),
            Builtin::Backpatch => {
                let target = rest.first().unwrap_or(&self.nothing);
                for number in to_list(first).as_list().iter().flat_map(|list| list.items()) {
                    budget.spend(1)?;
                    self.output.patch(number, target, budget)?;
                }
                Ok(self.nothing.clone())
            }
            Builtin::Enter => {
                self.output.enter(first, rest, budget)?;
                Ok(self.nothing.clone())
            }
            Builtin::Lookup => self.output.lookup(first, budget),
            Builtin::Get => Ok(first.clone()),
            Builtin::Error => Ok(Text::constant("error").into()),
            Builtin::Max => extreme("max", Ordering::Greater, arguments, budget),
            Builtin::Min => extreme("min", Ordering::Less, arguments, budget),
            Builtin::Abs if number("abs", first)?.is_negative() => {
                operators::unary(UnaryOperator::Negate, first, budget)
            }
            Builtin::Abs => Ok(first.clone()),
            Builtin::Length => length(first),
        }
    }

    /// Uses the result of a call that stands alone: code is appended, and anything else is printed.
    pub fn act(&mut self, result: &Value, budget: &mut Budget) -> Outcome<()> {
        match &result.0 {
            Kind::Text(text) if text.is_code() => self.output.generate(result, budget),
            // A helper that called `error` has been heard already.
            Kind::Text(text) if text.is_constant() && text.is_word("error") => Ok(()),
            _ => self.output.print(result, budget),
        }
    }
}

/// The items, with blanks between them.
pub fn words(items: &[Value], budget: &mut Budget) -> Outcome<Text> {
    let mut line = Text::new("");
    for item in items {
        line = line.join_words(&item.to_text(budget)?);
        budget.admit(line.bytes())?;
    }
    Ok(line)
}

fn fresh(letter: char, count: &mut u64) -> Value {
    *count += 1;
    Text::new(format!("{letter}{count}")).into()
}

/// Whether it is one of the books' ways to write the empty list.
fn is_nil(value: &Value) -> bool {
    ["null", "nil", "empty", "emptylist", "none", "ε", "∅", ""]
        .iter()
        .any(|word| value.is_word(word))
}

/// Where a list is wanted, anything else is a list of that one item.
fn to_list(value: &Value) -> Value {
    match value.as_list() {
        Some(_) => value.clone(),
        None if is_nil(value) => Value::list(Vec::new()),
        None => Value::list(vec![value.clone()]),
    }
}

fn merge(lists: &[Value], budget: &Budget) -> Outcome<Value> {
    let mut merged = Value::list(Vec::new());
    for list in lists {
        merged = merged.append(&to_list(list)).expect("both are lists");
        budget.admit(merged.bytes())?;
    }
    Ok(merged)
}

/// The greatest or the least of some numbers, or of one list of them.
fn extreme(
    name: &str,
    wanted: Ordering,
    arguments: &[Value],
    budget: &mut Budget,
) -> Outcome<Value> {
    let candidates: Vec<&Value> = match arguments {
        [only] if let Some(list) = only.as_list() => list.items().collect(),
        _ => arguments.iter().collect(),
    };
    let mut best: Option<&Number> = None;
    for candidate in candidates {
        let candidate = number(name, candidate).map_err(|failure| {
            // The books also take the `max` of two types, in an order that only their prose gives.
            let example = format!("function {name}(a, b) = if a == b then a else real");
            Failure::new(failure.message, format!("for types, define your own: `{example}`"))
        })?;
        budget.spend(1 + candidate.words() + best.map_or(0, Number::words))?;
        if best.is_none_or(|best| candidate.compare(best) == wanted) {
            best = Some(candidate);
        }
    }
    let best = best.ok_or_else(|| Failure::plain(format!("an empty list has no `{name}`")))?;
    Ok(best.clone().into())
}

fn length(value: &Value) -> Outcome<Value> {
    let count = match &value.0 {
        Kind::Text(text) if text.is_constant() && is_nil(value) => 0,
        Kind::Text(text) => text.characters(),
        _ if let Some(list) = value.as_list() => list.len(),
        _ => {
            return Err(Failure::new(
                format!("`length` needs a list or a text, but it got {}", value.describe()),
                "to count the digits of a terminal, read its `lexeme`",
            ));
        }
    };
    Ok(Number::Small(count as i64).into())
}
