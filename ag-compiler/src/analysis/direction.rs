//! Finds what keeps a grammar from being S-attributed or L-attributed.
//!
//! In `A -> X1 ... Xn` of an L-attributed grammar, an inherited attribute of `Xi` may read only
//!
//! - the inherited attributes of `A`,
//! - any attribute of `X1` to `Xi-1`, and
//! - the other inherited attributes of `Xi`, and its text.
//!
//! A local stands for all that it reads, and a symbol's text counts as synthesized.

use std::collections::HashSet;

use super::useful::Useful;
use crate::model::{AttributeId, Direction, Grammar, ProductionId, Role, Rule, Site, Source};

/// Where a value is that a pass from left to right has not reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whence {
    /// It belongs to a symbol further right.
    Right,
    /// The left side synthesizes it.
    Head,
    /// It is gathered from the whole list or option that the reader is in.
    Group,
    /// The reader's own symbol synthesizes it.
    Own,
}

/// A read by an inherited attribute of something that is known only later.
pub struct LateRead<'a> {
    /// The production of `rule`.
    pub production: ProductionId,
    /// The rule of the inherited attribute.
    pub rule: &'a Rule,
    /// The production of `source`. It is another if `rule` is inside a list.
    pub found_in: ProductionId,
    pub source: Source,
    /// The rule of the local that reads `source`, unless `rule` reads it itself.
    pub through: Option<&'a Rule>,
    pub whence: Whence,
}

impl LateRead<'_> {
    /// What is read, as an equation names it.
    pub fn show_source(&self, grammar: &Grammar) -> String {
        match self.source {
            Source::Slot(slot) => grammar.show_vertex(self.found_in, slot),
            source => grammar.show_source(self.found_in, source),
        }
    }
}

/// The rules that some tree uses.
pub fn useful_rules<'a>(
    grammar: &'a Grammar,
    useful: &'a Useful,
) -> impl Iterator<Item = (ProductionId, &'a Rule)> {
    grammar.rules().filter(|(id, _)| useful.productions[*id])
}

/// Those of them that define inherited attributes, but for the ones that carry a value into a list.
pub fn inheriting_rules<'a>(
    grammar: &'a Grammar,
    useful: &'a Useful,
) -> impl Iterator<Item = (ProductionId, &'a Rule)> {
    useful_rules(grammar, useful).filter(|(_, rule)| {
        let role = grammar.attributes[rule.target.attribute].role;
        rule.target.at > 0 && !matches!(role, Role::Import(_))
    })
}

/// The first inherited attribute that some tree has.
pub fn first_inherited(grammar: &Grammar, useful: &Useful) -> Option<AttributeId> {
    let defined: HashSet<AttributeId> =
        inheriting_rules(grammar, useful).map(|(_, rule)| rule.target.attribute).collect();
    grammar.attributes.ids().find(|&id| {
        let attribute = &grammar.attributes[id];
        attribute.direction == Direction::Inherited
            && !grammar.is_hidden(id)
            && (defined.contains(&id) || useful.has(grammar, attribute.symbol))
    })
}

/// Every late read, in the order of the rules.
pub fn late_reads<'a>(
    grammar: &'a Grammar,
    useful: &'a Useful,
) -> impl Iterator<Item = LateRead<'a>> {
    inheriting_rules(grammar, useful).flat_map(|(id, rule)| late_reads_of(grammar, id, rule))
}

fn late_reads_of<'a>(
    grammar: &'a Grammar,
    production: ProductionId,
    rule: &'a Rule,
) -> Vec<LateRead<'a>> {
    let reader = Site { production, at: rule.target.at };
    // Each value, with the occurrence before which it must be known, and the local that reads it.
    let mut pending = Vec::from_iter(rule.reads.iter().map(|&source| (source, reader, None)));
    let mut seen = HashSet::new();
    let mut found = vec![];
    while let Some((source, before, through)) = pending.pop() {
        if !seen.insert((source, before)) {
            continue;
        }
        let attribute = source.slot().map(|slot| (slot, &grammar.attributes[slot.attribute]));
        match attribute.map(|(slot, attribute)| (slot, attribute.role, attribute.direction)) {
            Some((slot, Role::Import(outer), _)) => {
                let group = grammar.symbols[grammar.attributes[slot.attribute].symbol].group();
                pending.extend(group.map(|group| (outer, group.owner, None)));
            }
            Some((slot, role, Direction::Local(_))) if !matches!(role, Role::Token(..)) => {
                if let Some(local) = grammar.productions[before.production].rule(slot) {
                    pending.extend(local.reads.iter().map(|&read| (read, before, Some(local))));
                }
            }
            _ => found.extend(lateness(grammar, source, before).map(|whence| LateRead {
                production,
                rule,
                found_in: before.production,
                source,
                through,
                whence,
            })),
        }
    }
    found
}

/// Why a value is not known before an occurrence is visited, if it is not.
fn lateness(grammar: &Grammar, source: Source, before: Site) -> Option<Whence> {
    let attribute = source.slot().map(|slot| &grammar.attributes[slot.attribute]);
    let at = match attribute.map(|attribute| attribute.role) {
        Some(Role::Token(_, token)) => token,
        _ => source.occurrence()?,
    };
    let is_synthesized =
        attribute.is_some_and(|attribute| attribute.direction == Direction::Synthesized);
    if at > before.at {
        Some(Whence::Right)
    } else if at == 0 {
        (is_synthesized || source == Source::Text(0)).then_some(Whence::Head)
    } else if at == before.at && is_synthesized {
        let is_group = grammar.symbol_at(before).group().is_some();
        Some(if is_group { Whence::Group } else { Whence::Own })
    } else {
        None
    }
}
