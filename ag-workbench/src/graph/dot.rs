//! Graphs for Graphviz, drawn as in the Dragon Book.
//!
//! Every position is fixed here, since `dot` would let the arrows pull the tree out of shape.

use std::io::{self, Write};

use attrgram_compiler::model::quoted;

use super::arrows::{self, Arrow, Kind};
use super::model::{Graph, Node, Side};
use super::order::Order;
use crate::dot::escaped;

// Lengths are in points.
const CHARACTER: f64 = 7.0;
const PADDING: f64 = 22.0;
const SIBLING_GAP: f64 = 18.0;
const LEVEL: f64 = 90.0;
const TITLE: f64 = 40.0;

/// How many characters of a token are shown.
const MAX_TEXT: usize = 24;
/// With more labels than this the arrows are straight: Graphviz takes too long to bend them.
const MAX_ROUTED: usize = 400;

/// One graph with each production under its title.
pub fn productions(graphs: &[(String, Graph)], out: &mut dyn Write) -> io::Result<()> {
    open(graphs.iter().map(|(_, graph)| graph), out)?;
    for (index, (title, graph)) in graphs.iter().enumerate() {
        let top = index as f64 * (LEVEL + 2.5 * TITLE);
        let label = escaped(title);
        let place = position(0.0, top);
        writeln!(out, "  p{index} [label=\"{label}\", fontname=\"Courier\", {place}];")?;
        Figure { graph, order: None, prefix: format!("p{index}") }.write(top + TITLE, out)?;
    }
    writeln!(out, "}}")
}

pub fn tree(graph: &Graph, order: &Order, out: &mut dyn Write) -> io::Result<()> {
    open([graph].into_iter(), out)?;
    Figure { graph, order: Some(order), prefix: String::new() }.write(0.0, out)?;
    writeln!(out, "}}")
}

fn open<'a>(graphs: impl Iterator<Item = &'a Graph<'a>>, out: &mut dyn Write) -> io::Result<()> {
    let size: usize = graphs.map(|graph| graph.nodes.len() + graph.vertices.len()).sum();
    writeln!(out, "digraph dependencies {{")?;
    writeln!(out, "  graph [layout=nop, splines={}, pad=0.2];", size <= MAX_ROUTED)?;
    writeln!(out, "  node [shape=plaintext, width=0, height=0, margin=0.03, fontsize=13];")?;
    writeln!(out, "  edge [arrowsize=0.7];")
}

struct Figure<'a> {
    graph: &'a Graph<'a>,
    order: Option<&'a Order>,
    /// Keeps its names apart from those of other figures.
    prefix: String,
}

impl Figure<'_> {
    fn write(&self, top: f64, out: &mut dyn Write) -> io::Result<()> {
        let Figure { graph, prefix, .. } = self;
        let offsets = self.offsets();
        let mut places: Vec<(f64, f64)> = vec![];
        for (id, node) in graph.nodes.iter().enumerate() {
            let below = |parent: usize| (places[parent].0 + offsets[id], places[parent].1 + LEVEL);
            let (x, y) = node.parent.map_or((0.0, top), below);
            places.push((x, y));
            let label = escaped(&symbol_label(node));
            let place = position(x, y);
            writeln!(
                out,
                "  {prefix}n{id} [label=\"{label}\", fontname=\"Times-Bold\", {place}];"
            )?;
            if let Some(parent) = node.parent {
                writeln!(out, "  {prefix}n{parent} -> {prefix}n{id} [style=dotted, dir=none];")?;
            }
            let mut left = x - self.extent(node).0;
            let mut symbol = width(&symbol_label(node));
            for &id in &node.vertices {
                let vertex = &graph.vertices[id];
                let label = self.label(id);
                if vertex.side != Side::Inherited {
                    left += std::mem::take(&mut symbol);
                }
                let place = position(left + width(&label) / 2.0, y);
                left += width(&label);
                let label = escaped(&label);
                let colour = vertex.generated.map(|_| "fontcolor=blue, ");
                let style = format!("fontname=\"Times-Italic\", {}", colour.unwrap_or(""));
                writeln!(out, "  {prefix}v{id} [label=\"{label}\", {style}{place}];")?;
            }
        }
        for Arrow { from, to, kind } in arrows::of(graph, self.order) {
            let style = match kind {
                Kind::Written => "",
                Kind::Generated => " [color=blue]",
                Kind::LastRound => " [style=dashed]",
                Kind::Cycle => " [color=red, penwidth=2]",
            };
            writeln!(out, "  {prefix}v{from} -> {prefix}v{to}{style};")?;
        }
        Ok(())
    }

    fn label(&self, id: usize) -> String {
        let vertex = &self.graph.vertices[id];
        let number = self.order.and_then(|order| order.number(id));
        let number = number.map_or(String::new(), |number| format!("{number} "));
        let generated = vertex.generated.map_or(String::new(), |by| format!("\n({by})"));
        format!("{number}{}{generated}", vertex.name)
    }

    /// How far a node's labels reach to the left and to the right of the middle of its symbol.
    fn extent(&self, node: &Node) -> (f64, f64) {
        let half = width(&symbol_label(node)) / 2.0;
        node.vertices.iter().fold((half, half), |(left, right), &id| {
            match self.graph.vertices[id].side {
                Side::Inherited => (left + width(&self.label(id)), right),
                _ => (left, right + width(&self.label(id))),
            }
        })
    }

    /// How far each node is to the right of its parent. Subtrees stand side by side.
    fn offsets(&self) -> Vec<f64> {
        let nodes = &self.graph.nodes;
        let mut children = vec![vec![]; nodes.len()];
        for (id, node) in nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(id));
        }
        let mut extents: Vec<_> = nodes.iter().map(|node| self.extent(node)).collect();
        let mut offsets = vec![0.0; nodes.len()];
        for (id, children) in children.iter().enumerate().rev() {
            let (Some(&first), Some(&last)) = (children.first(), children.last()) else { continue };
            let mut end = 0.0;
            for &child in children {
                offsets[child] = end + extents[child].0;
                end = offsets[child] + extents[child].1 + SIBLING_GAP;
            }
            let middle = (offsets[first] + offsets[last]) / 2.0;
            children.iter().for_each(|&child| offsets[child] -= middle);
            extents[id] =
                (extents[id].0.max(middle), extents[id].1.max(end - SIBLING_GAP - middle));
        }
        offsets
    }
}

fn symbol_label(node: &Node) -> String {
    let Some(shown) = node.short_text(MAX_TEXT) else { return node.name.to_owned() };
    format!("{}\n{}", node.name, quoted(&shown))
}

/// A guess, since only Graphviz knows its fonts.
fn width(label: &str) -> f64 {
    let columns = |line: &str| line.chars().map(|c| c.len_utf8().min(2)).sum::<usize>();
    label.lines().map(columns).max().unwrap_or(0) as f64 * CHARACTER + PADDING
}

fn position(x: f64, depth: f64) -> String {
    format!("pos=\"{x:.0},{:.0}\"", 0.0 - depth)
}
