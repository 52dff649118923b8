//! What each tab shows. Only the one in sight is computed.

use attrgram_engine::__private::internals::page_data;
use attrgram_workbench::parse::{Method, Show};
use attrgram_workbench::{Class, Failure, Grammar, check, graph, table};
use serde_json::{Value, json};

use crate::faults::Faults;
use crate::language::{Trees, parser};
use crate::notation::Notation;
use crate::subject::{self, Subject};

/// The most steps of a parse that the page is given.
const MAX_STEPS: usize = 10_000;

/// `None` if a fault leaves nothing to show, so that the page keeps what it has.
pub type Content = Result<Option<Value>, Failure>;

pub fn content(subject: &Subject) -> Content {
    let on_grammar = |show: &dyn Fn(&Grammar) -> Content| match subject.grammar() {
        Some(grammar) => show(&grammar),
        None => Ok(None),
    };
    match subject.request.choice("tab") {
        "output" => output(subject),
        "class" => on_grammar(&|grammar| class(subject, grammar)),
        "graph" => on_grammar(&|_| graph(subject)),
        // The sets come with any table, and this one costs least.
        "sets" => on_grammar(&|grammar| table(grammar, Some(Class::Ll1))),
        "tables" => on_grammar(&|grammar| table(grammar, subject.request.class("table"))),
        "steps" => on_grammar(&|grammar| steps(subject, grammar)),
        _ => tree(subject),
    }
}

fn tree(subject: &Subject) -> Content {
    let Some(trees) = subject.trees else { return Ok(None) };
    Ok(Some(trees.with_view(subject.request, |view| page_data(&view))?.into()))
}

fn output(subject: &Subject) -> Content {
    let refusal = match (subject.notation, subject.trees) {
        (Notation::Definition, Some(Trees::Annotated(run))) => {
            let output = run.output(subject.request.result(run.count()));
            let values = output.values.iter().map(|(name, value)| json!([name, value.to_string()]));
            return Ok(Some(json!({
                "values": Value::from_iter(values),
                "printed": output.printed,
                "code": output.code,
                "symbols": output.symbols,
            })));
        }
        (Notation::Definition, _) => return Ok(None),
        (Notation::Spec, _) => {
            "The equations of this spec are Rust, so running them needs `agc`\n\
             Save it as `spec.rs`, and run `agc eval spec.rs`."
        }
        (Notation::Grammar(_), _) => {
            "This grammar has no rules, so it computes nothing\n\
             Write a rule beside a production, such as `E.val = E1.val + T.val`."
        }
    };
    Err(Failure::bad_call(refusal.into()))
}

fn class(subject: &Subject, grammar: &Grammar) -> Content {
    let check = |format| match subject.notation {
        Notation::Grammar(_) => Ok(None),
        _ => subject.check(format),
    };
    let is_spec = subject.notation == Notation::Spec;
    Ok(Some(json!({
        "attributes": parsed(check(check::Format::Json)?),
        "report": if is_spec { check(check::Format::Text)? } else { None },
        "parsing": parsed(subject::table(grammar, None, table::Format::Json)?),
    })))
}

fn graph(subject: &Subject) -> Content {
    let Some(svg) = subject.graph(graph::Format::Svg)? else { return Ok(None) };
    Ok(Some(json!({ "svg": svg, "text": subject.graph(graph::Format::Text)? })))
}

fn table(grammar: &Grammar, method: Option<Class>) -> Content {
    let mut table = parsed(subject::table(grammar, method, table::Format::Json)?);
    table["terminals"] = json!(grammar.terminal_names());
    table["nonterminals"] = json!(grammar.nonterminal_names());
    Ok(Some(table))
}

fn steps(subject: &Subject, grammar: &Grammar) -> Content {
    let request = subject.request;
    let method = match request.class("parser") {
        Some(class) => Method::Table(class),
        None if request.choice("parser") == "backtrack" => Method::Backtrack,
        None => Method::Any,
    };
    let parse = parser(grammar, method, Show::Trace)?.parse(&request.input, &Faults::default())?;
    let Some((titles, rows)) = parse.steps.split_first() else { return Ok(None) };
    let shown = &rows[..rows.len().min(MAX_STEPS)];
    Ok(Some(json!({ "titles": titles, "rows": shown, "omitted": rows.len() - shown.len() })))
}

fn parsed(json: Option<String>) -> Value {
    json.map_or(Value::Null, |json| serde_json::from_str(&json).expect("the workbench writes JSON"))
}
