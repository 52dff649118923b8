//! Reads a context-free grammar from a spec, or from BNF, yacc or EBNF.

use attrgram_compiler::front::{self, Lexicon};
use attrgram_compiler::model::{SymbolId, SymbolKind};
use attrgram_engine::__private::printable;
use attrgram_syntax::lr::Cfg;

use crate::failure::Failure;
use crate::grammar::Grammar;
use crate::host::Host;
use crate::message::Message;
use crate::notation::{self, Foreign, Syntax};
use crate::parser;
use crate::source::{Source, Text};
use crate::spec::Compilation;
use crate::tokens::Lexer;

/// The most cells in a table of nonterminals by symbols, which several algorithms make.
const MAX_CELLS: usize = 25_000_000;

/// The grammar in a text of plain BNF, whose faults are reported.
pub fn bnf(text: &Text, host: &dyn Host) -> Result<Grammar, Failure> {
    grammar(text, Some(Syntax::Bnf), host)
}

/// The grammar in a text, whose faults are reported. Without a `syntax`, its name decides.
pub fn grammar(text: &Text, syntax: Option<Syntax>, host: &dyn Host) -> Result<Grammar, Failure> {
    let name = printable(&text.name);
    let refuse = |foreign: Foreign, verb: &str| {
        let title = foreign.title();
        Failure::bad_input(format!("{name} {verb} {title}; agc reads only BNF, yacc and EBNF"))
    };
    if let (None, Some(foreign)) = (syntax, Foreign::of_name(&text.name)) {
        return Err(refuse(foreign, "is"));
    }
    let chosen = syntax.unwrap_or_else(|| match Syntax::of_name(&text.name) {
        Syntax::Bnf if notation::has_sections(&text.text) => Syntax::Yacc,
        by_name => by_name,
    });
    let (grammar, diagnostics) = match chosen {
        Syntax::Bnf => crate::bnf::read(&text.text),
        Syntax::Yacc => crate::yacc::read(&text.text),
        Syntax::Ebnf => crate::ebnf::read(&text.text),
    };
    let mut advice = "";
    if grammar.is_none() {
        if let Some(foreign) = Foreign::of_text(&text.text) {
            return Err(refuse(foreign, "looks like"));
        } else if chosen != Syntax::Yacc && notation::has_sections(&text.text) {
            advice = "\nit looks like yacc, which `--syntax yacc` reads";
        } else if chosen != Syntax::Ebnf && crate::ebnf::read(&text.text).0.is_some() {
            advice = "\nif it is EBNF, add `--syntax ebnf`";
        }
    }
    host.report(Message::Text(&diagnostics, text));
    match grammar {
        Some(grammar) => within_limit(grammar),
        None => Err(Failure::bad_input(format!("cannot read {name} as a grammar{advice}"))),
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
    let syntax = front::Syntax::new(grammar).map_err(|faults| refuse(&faults))?;
    let lexicon = Lexicon::new(grammar).map_err(|faults| refuse(&faults))?;
    let text = |&symbol: &SymbolId| match &grammar.symbols[symbol].kind {
        SymbolKind::Literal(text) => text.clone(),
        _ => grammar.symbols[symbol].name.clone(),
    };
    let texts = syntax.terminals.iter().map(text).collect();
    let parser = compiled.front.as_ref().map(|front| parser::load(grammar, front));
    let lexer = match lexicon.rules.needs_context() {
        true => Lexer::Driven(parser),
        false => Lexer::of_spec(&lexicon.table()),
    };
    let mut read = Grammar { parser, ..Grammar::new(syntax.cfg, texts, lexer) };
    for (terminal, &symbol) in syntax.terminals.iter().enumerate() {
        match &grammar.symbols[symbol].kind {
            SymbolKind::Layout(token) => read.layout.push((terminal, *token)),
            SymbolKind::Literal(text) if grammar.is_caseless(text) => read.caseless.push(terminal),
            _ => {}
        }
    }
    within_limit(read)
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
