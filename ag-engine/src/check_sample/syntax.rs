//! Reads the expectations in a sample, knowing nothing of its language but where the tokens are.

use std::collections::HashMap;

use crate::escape::quoted;
use crate::{Severity, Span};

const KEYWORD: &str = "expect";
/// What comments open and close with, and so what may follow an expectation.
const COMMENT_MARKS: &str = "*/(){}[]<>-#|=%;!";
/// Each is compared with all the nodes or diagnostics of its line.
pub(super) const MAX_PER_LINE: usize = 100;
const FORMS: &str = "write `expect: NAME = VALUE`, `expect: error` or `expect: warning`";

pub(super) struct Expectation {
    /// Where it is written.
    pub span: Span,
    /// The line that it is about, from 1.
    pub line: usize,
    pub claim: Claim,
}

pub(super) enum Claim {
    Diagnostic(Wanted),
    Value { subject: Subject, name: String, value: String },
}

/// What is expected of a diagnostic.
pub(super) struct Wanted {
    pub severity: Severity,
    /// `None` stands for any.
    pub code: Option<String>,
    /// Its message contains this.
    pub part: String,
}

/// Which node a value is expected of.
pub(super) enum Subject {
    Root,
    Line,
    /// The node on the line that has this text.
    Text(String),
}

/// The expectations, and what is wrong with each malformed one. `tokens` are in source order.
pub(super) fn read(text: &str, tokens: &[Span]) -> (Vec<Expectation>, Vec<(Span, String)>) {
    let mut expectations = Vec::new();
    let mut faults = Vec::new();
    let mut counts: HashMap<usize, usize> = HashMap::new();
    let mut start = 0;
    let mut above = None;
    for (number, whole) in (1..).zip(text.split_inclusive('\n')) {
        let row = whole.trim_end();
        let mut done = 0;
        let mut looks_up = false;
        for (at, _) in row.to_ascii_lowercase().match_indices(KEYWORD) {
            if at < done || is_in_token(start + at, tokens) || !is_marker(&row[..at], &row[at..]) {
                continue;
            }
            let mut cursor = Cursor { rest: &row[at..] };
            let read = cursor.expectation().and_then(|(is_above, claim)| {
                looks_up |= is_above;
                let line = if is_above { above.ok_or("there is no line above")? } else { number };
                let count = counts.entry(line).or_default();
                *count += 1;
                if *count > MAX_PER_LINE {
                    return Err(format!("a line can have at most {MAX_PER_LINE}"));
                }
                Ok((line, claim))
            });
            done = row.len() - cursor.rest.len();
            match read {
                Ok((line, claim)) => {
                    let span = Span::new(start + at, start + done);
                    expectations.push(Expectation { span, line, claim });
                }
                Err(reason) => {
                    let span = Span::new(start + at, start + row.len());
                    faults.push((span, format!("malformed expectation: {reason}")));
                    break;
                }
            }
        }
        if !looks_up {
            above = Some(number);
        }
        start += whole.len();
    }
    (expectations, faults)
}

fn is_in_token(offset: usize, tokens: &[Span]) -> bool {
    let next = tokens.partition_point(|token| token.end <= offset);
    tokens.get(next).is_some_and(|token| token.start <= offset)
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '↓' | '↑')
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || COMMENT_MARKS.contains(c)
}

/// Whether `rest` starts an expectation, or opens a comment with what must be meant as one.
fn is_marker(before: &str, rest: &str) -> bool {
    if before.ends_with(|c: char| c.is_alphanumeric() || c == '_') {
        return false;
    }
    let mut cursor = Cursor { rest };
    if cursor.marker().is_some() {
        return true;
    }
    if before.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ',') {
        return false;
    }
    let mut cursor = Cursor { rest };
    cursor.name();
    matches!(cursor.name(), "error" | "warning" | "above" | "result")
        || cursor.take(':')
        || cursor.take('=')
        || (cursor.name() == "of" && cursor.rest.trim_start().starts_with(['"', '`']))
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    /// Up to the end of the line.
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// Whether it is about the line above, and what it claims.
    fn expectation(&mut self) -> Result<(bool, Claim), String> {
        let is_above = self.marker().ok_or("it must start with `expect:` or `expect above:`")?;
        let claim = self.claim()?;
        let mut after = *self;
        after.run(is_filler);
        let stray = after.rest;
        if !stray.is_empty() && after.marker().is_none() {
            return Err(format!(
                "it is followed by {}; put a message, or a value with blanks, in quotes",
                quoted(stray)
            ));
        }
        Ok((is_above, claim))
    }

    fn marker(&mut self) -> Option<bool> {
        let keyword = self.name();
        let place = self.name();
        (keyword == KEYWORD && matches!(place, "" | "above") && self.take(':'))
            .then_some(place == "above")
    }

    fn claim(&mut self) -> Result<Claim, String> {
        let first = self.name();
        // An attribute may be called `error` or `result` too.
        let mut ahead = *self;
        let is_attribute = ahead.take('=') || ahead.name() == "of";
        let (subject, name) = match first {
            "" => return Err(FORMS.into()),
            "error" | "warning" if !is_attribute => {
                let severity = if first == "error" { Severity::Error } else { Severity::Warning };
                let code = self.code();
                let part = self.string()?.unwrap_or_default();
                return Ok(Claim::Diagnostic(Wanted { severity, code, part }));
            }
            "result" if !is_attribute => (Subject::Root, self.name()),
            _ => match self.name() {
                "" => (Subject::Line, first),
                "of" => {
                    let text = self.string()?.ok_or("the text after `of` must be in quotes")?;
                    (Subject::Text(text), first)
                }
                _ => return Err(FORMS.into()),
            },
        };
        if !self.take('=') {
            return Err(FORMS.into());
        }
        let value = match self.string()? {
            Some(value) => value,
            None => match self.run(|c| !c.is_whitespace()) {
                "" => return Err("there is no value after `=`; an empty one is `\"\"`".into()),
                word => word.to_owned(),
            },
        };
        Ok(Claim::Value { subject, name: name.to_owned(), value })
    }

    /// The code in square brackets, if that is what comes next. They may also be the marks of a comment.
    fn code(&mut self) -> Option<String> {
        let (inside, rest) = self.rest.trim_start().strip_prefix('[')?.split_once(']')?;
        let mut ahead = Cursor { rest: inside };
        ahead.run(is_filler);
        if ahead.rest.trim().is_empty() || ahead.marker().is_some() {
            return None;
        }
        self.rest = rest;
        Some(inside.trim().to_owned())
    }

    /// The text in quotes or backquotes, if that is what comes next.
    fn string(&mut self) -> Result<Option<String>, String> {
        let Some(quote) = ['"', '`'].into_iter().find(|&quote| self.take(quote)) else {
            return Ok(None);
        };
        let mut chars = self.rest.chars();
        let mut text = String::new();
        while let Some(c) = chars.next() {
            if c == quote {
                self.rest = chars.as_str();
                return Ok(Some(text));
            }
            text.push(match (c == '\\' && quote == '"').then(|| chars.next()) {
                None => c,
                Some(Some('n')) => '\n',
                Some(Some('t')) => '\t',
                Some(Some(escaped @ ('"' | '\\'))) => escaped,
                Some(_) => return Err(r#"the only escapes are \", \\, \n and \t"#.into()),
            });
        }
        Err(format!("the closing {quote} is missing"))
    }

    fn name(&mut self) -> &'a str {
        self.run(is_name)
    }

    /// Takes the characters of one kind that follow any blanks.
    fn run(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let (run, rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        if !run.is_empty() {
            self.rest = rest;
        }
        run
    }

    fn take(&mut self, mark: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}
