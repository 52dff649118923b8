//! The `check_sample` of a generated module: checks what a sample's comments expect of it.

use crate::diagnostics::locate;
use crate::language::{Inspect, Language};
use crate::schema::Kind;
use crate::{Error, Node, Severity, Span, View};

mod diagnostics;
mod syntax;
mod values;

use syntax::{Claim, Expectation};
use values::Values;

type Failure = (Span, String);

/// The number of expectations in a text, or a diagnostic for each way in which it fails.
pub fn check_sample(language: &Language, text: &str) -> Result<usize, Error> {
    match language.runnable() {
        Ok(language) => check_inspected(&language, text),
        Err(message) => Err(error(text, vec![(Span::new(0, 0), message.replace('\n', "; "))])),
    }
}

/// The same for anything that can annotate a text.
pub fn check_inspected(language: &dyn Inspect, text: &str) -> Result<usize, Error> {
    let mut checked = None;
    let diagnostics =
        language.inspect(text, &mut |view| checked = Some(check_values(Some(view), text)));
    let (expectations, mut failures) = checked.unwrap_or_else(|| check_values(None, text));
    failures.extend(diagnostics::check(&expectations, &diagnostics));
    if failures.is_empty() { Ok(expectations.len()) } else { Err(error(text, failures)) }
}

fn error(text: &str, failures: Vec<Failure>) -> Error {
    let errors = failures.into_iter().map(|(span, message)| (Severity::Error, span, message));
    Error::new(locate(text, errors.collect()))
}

/// Reads the expectations, and checks those that are about values.
fn check_values(view: Option<&View>, text: &str) -> (Vec<Expectation>, Vec<Failure>) {
    // What `%error` skipped may hold comments.
    let is_token = |node: &Node| node.is_token() && node.kind() != Kind::Error;
    let nodes = view.into_iter().flat_map(|view| view.root().descendants());
    let mut tokens = Vec::from_iter(nodes.filter(is_token).map(|token| token.span()));
    tokens.sort();
    let (expectations, mut failures) = syntax::read(text, &tokens);
    let mut values = None;
    for Expectation { span, line, claim } in &expectations {
        let Claim::Value { subject, name, value } = claim else { continue };
        let outcome = match view {
            Some(view) => values
                .get_or_insert_with(|| Values::new(view, text))
                .check(*line, subject, name, value),
            None => Err("this cannot be checked, since a syntax error left no tree".to_owned()),
        };
        failures.extend(outcome.err().map(|message| (*span, message)));
    }
    (expectations, failures)
}
