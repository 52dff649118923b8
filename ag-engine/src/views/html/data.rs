//! The JSON inside the page, which `model.js` reads. Rows are arrays, to keep the file small.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use crate::escape::{Json, cut, quoted};
use crate::provenance::Provenance;
use crate::schema::{Kind, Role};
use crate::views::links::{Arguments, target, with_targets};
use crate::views::{UNPRINTABLE, View};
use crate::{Diagnostic, Node, Span};

const MAX_NODES: usize = 50_000;
const MAX_VALUES: usize = 200_000;
const MAX_DIAGNOSTICS: usize = 1_000;
const MAX_SOURCE_BYTES: usize = 1_000_000;
const MAX_SOURCE_LINES: usize = 50_000;
/// How many characters of a value or a message are kept.
const TEXT_LIMIT: usize = 500;

pub(super) fn write(view: &View, out: &mut dyn Write) -> fmt::Result {
    let records = view.values.records();
    let source = first_part(records.text);
    let diagnostics = &view.diagnostics[..view.diagnostics.len().min(MAX_DIAGNOSTICS)];
    let mut writer = Writer { out, node_ids: HashMap::new(), phrases: HashMap::new() };
    write!(writer.out, r#"{{"name":{},"source":{}"#, Text(records.schema.name), Text(source))?;
    writer.attributes(view)?;
    writer.nodes(view.root())?;
    let lost_values = writer.values(&Provenance::new(view))?;
    writer.diagnostics(diagnostics)?;
    writer.phrases()?;
    write!(
        writer.out,
        r#","omitted":{{"node":{},"value":{lost_values},"diagnostic":{},"source byte":{}}}}}"#,
        view.root().descendants().count() - writer.node_ids.len(),
        view.diagnostics.len() - diagnostics.len(),
        records.text.len() - source.len(),
    )
}

fn first_part(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(MAX_SOURCE_BYTES)];
    text.match_indices('\n').nth(MAX_SOURCE_LINES - 1).map_or(text, |(end, _)| &text[..=end])
}

struct Writer<'o, 'a, 'src> {
    out: &'o mut dyn Write,
    node_ids: HashMap<Node<'a, 'src>, usize>,
    /// Productions and equations are written once, and rows refer to them by number.
    phrases: HashMap<&'static str, usize>,
}

impl<'a, 'src> Writer<'_, 'a, 'src> {
    fn attributes(&mut self, view: &View) -> fmt::Result {
        let attributes = view.root().schema().attributes;
        self.table("attributes", attributes.iter().zip(&view.shown), |this, (attribute, shown)| {
            let role = match attribute.role {
                Role::Inherited => "inherited",
                Role::Synthesized | Role::Token(_) => "synthesized",
                Role::Local | Role::Hidden { .. } => "local",
                Role::Check => "check",
                Role::Child => "child",
            };
            write!(this.out, r#"[{},"{role}",{shown}]"#, Text(attribute.name))
        })
    }

    /// Breadth first, so that what a large tree loses is its lowest levels.
    fn nodes(&mut self, root: Node<'a, 'src>) -> fmt::Result {
        let mut kept = vec![(root, None)];
        let mut lost_children = Vec::new();
        while let Some(&(node, _)) = kept.get(lost_children.len()) {
            let id = lost_children.len();
            let room = MAX_NODES - kept.len();
            let children = node.children();
            lost_children.push(children.len().saturating_sub(room));
            kept.extend(children.take(room).map(|child| (child, Some(id))));
            self.node_ids.insert(node, id);
        }
        self.table("nodes", kept.into_iter().zip(lost_children), |this, ((node, parent), lost)| {
            let label = match node.kind() {
                Kind::Pattern | Kind::Error | Kind::Choice(_) => {
                    format!("{} {}", node.symbol(), quoted(node.brief_text()))
                }
                _ => shortened(&node.symbol()),
            };
            let parent = OrNull(parent);
            let label = Text(&label);
            let production = this.phrase(node.production().unwrap_or_default());
            let Span { start, end } = node.span();
            let is_computed = u8::from(node.is_computed());
            write!(this.out, "[{parent},{label},{production},{start},{end},{is_computed},{lost}")?;
            this.out.write_str(if node.is_original() { ",1]" } else { "]" })
        })
    }

    /// Gives the number of values left out.
    fn values(&mut self, provenance: &Provenance<'a, 'src>) -> Result<usize, fmt::Error> {
        let instances = &provenance.instances;
        let of_kept_nodes = |&index: &usize| self.node_ids.contains_key(&instances[index].node);
        // The last in the order are nearest the results.
        let mut kept: Vec<_> =
            (0..instances.len()).rev().filter(of_kept_nodes).take(MAX_VALUES).collect();
        kept.reverse();
        let mut ids = vec![None; instances.len()];
        for (id, &index) in kept.iter().enumerate() {
            ids[index] = Some(id);
        }
        let mut lost_readers = vec![0usize; instances.len()];
        for (instance, _) in instances.iter().zip(&ids).filter(|(_, id)| id.is_none()) {
            instance.reads.iter().for_each(|&read| lost_readers[read] += 1);
        }
        let referable = self.node_ids.iter().filter_map(|(&node, &id)| Some((target(node)?, id)));
        let target_ids: HashMap<_, _> = referable.collect();
        self.table("values", &kept, |this, &index| {
            let instance = &instances[index];
            let (text, targets) = with_targets(|| value_text(provenance, index));
            let node = this.node_ids[&instance.node];
            let text = OrNull(text.as_deref().map(Text));
            write!(this.out, "[{node},{},{text},", instance.attribute)?;
            let equation = this.phrase(instance.equation);
            let generated = this.phrase(instance.generated);
            let owner = OrNull(instance.owner.and_then(|owner| this.node_ids.get(&owner)));
            write!(this.out, "{equation},{generated},{owner},")?;
            let reads: Vec<_> = instance.reads.iter().filter_map(|&read| ids[read]).collect();
            let lost_reads = instance.reads.len() - reads.len();
            write!(this.out, "{reads:?},{lost_reads},{}", lost_readers[index])?;
            let targets = Vec::from_iter(targets.iter().filter_map(|to| target_ids.get(to)));
            if !targets.is_empty() {
                write!(this.out, ",{targets:?}")?;
            }
            this.out.write_char(']')
        })?;
        Ok(instances.len() - kept.len())
    }

    fn diagnostics(&mut self, diagnostics: &[Diagnostic]) -> fmt::Result {
        self.table("diagnostics", diagnostics, |this, diagnostic| {
            let Diagnostic { severity, span: Span { start, end }, message, .. } = diagnostic;
            write!(this.out, r#"["{severity}",{start},{end},{}]"#, Text(&shortened(message)))
        })
    }

    fn phrase(&mut self, text: &'static str) -> usize {
        let next = self.phrases.len();
        *self.phrases.entry(text).or_insert(next)
    }

    fn phrases(&mut self) -> fmt::Result {
        let mut phrases: Vec<_> = self.phrases.drain().collect();
        phrases.sort_by_key(|&(_, id)| id);
        self.table("phrases", phrases, |this, (text, _)| write!(this.out, "{}", Text(text)))
    }

    fn table<Row>(
        &mut self,
        name: &str,
        rows: impl IntoIterator<Item = Row>,
        mut write_row: impl FnMut(&mut Self, Row) -> fmt::Result,
    ) -> fmt::Result {
        write!(self.out, ",\n\"{name}\":[")?;
        for (index, row) in rows.into_iter().enumerate() {
            self.out.write_str(if index == 0 { "" } else { "," })?;
            write_row(self, row)?;
        }
        self.out.write_char(']')
    }
}

/// With parameters it is `(a) → x; (b) → y`, as far as there is room.
fn value_text(provenance: &Provenance, index: usize) -> Option<String> {
    let mut text: Option<String> = None;
    provenance.calls(index, &mut |arguments, value| {
        let call = || shortened(&format_args!("{} → {value}", Arguments(arguments)));
        match &mut text {
            None if arguments.is_empty() => text = Some(shortened(value)),
            None => text = Some(call()),
            Some(text) if text.len() < TEXT_LIMIT => *text += &format!("; {}", call()),
            Some(text) if !text.ends_with('…') => text.push_str("; …"),
            Some(_) => {}
        }
    });
    text
}

fn shortened(value: &dyn Display) -> String {
    let mut text = String::new();
    if cut(&mut text, TEXT_LIMIT, |out| write!(out, "{value}")).is_err() {
        text.push_str(UNPRINTABLE);
    }
    text
}

/// Displays as a JSON string with no `<`, the only character that means anything inside `<script>`.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (index, part) in self.0.split('<').enumerate() {
            f.write_str(if index == 0 { "" } else { r"\u003c" })?;
            Json(&mut *f).write_str(part)?;
        }
        f.write_char('"')
    }
}

struct OrNull<T>(Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
