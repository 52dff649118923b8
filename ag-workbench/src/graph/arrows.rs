//! The arrows of a graph's picture, and what each of them means.

use std::collections::HashSet;

use attrgram_engine::__private::internals::drawing::{Colour, Dash, Pen};

use super::model::Graph;
use super::order::Order;

/// From a vertex to one that reads it.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Written,
    /// Into a vertex whose equation the user did not write.
    Generated,
    /// It closes a cycle that is iterated.
    LastRound,
    /// It is on the cycle that leaves no order.
    Cycle,
}

impl Kind {
    pub fn pen(self) -> Pen {
        let plain = Pen::solid(Colour(0x222222), 1.2);
        match self {
            Kind::Written => plain,
            Kind::Generated => Pen { colour: Colour(0x2470d8), ..plain },
            Kind::LastRound => Pen { dash: Dash::Dashed, ..plain },
            Kind::Cycle => Pen::solid(Colour(0xd01818), 2.4),
        }
    }
}

pub fn of(graph: &Graph, order: Option<&Order>) -> Vec<Arrow> {
    let cycle = order.map_or(&[][..], |order| &order.cycle);
    let on_cycle: HashSet<_> = cycle.iter().zip(cycle.iter().cycle().skip(1)).collect();
    let mut arrows = Vec::new();
    for (to, vertex) in graph.vertices.iter().enumerate() {
        for &from in &vertex.reads {
            let kind = if on_cycle.contains(&(&from, &to)) {
                Kind::Cycle
            } else if order.is_some_and(|order| order.is_from_last_round(to, from)) {
                Kind::LastRound
            } else if vertex.generated.is_some() {
                Kind::Generated
            } else {
                Kind::Written
            };
            arrows.push(Arrow { from, to, kind });
        }
    }
    arrows
}
