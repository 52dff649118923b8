//! Which values the copy of a subtree can take from the subtree itself.
//!
//! `child W: E = if E1.real { build::fadd(E1) } else { build::iadd(E1) };` attributes `E1` twice:
//! as the original, to choose, and as the copy. In `1 + 1 + 1` each of those has an original and a
//! copy of its own, so the work would double with each operator. But `real` depends on nothing
//! outside its subtree, so an original inside a copy just asks its *twin*, the node that it is a
//! copy of. After `share E1;` it asks for the values that depend on inherited ones too.

use std::collections::{BTreeSet, HashSet};

use super::graph::reachable;
use crate::fault::Faults;
use crate::model::{
    AttributeId, Direction, Flow, Grammar, IdVec, Origin, ProductionId, Role, Rule, Site, Slot,
    Source,
};

/// When an original takes a synthesized attribute from its twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// No original is asked for it.
    Never,
    /// It depends only on the subtree.
    Always,
    /// It depends on where the subtree is, so only after `share`.
    IfStated,
}

/// What a synthesized attribute depends on, apart from its node's subtree.
#[derive(Clone, Default, PartialEq, Eq)]
struct Outside {
    /// Attributes that the node inherits.
    inherited: BTreeSet<AttributeId>,
    /// Which node it is: a reference or a collection is not the same for a copy.
    identity: bool,
}

/// A read of an attribute of an original.
struct Read<'a> {
    site: Site,
    attribute: AttributeId,
    rule: &'a Rule,
}

/// By attribute. `needs` has what each may ask for.
pub fn sharing(
    grammar: &Grammar,
    needs: &IdVec<AttributeId, Vec<AttributeId>>,
    faults: &mut Faults,
) -> IdVec<AttributeId, Sharing> {
    let mut sharing = grammar.attributes.table(Sharing::Never);
    let reads = reads_of_originals(grammar);
    if reads.is_empty() {
        return sharing;
    }
    let outside = outside(grammar);
    let mut warned = HashSet::new();
    for read in &reads {
        let is_stated = grammar.occurrence(read.site).shared;
        let mut asked = reachable(needs, read.attribute);
        let can_double = !is_stated
            && is_shareable(grammar, read.attribute)
            && outside[read.attribute] != Outside::default()
            && computed_children(grammar, read.site.production).any(|child| asked[child]);
        if can_double && warned.insert(read.site) {
            warn_of_doubling(grammar, read, &outside[read.attribute], faults);
        }
        asked[read.attribute] = true;
        for id in asked.ids().filter(|&id| asked[id] && is_shareable(grammar, id)) {
            if outside[id] == Outside::default() {
                sharing[id] = Sharing::Always;
            } else if is_stated {
                sharing[id] = Sharing::IfStated;
            }
        }
    }
    warn_of_idle_equations(grammar, &reads, &outside, faults);
    sharing
}

fn is_shareable(grammar: &Grammar, id: AttributeId) -> bool {
    grammar.attributes[id].direction == Direction::Synthesized
        && !grammar.is_hidden(id)
        && !is_collected(grammar, id)
}

fn is_collected(grammar: &Grammar, id: AttributeId) -> bool {
    grammar.declaration(id).is_some_and(|declaration| declaration.flow == Flow::Collected)
}

/// The locals that hold the computed children of the written production around this one.
fn computed_children(grammar: &Grammar, id: ProductionId) -> impl Iterator<Item = AttributeId> {
    let written = &grammar.productions[grammar.productions[id].written];
    written.occurrences.iter().filter_map(|occurrence| occurrence.computed)
}

fn reads_of_originals(grammar: &Grammar) -> Vec<Read<'_>> {
    let remote: HashSet<&String> = grammar.equations.iter().flat_map(|e| &e.remote).collect();
    let mut reads = vec![];
    for (production, rule) in grammar.rules() {
        for &source in &rule.reads {
            let Some(at) = source.occurrence() else { continue };
            let site = Site { production, at };
            if !grammar.occurrence(site).is_original {
                continue;
            }
            let mut attributes = grammar.symbol_at(site).attributes.clone();
            match source {
                Source::Slot(slot) => attributes = vec![slot.attribute],
                Source::Node(_) => {
                    attributes.retain(|&id| remote.contains(&grammar.attributes[id].name));
                }
                _ => continue,
            }
            reads.extend(attributes.into_iter().map(|attribute| Read { site, attribute, rule }));
        }
    }
    reads
}

/// By attribute, for any tree: each production adds to what is known, until none does.
fn outside(grammar: &Grammar) -> IdVec<AttributeId, Outside> {
    let start = |id| Outside { inherited: BTreeSet::new(), identity: is_collected(grammar, id) };
    let mut known: IdVec<AttributeId, Outside> = grammar.attributes.ids().map(start).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (production, rule) in grammar.rules() {
            let id = rule.target.attribute;
            if grammar.attributes[id].direction == Direction::Synthesized {
                let found = follow(grammar, production, rule.target, &known);
                changed |= found != known[id];
                known[id] = found;
            }
        }
    }
    known
}

/// Adds what one production makes `target` depend on to what is known of it.
fn follow(
    grammar: &Grammar,
    id: ProductionId,
    target: Slot,
    known: &IdVec<AttributeId, Outside>,
) -> Outside {
    let production = &grammar.productions[id];
    let mut found = known[target.attribute].clone();
    let mut seen = HashSet::new();
    let mut pending = vec![target];
    while let Some(slot) = pending.pop() {
        if !seen.insert(slot) {
            continue;
        }
        found.identity |= is_collected(grammar, slot.attribute);
        if let Some(rule) = production.rule(slot) {
            for source in &rule.reads {
                found.identity |= matches!(source, Source::Node(_));
                pending.extend(source.slot());
                let tree = source.occurrence().and_then(|at| production.occurrences[at].computed);
                pending.extend(tree.map(|attribute| Slot { at: 0, attribute }));
            }
        } else if slot.at > 0 {
            let below = &known[slot.attribute];
            found.identity |= below.identity;
            pending.extend(below.inherited.iter().map(|&attribute| Slot { attribute, ..slot }));
        } else if grammar.attributes[slot.attribute].direction == Direction::Inherited {
            found.inherited.insert(slot.attribute);
        }
    }
    found
}

fn warn_of_doubling(grammar: &Grammar, read: &Read, outside: &Outside, faults: &mut Faults) {
    let written = &grammar.productions[grammar.productions[read.site.production].written];
    let declared_in = grammar.declaration(read.attribute).map(|declaration| declaration.layer);
    let layer = grammar.equation(read.rule).map_or(written.layer, |equation| equation.layer);
    if layer != grammar.own_layer() && declared_in != Some(grammar.own_layer()) {
        return;
    }
    let original = &grammar.occurrence(read.site).name;
    let name = &grammar.attributes[read.attribute].name;
    let cause = match outside.inherited.first() {
        Some(&inherited) => format!("the inherited `{}`", grammar.attributes[inherited].name),
        None => "a reference or a collection".into(),
    };
    let place = if read.rule.origin == Origin::Written {
        read.rule.place
    } else {
        grammar.occurrence(read.site).place
    };
    let message = format!(
        "reading `{original}.{name}` doubles the work each time that this production is nested"
    );
    faults
        .warning(grammar.blame(layer, place), message)
        .note(format!("`{name}` depends on {cause}, so `{original}` and its copy each compute it"))
        .help(format!("if it is the same for both, add `share {original};` to this production"));
}

/// Warns of each equation for an original on which nothing that is read of it depends.
fn warn_of_idle_equations(
    grammar: &Grammar,
    reads: &[Read],
    outside: &IdVec<AttributeId, Outside>,
    faults: &mut Faults,
) {
    for (production, rule) in grammar.rules() {
        let site = Site { production, at: rule.target.at };
        let is_own = grammar.equation(rule).is_some_and(|e| e.layer == grammar.own_layer());
        if !is_own || !grammar.occurrence(site).is_original {
            continue;
        }
        let id = rule.target.attribute;
        let depends = |read: &Read| {
            let below = &outside[read.attribute];
            read.attribute == id || below.identity || below.inherited.contains(&id)
        };
        let child = computed_children(grammar, production).next();
        if let Some(child) = child
            && matches!(grammar.attributes[id].role, Role::Declared(_))
            && !reads.iter().filter(|read| read.site == site).any(depends)
        {
            let original = &grammar.occurrence(site).name;
            let attribute = &grammar.attributes[id].name;
            faults.idle_equation(rule.place, original, attribute, &grammar.attributes[child].name);
        }
    }
}
