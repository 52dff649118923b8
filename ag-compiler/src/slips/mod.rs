//! A newcomer's slips that the notation would take in another sense, or that rustc would explain
//! in terms of generated code.

pub(crate) mod files;
mod items;
mod joins;
mod references;
pub(crate) mod signs;
pub(crate) mod types;

use crate::fault::Faults;
use crate::model::Grammar;

/// Refuses the equations that have a slip, and leaves their code out.
pub(crate) fn check_equations(module: &syn::ItemMod, grammar: &mut Grammar, faults: &mut Faults) {
    let items = items::Items::of(module);
    for id in grammar.equations.ids().collect::<Vec<_>>() {
        let equation = &grammar.equations[id];
        if equation.layer != grammar.own_layer() {
            continue;
        }
        let errors = faults.errors();
        joins::check(grammar, equation, faults);
        references::check(grammar, &items, equation, faults);
        if faults.errors() > errors {
            grammar.equations[id].code = Default::default();
        }
    }
}
