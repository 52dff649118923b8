//! Finds the productions, and the rules that belong to each.

mod declarations;
mod productions;
mod starts;
mod words;
mod written;

use std::collections::HashSet;

use attrgram_engine::Span;

use super::faults::Faults;
use super::names::{Name, is_name};
use super::page::{Line, LineKind};
use super::rules::{self, Block, Token};
use productions::Reader;
use starts::Lookahead;
pub use words::OPERATORS;
pub use written::{Alternative, Layout, MAX_SYMBOLS, Word, too_many_symbols};

pub fn lay_out(text: &str, lines: &[Line], faults: &mut Faults) -> Layout {
    // How a line is cut depends on the names that the whole file defines.
    let mut left_sides = HashSet::new();
    let mut hyphenated = HashSet::new();
    for line in lines {
        let name = match line.kind {
            LineKind::Production(left) => &text[left.range()],
            LineKind::Function => text[line.span.range()]
                .split(|c| !is_name(c) && c != '-')
                .next()
                .unwrap_or_default(),
            LineKind::Declaration | LineKind::More => continue,
        };
        let base = Name::new(name).base;
        hyphenated.extend(base.contains('-').then(|| base.clone()));
        left_sides.extend((line.kind != LineKind::Function).then_some(base));
    }
    let words = words::scanner(text, &hyphenated);
    let tokens = rules::scanner(text, &hyphenated);
    let lookahead = Lookahead { text, tokens: &tokens, left_sides: &left_sides };

    let mut layout = Layout::default();
    for entry in lines.chunk_by(|_, next| next.kind == LineKind::More) {
        let outcome = match entry[0].kind {
            LineKind::Production(left) => {
                Reader::read(&words, &lookahead, &mut layout, left, entry)
            }
            LineKind::Declaration => {
                declarations::declare(text, &words, entry[0].span, &mut layout)
            }
            LineKind::Function | LineKind::More => {
                let mut block = Block { tokens: vec![], span: entry[0].span, is_braced: false };
                for line in entry {
                    block.tokens.extend(tokens.all(line.span));
                    block.tokens.push((Token::LineEnd, Span::new(line.span.end, line.span.end)));
                }
                layout.functions.push(block);
                Ok(())
            }
        };
        if let Err(fault) = outcome {
            faults.push(*fault);
        }
    }
    if let Some(fault) = layout.excess() {
        faults.push(fault);
    }
    layout
}
