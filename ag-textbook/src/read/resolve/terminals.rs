//! Decides what each terminal matches, and which one an input may leave out.

use std::collections::{HashMap, HashSet};

use attrgram_syntax::lexer;

use super::neighbours::can_touch;
use crate::definition::{AttributeKind, Pattern, PatternSource, Production, SymbolId, SymbolKind};
use crate::read::faults::{Faults, shown};
use crate::read::layout::{Layout, Word};
use crate::read::names::{Class, class_of, is_letter};
use crate::read::patterns::{DECIMAL, DIGIT, IDENTIFIER, INTEGER, LETTER};
use crate::{Definition, Fault};

const MAX_DECLARED: usize = 100;

/// `bare` has the terminals that stand somewhere without quotes.
pub fn add_patterns(
    definition: &mut Definition,
    layout: &Layout,
    bare: &HashSet<SymbolId>,
    faults: &mut Faults,
) {
    let declared = declared(definition, layout, faults);
    let with = |kind| -> HashSet<SymbolId> {
        definition.attributes.iter().filter(|it| it.kind == kind).map(|it| it.symbol).collect()
    };
    let (value_is_read, text_is_read) = (with(AttributeKind::Number), with(AttributeKind::Text));
    let name = |id: SymbolId| &*definition[id].name;
    let class = |id: SymbolId| class_of(name(id)).filter(|_| bare.contains(&id));
    let is_numeric =
        |id| matches!(class(id), Some(Class::Number | Class::Digit)) || value_is_read.contains(&id);

    // Where the grammar spells numbers out, a terminal must not take several of their parts at once.
    let is_digit = |id| class(id) == Some(Class::Digit);
    let is_point = |id| name(id) == ".";
    let spells_integers = can_touch(definition, &is_digit, &is_digit);
    let spells_fractions = can_touch(definition, &is_numeric, &is_point)
        && can_touch(definition, &is_point, &is_numeric);
    let number = if spells_fractions { INTEGER } else { DECIMAL };

    let mut all = vec![];
    for id in (0..definition.symbols.len()).map(SymbolId).filter(|&id| definition[id].is_terminal())
    {
        let pattern = |regex: &str, source| Pattern { regex: regex.into(), source };
        if let Some(regex) = declared.get(&id) {
            all.push((id, vec![pattern(regex, PatternSource::Declared)]));
            continue;
        }
        let by_name = class(id).map(|class| match class {
            Class::Identifier => IDENTIFIER,
            Class::Number => number,
            Class::Digit => DIGIT,
            Class::Letter => LETTER,
        });
        let mut patterns = Vec::from_iter(by_name.map(|regex| pattern(regex, PatternSource::Name)));
        let is_named = name(id).starts_with(is_letter);
        if is_named
            && value_is_read.contains(&id)
            && by_name != Some(number)
            && !(is_digit(id) && spells_integers)
        {
            patterns.push(pattern(number, PatternSource::ValueIsRead));
        }
        let is_operator =
            is_named && (name(id).to_lowercase().ends_with("op") || name(id) == "rel");
        if is_operator && bare.contains(&id) && text_is_read.contains(&id) {
            let message = format!("{} matches only its own spelling", shown(name(id)));
            let help = format!("say what it stands for, as in `%token {} /<|>|==/`", name(id));
            faults.push(Fault::warning(definition[id].span, message).help(help));
        }
        all.push((id, patterns));
    }
    for (id, patterns) in all {
        definition.symbols[id.0].kind = SymbolKind::Terminal(patterns);
    }
}

/// The regular expression of each terminal that has a `%token` line.
fn declared<'a>(
    definition: &Definition,
    layout: &'a Layout,
    faults: &mut Faults,
) -> HashMap<SymbolId, &'a str> {
    let symbols = definition.symbols.iter().zip((0..).map(SymbolId));
    let ids: HashMap<(&str, bool), SymbolId> =
        symbols.map(|(it, id)| ((&*it.name, it.is_terminal()), id)).collect();
    let mut patterns: Vec<(SymbolId, &Word)> = vec![];
    for (name, regex) in &layout.tokens {
        let fault = match (ids.get(&(&*name.text, true)), regex) {
            _ if ids.contains_key(&(&*name.text, false)) => Fault::error(
                name.span,
                format!("{} has productions, so it is no terminal", shown(&name.text)),
            )
            .help("keep either the productions or this line"),
            (None, _) => {
                Fault::warning(name.span, format!("{} is in no production", shown(&name.text)))
                    .help("leave it out, or spell it as the productions do")
            }
            (Some(_), None) => continue,
            (Some(id), Some(_))
                if let Some((_, first)) = patterns.iter().find(|(other, _)| other == id) =>
            {
                Fault::error(name.span, format!("{} already has a pattern", shown(&name.text)))
                    .label(first.span, "it is given here")
                    .help("join the two with `|`")
            }
            _ if patterns.len() == MAX_DECLARED => {
                faults.push(Fault::error(
                    name.span,
                    format!("a definition has at most {MAX_DECLARED} `%token` patterns"),
                ));
                return HashMap::new();
            }
            (Some(&id), Some(regex)) => {
                patterns.push((id, regex));
                continue;
            }
        };
        faults.push(fault);
    }
    let regexes: Vec<_> =
        patterns.iter().map(|(_, regex)| lexer::Pattern::Regex(regex.text.clone())).collect();
    let errors = if regexes.is_empty() { None } else { lexer::build(&regexes).err() };
    for error in errors.into_iter().flatten() {
        faults.push(Fault {
            help: error.help,
            ..Fault::error(patterns[error.pattern].1.span, error.message)
        });
    }
    patterns.into_iter().map(|(id, regex)| (id, &*regex.text)).collect()
}

/// The `n` of `L → E n`, unless it stands anywhere but at the very end of an input.
pub fn end_marker(definition: &Definition) -> Option<SymbolId> {
    let [_, _, .., last] = &definition.productions[0].occurrences[..] else { return None };
    let marker = last.symbol;
    let is_marker = matches!(&*definition[marker].name, "n" | "$" | "\n")
        && definition[marker].kind == SymbolKind::Terminal(vec![]);
    let is_only_last = |production: &Production| {
        let [left, right @ ..] = &production.occurrences[..] else { return true };
        let is_ended =
            left.symbol == definition.start && right.last().is_some_and(|it| it.symbol == marker);
        let inner = &right[..right.len() - usize::from(is_ended)];
        inner.iter().all(|it| it.symbol != marker && it.symbol != definition.start)
    };
    (is_marker && definition.productions.iter().all(is_only_last)).then_some(marker)
}
