//! The vertical tracks on which edges change their height, in the channel to the left of each layer.
//!
//! In an LR automaton all edges into a state have the same symbol, so they may merge. Those that do
//! so in one channel are a *net*, which has one track:
//!
//! ```text
//!   I0 ──id──╮                 a net with one end on the left and two on the right
//!            ├────▶ I5
//!            ╰─id── I4
//! ```

use std::collections::BTreeMap;

use super::graph::Graph;
use super::heights::Heights;

#[derive(Default)]
struct Net {
    /// The heights at which it goes to the layer on the left, and to that on the right.
    left: Vec<i64>,
    right: Vec<i64>,
    top: i64,
    bottom: i64,
}

pub struct Channels {
    /// For a channel and a target, the number of the track from the left.
    pub tracks: BTreeMap<(usize, usize), usize>,
    pub crossings: usize,
    /// Of all tracks together.
    pub length: i64,
}

impl Channels {
    pub fn new(graph: &Graph, heights: &Heights) -> Channels {
        let mut channels = Channels { tracks: BTreeMap::new(), crossings: 0, length: 0 };
        for (channel, nets) in nets(graph, heights).iter().enumerate() {
            let order = in_order(nets);
            for (index, &(target, net)) in order.iter().enumerate() {
                let mut track = 0;
                for &(other, before) in &order[..index] {
                    channels.crossings += crossings(before, net);
                    if before.top <= net.bottom && net.top <= before.bottom {
                        track = track.max(channels.tracks[&(channel, other)] + 1);
                    }
                }
                channels.tracks.insert((channel, target), track);
                channels.length += net.bottom - net.top;
            }
        }
        channels
    }
}

/// For each channel, its nets by their targets.
fn nets(graph: &Graph, heights: &Heights) -> Vec<BTreeMap<usize, Net>> {
    let mut nets = Vec::from_iter(graph.layers.iter().map(|_| BTreeMap::<usize, Net>::new()));
    for (edge, &exit) in graph.edges.iter().zip(&heights.exits).filter(|(edge, _)| !edge.is_stub) {
        let path = graph.path(edge);
        let mut height = exit;
        for pair in path.windows(2) {
            let layers = [pair[0], pair[1]].map(|node| graph.nodes[node].layer);
            let channel = layers[0].max(layers[1]);
            let next = heights.entry(graph, pair[1]);
            let net = nets[channel].entry(edge.to).or_default();
            for (layer, end) in layers.into_iter().zip([height, next]) {
                let side = if layer < channel { &mut net.left } else { &mut net.right };
                if !side.contains(&end) {
                    side.push(end);
                }
            }
            height = next;
        }
    }
    for net in nets.iter_mut().flat_map(BTreeMap::values_mut) {
        let ends = net.left.iter().chain(&net.right);
        (net.top, net.bottom) =
            ends.fold((i64::MAX, i64::MIN), |(top, bottom), &end| (top.min(end), bottom.max(end)));
    }
    nets
}

/// From left to right. Each net in turn goes where it crosses the fewest of those before it.
fn in_order(nets: &BTreeMap<usize, Net>) -> Vec<(usize, &Net)> {
    let mut order: Vec<(usize, &Net)> = vec![];
    for (&target, net) in nets {
        // Relative to the leftmost place.
        let mut cost = 0;
        let mut best = (0, 0);
        for (place, &(_, passed)) in (1..).zip(&order) {
            cost += crossings(passed, net) as i64 - crossings(net, passed) as i64;
            best = best.min((cost, place));
        }
        order.insert(best.1, (target, net));
    }
    order
}

/// How often two nets cross if their tracks are in this order.
fn crossings(left: &Net, right: &Net) -> usize {
    let through = |ends: &[i64], net: &Net| {
        ends.iter().filter(|end| (net.top..=net.bottom).contains(end)).count()
    };
    through(&left.right, right) + through(&right.left, left)
}
