//! The precedence lines or the rewrite that would settle a conflict.

use std::collections::BTreeMap;

use super::conflicts::{Cause, Reporter};
use crate::lr::{Assoc, Conflict, Sym};

/// How most languages rank their operators, loosest first. It only shapes suggestions.
const CUSTOM: [(&str, &str); 17] = [
    ("left", "; ,"),
    ("right", ""),
    ("right", "= := += -= *= /= -> =>"),
    ("right", "? :"),
    ("left", "|| or"),
    ("left", "&& and"),
    ("right", "not"),
    ("nonassoc", "== != <> < <= > >="),
    ("left", "|"),
    ("left", "&"),
    ("left", "<< >>"),
    ("left", "+ -"),
    ("left", "* / % div mod"),
    ("left", ""),
    ("right", "! ~"),
    ("right", "^ **"),
    ("left", "( [ ."),
];
/// The line of [`CUSTOM`] for words such as `else`, whose operand reaches as far as it can.
const KEYWORDS: usize = 1;
/// The line of [`CUSTOM`] for all other operators.
const UNKNOWN: usize = 13;

impl Reporter<'_> {
    pub fn advice(
        &self,
        cause: &Cause,
        shown: &Conflict,
        conflicts: &[&Conflict],
        ambiguous: bool,
    ) -> String {
        match cause {
            Cause::Operators(operand) => self.rank_operators(*operand, conflicts),
            Cause::ShiftReduce(_) if ambiguous => self.choose_a_parse(shown),
            Cause::ShiftReduce(_) => self.put_off_the_choice(shown),
            Cause::ReduceReduce(_) if shown.reductions.len() == 1 => {
                "remove a production of the cycle, or give it a token".into()
            }
            Cause::ReduceReduce(productions) if productions.len() == 1 => {
                "rewrite the lists and options so that each input fits in one way: no two in a row \
                 may match the same symbols, and what one holds must not be able to be empty"
                    .into()
            }
            Cause::ReduceReduce(_) if ambiguous => {
                "precedence cannot choose between two reductions; remove one of the two parses, or \
                 parse both cases with one production and tell them apart in its equations"
                    .into()
            }
            Cause::ReduceReduce(_) => {
                "the parser sees one token ahead; use one nonterminal for both cases, or write their \
                 symbols out where they are used, so that it can choose later"
                    .into()
            }
        }
    }

    fn rank_operators(&self, operand: Sym, conflicts: &[&Conflict]) -> String {
        let cfg = &self.syntax.cfg;
        let mut infix: Vec<usize> = conflicts.iter().map(|c| c.terminal).collect();
        let mut rules: Vec<usize> = conflicts.iter().map(|c| c.reductions[0]).collect();
        for numbers in [&mut infix, &mut rules] {
            numbers.sort_unstable();
            numbers.dedup();
        }
        let infix_words: Vec<&str> = infix.iter().map(|&t| self.syntax.terminal_name(t)).collect();

        let mut lines: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        let mut add = |word, otherwise| {
            let line = lines.entry(customary_line(word).unwrap_or(otherwise)).or_default();
            if !line.contains(&word) {
                line.push(word);
            }
        };
        for (&terminal, &word) in infix.iter().zip(&infix_words) {
            if cfg.terminals[terminal].level.is_none() {
                add(word, UNKNOWN);
            }
        }
        let mut remarks = vec![];
        for &rule in rules.iter().filter(|&&rule| cfg.rules[rule].level.is_none()) {
            let shown = self.show_rule(rule);
            let is_prefix = cfg.rules[rule].rhs[0] != operand;
            match self.syntax.precedence_word(self.grammar, rule) {
                None => remarks.push(format!(
                    "`{shown}` has no token to take a level from, so end it with `%prec NAME` and put NAME on a line"
                )),
                Some(word) if !infix_words.contains(&word) => {
                    add(word, if word.contains(char::is_alphabetic) { KEYWORDS } else { UNKNOWN });
                }
                Some(_) if is_prefix => remarks.push(format!(
                    "to make `{shown}` bind tighter, end it with `%prec PREFIX` and add a last line `right PREFIX;`"
                )),
                Some(_) => {}
            }
        }
        if !lines.is_empty() {
            let show = |(line, words): (&usize, &Vec<&str>)| {
                format!("{} {};", CUSTOM[*line].0, words.join(" "))
            };
            let lines = lines.iter().map(show).collect::<Vec<_>>().join(" ");
            let among = if self.grammar.levels.is_empty() {
                ""
            } else {
                " among the other precedence lines"
            };
            remarks
                .insert(0, format!("declare precedence{among}, loosest first, such as `{lines}`"));
        }
        if remarks.is_empty() { self.choose_a_parse(conflicts[0]) } else { remarks.join("; ") }
    }

    /// For an ambiguity between ending a rule and shifting.
    fn choose_a_parse(&self, conflict: &Conflict) -> String {
        let cfg = &self.syntax.cfg;
        let rule = conflict.reductions[0];
        let token = self.syntax.terminal_name(conflict.terminal);
        let Some(word) = self.syntax.precedence_word(self.grammar, rule) else {
            let shown = self.show_rule(rule);
            return if self.grammar.group_of(self.syntax.productions[rule]).is_some() {
                "put a separator or a closing token between the elements, so that it is clear where each one ends".into()
            } else {
                format!(
                    "rewrite the productions so that one parse is left; or, to always shift, end \
                     `{shown}` with `%prec SHORT` and declare `right SHORT {token};`"
                )
            };
        };
        let keyword = |level: usize| match cfg.precedence.assoc[level] {
            Assoc::Left => "left",
            Assoc::Right => "right",
            Assoc::None => "nonassoc",
        };
        match (cfg.rules[rule].level, cfg.terminals[conflict.terminal].level) {
            (None, None) => {
                let words = if word == token { word.into() } else { format!("{word} {token}") };
                format!(
                    "declare `right {words};` to shift, which gives {token} to the nearest \
                     production that can take it, or `left {words};` to reduce"
                )
            }
            (Some(_), None) => format!(
                "put {token} on a precedence line: after that of {word} to shift, or before it to reduce"
            ),
            (None, Some(_)) => format!(
                "put {word} on a precedence line: before that of {token} to shift, or after it to reduce"
            ),
            (Some(ours), Some(theirs)) => format!(
                "the levels of {word} and {token} are not ordered; state both, loosest first, such \
                 as `{} {word}; {} {token};`",
                keyword(ours),
                keyword(theirs)
            ),
        }
    }

    /// For a choice that more lookahead might settle.
    fn put_off_the_choice(&self, conflict: &Conflict) -> String {
        let cfg = &self.syntax.cfg;
        let rule = conflict.reductions[0];
        let lhs = &cfg.nonterminals[cfg.rules[rule].lhs];
        let rewrite = if self.grammar.group_of(self.syntax.productions[rule]).is_some() {
            format!(
                "use the list `{lhs}` in both places, or write it out as a recursive nonterminal"
            )
        } else if cfg.rules[rule].rhs.is_empty() {
            format!("remove the empty production of `{lhs}` and write `{lhs}?` where it is used")
        } else {
            format!(
                "write the symbols of `{lhs}` out where it is used, or use `{lhs}` in both places"
            )
        };
        format!(
            "the parser sees one token ahead, so let it choose later: {rewrite}; precedence would \
             always choose one side, and may reject the other input"
        )
    }
}

fn customary_line(word: &str) -> Option<usize> {
    let text = word.trim_matches('"');
    CUSTOM.iter().position(|(_, operators)| operators.split_whitespace().any(|known| known == text))
}
