//! The parts of a mixed spec.
//!
//! An equation reads earlier attributes anywhere, and its own attribute only along that
//! attribute's flow. So the only cycles are those of a `circular` attribute.

/// How many nonterminals a spec has. Number 0 is the start symbol, and is on no right side.
pub const SYMBOLS: usize = 5;

/// How many attributes are early: a context, a synthesized attribute that does not depend on it,
/// and one that may. Only these choose a computed child, or are read from an original.
pub const EARLY: usize = 3;

/// An attribute grammar, with a line through it that divides a base from its extension.
pub struct Spec {
    /// In the order of their dependencies.
    pub attributes: Vec<Attribute>,
    /// Production `n` is the first of symbol `n`. Except at the start, it has no children.
    pub productions: Vec<Production>,
    /// How many of the attributes the base declares.
    pub base_attributes: usize,
    /// How many of the productions the base has.
    pub base_productions: usize,
}

/// A declaration.
pub struct Attribute {
    /// How it gets its values.
    pub kind: Kind,
    /// Whether it is a fixed point.
    pub is_circular: bool,
    /// Its value at the root, its default, or the start of its fixed point.
    pub initial: u64,
    /// Its `on` list.
    pub on: Vec<usize>,
    /// The symbols that the extension adds to that list, which must change no value.
    pub also_on: Vec<usize>,
}

/// The forms of declaration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `syn`, with a default.
    Synthesized,
    /// `lazy syn`
    Lazy,
    /// `syn`, with a parameter.
    Function,
    /// `context`
    Context,
    /// `chain`
    Chain,
    /// `reverse chain`
    ReverseChain,
    /// `syn`, with `merge`.
    Merge,
    /// `collect`
    Collection,
}

impl Kind {
    /// Whether it has an input and an output.
    pub fn is_chain(self) -> bool {
        matches!(self, Kind::Chain | Kind::ReverseChain)
    }

    /// Whether it is evaluated only where it is read.
    pub fn is_lazy(self) -> bool {
        matches!(self, Kind::Lazy | Kind::Function)
    }
}

/// One alternative, with its body.
pub struct Production {
    /// Where its tokens stand.
    pub form: Form,
    /// The left side, and then the others in no particular order.
    pub occurrences: Vec<Occurrence>,
    /// The right side, without its tokens.
    pub items: Vec<Item>,
    /// Its `child W`.
    pub computed: Option<Computed>,
    /// The equations that are written out.
    pub equations: Vec<Equation>,
    /// Its other statements.
    pub checks: Vec<Check>,
}

/// The shapes of a right side.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A token of its own, a number, the items and `)`.
    Bracketed,
    /// The same, with the first item before the token.
    LeftRecursive,
    /// One nonterminal and no token.
    Bare,
}

/// A nonterminal in a production.
pub struct Occurrence {
    /// Which one it is.
    pub symbol: usize,
    /// What it is to the production.
    pub role: Role,
    /// The `id`s of the lists around it, outermost first.
    pub lists: Vec<usize>,
}

/// What an occurrence is to its production.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The left side.
    Left,
    /// A child that is not copied.
    Child,
    /// A child that is given to a constructor.
    Original,
    /// The computed child.
    Computed,
}

/// A part of a right side.
#[derive(Clone)]
pub enum Item {
    /// An occurrence.
    Symbol(usize),
    /// A list or an option, of a group if it has several items.
    List {
        /// Tells it from the production's other lists.
        id: usize,
        /// How often its items occur.
        repeat: Repeat,
        /// What one element consists of.
        items: Vec<Item>,
    },
}

impl Item {
    /// The occurrences in it, from left to right.
    pub fn occurrences(&self) -> Vec<usize> {
        match self {
            Item::Symbol(occurrence) => vec![*occurrence],
            Item::List { items, .. } => items.iter().flat_map(Item::occurrences).collect(),
        }
    }

    /// Whether the innermost form around the occurrence is an option in this item.
    pub fn has_optional(&self, occurrence: usize) -> bool {
        let Item::List { repeat, items, .. } = self else { return false };
        items.iter().any(|item| match item {
            Item::Symbol(id) => *id == occurrence && *repeat == Repeat::Optional,
            Item::List { .. } => item.has_optional(occurrence),
        })
    }
}

/// The five forms of list.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    /// `?`
    Optional,
    /// `*`
    Star,
    /// `+`
    Plus,
    /// `** ";"`
    SeparatedStar,
    /// `++ ";"`
    SeparatedPlus,
}

/// A computed child.
pub struct Computed {
    /// Its occurrence.
    pub occurrence: usize,
    /// Whether the body has `..W`.
    pub forwards: bool,
    /// Picks the first tree if it is even, and the second if it is odd.
    pub choice: Expression,
    /// Both have the same originals.
    pub trees: [Template; 2],
}

/// An argument of a constructor.
#[derive(Clone)]
pub enum Template {
    /// The item at this position of the right side.
    Copy(usize),
    /// A call of a constructor.
    Build {
        /// Whose constructor it is.
        production: usize,
        /// Its number token.
        number: u64,
        /// One for each of that production's items.
        arguments: Vec<Template>,
    },
}

/// `X.a = value;`
pub struct Equation {
    /// `X`
    pub occurrence: usize,
    /// `a`
    pub attribute: usize,
    /// The right side.
    pub value: Expression,
}

/// A statement that is not an equation.
pub struct Check {
    /// What it does with its value.
    pub action: Action,
    /// What it computes.
    pub value: Expression,
}

/// What a check does with its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Warns of it.
    Warn,
    /// Warns of it for each element of this occurrence.
    WarnForEach(usize),
    /// Adds it to a collection of a node, unless it is a multiple of three.
    Contribute(Place, usize),
    /// Chooses by it a computed child that can contribute nothing, and warns of which it chose.
    Judge,
}

/// A number that changes with everything that it reads.
#[derive(Default)]
pub struct Expression {
    /// Tells it from other expressions with the same reads.
    pub salt: u64,
    /// What it mixes.
    pub reads: Vec<Read>,
    /// In a fixed point, the reads of that same attribute. The value grows with them.
    pub feedback: Option<Vec<Read>>,
    /// For most values of the first, the second is read with it as the argument, and thrown away.
    pub probe: Option<(Read, Read)>,
    /// Whether it warns of some values.
    pub is_noisy: bool,
    /// Whether it fails on some values.
    pub is_risky: bool,
}

/// One read.
#[derive(Clone, Copy)]
pub enum Read {
    /// The value of the production's number.
    Number,
    /// The position of the element that the code is for.
    Index,
    /// The parameter.
    Argument,
    /// An attribute.
    Attribute {
        /// Whose it is.
        place: Place,
        /// Which it is.
        attribute: usize,
        /// Whether it is read with `&`.
        is_borrowed: bool,
    },
}

/// A node that a body can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// One of the production's own.
    Occurrence(usize),
    /// `root`
    Root,
}

impl Spec {
    /// Whether a read is of a collection in an order that the manual leaves open, as it does among
    /// computed nodes, which share a place in the source.
    pub fn is_unordered(&self, read: &Read) -> bool {
        let Read::Attribute { attribute, .. } = read else { return false };
        self.attributes[*attribute].kind == Kind::Collection
            && self.productions.iter().any(|production| production.computed.is_some())
    }

    /// The attributes that are compared in `Output`.
    pub fn outputs(&self) -> Vec<usize> {
        let is_output = |&attribute: &usize| {
            let kind = self.attributes[attribute].kind;
            kind.is_chain() || matches!(kind, Kind::Synthesized | Kind::Merge)
        };
        (0..self.attributes.len()).filter(is_output).collect()
    }

    /// Removes each equation that sets a chain in a group after a member that does not change it.
    /// Such a spec is refused if that member reads the chain.
    pub fn remove_late_entries(&mut self) {
        for production in &mut self.productions {
            let mut equations = std::mem::take(&mut production.equations);
            equations.retain(|equation| {
                let attribute = &self.attributes[equation.attribute];
                !attribute.kind.is_chain()
                    || production.symbol_before(equation.occurrence, attribute.kind).is_none()
                    || production.is_set_for_each(equation.occurrence, attribute)
            });
            production.equations = equations;
        }
    }
}

impl Production {
    /// The symbol on its left side.
    pub fn symbol(&self) -> usize {
        self.occurrences[0].symbol
    }

    /// The occurrence that `..X` names, whether that is written or assumed.
    pub fn copied(&self) -> Option<usize> {
        match &self.computed {
            Some(computed) => computed.forwards.then_some(computed.occurrence),
            None => (self.form == Form::Bare).then_some(1),
        }
    }

    /// The items in the order that a chain or a merge of this kind meets them. The computed child
    /// stands where its first original stood, or else last.
    pub fn flow(&self, kind: Kind) -> Vec<Item> {
        let mut computed = self.computed.as_ref().map(|child| Item::Symbol(child.occurrence));
        let mut flow = vec![];
        for item in &self.items {
            if self.occurrences[item.occurrences()[0]].role == Role::Original {
                flow.extend(computed.take());
            } else {
                flow.push(item.clone());
            }
        }
        flow.extend(computed);
        if kind == Kind::ReverseChain {
            flow.reverse();
        }
        flow
    }

    /// For each item of the flow, its occurrences in the order that a chain meets them.
    pub fn stages(&self, kind: Kind) -> Vec<Vec<usize>> {
        let mut stages: Vec<_> = self.flow(kind).iter().map(Item::occurrences).collect();
        if kind == Kind::ReverseChain {
            stages.iter_mut().for_each(|stage| stage.reverse());
        }
        stages
    }

    /// The member of an occurrence's group that a chain meets first, unless that is the occurrence.
    pub fn symbol_before(&self, occurrence: usize, kind: Kind) -> Option<usize> {
        let stages = self.stages(kind);
        let stage = stages.iter().find(|stage| stage[1..].contains(&occurrence))?;
        Some(self.occurrences[stage[0]].symbol)
    }

    /// Whether an equation for a chain runs for each element, since the chain enters the group at
    /// another member. Each symbol in a chain's `on` list changes it.
    pub fn is_set_for_each(&self, occurrence: usize, chain: &Attribute) -> bool {
        self.symbol_before(occurrence, chain.kind).is_some_and(|symbol| chain.on.contains(&symbol))
    }
}
