//! Threads each chain through each production.
//!
//! A chain is a pair of attributes, written here as `in` (inherited) and `out` (synthesized). If
//! `Block` and `Decl` carry the chain `offset`, then `Block -> "{" Decl1 Decl2 "}"` gains:
//!
//! ```text
//! Decl1.in  = Block.in
//! Decl2.in  = Decl1.out
//! Block.out = Decl2.out
//! ```
//!
//! Symbols that do not carry it are passed over, and a `reverse chain` goes from right to left. A
//! written equation takes the place of one copy: after `Decl2.offset = 0;` the second is not added.

use std::collections::HashMap;

use super::Lowerer;
use crate::model::{
    Action, DeclarationId, Direction, Flow, Origin, ProductionId, Site, Slot, Source,
};
use crate::resolve::Body;

/// What an occurrence is to a chain.
enum Part {
    /// The chain goes through it.
    Link,
    /// An original that the body reads, or a group of them. It is shown the value that goes into the
    /// computed child at this occurrence, whose copy of it is the link.
    Original(usize),
    /// An original that is not attributed.
    Unread,
}

impl Lowerer<'_> {
    pub(super) fn thread_chains(&mut self, bodies: &[Body]) {
        let by_production: HashMap<ProductionId, &Body> =
            bodies.iter().map(|body| (body.production, body)).collect();
        for id in self.grammar.declarations.ids() {
            let Flow::Chain { reverse } = self.grammar.declarations[id].flow else { continue };
            for production in self.grammar.productions.ids() {
                let body = by_production[&self.grammar.productions[production].written];
                self.thread(body, production, id, reverse);
            }
        }
    }

    /// The slots in which a chain enters and leaves an occurrence, if that carries it.
    fn ends(&self, site: Site, id: DeclarationId) -> Option<(Slot, Slot)> {
        let symbol = self.grammar.occurrence(site).symbol;
        let end = |direction| {
            let attribute = self.grammar.declared(symbol, id, direction)?;
            Some(Slot { at: site.at, attribute })
        };
        end(Direction::Inherited).zip(end(Direction::Synthesized))
    }

    fn part(&self, body: &Body, site: Site, id: DeclarationId) -> Part {
        let grammar = &self.grammar;
        let is_carrier_within = |leaf: &usize| {
            let leaf = &body.leaves[*leaf];
            leaf.0.contains(&site) && self.ends(leaf.site(), id).is_some()
        };
        let leaves: Vec<usize> = (1..body.leaves.len()).filter(is_carrier_within).collect();
        if leaves.is_empty() || leaves.iter().any(|&leaf| !body.is_original(grammar, leaf)) {
            return Part::Link;
        }
        let read = leaves.into_iter().find(|&leaf| body.attributes(grammar, leaf));
        match read.and_then(|leaf| body.child_with_copy(grammar, leaf)) {
            Some(child) => Part::Original(child),
            None => Part::Unread,
        }
    }

    fn thread(&mut self, body: &Body, production: ProductionId, id: DeclarationId, reverse: bool) {
        let is_written = production == body.production;
        let count = self.grammar.productions[production].occurrences.len();
        let mut order: Vec<usize> = (1..count).collect();
        if is_written {
            order.sort_by_key(|&at| body.standing(&self.grammar, at));
        }
        if reverse {
            order.reverse();
        }
        let own = self.ends(Site { production, at: 0 }, id);
        // The slot with the value so far.
        let mut current = own.map(|(input, _)| input);
        // Whether the last child got its input by a copy.
        let mut threaded = false;
        let mut arriving = vec![None; count];
        let mut originals = vec![];
        for at in order {
            arriving[at] = current;
            let site = Site { production, at };
            let Some((input, output)) = self.ends(site, id) else { continue };
            match self.part(body, site, id) {
                Part::Link => {
                    threaded = self.link(production, input, current);
                    current = Some(output);
                }
                Part::Original(child) => {
                    originals.push((input, if is_written { child } else { at }))
                }
                Part::Unread => {}
            }
        }
        for (input, at) in originals {
            self.link(production, input, arriving[at]);
        }
        let Some((_, output)) = own else { return };
        if !self.link(production, output, current)
            && threaded
            && let Some(last) = current
        {
            self.check_dropped(production, output, last);
        }
    }

    /// Copies `source` to `target`, and tells whether no equation did so already.
    fn link(&mut self, production: ProductionId, target: Slot, source: Option<Slot>) -> bool {
        let Some(source) = source else { return false };
        if self.grammar.productions[production].rule(target).is_some() {
            return false;
        }
        let place = self.grammar.productions[production].occurrences[target.at].place;
        self.add_rule(
            production,
            target,
            vec![Source::Slot(source)],
            Action::Copy,
            Origin::Chain,
            place,
        );
        true
    }

    /// Warns if a written `output` leaves the value from the last child unread.
    fn check_dropped(&mut self, id: ProductionId, output: Slot, last: Slot) {
        // An equation that was refused may be the one that reads it.
        if self.faults.errors() > 0 {
            return;
        }
        let grammar = &self.grammar;
        let production = &self.grammar.productions[id];
        if production.rules.iter().any(|rule| rule.slots().any(|slot| slot == last)) {
            return;
        }
        let Some(rule) = production.rule(output) else { return };
        if grammar.equation(rule).is_some_and(|equation| equation.layer == grammar.own_layer()) {
            let child = &production.occurrences[last.at].name;
            let name = &grammar.attributes[last.attribute].name;
            let fault = self.faults.warning(
                rule.place,
                format!("what `{child}` puts out for the chain `{name}` is dropped here"),
            );
            fault.note(format!(
                "reading `{}` gives the value that came in, before any child",
                grammar.show_slot(id, output)
            ));
            fault.help(format!("read the `{name}` of the last child instead; if dropping it is meant, write that child's input as an equation"));
        }
    }
}
