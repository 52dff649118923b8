//! What each part of a rule reads.

use attrgram_textbook::definition::{
    Expression, ExpressionKind, Slot, Statement, Target, VariableId,
};

/// Something that an expression mentions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Read {
    Attribute(Slot),
    Terminal(usize),
    Variable(VariableId),
}

/// One thing that a rule does, with all that decides it.
pub struct Effect {
    /// `None` for an action or a predicate.
    pub target: Option<Target>,
    pub reads: Vec<Read>,
}

/// The effects of a statement, in order. Those in a branch also read its condition.
pub fn effects(statement: &Statement) -> Vec<Effect> {
    let mut effects = vec![];
    collect(statement, &[], &mut effects);
    effects
}

fn collect(statement: &Statement, conditions: &[Read], effects: &mut Vec<Effect>) {
    match statement {
        Statement::Assign(targets, value) => {
            let reads = reads(value, conditions);
            let effect = |&target| Effect { target: Some(target), reads: reads.clone() };
            effects.extend(targets.iter().map(effect));
        }
        Statement::Action(value) | Statement::Predicate(value) => {
            effects.push(Effect { target: None, reads: reads(value, conditions) });
        }
        Statement::If(condition, then, otherwise) => {
            let conditions = reads(condition, conditions);
            for inner in then.iter().chain(otherwise) {
                collect(inner, &conditions, effects);
            }
        }
    }
}

fn reads(expression: &Expression, conditions: &[Read]) -> Vec<Read> {
    let mut reads = conditions.to_vec();
    expression.walk(&mut |part| match part.kind {
        ExpressionKind::Attribute(slot) => reads.push(Read::Attribute(slot)),
        ExpressionKind::Terminal(at) => reads.push(Read::Terminal(at)),
        ExpressionKind::Variable(variable) => reads.push(Read::Variable(variable)),
        _ => {}
    });
    reads
}
