//! Lays a graph out as in the Dragon Book: a dotted tree, attributes beside their nodes, and arrows.
//!
//! An arrow stays within one production, so it joins two rows that are next to each other, or two
//! labels of one row. It meets a label at the top or the bottom, and runs only between the rows.

use attrgram_engine::__private::internals::drawing::{Anchor, Colour, Dash, Drawing, Font, Pen};
use attrgram_engine::__private::internals::drawing::{
    Path, Point, Rectangle, Role, Shape, gallery,
};
use attrgram_engine::__private::printable;

use super::arrows::{self, Arrow, Kind};
use super::model::{Graph, Side};
use super::order::Order;
use super::places::{self, HEIGHT, Label, PADDING, Places};

const BRANCH: Pen = Pen { colour: Colour(0x555c64), width: 1.4, dash: Dash::Dotted };
const BASELINE: f64 = 14.0;
/// Productions are set in rows that fit a slide.
const PAGE_WIDTH: f64 = 960.0;
const KEY_GAP: f64 = 18.0;
const SAMPLE: f64 = 26.0;

/// Each production under its title.
pub fn productions(graphs: &[(String, Graph)]) -> Drawing {
    let mut kinds = Vec::new();
    let panels = graphs.iter().map(|(title, graph)| {
        let arrows = arrows::of(graph, None);
        kinds.extend(arrows.iter().map(|arrow| arrow.kind));
        (printable(title), draw(graph, None, &arrows))
    });
    let drawing = gallery(panels, 1, PAGE_WIDTH);
    with_key(drawing, &kinds)
}

pub fn tree(graph: &Graph, order: &Order) -> Drawing {
    let arrows = arrows::of(graph, Some(order));
    let kinds = Vec::from_iter(arrows.iter().map(|arrow| arrow.kind));
    with_key(draw(graph, Some(order), &arrows), &kinds)
}

fn draw(graph: &Graph, order: Option<&Order>, arrows: &[Arrow]) -> Drawing {
    let places = Places::new(graph, order, arrows);
    let mut drawing = Drawing { width: places.width, height: places.height, shapes: Vec::new() };
    for (node, &top) in graph.nodes.iter().zip(&places.nodes) {
        if let Some(parent) = node.parent {
            let start = places.nodes[parent] + Point::new(0.0, HEIGHT + 1.0);
            let branch = Path::new(Role::Branch, BRANCH, start).line(top - Point::new(0.0, 2.0));
            drawing.shapes.push(Shape::Path(branch));
        }
        let (name, font) = places::symbol(node);
        let baseline = top + Point::new(0.0, BASELINE + 1.0);
        drawing.text(baseline, Anchor::Middle, &name, font, Colour::BLACK);
    }
    let mut is_on_cycle = vec![false; graph.vertices.len()];
    for &vertex in order.iter().flat_map(|order| &order.cycle) {
        is_on_cycle[vertex] = true;
    }
    for (id, label) in places.labels.iter().enumerate() {
        draw_label(label, graph.vertices[id].side, is_on_cycle[id], &mut drawing);
    }
    for path in places.routes(arrows) {
        drawing.arrow(path);
    }
    drawing
}

fn draw_label(label: &Label, side: Side, is_on_cycle: bool, drawing: &mut Drawing) {
    let alarm = Kind::Cycle.pen().colour;
    // The colours are those of an annotated tree.
    let (ink, fill) = match side {
        _ if is_on_cycle => (alarm, Colour(0xfde7e7)),
        Side::Inherited => (Colour(0x9a4a00), Colour(0xfdf0dc)),
        Side::Synthesized => (Colour(0x14508c), Colour(0xe6f0fa)),
        Side::Local => (Colour(0x444444), Colour(0xeeeff1)),
    };
    drawing.shapes.push(Shape::Rectangle(Rectangle {
        corner: label.corner,
        width: label.width,
        height: HEIGHT,
        radius: 5.0,
        fill,
        outline: is_on_cycle.then_some(Pen::solid(alarm, 1.5)),
    }));
    let margin = ((label.width - label.text_width()) / 2.0).max(PADDING);
    let start = label.corner + Point::new(margin, BASELINE);
    if let Some(number) = &label.number {
        drawing.text(start, Anchor::Start, number, Font::Number, Colour::BLACK);
    }
    let after_number = start + Point::new(label.number_width(), 0.0);
    drawing.text(after_number, Anchor::Start, &label.name, Font::Value, ink);
}

/// Explains the arrows that are not plain, under the picture.
fn with_key(mut drawing: Drawing, kinds: &[Kind]) -> Drawing {
    let meanings = [
        (Kind::Generated, "generated equation"),
        (Kind::LastRound, "value of the last round"),
        (Kind::Cycle, "cycle"),
    ];
    let mut start = Point::new(0.0, drawing.height + KEY_GAP + HEIGHT / 2.0);
    for (kind, meaning) in meanings.into_iter().filter(|(kind, _)| kinds.contains(kind)) {
        let end = start + Point::new(SAMPLE, 0.0);
        drawing.arrow(Path::new(Role::Sample, kind.pen(), start).line(end));
        let words = end + Point::new(PADDING, 4.0);
        drawing.text(words, Anchor::Start, meaning, Font::Value, kind.pen().colour);
        let right = words.x + Font::Value.width(meaning);
        drawing.width = drawing.width.max(right);
        drawing.height = start.y + HEIGHT / 2.0;
        start.x = right + KEY_GAP;
    }
    drawing
}
