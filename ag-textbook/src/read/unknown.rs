//! The names that a definition uses and does not define: its constants and its constructors.

use std::collections::HashMap;

use attrgram_engine::Span;

use crate::Definition;
use crate::definition::{Expression, ExpressionKind};

pub struct Unknown<'a> {
    pub name: &'a str,
    /// Its first use.
    pub span: Span,
    pub count: usize,
}

/// The constants and the constructors, each in the order of their first use.
pub fn unknown_names(definition: &Definition) -> (Vec<Unknown<'_>>, Vec<Unknown<'_>>) {
    let mut expressions: Vec<&Expression> = vec![];
    for rule in definition.productions.iter().flat_map(|production| &production.rules) {
        rule.statement.expressions(&mut |expression| expressions.push(expression));
    }
    for function in &definition.functions {
        function.body.walk(&mut |expression| expressions.push(expression));
    }
    let (mut constants, mut constructors) = (vec![], vec![]);
    let mut places = HashMap::new();
    for Expression { kind, span } in expressions {
        let (name, list) = match kind {
            ExpressionKind::Constant(name) => (name, &mut constants),
            ExpressionKind::Term(name, _) => (name, &mut constructors),
            _ => continue,
        };
        let place = *places.entry((name, std::mem::discriminant(kind))).or_insert(list.len());
        if place == list.len() {
            list.push(Unknown { name, span: *span, count: 0 });
        }
        list[place].count += 1;
    }
    (constants, constructors)
}
