//! From a left parse to a tree whose nodes know their places in the input.

use attrgram_engine::Span;
use attrgram_syntax::lr::{Cfg, Sym};
use attrgram_textbook::definition::ProductionId;
use attrgram_textbook::{Child, Derivation};

use crate::tokens::Token;

/// An empty node lies at the end of the token before it.
pub fn derivation(cfg: &Cfg, left_parse: &[usize], tokens: &[Token]) -> Derivation {
    let mut derivation = Derivation::default();
    let mut rules = left_parse.iter().copied();
    let mut next_token = 0;
    let mut end = 0;
    let mut children = Vec::new();
    // The unfinished nodes: each one's rule, first child and first token.
    let mut open = Vec::from_iter(rules.next().map(|rule| (rule, 0, 0)));
    while let Some(&(rule, first_child, first_token)) = open.last() {
        match cfg.rules[rule].rhs.get(children.len() - first_child) {
            Some(Sym::Terminal(_)) => {
                let Token { span, is_missing, .. } = tokens[next_token];
                children.push(if is_missing { Child::Missing(span) } else { Child::Token(span) });
                end = span.end;
                next_token += 1;
            }
            Some(Sym::Nonterminal(_)) => {
                let rule = rules.next().expect("a left parse expands every nonterminal");
                open.push((rule, children.len(), next_token));
            }
            None => {
                let is_empty = first_token == next_token;
                let start = if is_empty { end } else { tokens[first_token].span.start };
                let own = &children[first_child..];
                let node = derivation.push(ProductionId(rule), Span::new(start, end), own);
                children.truncate(first_child);
                children.push(Child::Node(node));
                open.pop();
            }
        }
    }
    derivation
}
