//! Trees of a mixed spec.

use fastrand::Rng;

use super::spec::{Form, Item, Repeat, Spec, Template};
use super::value::BAD_NUMBER;

/// A nonterminal and all below it.
#[derive(Clone)]
pub struct Tree {
    /// An index into the spec's productions.
    pub production: usize,
    /// The value of its number token, if it has one.
    pub number: u64,
    /// What stands for each of the production's items.
    pub parts: Vec<Part>,
}

/// What stands for an item.
#[derive(Clone)]
pub enum Part {
    /// For a symbol.
    Child(Tree),
    /// For a list: its elements.
    List(Vec<Vec<Part>>),
}

/// Draws trees.
pub struct Grower<'a> {
    /// Their grammar.
    pub spec: &'a Spec,
    /// Whether some number tokens fail.
    pub has_bad_numbers: bool,
    /// The source of choices.
    pub rng: &'a mut Rng,
}

impl Grower<'_> {
    /// A tree that takes the quickest way down after `depth` levels.
    pub fn tree(&mut self, symbol: usize, depth: usize) -> Tree {
        let productions = &self.spec.productions;
        let choices = (0..productions.len()).filter(|&id| productions[id].symbol() == symbol);
        let choice = self.rng.choice(choices.collect::<Vec<_>>());
        let production = choice.filter(|_| depth > 0).unwrap_or(symbol);
        let limit = if self.has_bad_numbers { 2 * BAD_NUMBER } else { BAD_NUMBER };
        let number = self.rng.u64(..limit);
        let parts = self.parts(production, &productions[production].items, depth.saturating_sub(1));
        Tree { production, number, parts }
    }

    fn parts(&mut self, production: usize, items: &[Item], depth: usize) -> Vec<Part> {
        let part = |item: &Item| match item {
            Item::Symbol(id) => {
                let symbol = self.spec.productions[production].occurrences[*id].symbol;
                Part::Child(self.tree(symbol, depth))
            }
            Item::List { repeat, items, .. } => {
                let count = self.rng.usize(match repeat {
                    Repeat::Optional => 0..=1,
                    Repeat::Star | Repeat::SeparatedStar => 0..=3,
                    Repeat::Plus | Repeat::SeparatedPlus => 1..=3,
                });
                Part::List((0..count).map(|_| self.parts(production, items, depth)).collect())
            }
        };
        items.iter().map(part).collect()
    }
}

impl Tree {
    /// Its sentence.
    pub fn text(&self, spec: &Spec) -> String {
        let production = &spec.productions[self.production];
        let mut words = texts(spec, &production.items, &self.parts);
        if production.form != Form::Bare {
            let at = usize::from(production.form == Form::LeftRecursive);
            words.insert(at, format!("p{} {}", self.production, self.number));
            words.push(")".to_string());
        }
        words.join(" ")
    }

    /// What a template makes of this tree's parts.
    pub fn build(&self, template: &Template) -> Part {
        match template {
            Template::Copy(position) => self.parts[*position].clone(),
            Template::Build { production, number, arguments } => Part::Child(Tree {
                production: *production,
                number: *number,
                parts: arguments.iter().map(|argument| self.build(argument)).collect(),
            }),
        }
    }
}

fn texts(spec: &Spec, items: &[Item], parts: &[Part]) -> Vec<String> {
    let text = |(item, part): (&Item, &Part)| match (item, part) {
        (_, Part::Child(tree)) => tree.text(spec),
        (Item::List { repeat, items, .. }, Part::List(elements)) => {
            let is_separated = matches!(repeat, Repeat::SeparatedStar | Repeat::SeparatedPlus);
            let elements: Vec<_> =
                elements.iter().map(|parts| texts(spec, items, parts).join(" ")).collect();
            format!("[ {} ]", elements.join(if is_separated { " ; " } else { " " }))
        }
        (Item::Symbol(_), Part::List(_)) => unreachable!("a tree has its production's shape"),
    };
    items.iter().zip(parts).map(text).collect()
}
