//! Words the errors of order: a value that is unset, circular, or wanted too early.

use super::failure::Failure;
use super::instances::{Instance, Instances};
use super::store::Store;
use super::value::brief;
use crate::definition::{AttributeId, ExpressionKind, Origin, Slot, Statement, Target, VariableId};
use crate::{Child, NodeId};

/// How many links of a cycle a message names.
const LINKS: usize = 8;
/// How many characters of a rule or a production it quotes.
const QUOTED: usize = 80;

impl Instances<'_> {
    /// What a rule copies, if it is an implied copy.
    pub fn copied(&self, instance: Instance) -> Option<Slot> {
        let rule = &self.production(instance.node).rules[instance.rule];
        match (&rule.statement, rule.origin) {
            (Statement::Assign(_, value), Origin::Copy) => match value.kind {
                ExpressionKind::Attribute(slot) => Some(slot),
                _ => None,
            },
            _ => None,
        }
    }

    /// An attribute was read, and no rule is left that could set it.
    pub fn unset(&self, store: &Store, mut owner: NodeId, mut attribute: AttributeId) -> Failure {
        // An implied copy is not to blame for having nothing to copy.
        while let Some(setter) = self.setter(store, owner, attribute)
            && let Some(source) = self.copied(setter)
            && let Child::Node(child) = self.occurrence(setter.node, source.at)
        {
            (owner, attribute) = (child, source.attribute);
        }
        let Some((node, slot)) = self.home(owner, attribute) else {
            let name = self.name(owner, Slot { at: 0, attribute });
            let attribute = &self.definition[attribute].name;
            return Failure::new(
                format!("`{name}` has no value: it is inherited, and the root has no parent"),
                format!(
                    "give it a value with `--set {attribute}=VALUE`, or add a start production that sets it"
                ),
            );
        };
        let name = self.name(node, slot);
        let production = self.spell_production(node);
        match self.setter(store, owner, attribute) {
            Some(_) => Failure::new(
                format!(
                    "`{name}` has no value: its rule in `{production}` took a branch that does not set it"
                ),
                format!("set `{name}` in every branch, with an `else`"),
            ),
            None => Failure::new(
                format!("`{name}` has no value: `{production}` has no rule for it"),
                format!("add a rule `{name} = ...` to that production"),
            ),
        }
    }

    /// A variable was read before any rule set it.
    pub fn unset_variable(&self, variable: VariableId) -> Failure {
        let variable = &self.definition[variable];
        let name = &variable.name;
        let help = if variable.is_shared {
            format!(
                "set it first, in an action such as `{{ {name} = 0 }}` at the left end of the start production"
            )
        } else {
            format!("set `{name}` above this rule, and in every branch")
        };
        Failure::new(format!("the variable `{name}` is read before it has a value"), help)
    }

    /// Each of these rules waits for the next, and the last for the first.
    pub fn circular(&self, cycle: &[Instance]) -> Failure {
        let first = self.target(cycle[0]);
        let mut links: Vec<String> =
            cycle[1..].iter().take(LINKS).map(|&link| self.target(link)).collect();
        if cycle.len() > LINKS + 1 {
            links.push(format!("{} more", cycle.len() - LINKS - 1));
        }
        links.push(first.clone());
        let chain = links.join(", which needs ");
        Failure::new(
            format!("{first} is circular on this input: it needs {chain}"),
            "a value cannot be computed from itself; change one of these rules, perhaps to read \
             another occurrence or a second attribute",
        )
    }

    /// A rule that runs before its turn, for the sake of `reader`, read something that changes.
    pub fn too_early(&self, early: Instance, reader: Instance, what: &str) -> Failure {
        let target = self.target(early);
        let reader = self.spell_rule(reader);
        Failure::new(
            format!(
                "{target} is needed before its turn, but it reads {what}, which may still change"
            ),
            format!(
                "move `{reader}` after the rule or the symbol that computes what it reads, or pass the value in attributes"
            ),
        )
    }

    /// The first thing that a rule sets, in backticks.
    fn target(&self, instance: Instance) -> String {
        let mut first = None;
        let rule = &self.production(instance.node).rules[instance.rule];
        rule.statement.targets(&mut |target| first = first.or(Some(target)));
        let name = match first {
            Some(Target::Slot(slot)) => self.name(instance.node, slot),
            Some(Target::Variable(variable)) => self.definition[variable].name.clone(),
            None => self.spell_rule(instance),
        };
        format!("`{name}`")
    }

    pub fn spell_rule(&self, instance: Instance) -> String {
        brief(&self.production(instance.node).rules[instance.rule].text, QUOTED)
    }

    fn spell_production(&self, node: NodeId) -> String {
        let occurrences = &self.production(node).occurrences;
        let names: Vec<&str> =
            occurrences.iter().map(|occurrence| occurrence.name.as_str()).collect();
        let right = if names.len() == 1 { "ε".to_owned() } else { names[1..].join(" ") };
        brief(format_args!("{} → {right}", names[0]), QUOTED)
    }
}
