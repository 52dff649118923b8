//! Decides what every name means, and adds the rules that are implied.

mod calls;
mod directions;
mod doubts;
mod expressions;
mod implied;
mod left_sides;
mod mentions;
mod neighbours;
mod right_sides;
mod scope;
mod statements;
mod symbols;
mod terminals;
mod unset;
mod variables;

use super::faults::Faults;
use super::layout::Layout;
use super::rules::Parsed;
use crate::Definition;

pub fn resolve(layout: &Layout, parsed: &Parsed, faults: &mut Faults) -> Option<Definition> {
    let mentions = mentions::collect(layout, parsed);
    let productions = right_sides::read(layout, &mentions, faults);
    faults.gate(())?;
    let (mut definition, written) = symbols::define(layout, &productions, &mentions, faults);
    faults.gate(())?;
    let uses = statements::add_rules(&mut definition, layout, parsed, &written.words, faults);
    faults.gate(())?;
    directions::decide(&mut definition, &uses, faults);
    faults.gate(())?;
    implied::add_copies(&mut definition, faults);
    faults.gate(())?;
    directions::check_sources(&mut definition, &uses, faults);
    implied::add_empty_lists(&mut definition, faults);
    terminals::add_patterns(&mut definition, layout, &written.bare, faults);
    faults.gate(())?;
    definition.end_marker = terminals::end_marker(&definition);
    variables::decide_sharing(&mut definition, faults);
    unset::warn(&definition, faults);
    doubts::check(&definition, faults);
    faults.gate(definition)
}
