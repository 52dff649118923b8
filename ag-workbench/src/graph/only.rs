//! `--only`: a graph with just some of its attributes.

use attrgram_engine::__private::internals::{name_list, naming, quoted};

use super::model::{Graph, Side};
use super::order::Order;

/// Refuses a name that is in none of the graphs of a spec's productions.
pub fn check(names: &[String], graphs: &[(String, Graph)]) -> Result<(), String> {
    let vertices = || {
        graphs.iter().flat_map(|(_, graph)| (0..graph.vertices.len()).map(move |id| (graph, id)))
    };
    for name in names {
        if !vertices().any(|(graph, id)| graph.is_called(id, name)) {
            let offered = vertices().map(|(graph, id)| plain(&graph.vertices[id].name));
            let offered = name_list(offered.filter(|name| !name.is_empty()));
            return Err(format!(
                "the graphs have no attribute {}\nthey have: {offered}",
                quoted(name)
            ));
        }
    }
    Ok(())
}

/// A name without a chain's arrow, and an action's without its arguments.
fn plain(name: &str) -> &str {
    let end = name.find(|c: char| !c.is_alphanumeric() && !"_'".contains(c));
    &name[..end.unwrap_or(name.len())]
}

impl Graph<'_> {
    fn is_called(&self, id: usize, name: &str) -> bool {
        let vertex = &self.vertices[id];
        let symbol = self.nodes[vertex.node].symbol;
        naming::fits(name, symbol, plain(&vertex.name), vertex.side == Side::Inherited)
    }

    /// Keeps the named vertices, the locals through which one of them reads another, and the cycle.
    pub fn keep_only(&mut self, names: &[String], order: Option<&mut Order>) {
        let count = self.vertices.len();
        let is_named = |id| names.iter().any(|name| self.is_called(id, name));
        let mut is_kept = Vec::from_iter((0..count).map(is_named));
        let reads = Vec::from_iter(self.vertices.iter().map(|vertex| vertex.reads.clone()));
        let mut readers = vec![Vec::new(); count];
        for (id, own) in reads.iter().enumerate() {
            own.iter().for_each(|&read| readers[read].push(id));
        }
        let upstream = self.locals_reached(&is_kept, &reads);
        let downstream = self.locals_reached(&is_kept, &readers);
        for (id, is_kept) in is_kept.iter_mut().enumerate() {
            *is_kept |= upstream[id] && downstream[id];
        }
        order.iter().flat_map(|order| &order.cycle).for_each(|&id| is_kept[id] = true);

        let mut next = 0..;
        let new_ids =
            Vec::from_iter(is_kept.iter().map(|kept| kept.then(|| next.next()).flatten()));
        let renumber = |ids: &[usize]| Vec::from_iter(ids.iter().filter_map(|&id| new_ids[id]));
        let mut is_kept = is_kept.into_iter();
        self.vertices.retain(|_| is_kept.next() == Some(true));
        self.vertices.iter_mut().for_each(|vertex| vertex.reads = renumber(&vertex.reads));
        self.nodes.iter_mut().for_each(|node| node.vertices = renumber(&node.vertices));
        if let Some(order) = order {
            let (evaluated, blocked) = order.sequence.split_at(order.evaluated);
            let parts = [evaluated, blocked, &order.cycle].map(renumber);
            *order = Order::of_parts(order.is_scheduled, parts);
        }
    }

    /// The locals to which edges lead from the starts, through locals alone.
    fn locals_reached(&self, is_start: &[bool], edges: &[Vec<usize>]) -> Vec<bool> {
        let mut is_reached = vec![false; edges.len()];
        let mut pending = Vec::from_iter((0..edges.len()).filter(|&id| is_start[id]));
        while let Some(id) = pending.pop() {
            for &next in &edges[id] {
                if self.vertices[next].side == Side::Local && !is_reached[next] {
                    is_reached[next] = true;
                    pending.push(next);
                }
            }
        }
        is_reached
    }
}
