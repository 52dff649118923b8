//! Which symbols have each attribute: those in its `on` list, and those that it must pass through.

use super::Lowerer;
use crate::model::{DeclarationId, Direction, Flow, Grammar, IdVec, Role, SymbolId, Ty};
use crate::resolve::{Aspect, Body, Mention, Target};

/// For each symbol that carries an attribute, why it does.
pub(super) type Carriers = IdVec<SymbolId, Option<Carrier>>;

/// Why a symbol carries an attribute.
#[derive(Clone, Copy)]
pub(super) enum Carrier {
    /// It is in the `on` list, an equation names the attribute on it, or a value passes through it.
    Own,
    /// It must hand the attribute down to this leaf of this body.
    ForChild { body: usize, leaf: usize },
}

pub(super) fn symbol(grammar: &Grammar, body: &Body, leaf: usize) -> SymbolId {
    grammar.occurrence(body.leaves[leaf].site()).symbol
}

impl Body {
    pub(super) fn defines(&self, leaf: usize, id: DeclarationId) -> bool {
        self.definitions.iter().any(|definition| definition.target == Target::Attribute(leaf, id))
    }
}

impl Lowerer<'_> {
    pub(super) fn attach_attributes(&mut self, bodies: &[Body]) {
        for id in self.grammar.declarations.ids() {
            let declaration = &self.grammar.declarations[id];
            let directions: &[Direction] = match declaration.flow {
                Flow::Local => continue,
                Flow::Synthesized | Flow::Collected => &[Direction::Synthesized],
                Flow::Inherited | Flow::Context => &[Direction::Inherited],
                Flow::Chain { .. } => &[Direction::Inherited, Direction::Synthesized],
            };
            let name = declaration.name.clone();
            let symbols = if declaration.travels() {
                self.travelled(id, bodies)
            } else {
                declaration.on.clone()
            };
            for symbol in symbols {
                for &direction in directions {
                    self.grammar.add_attribute(
                        symbol,
                        &name,
                        direction,
                        Role::Declared(id),
                        Ty::Declared(id),
                    );
                }
            }
        }
    }

    fn travelled(&mut self, id: DeclarationId, bodies: &[Body]) -> Vec<SymbolId> {
        let grammar = &self.grammar;
        let declaration = &grammar.declarations[id];
        let mut carriers: Carriers = grammar.symbols.table(None);
        declaration.on.iter().for_each(|&symbol| carriers[symbol] = Some(Carrier::Own));
        for body in bodies {
            for definition in &body.definitions {
                let read = definition.mentions.iter().filter_map(|mention| match *mention {
                    Mention::Of(leaf, Aspect::Attribute(read) | Aspect::DefinedEnd(read))
                        if read == id =>
                    {
                        Some(leaf)
                    }
                    _ => None,
                });
                let set = if let Target::Attribute(leaf, set) = definition.target {
                    (set == id).then_some(leaf)
                } else {
                    None
                };
                read.chain(set)
                    .for_each(|leaf| carriers[symbol(grammar, body, leaf)] = Some(Carrier::Own));
            }
        }
        if declaration.flow == Flow::Synthesized {
            spread_down(grammar, id, bodies, &mut carriers);
        } else {
            spread_up(grammar, id, &Vec::from_iter(bodies), &mut carriers);
            self.check_root(id, bodies, &carriers);
        }
        if matches!(self.grammar.declarations[id].flow, Flow::Chain { .. }) {
            for body in bodies {
                let carrying = body
                    .leaves
                    .iter()
                    .enumerate()
                    .filter(|(leaf, _)| carriers[symbol(&self.grammar, body, *leaf)].is_some());
                let groups: Vec<_> = carrying
                    .filter(|(leaf, _)| body.attributes(&self.grammar, *leaf))
                    .flat_map(|(_, leaf)| leaf.groups())
                    .collect();
                groups.into_iter().for_each(|&group| {
                    carriers[self.grammar.occurrence(group).symbol] = Some(Carrier::Own)
                });
            }
        }
        carriers.ids().filter(|&symbol| carriers[symbol].is_some()).collect()
    }

    /// Reports a way down from the start symbol on which nothing gives the attribute a value.
    fn check_root(&mut self, id: DeclarationId, bodies: &[Body], carriers: &Carriers) {
        let grammar = &self.grammar;
        let declaration = &grammar.declarations[id];
        let Some(at_root) = carriers[grammar.start] else { return };
        if declaration.value.is_some()
            || declaration.on.contains(&grammar.start)
            || bodies.iter().any(|body| body.incomplete)
        {
            return;
        }
        let name = &declaration.name;
        let start = &grammar.symbols[grammar.start].name;
        let first = match at_root {
            Carrier::ForChild { body, leaf } => {
                Some(grammar.occurrence(bodies[body].leaves[leaf].site()))
            }
            Carrier::Own => None,
        };
        let mut path = String::new();
        let mut needs = grammar.start;
        while let Some(Carrier::ForChild { body, leaf }) = carriers[needs] {
            path += &format!("\n    {}", grammar.show_production(bodies[body].production));
            needs = symbol(grammar, &bodies[body], leaf);
        }
        let message = format!(
            "`{}.{name}` has no value on a path from the start symbol",
            grammar.symbols[needs].name
        );
        let fault =
            self.faults.error(grammar.blame(declaration.layer, declaration.span.into()), message);
        let others = format!(
            "give the declaration a value for the root with `= ...`, or add `{start}` to its `on` list to make it an input"
        );
        match first {
            Some(child) => fault.note(format!("no equation sets it in any of:{path}")).help(
                format!("add `{}.{name} = ...;` to the first of these, {others}", child.name),
            ),
            None => fault.help(others),
        };
    }
}

/// A context or a chain that a child needs must come from its parent, unless an equation sets it.
pub(super) fn spread_up(
    grammar: &Grammar,
    id: DeclarationId,
    bodies: &[&Body],
    carriers: &mut Carriers,
) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, body) in bodies.iter().enumerate().rev() {
            let lhs = symbol(grammar, body, 0);
            if carriers[lhs].is_some() {
                continue;
            }
            let carries = |&leaf: &usize| {
                carriers[symbol(grammar, body, leaf)].is_some() && body.attributes(grammar, leaf)
            };
            let mut carriers_below = (1..body.leaves.len()).filter(carries);
            let unset = |&leaf: &usize| !body.defines(leaf, id);
            let found = match grammar.declarations[id].flow {
                Flow::Chain { reverse } => {
                    let is_original =
                        carriers_below.filter(|&leaf| body.is_original(grammar, leaf));
                    let mut live = body.live_leaves(grammar);
                    live.retain(carries);
                    // The first child starts the chain only if one equation, outside any list, sets it.
                    let starts = |&leaf: &usize| {
                        body.definitions
                            .iter()
                            .any(|d| d.target == Target::Attribute(leaf, id) && d.scope.is_empty())
                    };
                    let first = if reverse { live.last() } else { live.first() };
                    first
                        .copied()
                        .filter(|leaf| !starts(leaf))
                        .or(is_original.into_iter().find(|leaf| !starts(leaf)))
                }
                _ => carriers_below.find(unset),
            };
            if let Some(leaf) = found {
                carriers[lhs] = Some(Carrier::ForChild { body: index, leaf });
                changed = true;
            }
        }
    }
}

/// A merged attribute passes through the nonterminals that lie between two of its carriers.
fn spread_down(grammar: &Grammar, id: DeclarationId, bodies: &[Body], carriers: &mut Carriers) {
    let children = |body: &Body| {
        body.live_leaves(grammar).into_iter().map(|leaf| symbol(grammar, body, leaf)).collect()
    };
    let edges: Vec<(SymbolId, Vec<SymbolId>, bool)> = bodies
        .iter()
        .map(|body| (symbol(grammar, body, 0), children(body), body.defines(0, id)))
        .collect();
    let mut above_one: IdVec<SymbolId, bool> = carriers.iter().map(Option::is_some).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (lhs, children, stated) in &edges {
            for &child in children {
                if above_one[child] && !above_one[*lhs] {
                    above_one[*lhs] = true;
                    changed = true;
                }
                if above_one[child]
                    && !stated
                    && carriers[*lhs].is_some()
                    && carriers[child].is_none()
                {
                    carriers[child] = Some(Carrier::Own);
                    changed = true;
                }
            }
        }
    }
}
