//! Adds the rules that books leave out: copies, and empty lists.
//!
//! ```text
//! S → E     { print(E.val) }       `E.val` is wanted, and so are `T.val` and `F.val` below it.
//! E → T                            `F.val` is set, so the two productions between copy it.
//! T → ( F )
//! F → num   { F.val = num.val }
//! ```

use std::collections::{HashMap, HashSet};

use attrgram_engine::Span;

use super::directions::is_list;
use crate::definition::{
    Attribute, AttributeId, AttributeKind, Expression, ExpressionKind, Origin, Placement,
    Production, Rule, Slot, Statement, SymbolId, SymbolKind, Target,
};
use crate::read::faults::Faults;
use crate::read::print::Printer;
use crate::{Definition, Fault};

/// The most attributes that the occurrences of all productions have together.
const MAX_SLOTS: usize = 200_000;

/// An attribute that may not exist yet.
type Key = (SymbolId, String);

/// A production that could copy an attribute from the occurrence `at`.
struct Link {
    production: usize,
    at: usize,
    parent: Key,
}

/// What the rules of a production set, in any branch.
pub fn set_slots(production: &Production) -> HashSet<Slot> {
    let mut slots = HashSet::new();
    for rule in &production.rules {
        rule.statement.targets(&mut |target| {
            if let Target::Slot(slot) = target {
                slots.insert(slot);
            }
        });
    }
    slots
}

/// For each symbol, the attributes that rules may set.
pub fn attributes_by_symbol(definition: &Definition) -> Vec<Vec<AttributeId>> {
    let mut table = vec![vec![]; definition.symbols.len()];
    for (index, attribute) in definition.attributes.iter().enumerate() {
        if matches!(attribute.kind, AttributeKind::Synthesized | AttributeKind::Inherited) {
            table[attribute.symbol.0].push(AttributeId(index));
        }
    }
    table
}

/// What a production should set, and does not.
pub fn unset_slots(
    definition: &Definition,
    production: &Production,
    table: &[Vec<AttributeId>],
) -> Vec<Slot> {
    let set = set_slots(production);
    let occurrences = production.occurrences.iter().enumerate();
    let slots = occurrences.flat_map(|(at, it)| {
        table[it.symbol.0].iter().map(move |&attribute| Slot { at, attribute })
    });
    let is_own = |slot: &Slot| {
        (definition[slot.attribute].kind == AttributeKind::Synthesized) == (slot.at == 0)
    };
    slots.filter(|slot| is_own(slot) && !set.contains(slot)).collect()
}

/// The place of the one nonterminal that a right side is, perhaps in brackets.
fn only_child(definition: &Definition, production: &Production) -> Option<usize> {
    let symbols: Vec<_> =
        production.occurrences[1..].iter().map(|it| &definition[it.symbol]).collect();
    let at = match symbols[..] {
        [_] => 1,
        [open, _, close]
            if matches!((&*open.name, &*close.name), ("(", ")") | ("[", "]") | ("{", "}")) =>
        {
            2
        }
        _ => return None,
    };
    (symbols[at - 1].kind == SymbolKind::Nonterminal).then_some(at)
}

pub fn add_copies(definition: &mut Definition, faults: &mut Faults) {
    let key = |attribute: &Attribute| (attribute.symbol, attribute.name.clone());
    let mut ids: HashMap<Key, AttributeId> =
        definition.attributes.iter().map(key).zip((0..).map(AttributeId)).collect();
    let set: Vec<HashSet<Slot>> = definition.productions.iter().map(set_slots).collect();
    let Some(mut links) = links(definition, &ids, &set) else {
        return faults.push(too_many());
    };
    let mut sources: Vec<AttributeId> =
        set.iter().flatten().filter(|slot| slot.at == 0).map(|slot| slot.attribute).collect();
    sources.sort_unstable();
    let mut copies = vec![];
    while let Some(source) = sources.pop() {
        for Link { production, at, parent } in
            links.remove(&key(&definition[source])).unwrap_or_default()
        {
            let attribute = *ids.entry(parent.clone()).or_insert_with(|| {
                let span = definition.productions[production].span;
                definition.attributes.push(Attribute {
                    name: parent.1,
                    symbol: parent.0,
                    kind: AttributeKind::Synthesized,
                    span,
                });
                AttributeId(definition.attributes.len() - 1)
            });
            sources.push(attribute);
            copies.push((production, Slot { at: 0, attribute }, Slot { at, attribute: source }));
        }
    }
    copies.sort_unstable();
    for (production, target, source) in copies {
        add_rule(definition, production, target, ExpressionKind::Attribute(source), Origin::Copy);
    }
}

/// For each attribute that is wanted of a child, the productions that would copy it.
fn links(
    definition: &Definition,
    ids: &HashMap<Key, AttributeId>,
    set: &[HashSet<Slot>],
) -> Option<HashMap<Key, Vec<Link>>> {
    let mut chains = vec![vec![]; definition.symbols.len()];
    for (index, production) in definition.productions.iter().enumerate() {
        chains[production.occurrences[0].symbol.0]
            .extend(only_child(definition, production).map(|at| (index, at)));
    }
    let synthesized =
        || definition.attributes.iter().filter(|it| it.kind == AttributeKind::Synthesized);
    let mut wanted: Vec<Key> = synthesized().map(|it| (it.symbol, it.name.clone())).collect();
    // A start symbol with no result of its own passes on all that it can.
    if !synthesized().any(|it| it.symbol == definition.start) {
        wanted.extend(synthesized().map(|it| (definition.start, it.name.clone())));
    }
    let mut seen = HashSet::new();
    let mut links: HashMap<Key, Vec<Link>> = HashMap::new();
    let mut steps = 0;
    while let Some(parent) = wanted.pop() {
        let id = ids.get(&parent).copied();
        if id.is_some_and(|id| definition[id].kind != AttributeKind::Synthesized)
            || !seen.insert(parent.clone())
        {
            continue;
        }
        for &(production, at) in &chains[parent.0.0] {
            steps += 1;
            if !id.is_some_and(|attribute| set[production].contains(&Slot { at: 0, attribute })) {
                let child =
                    (definition.productions[production].occurrences[at].symbol, parent.1.clone());
                wanted.push(child.clone());
                links.entry(child).or_default().push(Link {
                    production,
                    at,
                    parent: parent.clone(),
                });
            }
        }
        if steps > MAX_SLOTS {
            return None;
        }
    }
    Some(links)
}

pub fn add_empty_lists(definition: &mut Definition, faults: &mut Faults) {
    let table = attributes_by_symbol(definition);
    let occurrences = definition.productions.iter().flat_map(|production| &production.occurrences);
    if occurrences.map(|occurrence| table[occurrence.symbol.0].len()).sum::<usize>() > MAX_SLOTS {
        return faults.push(too_many());
    }
    for production in 0..definition.productions.len() {
        for slot in unset_slots(definition, &definition.productions[production], &table) {
            if is_list(&definition[slot.attribute].name) {
                add_rule(
                    definition,
                    production,
                    slot,
                    ExpressionKind::List(vec![]),
                    Origin::EmptyList,
                );
            }
        }
    }
}

fn add_rule(
    definition: &mut Definition,
    production: usize,
    target: Slot,
    kind: ExpressionKind,
    origin: Origin,
) {
    let span = definition.productions[production].span;
    let statement = Statement::Assign(vec![Target::Slot(target)], Expression { kind, span });
    let text =
        Printer::new(definition).of(&definition.productions[production]).statement(&statement);
    definition.productions[production].rules.push(Rule {
        statement,
        placement: Placement::End,
        origin,
        text,
        span,
    });
}

fn too_many() -> Fault {
    Fault::error(
        Span::default(),
        format!("the symbols of all productions have more than {MAX_SLOTS} attributes together"),
    )
}
