//! Which attributes are evaluated on demand, and which of those can be part of a fixed point.

use super::contributors;
use super::graph::reachable;
use super::provisional::{self, Reporting};
use super::sharing::{self, Sharing};
use crate::fault::Faults;
use crate::model::{
    AttributeId, Direction, Flow, Grammar, IdVec, ProductionId, Role, Rule, Source, SymbolId,
};

/// Why an attribute is not in the static schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is `lazy`.
    Lazy,
    /// It has parameters.
    Parameters,
    /// It is a `collect`.
    Collected,
    /// It is `circular`.
    Circular,
    /// One of its equations uses `->`.
    Remote,
    /// One of its equations runs on demand in the base that has it.
    Base,
    /// It is a computed child, its symbol can be part of one, or it copies a node.
    Computed,
    /// One of its equations reads this attribute, which is on demand.
    Reads(AttributeId),
    /// No order of visits suits every tree.
    NoOrder,
    /// The option `evaluator = on_demand`.
    Asked,
}

/// How each attribute is evaluated. All the lists are by attribute.
#[derive(Clone)]
pub struct Demand {
    /// Why it is evaluated on demand, if it is.
    pub reasons: IdVec<AttributeId, Option<Reason>>,
    /// It is in the static schedule. A group's plumbing that only on-demand rules read is in neither.
    pub scheduled: IdVec<AttributeId, bool>,
    /// It is scheduled, and must be stored for a rule that runs on demand.
    pub kept: IdVec<AttributeId, bool>,
    /// Attributes that may lie on one cycle with a circular attribute have the same entry: the
    /// first of its circular attributes.
    pub fixed_point: IdVec<AttributeId, Option<AttributeId>>,
    /// It is a collection, and a check that adds to it may need it.
    pub self_feeding: IdVec<AttributeId, bool>,
    /// If it is a collection: the computed children that may hold a check which adds to it.
    pub contributing_children: IdVec<AttributeId, Vec<AttributeId>>,
    /// Whether an original takes it from its twin.
    pub sharing: IdVec<AttributeId, Sharing>,
    /// What it has to do with the diagnostics of a fixed point's early rounds.
    pub reporting: IdVec<AttributeId, Reporting>,
    /// Whether the evaluator notes who read what, so that it can follow edits.
    pub is_tracked: bool,
}

impl Demand {
    pub(super) fn new(grammar: &Grammar, faults: &mut Faults) -> Demand {
        let reasons = reasons(grammar);
        let plumbing = |id: AttributeId| {
            matches!(grammar.attributes[id].role, Role::Import(_) | Role::Gather(_))
        };
        let mut scheduled: IdVec<AttributeId, bool> =
            grammar.attributes.ids().map(|id| reasons[id].is_none() && !plumbing(id)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (_, rule) in grammar.rules() {
                if !scheduled[rule.target.attribute] {
                    continue;
                }
                for slot in rule.slots() {
                    changed |= !scheduled[slot.attribute];
                    scheduled[slot.attribute] = true;
                }
            }
        }
        let children_of = |id: AttributeId| match grammar.declaration(id) {
            Some(own) if own.flow == Flow::Collected => contributors::children(grammar, &own.name),
            _ => vec![],
        };
        let contributing_children: IdVec<AttributeId, _> =
            grammar.attributes.ids().map(children_of).collect();
        let mut needs = needs(grammar, &contributing_children);
        let mut kept = grammar.attributes.table(false);
        grammar
            .attributes
            .ids()
            .filter(|&id| reasons[id].is_some())
            .flat_map(|id| &needs[id])
            .filter_map(|&read| origin(grammar, read))
            .for_each(|read| kept[read] = scheduled[read]);
        let feeds_itself = |id: AttributeId| {
            let is_collected = grammar.declaration(id).is_some_and(|d| d.flow == Flow::Collected);
            let reached = is_collected.then(|| reachable(&needs, id));
            reached.is_some_and(|reached| same_declaration(grammar, id).any(|other| reached[other]))
        };
        let self_feeding: IdVec<AttributeId, bool> =
            grammar.attributes.ids().map(feeds_itself).collect();
        // The instances of one collection share a survey, so they settle together.
        for id in grammar.attributes.ids().filter(|&id| self_feeding[id]) {
            needs[id].extend(same_declaration(grammar, id));
        }
        let fixed_point = fixed_points(grammar, &needs, faults);
        let mut sharing = sharing::sharing(grammar, &needs, faults);
        grammar
            .attributes
            .ids()
            .filter(|&id| reasons[id].is_none())
            .for_each(|id| sharing[id] = Sharing::Never);
        Demand {
            reporting: provisional::reporting(grammar, &needs, &fixed_point),
            sharing,
            fixed_point,
            contributing_children,
            reasons,
            scheduled,
            kept,
            self_feeding,
            is_tracked: false,
        }
    }

    /// Edits cannot be followed through a collection that feeds itself, nor through a computed child
    /// that is made again and again on the way to a fixed point.
    pub(super) fn track_if_possible(&mut self, grammar: &Grammar) {
        let is_iterated_child = |id: AttributeId| {
            matches!(grammar.attributes[id].role, Role::Child(_)) && self.fixed_point[id].is_some()
        };
        let is_obstacle = |id: AttributeId| self.self_feeding[id] || is_iterated_child(id);
        self.is_tracked = !grammar.attributes.ids().any(is_obstacle);
        if self.is_tracked {
            // Who read what also tells whose diagnostics count.
            self.reporting.fill(Reporting::Plain);
        }
    }

    pub(super) fn unschedule(&mut self, reason: Reason) {
        for known in &mut self.reasons {
            known.get_or_insert(reason);
        }
        self.scheduled.fill(false);
        self.kept.fill(false);
    }

    /// Whether anything is evaluated on demand.
    pub fn any(&self) -> bool {
        self.reasons.iter().any(Option::is_some)
    }

    /// Whether a rule reads only what the branch taken reads, rather than all that it mentions.
    pub fn reads_lazily(&self, rule: &Rule) -> bool {
        rule.slots().any(|slot| {
            self.reasons[slot.attribute]
                .is_some_and(|reason| !matches!(reason, Reason::NoOrder | Reason::Asked))
        })
    }

    pub(super) fn summary(&self, grammar: &Grammar) -> Option<String> {
        let cause = |id: AttributeId| {
            self.reasons[id]
                .filter(|reason| !matches!(reason, Reason::Reads(_)) && !grammar.is_hidden(id))
        };
        let causes = self.reasons.ids().filter_map(|id| Some((id, cause(id)?)));
        // An attribute has a better name than a local or a check.
        let is_local =
            |id: AttributeId| matches!(grammar.attributes[id].direction, Direction::Local(_));
        let (id, reason) = causes.min_by_key(|&(id, _)| is_local(id))?;
        Some(format!("not static: `{}` {}", grammar.show_attribute(id), reason.explain(grammar)))
    }
}

impl Reason {
    /// Words that follow the attribute's name.
    pub fn explain(self, grammar: &Grammar) -> String {
        match self {
            Reason::Lazy => "is lazy".into(),
            Reason::Parameters => "has parameters".into(),
            Reason::Collected => "is collected".into(),
            Reason::Circular => "is circular".into(),
            Reason::Remote => "goes through a reference".into(),
            Reason::Base => "has an equation that runs on demand in a base".into(),
            Reason::Computed => "has to do with a computed tree".into(),
            Reason::Reads(id) => match origin(grammar, id).unwrap_or(id) {
                id if grammar.is_hidden(id) => {
                    format!("reads `{}` from a list", grammar.attributes[id].name)
                }
                id => format!("reads `{}`", grammar.show_attribute(id)),
            },
            Reason::NoOrder => "has no place in a fixed order of visits".into(),
            Reason::Asked => "is on demand by the option `evaluator`".into(),
        }
    }
}

fn reasons(grammar: &Grammar) -> IdVec<AttributeId, Option<Reason>> {
    let mut computed = grammar.symbols.table(false);
    let occurrences = grammar.productions.iter().flat_map(|production| &production.occurrences);
    let mut pending: Vec<SymbolId> =
        occurrences.filter(|o| o.computed.is_some() || o.is_original).map(|o| o.symbol).collect();
    while let Some(symbol) = pending.pop() {
        if !std::mem::replace(&mut computed[symbol], true) {
            pending.extend(
                grammar.symbols[symbol]
                    .productions
                    .iter()
                    .flat_map(|&id| &grammar.productions[id].occurrences)
                    .map(|o| o.symbol),
            );
        }
    }
    let own = |id: AttributeId| match grammar.declaration(id) {
        Some(declaration) if declaration.circular => Some(Reason::Circular),
        Some(declaration) if declaration.flow == Flow::Collected => Some(Reason::Collected),
        Some(declaration) if !declaration.parameters.is_empty() => Some(Reason::Parameters),
        Some(declaration) if declaration.lazy => Some(Reason::Lazy),
        _ => (computed[grammar.attributes[id].symbol]
            || matches!(grammar.attributes[id].role, Role::Child(_)))
        .then_some(Reason::Computed),
    };
    let mut reasons: IdVec<AttributeId, Option<Reason>> =
        grammar.attributes.ids().map(own).collect();
    let mut readers = reasons.table(vec![]);
    for (_, rule) in grammar.rules() {
        rule.slots().for_each(|slot| readers[slot.attribute].push(rule.target.attribute));
        if grammar.equation(rule).is_some_and(|equation| equation.is_remote()) {
            reasons[rule.target.attribute].get_or_insert(Reason::Remote);
        }
    }
    for (id, rule) in grammar.rules() {
        let of_computed = |source: &Source| {
            let is_computed =
                |at: usize| grammar.productions[id].occurrences[at].computed.is_some();
            matches!(source, Source::Copy(_)) || source.occurrence().is_some_and(is_computed)
        };
        if rule.reads.iter().any(of_computed) {
            reasons[rule.target.attribute].get_or_insert(Reason::Computed);
        }
    }
    spread(&mut reasons, &readers);
    for (_, rule) in grammar.rules() {
        if grammar.equation(rule).is_some_and(|equation| grammar.is_lazy_in_base(equation)) {
            reasons[rule.target.attribute].get_or_insert(Reason::Base);
        }
    }
    spread(&mut reasons, &readers);
    reasons
}

/// Whatever reads an on-demand attribute is one.
fn spread(
    reasons: &mut IdVec<AttributeId, Option<Reason>>,
    readers: &IdVec<AttributeId, Vec<AttributeId>>,
) {
    let mut pending: Vec<AttributeId> = reasons.ids().filter(|&id| reasons[id].is_some()).collect();
    while let Some(read) = pending.pop() {
        for &reader in &readers[read] {
            if reasons[reader].is_none() {
                reasons[reader] = Some(Reason::Reads(read));
                pending.push(reader);
            }
        }
    }
}

/// The attribute that a group's plumbing carries, if it carries one. Any other is its own origin.
fn origin(grammar: &Grammar, mut id: AttributeId) -> Option<AttributeId> {
    while let Role::Import(source) | Role::Gather(source) = grammar.attributes[id].role {
        id = source.slot()?.attribute;
    }
    Some(id)
}

/// What evaluating a rule may ask for.
fn asked_by(grammar: &Grammar, production: ProductionId, rule: &Rule) -> Vec<AttributeId> {
    let occurrences = &grammar.productions[production].occurrences;
    let mut asked: Vec<AttributeId> = rule.slots().map(|slot| slot.attribute).collect();
    asked.extend(rule.reads.iter().filter_map(|source| occurrences[source.occurrence()?].computed));
    for name in grammar.equation(rule).into_iter().flat_map(|equation| &equation.remote) {
        asked.extend(grammar.named(name));
    }
    asked
}

/// For each attribute, those that evaluating it may ask for.
fn needs(
    grammar: &Grammar,
    contributing_children: &IdVec<AttributeId, Vec<AttributeId>>,
) -> IdVec<AttributeId, Vec<AttributeId>> {
    let mut needs = contributing_children.clone();
    for (production, rule) in grammar.rules() {
        let target = rule.target.attribute;
        let mut asked = asked_by(grammar, production, rule);
        let added = grammar.equation(rule).into_iter().flat_map(|equation| &equation.contributes);
        for name in added.clone() {
            // An item for a node that forwards goes to its computed child.
            let forwards = grammar.forwarded_collections(name).into_iter();
            asked.extend(forwards.filter_map(|site| grammar.occurrence(site).computed));
        }
        // A collection runs the checks that add to it.
        for collection in added.flat_map(|name| grammar.named(name)) {
            needs[collection].extend(&asked);
        }
        // A forwarded collection is another instance of the same one, and no contributor.
        if grammar.declaration(target).is_some_and(|own| own.flow == Flow::Collected) {
            asked.retain(|&id| grammar.attributes[id].role != grammar.attributes[target].role);
        }
        needs[target].extend(asked);
    }
    needs
}

/// The attributes of the same declaration, this one included.
fn same_declaration(grammar: &Grammar, id: AttributeId) -> impl Iterator<Item = AttributeId> {
    let role = grammar.attributes[id].role;
    grammar.attributes.ids().filter(move |&other| grammar.attributes[other].role == role)
}

fn fixed_points(
    grammar: &Grammar,
    needs: &IdVec<AttributeId, Vec<AttributeId>>,
    faults: &mut Faults,
) -> IdVec<AttributeId, Option<AttributeId>> {
    let mut needed_by = needs.table(vec![]);
    needs
        .iter_enumerated()
        .for_each(|(id, asked)| asked.iter().for_each(|&other| needed_by[other].push(id)));
    let mut groups = needs.table(None);
    for circular in needs.ids().filter(|&id| grammar.declaration(id).is_some_and(|d| d.circular)) {
        if groups[circular].is_some() {
            continue;
        }
        let below = reachable(needs, circular);
        let above = reachable(&needed_by, circular);
        for id in needs.ids().filter(|&id| below[id] && above[id]) {
            groups[id] = Some(circular);
            if let (Role::Child(at), Direction::Local(production)) =
                (grammar.attributes[id].role, grammar.attributes[id].direction)
            {
                let message = format!(
                    "the computed child `{}` and the fixed point of `{}` depend on each other",
                    grammar.attributes[id].name,
                    grammar.show_attribute(circular)
                );
                faults.error(grammar.productions[production].occurrences[at].place, message).note(
                    "a tree is made once, so it cannot follow a value that is still changing",
                );
            }
        }
    }
    groups
}
