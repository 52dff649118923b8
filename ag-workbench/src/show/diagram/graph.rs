//! An automaton as its layout sees it: boxes in layers, and the edges between them.

/// If more edges than this lead elsewhere than down the tree of shortest paths, they would hide it.
/// Each is then a stub that names its target, as in textbooks.
const MAX_CROSS_EDGES: usize = 24;

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub is_stub: bool,
}

/// A state, or the lane in which edges pass a layer on their way back to a state.
#[derive(Clone, Copy)]
pub struct Node {
    pub layer: usize,
    /// For a lane, the state that it leads to.
    pub state: usize,
}

pub struct Graph {
    /// The states, and then the lanes.
    pub nodes: Vec<Node>,
    pub state_count: usize,
    pub edges: Vec<Edge>,
    /// For each layer its nodes, in an order in which shortest paths do not cross.
    pub layers: Vec<Vec<usize>>,
}

impl Graph {
    /// A state's layer is its distance from state 0.
    pub fn new(state_count: usize, transitions: &[(usize, usize)]) -> Graph {
        let mut nodes = Vec::from_iter((0..state_count).map(|state| Node { layer: 0, state }));
        let mut parents = vec![None; state_count];
        let mut layers = vec![];
        let mut layer = vec![0];
        while !layer.is_empty() {
            let mut next = vec![];
            for &state in &layer {
                for &(_, to) in transitions.iter().filter(|&&(from, _)| from == state) {
                    if to != 0 && parents[to].is_none() {
                        parents[to] = Some(state);
                        nodes[to].layer = layers.len() + 1;
                        next.push(to);
                    }
                }
            }
            layers.push(std::mem::replace(&mut layer, next));
        }

        let is_cross = |&(from, to): &(usize, usize)| from != to && parents[to] != Some(from);
        let has_stubs = transitions.iter().filter(|edge| is_cross(edge)).count() > MAX_CROSS_EDGES;
        let edge = |ends: &(usize, usize)| Edge {
            from: ends.0,
            to: ends.1,
            is_stub: has_stubs && is_cross(ends),
        };
        let edges = transitions.iter().map(edge).collect();
        let mut graph = Graph { nodes, state_count, edges, layers };
        graph.add_lanes();
        graph
    }

    /// All edges back to one state share a lane in each layer that they pass.
    fn add_lanes(&mut self) {
        for index in 0..self.edges.len() {
            let Edge { from, to, is_stub } = self.edges[index];
            for layer in self.nodes[to].layer..self.nodes[from].layer {
                if !is_stub && self.lane(to, layer).is_none() {
                    self.layers[layer].push(self.nodes.len());
                    self.nodes.push(Node { layer, state: to });
                }
            }
        }
    }

    pub fn lane(&self, state: usize, layer: usize) -> Option<usize> {
        let is_it =
            |&node: &usize| self.nodes[node].state == state && self.nodes[node].layer == layer;
        (self.state_count..self.nodes.len()).find(is_it)
    }

    /// Whether an edge leaves its state on the right. The others leave on the left.
    pub fn leaves_right(&self, edge: &Edge) -> bool {
        edge.is_stub || self.nodes[edge.to].layer > self.nodes[edge.from].layer
    }

    /// The nodes that an edge touches, from its source to its target.
    pub fn path(&self, edge: &Edge) -> Vec<usize> {
        let passed = (self.nodes[edge.to].layer..self.nodes[edge.from].layer).rev();
        let lanes = passed.filter_map(|layer| self.lane(edge.to, layer));
        [edge.from].into_iter().chain(lanes).chain([edge.to]).collect()
    }
}
