//! The equations that the user did not have to write.

use std::collections::BTreeSet;

use attrgram_compiler::model::{Grammar, Origin, ProductionId, Rule, Slot};

/// One such equation.
pub struct Generated {
    /// The production as it was written, and the line on which it was.
    pub production: String,
    pub line: usize,
    pub equation: String,
    /// What supplies it.
    pub by: &'static str,
}

/// In the order of the productions. Those within a list or an option go with the one that has it.
pub fn equations(grammar: &Grammar) -> Vec<Generated> {
    let shown = grammar.rules().filter(|(_, rule)| !grammar.is_hidden(rule.target.attribute));
    let mut rules: Vec<_> =
        shown.filter_map(|(id, rule)| Some((id, rule, rule.origin.generator()?))).collect();
    // From left to right, and then the left side: the order in which values usually flow.
    rules.sort_by_cached_key(|&(id, rule, _)| {
        let production = &grammar.productions[id];
        let at = rule.target.at;
        (production.written, at == 0, production.occurrences[at].place.first.start())
    });
    let describe = |(id, rule, by): (ProductionId, &Rule, _)| Generated {
        production: grammar.show_production(id),
        line: grammar.productions[grammar.productions[id].written].place.line(),
        equation: match rule.origin {
            Origin::Chain => chain_link(grammar, id, rule),
            _ => grammar.show_rule(id, rule),
        },
        by,
    };
    rules.into_iter().map(describe).collect()
}

/// Around a list or an option, where a chain's value comes from depends on the input.
fn chain_link(grammar: &Grammar, id: ProductionId, rule: &Rule) -> String {
    let mut pending: Vec<_> = rule.slots().map(|slot| (id, slot)).collect();
    let mut seen = BTreeSet::new();
    let mut sources = vec![];
    while let Some((id, slot)) = pending.pop() {
        if !seen.insert((id, slot)) {
            continue;
        }
        if !grammar.is_hidden(slot.attribute) {
            let place = grammar.productions[id].occurrences[slot.at].place;
            sources.push((slot.at > 0, place.first.start(), grammar.show_vertex(id, slot)));
            continue;
        }
        for (id, rule) in definitions(grammar, id, slot) {
            pending.extend(rule.slots().map(|slot| (id, slot)));
        }
    }
    sources.sort();
    let sources: Vec<String> = sources.into_iter().map(|(.., name)| name).collect();
    let target = grammar.show_vertex(id, rule.target);
    match &sources[..] {
        [only] => format!("{target} = {only}"),
        _ => format!("{target} = latest({})", sources.join(", ")),
    }
}

/// The rules that can give a value to an attribute of a group, as production `id` sees it.
fn definitions(grammar: &Grammar, id: ProductionId, slot: Slot) -> Vec<(ProductionId, &Rule)> {
    let symbol = &grammar.symbols[grammar.productions[id].occurrences[slot.at].symbol];
    let sites = match symbol.group() {
        Some(group) if slot.at == 0 => vec![(group.owner.production, group.owner.at)],
        _ => symbol.productions.iter().map(|&id| (id, 0)).collect(),
    };
    let rule = |(id, at): (ProductionId, usize)| {
        Some((id, grammar.productions[id].rule(Slot { at, ..slot })?))
    };
    sites.into_iter().filter_map(rule).collect()
}
