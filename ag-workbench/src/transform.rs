//! `transform`: a grammar without its left recursion and common prefixes, as plain BNF.

use std::io::Write;

use attrgram_syntax::lr::Sym;
use attrgram_syntax::transform::{Draft, TooLarge};

use crate::bnf::{self, Names};
use crate::failure::{Failure, Outcome};
use crate::grammar::{Grammar, Origin};
use crate::latex;
use crate::scaffold::identifier;

/// The transformations to make.
#[derive(Clone, Copy)]
pub struct Options {
    /// Remove direct and indirect left recursion.
    pub left_recursion: bool,
    /// Factor out common prefixes.
    pub left_factor: bool,
}

/// Writes the transformed grammar.
pub fn run(grammar: &Grammar, options: Options, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let (draft, notes) = transformed(grammar, options)?;
    let rules = to_bnf(&draft, grammar);
    Ok(Outcome::fine(write!(out, "{notes}{rules}")))
}

/// Writes the transformed grammar as a table for LaTeX, with any notes as comments.
pub fn run_latex(
    grammar: &Grammar,
    options: Options,
    out: &mut dyn Write,
) -> Result<Outcome, Failure> {
    let (draft, notes) = transformed(grammar, options)?;
    let terminals = grammar.terminals(0..=grammar.cfg.end());
    let rules =
        spelt_rules(&draft, grammar, &Vec::from_iter(terminals.iter().map(|&name| name.into())));
    let blocks = latex::tables::rules(terminals.into_iter(), draft.names(), &rules);
    let written = latex::write_file(&blocks, out);
    Ok(Outcome::fine(written.and_then(|()| write!(out, "{}", notes.replace("//", "%")))))
}

/// The new grammar, and comments on how it differs in other ways.
fn transformed(grammar: &Grammar, options: Options) -> Result<(Draft<'_>, String), Failure> {
    let mut draft = draft(grammar)?;
    let mut notes = String::new();
    if !grammar.cfg.precedence.assoc.is_empty() {
        let source = if matches!(grammar.origin, Origin::Plain) { "spec" } else { "file" };
        notes += &format!(
            "// Plain BNF has no precedence lines, so those of the {source} are left out.\n"
        );
    }
    if matches!(&grammar.origin, Origin::Ebnf { classes, .. } if !classes.is_empty()) {
        notes += "// Plain BNF has no classes of characters, so each is a terminal in quotes.\n";
    }
    if options.left_recursion && draft.remove_left_recursion().map_err(too_large)? {
        notes += "// Empty rules or cycles hid some left recursion, so they were removed first.\n";
    }
    if options.left_factor {
        draft.left_factor().map_err(too_large)?;
    }
    Ok((draft, notes))
}

fn too_large(limit: TooLarge) -> Failure {
    Failure::bad_input(format!("rewriting this grammar takes {limit}"))
}

/// A draft of the grammar, with names that plain BNF can spell.
pub(crate) fn draft(grammar: &Grammar) -> Result<Draft<'_>, Failure> {
    Draft::new(&grammar.cfg, list_name).ok_or_else(|| {
        let message = "the start symbol derives no string of terminals, so no rule would be left";
        Failure::bad_input(message.into())
    })
}

/// A spec's list is called by its spelling, such as `Stmt+`, which becomes `<list of Stmt>`.
fn list_name(name: &str) -> Option<String> {
    if bnf::is_name(name) {
        return None;
    } else if !name.contains('+') {
        // Such as yacc's `$@1` and `if-statement`.
        return Some(identifier(name));
    }
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Some(format!("<list of {}>", Vec::from_iter(words).join(" ")))
}

/// The rules of a draft of `original`, as plain BNF.
pub(crate) fn to_bnf(draft: &Draft, original: &Grammar) -> String {
    let nonterminals = draft.names();
    let texts = original.texts.iter().map(String::as_str);
    let names = Names::new(nonterminals.iter().map(String::as_str), texts.clone());
    let spelt = Vec::from_iter(texts.clone().map(|text| names.spell(text)));
    let bnf = listing(draft, original, &spelt);
    if bnf::is_plain(&bnf) {
        return bnf;
    }
    // Among these rules a terminal such as `ab` or `∈` would be read as something else.
    listing(draft, original, &Vec::from_iter(texts.map(bnf::quoted)))
}

fn listing(draft: &Draft, original: &Grammar, terminals: &[String]) -> String {
    let line = |(left, alternatives): (String, Vec<String>)| {
        format!("{left} -> {}\n", alternatives.join(" | "))
    };
    spelt_rules(draft, original, terminals).into_iter().map(line).collect()
}

/// Each nonterminal with its alternatives.
fn spelt_rules(
    draft: &Draft,
    original: &Grammar,
    terminals: &[String],
) -> Vec<(String, Vec<String>)> {
    let nonterminals = draft.names();
    let word = |symbol: &Sym| match *symbol {
        Sym::Terminal(terminal) => &*terminals[terminal],
        Sym::Nonterminal(nonterminal) => &*nonterminals[nonterminal],
    };
    let right_side = |symbols: &Vec<Sym>| -> String {
        if symbols.is_empty() {
            "ε".into()
        } else {
            Vec::from_iter(symbols.iter().map(word)).join(" ")
        }
    };
    let mut rules = Vec::new();
    for (nonterminal, alternatives) in draft.listing() {
        let marker = original.marker_after(nonterminal);
        let right_sides =
            Vec::from_iter(alternatives.iter().map(|symbols| right_side(symbols) + &marker));
        rules.push((nonterminals[nonterminal].clone(), right_sides));
    }
    rules
}
