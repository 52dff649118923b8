//! Reads what `agc` printed about a submission.
//!
//! Status 1 does not tell a rejected input from a panic or a call of `exit(1)`. So a rejection needs
//! evidence: an error in the JSON or, where a syntax error left no tree, a report at a place in the
//! input. Whatever is not plainly an acceptance or a rejection is a breakdown.

use std::collections::BTreeMap;

use attrgram_engine::__private::internals::cut;
use serde_json::{Deserializer, Value};

use super::run::{Ending, Run};

/// How the JSON of a tree starts. What a spec's own code prints may come before it.
const TREE: &str = "{\"nodes\": [";
/// How a report names a place in the input.
const IN_INPUT: &str = "[ <stdin>:";
/// How the errors start with which a parser gives up. Any other error that leaves no tree is a
/// syntax error, which a `then` function may word as it likes.
const PARSER_LIMITS: [&str; 7] = [
    "the input is longer than ",
    "the input is too large: ",
    "the tree has more than ",
    "the parse table of this grammar is too large",
    "this input can be read in too many ways",
    "parsing by Earley's method takes more than ",
    "the `then` function ends this token after ",
];
/// What standard error says of code that went wrong, the most telling first.
const CRASHES: [&str; 6] = [
    "an equation panicked: ",
    "the spec's own code panicked",
    "overflowed its stack",
    "memory allocation of ",
    "the spec's own code crashed",
    "panicked at ",
];
/// What is in the errors with which a compiled spec's evaluator gives up. The spec is at fault.
const GIVING_UP: [&str; 5] = [
    "a value depends on itself: ",
    "; if that is meant, raise `#[grammar(limits(",
    "; if that is meant, declare it `circular`",
    "since only a copy of this node is attributed",
    "for the stack of this platform",
];
/// The most characters of a submission's message that are passed on.
const MAX_MESSAGE: usize = 300;

/// What a spec made of an input.
pub(super) enum Answer {
    Accepted(Values),
    /// The messages of its errors, of which there is at least one.
    Rejected(Vec<String>),
}

pub(super) struct Values {
    /// The attributes of the root.
    pub results: BTreeMap<String, String>,
    /// What was printed and then the code. A compiled spec has neither.
    pub output: Option<String>,
}

/// The answer of `agc eval --format json`, or why there is none.
pub(super) fn of_eval(run: &Run) -> Result<Answer, String> {
    let Ending::Exited(status @ (0 | 1)) = run.ending else { return Err(breakdown(run)) };
    let is_rejected = status == 1;
    if is_rejected && crash(&run.err).is_some() {
        return Err(breakdown(run));
    }
    let Some(start) = run.out.find(TREE) else {
        let errors = errors_in_input(&run.err);
        let has_given_up = errors.iter().any(|message| is_parser_limit(message));
        let is_syntax_error = is_rejected && !errors.is_empty() && !has_given_up;
        return if is_syntax_error { Ok(Answer::Rejected(errors)) } else { Err(breakdown(run)) };
    };
    let mut values = Deserializer::from_str(&run.out[start..]).into_iter::<Value>();
    let Some(Ok(document)) = values.next() else {
        return Err("its answer is cut short, or mixed with what its own code printed".into());
    };
    let answer = of_tree(&document)?;
    let fits_status = matches!(answer, Answer::Rejected(_)) == is_rejected;
    if fits_status { Ok(answer) } else { Err(breakdown(run)) }
}

fn of_tree(document: &Value) -> Result<Answer, String> {
    if document["results"].as_u64().is_some_and(|count| count > 1) {
        return Err("the input has several trees, and their results differ".into());
    }
    let is_stopped = document["stopped"] == true;
    let mut messages = Vec::new();
    for error in errors(document) {
        let message = text(&error["message"]);
        if is_stopped
            || is_parser_limit(message)
            || GIVING_UP.iter().any(|phrase| message.contains(phrase))
        {
            return Err(format!("stopped: {}", brief(message)));
        }
        messages.push(message.to_owned());
    }
    if !messages.is_empty() {
        return Ok(Answer::Rejected(messages));
    }
    let results = document["output"].as_object().into_iter().flatten();
    let results = results.map(|(name, value)| (name.clone(), text(value).to_owned())).collect();
    let output = document["printed"].as_str().map(|printed| {
        let code = document["listing"].as_array().into_iter().flatten().map(text);
        let printed = Some(printed.trim_end_matches('\n')).filter(|text| !text.is_empty());
        Vec::from_iter(printed.into_iter().chain(code)).join("\n")
    });
    Ok(Answer::Accepted(Values { results, output }))
}

/// The diagnostics in the JSON of `eval` or `check` that are errors.
pub(super) fn errors(document: &Value) -> impl Iterator<Item = &Value> {
    let diagnostics = document["diagnostics"].as_array().into_iter().flatten();
    diagnostics.filter(|diagnostic| diagnostic["severity"] == "error")
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The messages of the errors that are reported at a place in the input.
fn errors_in_input(err: &str) -> Vec<String> {
    let pairs = err.lines().zip(err.lines().skip(1));
    let in_input = pairs.filter(|(_, place)| place.contains(IN_INPUT));
    let messages = in_input.filter_map(|(line, _)| line.strip_prefix("Error: "));
    messages.map(str::to_owned).collect()
}

fn is_parser_limit(message: &str) -> bool {
    PARSER_LIMITS.iter().any(|own| message.starts_with(own))
}

/// Why a run gave no answer, in one line.
pub(super) fn breakdown(run: &Run) -> String {
    match &run.ending {
        Ending::TimedOut(limit) => format!("took more than {} s", limit.as_secs_f64()),
        Ending::Flooded(bytes) => format!("printed more than {} MiB", bytes >> 20),
        Ending::Failed(reason) => format!("could not be run: {}", brief(reason)),
        _ if let Some(crash) = crash(&run.err) => format!("crashed: {}", brief(crash)),
        Ending::Killed(signal) => format!("crashed: {signal}"),
        Ending::Exited(1 | 2) if let Some(error) = first_error(&run.err) => brief(&error),
        Ending::Exited(status) => format!("ended with status {status}, and gave no answer"),
    }
}

fn crash(err: &str) -> Option<&str> {
    // A report's excerpt of the input may say anything.
    let lines = || err.lines().filter(|line| !line.contains('│'));
    CRASHES.iter().find_map(|phrase| lines().find_map(|line| Some(&line[line.find(phrase)?..])))
}

/// The first error of agc's or of rustc's, with rustc's line number.
fn first_error(err: &str) -> Option<String> {
    let is_error = |line: &&str| ["error:", "error[", "Error:"].iter().any(|e| line.starts_with(e));
    let mut lines = err.lines().skip_while(|line| !is_error(line));
    let (_, message) = lines.next()?.split_once(": ")?;
    let next = lines.next().unwrap_or_default().trim();
    Some(match next.strip_prefix("--> ").and_then(|place| place.rsplit(':').nth(1)) {
        Some(line) => format!("line {line}: {message}"),
        None if message.ends_with(':') => format!("{message} {next}"),
        None => message.to_owned(),
    })
}

/// One line of bounded length, with no control characters.
pub(super) fn brief(message: &str) -> String {
    let mut line = String::new();
    // Writing to a string cannot fail.
    let _ = cut(&mut line, MAX_MESSAGE, |out| out.write_str(message));
    line
}
