//! A random attribute grammar, and its text.

use fastrand::Rng;

/// The seeds of the specs that are compiled. A test checks that they cover every class.
pub const BATCH: [u64; 28] = [
    0, 4, 5, 7, 8, 9, 10, 12, 14, 18, 21, 23, 26, 29, 30, 31, 33, 34, 37, 40, 45, 46, 49, 51, 82,
    94, 101, 124,
];

/// Nonterminal 0 is the start symbol.
pub struct Spec {
    /// For each nonterminal, how many inherited and synthesized attributes it has.
    pub attributes: Vec<(usize, usize)>,
    /// The first of each nonterminal has only later nonterminals in it, so every one has a tree.
    pub productions: Vec<Production>,
}

/// Its right side is its children between a token of its own and `)`, unless the form says otherwise.
pub struct Production {
    /// The left side, then the children.
    pub occurrences: Vec<(usize, Repeat)>,
    /// Where its tokens stand.
    pub form: Form,
    /// An equation for each slot that it defines.
    pub equations: Vec<Equation>,
}

/// The shapes of a right side.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// With a number after its own token.
    Bracketed,
    /// With the first child before its own token.
    LeftRecursive,
    /// One child, or none, and no token.
    Bare,
}

/// How often a child occurs.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    /// Once.
    Plain,
    /// `?`
    Optional,
    /// `** ";"`
    List,
}

/// Something that is defined or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// An occurrence's inherited attribute.
    Inherited(usize, usize),
    /// An occurrence's synthesized attribute.
    Synthesized(usize, usize),
    /// The production's local.
    Local,
    /// The value of the production's number.
    Number,
    /// A check, which warns of some values and rejects others.
    Check,
}

/// `target = mix(salt, reads)`, or a plain copy of its one read.
pub struct Equation {
    /// What it defines.
    pub target: Slot,
    /// Each with whether it is taken rather than borrowed.
    pub reads: Vec<(Slot, bool)>,
    /// `None` for a copy.
    pub salt: Option<u64>,
    /// It has a `?`.
    pub is_risky: bool,
}

impl Slot {
    /// The index of its occurrence.
    pub fn at(self) -> usize {
        if let Slot::Inherited(at, _) | Slot::Synthesized(at, _) = self { at } else { 0 }
    }
}

impl Spec {
    /// The same spec for the same seed. It may be circular, and may have parser conflicts.
    pub fn new(seed: u64) -> Spec {
        let rng = &mut Rng::with_seed(seed);
        let (count, most_inherited) = (rng.usize(2..=4), [0, 1, 2, 2, 2][rng.usize(..5)]);
        let inherited = |symbol, rng: &mut Rng| {
            if symbol == 0 { 0 } else { rng.usize(most_inherited / 2..=most_inherited) }
        };
        let attributes =
            (0..count).map(|symbol| (inherited(symbol, rng), rng.usize(1..=2))).collect();
        let mut spec = Spec { attributes, productions: vec![] };
        for lhs in 0..count {
            for number in 0..rng.usize(1..=3) {
                let mut production =
                    Production::new(lhs, if number == 0 { lhs + 1 } else { 1 }..count, rng);
                spec.add_equations(&mut production, rng);
                spec.productions.push(production);
            }
        }
        spec
    }

    fn add_equations(&self, production: &mut Production, rng: &mut Rng) {
        let (mut defined, mut given) = (vec![], vec![]);
        for (at, &(symbol, _)) in production.occurrences.iter().enumerate() {
            let (down, up) =
                if at == 0 { (&mut given, &mut defined) } else { (&mut defined, &mut given) };
            down.extend((0..self.attributes[symbol].0).map(|index| Slot::Inherited(at, index)));
            up.extend((0..self.attributes[symbol].1).map(|index| Slot::Synthesized(at, index)));
        }
        given.extend((production.form != Form::Bare).then_some(Slot::Number));
        defined.extend((rng.u8(..4) == 0).then_some(Slot::Local));
        rng.shuffle(&mut defined);
        defined.extend((rng.u8(..4) == 0).then_some(Slot::Check));
        for target in defined {
            let mut reads: Vec<(Slot, bool)> = vec![];
            for _ in 0..rng.usize(0..=2) + usize::from(target.at() == 0 && rng.bool()) {
                // A child that feeds itself closes a cycle too easily to be worth trying often.
                let read = rng
                    .choice(&given)
                    .filter(|read| target.at() == 0 || read.at() != target.at() || rng.bool());
                reads.extend(read.map(|&read| (read, rng.bool())));
            }
            let is_single =
                |at: usize| at == target.at() || production.occurrences[at].1 == Repeat::Plain;
            let copies = matches!(reads[..], [(read, _)] if is_single(read.at())) && rng.bool();
            let salt = (!copies).then(|| rng.u64(..1000));
            production.equations.push(Equation {
                target,
                reads,
                salt,
                is_risky: rng.u8(..25) == 0,
            });
            given.push(target);
        }
        rng.shuffle(&mut production.equations);
    }

    /// The spec as a module.
    pub fn source(&self, name: &str, options: &str) -> String {
        let mut rules = String::from("token num = r\"[0-9]+\" { lexval: V = V(text.parse()?) }\n");
        for (symbol, &(inherited, synthesized)) in self.attributes.iter().enumerate() {
            let symbol = letter(symbol);
            rules.extend((0..inherited).map(|index| format!("inh i{index}: V on {symbol};\n")));
            rules.extend((0..synthesized).map(|index| format!("syn s{index}: V on {symbol};\n")));
        }
        rules.extend(
            self.productions.iter().enumerate().map(|(id, production)| production.source(id)),
        );
        format!(
            "#[allow(deprecated, unused_imports)]\n#[attrgram::grammar({options})]\n\
             mod {name} {{\nuse attrgram_random::value::*;\nrules! {{\n{rules}}}\n}}\n"
        )
    }
}

fn letter(symbol: usize) -> char {
    char::from(b'A' + symbol as u8)
}

impl Production {
    fn new(lhs: usize, choices: std::ops::Range<usize>, rng: &mut Rng) -> Production {
        let (mut occurrences, mut form) = (vec![(lhs, Repeat::Plain)], Form::Bracketed);
        match rng.u8(..10) {
            0 | 1 if lhs + 1 < choices.end => {
                occurrences.push((rng.usize(lhs + 1..choices.end), Repeat::Plain));
                form = Form::Bare;
            }
            2 if lhs > 0 => form = Form::Bare,
            3 | 4 if choices.contains(&lhs) => {
                occurrences.push((lhs, Repeat::Plain));
                form = Form::LeftRecursive;
            }
            _ => {}
        }
        for _ in 0..rng.usize(usize::from(lhs == 0)..=2) {
            if form != Form::Bare && !choices.is_empty() {
                let repeat = [Repeat::Optional, Repeat::List].get(rng.usize(..8)).copied();
                occurrences.push((rng.usize(choices.clone()), repeat.unwrap_or(Repeat::Plain)));
            }
        }
        Production { occurrences, form, equations: vec![] }
    }

    /// The right side, with `children` in the place of the children, and tokens as `token` spells them.
    pub fn arrange(
        &self,
        id: usize,
        number: &str,
        mut children: Vec<String>,
        token: fn(&str) -> String,
    ) -> String {
        if self.form == Form::Bare {
            return children.concat();
        }
        let first =
            if self.form == Form::LeftRecursive { children.remove(0) } else { String::new() };
        let rest = children.join(&format!(" {} ", token(",")));
        format!("{first} {} {number} {rest} {}", token(&format!("p{id}(")), token(")"))
    }

    fn name(&self, at: usize) -> String {
        let symbol = letter(self.occurrences[at].0);
        if at == 0 { symbol.into() } else { format!("{symbol}{at}") }
    }

    fn slot(&self, slot: Slot) -> String {
        match slot {
            Slot::Inherited(at, index) => format!("{}.i{index}", self.name(at)),
            Slot::Synthesized(at, index) => format!("{}.s{index}", self.name(at)),
            Slot::Number => "num.lexval".into(),
            Slot::Local | Slot::Check => "local".into(),
        }
    }

    fn source(&self, id: usize) -> String {
        let child = |at: usize| match self.occurrences[at] {
            (_, Repeat::Plain) => self.name(at),
            (_, Repeat::Optional) => self.name(at) + "?",
            (_, Repeat::List) => self.name(at) + " ** \";\"",
        };
        let right =
            self.arrange(id, "num", (1..self.occurrences.len()).map(child).collect(), |text| {
                format!("{text:?}")
            });
        let body: String = self.equations.iter().map(|equation| self.equation(equation)).collect();
        format!("{} -> {right} {{\n{body}}}\n", self.name(0))
    }

    fn equation(&self, Equation { target, reads, salt, is_risky }: &Equation) -> String {
        let read = |&(slot, takes): &(Slot, bool)| match takes {
            true => format!("take({})", self.slot(slot)),
            false => format!("Read::digest(&{})", self.slot(slot)),
        };
        let value = match salt {
            Some(salt) => {
                format!("mix({salt}, &[{}])", reads.iter().map(read).collect::<Vec<_>>().join(", "))
            }
            None => self.slot(reads[0].0),
        };
        let (value, lhs) =
            (if *is_risky { format!("risky({value})?") } else { value }, self.name(0));
        match target {
            Slot::Local => format!("    let local: V = {value};\n"),
            Slot::Check => format!(
                "    match take({value}) {{ n if n % 11 == 0 => error!({lhs}, \"{{n}}\"), n if n % 2 == 0 => warning!({lhs}, \"{{n}}\"), _ => {{}} }}\n"
            ),
            _ => format!("    {} = {value};\n", self.slot(*target)),
        }
    }
}
