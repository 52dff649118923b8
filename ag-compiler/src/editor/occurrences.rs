//! The names in a production, and the lists and options around each.

use crate::model::{Grammar, Repeat, SymbolId};
use crate::notation::syntax::{Alternative, Element, Name, Word};

/// A symbol that a body can name.
pub struct Occurrence {
    /// Its label, or the symbol with its subscript.
    pub name: Name,
    /// The symbol as it was written, unless it is a literal.
    pub written: Option<Name>,
    /// The groups around it, the outermost first, each with its number in the production.
    pub groups: Vec<(usize, Repeat)>,
}

/// What a read gathers its values in, for one group that the code is outside of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrapper {
    List,
    Option,
}

impl Occurrence {
    pub fn symbol(&self, grammar: &Grammar) -> Option<SymbolId> {
        subscripted(grammar, &self.written.as_ref()?.text)
    }

    /// The wrappers of a read by code that runs for each element of `scope`.
    pub fn wrappers(&self, scope: &[(usize, Repeat)]) -> Vec<Wrapper> {
        let common = self.groups.iter().zip(scope).take_while(|(own, other)| own == other).count();
        let wrapper = |&(_, repeat): &(usize, Repeat)| match repeat {
            Repeat::Optional => Wrapper::Option,
            Repeat::Any | Repeat::Some => Wrapper::List,
        };
        self.groups[common..].iter().map(wrapper).collect()
    }
}

/// The symbol called `name`, or `name` less a subscript.
pub fn subscripted(grammar: &Grammar, name: &str) -> Option<SymbolId> {
    let shortest = name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let called = |end: usize| grammar.symbols.position(|symbol| symbol.name == name[..end]);
    (shortest..=name.len()).rev().find_map(called)
}

/// The left side, and then each symbol that has a name.
pub fn of(alternative: &Alternative) -> Vec<Occurrence> {
    let name = alternative.lhs.clone();
    let mut found = vec![Occurrence { written: Some(name.clone()), name, groups: vec![] }];
    collect(&alternative.elements, &[], &mut found);
    found
}

/// The named tokens that are no occurrences: in choices, as separators and after `%prec`.
pub fn other_tokens(alternative: &Alternative) -> Vec<&Name> {
    let mut words = Vec::from_iter(&alternative.precedence);
    let mut elements = Vec::from_iter(&alternative.elements);
    while let Some(element) = elements.pop() {
        match element {
            Element::Symbol { word: Word::Name(_), .. } => {}
            Element::Symbol { word, .. } => words.push(word),
            Element::Group { members, separator, .. } => {
                elements.extend(members);
                words.extend(separator);
            }
        }
    }
    let mut names = vec![];
    while let Some(word) = words.pop() {
        match word {
            Word::Name(name) => names.push(name),
            Word::Choice(members, _) => words.extend(members),
            _ => {}
        }
    }
    names
}

fn collect(elements: &[Element], groups: &[(usize, Repeat)], found: &mut Vec<Occurrence>) {
    for element in elements {
        match element {
            Element::Symbol { label, word } => {
                let written = if let Word::Name(name) = word { Some(name.clone()) } else { None };
                if let Some(name) = label.clone().or_else(|| written.clone()) {
                    found.push(Occurrence { name, written, groups: groups.to_vec() });
                }
            }
            Element::Group { members, repeat, .. } => {
                // Groups at one depth that hold a name start at different counts.
                let inner = [groups, &[(found.len(), *repeat)]].concat();
                collect(members, &inner, found);
            }
        }
    }
}
