//! Which vertices took part in an evaluation. One on demand computes only what it needs.

use super::graph::{Graph, Vertex};
use crate::schema::{Origin, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    /// Its equation ran, or would have but for a failure.
    Ran,
    /// A `context` with parameters that has no value here, since calls from below jump over it.
    PassedOn,
    /// Nothing asked for it.
    Skipped,
}

/// By vertex.
pub(super) fn presence(graph: &Graph) -> Vec<Presence> {
    let vertices = &graph.vertices;
    if !graph.schema.linked {
        return vec![Presence::Ran; vertices.len()];
    }
    let of_itself = |vertex| if has_run(graph, vertex) { Presence::Ran } else { Presence::Skipped };
    let mut presence = Vec::from_iter((0..vertices.len()).map(of_itself));

    // Follows each context up to the equation that provides it.
    let is_hidden = |vertex| matches!(graph.role(vertex), Role::Hidden { .. });
    let is_context = |vertex: usize| vertices[vertex].origin() == Some(Origin::Context);
    let has_calls = |&vertex: &usize| {
        presence[vertex] == Presence::Ran && is_context(vertex) && !is_hidden(vertex)
    };
    let mut pending = Vec::from_iter((0..vertices.len()).filter(has_calls));
    let mut seen = vec![false; vertices.len()];
    while let Some(vertex) = pending.pop() {
        for &read in &vertices[vertex].reads {
            if (is_hidden(read) || is_context(read)) && !std::mem::replace(&mut seen[read], true) {
                if presence[read] == Presence::Skipped && is_context(read) {
                    presence[read] = Presence::PassedOn;
                }
                pending.push(read);
            }
        }
    }
    presence
}

fn has_run(graph: &Graph, vertex: usize) -> bool {
    let Vertex { node, attribute, record, contributes, .. } = graph.vertices[vertex];
    match graph.role(vertex) {
        Role::Hidden { .. } => true,
        Role::Check | Role::Child => contributes || !node.is_original(),
        _ => {
            let mut has_value = false;
            graph.values.values(attribute, record, &mut |_, _| has_value = true);
            has_value
        }
    }
}
