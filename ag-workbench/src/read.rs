//! Reads a context-free grammar from a spec or from plain BNF.

use attrgram_compiler::front::{Lexicon, Syntax};
use attrgram_compiler::model::{SymbolId, SymbolKind};
use attrgram_engine::__private::printable;
use attrgram_syntax::lr::Cfg;

use crate::failure::Failure;
use crate::grammar::Grammar;
use crate::host::Host;
use crate::message::Message;
use crate::source::{Source, Text};
use crate::spec::Compilation;
use crate::tokens::Lexer;

/// The most cells in a table of nonterminals by symbols, which several algorithms make.
const MAX_CELLS: usize = 25_000_000;

/// The grammar in a text of plain BNF, whose faults are reported.
pub fn bnf(text: &Text, host: &dyn Host) -> Result<Grammar, Failure> {
    let (grammar, diagnostics) = crate::bnf::read(&text.text);
    host.report(Message::Text(&diagnostics, text));
    match grammar {
        Some(grammar) => within_limit(grammar),
        None => Err(Failure::bad_input(format!("cannot read {} as a grammar", text.name))),
    }
}

/// The productions of a spec. Faults in its equations do not matter here, and its conflicts are
/// what the workbench shows.
pub fn spec(source: &Source, host: &dyn Host) -> Result<Grammar, Failure> {
    let Compilation { compiled, sources, .. } = Compilation::of_source(source, host)?;
    let refuse = |faults: &[_]| {
        host.report(Message::Spec(faults, &sources));
        Failure::bad_input(format!(
            "cannot read the productions of {}",
            printable(&source.file_name)
        ))
    };
    let Some(grammar) = compiled.grammar.as_ref().filter(|_| compiled.has_whole_syntax) else {
        return Err(refuse(&compiled.faults));
    };
    let syntax = Syntax::new(grammar).map_err(|faults| refuse(&faults))?;
    let lexicon = Lexicon::new(grammar).map_err(|faults| refuse(&faults))?;
    let text = |&symbol: &SymbolId| match &grammar.symbols[symbol].kind {
        SymbolKind::Literal(text) => text.clone(),
        _ => grammar.symbols[symbol].name.clone(),
    };
    let texts = syntax.terminals.iter().map(text).collect();
    within_limit(Grammar::new(syntax.cfg, texts, Lexer::of_spec(&lexicon)))
}

pub(crate) fn within_limit(grammar: Grammar) -> Result<Grammar, Failure> {
    let Cfg { nonterminals, terminals, .. } = &grammar.cfg;
    if nonterminals.len() * (nonterminals.len() + terminals.len()) > MAX_CELLS {
        return Err(Failure::bad_input(format!(
            "this grammar is too large: its nonterminals times its symbols may be at most {MAX_CELLS}"
        )));
    }
    Ok(grammar)
}
