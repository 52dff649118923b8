//! Where the symbols and the attributes of a graph stand, and how its arrows run between them.

use attrgram_compiler::model::quoted;
use attrgram_engine::__private::internals::cut;
use attrgram_engine::__private::internals::drawing::{Font, Path, Point, Role};
use attrgram_engine::__private::internals::tidy::{self, Gaps, Item};
use attrgram_engine::__private::printable;

use super::arrows::Arrow;
use super::model::{Graph, Node, NodeKind, Side};
use super::order::Order;

/// Of a row of symbols and labels.
pub const HEIGHT: f64 = 20.0;
pub const PADDING: f64 = 6.0;
const LABEL_GAP: f64 = 6.0;
const NODE_GAP: f64 = 26.0;
/// The room between two rows, which grows with the width that arrows have to cross there.
const MIN_GAP: f64 = 56.0;
const MAX_GAP: f64 = 130.0;
const SLOPE: f64 = 0.3;
/// The room for each arrow that meets a label, and how many a label is widened for.
const PORT: f64 = 11.0;
const MAX_PORTS: usize = 12;
/// No arc rises as far as this.
const MAX_RISE: f64 = 44.0;
/// How many characters of a token are shown.
const MAX_TEXT: usize = 24;
const MAX_NAME: usize = 40;

/// A vertex, as it is written.
pub struct Label {
    pub number: Option<String>,
    pub name: String,
    pub corner: Point,
    pub width: f64,
}

pub struct Places {
    /// The middle of the top of each symbol.
    pub nodes: Vec<Point>,
    /// By vertex.
    pub labels: Vec<Label>,
    pub width: f64,
    pub height: f64,
    /// For each arrow, where it leaves its label and where it arrives.
    faces: Vec<[Face; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Face {
    Top,
    Bottom,
}

impl Label {
    pub fn number_width(&self) -> f64 {
        self.number.as_ref().map_or(0.0, |number| Font::Number.width(number) + 5.0)
    }

    pub fn text_width(&self) -> f64 {
        self.number_width() + Font::Value.width(&self.name)
    }

    fn middle(&self) -> f64 {
        self.corner.x + self.width / 2.0
    }
}

/// A name on one line. That of an action is its text, which can be long.
fn short(name: &str) -> String {
    let mut line = String::new();
    // Writing to a string cannot fail.
    let _ = cut(&mut line, MAX_NAME, |out| out.write_str(name));
    line
}

/// What stands for a node.
pub fn symbol(node: &Node) -> (String, Font) {
    let name = short(node.name);
    match (node.kind, node.short_text(MAX_TEXT)) {
        (NodeKind::Nonterminal, _) => (name, Font::of_symbol(node.name)),
        // A literal is shown bare, as it is in the input.
        (NodeKind::Literal(text), _) if node.name == node.symbol && text.trim() == text => {
            (short(text), Font::Word)
        }
        (_, Some(text)) => (format!("{name} {}", printable(&quoted(&text))), Font::Word),
        (_, None) => (name, Font::Word),
    }
}

impl Places {
    pub fn new(graph: &Graph, order: Option<&Order>, arrows: &[Arrow]) -> Places {
        let depths = graph.depths();
        let faces = Vec::from_iter(arrows.iter().map(|arrow| faces(graph, &depths, arrow)));
        let mut labels = labels(graph, order, arrows, &faces);
        let items =
            Vec::from_iter(graph.nodes.iter().map(|node| line_up(graph, node, &mut labels)));
        let layout = tidy::layout(&items, Gaps { across: NODE_GAP, down: 0.0 });
        let mut nodes = Vec::new();
        for ((node, item), place) in graph.nodes.iter().zip(&items).zip(&layout.places) {
            nodes.push(Point::new(place.centre + item.lean, 0.0));
            for &id in &node.vertices {
                labels[id].corner.x += place.centre - item.width / 2.0;
            }
        }

        // The gap above each row, and one below the last.
        let rows = depths.iter().max().map_or(0, |deepest| deepest + 1);
        let mut gaps = vec![MIN_GAP; rows + 1];
        (gaps[0], gaps[rows]) = (0.0, 0.0);
        for (arrow, [from, to]) in arrows.iter().zip(&faces) {
            let row = depths[graph.vertices[arrow.from].node];
            let span = (labels[arrow.from].middle() - labels[arrow.to].middle()).abs();
            let room = if from == to { rise(span + 2.0 * PORT) } else { span * SLOPE };
            let gap = &mut gaps[row + usize::from(*from == Face::Bottom)];
            *gap = gap.max(room.min(MAX_GAP).ceil());
        }
        let mut tops = vec![gaps[0]];
        for row in 0..rows {
            tops.push(tops[row] + HEIGHT + gaps[row + 1]);
        }
        for (id, node) in graph.nodes.iter().enumerate() {
            nodes[id].y = tops[depths[id]];
            node.vertices.iter().for_each(|&vertex| labels[vertex].corner.y = nodes[id].y);
        }
        Places { nodes, labels, width: layout.width, height: tops[rows], faces }
    }

    /// A straight line from row to row, and an arc within a row.
    pub fn routes(&self, arrows: &[Arrow]) -> Vec<Path> {
        let route = |((arrow, faces), [start, end]): ((&Arrow, &[Face; 2]), [Point; 2])| {
            let path = Path::new(Role::Arrow, arrow.kind.pen(), start);
            if faces[0] != faces[1] {
                return path.line(end);
            }
            let span = end.x - start.x;
            let way = if faces[0] == Face::Top { -1.0 } else { 1.0 };
            // A curve gets three quarters of the way to its control points.
            let pull = way * rise(span.abs()) / 0.75;
            let inset = span * 0.15;
            path.curve(start + Point::new(inset, pull), end + Point::new(-inset, pull), end)
        };
        arrows.iter().zip(&self.faces).zip(self.ports(arrows)).map(route).collect()
    }

    /// Gives each end of each arrow its own point, in an order in which they do not cross there.
    fn ports(&self, arrows: &[Arrow]) -> Vec<[Point; 2]> {
        let mut ends = Vec::new();
        for (index, (arrow, faces)) in arrows.iter().zip(&self.faces).enumerate() {
            for (end, (own, other)) in (0..).zip([(arrow.from, arrow.to), (arrow.to, arrow.from)]) {
                let across = self.labels[other].middle() - self.labels[own].middle();
                // Arcs are outermost, and a short one lies inside a long one.
                let rank: (i8, f64) = match faces[0] == faces[1] {
                    true if across < 0.0 => (-1, -across),
                    true => (1, -across),
                    false => (0, across),
                };
                ends.push(((own, faces[end]), rank, index, end));
            }
        }
        ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.0.cmp(&b.1.0)).then(a.1.1.total_cmp(&b.1.1)));
        let mut ports = vec![[Point::default(); 2]; arrows.len()];
        for together in ends.chunk_by(|a, b| a.0 == b.0) {
            for (place, &((vertex, face), _, index, end)) in together.iter().enumerate() {
                let label = &self.labels[vertex];
                let x = label.width * (place as f64 + 0.5) / together.len() as f64;
                let y = if face == Face::Top { -1.0 } else { HEIGHT + 1.0 };
                ports[index][end] = label.corner + Point::new(x, y);
            }
        }
        ports
    }
}

/// An arc lies on the side of the production that its equation belongs to.
fn faces(graph: &Graph, depths: &[usize], arrow: &Arrow) -> [Face; 2] {
    let from = &graph.vertices[arrow.from];
    let to = &graph.vertices[arrow.to];
    match depths[from.node].cmp(&depths[to.node]) {
        std::cmp::Ordering::Less => [Face::Bottom, Face::Top],
        std::cmp::Ordering::Greater => [Face::Top, Face::Bottom],
        _ if from.node != to.node || to.side == Side::Inherited => [Face::Top; 2],
        _ => [Face::Bottom; 2],
    }
}

/// A longer arc is higher, so that it clears those under it.
fn rise(span: f64) -> f64 {
    7.0 + (MAX_RISE - 7.0) * span / (span + 220.0)
}

/// The labels, each wide enough for its text and its arrows, but not yet in place.
fn labels(
    graph: &Graph,
    order: Option<&Order>,
    arrows: &[Arrow],
    faces: &[[Face; 2]],
) -> Vec<Label> {
    let mut ports = vec![[0; 2]; graph.vertices.len()];
    for (arrow, &[from, to]) in arrows.iter().zip(faces) {
        ports[arrow.from][from as usize] += 1;
        ports[arrow.to][to as usize] += 1;
    }
    let label = |(id, [top, bottom]): (usize, [usize; 2])| {
        let number = order.and_then(|order| order.number(id)).map(|number| number.to_string());
        let vertex = &graph.vertices[id];
        // An action's text is right beside it.
        let is_action = graph.nodes[vertex.node].kind == NodeKind::Action;
        let name = short(if is_action { "action" } else { &vertex.name });
        let label = Label { number, name, corner: Point::default(), width: 0.0 };
        let for_ports = top.max(bottom).min(MAX_PORTS) as f64 * PORT;
        Label { width: (label.text_width() + 2.0 * PADDING).max(for_ports).ceil(), ..label }
    };
    ports.into_iter().enumerate().map(label).collect()
}

/// Sets a node's inherited labels, its symbol and its other labels in a line that starts at 0.
fn line_up(graph: &Graph, node: &Node, labels: &mut [Label]) -> Item {
    let is_inherited = |&id: &usize| graph.vertices[id].side == Side::Inherited;
    let (left, right) = node.vertices.split_at(node.vertices.partition_point(is_inherited));
    let mut x = 0.0;
    for &id in left {
        labels[id].corner.x = x;
        x += labels[id].width + LABEL_GAP;
    }
    let (name, font) = symbol(node);
    let symbol_width = font.width(&name).ceil() + 4.0;
    let middle = x + symbol_width / 2.0;
    x += symbol_width;
    for &id in right {
        labels[id].corner.x = x + LABEL_GAP;
        x += LABEL_GAP + labels[id].width;
    }
    Item { parent: node.parent.unwrap_or(0), width: x, height: HEIGHT, lean: middle - x / 2.0 }
}
