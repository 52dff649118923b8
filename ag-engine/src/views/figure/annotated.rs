//! The figure of an annotated tree.

use std::collections::HashMap;
use std::fmt::Write;

use super::{CardKind, Figure, Flow, Port, Row, lines};
use crate::escape::{OneLine, quoted};
use crate::provenance::Provenance;
use crate::schema::{Kind, Role};
use crate::views::drawing::Colour;
use crate::views::links::{Target, target, with_targets};
use crate::views::text::{push_cut, remark};
use crate::views::{Instance, is_visible};
use crate::{Node, View};

/// How many lines of a value are shown.
const MAX_LINES: usize = 24;
/// For the attributes after the first inherited one and the first synthesized one.
const INKS: [u32; 6] = [0x0b7d3e, 0xa3219b, 0xc81e1e, 0x00808c, 0x5b3fd0, 0x6e6e00];

impl Figure {
    /// The nodes and values that the view shows.
    pub fn of_view(view: &View) -> Figure {
        let mut figure = Figure::default();
        let mut graph = view.style.arrows.then(|| Dependencies::new(view));
        let mut cards = HashMap::new();
        let mut pending = vec![(view.root(), 0, 0)];
        while let Some((node, parent, depth)) = pending.pop() {
            let index = figure.cards.len();
            let kind = if node.is_token() { CardKind::Token } else { CardKind::Inner };
            let card = figure.push(parent, kind, title(node));
            card.is_computed = node.is_computed();
            card.is_original = node.is_original();
            if node.schema().linked {
                cards.extend(target(node).map(|target| (target, index)));
            }
            match &mut graph {
                Some(graph) => card.rows = graph.rows(node, index),
                // Collecting rows cannot fail.
                None => drop(view.instances(node, &mut |instance| {
                    card.rows.push(row(&instance));
                    Ok(())
                })),
            }
            let children = node.children();
            if children.len() == 0 {
                if !node.is_token() && !node.schema().symbols[node.__symbol()].is_action() {
                    figure.push(index, CardKind::Note, "ε".to_owned());
                }
            } else if view.style.depth == Some(depth) {
                figure.push_left_out(index, node.descendants().count() - 1);
            } else {
                pending.extend(children.rev().map(|child| (child, index, depth + 1)));
            }
        }
        figure.arrows = graph.map_or_else(Vec::new, |graph| graph.arrows());
        figure.link(&cards);
        figure
    }

    /// A target that the picture leaves out gets no link.
    fn link(&mut self, cards: &HashMap<Target, usize>) {
        for (card, contents) in self.cards.iter().enumerate() {
            for (row, Row { targets, .. }) in contents.rows.iter().enumerate() {
                let shown = targets.iter().filter_map(|target| cards.get(target));
                self.links.extend(shown.map(|&to| (Port { card, row }, to)));
            }
        }
    }
}

/// A literal is shown bare, as it is in the input.
fn title(node: Node) -> String {
    let mut title = String::new();
    // Writing to a string cannot fail.
    let _ = match node.kind() {
        Kind::Literal(text) if !text.is_empty() && text.trim() == text => {
            OneLine(&mut title).write_str(text)
        }
        Kind::Pattern | Kind::Error | Kind::Choice(_) => {
            write!(title, "{} {}", node.symbol(), quoted(node.brief_text()))
        }
        _ => OneLine(&mut title).write_str(node.symbol()),
    };
    title + &remark(node)
}

fn row(instance: &Instance) -> Row {
    let mut text = String::new();
    instance.push_name(&mut text, push_cut);
    text.push_str(" = ");
    let (lines, targets) = with_targets(|| lines::of_value(&text, instance.value, MAX_LINES));
    Row { targets, ..Row::new(flow(instance.attribute.role), lines) }
}

fn flow(role: Role) -> Flow {
    match role {
        Role::Inherited => Flow::Inherited,
        Role::Local => Flow::Local,
        _ => Flow::Synthesized,
    }
}

/// Each attribute has a colour of its own, by which its arrows are told from the others.
fn ink(inks: &mut Vec<(&'static str, Colour)>, name: &'static str, flow: Flow) -> Colour {
    if let Some(&(_, ink)) = inks.iter().find(|own| own.0 == name) {
        return ink;
    }
    let is_free = |&ink: &Colour| inks.iter().all(|own| own.1 != ink);
    let free = std::iter::once(flow.ink()).chain(INKS.map(Colour)).find(is_free);
    let ink = free.unwrap_or(Colour(INKS[inks.len() % INKS.len()]));
    inks.push((name, ink));
    ink
}

/// Gives a row to all that an arrow can pass through, so also to locals and to unknown values.
struct Dependencies<'v, 'a, 'src> {
    view: &'v View<'a, 'src>,
    provenance: Provenance<'a, 'src>,
    shows_locals: bool,
    /// By instance.
    ports: Vec<Option<Port>>,
    /// The names of attributes with their colours, in the order in which they are met.
    inks: Vec<(&'static str, Colour)>,
}

impl<'v, 'a, 'src> Dependencies<'v, 'a, 'src> {
    fn new(view: &'v View<'a, 'src>) -> Self {
        let provenance = Provenance::new(view);
        let attributes = view.root().schema().attributes;
        let shows_locals = attributes.iter().map(is_visible).eq(view.shown.iter().copied());
        let ports = vec![None; provenance.instances.len()];
        Dependencies { view, provenance, shows_locals, ports, inks: Vec::new() }
    }

    fn rows(&mut self, node: Node<'a, 'src>, card: usize) -> Vec<Row> {
        let Dependencies { view, provenance, .. } = self;
        let mut indexes = provenance.of(node).to_vec();
        indexes.sort_by_key(|&index| {
            let flow = flow(provenance.attribute(index).role);
            // Locals stay in the order of evaluation.
            (flow, (flow != Flow::Local).then_some(provenance.instances[index].attribute))
        });
        let mut rows = Vec::new();
        for index in indexes {
            let number = provenance.instances[index].attribute;
            let attribute = provenance.attribute(index);
            let first = rows.len();
            if view.shown[number] {
                // Collecting rows cannot fail.
                let _ = view.instances_of(number, node, &mut |instance| {
                    rows.push(row(&instance));
                    Ok(())
                });
            } else if self.shows_locals && attribute.role == Role::Local {
                provenance.value(index, &mut |value| {
                    rows.push(row(&Instance { attribute, arguments: &[], value }));
                });
            } else {
                continue;
            }
            if rows.len() == first {
                rows.push(row(&Instance { attribute, arguments: &[], value: &"?" }));
            }
            if attribute.role != Role::Local {
                let ink = ink(&mut self.inks, attribute.name, flow(attribute.role));
                rows[first..].iter_mut().for_each(|row| row.ink = ink);
            }
            self.ports[index] = Some(Port { card, row: first });
        }
        rows
    }

    fn arrows(&self) -> Vec<(Port, Port)> {
        let mut arrows = Vec::new();
        for (instance, to) in self.provenance.instances.iter().zip(&self.ports) {
            arrows.extend(instance.reads.iter().filter_map(|&read| self.ports[read].zip(*to)));
        }
        arrows
    }
}
