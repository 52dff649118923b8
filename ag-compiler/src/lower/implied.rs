//! Copies, contexts, merges and defaults, and the error for an equation that none of them supplies.

use super::Lowerer;
use crate::fault::Place;
use crate::model::{Action, DeclarationId, Direction, Flow, Origin, Role, Slot, Source};
use crate::resolve::{Aspect, Body, Mention};

impl Lowerer<'_> {
    /// A right side that is one plain nonterminal implies `..X`.
    pub(super) fn imply_copy_all(&self, body: &mut Body) {
        if let [_, only] = &self.grammar.productions[body.production].occurrences[..]
            && self.grammar.symbols[only.symbol].is_nonterminal()
            && only.computed.is_none()
        {
            body.copy_all.get_or_insert((1, only.place));
        }
    }

    /// The declarations of a leaf's attributes that flow in one direction, chains aside.
    fn flowing(&self, body: &Body, leaf: usize, direction: Direction) -> Vec<DeclarationId> {
        let symbol = self.grammar.occurrence(body.leaves[leaf].site()).symbol;
        let declarations =
            self.grammar.attributes_of(symbol, direction).filter_map(|id| {
                match self.grammar.attributes[id].role {
                    Role::Declared(declaration) => Some(declaration),
                    _ => None,
                }
            });
        declarations
            .filter(|&id| !matches!(self.grammar.declarations[id].flow, Flow::Chain { .. }))
            .collect()
    }

    pub(super) fn complete(&mut self, body: &Body) {
        for leaf in (0..body.leaves.len())
            .filter(|&leaf| body.attributes(&self.grammar, leaf))
            .collect::<Vec<_>>()
        {
            let direction = if leaf == 0 { Direction::Synthesized } else { Direction::Inherited };
            for id in self.flowing(body, leaf, direction) {
                if self.grammar.declarations[id].flow == Flow::Collected {
                    self.forward_collection(body, id);
                    continue;
                }
                if body.defines(leaf, id) {
                    continue;
                }
                let site = body.leaves[leaf].site();
                match self.supply(body, leaf, id, direction) {
                    Some((reads, action, origin, place)) => {
                        let target: Slot = self.slot(site, id, direction);
                        self.add_rule(site.production, target, reads, action, origin, place);
                    }
                    None if body.incomplete => {}
                    None => self.missing(body, leaf, id, direction),
                }
            }
        }
    }

    /// A node that forwards to a computed child has that child's collections.
    fn forward_collection(&mut self, body: &Body, id: DeclarationId) {
        let direction = Direction::Synthesized;
        let Some((leaf, theirs)) = self.counterpart(body, 0, id, direction) else { return };
        let Some((_, place)) = body.copy_all else { return };
        let child = body.leaves[leaf].site();
        if self.grammar.occurrence(child).computed.is_some()
            && self.grammar.declarations[theirs].flow == Flow::Collected
            && self.grammar.same_type(id, theirs)
        {
            let target = self.slot(body.leaves[0].site(), id, direction);
            let reads = vec![Source::Slot(self.slot(child, theirs, direction))];
            self.add_rule(body.production, target, reads, Action::Copy, Origin::CopyAll, place);
        }
    }

    /// The other end of a `..X` copy to `leaf`, with the attribute of the same name there.
    fn counterpart(
        &self,
        body: &Body,
        leaf: usize,
        id: DeclarationId,
        direction: Direction,
    ) -> Option<(usize, DeclarationId)> {
        let (copy_all, _) = body.copy_all?;
        let other = if leaf == 0 { copy_all } else { (leaf == copy_all).then_some(0)? };
        let name = &self.grammar.declarations[id].name;
        Some((
            other,
            self.flowing(body, other, direction)
                .into_iter()
                .find(|&d| self.grammar.declarations[d].name == *name)?,
        ))
    }

    fn supply(
        &mut self,
        body: &Body,
        leaf: usize,
        id: DeclarationId,
        direction: Direction,
    ) -> Option<(Vec<Source>, Action, Origin, Place)> {
        let scope = body.leaves[leaf].groups();
        let place = self.grammar.occurrence(body.leaves[leaf].site()).place;
        let declaration = &self.grammar.declarations[id];
        let mention = |leaf, id| Mention::Of(leaf, Aspect::Attribute(id));
        if declaration.flow == Flow::Context {
            return Some((
                vec![self.route(body, scope, mention(0, id))],
                Action::Copy,
                Origin::Context,
                place,
            ));
        }
        if let Some((other, theirs)) = self
            .counterpart(body, leaf, id, direction)
            .filter(|(_, theirs)| self.grammar.same_type(id, *theirs))
        {
            return Some((
                vec![self.route(body, scope, mention(other, theirs))],
                Action::Copy,
                Origin::CopyAll,
                body.copy_all?.1,
            ));
        }
        if declaration.merge.is_some() {
            let carrying = body
                .live_leaves(&self.grammar)
                .into_iter()
                .filter(|&child| self.flowing(body, child, direction).contains(&id));
            let reads = carrying
                .collect::<Vec<_>>()
                .into_iter()
                .map(|child| self.route(body, scope, mention(child, id)))
                .collect();
            return Some((reads, Action::Merge(id), Origin::Merge, place));
        }
        // On an inherited attribute the value is the root's, and on a circular one the first guess.
        if leaf != 0 || declaration.circular {
            return None;
        }
        let default = declaration.value?;
        Some((vec![], Action::Call(default), Origin::Default, place))
    }

    fn missing(&mut self, body: &Body, leaf: usize, id: DeclarationId, direction: Direction) {
        let grammar = &self.grammar;
        let declaration = &grammar.declarations[id];
        let production = &grammar.productions[body.production];
        let name_of = |leaf: usize| grammar.occurrence(body.leaves[leaf].site()).name.clone();
        let occurrence = grammar.occurrence(body.leaves[leaf].site());
        let parameters: Vec<&str> =
            declaration.parameters.iter().map(|&p| &*grammar.declarations[p].name).collect();
        let attribute = if parameters.is_empty() {
            declaration.name.clone()
        } else {
            format!("{}({})", declaration.name, parameters.join(", "))
        };
        let others = if leaf == 0 { 1..body.leaves.len() } else { 0..1 };
        let has = |other: &usize| {
            self.flowing(body, *other, direction).iter().any(|&d| {
                grammar.declarations[d].name == declaration.name && grammar.same_type(d, id)
            })
        };
        let value = match others.filter(has).collect::<Vec<_>>()[..] {
            [only]
                if body.leaves[only].groups().is_empty()
                    && (only == 0 || name_of(only) != name_of(0)) =>
            {
                format!("{}.{attribute}", name_of(only))
            }
            _ => "...".into(),
        };
        let unnamed = leaf > 0
            && (0..body.leaves.len())
                .any(|other| other != leaf && name_of(other) == occurrence.name);
        let mut help = match unnamed {
            true => format!(
                "give this `{0}` a subscript, and add `{0}1.{attribute} = {value};`",
                occurrence.name
            ),
            false => format!("add `{}.{attribute} = {value};`", occurrence.name),
        };
        let shown = grammar.show_production(body.production);
        let (layer, restated) = body.restated;
        let place = match grammar.own_layer() {
            own if production.layer == own => occurrence.place,
            own if layer == own => restated,
            _ => {
                help = format!("state the production here, and {help}");
                grammar.blame(declaration.layer.max(production.layer), declaration.span.into())
            }
        };
        let clash = self.counterpart(body, leaf, id, direction).map(|(other, theirs)| {
            format!(
                "it is not copied from `{}`, because there it is a `{}`, and here a `{}`",
                name_of(other),
                grammar.type_text(theirs),
                grammar.type_text(id)
            )
        });
        let fault = self.faults.error(
            place,
            format!("`{shown}` has no equation for `{}.{}`", occurrence.name, declaration.name),
        );
        let attribute = &declaration.name;
        let symbol = &grammar.symbols[occurrence.symbol].name;
        fault.note(match leaf {
            0 => format!("`{attribute}` is synthesized, so each production of `{symbol}` defines it"),
            _ => format!("`{attribute}` is inherited, so each production with `{symbol}` on the right defines it"),
        });
        fault.help(help).notes.extend(clash);
        if declaration.layer != production.layer {
            let has_production = &grammar.layers[production.layer].name;
            let has_attribute = &grammar.layers[declaration.layer].name;
            fault.note(format!("the production comes from `{has_production}`, and the attribute from `{has_attribute}`"));
        }
    }
}
