//! Finds the expressions that match exactly one character. For those, `A - B` is a class again.

use std::collections::HashMap;

use super::chars::{self, Chars};
use super::expression::Expression;
use super::rules::Rule;

/// How deep the search goes, through brackets and rules together.
const MAX_DEPTH: usize = 200;

pub struct Singles<'a> {
    rules: HashMap<&'a str, Vec<&'a Expression>>,
    known: HashMap<&'a str, Option<Chars>>,
}

impl<'a> Singles<'a> {
    pub fn new(all: &'a [Rule]) -> Self {
        let mut rules = HashMap::<_, Vec<_>>::new();
        all.iter().for_each(|rule| rules.entry(rule.name.as_str()).or_default().push(&rule.right));
        Singles { rules, known: HashMap::new() }
    }

    /// The characters that an expression matches, if it matches nothing else.
    pub fn of(&mut self, expression: &'a Expression) -> Option<Chars> {
        self.class(expression, MAX_DEPTH)
    }

    fn class(&mut self, expression: &'a Expression, room: usize) -> Option<Chars> {
        let room = room.checked_sub(1)?;
        match expression {
            Expression::Text(text) => text.parse().ok().map(|only| chars::between(only, only)),
            Expression::Class(class, _) => Some(class.clone()),
            Expression::Sequence(items) if items.len() == 1 => self.class(&items[0], room),
            Expression::Choice(alternatives) => self.union(alternatives, room),
            Expression::Except(kept, excepted, _) => {
                let mut class = self.class(kept, room)?;
                class.difference(&self.union(excepted, room)?);
                Some(class)
            }
            Expression::Name(name, _) => {
                if !self.known.contains_key(name.as_str()) {
                    // A rule that comes back to itself finds this.
                    self.known.insert(name, None);
                    let class = self.union(self.rules.get(name.as_str())?.clone(), room);
                    self.known.insert(name, class);
                }
                self.known[name.as_str()].clone()
            }
            _ => None,
        }
    }

    fn union(
        &mut self,
        all: impl IntoIterator<Item = &'a Expression>,
        room: usize,
    ) -> Option<Chars> {
        let mut ranges = Vec::new();
        for expression in all {
            ranges.extend_from_slice(self.class(expression, room)?.ranges());
        }
        Some(Chars::new(ranges))
    }
}
