//! The nodes that a page holds.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::json::{OrNull, count, end_row, flag, table};
use super::source::Source;
use super::texts::Texts;
use crate::escape::quoted;
use crate::provenance::first_copies;
use crate::schema::Kind;
use crate::views::text::remark;
use crate::{Node, Span, View};

const MAX_NODES: usize = 50_000;

/// Numbered breadth first, so that what a large tree loses is its lowest levels.
pub(super) struct Nodes<'a, 'src> {
    kept: Vec<Node<'a, 'src>>,
    parents: Vec<Option<usize>>,
    lost_children: Vec<usize>,
    pub numbers: HashMap<Node<'a, 'src>, usize>,
}

impl<'a, 'src> Nodes<'a, 'src> {
    pub fn new(root: Node<'a, 'src>) -> Self {
        let mut kept = vec![root];
        let mut parents = vec![None];
        let mut lost_children = Vec::new();
        while let Some(node) = kept.get(lost_children.len()) {
            let number = lost_children.len();
            let room = MAX_NODES - kept.len();
            let children = node.children();
            lost_children.push(children.len().saturating_sub(room));
            kept.extend(children.take(room));
            parents.resize(kept.len(), Some(number));
        }
        let numbers = kept.iter().copied().zip(0..).collect();
        Nodes { kept, parents, lost_children, numbers }
    }

    pub fn write(
        &self,
        view: &View,
        source: &Source,
        texts: &mut Texts,
        out: &mut dyn Write,
    ) -> fmt::Result {
        let first_copies = first_copies(view, &self.kept);
        table(out, "nodes", self.kept.iter().enumerate(), |out, (number, node)| {
            let parent = OrNull(self.parents[number]);
            let label = texts.add(&(label(node) + &remark(*node)));
            let production = texts.add(&node.production().unwrap_or_default());
            let Span { start, end } = source.span_of(node);
            write!(out, "[{parent},{label},{production},{start},{end}")?;
            let extras = [
                ("isComputed", flag(node.is_computed())),
                ("isOriginal", flag(node.is_original())),
                ("isAction", flag(node.schema().symbols[node.__symbol()].is_action())),
                ("lostChildren", count(self.lost_children[number])),
                ("firstCopy", first_copies[number].map(|first| first.to_string())),
            ];
            end_row(out, &extras)
        })
    }
}

fn label(node: &Node) -> String {
    match node.kind() {
        Kind::Pattern | Kind::Error | Kind::Choice(_) => {
            format!("{} {}", node.symbol(), quoted(node.brief_text()))
        }
        _ => node.symbol().to_owned(),
    }
}
