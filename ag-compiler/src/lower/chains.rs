//! Threads each chain through each production.

use super::Lowerer;
use crate::model::{Action, DeclarationId, Direction, Flow, Origin, ProductionId, Slot, Source};
use crate::resolve::Body;

impl Lowerer<'_> {
    pub(super) fn thread_chains(&mut self, bodies: &[Body]) {
        let unread = |body: &Body| {
            let leaves =
                (0..body.leaves.len()).filter(|&leaf| !body.attributes(&self.grammar, leaf));
            leaves.map(|leaf| body.leaves[leaf].site()).collect::<Vec<_>>()
        };
        let unread: Vec<_> =
            bodies.iter().flat_map(unread).map(|site| (site.production, site.at)).collect();
        for id in 0..self.grammar.declarations.len() {
            if let Flow::Chain { reverse } = self.grammar.declarations[id].flow {
                (0..self.grammar.productions.len())
                    .for_each(|production| self.thread(production, id, reverse, &unread));
            }
        }
    }

    fn thread(
        &mut self,
        production: ProductionId,
        id: DeclarationId,
        reverse: bool,
        unread: &[(ProductionId, usize)],
    ) {
        let occurrences = &self.grammar.productions[production].occurrences;
        let ends = |at: usize| {
            let end = |direction| {
                Some(Slot {
                    at,
                    attribute: self.grammar.declared(occurrences[at].symbol, id, direction)?,
                })
            };
            Some((
                end(Direction::Inherited)?,
                end(Direction::Synthesized)?,
                occurrences[at].dormant,
            ))
        };
        let own = ends(0);
        let mut children: Vec<_> = (1..occurrences.len())
            .filter(|&at| !unread.contains(&(production, at)))
            .filter_map(ends)
            .collect();
        if reverse {
            children.reverse();
        }
        let mut current = own.map(|(input, ..)| input);
        let mut threaded = false;
        for (input, output, dormant) in children {
            let linked = self.link(production, input, current);
            // The copy of a dormant child takes its place in the chain.
            if !dormant {
                (current, threaded) = (Some(output), linked);
            }
        }
        let Some((_, output, _)) = own else { return };
        if !self.link(production, output, current)
            && threaded
            && let Some(last) = current
        {
            self.check_dropped(production, output, last);
        }
    }

    /// Copies `source` to `target`, and tells whether no equation did so already.
    fn link(&mut self, production: ProductionId, target: Slot, source: Option<Slot>) -> bool {
        let Some(source) =
            source.filter(|_| self.grammar.productions[production].rule(target).is_none())
        else {
            return false;
        };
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

    fn check_dropped(&mut self, id: ProductionId, output: Slot, last: Slot) {
        // An equation that was refused may be the one that reads it.
        if self.faults.errors() > 0 {
            return;
        }
        let (grammar, production) = (&self.grammar, &self.grammar.productions[id]);
        let read = production.rules.iter().any(|rule| rule.slots().any(|slot| slot == last));
        let Some(rule) = production.rule(output).filter(|_| !read) else { return };
        if grammar.equation(rule).is_some_and(|equation| equation.layer == grammar.own_layer()) {
            let (child, name) =
                (&production.occurrences[last.at].name, &grammar.attributes[last.attribute].name);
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
