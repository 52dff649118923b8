//! `agc why`: a value, its equation and the values which that read, as a tree.

use std::collections::HashSet;
use std::fmt::{self, Write as _};
use std::io::Write;

use attrgram_engine::__private::internals::{
    Arguments, NodeInternals, OneLine, Outline, Provenance, cut, naming, quoted,
};
use attrgram_engine::__private::schema::{Role, Schema};
use attrgram_engine::__private::{Inspect, printable};
use attrgram_engine::{Event, Node, Severity, View};

use crate::Status;
use crate::subject::Subject;

/// How many characters are shown of a value that was read.
const VALUE_LIMIT: usize = 120;

/// How many calls are shown of an attribute with parameters that was read.
const CALL_LIMIT: usize = 8;

/// Which value to explain, and how far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    /// Such as `val` or `E.val`.
    pub attribute: String,
    /// A line and a column, from 1. With none, the outermost node that has the attribute is meant.
    pub at: Option<(usize, usize)>,
    /// The file of that place, which a program of several needs.
    pub file: Option<String>,
    /// How many steps of reads to follow.
    pub depth: usize,
    /// Whether to repair the text, and go on after a failure.
    pub recover: bool,
    /// What diagnostics call the input.
    pub file_name: String,
    /// Whether diagnostics are coloured.
    pub colour: bool,
}

impl Question {
    /// Says why a grammar could not answer, whatever the text.
    pub fn check(&self, schema: &Schema) -> Result<(), String> {
        naming::check(schema, &self.attribute, naming::has_value)
    }
}

/// Writes the explanation to `out`, and the text's diagnostics to `err`.
pub fn why(
    language: &dyn Inspect,
    question: &Question,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    answer(Subject::Text { language, name: &question.file_name, text }, question, out, err)
}

/// The same for any subject.
pub(crate) fn answer(
    subject: Subject,
    question: &Question,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let mut answer = Ok(String::new());
    let diagnostics = subject.inspect(&mut |view| answer = explain(view, question, subject));
    let written = out.write_all(answer.as_deref().unwrap_or("").as_bytes());
    let written = written.and_then(|()| out.flush());
    let report = subject.render(&diagnostics, question.colour);
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(report.as_bytes());
    let is_rejected = diagnostics.iter().any(|found| found.severity == Severity::Error);
    match answer {
        Err(message) => Status::BadCall.report(&message, err),
        Ok(_) if is_rejected => Status::BadInput.after_writing(written, err),
        Ok(_) => Status::Fine.after_writing(written, err),
    }
}

fn explain(view: &View, question: &Question, subject: Subject) -> Result<String, String> {
    let provenance = Provenance::new(view);
    let (nodes, place) = match question.at {
        Some((line, column)) => {
            let (file, text) = chosen_file(subject, question.file.as_deref())?;
            (
                nodes_at(view.root(), file, offset(text, line, column)?),
                format!("at {line}:{column}"),
            )
        }
        None => (view.root().descendants().collect(), "in the tree".to_owned()),
    };
    let found = nodes.iter().find_map(|&node| provenance.find(node, &question.attribute));
    let Some(top) = found else {
        let name = quoted(&question.attribute);
        return Err(match nodes.is_empty() {
            true => format!("there is no node {place}\npoint at a token, or between two tokens"),
            false => format!(
                "no node {place} has the attribute {name}\nthe attributes there are: {}",
                provenance.choices(nodes)
            ),
        });
    };
    let mut out = String::new();
    // Writing to a string cannot fail, and a value's own failure is dealt with where it happens.
    let _ = draw(&provenance, top, question.depth, &mut out);
    Ok(out)
}

/// The name and the text of the file that `--at` means.
fn chosen_file<'a>(subject: Subject<'a>, name: Option<&str>) -> Result<(&'a str, &'a str), String> {
    /// How many files a message lists.
    const LISTED: usize = 10;
    let texts = subject.texts();
    let problem = match (name, subject) {
        (None, _) if texts.len() == 1 => return Ok(texts[0]),
        (None, _) => "say which file, as in `--at FILE:LINE:COLUMN`".to_owned(),
        (Some(name), Subject::Text { name: own, .. }) if name == own => return Ok(texts[0]),
        (Some(_), Subject::Text { .. }) => {
            return Err("there is one input, so write `--at LINE:COLUMN`".to_owned());
        }
        (Some(name), Subject::Files(_)) => match texts.iter().find(|(own, _)| *own == name) {
            Some(&found) => return Ok(found),
            None => format!("no file has the name {}", quoted(name)),
        },
    };
    let names = Vec::from_iter(texts.iter().take(LISTED).map(|(name, _)| printable(name)));
    let more = if texts.len() > LISTED { ", …" } else { "" };
    Err(format!("{problem}\nthe files are: {}{more}", names.join(", ")))
}

/// The offset of a character, or of a line's end.
fn offset(text: &str, line: usize, column: usize) -> Result<usize, String> {
    let content = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut start = text.len() - content.len();
    let mut count = 0;
    for row in content.split('\n') {
        count += 1;
        if count == line {
            let row = row.strip_suffix('\r').unwrap_or(row);
            let mut offsets = row.char_indices().map(|(at, _)| at).chain([row.len()]);
            let within = column.checked_sub(1).and_then(|before| offsets.nth(before));
            return within.map(|within| start + within).ok_or_else(|| {
                format!("line {line} has no column {column}: its length is {}", row.chars().count())
            });
        }
        start += row.len() + 1;
    }
    Err(format!("the input has no line {line}: its last is {}", content.lines().count().max(1)))
}

/// The nodes that cover an offset from the innermost out, and then the empty nodes there.
fn nodes_at<'a, 'src>(root: Node<'a, 'src>, file: &str, offset: usize) -> Vec<Node<'a, 'src>> {
    let left = root.walk().filter_map(|event| match event {
        Event::Enter(_) => None,
        Event::Leave(node) => Some(node),
    });
    let is_there = |node: &Node| {
        let span = node.span_in_file();
        let covers = span.start == offset || span.range().contains(&offset);
        // The root of many files is around every place.
        (covers && node.file() == file) || node.location().is_none()
    };
    let mut nodes = Vec::from_iter(left.filter(is_there));
    // New nodes take their owner's span, but it is the owner that was pointed at.
    let is_owner = |node: &&Node| !node.is_computed() && !node.is_token() && !node.is_original();
    let owned = HashSet::<_>::from_iter(nodes.iter().filter(is_owner).map(Node::span));
    nodes.sort_by_key(|node| {
        (node.span().is_empty(), node.is_computed() && owned.contains(&node.span()))
    });
    nodes
}

fn draw(provenance: &Provenance, top: usize, limit: usize, out: &mut String) -> fmt::Result {
    let mut outline = Outline::new(false);
    let mut explained = vec![false; provenance.instances.len()];
    let mut pending = vec![(top, 0, true)];
    let mut is_cut = false;
    while let Some((index, depth, is_last)) = pending.pop() {
        let instance = &provenance.instances[index];
        let mut prefix = String::new();
        outline.prefix(&mut prefix, depth, is_last)?;
        let rails = prefix.replace("├──", "│  ").replace("└──", "   ");
        let statements = statements(provenance, index, depth == 0);
        write!(out, "{prefix}{}", statements.join(&format!("\n{rails}")))?;
        if let Some(location) = instance.node.location() {
            write!(OneLine(&mut *out), "  at {location}")?;
            write!(out, " {}", quoted(instance.node.text()))?;
        }
        if instance.node.is_computed() {
            out.push_str(" (computed)");
        }
        if explained[index] {
            out.push_str("  (see above)\n");
            continue;
        }
        let is_followed = depth < limit || instance.reads.is_empty();
        explained[index] = is_followed;
        is_cut |= !is_followed;

        let rail = if is_followed && !instance.reads.is_empty() { '│' } else { ' ' };
        write!(out, "\n{rails}{rail} ")?;
        push_equation(provenance, index, out)?;
        out.push_str(if is_followed { "\n" } else { "  …\n" });
        if is_followed {
            let reads = instance.reads.iter().rev().enumerate();
            pending.extend(reads.map(|(from_end, &read)| (read, depth + 1, from_end == 0)));
        }
    }
    if is_cut {
        writeln!(out, "… marks reads beyond `--depth {limit}`")?;
    }
    Ok(())
}

/// `name = value`, or a line for each list of arguments.
fn statements(provenance: &Provenance, index: usize, is_whole: bool) -> Vec<String> {
    let name = provenance.full_name(index);
    let (width, height) =
        if is_whole { (usize::MAX, usize::MAX) } else { (VALUE_LIMIT, CALL_LIMIT) };
    let shown = |value: &dyn fmt::Display| {
        let mut text = String::new();
        if cut(&mut text, width, |out| write!(out, "{value}")).is_err() {
            text.push_str("<formatting failed>");
        }
        text
    };
    let mut lines = Vec::new();
    let mut count = 0;
    provenance.calls(index, &mut |arguments, value| {
        count += 1;
        if count <= height {
            lines.push(format!("{name}{} = {}", shown(&Arguments(arguments)), shown(value)));
        }
    });
    if count > height {
        lines.push(format!("… and {} more of {name}", count - height));
    } else if count == 0 {
        lines.push(match provenance.attribute(index).role {
            Role::Check => name,
            Role::Child => format!("child {name}"),
            _ if provenance.instances[index].is_passed_on => format!("{name}, passed on"),
            _ => format!("{name} = <unknown>"),
        });
    }
    lines
}

fn push_equation(provenance: &Provenance, index: usize, out: &mut String) -> fmt::Result {
    let instance = &provenance.instances[index];
    let mut out = OneLine(out);
    let Some(production) = instance.owner.and_then(|owner| owner.production()) else {
        return out.write_str("by its declaration");
    };
    write!(out, "by {}", instance.equation)?;
    if !instance.generated.is_empty() {
        write!(out, "  [{}]", instance.generated)?;
    }
    if instance.node.is_token() { Ok(()) } else { write!(out, "  in {production}") }
}
