//! The meaning of a tree, by definition: evaluate whatever is ready, until nothing is.

use std::collections::HashMap;

use crate::spec::{Equation, Repeat, Slot, Spec};
use crate::tree::Tree;
use crate::value::{Read, V, mix, risky};

/// All that the equations say about one tree.
#[derive(Default)]
pub struct Meaning {
    /// By node, and slot as that node's own production names it.
    pub values: HashMap<(usize, Slot), V>,
    /// The messages of the equations that fail. Their values are used all the same.
    pub failures: Vec<String>,
    /// Some instance never became ready.
    pub is_circular: bool,
}

fn own(slot: Slot) -> Slot {
    match slot {
        Slot::Inherited(_, index) => Slot::Inherited(0, index),
        Slot::Synthesized(_, index) => Slot::Synthesized(0, index),
        other => other,
    }
}

/// The nodes at an occurrence of `node`.
fn nodes_at(tree: &Tree, node: usize, at: usize) -> Vec<usize> {
    if at == 0 { vec![node] } else { tree.0[node].children[at - 1].clone() }
}

impl Meaning {
    /// Evaluates a tree. If its top inherits anything, that is 0.
    pub fn of(spec: &Spec, tree: &Tree) -> Meaning {
        let (mut meaning, mut pending) = (Meaning::default(), vec![]);
        meaning
            .values
            .extend((0..2).map(|index| ((tree.0.len() - 1, Slot::Inherited(0, index)), V(0))));
        for (id, node) in tree.0.iter().enumerate() {
            meaning.values.insert((id, Slot::Number), V(node.number));
            for equation in &spec.productions[node.production].equations {
                pending.extend(
                    nodes_at(tree, id, equation.target.at())
                        .into_iter()
                        .map(|target| (id, equation, target)),
                );
            }
        }
        while !pending.is_empty() && !meaning.is_circular {
            let before = pending.len();
            pending.retain(|&(node, equation, target)| {
                meaning.evaluate(spec, tree, node, equation, target).is_none()
            });
            meaning.is_circular = pending.len() == before;
        }
        meaning
    }

    fn evaluate(
        &mut self,
        spec: &Spec,
        tree: &Tree,
        node: usize,
        equation: &Equation,
        target: usize,
    ) -> Option<()> {
        let occurrences = &spec.productions[tree.0[node].production].occurrences;
        let read = |&(slot, _): &(Slot, bool)| {
            let same_element = slot.at() == equation.target.at();
            let nodes = if same_element { vec![target] } else { nodes_at(tree, node, slot.at()) };
            let values: Vec<V> = nodes
                .iter()
                .map(|&id| self.values.get(&(id, own(slot))).cloned())
                .collect::<Option<_>>()?;
            Some(if same_element || occurrences[slot.at()].1 == Repeat::Plain {
                values[0].0
            } else {
                values.digest()
            })
        };
        let reads: Vec<u64> = equation.reads.iter().map(read).collect::<Option<_>>()?;
        let value = equation.salt.map_or_else(|| V(reads[0]), |salt| mix(salt, &reads));
        self.failures.extend(risky(value.clone()).err().filter(|_| equation.is_risky));
        self.values.insert((target, own(equation.target)), value);
        Some(())
    }
}
