//! Productions and their groups. Statements of one production are brought together.

use std::collections::HashMap;

use super::shapes::{Shape, Shaped};
use super::{Leaf, Resolver};
use crate::fault::Place;
use crate::model::{
    Flow, Form, Group, Occurrence, Production, ProductionId, Repeat, Site, SymbolId, SymbolKind,
};
use crate::notation::syntax::{Alternative, Element, Name, Statement, Word};

/// A production with each alternative that states it.
pub struct Stated<'a> {
    pub production: ProductionId,
    pub leaves: Vec<Leaf>,
    pub statements: Vec<Stating<'a>>,
}

/// One statement of a production.
pub struct Stating<'a> {
    pub layer: usize,
    pub alternative: &'a Alternative,
    /// Its names for the leaves.
    pub names: Vec<Name>,
    /// The occurrences at which it has a choice and the production one member, with that choice.
    pub choices: Vec<(usize, SymbolId)>,
    /// Its choices were split, and it has stated another production before this one.
    pub is_repeat: bool,
}

/// What stays the same while one production's groups are made.
struct Making<'a> {
    written: ProductionId,
    layer: usize,
    leaves: Vec<Leaf>,
    /// Present if groups can only gather values, so that equal ones can be one symbol.
    alike: Option<&'a mut HashMap<Shape, SymbolId>>,
}

impl<'a> Resolver<'a> {
    pub(super) fn productions(&mut self) -> Vec<Stated<'a>> {
        let all = || self.parts.iter().map(|part| &part.rules);
        let inherits =
            all().flat_map(|rules| &rules.attributes).any(|a| !matches!(a.flow, Flow::Synthesized));
        let mut statements =
            all().flat_map(|rules| &rules.alternatives).flat_map(|alternative| &alternative.body);
        let only_gather = !inherits
            && !statements.any(|s| {
                matches!(
                    s,
                    Statement::Check { each: Some(_), .. }
                        | Statement::Editor { each: Some(_), .. }
                        | Statement::Child { .. }
                )
            });
        let mut stated = Vec::<Stated>::new();
        let mut known = HashMap::new();
        let mut alike = HashMap::new();
        let mut names = HashMap::new();
        let shaped = self.shaped_alternatives();
        for (number, sides) in self.split_choices(&shaped).into_iter().enumerate() {
            let statement = &shaped[number];
            let &Shaped { layer, alternative, lhs, .. } = statement;
            for (turn, shape) in sides.into_iter().enumerate() {
                let index = *known.entry((lhs, shape.clone())).or_insert(stated.len());
                if index == stated.len() {
                    let written = self.grammar.productions.next_id();
                    let leaves = vec![Leaf(vec![Site { production: written, at: 0 }])];
                    let mut making =
                        Making { written, layer, leaves, alike: only_gather.then_some(&mut alike) };
                    self.add_production(lhs, alternative.place, &making);
                    self.fill(written, &alternative.elements, &shape, &[], &mut making);
                    self.name_leaves(&making.leaves, &statement.leaf_names);
                    stated.push(Stated {
                        production: written,
                        leaves: making.leaves,
                        statements: vec![],
                    });
                }
                let narrowed = |(at, pair): (usize, (&Shape, &Shape))| match pair {
                    (Shape::Symbol(choice), member) if member != pair.0 => Some((at, *choice)),
                    _ => None,
                };
                let stating = Stating {
                    layer,
                    alternative,
                    names: statement.leaf_names.clone(),
                    choices: (1..)
                        .zip(statement.shape.iter().zip(&shape))
                        .filter_map(narrowed)
                        .collect(),
                    is_repeat: turn > 0,
                };
                let production = &mut self.grammar.productions[stated[index].production];
                let names_it = production.name.is_none() && alternative.name.is_some();
                if names_it || stated[index].statements.is_empty() {
                    production.form = Form { statement: number, choices: stating.choices.clone() };
                }
                self.restate(stated[index].production, &stating, &mut names);
                stated[index].statements.push(stating);
            }
        }
        stated
    }

    /// An unlabelled choice goes by the name of its symbol, which after a split is one token.
    fn name_leaves(&mut self, leaves: &[Leaf], names: &[Name]) {
        let name = |(leaf, name): (&Leaf, &Name)| match name.text.starts_with('(') {
            true => self.grammar.symbol_at(leaf.site()).name.clone(),
            false => name.text.clone(),
        };
        let names = leaves.iter().zip(names).map(name).collect();
        self.grammar.productions[leaves[0].site().production].leaf_names = names;
    }

    fn add_production(&mut self, lhs: SymbolId, place: Place, making: &Making) -> ProductionId {
        let id = self.grammar.productions.next_id();
        self.grammar.symbols[lhs].productions.push(id);
        let layer = making.layer;
        let written = making.written;
        self.grammar.productions.push(Production {
            occurrences: Vec::new(),
            rules: Vec::new(),
            locals: Vec::new(),
            place,
            layer,
            written,
            leaf_names: vec![],
            name: None,
            form: Form::default(),
            precedence: None,
            docs: Default::default(),
        });
        self.add_occurrence(id, lhs, self.grammar.symbols[lhs].name.clone(), place);
        id
    }

    pub(super) fn add_occurrence(
        &mut self,
        production: ProductionId,
        symbol: SymbolId,
        name: String,
        place: Place,
    ) -> Site {
        let occurrences = &mut self.grammar.productions[production].occurrences;
        occurrences.push(Occurrence {
            symbol,
            name,
            place,
            computed: None,
            is_original: false,
            shared: false,
            is_chosen: false,
        });
        Site { production, at: occurrences.len() - 1 }
    }

    /// Adds the occurrences for `elements`, which lie inside the groups `around`.
    fn fill(
        &mut self,
        production: ProductionId,
        elements: &[Element],
        shapes: &[Shape],
        around: &[Site],
        making: &mut Making,
    ) {
        for (element, shape) in elements.iter().zip(shapes) {
            let site =
                Site { production, at: self.grammar.productions[production].occurrences.len() };
            let path = [around, &[site]].concat();
            match (element, shape) {
                (Element::Symbol { label, word }, &Shape::Symbol(symbol)) => {
                    let name = match (label, word) {
                        (Some(label), _) => label.text.clone(),
                        (None, Word::Choice(..)) => self.grammar.symbols[symbol].name.clone(),
                        (None, _) => word.shown(),
                    };
                    self.add_occurrence(production, symbol, name, word.place());
                    making.leaves.push(Leaf(path));
                }
                (Element::Group { members, place, .. }, Shape::Group(inner, repeat, separator)) => {
                    let name = spell(element);
                    let symbol = match making.alike.as_ref().and_then(|alike| alike.get(shape)) {
                        Some(&symbol) => {
                            self.leaves_of(symbol, &path, &mut making.leaves);
                            symbol
                        }
                        None => {
                            let group =
                                Group { repeat: *repeat, separator: *separator, owner: site };
                            let (symbol, one) = self.add_group(group, &name, *place, making);
                            self.fill(one, members, inner, &path, making);
                            making.alike.as_mut().map(|alike| alike.insert(shape.clone(), symbol));
                            symbol
                        }
                    };
                    self.add_occurrence(production, symbol, name, *place);
                }
                _ => unreachable!("a shape follows its elements"),
            }
        }
    }

    /// Gives the group's symbol and its element production, which still lacks the members.
    fn add_group(
        &mut self,
        group: Group,
        name: &str,
        place: Place,
        making: &Making,
    ) -> (SymbolId, ProductionId) {
        let symbol = self.add_symbol(name.into(), SymbolKind::Group(group), place, making.layer);
        self.add_production(symbol, place, making);
        let one = self.add_production(symbol, place, making);
        if group.is_list() {
            self.add_occurrence(one, symbol, format!("earlier {name}"), place);
        }
        if let Some(separator) = group.separator {
            self.add_occurrence(
                one,
                separator,
                self.grammar.symbols[separator].name.clone(),
                place,
            );
        }
        (symbol, one)
    }

    fn leaves_of(&self, symbol: SymbolId, path: &[Site], leaves: &mut Vec<Leaf>) {
        let Some(group) = self.grammar.symbols[symbol].group() else {
            return leaves.push(Leaf(path.to_vec()));
        };
        let production = self.grammar.symbols[symbol].productions[1];
        for (at, member) in self.grammar.productions[production]
            .children()
            .filter(|(at, _)| *at >= group.first_member())
        {
            self.leaves_of(member.symbol, &[path, &[Site { production, at }]].concat(), leaves);
        }
    }

    /// Takes the name, the precedence and the docs from one statement of a production.
    fn restate(
        &mut self,
        id: ProductionId,
        stating: &Stating,
        names: &mut HashMap<String, (ProductionId, Place)>,
    ) {
        let &Stating { layer, alternative, is_repeat, .. } = stating;
        let production = &mut self.grammar.productions[id];
        production.docs.extend(alternative.docs.iter().cloned());
        if let Some(word) = &alternative.precedence {
            if production.precedence.as_ref().is_some_and(|earlier| *earlier != word.shown()) {
                self.faults
                    .error(word.place(), "this production already has another `%prec`")
                    .label(production.place, "first stated here");
            }
            production.precedence = Some(word.shown());
        }
        let Some(name) = &alternative.name else { return };
        let (owner, place) = *names.entry(name.text.clone()).or_insert((id, name.span.into()));
        match &production.name {
            Some((earlier, _)) if earlier.text == name.text => {}
            _ if owner != id && !is_repeat => {
                self.faults
                    .error(name.span, format!("two productions are named `{}`", name.text))
                    .label(place, "the other one");
            }
            _ if name.text == "tree" && !is_repeat => {
                self.faults.error(
                    name.span,
                    "`build::tree` makes the whole tree, so a production cannot be named `tree`",
                );
            }
            Some((earlier, _)) => {
                self.faults
                    .error(
                        name.span,
                        format!("this production is already named `{}`", earlier.text),
                    )
                    .label(earlier.span, "named here");
            }
            None => {
                production.name = Some((name.clone(), layer));
                for &(at, _) in &stating.choices {
                    production.occurrences[at].is_chosen = true;
                }
            }
        }
    }
}

fn spell(element: &Element) -> String {
    match element {
        Element::Symbol { label: Some(label), word } => format!("{}:{}", label.text, word.shown()),
        Element::Symbol { word, .. } => word.shown(),
        Element::Group { members, repeat, separator, .. } => {
            let inside = members.iter().map(spell).collect::<Vec<_>>().join(" ");
            let inside = if matches!(members[..], [Element::Symbol { .. }]) {
                inside
            } else {
                format!("({inside})")
            };
            let mark = match repeat {
                Repeat::Optional => '?',
                Repeat::Any => '*',
                Repeat::Some => '+',
            };
            separator.as_ref().map_or(format!("{inside}{mark}"), |word| {
                format!("{inside} {mark}{mark} {}", word.shown())
            })
        }
    }
}
