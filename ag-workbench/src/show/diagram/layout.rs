//! Finds an order for the boxes of each layer in which few edges cross.

use super::channels::Channels;
use super::graph::Graph;
use super::heights::{Heights, Sizes};

/// The search tries this many layouts, divided by the number of nodes.
const BUDGET: usize = 60_000;
/// A crossing is as bad as this much length, in half lines.
const CROSSING: i64 = 25;

pub struct Layout {
    pub heights: Heights,
    pub channels: Channels,
}

impl Layout {
    /// Moves one node at a time to another place in its layer, for as long as that helps.
    pub fn search(graph: &Graph, sizes: &Sizes) -> Layout {
        let mut layers = graph.layers.clone();
        let mut best = Layout::of(graph, sizes, &layers);
        // Without the edges that are stubs, the first order has no crossings.
        let has_stubs = graph.edges.iter().any(|edge| edge.is_stub);
        let mut tries = if has_stubs { 0 } else { BUDGET / graph.nodes.len() };
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (layer, from, to) in moves(&graph.layers).take(tries) {
                tries -= 1;
                let mut moved = layers.clone();
                let node = moved[layer].remove(from);
                moved[layer].insert(to, node);
                let layout = Layout::of(graph, sizes, &moved);
                if layout.cost() < best.cost() {
                    (best, layers, has_improved) = (layout, moved, true);
                }
            }
        }
        best
    }

    fn of(graph: &Graph, sizes: &Sizes, layers: &[Vec<usize>]) -> Layout {
        let heights = Heights::new(graph, sizes, layers);
        Layout { channels: Channels::new(graph, &heights), heights }
    }

    fn cost(&self) -> i64 {
        self.channels.crossings as i64 * CROSSING + self.channels.length
    }
}

/// Each is a layer, a place in it, and another place.
fn moves(layers: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize, usize)> {
    layers.iter().enumerate().flat_map(|(layer, nodes)| {
        let places = 0..nodes.len();
        let pairs = places.clone().flat_map(move |from| places.clone().map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to).map(move |(from, to)| (layer, from, to))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_untangles_what_it_can() {
        // In the first order, 3 -> 4 crosses the edges of 2.
        let graph = Graph::new(7, &[(0, 1), (0, 2), (0, 3), (1, 4), (2, 5), (2, 6), (3, 4)]);
        let sizes = Sizes::new(&graph, &[2; 7]);
        assert!(Layout::of(&graph, &sizes, &graph.layers).channels.crossings > 0);
        assert_eq!(Layout::search(&graph, &sizes).channels.crossings, 0);
    }

    #[test]
    fn boxes_stay_apart_and_edges_leave_them_at_different_heights() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let count = random.usize(2..14);
            let mut edges = Vec::from_iter((1..count).map(|to| (random.usize(..to), to)));
            edges.extend(
                (0..random.usize(..40)).map(|_| (random.usize(..count), random.usize(1..count))),
            );
            edges.sort();
            edges.dedup();
            let graph = Graph::new(count, &edges);
            let sizes = Sizes::new(&graph, &Vec::from_iter((0..count).map(|_| random.usize(2..6))));
            let Heights { tops, exits } = Layout::of(&graph, &sizes, &graph.layers).heights;
            for pair in graph.layers.iter().flat_map(|layer| layer.windows(2)) {
                assert!(tops[pair[0]] + sizes.heights[pair[0]] < tops[pair[1]]);
            }
            let mut ports = std::collections::HashSet::new();
            for (edge, exit) in graph.edges.iter().zip(exits) {
                assert!(
                    tops[edge.from] < exit && exit < tops[edge.from] + sizes.heights[edge.from]
                );
                assert!(ports.insert((edge.from, graph.leaves_right(edge), exit)));
            }
        }
    }
}
