//! What the rules of each alternative call its symbols, which tells how its words are meant.

use std::collections::HashMap;

use crate::read::layout::Layout;
use crate::read::names::lexical;
use crate::read::rules::{NodeKind, Parsed};

/// The names that stand before a dot in the rules of one alternative.
pub type Mentions<'a> = HashMap<&'a str, Treatment>;

/// How rules treat an occurrence, from the most like a terminal to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    /// They read only what nothing but a terminal has: `lexval`, `lexeme`.
    Token,
    /// They read what any symbol may have: `val`, `place`.
    Either,
    /// They set an attribute, or read one that no terminal has.
    Nonterminal,
}

pub fn collect<'a>(layout: &Layout, parsed: &'a Parsed) -> Vec<Mentions<'a>> {
    let mut all = vec![];
    for alternative in &layout.alternatives {
        let mut mentions = Mentions::new();
        for rule in alternative.blocks.iter().flat_map(|&(_, block)| &parsed.blocks[block]) {
            rule.nodes(&mut |node, is_target| {
                let is_set = is_target && matches!(node.kind, NodeKind::Attribute(_));
                node.mentions(&mut |mention| {
                    let treatment = match &*mention.attribute {
                        name if is_set || lexical(name).is_none() => Treatment::Nonterminal,
                        "lexval" | "lexeme" | "entry" => Treatment::Token,
                        _ => Treatment::Either,
                    };
                    let known = mentions.entry(&mention.occurrence).or_insert(treatment);
                    *known = treatment.max(*known);
                });
            });
        }
        all.push(mentions);
    }
    all
}
