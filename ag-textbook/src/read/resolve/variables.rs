//! Decides which variables belong to one node, and which the whole tree shares.
//!
//! ```text
//! S → while ( B ) S1   begin = newlabel(); S1.next = begin    set before it is read: local
//! D → T id ;           offset = offset + T.width              read before it is set: shared
//! ```

use std::collections::HashSet;

use attrgram_engine::Span;

use crate::definition::{Expression, ExpressionKind, Statement, Target, VariableId};
use crate::read::faults::{Faults, shown};
use crate::{Definition, Fault};

/// What is known of one variable.
#[derive(Clone, Default)]
struct Facts {
    /// A place where it is read, though its production may not have set it.
    early_read: Option<Span>,
    /// A place where it is read.
    read: Option<Span>,
    /// A rule that sets it, in a production that does not read it.
    idle_set: Option<Span>,
    /// Whether some rule sets it without reading it.
    has_first_value: bool,
}

/// The walk through the rules of one production.
struct Flow<'a> {
    facts: &'a mut [Facts],
    /// The variables that are sure to be set by now.
    set: HashSet<VariableId>,
    read: HashSet<VariableId>,
}

pub fn decide_sharing(definition: &mut Definition, faults: &mut Faults) {
    let mut facts = vec![Facts::default(); definition.variables.len()];
    for function in &definition.functions {
        Flow { facts: &mut facts, set: HashSet::new(), read: HashSet::new() }.read(&function.body);
    }
    for production in &definition.productions {
        let mut flow = Flow { facts: &mut facts, set: HashSet::new(), read: HashSet::new() };
        for rule in &production.rules {
            flow.run(std::slice::from_ref(&rule.statement));
        }
        for rule in &production.rules {
            rule.statement.targets(&mut |target| match target {
                Target::Variable(variable) if !flow.read.contains(&variable) => {
                    flow.facts[variable.0].idle_set.get_or_insert(rule.span);
                }
                _ => {}
            });
        }
    }
    for (variable, facts) in definition.variables.iter_mut().zip(facts) {
        let name = shown(&variable.name);
        let is_attribute = variable.name.contains('.');
        variable.is_shared = facts.early_read.is_some();
        match (facts.early_read, facts.idle_set.zip(facts.read)) {
            (Some(span), _) if is_attribute => faults.push(
                Fault::error(span, format!("{name} is read before it is set"))
                    .help("an attribute of a terminal is set like a variable, so put the rule that sets it first"),
            ),
            (Some(span), _) if !facts.has_first_value => faults.push(
                Fault::warning(span, format!("{name} never gets a first value"))
                    .help(format!("set it at the start of the first production, as in `P -> {{ {} = 0 }} ...`", variable.name)),
            ),
            (None, Some((set, read))) if !is_attribute => faults.push(
                Fault::warning(set, format!("nothing reads this value of {name}"))
                    .label(read, "this production sets it before reading it, so each node has its own")
                    .help("to share it, set its first value in a production that does not read it; or use an attribute"),
            ),
            _ => {}
        }
    }
}

impl Flow<'_> {
    /// Goes through some statements, and tells which variables they add to those that are set.
    fn run(&mut self, statements: &[Statement]) -> Vec<VariableId> {
        let mut added = vec![];
        for statement in statements {
            match statement {
                Statement::Assign(targets, value) => {
                    let read = self.read(value);
                    for target in targets {
                        let Target::Variable(variable) = *target else { continue };
                        self.facts[variable.0].has_first_value |= !read.contains(&variable);
                        added.extend(self.set.insert(variable).then_some(variable));
                    }
                }
                Statement::Action(value) | Statement::Predicate(value) => _ = self.read(value),
                Statement::If(condition, then, otherwise) => {
                    self.read(condition);
                    let in_then = self.branch(then);
                    let in_both: Vec<_> =
                        self.branch(otherwise).intersection(&in_then).copied().collect();
                    self.set.extend(&in_both);
                    added.extend(in_both);
                }
            }
        }
        added
    }

    fn branch(&mut self, statements: &[Statement]) -> HashSet<VariableId> {
        self.run(statements).into_iter().filter(|variable| self.set.remove(variable)).collect()
    }

    fn read(&mut self, value: &Expression) -> HashSet<VariableId> {
        let mut read = HashSet::new();
        value.walk(&mut |part| {
            let ExpressionKind::Variable(variable) = part.kind else { return };
            let facts = &mut self.facts[variable.0];
            facts.read.get_or_insert(part.span);
            if !self.set.contains(&variable) {
                facts.early_read.get_or_insert(part.span);
            }
            read.insert(variable);
        });
        self.read.extend(&read);
        read
    }
}
