//! Refuses a spec in which the values of a chain would depend on who reads it.
//!
//! A symbol *changes* a chain if an equation sets it there or computes it from there, or if the
//! symbol must hand it down to one that does. Any other carrier only looks at the chain, and adding
//! such a reader must change no value. There are two places where it could:
//!
//! - In `S -> (K V)* { V.n = 100; }` the equation runs once if `V` is the first carrier in the
//!   group, and for each element if `K` is a carrier too.
//! - In `B -> "(" V* ")" { V.n = 0; }` the last value stays inside unless `B` is a carrier.

use std::collections::HashSet;

use super::Lowerer;
use super::carriers::{Carrier, Carriers, spread_up, symbol};
use crate::fault::Place;
use crate::model::{
    Action, AttributeId, DeclarationId, Direction, Flow, Grammar, Origin, SymbolId,
};
use crate::resolve::{Aspect, Body, Definition, Mention, Target};

impl Lowerer<'_> {
    pub(super) fn check_chain_readers(&mut self, bodies: &[Body]) {
        // An equation that was refused may be one that changes a chain.
        if self.faults.errors() > 0 {
            return;
        }
        for id in self.grammar.declarations.ids() {
            let Flow::Chain { reverse } = self.grammar.declarations[id].flow else { continue };
            let by_layer: Vec<Carriers> = (0..self.grammar.layers.len())
                .map(|layer| changers(&self.grammar, id, bodies, layer))
                .collect();
            for body in bodies {
                for definition in &body.definitions {
                    let layer = self.grammar.equations[definition.equation].layer;
                    self.check_group(body, definition, id, reverse, &by_layer[layer]);
                }
                let layer = self.grammar.productions[body.production].layer;
                let own = &by_layer[self.grammar.own_layer()];
                self.check_restart(body, bodies, id, own, &by_layer[layer]);
            }
        }
    }

    /// Checks an equation that may set the chain on a member of a group.
    fn check_group(
        &mut self,
        body: &Body,
        definition: &Definition,
        id: DeclarationId,
        reverse: bool,
        changers: &Carriers,
    ) {
        let grammar = &self.grammar;
        let Target::Attribute(leaf, set) = definition.target else { return };
        if set != id {
            return;
        }
        let groups = body.leaves[leaf].groups();
        let earlier = if reverse { leaf + 1..body.leaves.len() } else { 1..leaf };
        let depth = |other: &usize| body.leaves[*other].common(groups);
        let carries = |other: &usize| {
            let carrier = symbol(grammar, body, *other);
            grammar.declared(carrier, id, Direction::Inherited).is_some()
        };
        let changes = |other: &usize| changers[symbol(grammar, body, *other)].is_some();
        let Some(nearest) = earlier.clone().filter(carries).max_by_key(depth) else { return };
        let without_readers = earlier.filter(changes).map(|other| depth(&other)).max().unwrap_or(0);
        if depth(&nearest) == without_readers && definition.scope.len() == without_readers {
            return;
        }
        let name = &grammar.declarations[id].name;
        let member = &grammar.occurrence(body.leaves[leaf].site()).name;
        let first = &grammar.occurrence(body.leaves[nearest].site()).name;
        let equation = &grammar.equations[definition.equation];
        let message = format!(
            "`{member}.{name} = ...` in `{}` could run once, or once for each element",
            grammar.show_production(body.production)
        );
        let note = format!(
            "the chain `{name}` meets `{first}` before `{member}`, and whether `{first}` reads it must not decide that"
        );
        let help = format!(
            "to set it once, before the first element, write `{first}.{name} = ...;`; to set it for each, give the group a nonterminal of its own, and move the equation to that production"
        );
        let place = grammar.blame(equation.layer, equation.place);
        self.faults.error(place, message).note(note).help(help);
    }

    /// Checks a production that may start the chain anew, under a left side that only reads it.
    fn check_restart(
        &mut self,
        body: &Body,
        bodies: &[Body],
        id: DeclarationId,
        changers: &Carriers,
        changers_in_its_layer: &Carriers,
    ) {
        let grammar = &self.grammar;
        let lhs = symbol(grammar, body, 0);
        let Some(output) = grammar.declared(lhs, id, Direction::Synthesized) else { return };
        if changers_in_its_layer[lhs].is_some() || body.defines(0, id) {
            return;
        }
        let restart = body.definitions.iter().find_map(|definition| match definition.target {
            Target::Attribute(leaf, set) if set == id => Some((leaf, definition.equation)),
            _ => None,
        });
        let Some((leaf, equation)) = restart else { return };
        // A reader that makes the left side a carrier by itself sees the same whoever else reads.
        let depends_on_others = |observer: SymbolId| {
            let mut carriers = changers.clone();
            carriers[observer] = Some(Carrier::Own);
            spread_up(grammar, id, &Vec::from_iter(bodies), &mut carriers);
            carriers[lhs].is_none()
        };
        if !observers(grammar, bodies, id, output, changers).into_iter().any(depends_on_others) {
            return;
        }
        let name = &grammar.declarations[id].name;
        let left = &grammar.productions[body.production].occurrences[0].name;
        let child = &grammar.occurrence(body.leaves[leaf].site()).name;
        let message = format!(
            "`{}` starts the chain `{name}` anew, and does not say what goes out",
            grammar.show_production(body.production)
        );
        let note = format!(
            "`{left}` has the chain only to be read, and that must not decide what later nodes see"
        );
        let help = format!(
            "to go on from the value before, write `{left}.{name} = {left}.{name};`; to go on from the new one, write `{left}.{name} = {child}.{name};`"
        );
        let equation = &grammar.equations[equation];
        let place: Place = grammar.blame(equation.layer, equation.place);
        self.faults.error(place, message).note(note).help(help);
    }
}

/// The symbols that change a chain, by the equations that a layer can see.
fn changers(grammar: &Grammar, id: DeclarationId, bodies: &[Body], layer: usize) -> Carriers {
    let sees = |other: usize| other == layer || grammar.layers[layer].bases.contains(&other);
    let visible = |body: &&Body| sees(grammar.productions[body.production].layer);
    let bodies: Vec<&Body> = bodies.iter().filter(visible).collect();
    let mut changers: Carriers = grammar.symbols.table(None);
    for body in &bodies {
        let mut pending = vec![];
        for definition in &body.definitions {
            if let Target::Attribute(leaf, set) = definition.target
                && set == id
                && sees(grammar.equations[definition.equation].layer)
            {
                changers[symbol(grammar, body, leaf)] = Some(Carrier::Own);
                pending.push(definition);
            }
        }
        // What those equations read may come through locals and other attributes.
        let mut followed = vec![];
        while let Some(definition) = pending.pop() {
            for mention in &definition.mentions {
                let source = match *mention {
                    Mention::Of(leaf, Aspect::Attribute(read) | Aspect::DefinedEnd(read))
                        if read == id =>
                    {
                        changers[symbol(grammar, body, leaf)] = Some(Carrier::Own);
                        continue;
                    }
                    Mention::Of(leaf, Aspect::Attribute(read) | Aspect::DefinedEnd(read)) => {
                        Target::Attribute(leaf, read)
                    }
                    Mention::Local(local) => Target::Local(local),
                    _ => continue,
                };
                if !followed.contains(&source) {
                    followed.push(source);
                    pending.extend(body.definitions.iter().filter(|d| d.target == source));
                }
            }
        }
    }
    spread_up(grammar, id, &bodies, &mut changers);
    changers
}

/// The symbols on which an equation or a result reads what the implied copies bring from `output`.
fn observers(
    grammar: &Grammar,
    bodies: &[Body],
    id: DeclarationId,
    output: AttributeId,
    changers: &Carriers,
) -> HashSet<SymbolId> {
    let mut reached = HashSet::from([output]);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (_, rule) in grammar.rules() {
            let is_implied = rule.origin == Origin::Chain && rule.action == Action::Copy;
            if is_implied && rule.slots().any(|slot| reached.contains(&slot.attribute)) {
                changed |= reached.insert(rule.target.attribute);
            }
        }
    }
    let is_reached = |carrier: SymbolId, end: Direction| {
        grammar.declared(carrier, id, end).is_some_and(|attribute| reached.contains(&attribute))
    };
    let mut observers = HashSet::new();
    for body in bodies {
        for mention in body.definitions.iter().flat_map(|definition| &definition.mentions) {
            let (leaf, read, is_input) = match *mention {
                Mention::Of(leaf, Aspect::Attribute(read)) => (leaf, read, leaf == 0),
                Mention::Of(leaf, Aspect::DefinedEnd(read)) => (leaf, read, leaf > 0),
                _ => continue,
            };
            let end = if is_input { Direction::Inherited } else { Direction::Synthesized };
            if read == id && is_reached(symbol(grammar, body, leaf), end) {
                observers.insert(symbol(grammar, body, leaf));
            }
        }
    }
    if changers[grammar.start].is_some() && is_reached(grammar.start, Direction::Synthesized) {
        observers.insert(grammar.start);
    }
    observers
}
