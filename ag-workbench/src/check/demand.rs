//! Which attributes are scheduled and which are evaluated on demand, and why.

use attrgram_compiler::analysis::Analysis;
use attrgram_compiler::model::{Attribute, AttributeId, Direction, Grammar, Role};

/// One attribute of one nonterminal, or a local.
pub struct Mode {
    pub attribute: String,
    /// Words that follow its name. `None` if it is scheduled.
    pub reason: Option<String>,
}

pub fn modes(grammar: &Grammar, analysis: &Analysis) -> Vec<Mode> {
    let mut seen = std::collections::HashSet::new();
    let mode = |(id, attribute): (AttributeId, &Attribute)| {
        let reason = analysis.demand.reasons[id].map(|reason| reason.explain(grammar));
        let name = match (attribute.role, attribute.direction) {
            (Role::Token(..) | Role::Check, _) => return None,
            (_, Direction::Local(production)) => {
                format!("{} in `{}`", attribute.name, grammar.show_production(production))
            }
            _ if grammar.is_hidden(id) => return None,
            _ => format!("{}.{}", grammar.symbols[attribute.symbol].name, attribute.name),
        };
        // The two ends of a chain have one name.
        seen.insert((name.clone(), reason.is_some())).then_some(Mode { attribute: name, reason })
    };
    grammar.attributes.iter_enumerated().filter_map(mode).collect()
}
