//! Choices of tokens, and the statements that share only some of a choice's members.
//!
//! A choice is a symbol that stands for any of its tokens, so its production stays one production,
//! and only the parser has a rule for each member. That ends where another statement tells the
//! members apart:
//!
//! ```text
//! E -> E1 op:("+" | "-") E2  { A }          E -> E1 op:"+" E2  { A }
//! E -> E1 "-" E2             { B }    =>    E -> E1 op:"-" E2  { A B }
//! ```
//!
//! The first statement is then *split*. Its equations are compiled once, and both productions call them.

use super::Resolver;
use super::shapes::{Shape, Shaped};
use crate::fault::Place;
use crate::model::{MAX_WAYS, SymbolId, SymbolKind};
use crate::notation::syntax::Word;

impl Resolver<'_> {
    /// The symbol for a choice, which is the same for any order of its members.
    pub(super) fn choice(
        &mut self,
        words: &[Word],
        place: Place,
        layer: usize,
    ) -> Option<SymbolId> {
        let mut members = vec![];
        for word in words {
            let member = self.word(word, layer)?;
            let symbol = &self.grammar.symbols[member];
            let name = &symbol.name;
            if !symbol.is_token() {
                self.faults
                    .error(
                        word.place(),
                        format!("`{name}` is a nonterminal, and a choice holds only tokens"),
                    )
                    .help("give the alternatives a nonterminal of their own");
                return None;
            }
            if members.contains(&member) {
                self.faults
                    .error(word.place(), format!("`{name}` is in this choice twice"))
                    .help("remove one");
                return None;
            }
            members.push(member);
        }
        let mut sorted = members.clone();
        sorted.sort_unstable();
        if let Some(&known) = self.choices.get(&sorted) {
            return Some(known);
        }
        let names: Vec<&str> = members.iter().map(|&id| &*self.grammar.symbols[id].name).collect();
        let name = format!("({})", names.join(" | "));
        let id = self.add_symbol(name, SymbolKind::Choice(members), place, layer);
        self.choices.insert(sorted, id);
        Some(id)
    }

    /// For each statement, the right sides of the productions that it states. None if it is refused.
    pub(super) fn split_choices(&mut self, all: &[Shaped]) -> Vec<Vec<Vec<Shape>>> {
        let mut sides: Vec<_> = all.iter().map(|own| vec![own.shape.clone()]).collect();
        let mut is_met = vec![false; all.len()];
        for first in 0..all.len() {
            if is_met[first] || !self.has_choice(&all[first].shape) {
                continue;
            }
            let related = self.related(all, first, &mut is_met);
            let differs =
                |at: usize| related.iter().any(|&i| all[i].shape[at] != all[first].shape[at]);
            let places: Vec<usize> =
                (0..all[first].shape.len()).filter(|&at| differs(at)).collect();
            for &index in &related {
                sides[index] = match self.differ_in_groups(&all[related[0]], &all[index]) {
                    true => vec![],
                    false => self.split(&all[index], &places),
                };
            }
        }
        sides
    }

    /// The statements that share a right side with the one at `first`, directly or through others.
    fn related(&self, all: &[Shaped], first: usize, is_met: &mut [bool]) -> Vec<usize> {
        let mut related = vec![first];
        is_met[first] = true;
        let mut next = 0;
        while let Some(&index) = related.get(next) {
            next += 1;
            let own = &all[index];
            for (index, other) in all.iter().enumerate() {
                if !is_met[index] && own.lhs == other.lhs && self.overlap(&own.shape, &other.shape)
                {
                    is_met[index] = true;
                    related.push(index);
                }
            }
        }
        related.sort_unstable();
        related
    }

    fn has_choice(&self, shapes: &[Shape]) -> bool {
        let is_choice = |id: &SymbolId| self.grammar.symbols[*id].is_choice();
        shapes.iter().any(|shape| match shape {
            Shape::Symbol(id) => is_choice(id),
            Shape::Group(inner, _, separator) => {
                separator.as_ref().is_some_and(is_choice) || self.has_choice(inner)
            }
        })
    }

    /// Whether two right sides are the same for some members of their choices.
    fn overlap(&self, ours: &[Shape], theirs: &[Shape]) -> bool {
        let meet = |a: &SymbolId, b: &SymbolId| {
            self.grammar.members(a).iter().any(|member| self.grammar.members(b).contains(member))
        };
        let elements_meet = |pair: (&Shape, &Shape)| match pair {
            (Shape::Symbol(a), Shape::Symbol(b)) => meet(a, b),
            (Shape::Group(a, repeat, between), Shape::Group(b, other_repeat, other_between)) => {
                let separators_meet = match (between, other_between) {
                    (Some(a), Some(b)) => meet(a, b),
                    (a, b) => a == b,
                };
                repeat == other_repeat && separators_meet && self.overlap(a, b)
            }
            _ => false,
        };
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(elements_meet)
    }

    /// Refuses a statement that would split a list or an option, which can mix members or have none.
    fn differ_in_groups(&mut self, first: &Shaped, later: &Shaped) -> bool {
        let mut pairs = first.shape.iter().zip(&later.shape);
        let differ = pairs.any(|(a, b)| matches!(a, Shape::Group(..)) && a != b);
        if differ {
            let place = self.grammar.blame(later.layer, later.alternative.place);
            self.faults
                .error(
                    place,
                    "a choice in a list or an option must be restated with all its tokens",
                )
                .label(first.alternative.place, "the production is first stated here")
                .help("write the same tokens in both, and tell them apart by `text` in the body");
        }
        differ
    }

    /// The right sides that a statement has, with each member in turn of the choices at `places`.
    fn split(&mut self, statement: &Shaped, places: &[usize]) -> Vec<Vec<Shape>> {
        let Shaped { layer, alternative, shape, .. } = statement;
        let place = self.grammar.blame(*layer, alternative.place);
        let mut sides = vec![shape.clone()];
        for &at in places {
            let Shape::Symbol(choice) = &shape[at] else { continue };
            let members = self.grammar.members(choice);
            let is_pattern =
                |id: &&SymbolId| matches!(self.grammar.symbols[**id].kind, SymbolKind::Pattern(..));
            if let Some(name) = &alternative.name
                && members.iter().filter(is_pattern).count() > 1
            {
                let choice = &self.grammar.symbols[*choice].name;
                let message = format!(
                    "`build::{}` could not tell from a text which of `{choice}` it is",
                    name.text
                );
                self.faults
                    .error(place, message)
                    .note("another statement of this production has only some of those tokens")
                    .help("write a production for each token, each with its own name");
                return vec![];
            }
            if sides.len() * members.len() > MAX_WAYS {
                self.faults
                    .error(
                        place,
                        format!("this production can be read in more than {MAX_WAYS} ways"),
                    )
                    .help("move some of its choices into nonterminals of their own");
                return vec![];
            }
            let with = |side: &Vec<Shape>, member: SymbolId| {
                let mut side = side.clone();
                side[at] = Shape::Symbol(member);
                side
            };
            sides =
                sides.iter().flat_map(|side| members.iter().map(|&id| with(side, id))).collect();
        }
        sides
    }
}
