//! Reads the right side of a rule.

use attrgram_engine::Span;

use super::chars::{self, Chars};
use super::names::{MAX_WORDS, Names};
use super::words::{Placed, Refusal, Word};
use crate::bnf::Faults;

/// The deepest brackets. The passes over an expression recurse.
const MAX_DEPTH: usize = 64;

pub enum Expression {
    Name(String, Span),
    /// It may be empty.
    Text(String),
    Class(Chars, Span),
    Special(String, Span),
    Sequence(Vec<Expression>),
    Choice(Vec<Expression>),
    Repeat(Box<Expression>, Repeat),
    /// `A - B - C`, with the place of the first `-`.
    Except(Box<Expression>, Vec<Expression>, Span),
}

impl Expression {
    /// Calls `visit` with each name, and with whether it is on either side of a `-`.
    pub fn visit_names(&self, in_exception: bool, visit: &mut dyn FnMut(&str, bool)) {
        match self {
            Expression::Name(name, _) => visit(name, in_exception),
            Expression::Sequence(parts) | Expression::Choice(parts) => {
                parts.iter().for_each(|part| part.visit_names(in_exception, visit));
            }
            Expression::Repeat(item, _) => item.visit_names(in_exception, visit),
            Expression::Except(kept, excepted, _) => {
                excepted.iter().chain([&**kept]).for_each(|part| part.visit_names(true, visit));
            }
            Expression::Text(_) | Expression::Class(..) | Expression::Special(..) => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Optional,
    Any,
    Some,
    Times(usize),
}

struct Reader<'a> {
    rest: &'a [Placed],
    /// Where the word before `rest` is.
    last: Span,
    names: &'a Names<'a>,
    faults: &'a mut Faults,
    depth: usize,
}

pub fn read(words: &[Placed], names: &Names, faults: &mut Faults) -> Result<Expression, Refusal> {
    let mut reader = Reader { rest: words, last: Span::default(), names, faults, depth: 0 };
    let expression = reader.choice()?;
    reader.rest.first().map_or(Ok(expression), |stray| Err(unexpected(stray)))
}

fn unexpected(placed: &Placed) -> Refusal {
    let message = match placed.word {
        Word::Sign(';' | '.') => {
            "this ends the rule, but no rule follows; a terminal goes in quotes"
        }
        Word::Sign(')' | ']' | '}') => "this bracket closes nothing; a terminal goes in quotes",
        Word::Sign('…') => "a range has one character at each end, as in `\"a\" … \"z\"`",
        _ => "this means nothing here; a terminal goes in quotes",
    };
    (placed.span, message.into())
}

impl Reader<'_> {
    fn advance(&mut self, count: usize) {
        self.last = self.rest[count - 1].span;
        self.rest = &self.rest[count..];
    }

    fn peek(&self, ahead: usize) -> Option<&Word> {
        self.rest.get(ahead).map(|placed| &placed.word)
    }

    fn eat(&mut self, sign: char) -> bool {
        let is_next = self.peek(0) == Some(&Word::Sign(sign));
        if is_next {
            self.advance(1);
        }
        is_next
    }

    fn starts_operand(&self) -> bool {
        self.peek(0).is_some_and(|word| !matches!(word, Word::Sign(sign) if !"([{".contains(*sign)))
    }

    fn choice(&mut self) -> Result<Expression, Refusal> {
        // A bar at the start of a line, before the first alternative, is only layout.
        if self.rest.first().is_some_and(|first| first.starts_line) {
            self.eat('|');
        }
        let mut alternatives = vec![self.sequence()?];
        while self.eat('|') {
            alternatives.push(self.sequence()?);
        }
        Ok(Expression::Choice(alternatives))
    }

    fn sequence(&mut self) -> Result<Expression, Refusal> {
        let mut items = Vec::new();
        loop {
            if self.starts_operand() {
                items.push(self.term()?);
            } else if !self.eat(',') {
                return Ok(Expression::Sequence(items));
            }
        }
    }

    fn term(&mut self) -> Result<Expression, Refusal> {
        let kept = self.factor()?;
        if !self.eat('-') {
            return Ok(kept);
        }
        let span = self.last;
        if !self.starts_operand() {
            // ISO's `{ x }-` takes away the empty sequence.
            return match kept {
                Expression::Repeat(item, Repeat::Any) => Ok(Expression::Repeat(item, Repeat::Some)),
                _ => Err((span, "nothing follows this `-`; the terminal is `\"-\"`".into())),
            };
        }
        let mut excepted = vec![self.factor()?];
        while self.eat('-') {
            excepted.push(self.factor()?);
        }
        Ok(Expression::Except(Box::new(kept), excepted, span))
    }

    fn factor(&mut self) -> Result<Expression, Refusal> {
        let mut times = None;
        if let (Some(&Word::Number(count)), Some(Word::Sign('*'))) = (self.peek(0), self.peek(1)) {
            times = Some(Repeat::Times(count));
            self.advance(2);
        }
        let mut factor = self.primary()?;
        for repeat in self.suffixes().into_iter().chain(times) {
            factor = Expression::Repeat(Box::new(factor), repeat);
        }
        Ok(factor)
    }

    /// What the `?`, `*` and `+` after an operand come to.
    fn suffixes(&mut self) -> Option<Repeat> {
        let mut total = None;
        while let Some(&Word::Sign(sign @ ('?' | '*' | '+'))) = self.peek(0) {
            let operand_end = self.last.end;
            self.advance(1);
            let is_apart = operand_end < self.last.start
                && self.rest.first().is_some_and(|next| self.last.end < next.span.start);
            if is_apart && sign != '?' && self.starts_operand() {
                let message =
                    format!("this repeats what is before it; the terminal is `\"{sign}\"`");
                self.faults.warning(self.last, message);
            }
            let repeat = match sign {
                '?' => Repeat::Optional,
                '+' => Repeat::Some,
                _ => Repeat::Any,
            };
            total =
                Some(if total.is_none_or(|total| total == repeat) { repeat } else { Repeat::Any });
        }
        total
    }

    fn primary(&mut self) -> Result<Expression, Refusal> {
        let Some(placed) = self.rest.first() else {
            return Err((self.last, "the rule ends here, where a symbol must follow".into()));
        };
        let expression = match &placed.word {
            Word::Name(_) => return Ok(self.name()),
            Word::Sign('(') => return self.group(')', None),
            Word::Sign('[') => return self.group(']', Some(Repeat::Optional)),
            Word::Sign('{') => return self.group('}', Some(Repeat::Any)),
            Word::Text(text) => return Ok(self.text_or_range(text)),
            Word::Angled(name) => Expression::Name(name.clone(), placed.span),
            Word::Number(number) => Expression::Text(number.to_string()),
            Word::Class(class) => Expression::Class(class.clone(), placed.span),
            Word::Special(text) => Expression::Special(text.clone(), placed.span),
            Word::Sign(_) | Word::Defines => return Err(unexpected(placed)),
        };
        self.advance(1);
        Ok(expression)
    }

    fn name(&mut self) -> Expression {
        let parts = self.rest.iter().take(MAX_WORDS).map_while(|placed| match &placed.word {
            Word::Name(part) => Some(part.clone()),
            Word::Number(number) if self.names.has_commas => Some(number.to_string()),
            _ => None,
        });
        let parts = Vec::from_iter(parts);
        let parts = Vec::from_iter(parts.iter().map(String::as_str));
        let count = self.names.first(&parts);
        let start = self.rest[0].span.start;
        self.advance(count);
        Expression::Name(parts[..count].join(" "), Span::new(start, self.last.end))
    }

    /// A range is `"a" … "z"`, or `"a" | … | "z"`.
    fn text_or_range(&mut self, text: &str) -> Expression {
        let start = self.rest[0].span.start;
        self.advance(1);
        for signs in ["…", "|…|"] {
            let count = signs.chars().count();
            if signs.chars().enumerate().all(|(at, sign)| self.peek(at) == Some(&Word::Sign(sign)))
                && let Some(Word::Text(last)) = self.peek(count)
                && let (Ok(low), Ok(high)) = (text.parse::<char>(), last.parse::<char>())
                && low <= high
            {
                self.advance(count + 1);
                return Expression::Class(
                    chars::between(low, high),
                    Span::new(start, self.last.end),
                );
            }
        }
        Expression::Text(text.into())
    }

    fn group(&mut self, closer: char, repeat: Option<Repeat>) -> Result<Expression, Refusal> {
        self.advance(1);
        let opener = self.last;
        if self.depth == MAX_DEPTH {
            let message = format!("brackets are nested over {MAX_DEPTH} deep; give a part a rule");
            return Err((opener, message));
        }
        self.depth += 1;
        let inside = self.choice()?;
        self.depth -= 1;
        if !self.eat(closer) {
            return Err(match self.rest.first() {
                Some(stray) if !matches!(stray.word, Word::Sign(')' | ']' | '}' | ';')) => {
                    unexpected(stray)
                }
                _ => (opener, format!("this bracket has no closing `{closer}`")),
            });
        }
        Ok(match repeat {
            Some(repeat) => Expression::Repeat(Box::new(inside), repeat),
            None => inside,
        })
    }
}
