//! Repairs an input that a grammar rejects.
//!
//! The engine's parser makes the repair, and only its tokens are kept. Those are then parsed like
//! the tokens of any input, so an ambiguous grammar still gives all their trees.

#[cfg(test)]
mod tests;

use attrgram_compiler::MAX_PRODUCTIONS;
use attrgram_compiler::front::{Front, Lexeme, Lexicon, Syntax};
use attrgram_compiler::plan::Layout;
use attrgram_engine::__private::Parser;
use attrgram_engine::__private::schema::Kind;
use attrgram_engine::{Diagnostic, Node, Tree};
use attrgram_syntax::lr::{self, Cfg, Rule, Sets, Sym};

use crate::grammar::Grammar;
use crate::model::model;
use crate::parser::load_with;
use crate::tokens::{Lexer, Token};

pub const CONFLICTS: &str = "the grammar's LR table has conflicts";
const TOO_LARGE: &str = "the grammar is too large";
const BARREN: &str = "a production of the grammar derives no sentence";

/// An input with tokens put in and left out.
pub struct Repaired {
    /// The last is the end of input.
    pub tokens: Vec<Token>,
    /// What was assumed.
    pub errors: Vec<Diagnostic>,
}

/// Repairs a text that the grammar rejects, or says why it cannot.
pub fn repair(grammar: &Grammar, text: &str) -> Result<Repaired, &'static str> {
    let (parser, has_conflicts) = match grammar.parser {
        Some(parser) => (parser, false),
        None => make_parser(grammar)?,
    };
    let unmarked = grammar.end_marker().and_then(|marker| text.trim_end().strip_suffix(marker));
    let (tree, errors) = parser.parse_repairing(unmarked.unwrap_or(text));
    // A table whose conflicts are settled by default may refuse what is right. Only one error is sure.
    if errors.is_empty() || has_conflicts && errors.len() > 1 {
        return Err(CONFLICTS);
    }
    let tokens = leaves(parser, &tree).ok_or("the missing token could be one of several")?;
    Ok(Repaired { tokens: grammar.lexer.ended(tokens, grammar.cfg.end()), errors })
}

/// The engine's parser for a plain grammar, and whether its table had conflicts.
fn make_parser(grammar: &Grammar) -> Result<(&'static Parser, bool), &'static str> {
    let lexicon = grammar.lexer.lexicon(grammar.cfg.end()).ok_or(CONFLICTS)?;
    let mut cfg = grammar.lr_cfg().into_owned();
    if let Lexer::Marked(_, marker) = grammar.lexer {
        make_optional(&mut cfg, marker);
    }
    if cfg.rules.len() > MAX_PRODUCTIONS {
        return Err(TOO_LARGE);
    }
    if Sets::new(&cfg).productive_rules.iter().count() < cfg.rules.len() {
        return Err(BARREN);
    }
    let tables = lr::build(&cfg, lr::Method::Minimal).map_err(|_| TOO_LARGE)?;
    if lr::endless_reduction(&cfg, &tables).is_some() {
        return Err(CONFLICTS);
    }
    let has_conflicts = !tables.conflicts.is_empty();
    let model = model(grammar, &cfg, &literals(grammar, &lexicon));
    let Syntax { terminals, reductions, .. } = Syntax::new(&model).map_err(|_| TOO_LARGE)?;
    let front = Front { cfg, tables, lexicon, terminals, reductions };
    // Linked, so that no production is elided: they may form a cycle.
    Ok((load_with(&model, &front, &Layout::new(&model, true)), has_conflicts))
}

/// Lets an input leave out the marker that ends each production of the start symbol.
fn make_optional(cfg: &mut Cfg, marker: usize) {
    let lhs = cfg.nonterminals.len();
    let unmarked = |rule: &Rule| {
        let rhs = rule.rhs.strip_suffix(&[Sym::Terminal(marker)])?.to_vec();
        (rule.lhs == cfg.start).then_some(Rule { lhs, rhs, level: None, has_prec: false })
    };
    let rules = Vec::from_iter(cfg.rules.iter().filter_map(unmarked));
    cfg.rules.extend(rules);
    let rhs = vec![Sym::Nonterminal(cfg.start)];
    cfg.rules.push(Rule { lhs, rhs, level: None, has_prec: false });
    cfg.nonterminals.push(cfg.nonterminals[cfg.start].clone());
    cfg.start = lhs;
}

/// For each terminal, whether it matches only its own text. Only such a one can be offered as a fix.
fn literals(grammar: &Grammar, lexicon: &Lexicon) -> Vec<bool> {
    let mut examples = vec![Vec::new(); grammar.texts.len()];
    for (lexeme, example) in lexicon.lexemes.iter().zip(&lexicon.dfa.examples) {
        if let Lexeme::Token(terminal) = *lexeme {
            examples[terminal].push(example);
        }
    }
    let is_literal = |(terminal, text)| {
        let has_pattern = Option::is_some(&grammar.patterns[terminal]);
        !has_pattern && examples[terminal] == [text]
    };
    grammar.texts.iter().enumerate().map(is_literal).collect()
}

/// The tokens of a tree. `None` if one stands for a whole choice.
fn leaves(parser: &Parser, tree: &Tree) -> Option<Vec<Token>> {
    let symbols = parser.schema().symbols;
    let is_terminal = |kind: Kind| kind.is_token() && !matches!(kind, Kind::Choice(_));
    let terminals = Vec::from_iter((0..symbols.len()).filter(|&id| is_terminal(symbols[id].kind)));
    let token = |node: Node| {
        let terminal = terminals.binary_search(&node.__symbol()).ok()?;
        Some(Token { terminal, span: node.span(), is_missing: node.is_missing() })
    };
    tree.root().descendants().filter(Node::is_token).map(token).collect()
}
