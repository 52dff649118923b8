//! The shapes of an automaton whose layout is known.

use attrgram_engine::__private::internals::drawing::{
    Anchor, Colour, Drawing, Font, Path, Pen, Point, Rectangle, Role, Shape,
};

use super::graph::{Edge, Graph};
use super::heights::{LINE, Sizes};
use super::layout::Layout;

/// The pixels in one unit of the layout's heights.
const UNIT: f64 = 8.0;
const PADDING: f64 = 7.0;
/// From one track to the next.
const TRACK: f64 = 11.0;
/// The room for an arrowhead, or beside a label.
const CLEARANCE: f64 = 16.0;
const TURN: f64 = 7.0;
const FONT: Font = Font::Value;

const CONFLICT: Colour = Colour(0xc62828);
/// Behind the items that the closure adds.
const SHADE: Colour = Colour(0xf1f3f5);
/// Neighbouring tracks are easier to follow in different colours. All edges to a state have the same.
const INKS: [Colour; 5] =
    [Colour(0x14508c), Colour(0x9a4a00), Colour(0x1d7a46), Colour(0x7b3294), Colour(0x333333)];

/// What a box says.
pub struct State {
    pub lines: Vec<String>,
    /// How many of the lines are the kernel's.
    pub kernel: usize,
    pub has_conflict: bool,
}

/// Where a layer is, and the channel before it.
struct Column {
    first_track: f64,
    left: f64,
    right: f64,
}

pub struct Painter<'a> {
    graph: &'a Graph,
    sizes: &'a Sizes,
    layout: &'a Layout,
    states: &'a [State],
    /// For each edge.
    labels: &'a [String],
    columns: Vec<Column>,
    /// The least of the layout's heights.
    top: i64,
    width: f64,
}

impl<'a> Painter<'a> {
    pub fn new(
        graph: &'a Graph,
        sizes: &'a Sizes,
        layout: &'a Layout,
        states: &'a [State],
        labels: &'a [String],
    ) -> Self {
        // The room for labels on one side of a layer.
        let margin = |layer: usize, is_right: bool| {
            let edges = graph.edges.iter().zip(labels).filter(|(edge, _)| {
                graph.nodes[edge.from].layer == layer && graph.leaves_right(edge) == is_right
            });
            let width = |(edge, label): (&Edge, &String)| {
                let target =
                    if edge.is_stub { FONT.width(&name(edge.to)) + CLEARANCE } else { 0.0 };
                FONT.width(label) + CLEARANCE + target
            };
            edges.map(width).fold(CLEARANCE, f64::max).ceil()
        };
        let mut columns = vec![];
        let mut x = 0.0;
        for (layer, nodes) in graph.layers.iter().enumerate() {
            let tracks = layout.channels.tracks.range((layer, 0)..(layer + 1, 0));
            let last_track = tracks.map(|(_, &track)| track).max().unwrap_or(0);
            let left = x + last_track as f64 * TRACK + margin(layer, false) + TURN;
            let widths = nodes.iter().filter_map(|&node| Some(states.get(node)?.width(node)));
            let right = left + widths.fold(0.0, f64::max).ceil();
            columns.push(Column { first_track: x, left, right });
            x = right + margin(layer, true);
        }
        let top = layout.heights.tops.iter().copied().min().unwrap_or(0);
        Painter { graph, sizes, layout, states, labels, columns, top, width: x }
    }

    pub fn paint(&self) -> Drawing {
        let bottoms = self.layout.heights.tops.iter().zip(&self.sizes.heights);
        let bottom = bottoms.map(|(top, height)| top + height).max().unwrap_or(0);
        let mut drawing = Drawing { width: self.width, height: self.y(bottom), shapes: vec![] };
        for id in 0..self.states.len() {
            self.paint_state(id, &mut drawing);
        }
        let entry = self.entry(0);
        let start =
            Path::new(Role::Arrow, Pen::solid(Colour::BLACK, 1.0), Point::new(0.0, entry.y));
        drawing.arrow(start.line(entry));
        for index in 0..self.graph.edges.len() {
            self.paint_edge(index, &mut drawing);
        }
        drawing
    }

    fn y(&self, height: i64) -> f64 {
        (height - self.top) as f64 * UNIT
    }

    fn column(&self, node: usize) -> &Column {
        &self.columns[self.graph.nodes[node].layer]
    }

    fn entry(&self, node: usize) -> Point {
        Point::new(self.column(node).left, self.y(self.layout.heights.entry(self.graph, node)))
    }

    fn paint_state(&self, id: usize, drawing: &mut Drawing) {
        let state = &self.states[id];
        let Column { left, right, .. } = *self.column(id);
        let corner = Point::new(left, self.y(self.layout.heights.tops[id]));
        let width = right - left;
        let height = self.sizes.heights[id] as f64 * UNIT;
        // The title is line 0.
        let below = |line: usize| UNIT + (line + 1) as f64 * LINE as f64 * UNIT;
        let baseline = |line: usize| corner + Point::new(PADDING, below(line) - 5.0);

        let (ink, pen) = match state.has_conflict {
            true => (CONFLICT, Pen::solid(CONFLICT, 2.0)),
            false => (Colour::BLACK, Pen::solid(Colour::GREY, 1.0)),
        };
        let fill = Colour::WHITE;
        let frame = Rectangle { corner, width, height, radius: 4.0, fill, outline: Some(pen) };
        drawing.shapes.push(Shape::Rectangle(frame));
        if state.kernel < state.lines.len() {
            drawing.shapes.push(Shape::Rectangle(Rectangle {
                corner: corner + Point::new(2.0, below(state.kernel)),
                width: width - 4.0,
                height: below(state.lines.len()) - below(state.kernel),
                radius: 0.0,
                fill: SHADE,
                outline: None,
            }));
        }
        let title = baseline(0) - Point::new(0.0, 2.0);
        drawing.text(title, Anchor::Start, &state.title(id), Font::Symbol, ink);
        for (number, line) in (1..).zip(&state.lines) {
            drawing.text(baseline(number), Anchor::Start, line, FONT, Colour::BLACK);
        }
    }

    /// The label stands where the edge leaves its state, which is where a reader looks for it.
    fn paint_edge(&self, index: usize, drawing: &mut Drawing) {
        let edge = &self.graph.edges[index];
        let label = &self.labels[index];
        let column = self.column(edge.from);
        let is_right = self.graph.leaves_right(edge);
        let x = if is_right { column.right } else { column.left };
        let exit = Point::new(x, self.y(self.layout.heights.exits[index]));
        let ink = INKS[edge.to % INKS.len()];

        let room = FONT.width(label) + CLEARANCE;
        // On the left it keeps clear of the arrowhead above.
        let middle = if is_right { room / 2.0 - 2.0 } else { -2.0 - room / 2.0 };
        drawing.text(exit + Point::new(middle, -4.0), Anchor::Middle, label, FONT, ink);
        drawing.shapes.push(Shape::Disc(exit, 2.0, ink));
        let mut path = Path::new(Role::Arrow, Pen::solid(ink, 1.0), exit);
        if edge.is_stub {
            let tip = exit + Point::new(room + 4.0, 0.0);
            drawing.arrow(path.line(tip));
            drawing.text(tip + Point::new(3.0, 4.0), Anchor::Start, &name(edge.to), FONT, ink);
            return;
        }
        let mut y = exit.y;
        for pair in self.graph.path(edge).windows(2) {
            let channel = self.graph.nodes[pair[0]].layer.max(self.graph.nodes[pair[1]].layer);
            let track = self.layout.channels.tracks[&(channel, edge.to)];
            let x = self.columns[channel].first_track + track as f64 * TRACK;
            let next = self.entry(pair[1]);
            if next.y != y {
                let corner = Point::new(x, next.y);
                path = path.turn(Point::new(x, y), corner, TURN).turn(corner, next, TURN);
            }
            y = next.y;
        }
        drawing.arrow(path.line(self.entry(edge.to)));
    }
}

impl State {
    fn title(&self, id: usize) -> String {
        name(id) + if self.has_conflict { " (conflict)" } else { "" }
    }

    fn width(&self, id: usize) -> f64 {
        let lines = self.lines.iter().map(|line| FONT.width(line));
        lines.fold(Font::Symbol.width(&self.title(id)), f64::max) + 2.0 * PADDING
    }
}

fn name(state: usize) -> String {
    format!("I{state}")
}
