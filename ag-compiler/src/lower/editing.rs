//! Finds what each statement for an editor reads.

use super::Lowerer;
use crate::model::{AttributeId, Role};
use crate::resolve::{Body, Target};

impl Lowerer<'_> {
    /// It comes after all the rules, so any plumbing that it adds is for these statements alone.
    pub(super) fn editor_rules(&mut self, bodies: &[Body]) {
        let first_new = self.grammar.attributes.next_id();
        for body in bodies {
            for definition in &body.definitions {
                let mut rules = self.grammar.editor_rules.iter();
                let found = rules.position(|rule| definition.target == Target::Local(rule.check));
                let Some(index) = found else { continue };
                let route = |&mention| self.route(body, &definition.scope, mention);
                let reads = definition.mentions.iter().map(route).collect();
                self.grammar.editor_rules[index].reads = reads;
            }
        }
        self.detach_plumbing(first_new);
    }

    /// On demand, importing and gathering need no rules. With rules they would count towards the
    /// grammar's class.
    fn detach_plumbing(&mut self, first: AttributeId) {
        let attributes = &self.grammar.attributes;
        let stays = |id: AttributeId| {
            id.index() < first.index()
                || !matches!(attributes[id].role, Role::Import(_) | Role::Gather(_))
        };
        for symbol in self.grammar.symbols.iter_mut() {
            symbol.attributes.retain(|&id| stays(id));
        }
        for production in self.grammar.productions.iter_mut() {
            production.rules.retain(|rule| stays(rule.target.attribute));
        }
    }
}
