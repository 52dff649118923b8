//! The change that would settle a conflict. Where that is precedence, `levels` words it.

use super::causes::{Cause, Reporter};
use super::culprits::Opening;
use crate::lr::Conflict;
use crate::model::ProductionId;

impl Reporter<'_> {
    pub fn advice(
        &self,
        cause: &Cause,
        shown: &Conflict,
        conflicts: &[&Conflict],
        ambiguous: bool,
    ) -> String {
        let in_parser = self.change_the_parser(cause, shown, conflicts, ambiguous);
        match self.soften_keywords(conflicts) {
            Some(in_lexer) => format!("{in_lexer}. Otherwise: {in_parser}"),
            None => in_parser,
        }
    }

    fn change_the_parser(
        &self,
        cause: &Cause,
        shown: &Conflict,
        conflicts: &[&Conflict],
        ambiguous: bool,
    ) -> String {
        match cause {
            Cause::Operators(operand) => self.rank_operators(*operand, conflicts),
            Cause::ShiftReduce(_) if ambiguous => self.choose_a_parse(conflicts),
            Cause::ShiftReduce(_) => self.put_off_the_choice(shown),
            Cause::ReduceReduce(_) if shown.reductions.len() == 1 => {
                "remove a production of the cycle, or give it a token".into()
            }
            Cause::ReduceReduce(productions) if productions.len() == 1 => {
                "rewrite the lists and options so that each input fits in one way: no two in a row \
                 may match the same symbols, and what one holds must not be able to be empty"
                    .into()
            }
            Cause::ReduceReduce(_) => {
                let rewrite = self.keep_one_reduction(shown, ambiguous);
                let loss = if ambiguous { "" } else { ", which rejects the other input" };
                match self.rank_reductions(conflicts) {
                    Some(ranking) => {
                        format!("{rewrite}; or, to always take one production{loss}, {ranking}")
                    }
                    None => rewrite,
                }
            }
        }
    }

    /// For a production that brings conflicts to many others.
    pub fn advice_on_culprit(&self, production: ProductionId) -> String {
        let shown = self.grammar.show_production(production);
        let alternative = "or write all the operators in one nonterminal, with precedence lines";
        match self.opening(production) {
            Some(Opening::Right(looser)) => format!(
                "`{shown}` ends in the looser `{looser}`, so an operator after it can be inside it \
                 or outside; close it with a token, or move it to a new level above `{looser}` and \
                 end it in that level, {alternative}"
            ),
            Some(Opening::Left(looser)) => format!(
                "`{shown}` begins with the looser `{looser}`, so an operator before it can be \
                 inside it or outside; make it a production of `{looser}`, or begin it with a \
                 tighter symbol, {alternative}"
            ),
            None => format!("give `{shown}` a token that shows where its parts begin and end"),
        }
    }

    fn keep_one_reduction(&self, conflict: &Conflict, ambiguous: bool) -> String {
        let cfg = &self.syntax.cfg;
        let [first, second] = [0, 1].map(|side| conflict.reductions[side]);
        let is_same = cfg.rules[first].lhs == cfg.rules[second].lhs
            && cfg.rules[first].rhs == cfg.rules[second].rhs;
        let empty = [second, first].into_iter().find_map(|rule| self.empty_parts(rule).pop());
        match empty.filter(|_| is_same) {
            Some((_, part)) => format!(
                "they match the same symbols when `{part}` is empty, so require it: write `+` for \
                 `*` and `++` for `**`, or leave out a `?`"
            ),
            None if ambiguous => "remove one of the two parses, or parse both cases with one \
                                  production and tell them apart in its equations"
                .into(),
            None => {
                "the parser sees one token ahead; use one nonterminal for both cases, or write \
                     their symbols out where they are used, so that it can choose later"
                    .into()
            }
        }
    }

    /// For a choice that more lookahead might settle.
    fn put_off_the_choice(&self, conflict: &Conflict) -> String {
        let cfg = &self.syntax.cfg;
        let rule = conflict.reductions[0];
        let lhs = &cfg.nonterminals[cfg.rules[rule].lhs];
        let rewrite = if self.is_of_list(rule) {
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
