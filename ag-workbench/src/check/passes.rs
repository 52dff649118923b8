//! The passes of a schedule, in the spec's own names.

use attrgram_compiler::analysis::{self, Analysis};
use attrgram_compiler::model::Grammar;

pub struct Pass {
    pub on_demand: bool,
    pub attributes: Vec<Computed>,
}

pub struct Computed {
    pub name: String,
    pub symbols: Vec<String>,
    /// The module that declares it, if the spec has bases.
    pub module: Option<String>,
    pub waits_for: Vec<String>,
}

pub fn named(grammar: &Grammar, analysis: &Analysis) -> Vec<Pass> {
    let computed = |computed: &analysis::Computed| {
        let declaration = &grammar.declarations[computed.declaration];
        let mut waits_for = Vec::from_iter(
            computed.waits_for.iter().map(|&id| grammar.declarations[id].name.clone()),
        );
        waits_for.sort();
        waits_for.dedup();
        Computed {
            name: declaration.name.clone(),
            symbols: computed.symbols.iter().map(|&id| grammar.symbols[id].name.clone()).collect(),
            module: (grammar.layers.len() > 1)
                .then(|| grammar.layers[declaration.layer].name.clone()),
            waits_for,
        }
    };
    let pass = |pass: analysis::Pass| Pass {
        on_demand: pass.on_demand,
        attributes: pass.attributes.iter().map(computed).collect(),
    };
    analysis::passes(grammar, analysis).into_iter().map(pass).collect()
}
