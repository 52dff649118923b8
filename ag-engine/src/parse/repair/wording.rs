//! Says what a repair assumed.

use super::{Edit, Repairer};
use crate::Span;
use crate::diagnostics::Finding;
use crate::escape::ticked;
use crate::parse::explain::{one_of, without_article};
use crate::scan::{Token, WRONG_CHARACTER};

/// The most missing tokens that are named.
const MAX_NAMED: usize = 4;

impl Repairer<'_> {
    /// The parser must be at the edit. `misfit` is the token at which it was stuck.
    pub(super) fn describe(&mut self, edit: &Edit, misfit: Token) -> Finding {
        let is_thorough = self.is_thorough();
        if let Some(popped) = edit.popped {
            let covered = self.covered(popped, edit.skipped);
            let stuck = self.stuck();
            let finding = match is_thorough {
                true => stuck.explain(),
                false => {
                    Finding::error(stuck.place(), format!("unexpected {}", stuck.found_name()))
                }
            };
            let labels = covered.filter(|&span| span != finding.span);
            return labels
                .into_iter()
                .fold(finding, |own, span| own.label(span, "this is skipped".into()));
        }
        let (found, _) = self.peek();
        let opener = if is_thorough { self.stuck().opener() } else { None };
        let opener = opener.filter(|opener| edit.inserted.contains(&opener.closer));
        let expected = if is_thorough { self.stuck().expected(None) } else { Vec::new() };
        let missing = self.missing(&edit.inserted, &expected);
        let mut finding = match (edit.skipped, missing) {
            (Some(span), missing) => {
                let (span, skipped) = self.skipped(span, found);
                let fate = missing.map_or("skipped".into(), |names| format!("read as {names}"));
                Finding::error(span, format!("unexpected {skipped} is {fate}"))
            }
            (None, missing) => {
                let here = self.cursor.last_end;
                let names = missing.unwrap_or("text".into());
                Finding::error(Span::new(here, here), format!("missing {names}"))
            }
        };
        let is_at_misfit = found.span() == misfit.span();
        if let Some(opener) = opener {
            let name = self.name(opener.terminal);
            finding = finding.label(opener.span, format!("this {name} {}", opener.state()));
        } else if is_at_misfit && (expected.len() > 1 || edit.inserted.is_empty()) {
            let expected = Vec::from_iter(expected.into_iter().map(|name| self.requoted(name)));
            finding.notes.extend(one_of(&expected).map(|list| format!("expected {list}")));
        } else if !is_at_misfit && !misfit.span().is_empty() {
            finding = finding.label(misfit.span(), "otherwise this does not fit".into());
        }
        finding
    }

    /// The place and the name of skipped text that starts with `first`.
    fn skipped(&mut self, span: Span, first: Token) -> (Span, String) {
        let text = &self.text[span.range()];
        if text.is_empty() {
            let stuck = self.stuck();
            return (stuck.place(), stuck.found_name());
        }
        let is_character = first.terminal == WRONG_CHARACTER && first.span() == span;
        let noun = if is_character { "character " } else { "" };
        let shown = Some(text.trim_start()).filter(|rest| !rest.is_empty()).unwrap_or(text);
        (Span::new(span.end - shown.len(), span.end), format!("{noun}{}", ticked(shown)))
    }

    /// The inserted terminals, as a list in words. Layout is left out if there is anything else.
    fn missing(&self, inserted: &[usize], expected: &[String]) -> Option<String> {
        let rules = &self.tables.lexer.rules;
        let mut names = Vec::new();
        let mut open_blocks = 0_usize;
        for (index, &terminal) in inserted.iter().enumerate() {
            if Some(terminal) == rules.indent {
                names.extend((open_blocks == 0).then(|| "indented block".into()));
                open_blocks += 1;
            } else if Some(terminal) == rules.dedent {
                open_blocks = open_blocks.saturating_sub(1);
            } else if open_blocks == 0 && !self.is_layout(terminal) {
                // Any expression would do, and not only the number that was put in.
                names.push(match expected {
                    [only] if index == 0 && self.literal(terminal).is_none() => {
                        without_article(only).into()
                    }
                    _ => self.name(terminal),
                });
            }
        }
        if names.is_empty() {
            let is_newline = Some(*inserted.first()?) == rules.newline;
            return Some(if is_newline { "end of line" } else { "end of block" }.into());
        }
        if names.len() > MAX_NAMED {
            let others = names.split_off(MAX_NAMED - 1).len();
            names.push(format!("{others} more"));
        }
        let last = names.pop()?;
        Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
    }

    /// An entry of the parser's list of what could have come, with a literal quoted as in a repair.
    fn requoted(&self, name: String) -> String {
        let symbols = &self.parser.schema.symbols;
        let terminal = self.tables.terminals.iter().position(|&own| symbols[own].name == name);
        terminal.and_then(|terminal| self.literal(terminal)).map_or(name, ticked)
    }

    fn name(&self, terminal: usize) -> String {
        self.literal(terminal).map_or_else(|| self.parser.noun(terminal).into(), ticked)
    }
}
