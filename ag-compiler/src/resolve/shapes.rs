//! Right sides with their symbols looked up, which tell whether two statements are of one production.

use super::Resolver;
use crate::model::{Repeat, SymbolId};
use crate::notation::syntax::{Alternative, Element, Name, Word};

/// An element of a right side, without its labels and subscripts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    Symbol(SymbolId),
    Group(Vec<Shape>, Repeat, Option<SymbolId>),
}

/// An alternative whose symbols are all known.
pub struct Shaped<'a> {
    pub layer: usize,
    pub alternative: &'a Alternative,
    pub lhs: SymbolId,
    pub shape: Vec<Shape>,
    /// What it calls the left side and each symbol, separators aside.
    pub leaf_names: Vec<Name>,
}

impl<'a> Resolver<'a> {
    pub(super) fn shaped_alternatives(&mut self) -> Vec<Shaped<'a>> {
        let mut all = vec![];
        for (layer, part) in self.parts.iter().enumerate() {
            for alternative in &part.rules.alternatives {
                let lhs = self.symbols[&alternative.lhs.text];
                let mut leaf_names = vec![alternative.lhs.clone()];
                if let Some(shape) = self.shape(&alternative.elements, layer, &mut leaf_names)
                    && !self.grammar.symbols[lhs].is_token()
                {
                    all.push(Shaped { layer, alternative, lhs, shape, leaf_names });
                }
            }
        }
        all
    }

    fn shape(
        &mut self,
        elements: &[Element],
        layer: usize,
        names: &mut Vec<Name>,
    ) -> Option<Vec<Shape>> {
        let mut one = |element: &Element| match element {
            Element::Symbol { label, word } => {
                names.push(
                    label.clone().unwrap_or(Name { text: word.shown(), span: word.place().first }),
                );
                self.word(word, layer).map(Shape::Symbol)
            }
            Element::Group { members, repeat, separator, .. } => {
                let members = self.shape(members, layer, names);
                let separator = match separator {
                    Some(word) => Some(self.separator(word, layer)?),
                    None => None,
                };
                Some(Shape::Group(members?, *repeat, separator))
            }
        };
        // Every element is looked up, so that all unknown names are reported.
        elements.iter().map(&mut one).collect::<Vec<_>>().into_iter().collect()
    }

    fn separator(&mut self, word: &Word, layer: usize) -> Option<SymbolId> {
        let id = self.word(word, layer)?;
        if !self.grammar.symbols[id].is_token() {
            self.faults.error(word.place(), "a separator must be a token").help(format!(
                "write `X ({} X1)*`; an operator of the input needs quotes, as in `\"**\"`",
                word.shown()
            ));
            return None;
        }
        Some(id)
    }
}
