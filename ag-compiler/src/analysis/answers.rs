//! Is it S-attributed, and is it L-attributed? Each answer quotes the rule that decides it.

use std::collections::HashMap;

use super::direction::{self, LateRead, Whence, inheriting_rules, useful_rules};
use super::useful::Useful;
use crate::model::{AttributeId, Grammar, Origin, ProductionId, Role, Rule, Slot};

/// The most characters of an equation that a reason quotes.
const MAX_QUOTED: usize = 72;

/// Whether a grammar is in a class, and why.
#[derive(Clone)]
pub struct Answer {
    /// Whether it is.
    pub holds: bool,
    /// Whole sentences, with code between backquotes.
    pub reason: String,
    /// The rule that puts the grammar outside the class, if one does.
    pub deciding: Option<DecidingRule>,
}

/// The rule that an [`Answer`] rests on.
#[derive(Clone)]
pub struct DecidingRule {
    /// Its production, as it was written.
    pub production: String,
    /// The equation.
    pub equation: String,
}

/// Words the answers for one grammar.
pub struct Judge<'a> {
    pub grammar: &'a Grammar,
    pub useful: &'a Useful,
    /// Some tree has a cycle.
    pub is_circular: bool,
}

impl Judge<'_> {
    pub fn s_attributed(&self) -> Answer {
        if let Some(attribute) = direction::first_inherited(self.grammar, self.useful) {
            return self.inherits(attribute);
        }
        self.beyond_both().unwrap_or_else(|| {
            yes("No attribute is inherited: each rule computes from the node's children.".into())
        })
    }

    pub fn l_attributed(&self) -> Answer {
        // Books differ over a symbol's own attributes, so any other late read is a better reason.
        let late = direction::late_reads(self.grammar, self.useful);
        match (late.min_by_key(|read| read.whence == Whence::Own), self.beyond_both()) {
            (Some(read), Some(beyond)) if read.whence == Whence::Own && !self.is_circular => beyond,
            (Some(read), _) => self.reads_late(&read),
            (None, Some(beyond)) => beyond,
            (None, None) => self.flows_rightwards(),
        }
    }

    fn inherits(&self, attribute: AttributeId) -> Answer {
        let name = self.grammar.show_attribute(attribute);
        let rules = inheriting_rules(self.grammar, self.useful);
        match self.clearest(rules.filter(|(_, rule)| rule.target.attribute == attribute)) {
            Some((id, rule)) => {
                self.no(id, rule, &format!("defines `{name}`, which is inherited."))
            }
            None => Answer {
                holds: false,
                reason: format!("`{name}` is inherited, and gets its value at the root."),
                deciding: None,
            },
        }
    }

    fn reads_late(&self, read: &LateRead) -> Answer {
        let target = self.grammar.show_vertex(read.production, read.rule.target);
        let source = read.show_source(self.grammar);
        let through = match read.through {
            Some(local) => format!(", through `{}`,", self.quote(read.found_in, local)),
            None => String::new(),
        };
        let whence = match read.whence {
            Whence::Right => "which is to its right.",
            Whence::Head => "which the left side does not inherit.",
            Whence::Group => "which is known only after the whole list or option.",
            Whence::Own if self.is_circular => "which the same symbol synthesizes.",
            Whence::Own => {
                "which the same symbol synthesizes, so one pass from left to right cannot compute \
                 it. The second edition of the Dragon book allows such a read if it makes no \
                 cycle, and by that wording alone the answer is yes."
            }
        };
        let deed =
            format!("makes the inherited `{target}` depend{through} on `{source}`, {whence}");
        self.no(read.production, read.rule, &deed)
    }

    fn flows_rightwards(&self) -> Answer {
        if direction::first_inherited(self.grammar, self.useful).is_none() {
            return yes("Every S-attributed definition is L-attributed.".into());
        }
        let example = match self.clearest(inheriting_rules(self.grammar, self.useful)) {
            Some((id, rule)) => {
                let production = self.grammar.show_production(id);
                format!(", as by `{}` in `{production}`", self.quote(id, rule))
            }
            None => String::new(),
        };
        yes(format!(
            "Each inherited attribute is defined only from above or from the left{example}."
        ))
    }

    /// Both classes promise one walk over the parse tree. This is a rule that breaks the promise
    /// whichever way the attributes point.
    fn beyond_both(&self) -> Option<Answer> {
        let grammar = self.grammar;
        let outside = useful_rules(grammar, self.useful).find_map(|(id, rule)| {
            if grammar.equation(rule).is_some_and(|equation| equation.is_remote()) {
                Some(self.no(id, rule, "reaches other nodes than those of its production."))
            } else if matches!(grammar.attributes[rule.target.attribute].role, Role::Child(_)) {
                Some(self.no(id, rule, "computes a tree, which a walk of the parse tree lacks."))
            } else {
                None
            }
        });
        // Without a late read, no cycle can pass through a subtree, so each lies in one production.
        let cycle = || {
            let mut ids = grammar.productions.ids().filter(|&id| self.useful.productions[id]);
            let (id, rule) = ids.find_map(|id| Some((id, rule_on_cycle(grammar, id)?)))?;
            let target = grammar.show_vertex(id, rule.target);
            let deed = format!("is part of a cycle, so `{target}` depends on itself.");
            Some(self.no(id, rule, &deed))
        };
        outside.or_else(cycle)
    }

    /// The rule that the user will know best: a written one, or else one outside any list.
    fn clearest<'r>(
        &self,
        rules: impl Iterator<Item = (ProductionId, &'r Rule)>,
    ) -> Option<(ProductionId, &'r Rule)> {
        rules.min_by_key(|&(id, rule)| {
            let is_hidden = self.grammar.is_hidden(rule.target.attribute);
            (rule.origin != Origin::Written, is_hidden, self.grammar.group_of(id).is_some())
        })
    }

    /// `deed` is what the rule does, and ends the sentence.
    fn no(&self, id: ProductionId, rule: &Rule, deed: &str) -> Answer {
        let production = self.grammar.show_production(id);
        let implied = if rule.origin == Origin::Written { "" } else { "the implied " };
        let reason = format!("In `{production}`, {implied}`{}` {deed}", self.quote(id, rule));
        let equation = self.grammar.show_rule(id, rule);
        let deciding = Some(DecidingRule { production, equation });
        Answer { holds: false, reason, deciding }
    }

    fn quote(&self, id: ProductionId, rule: &Rule) -> String {
        let equation = self.grammar.show_rule(id, rule);
        match equation.char_indices().nth(MAX_QUOTED) {
            Some((end, _)) => format!("{}…", &equation[..end]),
            None => equation,
        }
    }
}

fn yes(reason: String) -> Answer {
    Answer { holds: true, reason, deciding: None }
}

/// A rule that needs its own value, by a depth-first search of one production.
fn rule_on_cycle(grammar: &Grammar, id: ProductionId) -> Option<&Rule> {
    // A call with other arguments is no cycle.
    let rules = grammar.productions[id].rules.iter();
    let rules = rules.filter(|rule| grammar.parameters(rule.target.attribute).is_empty());
    let mut unseen: HashMap<Slot, &Rule> = rules.clone().map(|rule| (rule.target, rule)).collect();
    let mut on_path: HashMap<Slot, &Rule> = HashMap::new();
    for first in rules {
        let mut path = vec![];
        let mut next = Some(first.target);
        loop {
            match next {
                Some(slot) if on_path.contains_key(&slot) => return Some(on_path[&slot]),
                Some(slot) => {
                    if let Some(rule) = unseen.remove(&slot) {
                        on_path.insert(slot, rule);
                        path.push((slot, rule.slots()));
                    }
                }
                None => _ = path.pop().map(|(slot, _)| on_path.remove(&slot)),
            }
            let Some((_, reads)) = path.last_mut() else { break };
            next = reads.next();
        }
    }
    None
}
