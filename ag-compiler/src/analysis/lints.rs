//! Warnings about parts of a spec that can have no effect.

use std::collections::HashSet;

use super::useful::Useful;
use crate::fault::Faults;
use crate::model::{Flow, Grammar, Role};

pub fn check(grammar: &Grammar, useful: &Useful, faults: &mut Faults) {
    let whole_rules = faults.errors() == 0;
    symbols(grammar, useful, faults);
    // An extension, or an equation that is missing, may be the one that reads it.
    if whole_rules && !grammar.extensible {
        attributes(grammar, faults);
    }
}

fn symbols(grammar: &Grammar, useful: &Useful, faults: &mut Faults) {
    let start = &grammar.symbols[grammar.start];
    let start_derives = useful.smallest[grammar.start].is_some();
    for (id, symbol) in grammar
        .symbols
        .iter_enumerated()
        .filter(|(_, s)| s.is_nonterminal() && s.layer == grammar.own_layer())
    {
        let name = &symbol.name;
        if useful.smallest[id].is_none() {
            let message = format!(
                "`{name}` derives no input: each of its productions needs a nonterminal that never ends"
            );
            let fault = if id == grammar.start {
                faults.error(symbol.place, message)
            } else {
                faults.warning(symbol.place, message)
            };
            fault.help("add an alternative that is not recursive");
        } else if start_derives && !useful.has(grammar, id) {
            let fault = faults.warning(
                symbol.place,
                format!("`{name}` cannot be reached from the start symbol `{}`", start.name),
            );
            fault.help(format!("use it in a production, remove it, or start from it with `#[grammar(start = {name})]`"));
        }
    }
}

fn attributes(grammar: &Grammar, faults: &mut Faults) {
    // Passing a value on by a generated equation is no use of it.
    let read = grammar
        .rules()
        .filter(|(_, rule)| rule.origin.generator().is_none())
        .flat_map(|(_, rule)| rule.slots().map(|slot| slot.attribute))
        .chain(grammar.read_for_editor());
    let returned = grammar.symbols[grammar.start]
        .attributes
        .iter()
        .copied()
        .filter(|&id| grammar.attributes[id].direction == crate::model::Direction::Synthesized);
    let declared =
        read.chain(returned).filter(|&id| matches!(grammar.attributes[id].role, Role::Declared(_)));
    let mut used: HashSet<&str> = declared.map(|id| &*grammar.attributes[id].name).collect();
    used.extend(grammar.equations.iter().flat_map(|equation| &equation.remote).map(String::as_str));
    for declaration in grammar
        .declarations
        .iter()
        .filter(|d| d.layer == grammar.own_layer() && d.flow != Flow::Local && !d.is_optional())
    {
        let name = &declaration.name;
        if !used.contains(&**name) && !name.starts_with('_') && declaration.docs.is_empty() {
            let fault = faults.warning(
                declaration.span,
                format!("nothing reads the attribute `{name}`, and it is not a result"),
            );
            fault.help("remove it, or declare it on the start symbol too; if it is only for the annotated tree, say so in a doc comment on it");
        }
    }
}
