//! Graphs as lines of text.

use std::io::{self, Write};

use attrgram_engine::Tree;

use super::model::{Graph, NodeKind, Side};
use super::order::Order;

/// A longer name does not widen the column of all the others.
const MAX_WIDTH: usize = 32;

/// Under each title, what the production is given and then what each of its equations reads.
pub fn productions(graphs: &[(String, Graph)], out: &mut dyn Write) -> io::Result<()> {
    for (index, (title, graph)) in graphs.iter().enumerate() {
        writeln!(out, "{}{title}", if index > 0 { "\n" } else { "" })?;
        // The left side's results come last, as they do in evaluation.
        let nodes = graph.nodes.iter().skip(1).chain(graph.nodes.first());
        let (defined, mut given): (Vec<usize>, Vec<usize>) =
            nodes.flat_map(|node| &node.vertices).partition(|&&id| graph.vertices[id].is_defined);
        given.sort_by_key(|&id| graph.vertices[id].node);
        if !given.is_empty() {
            let names: Vec<String> = given.iter().map(|&id| graph.name(id)).collect();
            writeln!(out, "  given {}", names.join(", "))?;
        }
        lines(graph, &defined, &|id| graph.name(id), &|_, _| false, out)?;
    }
    Ok(())
}

/// The tree with its numbered instances, and then each instance with what it reads.
pub fn tree(tree: &Tree, graph: &Graph, order: &Order, out: &mut dyn Write) -> io::Result<()> {
    // The runtime draws one node to a line, in pre-order.
    let nodes = graph.nodes.iter().filter(|node| node.kind != NodeKind::Empty);
    for (line, node) in tree.to_string().lines().zip(nodes) {
        write!(out, "{line}")?;
        for &id in &node.vertices {
            let vertex = &graph.vertices[id];
            let (arrow, name) = match vertex.side {
                Side::Inherited => ("↓", vertex.name.trim_end_matches('↓')),
                Side::Synthesized => ("↑", vertex.name.trim_end_matches('↑')),
                Side::Local => ("", &*vertex.name),
            };
            write!(out, "  {arrow}{name}#{}", order.numbers[id])?;
        }
        writeln!(out)?;
    }
    let name = |id: usize| format!("#{} {}", order.numbers[id], graph.name(id));
    let is_from_last_round = |reader, read| order.is_from_last_round(reader, read);
    let (evaluated, blocked) = order.sequence.split_at(order.evaluated);
    let title =
        if order.is_scheduled { "in the schedule's order" } else { "in a topological order" };
    for (title, vertices) in [(title, evaluated), ("never evaluated", blocked)] {
        if !vertices.is_empty() {
            writeln!(out, "\n{title}:")?;
            lines(graph, vertices, &name, &is_from_last_round, out)?;
        }
    }
    if let Some(&first) = order.cycle.first() {
        write!(out, "\ncycle:\n  {}", name(first))?;
        for &id in order.cycle[1..].iter().chain([&first]) {
            write!(out, " -> {}", name(id))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn lines(
    graph: &Graph,
    vertices: &[usize],
    name: &dyn Fn(usize) -> String,
    is_from_last_round: &dyn Fn(usize, usize) -> bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let widths = vertices.iter().map(|&id| name(id).chars().count());
    let width = widths.filter(|&width| width <= MAX_WIDTH).max().unwrap_or(0);
    for &id in vertices {
        let vertex = &graph.vertices[id];
        let mut line = format!("  {:width$}", name(id));
        for (index, &read) in vertex.reads.iter().enumerate() {
            line += if index == 0 { " <- " } else { ", " };
            line += &name(read);
            if is_from_last_round(id, read) {
                line += " (last round)";
            }
        }
        if let Some(generator) = vertex.generated {
            line += &format!("  (generated: {generator})");
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
