//! How high each box stands in its layer, and where the edges leave it.
//!
//! Heights count half lines of text, downwards. Edges meet the boxes of even layers at even heights,
//! and those of odd layers at odd ones, so two that come from opposite sides never run into each other.

use super::graph::Graph;

pub const LINE: i64 = 2;
/// How far below the top of a box its edges enter.
pub const ENTRY: i64 = LINE;
/// How often each layer is moved towards its neighbours.
const SWEEPS: usize = 3;

pub struct Heights {
    /// For each node.
    pub tops: Vec<i64>,
    /// For each edge, where it leaves its state.
    pub exits: Vec<i64>,
}

/// What stays the same whatever the order in the layers.
pub struct Sizes {
    /// For each node. A lane has none.
    pub heights: Vec<i64>,
    /// For each node, those in other layers that an edge joins it to.
    neighbours: Vec<Vec<usize>>,
    /// For each state, the edges that leave it on the left, and on the right.
    sides: Vec<[Vec<usize>; 2]>,
}

impl Sizes {
    /// `lines` has the number of lines of text in each state.
    pub fn new(graph: &Graph, lines: &[usize]) -> Sizes {
        let mut neighbours = vec![vec![]; graph.nodes.len()];
        let mut sides = vec![[vec![], vec![]]; graph.state_count];
        for (index, edge) in graph.edges.iter().enumerate() {
            sides[edge.from][usize::from(graph.leaves_right(edge))].push(index);
            for pair in graph.path(edge).windows(2).filter(|_| !edge.is_stub) {
                if graph.nodes[pair[0]].layer != graph.nodes[pair[1]].layer {
                    neighbours[pair[0]].push(pair[1]);
                    neighbours[pair[1]].push(pair[0]);
                }
            }
        }
        let mut heights = vec![0; graph.nodes.len()];
        for (state, [left, right]) in sides.iter().enumerate() {
            let rows = lines[state].max(left.len() + 1).max(right.len());
            heights[state] = (rows as i64 + 1) * LINE;
        }
        Sizes { heights, neighbours, sides }
    }
}

impl Heights {
    /// `layers` gives the order of each layer, from the top.
    pub fn new(graph: &Graph, sizes: &Sizes, layers: &[Vec<usize>]) -> Heights {
        let mut tops = vec![0; graph.nodes.len()];
        let forwards = 0..layers.len();
        let sweeps = (0..SWEEPS).flat_map(|_| forwards.clone().rev().chain(forwards.clone()));
        for layer in forwards.clone().chain(sweeps) {
            settle(&layers[layer], layer as i64 % LINE, sizes, &mut tops);
        }
        let mut heights = Heights { tops, exits: vec![0; graph.edges.len()] };
        for state in 0..graph.state_count {
            heights.place_exits(graph, sizes, state);
        }
        heights
    }

    /// Where edges enter a state, or pass along a lane.
    pub fn entry(&self, graph: &Graph, node: usize) -> i64 {
        self.tops[node] + if node < graph.state_count { ENTRY } else { 0 }
    }

    /// Edges leave in the order of where they go, and straight if they can.
    fn place_exits(&mut self, graph: &Graph, sizes: &Sizes, state: usize) {
        let top = self.tops[state];
        let bottom = top + sizes.heights[state];
        for (edges, first) in sizes.sides[state].iter().zip([top + ENTRY + LINE, top + LINE]) {
            let goal = |&index: &usize| match &graph.edges[index] {
                edge if edge.is_stub => (bottom, index),
                edge => (self.entry(graph, graph.path(edge)[1]), index),
            };
            let mut goals = Vec::from_iter(edges.iter().map(goal));
            goals.sort();
            let mut highest = first;
            for (&(goal, index), below) in goals.iter().zip((1..=goals.len() as i64).rev()) {
                let exit = goal.clamp(highest, bottom - below * LINE);
                let shift = if exit == goal { 0 } else { (exit - top) % LINE };
                self.exits[index] = exit + shift;
                highest = exit + shift + LINE;
            }
        }
    }
}

/// Nodes that touch, and so move as one.
struct Run {
    count: i64,
    /// The sum of the places that each would like for the top of the whole layer.
    wishes: i64,
}

/// Moves the nodes of a layer as near to their neighbours as their order allows. Nodes that would
/// overlap form a run, which goes to the mean of their wishes ("pool adjacent violators").
fn settle(layer: &[usize], parity: i64, sizes: &Sizes, tops: &mut [i64]) {
    let mut runs: Vec<Run> = vec![];
    let mut offsets = vec![];
    let mut offset = 0;
    for &node in layer {
        let middle = |&other: &usize| tops[other] + sizes.heights[other] / 2;
        let others = &sizes.neighbours[node];
        let mean = others.iter().map(middle).sum::<i64>() / others.len().max(1) as i64;
        let mut run = Run { count: 1, wishes: mean - sizes.heights[node] / 2 - offset };
        while let Some(above) =
            runs.pop_if(|above| above.wishes * run.count > run.wishes * above.count)
        {
            run = Run { count: above.count + run.count, wishes: above.wishes + run.wishes };
        }
        runs.push(run);
        offsets.push(offset);
        offset += sizes.heights[node] + LINE;
    }
    let bases =
        runs.iter().flat_map(|run| (0..run.count).map(|_| run.wishes.div_euclid(run.count)));
    for ((&node, offset), base) in layer.iter().zip(offsets).zip(bases) {
        tops[node] = base.div_euclid(LINE) * LINE + parity + offset;
    }
}
