//! Warns of an attribute that a production leaves unset, where a rule is sure to read it.

use std::collections::HashMap;

use attrgram_engine::Span;

use super::directions::{is_fragment, named};
use super::implied::{attributes_by_symbol, unset_slots};
use crate::definition::{
    AttributeId, BinaryOperator, Expression, ExpressionKind, Origin, Statement, Target,
};
use crate::read::faults::{Faults, shown};
use crate::read::names::is_slip;
use crate::{Definition, Fault};

pub fn warn(definition: &Definition, faults: &mut Faults) {
    let table = attributes_by_symbol(definition);
    warn_of_slips(definition, &table, faults);
    if is_fragment(definition) {
        return;
    }
    let mut reads = sure_reads(definition);
    for production in &definition.productions {
        for slot in unset_slots(definition, production, &table) {
            let Some(read) = reads.remove(&slot.attribute) else { continue };
            let occurrence = &production.occurrences[slot.at];
            let name = format!("{}.{}", occurrence.name, definition[slot.attribute].name);
            let span = if slot.at == 0 { production.span } else { occurrence.span };
            faults.push(
                Fault::warning(span, format!("this production does not set {}", shown(&name)))
                    .label(read, "an input that uses it will fail where this is read")
                    .help(format!("add a rule `{name} = ...`")),
            );
        }
    }
}

/// For each attribute that some rule reads whatever the values are, the first such place.
fn sure_reads(definition: &Definition) -> HashMap<AttributeId, Span> {
    let mut reads = HashMap::new();
    let mut copied_from: HashMap<AttributeId, Vec<AttributeId>> = HashMap::new();
    let mut pending = vec![];
    for rule in definition.productions.iter().flat_map(|production| &production.rules) {
        let (Statement::Assign(_, value)
        | Statement::Action(value)
        | Statement::Predicate(value)
        | Statement::If(value, ..)) = &rule.statement;
        if let (Origin::Copy, Statement::Assign(targets, _), ExpressionKind::Attribute(source)) =
            (rule.origin, &rule.statement, &value.kind)
            && let [Target::Slot(target)] = targets[..]
        {
            copied_from.entry(target.attribute).or_default().push(source.attribute);
        } else {
            always_read(value, &mut pending);
        }
    }
    pending.reverse();
    while let Some((attribute, span)) = pending.pop() {
        reads.entry(attribute).or_insert(span);
        pending.extend(
            copied_from.remove(&attribute).into_iter().flatten().map(|source| (source, span)),
        );
    }
    reads
}

fn always_read(expression: &Expression, reads: &mut Vec<(AttributeId, Span)>) {
    match &expression.kind {
        ExpressionKind::Attribute(slot) => reads.push((slot.attribute, expression.span)),
        ExpressionKind::Unary(_, first)
        | ExpressionKind::If(first, ..)
        | ExpressionKind::Binary(BinaryOperator::And | BinaryOperator::Or, first, _) => {
            always_read(first, reads)
        }
        ExpressionKind::Binary(_, left, right) => {
            [left, right].into_iter().for_each(|side| always_read(side, reads))
        }
        ExpressionKind::List(items)
        | ExpressionKind::Builtin(_, items)
        | ExpressionKind::Call(_, items)
        | ExpressionKind::Term(_, items) => items.iter().for_each(|item| always_read(item, reads)),
        _ => {}
    }
}

/// Warns of an attribute that is named once, and is one slip away from another of its symbol.
fn warn_of_slips(definition: &Definition, table: &[Vec<AttributeId>], faults: &mut Faults) {
    let mut is_set = vec![false; definition.attributes.len()];
    // One for a rule that sets it, and two for a read.
    let mut counts = vec![0; definition.attributes.len()];
    for rule in definition.productions.iter().flat_map(|production| &production.rules) {
        rule.statement.targets(&mut |target| {
            if let (Target::Slot(slot), Origin::Written) = (target, rule.origin) {
                counts[slot.attribute.0] += 1;
                is_set[slot.attribute.0] = true;
            }
        });
        rule.statement.expressions(&mut |expression| {
            if let ExpressionKind::Attribute(slot) = expression.kind {
                counts[slot.attribute.0] += 2;
            }
        });
    }
    for (index, attribute) in
        definition.attributes.iter().enumerate().filter(|&(index, _)| counts[index] == 1).take(200)
    {
        let mut others = table[attribute.symbol.0]
            .iter()
            .take(100)
            .filter(|other| counts[other.0] > 1 && is_set[other.0]);
        if let Some(&meant) =
            others.find(|&&other| is_slip(&attribute.name, &definition[other].name))
        {
            let message = format!(
                "{} is set only here, and never read",
                named(definition, AttributeId(index))
            );
            faults.push(
                Fault::warning(attribute.span, message)
                    .help(format!("did you mean {}?", named(definition, meant))),
            );
        }
    }
}
