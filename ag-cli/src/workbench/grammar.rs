//! A context-free grammar, from a spec or from plain BNF, and how its parts are written.

use std::io;

use attrgram::__private::render_all;
use attrgram_compiler::front::{Lexicon, Syntax};
use attrgram_compiler::lr::{Cfg, Sym};
use attrgram_compiler::model::SymbolKind;

use super::bnf;
use super::tokens::Lexer;
use crate::failure::Failure;
use crate::input::Input;
use crate::spec::Source;
use crate::terminal::{printable, wants_colour};

/// The most cells in a table of nonterminals by symbols, which several algorithms make.
const MAX_CELLS: usize = 25_000_000;

pub struct Grammar {
    pub cfg: Cfg,
    /// For each terminal, its text, or its name if a regular expression matches it.
    pub texts: Vec<String>,
    pub lexer: Lexer,
}

impl Grammar {
    /// Reads a standard spec, a `.rs` file or plain BNF, and reports its faults.
    pub fn load(argument: &str) -> Result<Grammar, Failure> {
        let is_file = argument == "-" || std::path::Path::new(argument).is_file();
        let is_spec = argument.ends_with(".rs")
            || argument.contains(".rs:")
            || attrgram_specs::find(argument).is_some()
            || !(is_file || argument.contains(['.', '/', '\\']));
        let grammar = if is_spec { of_spec(argument)? } else { of_bnf(argument)? };
        let Cfg { nonterminals, terminals, .. } = &grammar.cfg;
        if nonterminals.len() * (nonterminals.len() + terminals.len()) > MAX_CELLS {
            return Err(Failure::bad_input(format!(
                "this grammar is too large: its nonterminals times its symbols may be at most {MAX_CELLS}"
            )));
        }
        Ok(grammar)
    }

    /// The name of a symbol. The end of input is `$`, unless the grammar has that itself.
    pub fn name(&self, symbol: Sym) -> &str {
        match symbol {
            Sym::Terminal(end) if end == self.cfg.end() => {
                if self.cfg.terminals.iter().any(|terminal| terminal.name == "$") {
                    "⊣"
                } else {
                    "$"
                }
            }
            _ => self.cfg.name(symbol),
        }
    }

    pub fn terminals(&self, terminals: impl IntoIterator<Item = usize>) -> Vec<&str> {
        terminals.into_iter().map(|terminal| self.name(Sym::Terminal(terminal))).collect()
    }

    pub fn symbols(&self, symbols: &[Sym]) -> String {
        if symbols.is_empty() {
            return "ε".into();
        }
        Vec::from_iter(symbols.iter().map(|&symbol| self.name(symbol))).join(" ")
    }

    pub fn rule(&self, rule: usize) -> String {
        let rule = &self.cfg.rules[rule];
        format!("{} -> {}", self.cfg.nonterminals[rule.lhs], self.symbols(&rule.rhs))
    }

    /// A rule after its number, which counts from 1.
    pub fn numbered(&self, rule: usize) -> String {
        format!("{}. {}", rule + 1, self.rule(rule))
    }
}

fn of_bnf(path: &str) -> Result<Grammar, Failure> {
    let input = Input::file(path.into());
    let text = input.read()?;
    let (grammar, diagnostics) = bnf::read(&text);
    let report = render_all(&diagnostics, &input.name(), &text, wants_colour(&io::stderr()));
    // If this fails there is nowhere left to say so.
    let _ = io::Write::write_all(&mut io::stderr(), report.as_bytes());
    grammar.ok_or_else(|| Failure::bad_input(format!("cannot read {} as a grammar", input.name())))
}

/// Faults in the equations do not matter here, and conflicts are what the workbench shows.
fn of_spec(argument: &str) -> Result<Grammar, Failure> {
    let source = Source::find(argument)?;
    let compiled = source.compile()?;
    let refuse = |faults: &[_]| {
        source.report(faults);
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
    let text = |&symbol: &usize| match &grammar.symbols[symbol].kind {
        SymbolKind::Literal(text) => text.clone(),
        _ => grammar.symbols[symbol].name.clone(),
    };
    let cfg = syntax.cfg.clone();
    let texts = syntax.terminals.iter().map(text).collect();
    Ok(Grammar { cfg, texts, lexer: Lexer::of_spec(grammar, syntax, lexicon)? })
}
