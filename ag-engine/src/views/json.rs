//! An annotated tree as flat JSON. [`View::to_json`] describes the format.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use super::links::{Target, target, with_targets};
use super::{Instance, View, push_whole};
use crate::escape::JsonString;
use crate::schema::{Attribute, Role, Schema};
use crate::{Diagnostic, Event, Fix, Label, Node, Span};

/// Displays as the view's JSON with some more members, and fails only if the destination does.
pub(super) struct Document<'v, 'a, 'src>(pub &'v View<'a, 'src>, pub &'v str);

impl Display for Document<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self.0, self.1, f)
    }
}

pub(super) fn write(view: &View, more: &str, out: &mut dyn Write) -> fmt::Result {
    let root = view.root();
    out.write_str("{\"nodes\": [")?;
    let root_id = write_nodes(view, out)?;
    write!(out, "],\n \"root\": {root_id},\n \"output\": {{")?;
    let mut members = Members::new(out, root.schema());
    for &output in root.schema().outputs {
        view.instances_of(output, root, &mut |instance| members.write(instance))?;
    }
    out.write_str("},\n \"diagnostics\": [")?;
    for (index, diagnostic) in view.diagnostics.iter().enumerate() {
        out.write_str(item_separator(index))?;
        write_diagnostic(diagnostic, out)?;
    }
    writeln!(out, "]{more}}}")
}

/// Writes the nodes in post-order, so that the ids of a node's children are known. Gives the root's.
fn write_nodes(view: &View, out: &mut dyn Write) -> Result<usize, fmt::Error> {
    let mut count = 0;
    let ids = ids(view.root());
    // The ids of the nodes whose parents are still open, and where each open node's children start.
    let mut finished = Vec::new();
    let mut starts = Vec::new();
    for event in view.root().walk() {
        match event {
            Event::Enter(_) => starts.push(finished.len()),
            Event::Leave(node) => {
                let start = starts.pop().unwrap_or_default();
                out.write_str(item_separator(count))?;
                write_node(view, node, count, &finished[start..], &ids, out)?;
                finished.truncate(start);
                finished.push(count);
                count += 1;
            }
        }
    }
    Ok(count - 1)
}

/// The ids of the nodes that a reference may point to.
fn ids(root: Node) -> HashMap<Target, usize> {
    if !root.schema().linked {
        return HashMap::new();
    }
    let left = root.walk().filter_map(|event| match event {
        Event::Enter(_) => None,
        Event::Leave(node) => Some(node),
    });
    left.enumerate().filter_map(|(id, node)| Some((target(node)?, id))).collect()
}

fn write_node(
    view: &View,
    node: Node,
    id: usize,
    children: &[usize],
    ids: &HashMap<Target, usize>,
    out: &mut dyn Write,
) -> fmt::Result {
    let symbol = JsonString(node.symbol());
    write!(out, r#"{{"id": {id}, "symbol": {symbol}, "#)?;
    if !node.file().is_empty() {
        write!(out, r#""file": {}, "#, JsonString(node.file()))?;
    }
    let Span { start, end } = node.span_in_file();
    write!(out, r#""span": [{start}, {end}], "#)?;
    match node.production() {
        Some(production) => write!(out, r#""production": {}, "#, JsonString(production))?,
        None => write!(out, r#""text": {}, "#, JsonString(node.brief_text()))?,
    }
    if node.is_missing() {
        out.write_str(r#""missing": true, "#)?;
    }
    if node.is_computed() {
        out.write_str(r#""computed": true, "#)?;
    }
    if node.is_original() {
        out.write_str(r#""original": true, "#)?;
    }
    write!(out, r#""children": {children:?}, "attributes": {{"#)?;
    let mut members = Members::new(out, node.schema());
    view.instances(node, &mut |instance| members.write(instance))?;
    for (index, (key, targets)) in members.links.iter().enumerate() {
        let targets = Vec::from_iter(targets.iter().filter_map(|target| ids.get(target)));
        out.write_str(if index == 0 { r#"}, "links": {"# } else { ", " })?;
        write!(out, "{}: {targets:?}", JsonString(key))?;
    }
    out.write_str("}}")
}

fn write_diagnostic(diagnostic: &Diagnostic, out: &mut dyn Write) -> fmt::Result {
    let Diagnostic { severity, file, span, line, column, message, .. } = diagnostic;
    let Diagnostic { code, labels, notes, help, fixes, .. } = diagnostic;
    let labels = labels.iter().map(|Label { file, span, line, column, message }| {
        format!("{{{}}}", placed_message(file, *span, *line, *column, message))
    });
    let fixes = fixes.iter().map(|Fix { file, span, line, column, new_text, message }| {
        let message = placed_message(file, *span, *line, *column, message);
        format!(r#"{{{message}, "new_text": {}}}"#, JsonString(new_text))
    });
    let notes = notes.iter().map(|note| JsonString(note).to_string());
    let message = placed_message(file, *span, *line, *column, message);
    write!(out, r#"{{"severity": "{severity}", {message}, "code": {}, "#, or_null(code))?;
    write!(out, r#""labels": {}, "notes": {}, "#, array(labels), array(notes))?;
    write!(out, r#""help": {}, "fixes": {}}}"#, or_null(help), array(fixes))
}

/// The members that a diagnostic, a label and a fix all have.
fn placed_message(file: &str, span: Span, line: usize, column: usize, message: &str) -> String {
    let Span { start, end } = span;
    let (file, message) = (JsonString(file), JsonString(message));
    let place = format!(r#""span": [{start}, {end}], "line": {line}, "column": {column}"#);
    format!(r#""file": {file}, {place}, "message": {message}"#)
}

fn or_null(text: &Option<String>) -> String {
    text.as_ref().map_or("null".into(), |text| JsonString(text).to_string())
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn item_separator(index: usize) -> &'static str {
    if index == 0 { "\n  " } else { ",\n  " }
}

/// Writes the members of an object of values.
struct Members<'a> {
    out: &'a mut dyn Write,
    schema: &'static Schema,
    separator: &'static str,
    /// The keys of the values so far that hold references.
    links: Vec<(String, Vec<Target>)>,
}

impl<'a> Members<'a> {
    fn new(out: &'a mut dyn Write, schema: &'static Schema) -> Self {
        Members { out, schema, separator: "", links: Vec::new() }
    }

    fn write(&mut self, instance: Instance) -> fmt::Result {
        let mut key = String::new();
        let mut value = String::new();
        instance.push_name(&mut key, push_whole);
        if self.is_chain_input(instance.attribute) {
            key.push_str(".in");
        }
        let ((), targets) = with_targets(|| push_whole(&mut value, instance.value));
        write!(self.out, "{}{}: {}", self.separator, JsonString(&key), JsonString(&value))?;
        self.separator = ", ";
        if !targets.is_empty() {
            self.links.push((key, targets));
        }
        Ok(())
    }

    /// A chain is two attributes of one name, and an object's keys must differ.
    fn is_chain_input(&self, attribute: &Attribute) -> bool {
        let Schema { symbols, attributes, .. } = self.schema;
        let mut siblings = symbols[attribute.symbol].attributes.iter().map(|&i| &attributes[i]);
        attribute.role == Role::Inherited
            && siblings.any(|other| other.role == Role::Synthesized && other.name == attribute.name)
    }
}
