//! Operators without their quotes. `E -> E1 + T` is well formed: a list of `E`, and then a `T`.
//!
//! Blanks are no guide, since a macro cannot always see them. A sign is doubtful if it makes a list
//! of the production's own left side, or if the body applies the same operator to its neighbours.
//! It is an error only where the spec would be refused anyway, and otherwise a warning.

use super::items::{PRIMITIVES, last_segment};
use crate::fault::Faults;
use crate::front::Syntax;
use crate::lr;
use crate::model::{Flow, Grammar};
use crate::notation::ParserKind;
use crate::notation::syntax::{Element, Infix, Name, Rules, Word};

/// Reports the doubtful signs, and tells whether they were errors. If so, the faults from index
/// `first_doubtful` on are taken back, since they were found in productions that were not meant.
pub(crate) fn check(
    rules: &Rules,
    grammar: &Grammar,
    whole_syntax: bool,
    first_doubtful: usize,
    faults: &mut Faults,
) -> bool {
    rules.infixes.iter().for_each(|infix| warn_of_label(infix, grammar, faults));
    let is_doubtful = |infix: &&Infix| {
        // A separator that is no token has an error of its own.
        let is_told = !whole_syntax && ["++", "**"].contains(&infix.sign.as_str());
        !is_told && (is_recursive(infix, rules) || is_computed(infix, grammar))
    };
    let doubtful: Vec<&Infix> = rules.infixes.iter().filter(is_doubtful).collect();
    if doubtful.is_empty() {
        return false;
    }
    let is_refused = !whole_syntax
        || doubtful.iter().any(|infix| cannot_compile(infix, grammar))
        // After a `||`, the body belongs to the wrong alternative.
        || (faults.errors() > 0 && doubtful.iter().any(|infix| infix.sign == "||"))
        || has_conflicts(grammar);
    if is_refused && whole_syntax {
        faults.0.truncate(first_doubtful);
    }
    for Infix { before, sign, place, .. } in doubtful {
        let before = &before.text;
        let (meaning, other) = match sign.as_str() {
            "||" => ("makes an empty alternative".to_string(), "`| %empty |`".to_string()),
            "?" => (format!("makes `{before}` optional"), format!("`({before})?`")),
            _ => (format!("makes a list of `{before}`"), format!("`({before}){sign}`")),
        };
        let fault = faults.error(*place, format!("without quotes, this `{sign}` {meaning}"));
        fault
            .help(format!("write `\"{sign}\"` for the token, or {other} if that is what you mean"));
        fault.is_error = is_refused;
    }
    is_refused
}

/// Whether a word is a symbol's name, with or without a subscript.
fn means(word: &Name, symbol: &str) -> bool {
    word.text.strip_prefix(symbol).is_some_and(|rest| rest.bytes().all(|b| b.is_ascii_digit()))
}

/// `E -> E1 + ...`, or `E -> T + E1` beside `E -> T`.
fn is_recursive(infix: &Infix, rules: &Rules) -> bool {
    if !infix.is_first || infix.sign == ":" {
        return false;
    }
    // `E1` may be a nonterminal of its own.
    let is_lhs = |word: &Name| {
        let is_other = || rules.alternatives.iter().any(|other| other.lhs.text == word.text);
        word.text == infix.lhs || (means(word, &infix.lhs) && !is_other())
    };
    let has_unit_production = || {
        let mut own = rules.alternatives.iter().filter(|other| other.lhs.text == infix.lhs);
        own.any(|other| match &other.elements[..] {
            [Element::Symbol { word: Word::Name(only), .. }] => means(&infix.before, &only.text),
            _ => false,
        })
    };
    match infix.sign.as_str() {
        "+" | "*" => {
            is_lhs(&infix.before)
                || (infix.after.as_ref().is_some_and(is_lhs) && has_unit_production())
        }
        _ => is_lhs(&infix.before) && infix.after.is_some(),
    }
}

/// `S -> A + B { S.v = A.v + B.v; }`. A chain is one value even on a list.
fn is_computed(infix: &Infix, grammar: &Grammar) -> bool {
    let Some([left, _]) = &infix.operands else { return false };
    let mut namesakes = grammar.declarations.iter().filter(|d| d.name == *left).peekable();
    namesakes.peek().is_some() && namesakes.all(|d| !matches!(d.flow, Flow::Chain { .. }))
}

/// No crate can give a `Vec` an operator with a number on its right.
fn cannot_compile(infix: &Infix, grammar: &Grammar) -> bool {
    let Some([_, right]) = &infix.operands else { return false };
    let mut namesakes = grammar.declarations.iter().filter(|d| d.name == *right);
    let is_primitive =
        |ty| last_segment(ty).is_some_and(|s| PRIMITIVES.iter().any(|p| s.ident == p));
    is_computed(infix, grammar) && namesakes.all(|d| is_primitive(&d.ty))
}

fn has_conflicts(grammar: &Grammar) -> bool {
    let ParserKind::Lr(method) = grammar.parser else { return false };
    let Ok(syntax) = Syntax::new(grammar) else { return false };
    lr::build(&syntax.cfg, method).is_ok_and(|tables| !tables.conflicts.is_empty())
}

/// `D -> id : T` has one symbol, a `T` that goes by the name `id`.
fn warn_of_label(infix: &Infix, grammar: &Grammar, faults: &mut Faults) {
    let Infix { before, after: Some(after), .. } = infix else { return };
    if infix.sign != ":" {
        return;
    }
    let symbols = || grammar.symbols.iter();
    let is_token = symbols().any(|symbol| symbol.is_token() && symbol.name == before.text);
    if is_token && symbols().any(|symbol| symbol.is_nonterminal() && means(after, &symbol.name)) {
        let message = format!(
            "without quotes, this `:` makes `{}` a label for `{}`, and not the token",
            before.text, after.text
        );
        faults
            .warning(infix.place, message)
            .help("write `\":\"` for the token, or choose another label");
    }
}
