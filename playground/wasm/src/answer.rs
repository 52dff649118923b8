//! Answers a request: the faults of both texts, and a tab's content or a file.

use attrgram_engine::__private::internals::{cut, empty_page};
use attrgram_workbench::Failure;
use serde_json::{Value, json};

use crate::advice::for_the_page;
use crate::classics::{Classic, TEXTBOOK};
use crate::faults::Faults;
use crate::language::{Language, Trees};
use crate::notation::Notation;
use crate::request::Request;
use crate::subject::Subject;
use crate::{files, tabs};

/// The most values of the root in the line below the input, and the most characters of each.
const BRIEF_VALUES: usize = 4;
const BRIEF_LENGTH: usize = 60;

pub fn answer(fields: &Value) -> Value {
    if fields == "resources" {
        return resources();
    }
    let request = &Request::new(fields);
    let notation = Notation::named(request.choice("notation"))
        .unwrap_or_else(|| Notation::detect(&request.grammar));
    let faults = Faults::default();
    let language = Language::load(request, notation, &faults);
    let trees = language.as_ref().and_then(|language| language.trees(request, &faults));
    let trees = trees.as_ref();

    let subject = Subject { request, notation, trees };
    let content = match request.choice("file") {
        "" => tabs::content(&subject),
        format => files::file(&subject, format).map(|file| file.map(Value::from)),
    };
    let (content, refusal) = match content {
        Ok(content) => (content, None),
        Err(Failure { message, .. }) => (None, Some(for_the_page(&message))),
    };
    json!({
        "notation": notation.name(),
        "faults": faults.into_json(),
        "inputs": language.as_ref().map(Language::inputs),
        "results": trees.map(Trees::count),
        "brief": trees.map_or(Vec::new(), |trees| brief(trees, request)),
        "content": content,
        "refusal": refusal,
    })
}

/// What the page needs once.
fn resources() -> Value {
    let classic = |Classic { name, summary, sample, source }: &Classic| json!({ "name": name, "summary": summary, "sample": sample, "source": source });
    json!({ "classics": Value::from_iter(TEXTBOOK.iter().map(classic)), "explorer": empty_page() })
}

/// The start of each result, after its name.
fn brief(trees: &Trees, request: &Request) -> Vec<String> {
    let Trees::Annotated(run) = trees else { return Vec::new() };
    let output = run.output(request.result(run.count()));
    let line = |start: String, rest: &dyn std::fmt::Display| {
        let mut line = start;
        // Neither a string nor a value of the interpreter fails to print.
        let _ = cut(&mut line, BRIEF_LENGTH, |out| write!(out, "{rest}"));
        line
    };
    let values = output.values.iter().take(BRIEF_VALUES);
    let mut lines = Vec::from_iter(values.map(|(name, value)| line(format!("{name} = "), value)));
    if !output.printed.is_empty() {
        lines.push(line("prints ".into(), &output.printed));
    }
    lines
}
