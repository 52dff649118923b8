//! Finds the equation that was running when a recording of steps broke off.

use std::collections::HashSet;

use attrgram_engine::__private::internals::NodeInternals;
use attrgram_engine::__private::schema::{Origin, Role, Rule, Slot};
use attrgram_engine::__private::trace::Step;
use attrgram_engine::{Node, Span, Tree};

/// An equation that may have been running.
pub(super) struct Suspect {
    pub equation: String,
    /// Such as `of E -> T`.
    pub context: String,
    pub span: Option<Span>,
}

/// One rule of one record.
struct Use<'a, 'src> {
    rule: &'static Rule,
    /// A nonterminal or a group.
    holder: Node<'a, 'src>,
    /// The nonterminal that the holder is, or is part of.
    owner: Node<'a, 'src>,
}

/// A demand names its instance. A visit only names its node, so several equations may be due there.
pub(super) fn find(tree: &Tree, steps: &[Step]) -> Vec<Suspect> {
    let mut open = Vec::new();
    let mut known = HashSet::new();
    for &step in steps {
        match step {
            Step::Visit { .. } | Step::Demand { .. } => open.push(step),
            Step::Leave => drop(open.pop()),
            Step::Value { attribute, node } => drop(known.insert((attribute, node))),
        }
    }
    let root = tree.root();
    match open.last() {
        Some(&Step::Visit { symbol, node, .. }) => {
            let mut nodes = root.descendants().filter(|node| !node.is_token());
            let visited = nodes.find(|found| (found.__symbol(), found.__id()) == (symbol, node));
            visited.map_or(Vec::new(), |owner| due(owner, &known))
        }
        Some(&Step::Demand { attribute, node, .. }) => vec![demanded(tree, attribute, node, &open)],
        _ => Vec::new(),
    }
}

fn demanded(tree: &Tree, attribute: usize, node: u32, open: &[Step]) -> Suspect {
    let definition = |key| {
        let owners = tree.root().descendants().filter(|node| !node.is_token());
        owners.flat_map(uses).find(|found| found.key(found.rule.target) == Some(key))
    };
    if let Some(found) = definition((attribute, node)) {
        return found.suspect(found.span());
    }
    // Computed nodes went with the evaluation, so the place is that of what asked for this one.
    let is_parsed = |node: u32| (node as usize) < tree.__records.words.len();
    let asker = open.iter().rev().find_map(|&step| match step {
        Step::Demand { attribute, node, .. } if is_parsed(node) => Some((attribute, node)),
        _ => None,
    });
    let schema = tree.root().schema();
    let own = &schema.attributes[attribute];
    Suspect {
        equation: format!("the equation for {}.{}", schema.symbols[own.symbol].name, own.name),
        context: if is_parsed(node) { "of the root" } else { "of a computed node" }.to_owned(),
        span: asker.map(|key| definition(key).map_or(tree.root().span(), |found| found.span())),
    }
}

/// The equations of a node that have all that they read, and have given no value.
fn due(owner: Node, known: &HashSet<(usize, u32)>) -> Vec<Suspect> {
    let role = |(_, attribute): Slot| owner.schema().attributes[attribute].role;
    let is_known = |found: &Use, slot| found.key(slot).is_none_or(|key| known.contains(&key));
    // Values that pass through a group are not recorded.
    let is_due = |found: &&Use| {
        let is_there = |&read| matches!(role(read), Role::Hidden { .. }) || is_known(found, read);
        !is_known(found, found.rule.target) && found.rule.reads.iter().all(is_there)
    };
    let mut all = uses(owner);
    all.retain(|found| !matches!(found.rule.origin, Origin::CopyAll | Origin::Chain));
    all.retain(|found| !found.rule.text.is_empty());
    let mut seen = HashSet::new();
    let firsts = all.iter().filter(is_due).filter(|found| seen.insert(&raw const *found.rule));
    let suspect = |first: &Use| {
        // In a list, an element is singled out if it alone is due, or if those before it are done.
        let mut peers = all.iter().filter(|found| std::ptr::eq(found.rule, first.rule));
        let is_alone = peers.clone().filter(is_due).count() == 1;
        let is_next = peers.next().is_some_and(|peer| is_known(peer, peer.rule.target));
        first.suspect(if is_alone || is_next { first.span() } else { owner.span() })
    };
    firsts.map(suspect).collect()
}

/// The rules of a nonterminal and of its groups, with a list's elements in order.
fn uses<'a, 'src>(owner: Node<'a, 'src>) -> Vec<Use<'a, 'src>> {
    let mut found = Vec::new();
    let mut pending = vec![owner];
    while let Some(holder) = pending.pop() {
        let production = holder.record_production();
        found.extend(production.rules.iter().rev().map(|rule| Use { rule, holder, owner }));
        let children = (1..=production.children.len()).filter_map(|at| holder.occurrence(at));
        pending.extend(children.filter(|child| child.kind().is_group()));
    }
    found.reverse();
    found
}

impl Use<'_, '_> {
    /// The attribute and the record, as steps name them.
    fn key(&self, (at, attribute): Slot) -> Option<(usize, u32)> {
        let node = if at == 0 { self.holder } else { self.holder.occurrence(at)? };
        Some((attribute, node.__id()))
    }

    /// The text that the rule is about: its token, its element of a list, or its node.
    fn span(&self) -> Span {
        let holder = self.holder;
        let kind = self.holder.kind();
        let occurrences = match holder.schema().attributes[self.rule.target.1].role {
            Role::Token(at) => at..=at,
            _ if kind.is_group() => {
                kind.before_members() + 1..=holder.record_production().children.len()
            }
            _ => return holder.span(),
        };
        let spans = occurrences.filter_map(|at| holder.occurrence(at)).map(|node| node.span());
        spans.reduce(|first, last| (first.start..last.end).into()).unwrap_or(self.owner.span())
    }

    fn suspect(&self, span: Span) -> Suspect {
        let context = format!("of {}", self.owner.production().unwrap_or_default());
        Suspect { equation: self.rule.text.to_owned(), context, span: Some(span) }
    }
}
