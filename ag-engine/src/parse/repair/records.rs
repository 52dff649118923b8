//! The records that hold a missing token.
//!
//! A parsed token is only a place in the text, which cannot say that it is missing. So such a record
//! is written as usual and then made a built one: it gets the flag, and one more word that points to
//! its tokens.

use attrgram_format::tables::{Field, NewRecord, Rule};

use super::Repairer;
use crate::Span;
use crate::parse::Actions;
use crate::parse::builder::Symbol;
use crate::schema::Operand;
use crate::tree::record::{BUILT, BuiltToken, FIXED_WORDS, HEADER, NONE, Text};

/// The node of a missing token on the builder's stack. No record starts this late.
pub(super) const MISSING: u32 = NONE - 1;

impl<'src> Repairer<'src> {
    /// Does a reduction in the builder. `None` if the tree grows too large.
    #[inline(always)]
    pub(super) fn reduce(&mut self, number: usize) -> Option<()> {
        let rule = &self.tables.rules[number];
        if rule.words == 0 {
            return Some(());
        }
        let right_side = &self.builder.stack[self.builder.stack.len() - rule.length..];
        if right_side.iter().all(|symbol| symbol.node != MISSING) {
            return self.builder.reduce(number);
        }
        let right_side = right_side.to_vec();
        let first = self.builder.written();
        self.builder.make_room_for(rule.words + rule.records.len())?;
        self.builder.reduce(number)?;
        self.make_built(rule, &right_side, first);
        Some(())
    }

    /// Writes the records of a reduction again, which start at the word `first`.
    #[cold]
    fn make_built(&mut self, rule: &Rule, right_side: &[Symbol], first: usize) {
        let plain = self.builder.words.split_off(first);
        // By its offset in `plain`, the id that a record has now.
        let mut ids = vec![NONE; plain.len()];
        let mut offset = 0;
        let mut id = first;
        for record in &rule.records {
            let tokens = self.tokens_of(rule, record, right_side);
            let words = &mut self.builder.words;
            id = words.len();
            ids[offset] = id as u32;
            words.extend(&plain[offset..offset + record.size]);
            offset += record.size;
            for (word, field) in words[id + FIXED_WORDS..].iter_mut().zip(&record.fields) {
                if let Field::Made(earlier) = *field {
                    *word = ids[earlier as usize];
                }
            }
            if tokens.iter().any(|token| token.is_missing) {
                words[id + HEADER] |= BUILT;
                words.push(self.built_tokens.len() as u32);
                self.built_tokens.extend(tokens);
            }
        }
        let [top] = self.builder.pop();
        self.builder.push(Symbol { node: id as u32, ..top });
    }

    /// One for each token of the record's production.
    fn tokens_of(
        &self,
        rule: &Rule,
        record: &NewRecord,
        right_side: &[Symbol],
    ) -> Vec<BuiltToken<'src>> {
        let field_at = |offset: usize| offset.checked_sub(FIXED_WORDS).map(|at| record.fields[at]);
        let production = &self.parser.schema.productions[usize::from(record.header as u16)];
        let mut tokens = Vec::new();
        for child in production.children {
            let field = match child.operand {
                Operand::Token(start, end) => field_at(start).or(field_at(end)),
                Operand::Literal(start) => field_at(start),
                _ => continue,
            };
            let index = match field {
                Some(Field::Start(index) | Field::End(index)) => index as usize,
                // It has no words of its own, since the record starts with it.
                None => record.from,
                // A list's first element has no separator.
                Some(_) => {
                    tokens.push(BuiltToken::default());
                    continue;
                }
            };
            let Symbol { node, start, end } = right_side[index];
            let span = Span::new(start as usize, end as usize);
            let is_missing = node == MISSING;
            let text = match is_missing {
                true => self.literal(rule.symbols[index]).unwrap_or(""),
                false => &self.text[span.range()],
            };
            tokens.push(BuiltToken { text: Text::Borrowed(text), span, is_missing });
        }
        tokens
    }

    /// Drops the records after the first `written` words, and their tokens.
    pub(super) fn unwrite(&mut self, written: usize) {
        if let Some(first_token) = self.builder.unwrite(written) {
            self.built_tokens.truncate(first_token);
        }
    }
}
