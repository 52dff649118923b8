//! Draws the productions and declarations of a mixed spec.
//!
//! Each production has a token of its own and each list has brackets, so the grammar is LR(1).

use fastrand::Rng;

use super::equations;
use super::spec::*;

impl Spec {
    /// The spec of a seed. Every third has nothing that needs evaluation on demand.
    pub fn new(seed: u64) -> Spec {
        let rng = &mut Rng::with_seed(seed);
        let is_scheduled = seed.is_multiple_of(3);
        let mut productions = skeleton(rng);
        let needed = productions.len();
        if rng.bool() {
            productions.push(bare(rng));
        }
        productions.push(left_recursive(rng));
        if !is_scheduled && rng.u8(..5) != 0 {
            for _ in 0..rng.usize(2..=3) {
                productions.push(sugar(&productions, rng));
            }
        }
        let attributes = attributes(is_scheduled, rng);
        let mut spec = Spec {
            base_attributes: rng.usize(EARLY + 1..=attributes.len()),
            base_productions: rng.usize(needed..=productions.len()),
            attributes,
            productions,
        };
        equations::write(&mut spec, is_scheduled, rng);
        spec
    }
}

impl Production {
    fn new(symbol: usize, form: Form) -> Production {
        Production {
            form,
            occurrences: vec![Occurrence { symbol, role: Role::Left, lists: vec![] }],
            items: vec![],
            computed: None,
            equations: vec![],
            checks: vec![],
        }
    }

    fn occurrence(&mut self, symbol: usize, role: Role, lists: &[usize]) -> usize {
        self.occurrences.push(Occurrence { symbol, role, lists: lists.to_vec() });
        self.occurrences.len() - 1
    }

    /// Mostly a symbol below the left side, so that some symbols are out of a chain's way.
    fn random_symbol(&self, rng: &mut Rng) -> usize {
        let first = if rng.u8(..8) == 0 { 1 } else { self.symbol().max(1) };
        rng.usize(first..SYMBOLS)
    }

    /// An item inside `lists` that has `symbol` in it.
    fn random_item(&mut self, symbol: usize, lists: &[usize], rng: &mut Rng) -> Item {
        let is_list = match lists.len() {
            0 => rng.bool(),
            1 => rng.u8(..6) == 0,
            _ => false,
        };
        if !is_list {
            return Item::Symbol(self.occurrence(symbol, Role::Child, lists));
        }
        let id = rng.usize(..);
        let inside = [lists, &[id]].concat();
        let mut items = vec![self.random_item(symbol, &inside, rng)];
        if rng.bool() {
            let other = self.random_item(self.random_symbol(rng), &inside, rng);
            items.insert(rng.usize(..=1), other);
        }
        let repeats = [
            Repeat::Optional,
            Repeat::Star,
            Repeat::Plus,
            Repeat::SeparatedStar,
            Repeat::SeparatedPlus,
        ];
        Item::List { id, repeat: repeats[rng.usize(..repeats.len())], items }
    }

    fn push_random_item(&mut self, rng: &mut Rng) {
        let item = self.random_item(self.random_symbol(rng), &[], rng);
        self.items.push(item);
    }

    /// An item of the same shape as one of `target`, whose occurrences are originals.
    fn original_like(&mut self, item: &Item, target: &Production) -> Item {
        match item {
            Item::Symbol(occurrence) => {
                let model = &target.occurrences[*occurrence];
                Item::Symbol(self.occurrence(model.symbol, Role::Original, &model.lists))
            }
            Item::List { id, repeat, items } => {
                let items = items.iter().map(|item| self.original_like(item, target)).collect();
                Item::List { id: *id, repeat: *repeat, items }
            }
        }
    }

    fn plain_symbol(&self, item: &Item) -> Option<usize> {
        match item {
            Item::Symbol(occurrence) => Some(self.occurrences[*occurrence].symbol),
            Item::List { .. } => None,
        }
    }
}

/// The productions by which every symbol is reached and has a tree.
fn skeleton(rng: &mut Rng) -> Vec<Production> {
    let mut productions = vec![branch(0, rng)];
    productions.extend((1..SYMBOLS).map(|symbol| Production::new(symbol, Form::Bracketed)));
    productions.extend((1..SYMBOLS - 1).map(|symbol| branch(symbol, rng)));
    productions
}

/// A production that leads to the next symbol.
fn branch(symbol: usize, rng: &mut Rng) -> Production {
    let mut production = Production::new(symbol, Form::Bracketed);
    let next = production.random_item(symbol + 1, &[], rng);
    production.items.push(next);
    for _ in 0..rng.usize(..=1) + usize::from(symbol == 0) {
        production.push_random_item(rng);
    }
    rng.shuffle(&mut production.items);
    production
}

fn bare(rng: &mut Rng) -> Production {
    let symbol = rng.usize(1..SYMBOLS - 1);
    let mut production = Production::new(symbol, Form::Bare);
    let child = production.occurrence(rng.usize(symbol + 1..SYMBOLS), Role::Child, &[]);
    production.items.push(Item::Symbol(child));
    production
}

fn left_recursive(rng: &mut Rng) -> Production {
    let symbol = rng.usize(1..SYMBOLS);
    let mut production = Production::new(symbol, Form::LeftRecursive);
    let child = production.occurrence(symbol, Role::Child, &[]);
    production.items.push(Item::Symbol(child));
    production.push_random_item(rng);
    production
}

/// A production that computes a node of an earlier one, which may compute another in turn.
fn sugar(earlier: &[Production], rng: &mut Rng) -> Production {
    let targets = (SYMBOLS - 1..earlier.len()).filter(|&id| earlier[id].form != Form::Bare);
    let target_id = rng.choice(targets.collect::<Vec<_>>()).expect("the skeleton has branches");
    let target = &earlier[target_id];
    let forwards = rng.bool();
    let symbol = if forwards { target.symbol() } else { rng.usize(1..=target.symbol()) };
    let mut production = Production::new(symbol, Form::Bracketed);

    let mut arguments = vec![];
    for item in &target.items {
        if !forwards && rng.u8(..3) == 0 {
            production.push_random_item(rng);
        }
        arguments.push(argument(&mut production, item, target, rng));
    }
    if !forwards {
        production.push_random_item(rng);
    }

    // The other tree swaps its outermost arguments if their symbols allow it.
    let mut swapped = arguments.clone();
    if let [first, .., last] = &target.items[..]
        && target.plain_symbol(first).is_some()
        && target.plain_symbol(first) == target.plain_symbol(last)
    {
        swapped.swap(0, target.items.len() - 1);
    }
    let trees = [arguments, swapped].map(|arguments| Template::Build {
        production: target_id,
        number: rng.u64(..90),
        arguments,
    });
    let occurrence = production.occurrence(target.symbol(), Role::Computed, &[]);
    production.computed =
        Some(Computed { occurrence, forwards, choice: Expression::default(), trees });
    production
}

/// What stands for an item of `target`: a new leaf, an original again, or a new original.
fn argument(
    production: &mut Production,
    item: &Item,
    target: &Production,
    rng: &mut Rng,
) -> Template {
    if let Some(symbol) = target.plain_symbol(item) {
        if rng.u8(..6) == 0 {
            return Template::Build {
                production: symbol,
                number: rng.u64(..90),
                arguments: vec![],
            };
        }
        let again = production.items.iter().position(|item| {
            let role = production.occurrences[item.occurrences()[0]].role;
            role == Role::Original && production.plain_symbol(item) == Some(symbol)
        });
        if let Some(position) = again
            && rng.bool()
        {
            return Template::Copy(position);
        }
    }
    let original = production.original_like(item, target);
    production.items.push(original);
    Template::Copy(production.items.len() - 1)
}

fn attributes(is_scheduled: bool, rng: &mut Rng) -> Vec<Attribute> {
    let mut kinds = vec![Kind::Chain, Kind::Merge];
    let mut others = vec![Kind::Synthesized, Kind::Context, Kind::Chain, Kind::ReverseChain];
    rng.shuffle(&mut others);
    kinds.extend(&others[..2]);
    if !is_scheduled {
        kinds.push(Kind::Collection);
    }
    rng.shuffle(&mut kinds);
    if !is_scheduled {
        // It comes early, so that a fixed point can read it.
        kinds.insert(rng.usize(..=1), if rng.u8(..3) == 0 { Kind::Lazy } else { Kind::Function });
    }

    let early = [Kind::Context, Kind::Synthesized, Kind::Synthesized];
    let mut attributes: Vec<_> = early.into_iter().map(|kind| attribute(kind, rng)).collect();
    for kind in kinds {
        let mut attribute = attribute(kind, rng);
        let can_be_circular = kind.is_chain() || matches!(kind, Kind::Synthesized | Kind::Context);
        if !is_scheduled && can_be_circular && rng.u8(..5) < 2 {
            attribute.is_circular = true;
            attribute.initial = 0;
            attribute.also_on.clear();
        }
        attributes.push(attribute);
    }
    attributes
}

fn attribute(kind: Kind, rng: &mut Rng) -> Attribute {
    let mut on: Vec<usize> = (0..SYMBOLS).collect();
    let mut also_on = vec![];
    if kind.is_chain() || matches!(kind, Kind::Context | Kind::Merge) {
        on.remove(0);
        rng.shuffle(&mut on);
        also_on = on.split_off(rng.usize(1..=2));
        also_on.truncate(rng.usize(1..=3));
    }
    let mut initial = rng.u64(1..100);
    if kind == Kind::Merge {
        on.push(0);
        initial = 0;
    }
    Attribute { kind, is_circular: false, initial, on, also_on }
}
