//! Nonterminals that can be in no tree.

use attrgram_syntax::lr::{Cfg, Sets, Sym};
use attrgram_textbook::definition::{SymbolId, SymbolKind};
use attrgram_textbook::{Definition, Fault};

use super::lower::Lowered;

/// The nonterminals that derive no input. `numbers` says what each symbol is in `cfg`.
pub fn barren(cfg: &Cfg, numbers: &[Option<Sym>]) -> Vec<SymbolId> {
    let mut derives = vec![false; cfg.nonterminals.len()];
    for rule in Sets::new(cfg).productive_rules.iter() {
        derives[cfg.rules[rule].lhs] = true;
    }
    let is_barren = |&id: &usize| matches!(numbers[id], Some(Sym::Nonterminal(n)) if !derives[n]);
    (0..numbers.len()).filter(is_barren).map(SymbolId).collect()
}

/// Why the definition can be judged but not run, if that is so.
pub fn unrunnable(definition: &Definition, barren: &[SymbolId]) -> Vec<Fault> {
    let is_undefined = |id: &&SymbolId| definition[**id].kind == SymbolKind::Undefined;
    let undefined = Vec::from_iter(barren.iter().filter(is_undefined).map(|&id| {
        let name = &definition[id].name;
        Fault::error(definition[id].span, format!("`{name}` has no productions"))
            .note("its rules treat it as a nonterminal; `agc check` can judge them even so")
            .help(format!("add a production for it, such as `{name} -> ...`"))
    }));
    match undefined.is_empty() && barren.contains(&definition.start) {
        true => vec![endless(definition, definition.start, Fault::error)],
        false => undefined,
    }
}

/// Warnings about productions that no input can use. An exam's lone rule gets none.
pub fn unused(definition: &Definition, barren: &[SymbolId], lowered: &Lowered) -> Vec<Fault> {
    let start = &definition[definition.start].name;
    let is_whole = unrunnable(definition, barren).is_empty();
    let mut faults = vec![];
    for (id, symbol) in lowered.grammar.symbols.ids().zip(&definition.symbols) {
        let name = &symbol.name;
        if symbol.kind != SymbolKind::Nonterminal {
            continue;
        }
        if !lowered.analysis.useful.has(&lowered.grammar, id) {
            let message = format!("`{name}` cannot be reached from the start symbol `{start}`");
            let fault = Fault::warning(symbol.span, message)
                .note("its rules are neither run nor judged")
                .help("use it in a production, or put its own production first");
            faults.push(fault);
        } else if is_whole && barren.binary_search(&SymbolId(id.index())).is_ok() {
            faults.push(endless(definition, SymbolId(id.index()), Fault::warning));
        }
    }
    faults
}

fn endless(
    definition: &Definition,
    id: SymbolId,
    fault: fn(attrgram_engine::Span, String) -> Fault,
) -> Fault {
    let name = &definition[id].name;
    let message = format!("`{name}` derives no input, since its productions never come to an end");
    fault(definition[id].span, message).help("add an alternative that is not recursive")
}
