//! Compares expected values with those of an annotated tree.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Write;

use super::syntax::Subject;
use crate::escape::{cut, quoted};
use crate::provenance::Provenance;
use crate::{Node, View};

/// How many characters of a value a message shows, and how many of them precede a late difference.
const VALUE_LIMIT: usize = 200;
const CONTEXT: usize = 40;

/// The nodes that start on each line, in pre-order, with those that also end there first.
type ByLine<'a, 'src> = HashMap<usize, Vec<Node<'a, 'src>>>;

/// Takes the nodes of one file, in pre-order.
pub(super) fn by_line<'a, 'src>(nodes: &[Node<'a, 'src>], text: &str) -> ByLine<'a, 'src> {
    let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let line_of = |offset| 1 + breaks.partition_point(|&at| at < offset);
    let mut by_line = ByLine::new();
    for &node in nodes {
        by_line.entry(line_of(node.span_in_file().start)).or_default().push(node);
    }
    for (&line, nodes) in &mut by_line {
        // A line break that is a token belongs to the line that it ends.
        let runs_on = |node: &Node| line_of(node.span_in_file().end.saturating_sub(1)) > line;
        nodes.sort_by_key(|node| (node.span().is_empty(), runs_on(node)));
    }
    by_line
}

pub(super) struct Values<'v, 'a, 'src> {
    view: &'v View<'a, 'src>,
    /// Many samples expect only diagnostics.
    provenance: OnceCell<Provenance<'a, 'src>>,
}

impl<'v, 'a, 'src> Values<'v, 'a, 'src> {
    pub fn new(view: &'v View<'a, 'src>) -> Self {
        Values { view, provenance: OnceCell::new() }
    }

    fn provenance(&self) -> &Provenance<'a, 'src> {
        self.provenance.get_or_init(|| Provenance::new(self.view))
    }

    /// Says why an expectation does not hold.
    pub fn check(
        &self,
        by_line: &ByLine<'a, 'src>,
        line: usize,
        subject: &Subject,
        name: &str,
        expected: &str,
    ) -> Result<(), String> {
        let index = self.find(by_line, line, subject, name)?;
        let mut actual = String::new();
        let mut printed = None;
        self.provenance().value(index, &mut |value| printed = Some(write!(actual, "{value}")));
        let actual = actual.trim_end_matches('\n');
        let expected = expected.trim_end_matches('\n');
        let problem = match printed {
            Some(Ok(())) if actual == expected => return Ok(()),
            Some(Ok(())) => difference(actual, expected),
            Some(Err(_)) => "cannot be compared: its own formatting failed".to_owned(),
            None => "has no value to compare: it was not computed, or is not kept".to_owned(),
        };
        let text = quoted(self.provenance().instances[index].node.text());
        Err(format!("`{}` of {text} {problem}", self.provenance().full_name(index)))
    }

    fn find(
        &self,
        by_line: &ByLine<'a, 'src>,
        line: usize,
        subject: &Subject,
        name: &str,
    ) -> Result<usize, String> {
        let on_line = by_line.get(&line).into_iter().flatten().copied();
        let (nodes, place) = match subject {
            Subject::Root => (vec![self.view.root()], "at the root".to_owned()),
            Subject::Line => (on_line.collect(), format!("on line {line}")),
            Subject::Text(text) => (
                on_line.filter(|node| node.text() == text).collect(),
                format!("on line {line} with the text {}", quoted(text)),
            ),
        };
        if nodes.is_empty() {
            let hint =
                "; for the line above write `expect above:`, and for the root `expect: result`";
            let hint = if matches!(subject, Subject::Line) { hint } else { "" };
            return Err(format!("no node starts {place}{hint}"));
        }
        let found = nodes.iter().find_map(|&node| self.provenance().find(node, name));
        found.ok_or_else(|| {
            let choices = self.provenance().choices(nodes);
            format!("no node {place} has {}; the attributes there are: {choices}", quoted(name))
        })
    }
}

/// Shows both values, from shortly before they differ if they are long.
fn difference(actual: &str, expected: &str) -> String {
    let shared = actual.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if shared + CONTEXT > VALUE_LIMIT { shared - CONTEXT } else { 0 };
    let show = |value: &str| {
        let mut shown = String::from(if skipped > 0 { "…" } else { "" });
        let mut rest = value.chars().skip(skipped);
        // A string can always be written.
        let _ = cut(&mut shown, VALUE_LIMIT, |out| rest.try_for_each(|c| out.write_char(c)));
        shown
    };
    format!("is `{}`, not `{}`", show(actual), show(expected))
}
