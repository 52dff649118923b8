//! Fills the format of `printf`, as C does.

use std::slice;

use super::failure::{Failure, Outcome};
use super::limits::Budget;
use super::operators::number;
use super::value::{Value, brief};

/// The most digits of a width or a precision.
const DIGITS: usize = 3;

/// One conversion, such as `%-8.2f`.
struct Conversion {
    is_left_aligned: bool,
    pads_with_zeros: bool,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

/// Arguments that the format has no place for follow it, with blanks. A `%` that starts no conversion
/// stays, since `printf("%")` prints an operator.
pub fn format(template: &str, arguments: &[Value], budget: &mut Budget) -> Outcome<String> {
    let mut arguments = arguments.iter();
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('%') {
        filled.push_str(before);
        rest = match Conversion::read(after) {
            Some((conversion, after)) => {
                let argument = next_argument(template, &mut arguments)?;
                filled.push_str(&conversion.apply(argument, budget)?);
                after
            }
            None => {
                filled.push('%');
                after.strip_prefix('%').unwrap_or(after)
            }
        };
    }
    filled.push_str(rest);
    for argument in arguments {
        if !filled.is_empty() && !filled.ends_with(char::is_whitespace) {
            filled.push(' ');
        }
        filled.push_str(&argument.spell(budget)?);
    }
    Ok(filled)
}

fn next_argument<'a>(template: &str, arguments: &mut slice::Iter<'a, Value>) -> Outcome<&'a Value> {
    arguments.next().ok_or_else(|| {
        Failure::new(
            format!("`printf` has too few values for its format '{}'", brief(template, 40)),
            "give one value for each `%d` or `%s`, and write `%%` for a percent sign",
        )
    })
}

impl Conversion {
    /// Reads what follows a `%`, and gives the text after that too.
    fn read(text: &str) -> Option<(Conversion, &str)> {
        let is_left_aligned = text.starts_with('-');
        let text = text.strip_prefix('-').unwrap_or(text);
        let pads_with_zeros = text.starts_with('0');
        let (width, text) = leading_number(text);
        let (precision, text) = match text.strip_prefix('.').map(leading_number) {
            Some((precision, text)) => (Some(precision), text),
            None => (None, text),
        };
        let text = text.trim_start_matches('l');
        let rest = text.strip_prefix(['d', 'i', 'u', 's', 'c', 'f', 'g'])?;
        let letter = text.chars().next()?;
        Some((Conversion { is_left_aligned, pads_with_zeros, width, precision, letter }, rest))
    }

    fn apply(&self, argument: &Value, budget: &mut Budget) -> Outcome<String> {
        budget.spend((self.width + self.precision.unwrap_or(0)) / 8)?;
        let text = match (self.letter, self.precision) {
            ('f', precision) => {
                let real = number("%f", argument)?.to_finite()?;
                format!("{real:.*}", precision.unwrap_or(6))
            }
            ('s', Some(most)) => argument.spell(budget)?.chars().take(most).collect(),
            _ => argument.spell(budget)?,
        };
        let width = self.width;
        Ok(match text.strip_prefix('-') {
            _ if self.is_left_aligned => format!("{text:<width$}"),
            _ if !self.pads_with_zeros => format!("{text:>width$}"),
            Some(digits) => format!("-{digits:0>0$}", width.saturating_sub(1)),
            None => format!("{text:0>width$}"),
        })
    }
}

fn leading_number(text: &str) -> (usize, &str) {
    let length = text.bytes().take(DIGITS).take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(length);
    (digits.parse().unwrap_or(0), rest)
}
