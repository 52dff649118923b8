//! What rules leave behind besides attributes: the printed text, the code and the symbol table.

use std::collections::HashMap;
use std::fmt;

use super::failure::{Failure, Outcome};
use super::limits::Budget;
use super::value::{Value, brief};

/// How many characters of an effect a trace keeps.
const EFFECT_LENGTH: usize = 100;
/// How many effects of one rule it keeps.
const EFFECTS: usize = 100;

#[derive(Default)]
pub struct Output {
    pub printed: String,
    pub code: Vec<String>,
    pub symbols: Vec<(String, String)>,
    /// For each name, its place in `symbols` and its type.
    entries: HashMap<String, (usize, Value)>,
    first_instruction: u64,
    /// What the running rule has done, if there is a trace.
    pub effects: Option<Vec<String>>,
}

impl Output {
    pub fn new(first_instruction: u64, is_traced: bool) -> Output {
        Output { first_instruction, effects: is_traced.then(Vec::new), ..Output::default() }
    }

    /// Tells the trace, if there is one.
    pub fn note(&mut self, effect: fmt::Arguments<'_>) {
        match &mut self.effects {
            Some(effects) if effects.len() < EFFECTS => effects.push(brief(effect, EFFECT_LENGTH)),
            Some(effects) if effects.len() == EFFECTS => effects.push("…".to_owned()),
            _ => {}
        }
    }

    /// Prints one item, after a blank unless there is white space there already.
    pub fn print(&mut self, item: &Value, budget: &mut Budget) -> Outcome<()> {
        let text = written(item, budget)?;
        let is_visible = |character: char| !character.is_whitespace();
        if self.printed.ends_with(is_visible) && text.starts_with(is_visible) {
            self.printed.push(' ');
        }
        self.print_exactly(&text);
        Ok(())
    }

    /// Prints text that is already paid for.
    pub fn print_exactly(&mut self, text: &str) {
        if !text.is_empty() {
            self.printed.push_str(text);
            self.note(format_args!("prints {text}"));
        }
    }

    /// The number that the next instruction will have.
    pub fn next_instruction(&self) -> u128 {
        u128::from(self.first_instruction) + self.code.len() as u128
    }

    /// Appends each line as an instruction.
    pub fn generate(&mut self, lines: &Value, budget: &mut Budget) -> Outcome<()> {
        for line in written(lines, budget)?.lines().filter(|line| !line.trim().is_empty()) {
            budget.spend(4)?;
            self.note(format_args!("generates {line}"));
            self.code.push(line.to_owned());
        }
        Ok(())
    }

    /// Puts `target` in place of the final underscores of the instruction with this number.
    pub fn patch(&mut self, number: &Value, target: &Value, budget: &mut Budget) -> Outcome<()> {
        let index = self.index_of(number, budget)?;
        let mut line = self.code[index].trim_end().to_owned();
        if !line.ends_with('_') {
            let line = brief(line, 40);
            return Err(Failure::new(
                format!("instruction {number}, `{line}`, has no `_` for `backpatch` to fill"),
                "generate the jump as `gen('goto _')`, take `nextinstr` before that `gen`, and \
                 backpatch each list only once",
            ));
        }
        // Filling a hole with another would let one long line be copied without end.
        budget.spend(line.len() / 8)?;
        line.truncate(line.trim_end_matches('_').len());
        line.push_str(&written(target, budget)?);
        self.note(format_args!("patches {number}: {line}"));
        self.code[index] = line;
        Ok(())
    }

    fn index_of(&self, number: &Value, budget: &mut Budget) -> Outcome<usize> {
        let numbers = u128::from(self.first_instruction)..self.next_instruction();
        match number.spell(budget)?.parse() {
            Ok(number) if numbers.contains(&number) => Ok((number - numbers.start) as usize),
            _ => Err(Failure::new(
                format!(
                    "`backpatch` got {}, which is no instruction so far: the next will be {}",
                    number.describe(),
                    numbers.end
                ),
                "make the list with `makelist(nextinstr)`, and generate that jump before it is \
                 backpatched",
            )),
        }
    }

    /// Enters a name, whose first detail is its type. A later entry replaces an earlier one.
    pub fn enter(&mut self, name: &Value, details: &[Value], budget: &mut Budget) -> Outcome<()> {
        let key = written(name, budget)?;
        let texts = details.iter().map(|detail| written(detail, budget));
        let text = texts.collect::<Outcome<Vec<_>>>()?.join(", ");
        self.note(format_args!("enters {key}: {text}"));
        let place = match self.entries.get(&key) {
            Some((place, _)) => *place,
            None => {
                self.symbols.push((key.clone(), String::new()));
                self.symbols.len() - 1
            }
        };
        self.symbols[place].1 = text;
        self.entries.insert(key, (place, details.first().unwrap_or(name).clone()));
        Ok(())
    }

    /// The type of a name.
    pub fn lookup(&self, name: &Value, budget: &mut Budget) -> Outcome<Value> {
        match self.entries.get(&name.spell(budget)?) {
            Some((_, of_type)) => Ok(of_type.clone()),
            None => Err(Failure::new(
                format!("`{}` is not declared: it is not in the symbol table", name.brief(40)),
                "declare it earlier in the input, so that `addtype` enters it; if names need no \
                 declaration, write `top.get` for `lookup`",
            )),
        }
    }
}

/// A value as printed, counted against the limit on output.
fn written(value: &Value, budget: &mut Budget) -> Outcome<String> {
    budget.write(value.bytes() + 1)?;
    Ok(value.to_string())
}
