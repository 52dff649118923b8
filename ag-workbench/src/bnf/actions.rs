//! Takes the semantic actions out, and tells their braces from braces that are terminals.
//!
//! ```text
//! S -> a { print 1 }       an action: it starts with a verb that the grammar has nowhere else
//! E -> T { E.val = T.val } an action: it has an attribute
//! S -> { S }               terminals
//! S -> a {count++}         terminals, with a warning
//! ```

use std::collections::HashSet;
use std::ops::Range;

use super::faults::Faults;
use super::vocabulary::{Vocabulary, is_usual};
use super::words::{Placed, Word};

/// What the actions in books start with.
const VERBS: [&str; 12] = [
    "print", "printf", "println", "puts", "write", "output", "out", "cout", "emit", "gen",
    "addtype", "enter",
];
/// Signs that are more at home in code than in a grammar.
const CODE_SIGNS: [&str; 8] = ["=", ":=", "(", "++", "--", "+=", "-=", "←"];

/// The words without their actions.
pub fn drop<'a>(words: &[Placed<'a>], faults: &mut Faults) -> Vec<Placed<'a>> {
    let groups = braced(words);
    let outside = without(words, &groups);
    let vocabulary = Vocabulary::new(&outside);
    let mut actions = vec![];
    let mut told = HashSet::new();
    for group in groups {
        let span = words[group.start].1.to(words[group.end - 1].1);
        let inside = &words[group.start + 1..group.end - 1];
        if is_action(inside, &vocabulary) {
            if actions.is_empty() {
                faults.warning(span, "this is taken for an action, and plain BNF leaves actions out; name the file `.sdd` to run them, or write `\"{\"` and `\"}\"` for terminals");
            }
            actions.push(group);
        } else if may_be_action(&words[group], &vocabulary) && told.insert(inside[0].0.bare()) {
            faults.warning(span, "these braces and what they hold are taken for terminals; if this is an action, leave it out or name the file `.sdd`, and if not, write `\"{\"` and `\"}\"`");
        }
    }
    let kept = without(words, &actions);
    let is_equation = |words: &&[Placed]| {
        is_attribute(words, &vocabulary) && matches!(words[3].0, Word::Sign("=" | ":=" | "←"))
    };
    if let Some(equation) = kept.windows(4).find(is_equation) {
        faults.warning(equation[0].1.to(equation[3].1), "this looks like a semantic rule, but is taken for symbols; leave it out, or name the file `.sdd`");
    }
    kept
}

/// The outermost pairs of braces. Each lies within one rule, but may run over several lines.
fn braced(words: &[Placed]) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = vec![];
    let mut open = vec![];
    let in_rules = words.iter().enumerate().skip_while(|(_, (word, _))| *word != Word::Arrow);
    for (index, (word, _)) in in_rules {
        match word {
            Word::Arrow => open.clear(),
            Word::Sign("{") => open.push(index),
            Word::Sign("}") => {
                let Some(start) = open.pop() else { continue };
                while groups.pop_if(|inner| inner.start > start).is_some() {}
                groups.push(start..index + 1);
            }
            _ => {}
        }
    }
    groups
}

fn without<'a>(words: &[Placed<'a>], groups: &[Range<usize>]) -> Vec<Placed<'a>> {
    let mut kept = vec![];
    let mut next = 0;
    for group in groups {
        kept.extend_from_slice(&words[next..group.start]);
        next = group.end;
    }
    kept.extend_from_slice(&words[next..]);
    kept
}

fn is_action(inside: &[Placed], vocabulary: &Vocabulary) -> bool {
    let has_attribute = inside.windows(3).any(|words| is_attribute(words, vocabulary));
    let has_yacc_value = inside.windows(2).any(
        |pair| matches!(pair, [(Word::Sign("$"), a), (Word::Sign("$"), b)] if a.end == b.start),
    );
    let has_nonterminal = inside.iter().any(|(word, _)| vocabulary.is_nonterminal(word));
    let has_verb = first_name(inside).is_some_and(|name| {
        is_verb(name) && !vocabulary.symbols.contains(name) && inside.len() > 1
    });
    has_attribute || has_yacc_value || has_verb && !has_nonterminal
}

/// `group` has its braces.
fn may_be_action(group: &[Placed], vocabulary: &Vocabulary) -> bool {
    let inside = &group[1..group.len() - 1];
    let Some(first) = first_name(inside) else { return false };
    if vocabulary.symbols.contains(first) || is_usual(first) {
        return false;
    }
    let has_code = inside
        .iter()
        .any(|(word, _)| matches!(word, Word::Sign(sign) if CODE_SIGNS.contains(sign)));
    let has_nonterminal = inside.iter().any(|(word, _)| vocabulary.is_nonterminal(word));
    let is_tight = group[0].1.end == inside[0].1.start;
    // `{aS}` is a right side without blanks.
    let is_unspaced = inside.len() == 1 && first.contains(char::is_uppercase);
    let is_call =
        matches!(inside, [(_, name), (Word::Sign("("), open), ..] if name.end == open.start);
    is_verb(first) || is_call || !has_nonterminal && (has_code || is_tight && !is_unspaced)
}

fn first_name<'a>(inside: &[Placed<'a>]) -> Option<&'a str> {
    match inside.iter().find(|(word, _)| *word != Word::LineEnd) {
        Some((Word::Name(name), _)) => Some(name),
        _ => None,
    }
}

fn is_verb(name: &str) -> bool {
    VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(name))
}

/// Whether the words start as `E1.val` does. In a grammar, `E.id` and `L.R` are symbols.
fn is_attribute(words: &[Placed], vocabulary: &Vocabulary) -> bool {
    let [(Word::Name(owner), before), (Word::Sign("."), dot), (Word::Name(name), after), ..] =
        words
    else {
        return false;
    };
    let is_symbol = ["id", "ident", "name", "num"].contains(name)
        || !name.starts_with(char::is_alphabetic)
        || vocabulary.nonterminals.contains(name);
    before.end == dot.start
        && dot.end == after.start
        && vocabulary.is_occurrence(owner)
        && !is_symbol
}
