//! The lexer and the parser of a spec, and what is wrong with them.
//!
//! [`Syntax::new`], [`Lexicon::new`] and [`lr::build`] are the three steps. A tool that wants
//! tables with their conflicts calls them itself.

mod advice;
mod causes;
mod conflicts;
mod culprits;
mod examples;
mod keywords;
mod layout;
mod levels;
mod lexicon;
mod overlaps;
mod swallowed;
mod syntax;

use crate::fault::Faults;
use crate::lr::{self, Cfg, Method, Tables, TooLarge};
use crate::model::{Grammar, RankedWord, Symbol, SymbolId};
use crate::notation::ParserKind;
pub use lexicon::{Lexeme, Lexicon};
pub use syntax::{Build, MAX_OPTIONAL_PARTS, Reduction, Syntax};

/// A lexer and a parser without conflicts.
pub struct Front {
    /// The grammar that the parser follows, with lists and options expanded.
    pub cfg: Cfg,
    /// Its tables.
    pub tables: Tables,
    /// The lexer.
    pub lexicon: Lexicon,
    /// The symbol of each terminal.
    pub terminals: Vec<SymbolId>,
    /// The records that each rule makes.
    pub reductions: Vec<Reduction>,
}

/// `None` if the spec asks for no parser, or if an error was added to `faults`.
pub(crate) fn build(grammar: &Grammar, faults: &mut Faults) -> Option<Front> {
    let ParserKind::Lr(method) = grammar.parser else { return None };
    let lexicon = Lexicon::checked(grammar, faults);
    let syntax = Syntax::new(grammar).map_err(|errors| faults.0.extend(errors)).ok();
    let tables = syntax.as_ref().and_then(|syntax| {
        layout::warn_of_order(grammar, syntax, faults);
        checked_tables(grammar, syntax, lexicon.as_ref(), method, faults)
    });
    if let Some(lexicon) = &lexicon {
        overlaps::warn(grammar, lexicon, tables.as_ref(), faults);
    }
    let Syntax { cfg, terminals, reductions, .. } = syntax?;
    Some(Front { cfg, tables: tables?, lexicon: lexicon?, terminals, reductions })
}

/// Reports the errors in the tokens of a grammar whose productions are in doubt.
pub(crate) fn check_tokens(grammar: &Grammar, faults: &mut Faults) {
    Lexicon::checked(grammar, faults);
}

/// The symbol of each terminal. The lexer and the parser number them alike.
fn terminals(grammar: &Grammar) -> Vec<SymbolId> {
    let is_terminal = |symbol: &Symbol| symbol.is_token() && !symbol.is_choice();
    grammar.symbols.ids().filter(|&id| is_terminal(&grammar.symbols[id])).collect()
}

fn checked_tables(
    grammar: &Grammar,
    syntax: &Syntax,
    lexicon: Option<&Lexicon>,
    method: Method,
    faults: &mut Faults,
) -> Option<Tables> {
    let cfg = &syntax.cfg;
    let tables = lr::build(cfg, method);
    let tables = tables.map_err(|limit| report_size(grammar, method, limit, faults)).ok()?;
    if !tables.conflicts.is_empty() {
        causes::Reporter { grammar, syntax, lexicon, tables: &tables }.report(method, faults);
        return None;
    }
    // Tables that needed no precedence are those of an unambiguous grammar, and cannot loop.
    if !tables.deciding_rules.is_empty()
        && let Some(rule) = lr::endless_reduction(cfg, &tables)
    {
        let production = syntax.written(grammar, rule);
        let shown = grammar.show_production(production);
        faults
            .error(
                grammar.productions[production].place,
                format!("the parser could reduce `{shown}` for ever without reading a token"),
            )
            .note("precedence settles a conflict in favour of this reduction, which leads back to the same choice")
            .help("rewrite the productions so that no nonterminal derives itself, alone or after symbols that can be empty");
        return None;
    }
    warn_of_idle_precedence(grammar, syntax, &tables, faults);
    Some(tables)
}

fn report_size(grammar: &Grammar, method: Method, limit: TooLarge, faults: &mut Faults) {
    let help = match (method, limit) {
        (Method::Canonical, _) => {
            "remove `parser = lr1`: the default parser accepts the same inputs with fewer states"
        }
        (_, TooLarge::States) => {
            "each optional part doubles its production; move some into nonterminals of their own"
        }
        _ => {
            "use fewer symbols: one pattern can stand for many literals, and precedence for many levels of nonterminals"
        }
    };
    faults
        .error(grammar.symbols[grammar.start].place, "this grammar's parser would be too large")
        .note(format!("it needs {limit}"))
        .help(help);
}

fn warn_of_idle_precedence(
    grammar: &Grammar,
    syntax: &Syntax,
    tables: &Tables,
    faults: &mut Faults,
) {
    let by_terminals = tables.deciding_terminals.iter().map(|t| syntax.terminal_name(t));
    let by_rules = tables.deciding_rules.iter().filter_map(|r| syntax.precedence_word(grammar, r));
    let deciding: Vec<&str> = by_terminals.chain(by_rules).collect();
    for RankedWord { spelling: word, layer, place, .. } in &grammar.levels {
        // A word that is stated twice serves to relate two lines.
        let relates = grammar.levels.iter().filter(|other| other.spelling == *word).count() > 1;
        if *layer == grammar.own_layer() && !relates && !deciding.contains(&word.as_str()) {
            faults
                .warning(*place, format!("the precedence of `{word}` settles no conflict"))
                .note("precedence only chooses between two parses that the productions both allow")
                .help(format!("remove `{word}` from this line; the parser stays the same"));
        }
    }
}
