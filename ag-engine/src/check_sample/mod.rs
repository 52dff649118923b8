//! The `check_sample` of a generated module: checks what a sample's comments expect of it.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::diagnostics::locate;
use crate::language::{Inspect, Language};
use crate::schema::Kind;
use crate::{Diagnostic, Error, Node, Severity, Span, View};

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
    let diagnostics = language.inspect(text, &mut |view| {
        let nodes = Vec::from_iter(view.root().descendants());
        checked = Some(check_values(Some(&Values::new(view)), &nodes, text));
    });
    let (expectations, mut failures) = checked.unwrap_or_else(|| check_values(None, &[], text));
    failures.extend(diagnostics::check(&expectations, &diagnostics));
    if failures.is_empty() { Ok(expectations.len()) } else { Err(error(text, failures)) }
}

/// The same for all the files of a workspace's tree.
pub fn check_files(view: &View) -> Result<usize, Error> {
    let root = view.root();
    let mut files = BTreeMap::<&str, (Vec<Node>, Vec<Diagnostic>)>::new();
    files.extend(root.sources().files().map(|file| (file.name, Default::default())));
    for node in root.descendants() {
        if let Some(file) = node.source_file() {
            files.entry(file.name).or_default().0.push(node);
        }
    }
    for diagnostic in view.diagnostics() {
        files.entry(&diagnostic.file).or_default().1.push(diagnostic.clone());
    }
    let values = Values::new(view);
    let mut count = 0;
    let mut errors = Vec::new();
    for (name, (nodes, diagnostics)) in files {
        let text = root.sources().named(name).map_or("", |file| file.text);
        let (expectations, mut failures) = check_values(Some(&values), &nodes, text);
        failures.extend(diagnostics::check(&expectations, &diagnostics));
        count += expectations.len();
        let named = |error: &Diagnostic| Diagnostic { file: name.into(), ..error.clone() };
        errors.extend(error(text, failures).diagnostics().iter().map(named));
    }
    if errors.is_empty() { Ok(count) } else { Err(Error::new(errors)) }
}

fn error(text: &str, failures: Vec<Failure>) -> Error {
    let errors = failures.into_iter().map(|(span, message)| (Severity::Error, span, message));
    Error::new(locate(text, errors.collect()))
}

/// Reads the expectations of one file, and checks those that are about values. `nodes` are its own.
fn check_values<'a, 'src>(
    values: Option<&Values<'_, 'a, 'src>>,
    nodes: &[Node<'a, 'src>],
    text: &str,
) -> (Vec<Expectation>, Vec<Failure>) {
    // What `%error` skipped may hold comments.
    let is_token = |node: &&Node| node.is_token() && node.kind() != Kind::Error;
    let mut tokens = Vec::from_iter(nodes.iter().filter(is_token).map(Node::span_in_file));
    tokens.sort();
    let (expectations, mut failures) = syntax::read(text, &tokens);
    let by_line = LazyCell::new(|| values::by_line(nodes, text));
    for Expectation { span, line, claim } in &expectations {
        let Claim::Value { subject, name, value } = claim else { continue };
        let outcome = match values {
            Some(values) => values.check(&by_line, *line, subject, name, value),
            None => Err("this cannot be checked, since a syntax error left no tree".to_owned()),
        };
        failures.extend(outcome.err().map(|message| (*span, message)));
    }
    (expectations, failures)
}
