//! Turns bodies into plain rules, adds the equations that need not be written, and reports those
//! that are missing. After this pass every slot that must be defined has exactly one rule.

mod carriers;
mod chain_readers;
mod chains;
mod editing;
mod groups;
mod implied;
mod originals;

use std::collections::HashMap;

use crate::fault::{Faults, Place};
use crate::model::{
    Action, DeclarationId, Direction, Flow, Grammar, Origin, ProductionId, Role, Rule, Slot,
    Source, SymbolKind, Ty,
};
use crate::resolve::{Aspect, Body, Definition, Mention, Resolved, Target};

struct Lowerer<'a> {
    grammar: Grammar,
    faults: &'a mut Faults,
}

pub(crate) fn lower(resolved: Resolved, faults: &mut Faults) -> Grammar {
    let Resolved { grammar, mut bodies, token_mentions, .. } = resolved;
    let mut lowerer = Lowerer { grammar, faults };
    for body in &mut bodies {
        lowerer.imply_copy_all(body);
        lowerer.mark_originals(body);
        lowerer.check_shared(body);
        lowerer.drop_idle_equations(body);
    }
    lowerer.token_rules(&token_mentions);
    lowerer.attach_attributes(&bodies);
    for body in &bodies {
        body.definitions.iter().for_each(|definition| lowerer.written(body, definition));
        lowerer.complete(body);
    }
    lowerer.thread_chains(&bodies);
    lowerer.editor_rules(&bodies);
    lowerer.check_chain_readers(&bodies);
    lowerer.grammar
}

impl Lowerer<'_> {
    fn add_rule(
        &mut self,
        production: ProductionId,
        target: Slot,
        reads: Vec<Source>,
        action: Action,
        origin: Origin,
        place: Place,
    ) {
        self.grammar.productions[production].rules.push(Rule {
            target,
            reads,
            action,
            origin,
            place,
        });
    }

    /// A token's attributes become locals of each production that has the token.
    fn token_rules(&mut self, mentions: &HashMap<DeclarationId, Vec<Mention>>) {
        for production in self.grammar.productions.ids() {
            let first = self.grammar.group_of(production).map_or(1, |group| group.first_member());
            for at in first..self.grammar.productions[production].occurrences.len() {
                let occurrence = &self.grammar.productions[production].occurrences[at];
                let SymbolKind::Pattern(_, declarations) =
                    self.grammar.symbols[occurrence.symbol].kind.clone()
                else {
                    continue;
                };
                let place = occurrence.place;
                for id in declarations {
                    let declaration = &self.grammar.declarations[id];
                    let (name, Some(equation)) = (declaration.name.clone(), declaration.value)
                    else {
                        continue;
                    };
                    let attribute = self.grammar.add_local(
                        production,
                        &name,
                        Role::Token(id, at),
                        Ty::Declared(id),
                    );
                    let source = |mention: &Mention| {
                        if *mention == Mention::Of(0, Aspect::Text) {
                            Source::Text(at)
                        } else {
                            Source::Span(at)
                        }
                    };
                    let reads = mentions[&id].iter().map(source).collect();
                    self.add_rule(
                        production,
                        Slot { at: 0, attribute },
                        reads,
                        Action::Call(equation),
                        Origin::Token,
                        place,
                    );
                }
            }
        }
    }

    fn written(&mut self, body: &Body, definition: &Definition) {
        let Definition { target, scope, equation, mentions } = definition;
        let target = match *target {
            Target::Local(check) if self.grammar.attributes[check].ty == Ty::Fact => return,
            Target::Local(attribute) => Slot { at: 0, attribute },
            Target::Attribute(leaf, id) => {
                let site = body.leaves[leaf].0[scope.len()];
                self.slot(
                    site,
                    id,
                    if leaf == 0 { Direction::Synthesized } else { Direction::Inherited },
                )
            }
        };
        let reads = mentions.iter().map(|&mention| self.route(body, scope, mention)).collect();
        let production = self.grammar.production_of(body.production, scope);
        let place = self.grammar.equations[*equation].place;
        self.add_rule(production, target, reads, Action::Call(*equation), Origin::Written, place);
    }

    /// The slot of a declared attribute. A chain has two, and `end` says which.
    fn slot(&self, site: crate::model::Site, id: DeclarationId, end: Direction) -> Slot {
        let grammar = &self.grammar;
        let symbol = self.grammar.occurrence(site).symbol;
        let mut locals = grammar.productions[site.production].locals.iter().copied();
        let (at, attribute) = match grammar.declarations[id].flow {
            Flow::Local => (
                0,
                locals.find(|&local| grammar.attributes[local].role == Role::Token(id, site.at)),
            ),
            Flow::Chain { .. } => (site.at, grammar.declared(symbol, id, end)),
            Flow::Inherited | Flow::Context => {
                (site.at, grammar.declared(symbol, id, Direction::Inherited))
            }
            Flow::Synthesized | Flow::Collected => {
                (site.at, grammar.declared(symbol, id, Direction::Synthesized))
            }
        };
        Slot { at, attribute: attribute.expect("a symbol carries whatever is mentioned on it") }
    }
}
