//! The diagnostics of each instance.
//!
//! One that is lazy or has parameters exists only where it is read. So its diagnostics count only
//! while a chain of readers leads from it to a mandatory instance.

use foldhash::{HashMap, HashSet};

use super::Engine;
use super::graph::{COMPUTED, Graph, Kind, MANDATORY, NONE, REPORTS};
use crate::evaluate::Findings;
use crate::evaluate::findings::Found;
use crate::tree::edit::Changes;
use crate::tree::record::Nodes;

impl Graph {
    /// Replaces what a vertex has reported.
    #[inline]
    pub(super) fn keep_findings(&mut self, vertex: u32, found: Vec<Found>) {
        let had_any = self.at(vertex).is(REPORTS);
        self.at(vertex).set(REPORTS, !found.is_empty());
        if !found.is_empty() {
            self.findings.insert(vertex, found);
        } else if had_any {
            self.findings.remove(&vertex);
        }
    }

    /// Makes a vertex as if its rule had never run.
    pub(super) fn forget(&mut self, vertex: u32) {
        self.at(vertex).set(COMPUTED, false);
        self.at(vertex).first_edge = NONE;
        self.keep_findings(vertex, Vec::new());
    }

    /// Moves the places of diagnostics with their text, and queues a rule if that is not enough.
    pub(super) fn move_findings(&mut self, changes: &Changes) {
        let mut outdated = Vec::new();
        for (&vertex, findings) in &mut self.findings {
            let mut all = findings.iter_mut();
            if all.try_for_each(|found| found.move_extents(&|own| changes.moved(own))).is_none() {
                outdated.push(vertex);
            }
        }
        outdated.into_iter().for_each(|vertex| self.enqueue(vertex));
    }

    /// `known` has the answers so far.
    fn is_needed(&self, start: u32, attributes: usize, known: &mut HashMap<u32, bool>) -> bool {
        let mut seen = HashSet::from_iter([start]);
        let mut pending = vec![start];
        while let Some(vertex) = pending.pop() {
            let own = &self.vertices[vertex as usize];
            if own.kind == Kind::Cycle || known.get(&vertex) == Some(&false) {
                continue;
            }
            let read =
                if own.kind == Kind::Site { self.survey_of(vertex, attributes) } else { vertex };
            let is_mandatory = |vertex: u32| self.vertices[vertex as usize].is(MANDATORY);
            if is_mandatory(vertex)
                || known.contains_key(&vertex)
                || self.readers(read).any(is_mandatory)
            {
                known.insert(start, true);
                return true;
            }
            pending.extend(self.readers(read).filter(|&reader| seen.insert(reader)));
        }
        known.extend(seen.into_iter().map(|vertex| (vertex, false)));
        false
    }
}

impl Engine {
    /// All that the instances have to report now, and what has been found outside them.
    pub fn tracked_findings(&self, nodes: &dyn Nodes) -> Findings {
        let findings = self.take_findings(nodes);
        let graph = self.graph.borrow();
        let attributes = nodes.records().schema.attributes.len();
        let mut known = HashMap::default();
        for (&vertex, found) in &graph.findings {
            if graph.vertices[vertex as usize].is(MANDATORY)
                || graph.is_needed(vertex, attributes, &mut known)
            {
                findings.extend(found);
            }
        }
        findings
    }
}
