//! From the tokens of rules to their syntax.
//!
//! Books differ in how a rule ends and in how rules are grouped. `words`, `breaks` and `groups`
//! rewrite the tokens to one style, in which `;` divides rules and braces group them, so that the
//! grammar in `parser` never has to go back far.

mod breaks;
mod complaints;
mod groups;
mod operators;
mod parser;
mod syntax;
mod tokens;
mod words;

use super::faults::Faults;
pub use complaints::{stray, unclosed_quote};
pub use operators::{Level, level_of};
use parser::Parsers;
pub use syntax::{Call, Function, Node, NodeKind, Rule, RuleKind};
pub use tokens::{Block, Mention, Token, keyword, scanner};

/// The syntax of each block of rules, and of each helper.
pub struct Parsed {
    pub blocks: Vec<Vec<Rule>>,
    pub functions: Vec<Function>,
}

pub fn parse(text: &str, blocks: &[Block], functions: &[Block], faults: &mut Faults) -> Parsed {
    let prepare = |block: &Block| {
        let tokens = words::reclassify(text, &block.tokens);
        complaints::check(text, &tokens)?;
        Ok(groups::regroup(text, breaks::divide(tokens)))
    };
    let prepared: Vec<Result<_, Box<_>>> = blocks.iter().chain(functions).map(prepare).collect();
    let parsers = Parsers::new();
    let mut parsed = Parsed { blocks: vec![], functions: vec![] };
    for (index, tokens) in prepared.iter().enumerate() {
        let outcome = match (tokens, blocks.get(index)) {
            (Err(fault), _) => Err(Box::clone(fault)),
            (Ok(tokens), Some(block)) => parsers.rules(text, tokens, block).and_then(|rules| {
                complaints::check_indentation(text, &rules)?;
                parsed.blocks.push(with_listed_predicates(rules));
                Ok(())
            }),
            (Ok(tokens), None) => parsers
                .function(text, tokens, &functions[index - blocks.len()])
                .map(|function| parsed.functions.push(function)),
        };
        if let Err(fault) = outcome {
            faults.push(*fault);
        }
    }
    parsed
}

/// One `Predicates:` serves for the conditions on the lines below it.
fn with_listed_predicates(mut rules: Vec<Rule>) -> Vec<Rule> {
    let mut is_listed = false;
    for rule in &mut rules {
        if let RuleKind::Action(value) = &rule.kind
            && matches!(value.kind, NodeKind::Binary(..) | NodeKind::Unary(..))
            && is_listed
        {
            rule.kind = RuleKind::Predicate(value.clone());
        }
        is_listed = matches!(rule.kind, RuleKind::Predicate(_));
    }
    rules
}
